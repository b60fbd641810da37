//! Learners that learn and forget, to try the schedule on. They are a model, and not people.
//!
//! Each fact has a strength from 0 to 1. Every answer, right or wrong, closes a share of the gap
//! to 1, and between answers the strength halves over a half-life, which grows with each day of
//! practice. What is not recalled is worked out, which takes time and may go wrong.

use std::ops::Range;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rand::prelude::*;

use super::{Fact, Mastery, Sitting, SittingPlan};
use crate::ai::SeededRng;
use crate::learn::drill::{Method, Problem};
use crate::learn::{Answer, local_day};

const DAY_SECONDS: u64 = 24 * 60 * 60;
/// Reading and typing, and then recall at its best.
const TYPING_SECONDS: f64 = 0.8;
const RECALL_SECONDS: f64 = 0.3;
/// For each step of a longer question.
const STEP_SECONDS: f64 = 1.5;
const JITTER: Range<f64> = 0.8..1.2;
/// Now and then the mind wanders, however well a fact is known.
const LAPSE_RATE: f64 = 0.04;
const LAPSE_SECONDS: f64 = 1.5;
const TYPO_RATE: f64 = 0.02;
/// The further chance of a wrong answer to a fact with no strength.
const ERROR_RATE: f64 = 0.4;
/// Some facts stick more easily than others.
const GAINS: Range<f64> = 0.15..0.45;
const FIRST_HALF_LIFE_DAYS: f64 = 3.0;
const HALF_LIFE_GROWTH: f64 = 3.0;
const KNOWN_HALF_LIFE_DAYS: f64 = 1_000.0;
const FLUENT_SECONDS: f64 = 2.0;
/// A learner who is not fluent by then never will be.
const MAX_DAYS: usize = 365;

#[derive(Clone, Copy)]
struct Trace {
    strength: f64,
    half_life_days: f64,
    gain: f64,
    /// The time that it takes to work the fact out from nothing.
    working_seconds: f64,
    practised_today: bool,
}

impl Trace {
    fn practise(&mut self) {
        self.strength += self.gain * (1.0 - self.strength);
        self.practised_today = true;
    }

    fn seconds(&self) -> f64 {
        TYPING_SECONDS + RECALL_SECONDS + self.working_seconds * (1.0 - self.strength)
    }
}

fn working_seconds(problem: &Problem) -> f64 {
    match problem.tip().map(|tip| tip.method) {
        Some(Method::Step) => 2.0,
        Some(Method::Add | Method::Complement) => 3.0,
        Some(Method::Subtract) => 4.0,
        _ => 7.0,
    }
}

/// Someone who practises once a day.
#[derive(Clone)]
pub struct Learner {
    traces: Vec<Trace>,
    pub(super) mastery: Mastery,
    days: u64,
    rng: SeededRng,
}

/// A way to practise with no schedule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chance {
    /// All 105 facts in a random order, again and again.
    Shuffle,
    /// Any fact each time, whatever came before.
    Draw,
}

/// What it took to become fluent.
#[derive(Debug, Clone, Copy)]
pub struct TrainingCost {
    /// Warm-ups, sums and positions count too.
    pub questions: usize,
    /// Each day's practice takes about five minutes.
    pub days: usize,
}

impl Learner {
    /// A learner who knows all but `gaps` of the facts, chosen at random.
    pub fn new(gaps: usize, seed: u64) -> Self {
        let mut rng = SeededRng::from_seed(SeededRng::seed_from_u64(seed).random());
        let gaps = Fact::all().sample(&mut rng, gaps);
        let mut facts = Vec::from_iter(Fact::all());
        facts.sort_by_key(|fact| fact.index());
        let mut traces = Vec::new();
        for fact in facts {
            let (strength, half_life_days) = if gaps.contains(&fact) {
                (0.0, FIRST_HALF_LIFE_DAYS)
            } else {
                (1.0, KNOWN_HALF_LIFE_DAYS)
            };
            traces.push(Trace {
                strength,
                half_life_days,
                gain: rng.random_range(GAINS),
                working_seconds: working_seconds(&fact.ask(&mut rng)),
                practised_today: false,
            });
        }
        Self {
            traces,
            mastery: Mastery::default(),
            days: 0,
            rng,
        }
    }

