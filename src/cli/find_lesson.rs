//! Finds the lesson that an argument names.

use std::fmt::Display;
use std::path::Path;

use super::BadInput;
use super::output::{note, tell};
use crate::learn::lesson::Lesson;
use crate::store::read_text;
use crate::text::{closest, join, list, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonUse {
    Using,
    /// A key with no effect is then an error, and the author also hears of steps that give their
    /// answers away.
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
