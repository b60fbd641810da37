//! Reads a lesson from TOML, and refuses any step that could not be completed.

use std::ops::Range;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::deal::{Deal, Moves};
use super::obstacle::obstacle;
use super::workshop::workshop_steps;
use super::{Lesson, Step, Task, Wanted};
use crate::ai::{Cache, Meter, Solved, Watcher, within};
use crate::game::{ParseError, Position};
use crate::play::{Recipe, Reveal, Starter};
use crate::text::{is_unprintable, join, printable, shorten};

const MOST_STEPS: usize = 100;
const LONGEST_TEXT: usize = 400;
const LONGEST_MESSAGE: usize = 300;
const FENCE: &str = "```";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    title: Spanned<String>,
    #[serde(default)]
    step: Vec<Spanned<StepFile>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepFile {
    say: Spanned<String>,
    then: Option<Spanned<String>>,
    position: Option<Spanned<String>>,
    deal: Option<Spanned<String>>,
    #[serde(default, deserialize_with = "any_case")]
    moves: Option<Moves>,
    #[serde(default, deserialize_with = "any_case")]
    task: Option<TaskName>,
    #[serde(default, deserialize_with = "any_case")]
    reveal: Option<Reveal>,
    #[serde(default, deserialize_with = "any_case")]
    first: Option<Starter>,
}

fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    let word = String::deserialize(value)?
        .trim()
        .to_lowercase()
        .replace([' ', '_'], "-");
    T::deserialize(word.into_deserializer()).map(Some)
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum TaskName {
    Play,
    Move,
    EveryMove,
    TryMoves,
    Verdict,
    Value,
    Labels,
    Values,
    Workshop,
}

/// A complaint, and the bytes of the file that it is about.
struct Fault {
    span: Range<usize>,
    message: String,
}

impl Fault {
    fn at<T>(place: &Spanned<T>, message: impl ToString) -> Self {
        Self {
            span: place.span(),
            message: message.to_string(),
        }
    }

    /// The complaint with its line number in `text`.
    fn describe(&self, text: &str) -> String {
        let before = text.bytes().take(self.span.start);
        let line_index = before.filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(line_index).unwrap_or_default();
        let advice = if line.contains("= “") || line.contains("=“") {
            "; use straight quotes (\"), not curly ones"
        } else {
            ""
        };
        let message = printable(&shorten(self.message.trim(), LONGEST_MESSAGE));
        format!("line {}: {message}{advice}", line_index + 1)
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self {
            span: error.span().unwrap_or_default(),
            message: error.message().to_owned(),
        }
    }
}

/// What the steps of one lesson share while it is read.
struct Reading<'a, 'w> {
    read: &'a mut dyn FnMut(&str) -> Result<Position, ParseError>,
    cache: Cache,
    meter: Meter<'w>,
    notes: Vec<Fault>,
}

impl<'a, 'w> Reading<'a, 'w> {
    fn new(
        read: &'a mut dyn FnMut(&str) -> Result<Position, ParseError>,
        watcher: Watcher<'w>,
    ) -> Self {
        Self {
            read,
            cache: Cache::default(),
            meter: Meter::new(watcher),
            notes: Vec::new(),
        }
    }
}

