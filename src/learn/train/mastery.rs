//! How well someone knows the table and what lies beyond it, as their answers show.

use std::collections::HashSet;
use std::ops::Range;

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};
use rand::prelude::*;
use serde::Serialize;

use super::pace::TypingSpeed;
use super::{Fact, Fluency, SIDE, Triple, from_table};
use crate::ai::SeededRng;
use crate::learn::Answer;
use crate::learn::drill::{Base, Method, Problem, Question};

#[derive(Debug, Clone)]
pub struct Mastery {
    facts: Vec<FactMemory>,
    typing: TypingSpeed,
    placement: Placement,
    /// A stage that has reached [`POINTS_TO_PASS`] stays passed.
    stage_points: [u32; TrainingStage::ALL.len()],
    cards_seen: HashSet<Method>,
}

impl Default for Mastery {
    fn default() -> Self {
        Self {
            facts: vec![FactMemory::default(); Fact::COUNT],
            typing: TypingSpeed::default(),
            placement: Placement::START,
            stage_points: Default::default(),
            cards_seen: HashSet::new(),
        }
    }
}

impl Mastery {
    /// Takes in an answer that was given on `day`, and returns how it is judged.
    pub fn note(&mut self, answer: &Answer, day: Date) -> Fluency {
        let fluency = self.typing.grade(answer);
        self.typing.note(answer);
        match Fact::answered(answer) {
            Some(fact) => self.note_fact(fact, fluency, answer.millis, day),
            None => self.note_stage(answer, fluency),
        }
        fluency
    }

    fn note_fact(&mut self, fact: Fact, fluency: Fluency, millis: u64, day: Date) {
        if self.state(fact) == FactState::New {
            if self.is_untouched(fact.triple()) {
                self.placement.note(fluency);
            }
            if fluency == Fluency::Quick && self.is_placing() {
                self.facts[fact.index()].schedule = Some(ReviewSchedule::new(day, BOX_FOR_KNOWN));
            }
        }
        self.facts[fact.index()].note(fluency, millis, day);
    }

    fn note_stage(&mut self, answer: &Answer, fluency: Fluency) {
        let Some(stage) = TrainingStage::of(answer) else {
            return;
        };
        let points = &mut self.stage_points[stage as usize];
        match fluency {
            _ if *points == POINTS_TO_PASS => {}
            Fluency::Quick => *points += 1,
            Fluency::Wrong => *points = points.saturating_sub(1),
            Fluency::Untimed | Fluency::Slow | Fluency::Laboured => {}
        }
    }

    /// The first card is where training begins, and earlier drills must not deny it a placement.
    pub fn note_card(&mut self, method: Method) {
        if self.cards_seen.is_empty() {
            self.placement = Placement::START;
            self.typing.has_begun_training = true;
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
        self.typing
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

    /// The first triple that has a new fact.
    pub(super) fn next_triple(&self) -> Option<Triple> {
        let next = Fact::in_teaching_order().find(|&fact| self.state(fact) == FactState::New);
        next.map(Fact::triple)
    }

    /// `None` once every stage has been passed.
    pub(super) fn stage(&self) -> Option<TrainingStage> {
        let mut stages = TrainingStage::ALL.into_iter();
        stages.find(|&stage| self.stage_points[stage as usize] < POINTS_TO_PASS)
    }
}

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

    fn note(&mut self, fluency: Fluency) {
        let Self::Open { hits, misses } = self else {
            return;
        };
        match fluency {
            Fluency::Quick => *hits += 1,
            Fluency::Untimed => {}
            Fluency::Slow | Fluency::Laboured | Fluency::Wrong => *misses += 1,
        }
        if *misses >= PLACEMENT_MISSES + *hits / HITS_PER_MISS {
            *self = Self::Closed;
        }
    }
}

/// A quick answer earns a point, and a wrong one loses one.
const POINTS_TO_PASS: u32 = 20;
const BYTES: Range<u64> = SIDE..SIDE * SIDE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrainingStage {
    Three,
    Four,
    Five,
    HexBytes,
    DecimalBytes,
}

impl TrainingStage {
    pub const ALL: [Self; 5] = [
        Self::Three,
        Self::Four,
        Self::Five,
        Self::HexBytes,
        Self::DecimalBytes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Three => "three numbers",
            Self::Four => "four numbers",
            Self::Five => "five numbers",
            Self::HexBytes => "bytes in hexadecimal",
            Self::DecimalBytes => "bytes in decimal",
        }
    }

    fn of(answer: &Answer) -> Option<Self> {
        let numbers = &*answer.question.numbers();
        let is_small = numbers.iter().all(|&number| number < SIDE);
        let are_bytes = numbers.iter().all(|number| BYTES.contains(number));
        match (&answer.question, numbers.len(), answer.base) {
            (Question::Sum(_), 3, Base::Dec) if is_small => Some(Self::Three),
            (Question::Sum(_), 4, Base::Dec) if is_small => Some(Self::Four),
            (Question::Sum(_), 5, Base::Dec) if is_small => Some(Self::Five),
            (Question::Xor(_), _, Base::Hex) if are_bytes => Some(Self::HexBytes),
            (Question::Xor(_), _, Base::Dec) if are_bytes => Some(Self::DecimalBytes),
            _ => None,
        }
    }

    pub fn deal(self, rng: &mut SeededRng) -> Problem {
        match self {
            Self::Three => random_sum(3, rng),
            Self::Four => random_sum(4, rng),
            Self::Five => random_sum(5, rng),
            Self::HexBytes => random_bytes(rng).in_base(Base::Hex),
            Self::DecimalBytes => random_bytes(rng),
        }
    }
}

