//! Reads one `[[step]]` table, and refuses a step that could not be completed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::DeTable;

use super::giveaway::giveaway;
use super::{Diagnostic, KEYS_OF_A_STEP, KEYS_OF_THE_LESSON, LessonReader};
use crate::ai::Solved;
use crate::game::{ParseError, Pile, Position, Shape};
use crate::learn::drill::{BITS, Kind};
use crate::learn::ladder::chapters;
use crate::learn::lesson::course::workshop_steps;
use crate::learn::lesson::deal::{Deal, Difficulty, obstacle};
use crate::learn::lesson::{
    AnswerKey, Checks, Choices, ClassActivity, Cue, Lesson, Pace, QuizTerms, Revision, Step, Task,
    Wanted,
};
use crate::play::{Recipe, Reveal, Starter};
use crate::text::{list, quote};

const MAX_WRONG_ANSWERS: usize = 5;
const MAX_HINTS: usize = 5;
const MAX_WORDS: usize = 10;
const RIGHT_NUMBERS: RangeInclusive<i64> = 0..=1_000_000_000;
const MINUTES: RangeInclusive<i64> = 1..=600;
const QUESTIONS: RangeInclusive<i64> = 1..=30;

type Text = Spanned<String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepFile {
    say: Option<Text>,
    then: Option<Text>,
    position: Option<Text>,
    deal: Option<Text>,
    #[serde(default, deserialize_with = "any_case")]
    moves: Option<Difficulty>,
    #[serde(default, deserialize_with = "any_case")]
    task: Option<TaskName>,
    #[serde(default, deserialize_with = "any_case")]
    reveal: Option<Reveal>,
    #[serde(default, deserialize_with = "any_case")]
    first: Option<Starter>,
    hints: Option<Vec<Text>>,
    right: Option<Spanned<Scalar>>,
    wrong: Option<BTreeMap<Text, Text>>,
    words: Option<BTreeMap<Text, Text>>,
    name: Option<Text>,
    revise: Option<Text>,
    example: Option<Text>,
    notes: Option<Text>,
    minutes: Option<Spanned<Scalar>>,
    #[serde(default, deserialize_with = "any_case")]
    activity: Option<ActivityName>,
    lesson: Option<Spanned<Scalar>>,
    chapter: Option<Spanned<Scalar>>,
    #[serde(default, deserialize_with = "any_case")]
    pace: Option<Pace>,
    #[serde(default, deserialize_with = "any_case")]
    kind: Option<Kind>,
    bits: Option<Spanned<Scalar>>,
    questions: Option<Spanned<Scalar>>,
    file: Option<Text>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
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
    Invent,
    Workshop,
    Pack,
    Unpack,
    Pair,
    Recipe,
    Choice,
    Number,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ActivityName {
    Free,
    Demonstrate,
    Vote,
    Pairs,
    Quiz,
    Lesson,
    Ladder,
    Train,
}

impl ActivityName {
    fn has_a_board(self) -> bool {
        matches!(self, Self::Demonstrate | Self::Vote | Self::Pairs)
    }
}

/// People quote numbers, since every other value is quoted, and leave a lesson's number bare.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
struct Scalar(toml::Value);

impl Scalar {
    /// `None` for a value that is neither text nor a whole number.
    fn text(&self) -> Option<String> {
        match &self.0 {
            toml::Value::String(text) => Some(text.trim().into()),
            toml::Value::Integer(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn whole(&self) -> Option<i64> {
        self.text()?.parse().ok()
    }
}

impl LessonReader<'_, '_> {
    /// Adds the steps that the table stands for: one, or two for a workshop.
    pub(super) fn add_step(&mut self, table: &Spanned<StepFile>) {
        let file = table.get_ref();
        if file.say.is_none() {
            self.refuse(table, "this step needs a 'say', with the words to show");
        }
        let mut step = self.words(file);
        step.cue = self.cue(table);
        let task = self.task(file);
        step.key = match file.task {
            Some(TaskName::Choice) => self.choices(table).map(AnswerKey::Choice),
            Some(TaskName::Number) => self.right_number(table).map(AnswerKey::Number),
            _ => None,
        };
        if let Some(text) = &file.revise {
            let revision = self.revision(text);
            step.revision = self.or_refuse(revision).map(Box::new);
        }
        if let Some(text) = &file.example {
            let example = self.fixed_position(text, task);
            step.example = self.or_refuse(example);
        }
        // A step that is at fault stays, so that a later one can still revise it.
        let placed = self.place(table, task, step.clone());
        let Some(steps) = self.or_refuse(placed) else {
            return self.steps.push(step);
        };
        if let Some(reason) = unplayable(file, &steps[0]) {
            self.refuse(table, reason);
        } else if self.errors.is_empty()
            && let Some(how) = giveaway(&steps[0])
        {
            self.warnings.push(Diagnostic::at(
                table,
                format!("this step gives its answer away: {how}"),
            ));
        }
        self.steps.extend(steps);
    }

    /// A step with all of its text, and nothing to do.
    fn words(&mut self, file: &StepFile) -> Step {
        let mut step = Step::saying(self.prose(file.say.as_ref()));
        step.then = self.prose(file.then.as_ref());
        step.reveal = file.reveal.unwrap_or(Reveal::None);
        step.words = self.pairs(file.words.as_ref(), MAX_WORDS, "words");
        for (index, hint) in file.hints.iter().flatten().enumerate() {
            if index == MAX_HINTS {
                self.refuse(hint, format!("a step has at most {MAX_HINTS} hints"));
                break;
            }
            step.hints.push(self.prose(Some(hint)));
        }
        if let Some(text) = &file.name {
            let name = self.one_line(Some(text));
            if find_step(&self.steps, &name).is_some() {
                self.refuse(
                    text,
                    format!("an earlier step is already named {}", quote(&name)),
                );
            }
            step.name = Some(name);
        }
        step
    }

    fn pairs(
        &mut self,
        table: Option<&BTreeMap<Text, Text>>,
        max: usize,
        noun: &str,
    ) -> BTreeMap<String, String> {
        let mut pairs = BTreeMap::new();
        for (index, (key, value)) in table.into_iter().flatten().enumerate() {
            if index == max {
                self.refuse(key, format!("a step has at most {max} {noun}"));
                break;
            }
            let words = self.one_line(Some(key));
            if words.is_empty() {
                self.refuse(key, "the text before the = is empty");
            }
            pairs.insert(words, self.one_line(Some(value)));
        }
        pairs
    }

    fn task(&self, file: &StepFile) -> Task {
        let is_an_audit = |step: &Step| matches!(step.task, Some((Task::Audit(_), _)));
        match file.task {
            None | Some(TaskName::Choice | TaskName::Number) => Task::Look,
            Some(TaskName::Play) => Task::Win(file.first.unwrap_or_default()),
            Some(TaskName::Move) => Task::Moves(Wanted::OneThatWins),
            Some(TaskName::EveryMove) => Task::Moves(Wanted::AllThatWin),
            Some(TaskName::TryMoves) => Task::Moves(Wanted::AnyThree),
            Some(TaskName::Verdict) => Task::Verdict,
            Some(TaskName::Value) => Task::Value,
            Some(TaskName::Labels) => Task::Labels,
            Some(TaskName::Values) => Task::Values,
            Some(TaskName::Invent) => Task::Invent,
            Some(TaskName::Pack) => Task::Pack,
            Some(TaskName::Unpack) => Task::Unpack,
            Some(TaskName::Pair) => Task::Pair,
            Some(TaskName::Recipe) => Task::Recipe,
            // Counting the tray teaches something only once.
            Some(TaskName::Workshop) if self.steps.iter().any(is_an_audit) => {
                Task::Audit(Checks::Losses)
            }
            Some(TaskName::Workshop) => Task::Audit(Checks::Everything),
        }
    }

    pub(super) fn find_idle_keys(&mut self, table: &Spanned<StepFile>, given: &DeTable) {
        let file = table.get_ref();
        let is_a_choice = file.task == Some(TaskName::Choice);
        let is_worded = is_a_choice || file.task == Some(TaskName::Number);
        let is = |activity| file.activity == Some(activity);
        let is_paced = is(ActivityName::Lesson) || is(ActivityName::Ladder);
        let has_a_board = file.activity.is_none_or(ActivityName::has_a_board);
        let is_placed = file.position.is_some() || file.deal.is_some();
        let is_shown = (has_a_board && is_placed) || is(ActivityName::Free);
        let has_a_task = file.task.is_some();
        for (keys, is_used, needed) in [
            ("position deal", has_a_board, "an activity with a board"),
            ("reveal", is_shown, "a board"),
            ("file", is(ActivityName::Quiz), "a quiz"),
            (
                "kind bits questions",
                is(ActivityName::Quiz) && file.file.is_none(),
                "a quiz with no 'file'",
            ),
            ("lesson", is(ActivityName::Lesson), "the activity 'lesson'"),
            ("chapter", is(ActivityName::Ladder), "the activity 'ladder'"),
            ("pace", is_paced, "the activity 'lesson' or 'ladder'"),
            (
                "first",
                file.task == Some(TaskName::Play),
                "the task 'play'",
            ),
            ("moves", file.deal.is_some(), "a 'deal'"),
            ("right", is_worded, "the task 'choice' or 'number'"),
            ("wrong", is_a_choice, "the task 'choice'"),
            (
                "hints",
                has_a_task && file.revise.is_none(),
                "a task with no 'revise'",
            ),
            ("revise", has_a_task, "a task"),
            (
                "example",
                has_a_task && !is_worded,
                "a task other than 'choice' and 'number'",
            ),
        ] {
            for key in keys
                .split(' ')
                .filter(|&key| !is_used && given.contains_key(key))
            {
                let note =
                    format!("this step's '{key}' has no effect, since it is only for {needed}");
                self.idle_keys.push(Diagnostic::at(table, note));
            }
        }
    }

    /// In TOML, every line below `[[step]]`, `[step.words]` or `[step.wrong]` belongs to that table.
    pub(super) fn find_misplaced_keys(&mut self, step: &mut DeTable) {
        for key in KEYS_OF_THE_LESSON {
            if let Some(value) = step.remove(key) {
                let message = format!("'{key}' belongs at the top, above the first [[step]]");
                self.refuse(&value, message);
            }
        }
        for (name, entry) in [("words", "new word"), ("wrong", "wrong answer")] {
            let table = step.get(name).and_then(|value| value.get_ref().as_table());
            for key in table.into_iter().flat_map(DeTable::keys) {
                // A key in quotes is not typed as a step's key is, nor is one after `words.`.
                let (before, typed) = (&self.text[..key.span().start], &self.text[key.span()]);
                let starts_its_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
                let place = if KEYS_OF_THE_LESSON.contains(&typed) {
                    "to the top of the file".into()
                } else if KEYS_OF_A_STEP.split(' ').any(|key| key == typed) {
                    format!("above [step.{name}]")
                } else {
                    continue;
                };
                let message = format!(
                    "'{typed}' is read as a {entry} here; move it {place}, or put it in quotes if \
                     it really is a {entry}"
                );
                let faults = if name == "wrong" {
                    &mut self.errors
                } else {
                    &mut self.idle_keys
                };
                faults.extend(starts_its_line.then(|| Diagnostic::at(key, message)));
            }
        }
    }

    fn choices(&mut self, table: &Spanned<StepFile>) -> Option<Choices> {
        let file = table.get_ref();
        let right = file
            .right
            .as_ref()
            .and_then(|it| Some(Spanned::new(it.span(), it.get_ref().text()?)));
        let right = self.one_line(right.as_ref());
        let wrong = self.pairs(file.wrong.as_ref(), MAX_WRONG_ANSWERS, "wrong answers");
        let complaint = if right.is_empty() || wrong.is_empty() {
            "a choice needs a 'right' answer, and a [step.wrong] table of others"
        } else if wrong.contains_key(&right) {
            "the right answer is also listed in [step.wrong]"
        } else {
            return Some(Choices { right, wrong });
        };
        self.refuse(table, complaint);
        None
    }

    fn right_number(&mut self, table: &Spanned<StepFile>) -> Option<u64> {
        let right = table.get_ref().right.as_ref();
        if right.is_none() {
            self.refuse(table, "the task 'number' needs its answer, as in right = 3");
        }
        self.number("right", right, RIGHT_NUMBERS)
            .map(i64::unsigned_abs)
    }

    /// `text` is the name of an earlier step, or `LESSON/NAME`.
    fn revision(&self, text: &Text) -> Result<Revision, Diagnostic> {
        let wanted = text.get_ref().trim();
        let course = || self.course.unwrap_or_else(|| Lesson::course());
        let in_the_course = || {
            let (id, name) = wanted.split_once('/')?;
            let lesson = course().iter().find(|lesson| lesson.id == id)?;
            revision_of(&lesson.title, &lesson.steps, name)
        };
        revision_of(&self.title, &self.steps, wanted)
            .or_else(in_the_course)
            .ok_or_else(|| {
                let known = course().iter().flat_map(|lesson| {
                    let names = lesson.steps.iter().filter_map(|step| step.name.as_ref());
                    names.map(|name| format!("{}/{name}", lesson.id))
                });
                let (wanted, known) = (quote(wanted), list(known, "or"));
                Diagnostic::at(
                    text,
                    format!("{wanted} is not the 'name' of an earlier step, and is not {known}"),
                )
            })
    }

    /// Gives the step its position or its deal.
    fn place(
        &mut self,
        table: &Spanned<StepFile>,
        task: Task,
        mut step: Step,
    ) -> Result<Vec<Step>, Diagnostic> {
        let file = table.get_ref();
        match (&file.position, &file.deal, task) {
            (None, None, Task::Look) => {}
            (None, None, _) => {
                let message = "this step has a task, so it needs a position";
                return Err(Diagnostic::at(table, message));
            }
            (Some(_), Some(deal), _) => {
                let message = "a step has a 'position' or a 'deal', not both";
                return Err(Diagnostic::at(deal, message));
            }
            (None, Some(deal), Task::Audit(_)) => {
                let message = "a workshop needs a 'position', not a 'deal'";
                return Err(Diagnostic::at(deal, message));
            }
            (Some(position), None, Task::Audit(checks)) => {
                return workshop_steps(step, checks, &self.solve(position)?)
                    .map(Vec::from)
                    .map_err(|message| Diagnostic::at(position, message));
            }
            (Some(position), None, _) => {
                step.task = Some((task, self.fixed_position(position, task)?));
            }
            (None, Some(text), _) => {
                let deal = Deal {
                    recipe: self.recipe(text)?,
                    moves: file.moves.unwrap_or_default(),
                };
                let example = deal
                    .example(task, &mut self.meter)
                    .map_err(|it| bad_deal(text, it))?;
                step.task = Some((task, example));
                step.deal = Some(deal);
            }
        }
        Ok(vec![step])
    }

    fn fixed_position(&mut self, text: &Text, task: Task) -> Result<Solved, Diagnostic> {
        let solved = self.solve(text)?;
        let first_task = match task {
            Task::Audit(_) => Task::Labels,
            _ => task,
        };
        match obstacle(first_task, &solved) {
            Some(obstacle) => Err(Diagnostic::at(text, obstacle)),
            None => Ok(solved),
        }
    }

    fn recipe(&mut self, text: &Text) -> Result<Recipe, Diagnostic> {
        let mut varies = text.get_ref().contains("..");
        let is_a_set = |pile: &Pile| matches!(pile.rule().shape(), Shape::Set(_));
        let recipe = Recipe::parse(text.get_ref(), |line| {
            let position = self.read_position(line, text)?;
            varies |= position.piles().iter().any(is_a_set);
            Ok(position)
        });
        if recipe.is_ok() && !varies {
            let note = "this 'deal' has no range, such as 1..9, so it is always the same position";
            self.idle_keys.push(Diagnostic::at(text, note));
        }
        recipe.map_err(|message| bad_deal(text, message))
    }

    fn solve(&mut self, text: &Text) -> Result<Solved, Diagnostic> {
        let start = self.read_position(text.get_ref(), text);
        let start = start.map_err(|error| Diagnostic::at(text, error))?;
        Solved::metered(start, &self.cache, &mut self.meter)
            .map_err(|refusal| Diagnostic::at(text, refusal))
    }

    /// Notes what was skipped or guessed in reading the files that `text` names.
    fn read_position(&mut self, text: &str, place: &Text) -> Result<Position, ParseError> {
        let position = (self.read)(text)?.fit_for_play()?;
        // Drawing a graph, to see what the step gives away, takes time that grows with its size.
        let bytes = position.piles().iter().map(|pile| pile.rule().bytes());
        let spent = self.meter.spend(bytes.sum(), 0);
        spent.map_err(|refusal| ParseError::new(refusal.to_string()))?;
        for note in position.notes() {
            if !self.notes.iter().any(|told| told.message == note) {
                self.notes.push(Diagnostic::at(place, note));
            }
        }
        Ok(position)
    }

    fn cue(&mut self, table: &Spanned<StepFile>) -> Cue {
        let file = table.get_ref();
        let minutes = self.number("minutes", file.minutes.as_ref(), MINUTES);
        if file.activity.is_some() && file.task.is_some() {
            self.refuse(table, "a step has a 'task' or an 'activity', not both");
        }
        Cue {
            notes: self.prose(file.notes.as_ref()),
            minutes: minutes.map(i64::unsigned_abs),
            activity: file.activity.and_then(|name| self.activity(name, table)),
        }
    }

    fn activity(&mut self, name: ActivityName, table: &Spanned<StepFile>) -> Option<ClassActivity> {
        let file = table.get_ref();
        let pace = file.pace.unwrap_or_default();
        Some(match name {
            ActivityName::Free => ClassActivity::Free,
            ActivityName::Demonstrate => ClassActivity::Demonstrate,
            ActivityName::Vote => ClassActivity::Vote,
            ActivityName::Pairs => ClassActivity::Pairs,
            ActivityName::Quiz => match &file.file {
                Some(path) => ClassActivity::OwnQuiz(self.own_quiz(path)?.into()),
                None => ClassActivity::Quiz(self.quiz_terms(file)),
            },
            ActivityName::Lesson => {
                ClassActivity::Lesson(self.or_refuse(assigned_lesson(table))?, pace)
            }
            ActivityName::Ladder => {
                let numbers = 1..=chapters().len() as i64;
                let number = self.number("chapter", file.chapter.as_ref(), numbers);
                ClassActivity::Ladder(number.unwrap_or(1) as usize - 1, pace)
            }
            ActivityName::Train => ClassActivity::Train,
        })
    }

    fn own_quiz(&mut self, path: &Spanned<String>) -> Option<Lesson> {
        let name = self.one_line(Some(path));
        let quiz = (self.open_quiz)(&name);
        self.or_refuse(quiz.map_err(|reason| Diagnostic::at(path, reason)))
    }

    fn quiz_terms(&mut self, file: &StepFile) -> QuizTerms {
        let usual = QuizTerms::default();
        let sizes = i64::from(*BITS.start())..=i64::from(*BITS.end());
        let bits = self.number("bits", file.bits.as_ref(), sizes);
        let questions = self.number("questions", file.questions.as_ref(), QUESTIONS);
        QuizTerms {
            kind: file.kind.unwrap_or(usual.kind),
            bits: bits.map_or(usual.bits, |bits| bits as u32),
            questions: questions.map_or(usual.questions, |questions| questions as usize),
        }
    }

    fn number(
        &mut self,
        key: &str,
        given: Option<&Spanned<Scalar>>,
        allowed: RangeInclusive<i64>,
    ) -> Option<i64> {
        let given = given?;
        let number = given.get_ref().whole().filter(|it| allowed.contains(it));
        if number.is_none() {
            let (min, max) = allowed.into_inner();
            let message = format!("'{key}' must be a whole number from {min} to {max}");
            self.refuse(given, message);
        }
        number
    }
}

fn bad_deal(text: &Text, mut message: String) -> Diagnostic {
    if !text.get_ref().contains("..") {
        message += " (a range is written as in 1..9)";
    }
    Diagnostic::at(text, message)
}

fn find_step(steps: &[Step], name: &str) -> Option<usize> {
    let mut steps = steps.iter();
    steps.position(|step| step.name.as_deref() == Some(name))
}

fn revision_of(title: &str, steps: &[Step], name: &str) -> Option<Revision> {
    let index = find_step(steps, name)?;
    Some(Revision {
        lesson_title: title.into(),
        number: index + 1,
        step: Step {
            revision: None,
            ..steps[index].clone()
        },
    })
}

fn assigned_lesson(table: &Spanned<StepFile>) -> Result<&'static Lesson, Diagnostic> {
    let names = list(Lesson::names(), "or");
    let Some(given) = &table.get_ref().lesson else {
        return Err(Diagnostic::at(table, format!("give the 'lesson': {names}")));
    };
    let name = given
        .get_ref()
        .text()
        .unwrap_or_else(|| given.get_ref().0.to_string());
    let unknown = || Diagnostic::at(given, format!("{} is not {names}", quote(&name)));
    Lesson::in_the_course(&name).ok_or_else(unknown)
}

/// Why the class could not play this step's board, if it is to.
fn unplayable(file: &StepFile, step: &Step) -> Option<&'static str> {
    file.activity.filter(|name| name.has_a_board())?;
    match &step.task {
        None => Some("this activity needs a 'position' or a 'deal'"),
        Some((_, solved)) if solved.position().is_over() => Some("this position has no move"),
        Some(_) => None,
    }
}
