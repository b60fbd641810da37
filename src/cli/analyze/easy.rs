//! The lines of a batch that a second thread can answer: those that need no file, no message and
//! no more than a few milliseconds. It leaves the rest to the first.

use super::line::{LineSolver, write_answer};
use crate::ai::{Cache, within};
use crate::cli::args::Analyze;
use crate::game::{Reader, is_blank, no_files};

/// Less text is not worth a thread, and more is a few long lines or a whole file.
const BYTES_WORTH_SHARING: std::ops::Range<usize> = 10_000..1_000_000;
const MOST_OUTPUT: usize = 8_000_000;

#[derive(Default)]
pub struct Answers {
    pub output: Vec<u8>,
    /// How many lines, from the first, they are for.
    pub lines: usize,
}

/// The text, cut after a line near its middle.
pub fn halves(text: &str) -> Option<(&str, &str)> {
    let middle = text.floor_char_boundary(text.len() / 2);
    let end = middle + text[middle..].find('\n')? + 1;
    BYTES_WORTH_SHARING
        .contains(&text.len())
        .then(|| text.split_at(end))
}

/// Stops at the first line that is not easy.
pub fn answer(text: &str, args: &Analyze, cache: &Cache) -> Answers {
    let mut reader = Reader::new(&no_files);
    let mut solver = LineSolver::new(cache);
    let mut answer_line = |line: &str, output: &mut Vec<u8>| {
        let position = args.position.apply_flag(reader.position(line).ok()?);
        write_answer(output, solver.solve(position, within(0)).ok()?, args).ok()
    };
    let mut answers = Answers::default();
    for line in text.lines() {
        let is_full = answers.output.len() > MOST_OUTPUT;
        if is_full || (!is_blank(line) && answer_line(line, &mut answers.output).is_none()) {
            break;
        }
        answers.lines += 1;
    }
    answers
}
