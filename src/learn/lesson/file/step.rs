//! Reads one `[[step]]` table, and refuses a step that could not be completed.

use std::collections::BTreeMap;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::DeTable;

use super::cue::{ActivityName, Number, unplayable};
use super::fault::Fault;
use super::giveaway::giveaway;
use super::{LostKeys, Reading};
use crate::ai::Solved;
use crate::game::{ParseError, Position};
use crate::learn::drill::Kind;
use crate::learn::lesson::deal::{Deal, Moves};
use crate::learn::lesson::obstacle::obstacle;
use crate::learn::lesson::workshop::workshop_steps;
use crate::learn::lesson::{Checks, Choices, Lesson, Pace, Revision, Step, Task, Wanted};
use crate::play::{Recipe, Reveal, Starter};
use crate::text::{list, quote};

const MOST_WRONG_ANSWERS: usize = 5;
const MOST_HINTS: usize = 5;
const MOST_WORDS: usize = 10;
const KEYS_OF_THE_TASK: [&str; 8] = [
    "task", "activity", "position", "deal", "moves", "first", "right", "wrong",
];
const OTHER_KEYS: &str = "say then reveal hints words name revise example notes minutes lesson chapter pace kind bits questions";
const KEYS_OF_THE_LESSON: [&str; 3] = ["title", "question", "idea"];

