//! Chooses the questions of a sitting: its goal, what came before, and the misses that come back.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use jiff::civil::Date;
use rand::prelude::*;

use super::mastery::is_answer_to;
use super::{Fact, FactStep, Fluency, Mastery, Unit};
use crate::ai::SeededRng;
use crate::learn::Answer;
use crate::learn::drill::Problem;
use crate::learn::quiz::Help;

/// The other questions between two askings of one, so that it is recalled and not just echoed.
const REPEAT_GAPS: RangeInclusive<usize> = 3..=5;
/// The share of turns that go to the goal, while earlier facts need some too.
const GOALS_SHARE: f64 = 0.5;
/// A fact that is right but still slow after this many askings needs a night's sleep, not more.
const MAX_ASKINGS: usize = 4;

/// A fact's need is its last time as a multiple of the limit, within this range, less the start
/// of the range.
const SLOWNESS: RangeInclusive<f64> = 0.9..=4.0;
/// One of these is added, for a fact with no help, with help, or that is new.
const LEAST_NEED: f64 = 0.05;
const NEED_OF_HELP: f64 = 1.0;
const NEED_OF_A_NEW_FACT: f64 = 12.0;
/// A night after its first day, a fact's need has grown by this multiple.
const WEIGHT_OF_STALENESS: f64 = 2.0;
/// Each fact's need is multiplied by a random number, so that the order cannot be recited.
const JITTER: Range<f64> = 0.7..1.3;

/// Why a question is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    WarmUp,
    /// A new fact, for someone who seems to know it already.
    Placement,
    Goal(Unit),
    Review,
    /// The learner chose what to practise.
    Practice,
    /// The question was missed.
    Again,
    Position,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::WarmUp => "warm-up",
            Self::Placement => "what do you know?",
            Self::Goal(unit) => unit.name(),
            Self::Review => "review",
            Self::Practice => "practice",
            Self::Again => "once more",
            Self::Position => "in a game",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Scheduled {
    pub problem: Problem,
    pub purpose: Purpose,
    pub help: Help,
    /// The unit whose card is to be shown first.
    pub card: Option<Unit>,
}

impl Scheduled {
    fn helped(problem: Problem, purpose: Purpose, help: Help) -> Self {
        Self {
            problem,
            purpose,
            help,
            card: None,
        }
    }

    pub fn unaided(problem: Problem, purpose: Purpose) -> Self {
        Self::helped(problem, purpose, Help::None)
    }
}

/// What a sitting has asked, and what its person knows now.
pub struct Schedule {
    pub mastery: Mastery,
    pub today: Date,
    pub answers: Vec<Answer>,
    askings: HashMap<Fact, usize>,
}

impl Schedule {
    pub fn new(mastery: Mastery, today: Date) -> Self {
        Self {
            mastery,
            today,
            answers: Vec::new(),
            askings: HashMap::new(),
        }
    }

    /// Returns whether the answer was right but slow.
    pub fn note(&mut self, answer: Answer) -> bool {
        if let Some(fact) = Fact::answered(&answer) {
            *self.askings.entry(fact).or_default() += 1;
        }
        let fluency = self.mastery.note(&answer, self.today);
        self.answers.push(answer);
        fluency == Fluency::Slow
    }

    pub fn times_asked(&self, fact: Fact) -> usize {
        self.askings.get(&fact).copied().unwrap_or(0)
    }

