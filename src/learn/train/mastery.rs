//! How well someone knows the table and what lies beyond it, as their answers show.

use std::collections::HashSet;

use jiff::civil::Date;

use super::fact::Triple;
use super::memory::{FactMemory, ReviewSchedule};
use super::pace::TypingSpeed;
use super::schedule::{Stages, TrainingStage};
use super::{Fact, FactState, Fluency};
use crate::learn::Answer;
use crate::learn::drill::{Base, Method, Question};

/// Placement stops at this many misses, and one more for every few hits.
const PLACEMENT_MISSES: usize = 5;
const HITS_PER_MISS: usize = 2;

/// The search for what is known already. It is judged on the first answer in each triple.
#[derive(Debug, Clone, Copy)]
enum Placement {
    Open { hits: usize, misses: usize },
    Closed,
}

impl Placement {
    const START: Self = Self::Open { hits: 0, misses: 0 };

    fn note(&mut self, grade: Fluency) {
        let Self::Open { hits, misses } = self else {
            return;
        };
        match grade {
            Fluency::Quick => *hits += 1,
            Fluency::Untimed => {}
            Fluency::Slow | Fluency::Laboured | Fluency::Wrong => *misses += 1,
        }
        if *misses >= PLACEMENT_MISSES + *hits / HITS_PER_MISS {
            *self = Self::Closed;
        }
    }
}

#[derive(Debug, Clone)]
pub struct Mastery {
    facts: Vec<FactMemory>,
    pace: TypingSpeed,
    placement: Placement,
    stages: Stages,
    cards_seen: HashSet<Method>,
}

impl Default for Mastery {
    fn default() -> Self {
        Self {
            facts: vec![FactMemory::default(); Fact::COUNT],
            pace: TypingSpeed::default(),
            placement: Placement::START,
            stages: Stages::default(),
            cards_seen: HashSet::new(),
        }
    }
}

impl Mastery {
    /// Takes in an answer that was given on `day`, and returns how it is judged.
    pub fn note(&mut self, answer: &Answer, day: Date) -> Fluency {
        let grade = self.pace.grade(answer);
        self.pace.note(answer);
        match Fact::answered(answer) {
            Some(fact) => self.note_fact(fact, grade, answer.millis, day),
            None => self.stages.note(answer, grade),
        }
        grade
    }

    fn note_fact(&mut self, fact: Fact, grade: Fluency, millis: u64, day: Date) {
        if self.state(fact) == FactState::New {
            if self.is_untouched(fact.triple()) {
                self.placement.note(grade);
            }
            if grade == Fluency::Quick && self.is_placing() {
                self.facts[fact.index()].spacing = Some(ReviewSchedule::known(day));
            }
        }
        self.facts[fact.index()].note(grade, millis, day);
    }

    /// The first card is where training begins, and earlier drills must not deny it a placement.
    pub fn note_card(&mut self, method: Method) {
        if self.cards_seen.is_empty() {
            self.placement = Placement::START;
            self.pace.has_begun_training = true;
        }
        self.cards_seen.insert(method);
    }

    pub fn has_seen(&self, method: Method) -> bool {
        self.cards_seen.contains(&method)
    }

    pub fn of(&self, fact: Fact) -> &FactMemory {
        &self.facts[fact.index()]
    }

    pub fn state(&self, fact: Fact) -> FactState {
        self.of(fact).state()
    }

    pub fn count(&self, state: FactState) -> usize {
        self.facts.iter().filter(|it| it.state() == state).count()
    }

    pub fn due(&self, day: Date) -> usize {
        self.facts.iter().filter(|it| it.is_due(day)).count()
    }

    /// The longest that a quick answer can take this person.
    pub fn limit_millis(&self, fact: Fact) -> u64 {
        self.pace
            .limit_millis(&Question::Xor(fact.pair()), Base::Dec)
    }

    pub(super) fn is_untouched(&self, triple: Triple) -> bool {
        triple
            .facts()
            .iter()
            .all(|&it| self.state(it) == FactState::New)
    }

    pub(super) fn is_placing(&self) -> bool {
        matches!(self.placement, Placement::Open { .. }) && self.count(FactState::New) > 0
    }

    /// Whether every fact has been fluent, though some may have slipped since.
    pub(super) fn has_finished_table(&self) -> bool {
        self.facts.iter().all(|memory| memory.has_been_fluent)
    }

    /// The first that has a new fact.
    pub(super) fn next_triple(&self) -> Option<Triple> {
        let next = Fact::in_teaching_order().find(|&fact| self.state(fact) == FactState::New);
        next.map(Fact::triple)
    }

    /// `None` once all have been passed.
    pub(super) fn stage(&self) -> Option<TrainingStage> {
        self.stages.current()
    }
}
