//! Reading a position from the arguments, and solving it with a progress bar.

use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::BadInput;
use super::args::PositionArgs;
use super::output::note;
use crate::ai::{Progress, Refusal, Solved};
use crate::game::{Convention, ParseError, Position, names_a_file, quote_path};
use crate::store::read_text;
use crate::text::{printable, quote};

const QUIET_FOR: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000;
const BAR_TEMPLATE: &str = "solving [{bar:30}] {percent}% {elapsed}, Ctrl-C cancels";
const DEFAULT_POSITION: &str = "3 4 5";

/// The arguments as one line. The shell has taken the quotes off a path with spaces, so they are
/// put back.
pub fn one_line(words: &[String]) -> String {
    let requote = |word: &String| match word.split_once(':') {
        Some((rule, path))
            if names_a_file(rule) && path.contains(' ') && Path::new(path).exists() =>
        {
            format!("{rule}:{}", quote_path(path))
        }
        _ => word.clone(),
    };
    words.iter().map(requote).collect::<Vec<_>>().join(" ")
}

fn looks_like_a_file(word: &str) -> bool {
    let path = Path::new(word);
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let has_an_extension = extension.len() > 1 && extension.chars().all(char::is_alphabetic);
    word == "-" || path.is_file() || (has_an_extension && !word.contains([':', ' ']))
}

impl PositionArgs {
    /// With no position given, it is [`DEFAULT_POSITION`].
    pub fn read(&self) -> Result<Position, BadInput> {
        let text = if self.position.is_empty() {
            DEFAULT_POSITION.into()
        } else {
            one_line(&self.position)
        };
        let position =
            Position::parse_with(&text, read_text).map_err(|error| self.explain(&error))?;
        position.notes().into_iter().for_each(note);
        Ok(self.apply_flag(position))
    }

    /// People give a file of positions where one position belongs.
    fn explain(&self, error: &ParseError) -> BadInput {
        let words = Vec::from_iter(
            self.position
                .iter()
                .filter(|word| !word.eq_ignore_ascii_case("misere")),
        );
        match words[..] {
            [word] if looks_like_a_file(word) => {
                let path = printable(&quote_path(word));
                BadInput(format!(
                    "{} is not a position; to read a file of them, one a line, \
                     use 'nimsum analyze --batch {path}'",
                    quote(word)
                ))
            }
            _ => BadInput(error.to_string()),
        }
    }

    pub fn apply_flag(&self, position: Position) -> Position {
        if self.misere {
            position.with_convention(Convention::Misere)
        } else {
            position
        }
    }
}

/// Shows a bar on standard error, if that is a terminal and the work turns out to be long.
pub fn progress_bar() -> impl FnMut(Progress) -> ControlFlow<()> {
    let mut began = None;
    let mut bar = None;
    move |progress| {
        if began.get_or_insert_with(Instant::now).elapsed() > QUIET_FOR {
            let bar = bar.get_or_insert_with(new_bar);
            bar.set_position((progress.fraction * BAR_STEPS as f64) as u64);
        }
        ControlFlow::Continue(())
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template(BAR_TEMPLATE)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    ProgressBar::new(BAR_STEPS)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

pub fn solve(position: Position) -> Result<Solved, Refusal> {
    Solved::watched(position, progress_bar())
}
