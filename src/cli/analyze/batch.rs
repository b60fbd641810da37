//! `analyze --batch`: many positions, which share their tables.

use std::io::{self, BufReader, Read, Write};

use color_eyre::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::batch_line::{LineReader, numbers};
use super::judge::{Cases, CountDetector};
use super::{write_json, write_summary};
use crate::ai::{Cache, Solved};
use crate::cli::BadInput;
use crate::cli::args::Analyze;
use crate::cli::input::{one_line, progress_bar};
use crate::cli::output::{json_line, note, tell};
use crate::game::{Position, Reader};
use crate::store::{check_decoded, lines, read_text};
use crate::text::{count, quote};

const READ_AT_ONCE: usize = 1 << 18;
const MAX_TITLES: usize = 20;

/// What stands in the JSON for a line that could not be analysed.
#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

struct Batch<'a, W> {
    args: &'a Analyze,
    out: &'a mut W,
    lines: LineReader,
    /// The bad lines at the top, which are titles if a header follows. This is `None` once no
    /// header can follow.
    titles: Option<Vec<BadLine>>,
    cache: Cache,
    latest: Option<Solved>,
    bad_lines: usize,
    notes_told: FxHashSet<String>,
}

pub fn run(args: &Analyze, input: impl Read, out: &mut impl Write) -> Result<()> {
    let mut batch = Batch {
        args,
        out,
        lines: LineReader::default(),
        titles: Some(Vec::new()),
        cache: Cache::default(),
        latest: None,
        bad_lines: 0,
        notes_told: FxHashSet::default(),
    };
    match &args.judge {
        Some(rule) => batch.answer_cases(input, rule)?,
        None => batch.answer_lines(input)?,
    }
    if batch.bad_lines > 0 {
        let message = format!("{} could not be analysed", count(batch.bad_lines, "line"));
        return Err(BadInput(message).into());
    }
    Ok(())
}

impl<W: Write> Batch<'_, W> {
    /// Visits the number and the content of each line that is not blank.
    fn for_each_line(
        &mut self,
        input: impl Read,
        mut visit: impl FnMut(&mut Self, usize, &str) -> Result<()>,
    ) -> Result<()> {
        let mut lines = lines(BufReader::with_capacity(READ_AT_ONCE, input));
        for line in 1.. {
            // A script may be waiting for the last answer before it sends more.
            if lines.may_wait() {
                self.refuse_titles()?;
                self.out.flush()?;
            }
            let Some(text) = lines.next() else { break };
            let text = text.and_then(|text| check_decoded(&text).map(|()| text));
            if text.is_err() {
                self.refuse_titles()?;
            }
            let text =
                text.map_err(|error| BadInput(format!("cannot read line {line}: {error}")))?;
            if let Some(content) = self.lines.content(&text) {
                visit(self, line, content)?;
            }
        }
        Ok(())
    }

    fn answer_lines(&mut self, input: impl Read) -> Result<()> {
        let mut reader = Reader::new(&read_text);
        let mut detector = CountDetector::default();
        self.for_each_line(input, |batch, line, text| {
            let position = batch.lines.position(text);
            let position =
                position.and_then(|it| reader.position(&it).map_err(|error| error.to_string()));
            match (position, &mut batch.titles) {
                (Err(_), Some(titles)) if batch.lines.take_header(text) => {
                    let above = if titles.is_empty() {
                        ""
                    } else {
                        ", with the lines above it"
                    };
                    batch.titles = None;
                    batch.note_once(&format!(
                        "line {line}, {}, was skipped as a header{above}",
                        quote(text)
                    ))?;
                }
                (Err(error), Some(titles)) if titles.len() < MAX_TITLES => {
                    titles.push(BadLine { line, error })
                }
                (position, _) => {
                    batch.refuse_titles()?;
                    batch.titles = None;
                    position.iter().for_each(|position| detector.see(position));
                    batch.answer(line, position)?;
                }
            }
            Ok(())
        })?;
        if let Some(doubt) = detector.note() {
            self.note_once(doubt)?;
        }
        Ok(())
    }

    fn refuse_titles(&mut self) -> io::Result<()> {
        let titles = self.titles.as_mut().map(std::mem::take).unwrap_or_default();
        titles
            .into_iter()
            .try_for_each(|bad| self.answer(bad.line, Err(bad.error)))
    }

    fn answer_cases(&mut self, input: impl Read, rule: &str) -> Result<()> {
        let (rule, convention) = Reader::new(&read_text).rule(&one_line(&[rule.into()]))?;
        if rule.shape().names().is_some() {
            let reason = "--judge reads numbers, but this graph's vertices have names";
            return Err(BadInput(reason.into()).into());
        }
        let mut cases = Cases::default();
        self.for_each_line(input, |_, line, text| {
            let added = numbers(text).and_then(|numbers| cases.add_line(line, &numbers));
            Ok(added.map_err(|error| BadInput(format!("line {line}: {error}")))?)
        })?;
        for (line, numbers) in cases.all().map_err(BadInput)? {
            let position = Position::of_numbers(rule.clone(), numbers.into(), convention);
            self.answer(line, position.map_err(|error| error.to_string()))?;
        }
        Ok(())
    }

    fn answer(&mut self, line: usize, position: Result<Position, String>) -> io::Result<()> {
        for text in position.iter().flat_map(Position::notes) {
            self.note_once(text)?;
        }
        let solved = position.and_then(|position| self.solve(position));
        self.bad_lines += usize::from(solved.is_err());
        match solved {
            Ok(solved) if self.args.json => write_json(self.out, self.latest.insert(solved)),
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
        let position = self.args.position.apply_flag(position);
        let alike = match self.latest.take() {
            Some(latest) => latest.alike(position),
            None => Err(position),
        };
        let mut bar = progress_bar();
        let watcher = |progress| {
            // Earlier answers do not wait for a long solve. A failure shows at the next write.
            self.out.flush().ok();
            bar(progress)
        };
        let solved = alike.or_else(|position| Solved::cached(position, &self.cache, watcher));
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
