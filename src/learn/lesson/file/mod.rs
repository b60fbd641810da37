//! Reads a lesson. Its grammar is TOML, perhaps inside a Markdown fence, with these keys:
//!
//! - `title`, `question` and `idea`, and then a `[[step]]` table for each step, with the keys of [`StepFile`].
//! - A key's word, such as a task's name, may be in any case, and a number may be in quotes.
//! - Text keeps its line breaks and loses its other extra spaces. Its only escapes are `\n`, `\"`,
//!   `\\` and those of Unicode.
//!
//! Anything else is refused. The reader goes on past an error, so that an author hears of them all at once.

mod cue;
mod fault;
mod giveaway;
mod step;
mod syntax;
#[cfg(test)]
mod tests;

pub use step::StepFile;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Lesson, Step};
use crate::ai::{Cache, Meter, Watcher, within};
use crate::game::{ParseError, Position};
use crate::text::{closest, is_invisible, join};
use fault::{Fault, describe};

const MOST_STEPS: usize = 100;
const LONGEST_TEXT: usize = 400;
const MOST_BYTES: usize = 1_000_000;
/// For solving and dealing all of a file's positions. Spending them takes about three seconds.
const MOST_WORK: u64 = 2_000_000_000;
const TOO_MUCH_WORK: &str = "by this step, the lesson is past the limit of 2,000,000,000 steps of work; use smaller or fewer positions";
/// In lines. A step's words must leave room for its board in a small window.
const TALLEST_TEXT: usize = 12;
/// `\n` is a line break, except at the start of these.
const LATEX_WITH_N: &str = "ne neq neg not notin nu nmid nleq ngeq nless ncong nsubseteq nabla";
const FENCE: &str = "```";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    title: Option<Spanned<String>>,
    question: Option<Spanned<String>>,
    idea: Option<Spanned<String>>,
    /// The steps are read one by one, before the rest.
    #[serde(rename = "step")]
    _steps: Option<Vec<StepFile>>,
}

/// A lesson that can be completed, and what its author should know. Each line has its number.
#[derive(Debug)]
pub struct Checked {
    pub lesson: Lesson,
    /// What was skipped or guessed in the graphs that it names.
    pub notes: Vec<String>,
    /// The keys that are misplaced, or have no effect. The lesson can be taken, but fails its check.
    pub idle_keys: Vec<String>,
    /// The steps that give their own answers away.
    pub warnings: Vec<String>,
}

/// The keys of a table that could not be read, as they were written.
#[derive(Default)]
struct LostKeys(Vec<String>);

impl LostKeys {
    /// Whether `key` is among them, perhaps misspelt.
    fn may_have(&self, key: &str) -> bool {
        let is_it =
            |lost: &String| lost.starts_with(syntax::UNREAD) || closest(lost, [key]).is_some();
        self.0.iter().any(is_it)
    }
}

type ReadPosition<'a> = &'a mut dyn FnMut(&str) -> Result<Position, ParseError>;

