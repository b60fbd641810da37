//! Reads what a command is given: a position, a lesson, a seed or typed lines.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rand::SeedableRng;

use super::BadInput;
use super::args::PositionArgs;
use super::output::{note, tell};
use crate::ai::{Progress, Refusal, SeededRng, Solved};
use crate::game::{Convention, ParseError, Position, names_a_file, quote_path};
use crate::learn::lesson::Lesson;
use crate::store::{lines, read_text};
use crate::text::{closest, join, list, printable, quote};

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
    /// Reads the position, which is [`DEFAULT_POSITION`] if none is given.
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
                    "{} is not a position; to read a file with one position on each line, use \
                     'nimsum analyze --batch {path}'",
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

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A terminal turns a doubled Enter, or CR LF, into a blank line that nobody meant as an answer.
pub fn answers() -> impl Iterator<Item = io::Result<String>> {
    let is_typed = io::stdin().is_terminal();
    lines(io::stdin().lock())
        .filter(move |line| !(is_typed && line.as_ref().is_ok_and(String::is_empty)))
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(rand::random)
}

pub fn rng(seed: Option<u64>) -> SeededRng {
    SeededRng::seed_from_u64(seed_or_random(seed))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonUse {
    Using,
    /// An author's check. A key with no effect is an error, and a step that gives its answer away
    /// gets a warning.
    Checking,
}

/// `name` is a built-in lesson's number or name, or else a path.
pub fn find_lesson(name: &str, purpose: LessonUse) -> Result<Lesson, BadInput> {
    match Lesson::shipped(name) {
        Some(lesson) => Ok(lesson.clone()),
        None => {
            let text = read_text(name).map_err(|error| not_found(name, error))?;
            parse_file(name, &text, purpose)
        }
    }
}

/// Any lesson will do as a plan.
pub fn find_plan(name: &str) -> Result<Lesson, BadInput> {
    let is_a_word = !name.contains(['.', '/', '\\']) && !Path::new(name).exists();
    find_lesson(name, LessonUse::Using).map_err(|error| {
        let plans = list(Lesson::plans().iter().map(|plan| &plan.id), "or");
        let unknown = format!(
            "{} is not a plan; give a file, a lesson, or {plans}",
            quote(name)
        );
        if is_a_word { BadInput(unknown) } else { error }
    })
}

fn not_found(name: &str, error: impl Display) -> BadInput {
    let names = Lesson::names();
    let quoted = quote(name);
    let looks_like_a_path = name.contains(['.', '/', '\\']);
    let message = if looks_like_a_path {
        format!("cannot read the lesson {quoted}: {error}")
    } else if let Some(meant) = closest(name, names) {
        format!("{quoted} is not a lesson; did you mean '{meant}'?")
    } else {
        let last = names.len();
        let choices = list(names, "or");
        format!("{quoted} is not a lesson; give a file, a number from 1 to {last}, or {choices}")
    };
    BadInput(message)
}

fn parse_file(name: &str, text: &str, purpose: LessonUse) -> Result<Lesson, BadInput> {
    // A class may open it again from another folder.
    let path = std::path::absolute(name).unwrap_or_else(|_| name.into());
    let place = format!("in {}", quote(name));
    let refusal = |errors: Vec<String>| {
        let lines = errors.iter().map(|error| format!("{place}, {error}"));
        BadInput(join(lines, "\nnimsum: "))
    };
    let checked = Lesson::from_file(&path.to_string_lossy(), text, &read_text).map_err(refusal)?;
    if purpose == LessonUse::Checking && !checked.idle_keys.is_empty() {
        return Err(refusal(checked.idle_keys));
    }
    for text in checked.notes.iter().chain(&checked.idle_keys) {
        note(&format!("{place}, {text}"));
    }
    if purpose == LessonUse::Checking {
        for text in checked.warnings {
            tell(&format!("warning: {place}, {text}"));
        }
    }
    Ok(checked.lesson)
}
