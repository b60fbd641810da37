//! Solving and answering one line of a batch.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::prose::write_summary;
use super::report::Report;
use crate::ai::{Cache, Progress, Refusal, Solved};
use crate::cli::args::Analyze;
use crate::cli::output::json_line;
use crate::game::Position;

/// Solves one position after another, with the work of those before.
pub struct LineSolver<'a> {
    pub cache: &'a Cache,
    latest: Option<Solved>,
}

impl<'a> LineSolver<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self {
            cache,
            latest: None,
        }
    }

    pub fn solve(
        &mut self,
        position: Position,
        watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<&Solved, Refusal> {
        let alike = match self.latest.take() {
            Some(latest) => latest.alike(position),
            None => Err(position),
        };
        let solved = alike.or_else(|position| Solved::cached(position, self.cache, watcher))?;
        Ok(self.latest.insert(solved))
    }
}

pub fn write_answer(out: &mut impl Write, solved: &Solved, args: &Analyze) -> io::Result<()> {
    if args.json {
        json_line(out, &Report::of(solved))
    } else {
        write_summary(out, solved)
    }
}
