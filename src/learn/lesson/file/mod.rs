//! Reads a lesson. Its grammar is TOML, perhaps inside a Markdown fence, with these keys:
//!
//! - `title`, `question` and `idea`, and then a `[[step]]` table for each step, with the keys of [`StepFile`].
//! - A key's word, such as a task's name, may be in any case, and a number may be in quotes.
//! - Text keeps its line breaks and loses its other extra spaces. Its only escapes are `\n`, `\"`,
//!   `\\` and those of Unicode.
//!
//! Anything else is refused. The reader goes on past an error, so that an author hears of them all at once.

mod giveaway;
mod step;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Lesson, Step};
use crate::ai::{Cache, Meter, within};
use crate::game::{ParseError, Position, Reader};
use crate::text::{closest, is_invisible, join, printable, quote, shorten};
use step::StepFile;

pub use giveaway::safe_reveal;

const MAX_STEPS: usize = 100;
const LONGEST_TEXT: usize = 400;
const MAX_BYTES: usize = 1_000_000;
/// The budget for solving and dealing all of a file's positions. It lasts about three seconds.
const MAX_WORK: u64 = 2_000_000_000;
const TOO_MUCH_WORK: &str = "by this step, the lesson is past the limit of 2,000,000,000 steps of work; use smaller or fewer positions";
/// A step's words may have this many lines, which leaves room for its board in a small window.
const TALLEST_TEXT: usize = 12;
const KEYS_OF_THE_LESSON: [&str; 3] = ["title", "question", "idea"];
const KEYS_OF_A_STEP: &str = "say then position deal moves task reveal first hints right wrong words name revise example notes minutes activity lesson chapter pace kind bits questions file";

/// Once its graphs have this many bytes, which take a second or two to read, a lesson may name no more.
const MAX_GRAPH_BYTES: usize = 16 << 20;

/// Each quiz file may take seconds to solve.
const MAX_QUIZ_FILES: usize = 10;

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

type ReadPosition<'a> = &'a mut dyn FnMut(&str) -> Result<Position, ParseError>;

/// Gives the text of the file at a path.
pub type Load<'a> = &'a dyn Fn(&str) -> io::Result<String>;

/// Gives the quiz that a plan names by its path.
type OpenQuiz<'a> = &'a dyn Fn(&str) -> Result<Lesson, String>;