type Text = Spanned<String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepFile {
    say: Option<Text>,
    then: Option<Text>,
    position: Option<Text>,
    deal: Option<Text>,
    #[serde(default, deserialize_with = "any_case")]
    moves: Option<Moves>,
    #[serde(default, deserialize_with = "any_case")]
    pub(super) task: Option<TaskName>,
    #[serde(default, deserialize_with = "any_case")]
    reveal: Option<Reveal>,
    #[serde(default, deserialize_with = "any_case")]
    first: Option<Starter>,
    hints: Option<Vec<Text>>,
    right: Option<Text>,
    wrong: Option<BTreeMap<Text, Text>>,
    words: Option<BTreeMap<Text, Text>>,
    name: Option<Text>,
    revise: Option<Text>,
    example: Option<Text>,
    pub(super) notes: Option<Text>,
    pub(super) minutes: Option<Spanned<Number>>,
    #[serde(default, deserialize_with = "any_case")]
    pub(super) activity: Option<ActivityName>,
    pub(super) lesson: Option<Spanned<Number>>,
    pub(super) chapter: Option<Spanned<Number>>,
    #[serde(default, deserialize_with = "any_case")]
    pub(super) pace: Option<Pace>,
    #[serde(default, deserialize_with = "any_case")]
    pub(super) kind: Option<Kind>,
    pub(super) bits: Option<Spanned<Number>>,
    pub(super) questions: Option<Spanned<Number>>,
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
pub(super) enum TaskName {
    Play,
    Move,
    EveryMove,
    TryMoves,
    Verdict,
    Value,
    Labels,
    Values,
    Workshop,
    Pack,
    Unpack,
    Pair,
    Recipe,
    Choice,
}

impl Reading<'_, '_> {
    /// Adds the steps that the table stands for: one, or two for a workshop.
    pub(super) fn add_step(&mut self, table: &Spanned<StepFile>, lost: &LostKeys) {
        let file = table.get_ref();
        let errors_before = self.errors.len();
        if file.say.is_none() && !lost.may_have("say") {
            self.refuse(table, "this step needs its words, in 'say'");
        }
        if KEYS_OF_THE_TASK.iter().any(|key| lost.may_have(key)) {
            return self.check_what_was_read(file);
        }
        let mut step = self.words(file);
        step.cue = self.cue(table);
        let task = self.task(file);
        self.find_idle_keys(table);
        if file.task == Some(TaskName::Choice) {
            step.choices = self.choices(table);
        }
        if let Some(text) = &file.revise {
            let revision = self.revision(text);
            step.revision = self.or_refuse(revision).flatten().map(Box::new);
        }
        if let Some(text) = &file.example {
            let example = self.fixed_position(text, task);
            step.example = self.or_refuse(example);
        }
        let placed = self.place(table, task, step);
        let first = placed.as_ref().ok().and_then(|steps| steps.first());
        if let Some(reason) = first.and_then(|step| unplayable(file, step)) {
            self.refuse(table, reason);
        }
        match self.or_refuse(placed) {
            Some(steps) if self.errors.len() == errors_before => {
                let given_away = steps.first().and_then(giveaway);
                let warning =
                    given_away.map(|how| format!("this step gives its answer away: {how}"));
                self.warnings.extend(warning.map(|it| Fault::at(table, it)));
                self.steps.extend(steps);
            }
            _ => self.lose_name(file),
        }
    }

    /// For a step whose task is unknown, because one of its keys could not be read.
    fn check_what_was_read(&mut self, file: &StepFile) {
        self.words(file);
        self.lose_name(file);
        for text in file.position.iter().chain(&file.example) {
            let solved = self.solve(text);
            self.or_refuse(solved);
        }
        if let Some(text) = &file.deal {
            let recipe = self.recipe(text);
            self.or_refuse(recipe);
        }
    }

    fn lose_name(&mut self, file: &StepFile) {
        let name = file.name.as_ref().map(|name| name.get_ref().trim().into());
        self.lost_names.extend(name);
    }

    /// A step with all of its text, and nothing to do.
    fn words(&mut self, file: &StepFile) -> Step {
        let mut step = Step::saying(self.prose(file.say.as_ref()));
        step.then = self.prose(file.then.as_ref());
        step.reveal = file.reveal.unwrap_or(Reveal::None);
        step.words = self.pairs(file.words.as_ref(), MOST_WORDS, "words");
        for (index, hint) in file.hints.iter().flatten().enumerate() {
            if index == MOST_HINTS {
                self.refuse(hint, format!("a step has at most {MOST_HINTS} hints"));
                break;
            }
            step.hints.push(self.prose(Some(hint)));
        }
        if let Some(text) = &file.name {
            let name = self.one_line(Some(text));
            if find_step(&self.steps, &name).is_some() {
                self.refuse(text, format!("an earlier step is named {}", quote(&name)));
            }
            step.name = Some(name);
        }
        step
    }

    fn pairs(
        &mut self,
        table: Option<&BTreeMap<Text, Text>>,
        most: usize,
        noun: &str,
    ) -> BTreeMap<String, String> {
        let mut pairs = BTreeMap::new();
        for (index, (key, value)) in table.into_iter().flatten().enumerate() {
            if index == most {
                self.refuse(key, format!("a step has at most {most} {noun}"));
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
            None | Some(TaskName::Choice) => Task::Look,
            Some(TaskName::Play) => Task::Win(file.first.unwrap_or_default()),
            Some(TaskName::Move) => Task::Moves(Wanted::OneThatWins),
            Some(TaskName::EveryMove) => Task::Moves(Wanted::AllThatWin),
            Some(TaskName::TryMoves) => Task::Moves(Wanted::AnyThree),
            Some(TaskName::Verdict) => Task::Verdict,
            Some(TaskName::Value) => Task::Value,
            Some(TaskName::Labels) => Task::Labels,
            Some(TaskName::Values) => Task::Values,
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

    fn find_idle_keys(&mut self, table: &Spanned<StepFile>) {
        let file = table.get_ref();
        let unless = |is_used: bool, reason: &'static str| (!is_used).then_some(reason);
        let is_a_choice = file.task == Some(TaskName::Choice);
        let not_play = unless(file.task == Some(TaskName::Play), "its task is not 'play'");
        let not_choice = unless(is_a_choice, "its task is not 'choice'");
        let no_deal = unless(file.deal.is_some(), "it has no 'deal'");
        let no_task = unless(file.task.is_some(), "it has no task");
        let a_test = unless(file.revise.is_none(), "'revise' is its help");
        let a_choice = unless(!is_a_choice, "its task is 'choice'");
        let is = |activity| file.activity == Some(activity);
        let not_quiz = unless(is(ActivityName::Quiz), "its activity is not 'quiz'");
        let not_lesson = unless(is(ActivityName::Lesson), "its activity is not 'lesson'");
        let not_ladder = unless(is(ActivityName::Ladder), "its activity is not 'ladder'");
        let is_placed = file.position.is_some() || file.deal.is_some();
        let has_a_board = file.activity.is_none_or(ActivityName::has_a_board);
        let no_board = unless(has_a_board, "its activity has no board");
        let no_position = unless(is_placed, "it has no position");
        let no_reveal = no_board.or(no_position).filter(|_| !is(ActivityName::Free));
        for (key, is_given, reason) in [
            ("position", file.position.is_some(), no_board),
            ("deal", file.deal.is_some(), no_board),
            ("reveal", file.reveal.is_some(), no_reveal),
            ("kind", file.kind.is_some(), not_quiz),
            ("bits", file.bits.is_some(), not_quiz),
            ("questions", file.questions.is_some(), not_quiz),
            ("lesson", file.lesson.is_some(), not_lesson),
            ("chapter", file.chapter.is_some(), not_ladder),
            ("pace", file.pace.is_some(), not_ladder.and(not_lesson)),
            ("first", file.first.is_some(), not_play),
            ("moves", file.moves.is_some(), no_deal),
            ("right", file.right.is_some(), not_choice),
            ("wrong", file.wrong.is_some(), not_choice),
            ("hints", file.hints.is_some(), no_task.or(a_test)),
            ("revise", file.revise.is_some(), no_task),
            ("example", file.example.is_some(), no_task.or(a_choice)),
        ] {
            if let Some(reason) = reason.filter(|_| is_given) {
                let note = format!("this step's '{key}' has no effect, since {reason}");
                self.idle_keys.push(Fault::at(table, note));
            }
        }
    }

    /// In TOML, every line below `[[step]]`, `[step.words]` or `[step.wrong]` belongs to that table.
    pub(super) fn find_misplaced_keys(&mut self, step: &mut DeTable) {
        for key in KEYS_OF_THE_LESSON {
            if let Some(value) = step.remove(key) {
                self.refuse(
                    &value,
                    format!("'{key}' belongs at the top of the file, above the first [[step]]"),
                );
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
                } else if KEYS_OF_THE_TASK.contains(&typed)
                    || OTHER_KEYS.split(' ').any(|key| key == typed)
                {
                    format!("above [step.{name}]")
                } else {
                    continue;
                };
                let message = format!(
                    "'{typed}' is taken for a {entry} here; move it {place}, or put it in quotes if it is one"
                );
                let faults = if name == "wrong" {
                    &mut self.errors
                } else {
                    &mut self.idle_keys
                };
                faults.extend(starts_its_line.then(|| Fault::at(key, message)));
            }
        }
    }

    fn choices(&mut self, table: &Spanned<StepFile>) -> Option<Choices> {
        let file = table.get_ref();
        let right = self.one_line(file.right.as_ref());
        let wrong = self.pairs(file.wrong.as_ref(), MOST_WRONG_ANSWERS, "wrong answers");
        let complaint = if right.is_empty() || wrong.is_empty() {
            "a choice needs a 'right' answer, and a [step.wrong] table of others"
        } else if wrong.contains_key(&right) {
            "the right answer is among the wrong ones too"
        } else {
            return Some(Choices { right, wrong });
        };
        self.refuse(table, complaint);
        None
    }

    /// `text` is the name of an earlier step, or `LESSON/NAME`. `None` if that step is at fault.
    fn revision(&self, text: &Text) -> Result<Option<Revision>, Fault> {
        let wanted = text.get_ref().trim();
        if self.lost_names.iter().any(|lost| lost == wanted) {
            return Ok(None);
        }
        if let Some(revision) = revision_of(&self.title, &self.steps, wanted) {
            return Ok(Some(revision));
        }
        let mut known = Vec::new();
        let course = match self.course {
            Some(so_far) => so_far,
            None => Lesson::course(),
        };
        for lesson in course {
            for name in lesson.steps.iter().filter_map(|step| step.name.as_ref()) {
                let full_name = format!("{}/{name}", lesson.id);
                if full_name == wanted {
                    return Ok(revision_of(&lesson.title, &lesson.steps, name));
                }
                known.push(full_name);
            }
        }
        let (wanted, known) = (quote(wanted), list(known, "or"));
        let message = format!("{wanted} is not an earlier step's 'name', nor {known}");
        Err(Fault::at(text, message))
    }

    /// Gives the step its position or its deal.
    fn place(
        &mut self,
        table: &Spanned<StepFile>,
        task: Task,
        mut step: Step,
    ) -> Result<Vec<Step>, Fault> {
        let file = table.get_ref();
        match (&file.position, &file.deal, task) {
            (None, None, Task::Look) => {}
            (None, None, _) => {
                let message = "this step has a task, so it needs a position";
                return Err(Fault::at(table, message));
            }
            (Some(_), Some(deal), _) => {
                let message = "a step has a 'position' or a 'deal', not both";
                return Err(Fault::at(deal, message));
            }
            (None, Some(deal), Task::Audit(_)) => {
                let message = "a workshop needs a 'position', not a 'deal'";
                return Err(Fault::at(deal, message));
            }
            (Some(position), None, Task::Audit(checks)) => {
                return workshop_steps(step, checks, &self.solve(position)?)
                    .map(Vec::from)
                    .map_err(|message| Fault::at(position, message));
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

    fn fixed_position(&mut self, text: &Text, task: Task) -> Result<Solved, Fault> {
        let solved = self.solve(text)?;
        let first_task = match task {
            Task::Audit(_) => Task::Labels,
            _ => task,
        };
        match obstacle(first_task, &solved) {
            Some(obstacle) => Err(Fault::at(text, obstacle)),
            None => Ok(solved),
        }
    }

    fn recipe(&mut self, text: &Text) -> Result<Recipe, Fault> {
        let read = |line: &str| self.read_position(line, text);
        Recipe::parse(text.get_ref(), read).map_err(|message| bad_deal(text, message))
    }

    fn solve(&mut self, text: &Text) -> Result<Solved, Fault> {
        let start = self.read_position(text.get_ref(), text);
        let start = start.map_err(|error| Fault::at(text, error))?;
        Solved::metered(start, &self.cache, &mut self.meter)
            .map_err(|refusal| Fault::at(text, refusal))
    }

    /// Notes what was skipped or guessed in reading the files that `text` names.
    fn read_position(&mut self, text: &str, place: &Text) -> Result<Position, ParseError> {
        let position = (self.read)(text)?.fit_for_play()?;
        // Drawing a graph, to see what the step gives away, takes time that grows with its size.
        let bytes: usize = position
            .piles()
            .iter()
            .map(|pile| pile.rule().bytes())
            .sum();
        self.meter
            .spend(bytes, 0)
            .map_err(|refusal| ParseError::new(refusal.to_string()))?;
        for note in position.notes() {
            if !self.notes.iter().any(|told| told.message == note) {
                self.notes.push(Fault::at(place, note));
            }
        }
        Ok(position)
    }
}

fn bad_deal(text: &Text, mut message: String) -> Fault {
    if !text.get_ref().contains("..") {
        message += " (a range is written as in 1..9)";
    }
    Fault::at(text, message)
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
