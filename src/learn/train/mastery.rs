//! How far someone has come in the table, the skills beyond it and the drills, as their answers show.

use std::collections::{BTreeMap, HashMap, VecDeque};

use jiff::ToSpan;
use jiff::civil::Date;

use super::memory::{FactMemory, push_front};
use super::pace::{TypingSpeed, median};
use super::{Fact, FactStep, Fluency, Unit};
use crate::learn::drill::{self, Base, Kind, LEVELS, Problem, Question};
use crate::learn::quiz::Help;
use crate::learn::{Answer, Timing};

/// Of more misses than this, the oldest never come back.
const MAX_MISSES: usize = 20;
/// A skill is finished by this many right answers, and the first few come with help.
pub const SKILL_ANSWERS: usize = 8;
const HELPED_ANSWERS: usize = 4;
/// Anyone who asks for binary or hexadecimal is ready for four bits, a whole hexadecimal digit.
const PROGRAMMERS_FIRST_LEVEL: u32 = 4;
/// With no more than this left of a unit, a sitting has time for the next unit too.
const FEW_LEFT: usize = 4;
/// Someone is ahead of the course if so many of the latest new facts were quick at first sight.
const LATEST_NEW_FACTS: usize = 7;
const QUICK_TO_BE_AHEAD: usize = 5;

#[derive(Debug, Clone)]
pub struct Mastery {
    facts: Vec<FactMemory>,
    /// The right answers in each skill, by its unit's number.
    skills: [usize; Unit::COUNT + 1],
    drills: HashMap<(Kind, Base), Level>,
    /// The questions that are to come back, oldest first.
    misses: VecDeque<Problem>,
    /// Whether each of the latest new facts was quick, the latest first.
    quick_at_first_sight: [bool; LATEST_NEW_FACTS],
    /// The times from four piles to the move, by the Monday of their week.
    move_millis: BTreeMap<Date, Vec<u64>>,
    latest_fact: Option<Fact>,
    typing: TypingSpeed,
}

impl Default for Mastery {
    fn default() -> Self {
        Self {
            facts: vec![FactMemory::default(); Fact::COUNT],
            skills: Default::default(),
            drills: HashMap::new(),
            misses: VecDeque::new(),
            quick_at_first_sight: Default::default(),
            move_millis: BTreeMap::new(),
            latest_fact: None,
            typing: TypingSpeed::default(),
        }
    }
}

impl Mastery {
    /// Takes in an answer that was given on `day`, and returns how it is judged.
    pub fn note(&mut self, answer: &Answer, day: Date) -> Fluency {
        let fluency = self.typing.grade(answer);
        self.typing.note(answer);
        self.note_drill(answer);
        self.note_miss(answer);
        if let Some(fact) = Fact::answered(answer) {
            self.note_fact(fact, answer, fluency, day);
        } else if let Some(skill) = Unit::of(&answer.question, answer.base) {
            self.note_skill(skill, answer, day);
        }
        fluency
    }

    fn note_fact(&mut self, fact: Fact, answer: &Answer, fluency: Fluency, day: Date) {
        if let Some(previous) = self.latest_fact.replace(fact) {
            push_front(&mut self.facts[previous.index()].followers, fact);
        }
        let memory = &mut self.facts[fact.index()];
        if memory.step == FactStep::New {
            self.quick_at_first_sight.rotate_right(1);
            self.quick_at_first_sight[0] = fluency == Fluency::Quick;
        }
        memory.note(answer, fluency, day);
    }

    fn note_skill(&mut self, skill: Unit, answer: &Answer, day: Date) {
        // A drill must not finish a unit that has yet to be taught.
        if answer.correct && !self.has_finished(skill) && self.goal() == Some(skill) {
            self.skills[skill.number()] += 1;
        }
        if skill == Unit::of_the_move() && answer.correct && answer.timing == Timing::Clean {
            let monday = day.saturating_sub(day.weekday().to_monday_zero_offset().days());
            self.move_millis
                .entry(monday)
                .or_default()
                .push(answer.millis);
        }
    }

    fn note_drill(&mut self, answer: &Answer) {
        let level = self.drills.entry((answer.question.kind(), answer.base));
        let level = level.or_insert(Level::first_in(answer.base));
        if answer.bits == level.bits && !answer.timing.had_help() {
            level.note(answer.correct);
        }
    }

    /// A miss comes back only once, since one that came back for ever would crowd out all else.
    fn note_miss(&mut self, answer: &Answer) {
        let is_it = |problem: &Problem| is_answer_to(answer, problem);
        if let Some(index) = self.misses.iter().position(is_it) {
            self.misses.remove(index);
        } else if !answer.correct
            && answer.question.is_sound()
            && drill::BITS.contains(&answer.bits)
        {
            self.misses.push_back(answer.problem());
            if self.misses.len() > MAX_MISSES {
                self.misses.pop_front();
            }
        }
    }

    /// The first card is where training begins.
    pub fn note_card(&mut self) {
        self.typing.has_begun_training = true;
    }

    pub fn of(&self, fact: Fact) -> &FactMemory {
        &self.facts[fact.index()]
    }