impl Lesson {
    /// The error has a line for each fault.
    #[cfg(any(test, fuzzing))]
    pub fn parse(
        id: &str,
        text: &str,
        read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Self, String> {
        let checked = Self::check(id, text, read).map_err(|errors| join(errors, "\n"))?;
        Ok(checked.lesson)
    }

    #[cfg(any(test, fuzzing))]
    pub fn check(
        id: &str,
        text: &str,
        mut read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Checked, Vec<String>> {
        Self::read(id, text, &mut read, &no_quiz_file, None)
    }

    /// Reads a built-in lesson, which may revise only the steps of the `earlier` lessons.
    pub(super) fn built_in(id: &str, text: &str, earlier: &[Self]) -> Self {
        let read = &mut |text: &str| text.parse();
        let open_quiz = |path: &str| Ok(Self::built_in(path, built_in_quiz(path), &[]));
        let checked = Self::read(id, text, read, &open_quiz, Some(earlier));
        checked.expect("a built-in lesson can be done").lesson
    }

    fn read(
        id: &str,
        text: &str,
        read: ReadPosition,
        open_quiz: OpenQuiz,
        course: Option<&[Self]>,
    ) -> Result<Checked, Vec<String>> {
        if text.len() > MAX_BYTES {
            let message = "the text is past the limit of 1 MB for a lesson";
            return Err(vec![message.into()]);
        }
        let mut unread = Vec::new();
        let text = blank_errors(&normalise(text), &mut unread);
        // What is left to go wrong is between steps, such as a table that is given twice.
        let (document, errors) = DeTable::parse_recoverable(&text);
        unread.extend(errors.into_iter().map(Diagnostic::from));
        let mut watcher = within(MAX_WORK);
        let mut reader = LessonReader {
            text: &text,
            read,
            open_quiz,
            cache: Cache::default(),
            meter: Meter::new(&mut watcher),
            course,
            title: String::new(),
            steps: Vec::new(),
            unread,
            errors: Vec::new(),
            notes: Vec::new(),
            idle_keys: Vec::new(),
            warnings: Vec::new(),
        };
        let lesson = reader.lesson(id, document.into_inner());
        reader.errors.append(&mut reader.unread);
        match lesson.filter(|_| reader.errors.is_empty()) {
            Some(lesson) => Ok(Checked {
                lesson,
                notes: with_line_numbers(&text, reader.notes),
                idle_keys: with_line_numbers(&text, reader.idle_keys),
                warnings: with_line_numbers(&text, reader.warnings),
            }),
            None => {
                reader.errors.append(&mut reader.idle_keys);
                Err(with_line_numbers(&text, reader.errors))
            }
        }
    }

    /// The path of the lesson's file, or its name if it is built in.
    pub fn source(&self) -> &str {
        self.path.as_ref().unwrap_or(&self.id)
    }

    /// Where the paths in its positions start from.
    pub fn folder(&self) -> Option<String> {
        let folder = Path::new(self.path.as_ref()?).parent()?;
        Some(folder.to_string_lossy().into())
    }

    /// `source` is a built-in lesson or plan, or else a path. The error is the file's first.
    pub fn open(source: &str, load: Load) -> Result<Self, String> {
        if let Some(lesson) = Self::shipped(source) {
            return Ok(lesson.clone());
        }
        Self::at_path(source, load, |text| Self::from_file(source, text, load))
    }

    /// A lesson file that is fit to be given as a quiz.
    pub fn open_quiz(path: &str, load: Load) -> Result<Self, String> {
        // A plan is no quiz, so the files that it names are left unread, and none can name itself.
        let is_a_plan = |_: &str| {
            Err("a quiz's file must hold its own questions, and cannot name another 'file'".into())
        };
        Self::at_path(path, load, |text| {
            let checked = Self::read_file(path, text, load, &is_a_plan)?;
            match checked.lesson.why_no_quiz() {
                Some(reason) => Err(vec![reason]),
                None => Ok(checked),
            }
        })
    }

    fn at_path(
        path: &str,
        load: Load,
        read: impl Fn(&str) -> Result<Checked, Vec<String>>,
    ) -> Result<Self, String> {
        let name = Path::new(path).file_name().unwrap_or_default();
        let name = quote(&name.to_string_lossy());
        let text = load(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        match read(&text) {
            Ok(checked) => Ok(checked.lesson),
            Err(errors) => Err(format!("in {name}, {}", errors[0])),
        }
    }

    /// `text` is what the file at `path` holds. A list of errors is never empty.
    pub fn from_file(path: &str, text: &str, load: Load) -> Result<Checked, Vec<String>> {
        let opened = Cell::new(0);
        let open_quiz = |file: &str| {
            if opened.replace(opened.get() + 1) >= MAX_QUIZ_FILES {
                return Err(format!("a plan names at most {MAX_QUIZ_FILES} quiz files"));
            }
            let beside = Path::new(path).with_file_name("").join(file);
            Self::open_quiz(&beside.to_string_lossy(), load)
        };
        Self::read_file(path, text, load, &open_quiz)
    }

    fn read_file(
        path: &str,
        text: &str,
        load: Load,
        open_quiz: OpenQuiz,
    ) -> Result<Checked, Vec<String>> {
        let file_name = Path::new(path).file_name().unwrap_or_default();
        let id = format!("file {}", printable(&file_name.to_string_lossy()));
        // A file that a lesson names lies beside the lesson.
        let folder = Path::new(path).with_file_name("");
        let bytes_read = Cell::new(0);
        let read_beside = |file: &str| {
            if bytes_read.get() > MAX_GRAPH_BYTES {
                return Err(io::Error::other(
                    "this lesson's graphs are past the limit of 16 MB in all",
                ));
            }
            load(&folder.join(file).to_string_lossy())
                .inspect(|text| bytes_read.update(|bytes| bytes + text.len()))
        };
        let mut reader = Reader::new(&read_beside);
        let read = &mut |position: &str| reader.position(position);
        let mut checked = Self::read(&id, text, read, open_quiz, None)?;
        checked.lesson.path = Some(path.into());
        Ok(checked)
    }
}

/// The text of a quiz that a built-in plan names.
fn built_in_quiz(path: &str) -> &'static str {
    assert_eq!(path, "first-class-quiz.toml", "only this quiz is built in");
    include_str!("../../../../assets/plans/first-class-quiz.toml")
}

#[cfg(any(test, fuzzing))]
fn no_quiz_file(_path: &str) -> Result<Lesson, String> {
    Err("a quiz can have a 'file' only if its plan was read from a file".into())
}

/// What the steps of one lesson share while it is read.
struct LessonReader<'a, 'w> {
    /// The file, to which the spans of its keys and values point.
    text: &'a str,
    read: ReadPosition<'a>,
    open_quiz: OpenQuiz<'a>,
    cache: Cache,
    meter: Meter<'w>,
    /// The lessons whose steps may be revised, if not the whole course.
    course: Option<&'a [Lesson]>,
    title: String,
    steps: Vec<Step>,
    /// The statements that are not TOML, and the known or misspelt keys that could not be read.
    unread: Vec<Diagnostic>,
    errors: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
    idle_keys: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl LessonReader<'_, '_> {
    fn lesson(&mut self, id: &str, mut document: DeTable) -> Option<Lesson> {
        let tables = take_steps(&mut document);
        let starts = Vec::from_iter(tables.iter().map(|table| table.span().start));
        let end_of = |index: usize| starts.get(index).copied().unwrap_or(usize::MAX);
        let top = Spanned::new(0..0, ());
        let file = self
            .keys::<LessonFile>(Spanned::new(0..0, document))?
            .into_inner();
        if file.title.is_none() {
            self.refuse(&top, "a lesson needs a 'title'");
        }
        if !(1..=MAX_STEPS).contains(&tables.len()) {
            let message = format!("a lesson needs from 1 to {MAX_STEPS} [[step]] tables");
            self.refuse(&top, message);
        }
        self.excuse(0..end_of(0));
        self.title = self.one_line(file.title.as_ref());
        let question = self.prose(file.question.as_ref());
        let idea = self.prose(file.idea.as_ref());
        for (index, mut table) in tables.into_iter().enumerate().take(MAX_STEPS) {
            self.find_misplaced_keys(table.get_mut());
            let step = self.keys(table.clone())?;
            self.find_idle_keys(&step, table.get_ref());
            self.add_step(&step);
            self.excuse(starts[index]..end_of(index + 1));
            if self.meter.steps() > MAX_WORK {
                self.errors.retain(|fault| fault.at < starts[index]);
                self.refuse(&step, TOO_MUCH_WORK);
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
    fn keys<T: DeserializeOwned>(&mut self, table: Spanned<DeTable>) -> Option<Spanned<T>> {
        let span = table.span();
        let read =
            |table: DeTable| T::deserialize(Spanned::new(span.clone(), table).into_deserializer());
        let mut good = DeTable::new();
        for (key, value) in table.into_inner() {
            let known = KEYS_OF_A_STEP.split(' ').chain(["title", "step"]);
            let may_be_needed = closest(&key.get_ref().to_lowercase(), known).is_some();
            match read(DeTable::from_iter([(key.clone(), value.clone())])) {
                Ok(_) => good.extend([(key, value)]),
                Err(error) if may_be_needed => self.unread.push(error.into()),
                Err(error) => self.errors.push(error.into()),
            }
        }
        let keys = read(good).map_err(Diagnostic::from);
        Some(Spanned::new(span, self.or_refuse(keys)?))
    }

    /// If part of a table is unread, withdraws complaints about the whole, such as a missing key.
    fn excuse(&mut self, table: Range<usize>) {
        if self.unread.iter().any(|fault| table.contains(&fault.at)) {
            self.errors.retain(|fault| fault.at != table.start);
            self.idle_keys.retain(|fault| fault.at != table.start);
        }
    }

    fn refuse<T>(&mut self, place: &Spanned<T>, message: impl ToString) {
        self.errors.push(Diagnostic::at(place, message));
    }

    fn or_refuse<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|fault| self.errors.push(fault)).ok()
    }

    /// Reads a name or an answer, in which a line break is only a space.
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
        if words.lines().count() > TALLEST_TEXT || words.chars().count() > LONGEST_TEXT {
            let message = format!(
                "this text is past the limit of {TALLEST_TEXT} lines or {LONGEST_TEXT} characters; split it into two steps"
            );
            self.refuse(text, message);
        }
        words
    }
}

/// Anything under `step` but a list of tables is left in the document, to be complained of.
fn take_steps<'t>(document: &mut DeTable<'t>) -> Vec<Spanned<DeTable<'t>>> {
    let mut tables = Vec::new();
    if let Some(DeValue::Array(items)) = document.get("step").map(Spanned::get_ref)
        && items.iter().all(|item| item.get_ref().is_table())
    {
        for item in items {
            let table = item.get_ref().as_table().cloned();
            tables.extend(table.map(|table| Spanned::new(item.span(), table)));
        }
        document.remove("step");
    }
    tables
}

const LONGEST_MESSAGE: usize = 300;
const MAX_DIAGNOSTICS: usize = 500;
/// Each entry is the end of a TOML parser's message, and the advice to add to it.
const PARSER_ADVICE: [(&str, &str); 4] = [
    ("`idea`, `step`", "a step's keys go below a line [[step]]"),
    ("a string", "put the text in quotes"),
    (
        "a sequence",
        "write a list as [\"one\", \"two\"], and start a step with [[step]]",
    ),
    (
        "a map",
        "write a table, with \"this\" = \"that\" on each line",
    ),
];

struct Diagnostic {
    /// The offset in the file, in bytes.
    at: usize,
    message: String,
}

impl Diagnostic {
    fn at<T>(place: &Spanned<T>, message: impl ToString) -> Self {
        Self {
            at: place.span().start,
            message: message.to_string(),
        }
    }
}

impl From<toml::de::Error> for Diagnostic {
    fn from(error: toml::de::Error) -> Self {
        let mut message = error.message().to_owned();
        if let Some((_, advice)) = PARSER_ADVICE.iter().find(|(end, _)| message.ends_with(end)) {
            message = format!("{message}; {advice}");
        }
        if let Some(meant) = word_meant(&message) {
            message = meant;
        }
        let at = error.span().unwrap_or_default().start;
        Self { at, message }
    }
}

/// The parser lists every key or value that it knows, in backquotes, after the one that it found.
fn word_meant(message: &str) -> Option<String> {
    let (start, known) = message.split_once(", expected one of")?;
    let found = start.split('`').nth(1)?;
    let meant = closest(found, known.split('`').skip(1).step_by(2))?;
    Some(format!("{start}; did you mean `{meant}`?"))
}

/// Each complaint with its line's number, in the order of the file.
fn with_line_numbers(text: &str, mut faults: Vec<Diagnostic>) -> Vec<String> {
    let ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    faults.sort_by_key(|fault| fault.at);
    let mut described = Vec::from_iter(faults.iter().map(|Diagnostic { at, message }| {
        let line = 1 + ends.partition_point(|end| end < at);
        format!(
            "line {line}: {}",
            printable(&shorten(message.trim(), LONGEST_MESSAGE))
        )
    }));
    described.dedup();
    if let more @ 1.. = described.len().saturating_sub(MAX_DIAGNOSTICS) {
        described.truncate(MAX_DIAGNOSTICS);
        described.push(format!("there are {more} more"));
    }
    described
}

const FENCE: &str = "```";
/// The start of a bad statement is looked for this many lines back, which is ample.
const TALLEST_STATEMENT: usize = 100;
/// `\n` is a line break, except at the start of these.
const LATEX_WITH_N: &str = "ne neq neg not notin nu nmid nleq ngeq nless ncong nsubseteq nabla";

/// Undoes what editors and chats add: a byte order mark, other line endings, no-break spaces and a
/// Markdown fence. Every line keeps its number.
fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = text.replace('\r', "\n").replace('\u{a0}', " ");
    match text.trim_end().strip_suffix(FENCE) {
        Some(fenced) if fenced.trim_start().starts_with(FENCE) => fenced.replacen(FENCE, "#", 1),
        _ => text,
    }
}

