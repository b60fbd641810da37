//! `analyze --batch`: many positions, which share their tables.

use std::io::{self, BufReader, Read, Write};
use std::thread;

use color_eyre::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::easy;
use super::judge::{Cases, Lookalike};
use super::line::{LineSolver, write_answer};
use crate::ai::Cache;
use crate::cli::BadInput;
use crate::cli::args::Analyze;
use crate::cli::output::{json_line, note, tell};
use crate::cli::solving::progress_bar;
use crate::game::{ParseError, Position, Reader, is_blank};
use crate::store::{lines, read_text};
use crate::text::count;

const READ_AT_ONCE: usize = 1 << 18;

/// What stands in the JSON for a line that could not be analysed.
#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

struct Batch<'a, W> {
    args: &'a Analyze,
    out: &'a mut W,
    solver: LineSolver<'a>,
    lines_read: usize,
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
    let cache = Cache::default();
    let mut batch = Batch {
        args,
        out,
        solver: LineSolver::new(&cache),
        lines_read: 0,
        bad_lines: 0,
        notes_told: FxHashSet::default(),
    };
    let mut lines = lines(BufReader::with_capacity(READ_AT_ONCE, input));
    loop {
        // A script may be waiting for the last answer before it sends more.
        if lines.may_wait() {
            batch.out.flush()?;
        }
        let line = batch.lines_read + 1;
        let unreadable = |error| BadInput(format!("cannot read line {line}: {error}"));
        match lines.next_lines().map_err(unreadable)? {
            "" => break,
            text => batch.take_sharing(text, &mut form)?,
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
    /// Of many lines, a second thread answers the later half, as far as they are easy.
    fn take_sharing(&mut self, text: &str, form: &mut Form) -> Result<()> {
        let lines_stand_alone =
            matches!(form, Form::OneALine(_, lookalike) if lookalike.is_ruled_out());
        let Some((earlier, later)) = easy::halves(text).filter(|_| lines_stand_alone) else {
            return self.take_all(text.lines(), form);
        };
        let (args, cache) = (self.args, self.solver.cache);
        let answers = thread::scope(|scope| {
            let helper =
                thread::Builder::new().spawn_scoped(scope, || easy::answer(later, args, cache));
            self.take_all(earlier.lines(), form)?;
            let answers = helper.ok().and_then(|helper| helper.join().ok());
            Ok::<_, color_eyre::Report>(answers.unwrap_or_default())
        })?;
        self.out.write_all(&answers.output)?;
        self.lines_read += answers.lines;
        self.take_all(later.lines().skip(answers.lines), form)
    }

    fn take_all<'t>(
        &mut self,
        lines: impl Iterator<Item = &'t str>,
        form: &mut Form,
    ) -> Result<()> {
        for text in lines {
            self.lines_read += 1;
            if !is_blank(text) {
                self.take(self.lines_read, text, form)?;
            }
        }
        Ok(())
    }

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
        let Self {
            solver, out, args, ..
        } = self;
        let solved = position
            .map_err(|error| error.to_string())
            .and_then(|position| {
                let mut bar = progress_bar();
                let solved = solver.solve(args.position.apply_flag(position), |progress| {
                    // Earlier answers do not wait for a long solve. A failure shows at the next write.
                    out.flush().ok();
                    bar(progress)
                });
                solved.map_err(|refusal| refusal.to_string())
            });
        self.bad_lines += usize::from(solved.is_err());
        match solved {
            Ok(solved) => write_answer(self.out, solved, self.args),
            Err(error) if self.args.json => json_line(self.out, &BadLine { line, error }),
            Err(error) => {
                self.out.flush()?;
                tell(&format!("line {line}: {error}"));
                Ok(())
            }
        }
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
