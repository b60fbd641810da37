//! Finds the lesson that an argument names.

use std::fmt::Display;
use std::path::Path;

use super::BadInput;
use super::output::note;
use crate::game::Reader;
use crate::learn::lesson::Lesson;
use crate::store::read_text;
use crate::text::{closest, list, printable, quote};

/// `name` is a built-in lesson's number or name, or else a path.
pub fn find_lesson(name: &str) -> Result<Lesson, BadInput> {
    if let Some(index) = built_in_index(name) {
        return Ok(Lesson::built_in().swap_remove(index));
    }
    let text = read_text(name).map_err(|error| not_found(name, error))?;
    parse_file(Path::new(name), &text)
        .map_err(|error| BadInput(format!("in {}, {error}", quote(name))))
}

fn built_in_index(name: &str) -> Option<usize> {
    let names = Lesson::names();
    match name.parse::<usize>() {
        Ok(number) if (1..=names.len()).contains(&number) => Some(number - 1),
        _ => names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name)),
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

fn parse_file(path: &Path, text: &str) -> Result<Lesson, String> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let id = format!("file {}", printable(&file_name));
    // A file that a lesson names lies beside the lesson.
    let folder = path.with_file_name("");
    let read_beside = |file: &str| read_text(&folder.join(file).to_string_lossy());
    let mut reader = Reader::new(&read_beside);
    let (lesson, notes) =
        Lesson::parse_with_notes(&id, text, |position| reader.position(position))?;
    for text in notes {
        note(&format!("in {}, {text}", quote(&path.to_string_lossy())));
    }
    Ok(lesson)
}