    pub fn step(&self, fact: Fact) -> FactStep {
        self.of(fact).step
    }

    pub fn count(&self, step: FactStep) -> usize {
        self.facts.iter().filter(|it| it.step == step).count()
    }

    /// How much of the way from all new to all fluent the facts have come, from 0 to 1.
    pub fn share_of_the_table(&self) -> f64 {
        let steps: usize = self.facts.iter().map(|it| it.step as usize).sum();
        steps as f64 / (Fact::COUNT * FactStep::Fluent as usize) as f64
    }

    /// The size of a drill's numbers.
    pub fn bits(&self, kind: Kind, base: Base) -> u32 {
        let level = self.drills.get(&(kind, base)).copied();
        level.unwrap_or(Level::first_in(base)).bits
    }

    /// The longest that a quick answer can take this person.
    pub fn limit_millis(&self, fact: Fact) -> u64 {
        self.typing
            .limit_millis(&Question::Xor(fact.pair()), Base::Dec)
    }

    /// The first unit that is not finished.
    pub fn goal(&self) -> Option<Unit> {
        Unit::all().find(|&unit| !self.has_finished(unit))
    }

    /// A unit is finished by being right, however slowly, and it stays finished.
    pub fn has_finished(&self, unit: Unit) -> bool {
        self.left(unit) == 0
    }

    /// How many facts the unit still needs or, for a skill, how many right answers.
    pub fn left(&self, unit: Unit) -> usize {
        if unit.is_a_skill() {
            SKILL_ANSWERS.saturating_sub(self.skills[unit.number()])
        } else {
            self.facts_left(unit).count()
        }
    }

    /// The unit's facts that have never been right or, for a checkpoint, never without help.
    pub fn facts_left(&self, unit: Unit) -> impl Iterator<Item = Fact> {
        let aim = if unit.is_a_checkpoint() {
            FactStep::Unaided
        } else {
            FactStep::WithHelp
        };
        unit.facts().filter(move |&it| self.of(it).best_step < aim)
    }

    pub(super) fn has_nearly_finished(&self, unit: Unit) -> bool {
        self.left(unit) <= FEW_LEFT
    }

    pub(super) fn help_for(&self, skill: Unit) -> Help {
        match self.skills[skill.number()] {
            ..HELPED_ANSWERS => Help::fullest_for(&skill.card_problems()[0]),
            _ => Help::None,
        }
    }

    /// Whether new facts have been quick at first sight, so that the next need no teaching. Answers
    /// with the columns count, since everyone starts with those.
    pub(super) fn is_ahead(&self) -> bool {
        self.quick_at_first_sight.iter().filter(|&&it| it).count() >= QUICK_TO_BE_AHEAD
    }

    /// Whether the fact has lately come straight after the one that was asked last.
    pub(super) fn would_repeat_an_order(&self, fact: Fact) -> bool {
        let latest = self.latest_fact.map(|it| self.of(it));
        latest.is_some_and(|it| it.followers.contains(&Some(fact)))
    }

    pub(super) fn needs_a_warm_up(&self) -> bool {
        !self.typing.has_begun_training
    }

    pub(super) fn misses(&self) -> impl Iterator<Item = &Problem> {
        self.misses.iter()
    }

    /// The median milliseconds from four piles to the move without help, by each week's Monday.
    pub fn move_speed_by_week(&self) -> BTreeMap<Date, u64> {
        let weeks = self.move_millis.iter();
        weeks
            .map(|(&week, times)| (week, median(times.clone())))
            .collect()
    }
}

/// A fact is the same question whichever of its numbers comes first.
pub(super) fn is_answer_to(answer: &Answer, problem: &Problem) -> bool {
    answer.base == problem.base
        && match (&answer.question, &problem.question) {
            (&Question::Xor([a, b]), &Question::Xor(pair)) => pair == [a, b] || pair == [b, a],
            (answered, asked) => answered == asked,
        }
}

const POINTS_FOR_RIGHT: i32 = 1;
const POINTS_FOR_WRONG: i32 = -2;
const POINTS_TO_RISE: i32 = 4;
const POINTS_TO_FALL: i32 = -3;

/// The size of a drill's numbers, which follows success. Speed plays no part, so nobody who is
/// right is held back.
#[derive(Debug, Clone, Copy)]
struct Level {
    bits: u32,
    points: i32,
}

impl Level {
    fn first_in(base: Base) -> Self {
        Self::at(match base {
            Base::Dec => *LEVELS.start(),
            Base::Bin | Base::Hex => PROGRAMMERS_FIRST_LEVEL,
        })
    }

    fn at(bits: u32) -> Self {
        Self { bits, points: 0 }
    }

    fn note(&mut self, correct: bool) {
        self.points += if correct {
            POINTS_FOR_RIGHT
        } else {
            POINTS_FOR_WRONG
        };
        if self.points >= POINTS_TO_RISE {
            *self = Self::at((self.bits + 1).min(*LEVELS.end()));
        } else if self.points <= POINTS_TO_FALL {
            *self = Self::at((self.bits - 1).max(*LEVELS.start()));
        }
    }
}
