//! `analyze --batch`: many positions, which share their tables.

use std::io::{self, BufReader, Read, Write};

use color_eyre::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::judge::{Cases, Lookalike};
use super::prose::write_summary;
use super::report::Report;
use crate::ai::{Cache, Solved};
use crate::cli::BadInput;
use crate::cli::args::Analyze;
use crate::cli::output::{json_line, note, tell};
use crate::cli::solving::progress_bar;
use crate::game::{ParseError, Position, Reader, is_blank};
use crate::store::{lines, read_text};
use crate::text::count;

const READ_AT_ONCE: usize = 1 << 16;

/// What stands in the JSON for a line that could not be analysed.
#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

struct Batch<'a, W> {
    args: &'a Analyze,
    out: &'a mut W,
    cache: Cache,
    latest: Option<Solved>,
    bad_lines: usize,
    notes_told: FxHashSet<String>,
}

/// How lines become positions.
enum Form<'a> {
    OneALine(Reader<'a>, Lookalike),
    Judge(Cases),
}

pub fn run(args: &Analyze, input: impl Read, out: &mut impl Write) -> Result<()> {
    let mut form = if args.judge {
        Form::Judge(Cases::default())
    } else {
        Form::OneALine(Reader::new(&read_text), Lookalike::default())
    };
    let mut batch = Batch {
        args,
        out,
        cache: Cache::default(),
        latest: None,
        bad_lines: 0,
        notes_told: FxHashSet::default(),
    };
    let mut lines = lines(BufReader::with_capacity(READ_AT_ONCE, input));
    for line in 1.. {
        // A script may be waiting for the last answer before it sends more.
        if lines.may_wait() {
            batch.out.flush()?;
        }
        let unreadable = |error| BadInput(format!("cannot read line {line}: {error}"));
        match lines.next_line().map_err(unreadable)? {
            None => break,
            Some(text) if is_blank(text) => {}
            Some(text) => batch.take(line, text, &mut form)?,
        }
    }

    match form {
        Form::Judge(cases) => cases.finish().map_err(BadInput)?,
        Form::OneALine(_, lookalike) => {
            if let Some(doubt) = lookalike.note() {
                batch.note_once(doubt)?;
            }
        }
    }
    if batch.bad_lines > 0 {
        let message = format!("{} could not be analysed", count(batch.bad_lines, "line"));
        return Err(BadInput(message).into());
    }
    Ok(())
}

impl<W: Write> Batch<'_, W> {
    fn take(&mut self, line: usize, text: &str, form: &mut Form) -> Result<()> {
        match form {
            Form::OneALine(reader, lookalike) => {
                let position = reader.position(text);
                lookalike.see(position.as_ref().ok());
                if let Ok(position) = &position {
                    for text in position.notes() {
                        self.note_once(text)?;
                    }
                }
                self.answer(line, position)?;
            }
            Form::Judge(cases) => {
                for word in Cases::words(text) {
                    let case = cases.read(word);
                    let case = case.map_err(|error| BadInput(format!("line {line}: {error}")))?;
                    if let Some(position) = case {
                        self.answer(line, position)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn answer(&mut self, line: usize, position: Result<Position, ParseError>) -> io::Result<()> {
        let solved = position
            .map_err(|error| error.to_string())
            .and_then(|position| self.solve(position));
        self.bad_lines += usize::from(solved.is_err());
        match solved {
            Ok(solved) if self.args.json => {
                json_line(self.out, &Report::of(self.latest.insert(solved)))
            }
            Ok(solved) => write_summary(self.out, self.latest.insert(solved)),
            Err(error) if self.args.json => json_line(self.out, &BadLine { line, error }),
            Err(error) => {
                self.out.flush()?;
                tell(&format!("line {line}: {error}"));
                Ok(())
            }
        }
    }

    fn solve(&mut self, position: Position) -> Result<Solved, String> {
        let mut position = self.args.position.apply_flag(position);
        if let Some(latest) = self.latest.take() {
            match latest.alike(position) {
                Ok(solved) => return Ok(solved),
                Err(unlike) => position = unlike,
            }
        }
        let mut bar = progress_bar();
        let solved = Solved::cached(position, &self.cache, |progress| {
            // Earlier answers do not wait for a long solve. A failure shows at the next write.
            self.out.flush().ok();
            bar(progress)
        });
        solved.map_err(|refusal| refusal.to_string())
    }

    fn note_once(&mut self, text: &str) -> io::Result<()> {
        if !self.notes_told.contains(text) {
            self.out.flush()?;
            note(text);
            self.notes_told.insert(text.into());
        }
        Ok(())
    }
}
