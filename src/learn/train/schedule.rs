//! Chooses each question of a sitting.

use std::collections::{HashMap, VecDeque};

use jiff::civil::Date;
use rand::prelude::*;

use super::mastery::{ReviewSchedule, TrainingStage};
use super::{Fact, FactState, Fluency, Mastery, Triple};
use crate::ai::SeededRng;
use crate::learn::drill::Problem;

/// The other questions between two askings of one, so that it is recalled and not just echoed.
const REPEAT_GAP: usize = 3;
/// How many unfinished facts are worked on at a time.
const FACTS_IN_FOCUS: usize = 6;
/// The facts in focus leave one turn in this many for reviews.
const TURNS_PER_REVIEW: usize = 3;
/// A new triple waits until no more facts than this are unfinished.
const ROOM_FOR_NEW: usize = 2;
/// A fact that is right but still slow after this many askings needs a night's sleep, not more.
const MAX_ASKINGS: usize = 8;

#[derive(Default)]
pub struct Schedule {
    answered: usize,
    /// The count of answers, less those to repeats.
    turns: usize,
    /// For each fact, the count of answers just after each of its own.
    answered_at: HashMap<Fact, Vec<usize>>,
    repeats: VecDeque<Repeat>,
    /// The facts of a new triple, or of one that has had a wrong answer.
    waiting: VecDeque<(Fact, Purpose)>,
}

pub struct Scheduled {
    pub problem: Problem,
    pub purpose: Purpose,
}

struct Repeat {
    problem: Problem,
    /// The question returns once this many answers have been given.
    due: usize,
}

/// Why a question is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    WarmUp,
    Placement,
    New,
    Practice,
    Review,
    /// The question was missed, or slow, a moment ago.
    Again,
    /// Another fact of its triple was missed.
    Triple,
    Beyond(TrainingStage),
    Position,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::WarmUp => "warm-up",
            Self::Placement => "what do you know?",
            Self::New => "new",
            Self::Practice => "practice",
            Self::Review => "review",
            Self::Again => "once more",
            Self::Triple => "the same triple",
            Self::Beyond(stage) => stage.name(),
            Self::Position => "in a game",
        }
    }
}

impl Schedule {
    pub fn note(&mut self, scheduled: &Scheduled, fluency: Fluency) {
        let Scheduled { problem, purpose } = scheduled;
        self.answered += 1;
        self.turns += usize::from(*purpose != Purpose::Again);
        // A repeat that came back for ever would crowd out all else.
        let may_return = !matches!(
            purpose,
            Purpose::WarmUp | Purpose::Again | Purpose::Position
        );
        if fluency != Fluency::Quick && may_return {
            self.repeats.push_back(Repeat {
                problem: problem.clone(),
                due: self.answered + REPEAT_GAP,
            });
        }
        let Some(fact) = Fact::behind(&problem.question, problem.base) else {
            return;
        };
        self.answered_at
            .entry(fact)
            .or_default()
            .push(self.answered);
        self.waiting.retain(|&(other, _)| other != fact);
        if fluency == Fluency::Wrong {
            self.bring_up(fact.triple());
        }
    }

    /// Queues the triple's facts that this sitting has yet to ask.
    fn bring_up(&mut self, triple: Triple) {
        for fact in triple.facts() {
            if !self.answered_at.contains_key(&fact) {
                self.waiting.push_back((fact, Purpose::Triple));
            }
        }
    }

    /// The oldest repeat, if enough has come since.
    pub fn due_repeat(&mut self) -> Option<Scheduled> {
        if self.repeats.front()?.due > self.answered {
            return None;
        }
        self.any_repeat()
    }

    pub fn any_repeat(&mut self) -> Option<Scheduled> {
        Some(Scheduled {
            problem: self.repeats.pop_front()?.problem,
            purpose: Purpose::Again,
        })
    }

    pub fn choose(&mut self, mastery: &Mastery, today: Date, rng: &mut SeededRng) -> Scheduled {
        if let Some(repeat) = self.due_repeat() {
            return repeat;
        }
        if let Some((fact, purpose)) = self.choose_fact(mastery, today, rng) {
            let problem = fact.ask(rng);
            return Scheduled { problem, purpose };
        }
        let any_stage = TrainingStage::ALL[rng.random_range(0..TrainingStage::ALL.len())];
        let stage = mastery.stage().unwrap_or(any_stage);
        Scheduled {
            problem: stage.deal(rng),
            purpose: Purpose::Beyond(stage),
        }
    }