/// Blanks each step from its first statement that is not TOML, and gives a fault for that statement.
/// Each step is tried alone, since a parser that has lost its way blames the lines after an error.
fn blank_errors(text: &str, faults: &mut Vec<Diagnostic>) -> String {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let mut kept = String::new();
    for step in lines.chunk_by(|_, next| !next.trim_start().starts_with("[[")) {
        let step = step.concat();
        let Err(error) = DeTable::parse(&step) else {
            kept += &step;
            continue;
        };
        let before = &step[..step.floor_char_boundary(error.span().unwrap_or_default().start)];
        let mut starts = before
            .rmatch_indices('\n')
            .map(|(at, _)| at + 1)
            .take(TALLEST_STATEMENT);
        let good = starts.find(|&start| DeTable::parse(&step[..start]).is_ok());
        let (good, bad) = step.split_at(good.unwrap_or(0));
        let line = bad.lines().next().unwrap_or_default().trim_start();
        let advice = match line.split_once('=') {
            _ if line.starts_with('[') => {
                "a table starts with [[step]], [step.wrong] or [step.words]"
            }
            _ if DeTable::parse(line).is_ok() => {
                "give each key once, and start each step with [[step]]"
            }
            None => "write each line as key = value",
            Some((key, _)) if DeTable::parse(&format!("{key} = 0")).is_err() => {
                "put the words before the = in quotes"
            }
            Some((_, value)) if value.trim_start().starts_with(['[', '{']) => {
                "check its brackets, commas and quotes"
            }
            Some(_) => {
                "put text in straight quotes, and in ''' if it has quotes, backslashes or line breaks"
            }
        };
        kept += good;
        let (at, message) = (kept.len(), format!("{}; {advice}", error.message()));
        faults.push(Diagnostic { at, message });
        kept.extend(bad.bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }));
    }
    kept
}

/// In a string as it was typed, the first word such as `\times` or `\neq` that TOML takes for an escape.
fn stray_escape(typed: &str) -> Option<String> {
    let typed = typed.strip_prefix('"')?.replace(r"\\", " ");
    let escapes = typed.split('\\').skip(1);
    let mut words = escapes.filter_map(|it| it.split(|c: char| !c.is_ascii_alphabetic()).next());
    let is_stray = |word: &&str| {
        word.starts_with(['b', 'e', 'f', 'r', 't']) || LATEX_WITH_N.split(' ').any(|it| it == *word)
    };
    words.find(is_stray).map(|word| format!("\\{word}"))
}