    /// Trains each day, until every fact takes under two seconds the next morning.
    pub fn effort_by_training(self) -> Option<TrainingCost> {
        self.effort(|learner| learner.train().len())
    }

    /// Practises `per_day` facts each day with no schedule, until every fact is learnt.
    pub fn effort_by_chance(self, chance: Chance, per_day: usize) -> Option<TrainingCost> {
        let mut deck = Vec::new();
        self.effort(|learner| {
            while deck.len() < per_day {
                let mut facts = Vec::from_iter(Fact::all());
                facts.shuffle(&mut learner.rng);
                if chance == Chance::Draw {
                    facts.truncate(1);
                }
                deck.extend(facts);
            }
            for fact in deck.drain(..per_day) {
                let problem = fact.ask(&mut learner.rng);
                learner.answer(&problem);
            }
            learner.sleep();
            per_day
        })
    }

    /// What a schedule would need that knew every strength, if nothing were ever forgotten.
    pub fn fewest_questions(mut self) -> usize {
        let mut questions = 0;
        for trace in &mut self.traces {
            while trace.seconds() >= FLUENT_SECONDS {
                trace.practise();
                questions += 1;
            }
        }
        questions
    }

    fn effort(mut self, mut spend_a_day: impl FnMut(&mut Self) -> usize) -> Option<TrainingCost> {
        let mut questions = 0;
        for days in 1..=MAX_DAYS {
            questions += spend_a_day(&mut self);
            if Fact::all().all(|fact| self.has_learnt(fact)) {
                return Some(TrainingCost { questions, days });
            }
        }
        None
    }

    pub(super) fn has_learnt(&self, fact: Fact) -> bool {
        self.traces[fact.index()].seconds() < FLUENT_SECONDS
    }

    pub(super) fn today(&self) -> Date {
        local_day(self.days * DAY_SECONDS, &TimeZone::UTC)
    }

    /// One day's sitting, and the night after it.
    pub(super) fn train(&mut self) -> Vec<Answer> {
        let (mastery, today) = (self.mastery.clone(), self.today());
        let mut sitting = Sitting::new(SittingPlan::FiveMinutes, mastery, today, &mut self.rng);
        let mut answers = Vec::new();
        while let Some(turn) = sitting.next(&mut self.rng) {
            let answer = self.answer(&turn.problem);
            sitting.note(&answer);
            answers.push(answer);
        }
        self.mastery = sitting.mastery().clone();
        self.sleep();
        answers
    }

    /// Only a fact that is asked for its own sake is strengthened.
    fn answer(&mut self, problem: &Problem) -> Answer {
        let numbers = &*problem.question.numbers();
        let (seconds, correct) = match Fact::behind(&problem.question, problem.base) {
            Some(fact) => {
                let trace = &mut self.traces[fact.index()];
                let errs = self
                    .rng
                    .random_bool(TYPO_RATE + ERROR_RATE * (1.0 - trace.strength));
                let seconds = trace.seconds();
                trace.practise();
                (seconds, !errs)
            }
            None if numbers.contains(&0) => (TYPING_SECONDS, true),
            None => (
                TYPING_SECONDS + STEP_SECONDS * (numbers.len() - 1) as f64,
                true,
            ),
        };
        let lapse = if self.rng.random_bool(LAPSE_RATE) {
            LAPSE_SECONDS
        } else {
            0.0
        };
        let took = Duration::from_secs_f64(lapse + seconds * self.rng.random_range(JITTER));
        Answer::to(problem, correct, took, self.days * DAY_SECONDS)
    }

    fn sleep(&mut self) {
        self.days += 1;
        for trace in &mut self.traces {
            if std::mem::take(&mut trace.practised_today) {
                trace.half_life_days *= HALF_LIFE_GROWTH;
            }
            trace.strength *= 0.5_f64.powf(trace.half_life_days.recip());
        }
    }
}