    /// The latest answers, the last first.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = &Answer> {
        self.answers.iter().rev().take(count)
    }

    fn has_rested(&self, fact: Fact) -> bool {
        let mut latest = self.latest(*REPEAT_GAPS.start());
        latest.all(|it| Fact::answered(it) != Some(fact))
    }

    /// Whether the fact has rested, and would not put the questions in an order that they have had.
    fn may_come_next(&self, fact: Fact) -> bool {
        self.has_rested(fact) && !self.mastery.would_repeat_an_order(fact)
    }

    /// The oldest miss that `fits` the sitting, if enough has come since.
    pub fn repeat(&self, fits: impl Fn(&Problem) -> bool, rng: &mut SeededRng) -> Option<Problem> {
        let gap = rng.random_range(REPEAT_GAPS);
        let is_due = |problem: &&Problem| {
            let fact = Fact::behind(&problem.question, problem.base);
            !self.latest(gap).any(|answer| is_answer_to(answer, problem))
                && fact.is_none_or(|fact| self.may_come_next(fact))
        };
        let mut misses = self.mastery.misses().filter(|&problem| fits(problem));
        misses.find(is_due).cloned()
    }

    /// A question for the goal or on what came before. `None` if neither needs one now.
    pub fn choose(&self, goal: Unit, rng: &mut SeededRng) -> Option<Scheduled> {
        // A checkpoint is itself a review of what came before.
        if goal.is_a_checkpoint() || rng.random_bool(GOALS_SHARE) {
            self.for_goal(goal, rng).or_else(|| self.review(goal, rng))
        } else {
            self.review(goal, rng).or_else(|| self.for_goal(goal, rng))
        }
    }

    /// A unit of facts has its turns until each has been right without help.
    fn for_goal(&self, goal: Unit, rng: &mut SeededRng) -> Option<Scheduled> {
        if goal.is_a_skill() {
            return self.for_skill(goal, rng);
        }
        let is_untaught = |&fact: &Fact| self.mastery.of(fact).best_step < FactStep::Unaided;
        let fact = self.neediest(goal.facts().filter(is_untaught), rng)?;
        Some(self.ask(fact, goal, rng))
    }

    /// Once every unit is finished, the move shares the goal's turns with the other skills.
    fn for_skill(&self, goal: Unit, rng: &mut SeededRng) -> Option<Scheduled> {
        let skill = match self.mastery.goal() {
            Some(unfinished) => Some(goal).filter(|&goal| goal == unfinished),
            None if rng.random() => Some(Unit::of_the_move()),
            None => Unit::all().filter(|unit| unit.is_a_skill()).choose(rng),
        }?;
        let help = self.mastery.help_for(skill);
        Some(Scheduled::helped(
            skill.deal(rng),
            Purpose::Goal(skill),
            help,
        ))
    }

    fn review(&self, goal: Unit, rng: &mut SeededRng) -> Option<Scheduled> {
        let fact = self.neediest(Fact::all().filter(|&fact| self.is_due(fact)), rng)?;
        Some(self.ask(fact, goal, rng))
    }

    /// Whether any fact is still due in this sitting, though it may have to rest first.
    pub fn has_work(&self) -> bool {
        Fact::all().any(|fact| self.is_due(fact))
    }

    /// One quick answer without help is enough for a day.
    fn is_due(&self, fact: Fact) -> bool {
        let memory = self.mastery.of(fact);
        memory.is_due(self.today)
            && match self.times_asked(fact) {
                0 => true,
                times => times < MAX_ASKINGS && !memory.was_quick_unaided(),
            }
    }

    /// Something to ask while the facts that need work are resting.
    pub fn filler(&self, goal: Unit, rng: &mut SeededRng) -> Scheduled {
        let taught = || Fact::all().filter(|&fact| Unit::of_fact(fact) <= goal);
        let rested = || taught().filter(|&fact| self.has_rested(fact));
        let fact = self
            .neediest(taught(), rng)
            .or_else(|| rested().choose(rng));
        self.ask(fact.expect("the first unit has facts"), goal, rng)
    }

    fn neediest(&self, facts: impl Iterator<Item = Fact>, rng: &mut SeededRng) -> Option<Fact> {
        let facts = facts.filter(|&fact| self.may_come_next(fact));
        let needs = facts.map(|fact| (self.need(fact) * rng.random_range(JITTER), fact));
        let neediest = needs.max_by(|a, b| a.0.total_cmp(&b.0));
        neediest.map(|(_, fact)| fact)
    }

    fn need(&self, fact: Fact) -> f64 {
        let (memory, (least, most)) = (self.mastery.of(fact), SLOWNESS.into_inner());
        let limit = self.mastery.limit_millis(fact) as f64;
        let slowness = memory.latest_millis.map_or(most, |it| it as f64 / limit);
        let added = match (memory.step, memory.help()) {
            (FactStep::New, _) => NEED_OF_A_NEW_FACT,
            (_, Help::Columns | Help::Groups) => NEED_OF_HELP,
            (_, Help::None) => LEAST_NEED,
        };
        let staleness = 1.0 + WEIGHT_OF_STALENESS * memory.staleness(self.today);
        let tiredness = 1.0 + self.times_asked(fact) as f64;
        (slowness.clamp(least, most) - least + added) * staleness / tiredness
    }

    fn ask(&self, fact: Fact, goal: Unit, rng: &mut SeededRng) -> Scheduled {
        let memory = self.mastery.of(fact);
        let (purpose, help) = match memory.step {
            FactStep::New if self.mastery.is_ahead() => (Purpose::Placement, Help::None),
            FactStep::New => (Purpose::Goal(goal), Help::Columns),
            _ if goal.has(fact) => (Purpose::Goal(goal), memory.help()),
            _ => (Purpose::Review, memory.help()),
        };
        Scheduled::helped(fact.ask(rng), purpose, help)
    }
}