fn random_sum(count: usize, rng: &mut SeededRng) -> Problem {
    let numbers = (0..count).map(|_| rng.random_range(1..SIDE));
    from_table(Question::Sum(numbers.collect()))
}

fn random_bytes(rng: &mut SeededRng) -> Problem {
    Problem {
        question: Question::Xor([rng.random_range(BYTES), rng.random_range(BYTES)]),
        bits: u8::BITS,
        base: Base::Dec,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FactState {
    New,
    Weak,
    Learning,
    Fluent,
}

impl FactState {
    pub const ALL: [Self; 4] = [Self::Fluent, Self::Learning, Self::Weak, Self::New];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Weak => "weak",
            Self::Learning => "learning",
            Self::Fluent => "fluent",
        }
    }

    /// Each state has its own shape, in ASCII too.
    pub fn mark(self) -> char {
        match self {
            Self::New => '·',
            Self::Weak => '✗',
            Self::Learning => '○',
            Self::Fluent => '●',
        }
    }

    /// Begun, and not yet fluent.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Weak | Self::Learning)
    }
}

/// A fact is judged on this many of its latest answers.
const LATEST_ANSWERS: usize = 3;
/// A fact is fluent only if this many of its latest answers are quick.
const QUICK_RUN: usize = 2;

#[derive(Debug, Default, Clone, Copy)]
pub struct FactMemory {
    pub asked: usize,
    pub right: usize,
    has_been_fluent: bool,
    /// The latest first.
    fluencies: [Option<Fluency>; LATEST_ANSWERS],
    /// The times of right answers, the latest first.
    millis: [Option<u64>; LATEST_ANSWERS],
    /// `None` until the fact has been asked.
    pub(super) schedule: Option<ReviewSchedule>,
}

impl FactMemory {
    fn note(&mut self, fluency: Fluency, millis: u64, day: Date) {
        self.asked += 1;
        self.right += usize::from(fluency != Fluency::Wrong);
        match fluency {
            Fluency::Untimed => {}
            Fluency::Wrong => push_front(&mut self.fluencies, fluency),
            Fluency::Laboured | Fluency::Slow | Fluency::Quick => {
                push_front(&mut self.fluencies, fluency);
                push_front(&mut self.millis, millis);
            }
        }
        self.schedule
            .get_or_insert(ReviewSchedule::new(day, 0))
            .note(fluency, day);
        self.has_been_fluent |= self.state() == FactState::Fluent;
    }

    pub fn state(&self) -> FactState {
        let mut run = self.fluencies[..QUICK_RUN].iter().flatten();
        match self.fluencies[0] {
            None if self.asked == 0 => FactState::New,
            None => FactState::Learning,
            Some(Fluency::Laboured) => FactState::Weak,
            _ if self.fluencies.contains(&Some(Fluency::Wrong)) => FactState::Weak,
            _ if run.all(|&fluency| fluency == Fluency::Quick) => FactState::Fluent,
            _ => FactState::Learning,
        }
    }

    /// A fact stays due until it is fluent.
    pub fn is_due(&self, today: Date) -> bool {
        self.state().is_unfinished() || self.schedule.is_some_and(|schedule| schedule.is_due(today))
    }

    pub fn next_review(&self) -> Option<Date> {
        self.schedule.map(ReviewSchedule::next_day)
    }

    /// The median of the latest right answers.
    pub fn usual_millis(&self) -> Option<u64> {
        let mut times = Vec::from_iter(self.millis.into_iter().flatten());
        times.sort_unstable();
        times.get(times.len().checked_sub(1)? / 2).copied()
    }
}

fn push_front<T>(latest: &mut [Option<T>], newest: T) {
    latest.rotate_right(1);
    latest[0] = Some(newest);
}

/// A fact that was known before it was ever taught starts here, and waits 8 days.
const BOX_FOR_KNOWN: u32 = 3;
/// A fact in the last box waits 64 days.
const LAST_BOX: u32 = 6;
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A journey west can put the date back this far. A review any further ahead had a wrong clock.
const MAX_DAYS_AHEAD: i64 = 2;

#[derive(Debug, Clone, Copy)]
pub struct ReviewSchedule {
    reviewed: Date,
    box_index: u32,
}

impl ReviewSchedule {
    fn new(reviewed: Date, box_index: u32) -> Self {
        Self {
            reviewed,
            box_index,
        }
    }

    pub fn interval_days(self) -> i64 {
        1 << self.box_index
    }

    fn next_day(self) -> Date {
        self.reviewed.saturating_add(self.interval_days().days())
    }

    fn is_due(self, today: Date) -> bool {
        let days = today.duration_since(self.reviewed).as_secs() / DAY.as_secs();
        days >= self.interval_days() || days < -MAX_DAYS_AHEAD
    }

    /// A quick answer before the fact is due changes nothing, so that no amount of practice in one
    /// day can put its review off.
    fn note(&mut self, fluency: Fluency, day: Date) {
        self.box_index = match fluency {
            Fluency::Untimed => return,
            Fluency::Quick if !self.is_due(day) => return,
            Fluency::Quick => (self.box_index + 1).min(LAST_BOX),
            Fluency::Slow => self.box_index.saturating_sub(1),
            Fluency::Laboured | Fluency::Wrong => 0,
        };
        self.reviewed = day;
    }
}