/// What the steps of one lesson share while it is read.
struct Reading<'a, 'w> {
    /// The file, to which the spans of its keys and values point.
    text: &'a str,
    read: ReadPosition<'a>,
    cache: Cache,
    meter: Meter<'w>,
    /// The lessons whose steps may be revised, if not the whole course.
    course: Option<&'a [Lesson]>,
    title: String,
    steps: Vec<Step>,
    /// Of the steps that could not be read.
    lost_names: Vec<String>,
    errors: Vec<Fault>,
    notes: Vec<Fault>,
    idle_keys: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Lesson {
    /// The error has a line for each fault.
    pub fn parse(
        id: &str,
        text: &str,
        read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Self, String> {
        let checked = Self::check(id, text, read).map_err(|errors| join(errors, "\n"))?;
        Ok(checked.lesson)
    }

    pub fn check(
        id: &str,
        text: &str,
        mut read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Checked, Vec<String>> {
        Self::read(id, text, &mut read, None)
    }

    /// A lesson of the course, whose `earlier` lessons are all that there is of it so far.
    pub(super) fn built_in(id: &str, text: &str, earlier: &[Self]) -> Self {
        let checked = Self::read(id, text, &mut |text| text.parse(), Some(earlier));
        checked.expect("a built-in lesson can be done").lesson
    }

    fn read(
        id: &str,
        text: &str,
        read: ReadPosition,
        course: Option<&[Self]>,
    ) -> Result<Checked, Vec<String>> {
        if text.len() > MOST_BYTES {
            return Err(vec![
                "the text is past the limit of 1 MB for a lesson".into(),
            ]);
        }
        let (text, slips) = syntax::mend(&normalise(text))
            .map_err(|first| describe("", Vec::new(), vec![first]))?;
        let mut watcher = within(MOST_WORK);
        let mut reading = Reading::new(&text, read, &mut watcher, course);
        // What is left to go wrong is between statements, such as a key that is given twice.
        let (document, errors) = DeTable::parse_recoverable(&text);
        reading.errors = errors.into_iter().map(Fault::from).collect();
        let lesson = reading.lesson(id, document.into_inner());
        let lines = |faults| describe(&text, faults, Vec::new());
        match lesson.filter(|_| reading.errors.is_empty() && slips.is_empty()) {
            Some(lesson) => Ok(Checked {
                lesson,
                notes: lines(reading.notes),
                idle_keys: lines(reading.idle_keys),
                warnings: lines(reading.warnings),
            }),
            None => {
                reading.errors.append(&mut reading.idle_keys);
                Err(describe(&text, reading.errors, slips))
            }
        }
    }
}

impl Step {
    /// A step of a file that comes with the program.
    pub fn built_in(table: &Spanned<StepFile>) -> Self {
        let mut watcher = within(u64::MAX);
        let mut read = |text: &str| text.parse();
        let mut reading = Reading::new("", &mut read, &mut watcher, None);
        reading.add_step(table, &LostKeys::default());
        reading.steps.pop().expect("a built-in step can be done")
    }
}

/// Undoes what editors and chats add: a byte order mark, other line endings, no-break spaces and a
/// Markdown fence. Every line keeps its number.
fn normalise(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    match text.trim_end().strip_suffix(FENCE) {
        Some(fenced) if fenced.trim_start().starts_with(FENCE) => fenced.replacen(FENCE, "#", 1),
        _ => text,
    }
}

impl<'a, 'w> Reading<'a, 'w> {
    fn new(
        text: &'a str,
        read: ReadPosition<'a>,
        watcher: Watcher<'w>,
        course: Option<&'a [Lesson]>,
    ) -> Self {
        Self {
            text,
            read,
            cache: Cache::default(),
            meter: Meter::new(watcher),
            course,
            title: String::new(),
            steps: Vec::new(),
            lost_names: Vec::new(),
            errors: Vec::new(),
            notes: Vec::new(),
            idle_keys: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn lesson(&mut self, id: &str, mut document: DeTable) -> Option<Lesson> {
        let tables = take_steps(&mut document);
        let (file, lost) = self.keys::<LessonFile>(Spanned::new(0..0, document))?;
        let top = Spanned::new(file.title.as_ref().map_or(0..0, Spanned::span), ());
        if file.title.is_none() && !lost.may_have("title") {
            self.refuse(&top, "a lesson needs a 'title'");
        }
        self.title = self.one_line(file.title.as_ref());
        let question = self.prose(file.question.as_ref());
        let idea = self.prose(file.idea.as_ref());
        if tables.len() > MOST_STEPS || (tables.is_empty() && !lost.may_have("step")) {
            let message = format!("a lesson needs from 1 to {MOST_STEPS} [[step]] tables");
            self.refuse(&top, message);
            return None;
        }
        for mut table in tables {
            let span = table.span();
            self.find_misplaced_keys(table.get_mut());
            if let Some((file, lost)) = self.keys(table) {
                self.add_step(&Spanned::new(span.clone(), file), &lost);
            }
            if self.meter.steps() > MOST_WORK {
                self.errors.retain(|fault| fault.at < span.start);
                self.refuse(&Spanned::new(span, ()), TOO_MUCH_WORK);
                return None;
            }
        }
        Some(Lesson {
            id: id.into(),
            title: self.title.clone(),
            question,
            idea,
            steps: std::mem::take(&mut self.steps),
            path: None,
        })
    }

    /// Reads a table whose keys are all optional, leaving out each one that is at fault.
    fn keys<T: DeserializeOwned>(&mut self, table: Spanned<DeTable>) -> Option<(T, LostKeys)> {
        let span = table.span();
        let read =
            |table: DeTable| T::deserialize(Spanned::new(span.clone(), table).into_deserializer());
        let (mut good, mut lost) = (DeTable::new(), LostKeys::default());
        for (key, value) in table.into_inner() {
            if let Err(error) = read(DeTable::from_iter([(key.clone(), value.clone())])) {
                self.errors.push(error.into());
                lost.0.push(key.get_ref().to_lowercase());
            } else {
                good.insert(key, value);
            }
        }
        Some((self.or_refuse(read(good).map_err(Fault::from))?, lost))
    }

    fn refuse<T>(&mut self, place: &Spanned<T>, message: impl ToString) {
        self.errors.push(Fault::at(place, message));
    }

    fn or_refuse<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.errors.push(fault)).ok()
    }

    /// For a name or an answer, in which a line break is only a space.
    fn one_line(&mut self, text: Option<&Spanned<String>>) -> String {
        join(self.prose(text).split_whitespace(), " ")
    }

    fn prose(&mut self, text: Option<&Spanned<String>>) -> String {
        let Some(text) = text else {
            return String::new();
        };
        if let Some(escape) = self.text.get(text.span()).and_then(stray_escape) {
            let message = format!(
                "'{escape}' would lose its first letter, since a backslash starts an escape; write \\\\ for a \
                 backslash, or put the text in 'single quotes'"
            );
            self.refuse(text, message);
        }
        let lines = text.get_ref().trim().lines();
        let lines = lines.map(|line| join(line.split_whitespace(), " ").replace(is_invisible, ""));
        let words = join(lines, "\n");
        if words.lines().count() > TALLEST_TEXT {
            self.refuse(
                text,
                format!(
                    "this text is past the limit of {TALLEST_TEXT} lines; split it into two steps"
                ),
            );
        }
        if words.chars().count() > LONGEST_TEXT {
            let message = format!(
                "this text is past the limit of {LONGEST_TEXT} characters; split it into two steps"
            );
            self.refuse(text, message);
        }
        words
    }
}

/// In a string as it was typed, the first word such as `\times` or `\neq` that TOML takes for an escape.
fn stray_escape(typed: &str) -> Option<&str> {
    let mut backslashes = typed.match_indices('\\').filter(|_| typed.starts_with('"'));
    while let Some((at, _)) = backslashes.next() {
        let word = typed[at + 1..]
            .split(|c: char| !c.is_ascii_alphabetic())
            .next()?;
        if word.starts_with(['b', 'e', 'f', 'r', 't'])
            || LATEX_WITH_N.split(' ').any(|it| it == word)
        {
            return Some(&typed[at..=at + word.len()]);
        }
        if typed[at + 1..].starts_with('\\') {
            backslashes.next();
        }
    }
    None
}

/// Anything under `step` but a list of tables is left in the document, to be complained of.
fn take_steps<'t>(document: &mut DeTable<'t>) -> Vec<Spanned<DeTable<'t>>> {
    let mut tables = Vec::new();
    let Some(DeValue::Array(items)) = document.get("step").map(Spanned::get_ref) else {
        return tables;
    };
    for item in items {
        match item.get_ref() {
            DeValue::Table(table) => tables.push(Spanned::new(item.span(), table.clone())),
            _ => return Vec::new(),
        }
    }
    document.remove("step");
    tables
}
