//! Finds the lesson that an argument names.

use std::fmt::Display;
use std::path::Path;

use super::BadInput;
use super::output::{note, tell};
use crate::game::Reader;
use crate::learn::lesson::Lesson;
use crate::store::read_text;
use crate::text::{closest, join, list, printable, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Using,
    /// Its author also hears of steps that give their answers away.
    Checking,
}

/// `name` is a built-in lesson's number or name, or else a path.
pub fn find_lesson(name: &str, purpose: Purpose) -> Result<Lesson, BadInput> {
    let built_in = match name.parse::<usize>() {
        Ok(number) => Lesson::numbered(number),
        Err(_) => Lesson::named(&name.to_ascii_lowercase()),
    };
    match built_in {
        Some(lesson) => Ok(lesson.clone()),
        None => {
            let text = read_text(name).map_err(|error| not_found(name, error))?;
            parse_file(Path::new(name), &text, purpose)
        }
    }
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

fn parse_file(path: &Path, text: &str, purpose: Purpose) -> Result<Lesson, BadInput> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let id = format!("file {}", printable(&file_name));
    // A file that a lesson names lies beside the lesson.
    let folder = path.with_file_name("");
    let read_beside = |file: &str| read_text(&folder.join(file).to_string_lossy());
    let mut reader = Reader::new(&read_beside);
    let place = format!("in {}", quote(&path.to_string_lossy()));
    let checked =
        Lesson::check(&id, text, |position| reader.position(position)).map_err(|errors| {
            let lines = errors.iter().map(|error| format!("{place}, {error}"));
            BadInput(join(lines, "\nnimsum: "))
        })?;
    for text in checked.notes {
        note(&format!("{place}, {text}"));
    }
    if purpose == Purpose::Checking {
        for text in checked.warnings {
            tell(&format!("warning: {place}, {text}"));
        }
    }
    Ok(checked.lesson)
}
