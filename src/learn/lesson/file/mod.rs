//! Reads a lesson from TOML. It goes on past an error, so that an author hears of them all at once.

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
use crate::text::{closest, is_unprintable, join};
use fault::{Fault, describe};

const MOST_STEPS: usize = 100;
const LONGEST_TEXT: usize = 400;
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
    /// What was ignored or guessed.
    pub notes: Vec<String>,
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
        let mut watcher = within(u64::MAX);
        Reading::new(&mut read, &mut watcher, None).check(id, text)
    }

    /// A lesson of the course, whose `earlier` lessons are all that there is of it so far.
    pub(super) fn built_in(id: &str, text: &str, earlier: &[Self]) -> Self {
        let mut watcher = within(u64::MAX);
        let mut read = |text: &str| text.parse();
        let checked = Reading::new(&mut read, &mut watcher, Some(earlier)).check(id, text);
        checked.expect("a built-in lesson can be done").lesson
    }
}

impl Step {
    /// A step of a file that comes with the program.
    pub fn built_in(table: &Spanned<StepFile>) -> Self {
        let mut watcher = within(u64::MAX);
        let mut read = |text: &str| text.parse();
        let mut reading = Reading::new(&mut read, &mut watcher, None);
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
    fn new(read: ReadPosition<'a>, watcher: Watcher<'w>, course: Option<&'a [Lesson]>) -> Self {
        Self {
            read,
            cache: Cache::default(),
            meter: Meter::new(watcher),
            course,
            title: String::new(),
            steps: Vec::new(),
            lost_names: Vec::new(),
            errors: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn check(mut self, id: &str, text: &str) -> Result<Checked, Vec<String>> {
        let (text, slips) = match syntax::mend(&normalise(text)) {
            Ok(mended) => mended,
            Err(first) => return Err(describe("", Vec::new(), vec![first])),
        };
        // What is left to go wrong is between statements, such as a key that is given twice.
        let (document, errors) = DeTable::parse_recoverable(&text);
        self.errors = errors.into_iter().map(Fault::from).collect();
        let lesson = self.lesson(id, document.into_inner());
        match lesson.filter(|_| self.errors.is_empty() && slips.is_empty()) {
            Some(lesson) => Ok(Checked {
                lesson,
                notes: describe(&text, self.notes, Vec::new()),
                warnings: describe(&text, self.warnings, Vec::new()),
            }),
            None => Err(describe(&text, self.errors, slips)),
        }
    }

    fn lesson(&mut self, id: &str, mut document: DeTable) -> Option<Lesson> {
        let tables = take_steps(&mut document);
        let (file, lost) = self.keys::<LessonFile>(Spanned::new(0..0, document))?;
        let top = Spanned::new(file.title.as_ref().map_or(0..0, Spanned::span), ());
        if file.title.is_none() && !lost.may_have("title") {
            self.refuse(&top, "a lesson needs a 'title'");
        }
        self.title = self.prose(file.title.as_ref());
        let question = self.prose(file.question.as_ref());
        let idea = self.prose(file.idea.as_ref());
        if tables.len() > MOST_STEPS || (tables.is_empty() && !lost.may_have("step")) {
            let message = format!("a lesson needs from 1 to {MOST_STEPS} [[step]] tables");
            self.refuse(&top, message);
            return None;
        }
        for table in tables {
            let span = table.span();
            if let Some((file, lost)) = self.keys(table) {
                self.add_step(&Spanned::new(span, file), &lost);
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

    /// Line breaks in the file are for its author. The screen wraps for itself.
    fn prose(&mut self, text: Option<&Spanned<String>>) -> String {
        let Some(text) = text else {
            return String::new();
        };
        let words = join(text.get_ref().split_whitespace(), " ").replace(is_unprintable, "");
        if words.chars().count() > LONGEST_TEXT {
            let message = format!(
                "this text is past the limit of {LONGEST_TEXT} characters; split it into two steps"
            );
            self.refuse(text, message);
        }
        words
    }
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