impl Lesson {
    /// The error names the line.
    pub fn parse(
        id: &str,
        text: &str,
        read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Self, String> {
        Self::parse_with_notes(id, text, read).map(|(lesson, _)| lesson)
    }

    /// The same, with a note for each thing that was ignored or guessed.
    pub fn parse_with_notes(
        id: &str,
        text: &str,
        mut read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<(Self, Vec<String>), String> {
        let text = normalise(text);
        let mut watcher = within(u64::MAX);
        let mut reading = Reading::new(&mut read, &mut watcher);
        let lesson = lesson(id, &text, &mut reading).map_err(|fault| fault.describe(&text))?;
        let notes = reading.notes.iter().map(|note| note.describe(&text));
        Ok((lesson, notes.collect()))
    }
}

impl Step {
    /// A step of a file that comes with the program.
    pub fn built_in(table: &Spanned<StepFile>) -> Self {
        let mut watcher = within(u64::MAX);
        let mut read = |text: &str| text.parse();
        let mut reading = Reading::new(&mut read, &mut watcher);
        let steps = steps(table, &mut reading).map_err(|fault| fault.message);
        steps.expect("a built-in step can be done").remove(0)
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

fn lesson(id: &str, text: &str, reading: &mut Reading) -> Result<Lesson, Fault> {
    let file: LessonFile = toml::from_str(text)?;
    if !(1..=MOST_STEPS).contains(&file.step.len()) {
        let message = format!("a lesson needs from 1 to {MOST_STEPS} [[step]] tables");
        return Err(Fault::at(&file.title, message));
    }
    let mut all_steps = Vec::new();
    for table in &file.step {
        all_steps.extend(steps(table, reading)?);
    }
    Ok(Lesson {
        id: id.into(),
        title: prose(&file.title)?,
        steps: all_steps,
    })
}

/// Line breaks in the file are for its author. The screen wraps for itself.
fn prose(text: &Spanned<String>) -> Result<String, Fault> {
    let words = join(text.get_ref().split_whitespace(), " ").replace(is_unprintable, "");
    if words.chars().count() > LONGEST_TEXT {
        let message = format!(
            "this text is past the limit of {LONGEST_TEXT} characters; split it into two steps"
        );
        return Err(Fault::at(text, message));
    }
    Ok(words)
}

/// Notes what was skipped or guessed in reading the files that `text` names.
fn read_position(
    text: &str,
    place: &Spanned<String>,
    reading: &mut Reading,
) -> Result<Position, ParseError> {
    let position = (reading.read)(text)?.fit_for_play()?;
    for note in position.notes() {
        if !reading.notes.iter().any(|told| told.message == note) {
            reading.notes.push(Fault::at(place, note));
        }
    }
    Ok(position)
}

fn solve(position: &Spanned<String>, reading: &mut Reading) -> Result<Solved, Fault> {
    let start = read_position(position.get_ref(), position, reading)
        .map_err(|error| Fault::at(position, error))?;
    Solved::metered(start, &reading.cache, &mut reading.meter)
        .map_err(|refusal| Fault::at(position, refusal))
}

/// The steps that one `[[step]]` table stands for: one, or two for a workshop.
fn steps(table: &Spanned<StepFile>, reading: &mut Reading) -> Result<Vec<Step>, Fault> {
    let file = table.get_ref();
    let mut step = Step {
        say: prose(&file.say)?,
        then: file
            .then
            .as_ref()
            .map(prose)
            .transpose()?
            .unwrap_or_default(),
        reveal: file.reveal.unwrap_or(Reveal::None),
        task: None,
        deal: None,
    };
    if file.first.is_some() && !matches!(file.task, Some(TaskName::Play)) {
        let note = "this step's 'first' is ignored, since its task is not 'play'";
        reading.notes.push(Fault::at(table, note));
    }
    if file.moves.is_some() && file.deal.is_none() {
        let note = "this step's 'moves' is ignored, since it has no 'deal'";
        reading.notes.push(Fault::at(table, note));
    }
    let task = match file.task {
        None => Task::Look,
        Some(TaskName::Play) => Task::Win(file.first.unwrap_or_default()),
        Some(TaskName::Move) => Task::Moves(Wanted::OneThatWins),
        Some(TaskName::EveryMove) => Task::Moves(Wanted::AllThatWin),
        Some(TaskName::TryMoves) => Task::Moves(Wanted::AnyThree),
        Some(TaskName::Verdict) => Task::Verdict,
        Some(TaskName::Value) => Task::Value,
        Some(TaskName::Labels) => Task::Labels,
        Some(TaskName::Values) => Task::Values,
        Some(TaskName::Workshop) => Task::Audit,
    };
    match (&file.position, &file.deal) {
        (None, None) if task == Task::Look => {}
        (None, None) => {
            let message = "this step has a task, so it needs a position";
            return Err(Fault::at(table, message));
        }
        (Some(_), Some(deal)) => {
            let message = "a step has a 'position' or a 'deal', not both";
            return Err(Fault::at(deal, message));
        }
        (None, Some(deal)) if task == Task::Audit => {
            return Err(Fault::at(
                deal,
                "a workshop needs a 'position', not a 'deal'",
            ));
        }
        (Some(position), None) if task == Task::Audit => {
            return workshop_steps(step.say, step.then, &solve(position, reading)?)
                .map(Vec::from)
                .map_err(|message| Fault::at(position, message));
        }
        (Some(position), None) => {
            let solved = solve(position, reading)?;
            if let Some(obstacle) = obstacle(task, &solved) {
                return Err(Fault::at(position, obstacle));
            }
            step.task = Some((task, solved));
        }
        (None, Some(text)) => {
            let has_a_range = text.get_ref().contains("..");
            let advice = if has_a_range {
                ""
            } else {
                " (a range is written as in 1..9)"
            };
            let at_fault = |message: String| Fault::at(text, message + advice);
            let read = |line: &str| read_position(line, text, reading);
            let deal = Deal {
                recipe: Recipe::parse(text.get_ref(), read).map_err(at_fault)?,
                moves: file.moves.unwrap_or_default(),
            };
            step.task = Some((task, deal.example(task).map_err(at_fault)?));
            step.deal = Some(deal);
        }
    }
    Ok(vec![step])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Lesson, String> {
        Lesson::parse("test", text, str::parse)
    }

    #[test]
    fn an_error_names_its_line() {
        let start = "title = 'T'\n\n[[step]]\nsay = 'Go.'\n";
        for (rest, words) in [
            ("position = 'kayle 3'", "line 5: 'kayle' is not a rule"),
            (
                "task = 'Every Move'\nposition = '3 3'",
                "line 6: this position is L",
            ),
            ("task = 'dance'", "line 5: unknown variant `dance`"),
            ("answer = 'W'", "line 5: unknown field `answer`"),
            ("task = 'verdict'", "line 3: this step has a task"),
            ("position = “3 4”", "straight quotes"),
            ("deal = '7..2 3'", "line 5: '7..2' runs backward"),
            ("deal = '1..2000'", "line 5: '2000' is past the limit"),
            ("deal = 'vertices:@ring 1..4'", "cannot be ranges"),
            ("deal = '1..4'\nposition = '3'", "line 5: a step has a"),
            ("task = 'workshop'\ndeal = '1..4'", "line 6: a workshop"),
            ("task = 'move'\ndeal = '3 3'", "line 6: no deal suits"),
            ("task = 'verdict'\ndeal = '1..9'", "none is L"),
            (
                "task = 'move'\ndeal = '1..9 1..9'\nmoves = 'hard'",
                "an obvious move",
            ),
            (
                "task = 'workshop'\nposition = '3 4'",
                "line 6: the workshop needs",
            ),
        ] {
            let error = parse(&format!("{start}{rest}")).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn a_markdown_fence_is_passed_over() {
        let fenced = "```toml\ntitle = 'T'\n[[step]]\nsay = 'Go.'\n```\n";
        assert_eq!(parse(fenced).unwrap().steps[0].say, "Go.");
    }

    #[test]
    fn a_file_saved_on_windows_reads_the_same_and_cannot_steer_the_terminal() {
        let lesson = parse(
            "\u{feff}title = 'T'\r\n[[step]]\r\nsay = \"\"\"One\r\n  two\\u001b[2J\"\"\"\r\n",
        )
        .unwrap();
        assert_eq!(lesson.steps[0].say, "One two[2J");
    }
}