    /// `None` if every fact has been fluent, and none needs this turn.
    fn choose_fact(
        &mut self,
        mastery: &Mastery,
        today: Date,
        rng: &mut SeededRng,
    ) -> Option<(Fact, Purpose)> {
        if mastery.is_placing() {
            return self.waiting.pop_front().or_else(|| probe(mastery, rng));
        }
        let in_order = Fact::in_teaching_order();
        let unfinished = Vec::from_iter(in_order.filter(|&fact| self.needs_work(fact, mastery)));
        let focus = unfinished.iter().copied().take(FACTS_IN_FOCUS);
        let practice = self.longest_rested(focus).map(|it| (it, Purpose::Practice));
        if practice.is_some() && !self.turns.is_multiple_of(TURNS_PER_REVIEW) {
            return practice;
        }
        if self.waiting.is_empty() {
            if let Some(fact) = self.review(mastery, today, rng) {
                return Some((fact, Purpose::Review));
            }
            if unfinished.len() <= ROOM_FOR_NEW {
                self.bring_in_new_triple(mastery);
            }
        }
        let next = self.waiting.pop_front().or(practice);
        if next.is_some() || mastery.has_finished_table() {
            return next;
        }
        self.filler(mastery).map(|fact| (fact, Purpose::Review))
    }

    fn needs_work(&self, fact: Fact, mastery: &Mastery) -> bool {
        match mastery.state(fact) {
            FactState::Weak => true,
            FactState::Learning => self.answered_at.get(&fact).map_or(0, Vec::len) < MAX_ASKINGS,
            FactState::New | FactState::Fluent => false,
        }
    }

    fn bring_in_new_triple(&mut self, mastery: &Mastery) {
        for fact in mastery.next_triple().into_iter().flat_map(Triple::facts) {
            if mastery.state(fact) == FactState::New {
                self.waiting.push_back((fact, Purpose::New));
            }
        }
    }

    /// A due fact that this sitting has not asked: the weakest, then the longest overdue.
    fn review(&self, mastery: &Mastery, today: Date, rng: &mut SeededRng) -> Option<Fact> {
        let unasked = Fact::all().filter(|fact| !self.answered_at.contains_key(fact));
        let mut due = Vec::from_iter(unasked.filter(|&fact| mastery.of(fact).is_due(today)));
        due.shuffle(rng);
        due.into_iter()
            .min_by_key(|&fact| (mastery.state(fact), mastery.of(fact).next_review()))
    }

    /// Something to ask while the focus rests: the fact with the shortest interval.
    fn filler(&self, mastery: &Mastery) -> Option<Fact> {
        let begun = Fact::all().filter(|&fact| mastery.state(fact) != FactState::New);
        let interval = |fact: Fact| mastery.of(fact).schedule.map(ReviewSchedule::interval_days);
        begun.min_by_key(|&fact| (!self.is_rested(fact), interval(fact), self.last_asked(fact)))
    }

    fn longest_rested(&self, facts: impl Iterator<Item = Fact>) -> Option<Fact> {
        let rested = facts.filter(|&fact| self.is_rested(fact));
        rested.min_by_key(|&fact| self.last_asked(fact))
    }

    fn last_asked(&self, fact: Fact) -> Option<usize> {
        self.answered_at.get(&fact)?.last().copied()
    }

    fn is_rested(&self, fact: Fact) -> bool {
        self.last_asked(fact)
            .is_none_or(|then| then + REPEAT_GAP <= self.answered)
    }
}

/// One fact of each triple from the easiest up, and then the rest in any order.
fn probe(mastery: &Mastery, rng: &mut SeededRng) -> Option<(Fact, Purpose)> {
    let untouched = Triple::in_teaching_order().find(|&triple| mastery.is_untouched(triple));
    let new = Fact::all().filter(|&fact| mastery.state(fact) == FactState::New);
    let fact = match untouched {
        Some(triple) => triple.facts().into_iter().choose(rng),
        None => new.choose(rng),
    };
    Some((fact?, Purpose::Placement))
}
