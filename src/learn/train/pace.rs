//! Judges the time of an answer against the person's own typing.
//!
//! A question such as `13 xor 0` needs no thought, so it shows how long they take to read and type.
//! That cannot be longer than their quickest answers take, which serve for a history of drills.

use std::collections::{BTreeMap, VecDeque};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{Fact, SIDE};
use crate::learn::drill::{Base, Question, xor};
use crate::learn::{Answer, Record, local_day};

/// Reading a question takes about as long as two keys, and Enter is one more.
const STROKES_BESIDE_DIGITS: u64 = 3;
const USUAL_STROKE_MILLIS: u64 = 225;
/// A quicker stroke does not make the limit any harder.
const LEAST_STROKE_MILLIS: u64 = 175;
/// Slower than this is taken for thinking.
const LONGEST_STROKE_MILLIS: u64 = 600;
const LATEST_COPIES: usize = 9;
const LATEST_ANSWERS: usize = 100;
/// Fewer answers say nothing of someone's typing.
const FEWEST_ANSWERS: usize = 10;
/// One answer in this many may be a lucky guess, so that many of the quickest are passed over.
const ANSWERS_PER_FLUKE: usize = 30;

/// The thought that a quick answer may take.
const RECALL_MILLIS: u64 = 1_000;
/// The thought allowed for each XOR in a longer question, where something must be held in mind.
const STEP_MILLIS: u64 = 2_000;
const DECIMAL_BYTE_MILLIS: u64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fluency {
    Wrong,
    Slow,
    /// Right, and over the limit, but not all of its time was its own.
    Untimed,
    Quick,
}

/// Someone's typing speed, in milliseconds a stroke.
#[derive(Debug, Default, Clone)]
pub struct TypingSpeed {
    /// The stroke times of right answers from the table.
    answers: RecentTimes,
    /// The stroke times of questions with a 0 in them, where the answer is only copied.
    copies: RecentTimes,
    /// Training begins with a warm-up to measure with, so from then on nothing is guessed.
    pub has_begun_training: bool,
}

impl TypingSpeed {
    pub fn grade(&self, answer: &Answer) -> Fluency {
        let limit = self.limit_millis(&answer.question, answer.base);
        match answer.millis {
            _ if !answer.correct => Fluency::Wrong,
            millis if millis <= limit => Fluency::Quick,
            _ if answer.timing.is_shared() => Fluency::Untimed,
            _ => Fluency::Slow,
        }
    }

    /// The longest that a quick answer can take.
    pub fn limit_millis(&self, question: &Question, base: Base) -> u64 {
        self.stroke_millis() * strokes(question, base) + thinking_millis(question, base)
    }

    pub fn note(&mut self, answer: &Answer) {
        let (Question::Xor([a, b]), Base::Dec) = (&answer.question, answer.base) else {
            return;
        };
        if !answer.correct || a | b >= SIDE || answer.timing.is_shared() {
            return;
        }
        let stroke = answer.millis / strokes(&answer.question, answer.base);
        self.answers.add(stroke, LATEST_ANSWERS);
        if *a == 0 || *b == 0 {
            self.copies.add(stroke, LATEST_COPIES);
        }
    }

    fn stroke_millis(&self) -> u64 {
        let answers = &self.answers.quickest_first;
        let copies = &self.copies.quickest_first;
        let longest = match copies.get(copies.len().saturating_sub(1) / 2) {
            Some(&median) => median.min(LONGEST_STROKE_MILLIS),
            None if self.has_begun_training || answers.len() < FEWEST_ANSWERS => {
                return USUAL_STROKE_MILLIS;
            }
            None => LONGEST_STROKE_MILLIS,
        };
        let quickest = answers[answers.len() / ANSWERS_PER_FLUKE];
        quickest.min(longest).max(LEAST_STROKE_MILLIS)
    }
}

fn strokes(question: &Question, base: Base) -> u64 {
    let digits = xor(&question.numbers()).max(1).ilog(base.radix()) + 1;
    STROKES_BESIDE_DIGITS + u64::from(digits)
}

fn thinking_millis(question: &Question, base: Base) -> u64 {
    match (question, base) {
        (&Question::Xor([a, b]), _) if a | b < SIDE => RECALL_MILLIS,
        (Question::Xor(_), Base::Dec) => DECIMAL_BYTE_MILLIS,
        (Question::Xor(_), _) => 2 * STEP_MILLIS,
        (question, _) => STEP_MILLIS * question.numbers().len().saturating_sub(1).max(1) as u64,
    }
}

/// A sliding window of the latest times.
#[derive(Debug, Default, Clone)]
struct RecentTimes {
    oldest_first: VecDeque<u64>,
    quickest_first: Vec<u64>,
}

impl RecentTimes {
    fn add(&mut self, time: u64, capacity: usize) {
        self.oldest_first.push_back(time);
        self.quickest_first.insert(self.rank_of(time), time);
        if self.oldest_first.len() > capacity
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.quickest_first.remove(self.rank_of(oldest));
        }
    }

    fn rank_of(&self, time: u64) -> usize {
        self.quickest_first.partition_point(|&other| other < time)
    }
}

/// The median milliseconds of the right answers, for each day that has any.
pub fn speed_by_day(history: &[Record], zone: &TimeZone) -> BTreeMap<Date, u64> {
    let mut times: BTreeMap<Date, Vec<u64>> = BTreeMap::new();
    for answer in history.iter().filter_map(Record::answer) {
        let is_timed = answer.correct && !answer.timing.is_shared();
        if is_timed && Fact::answered(answer).is_some() {
            let day = local_day(answer.at, zone);
            times.entry(day).or_default().push(answer.millis);
        }
    }
    let days = times.into_iter();
    days.map(|(day, millis)| (day, median(millis))).collect()
}

/// The median of no times is 0.
pub fn median(mut times: Vec<u64>) -> u64 {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or(0)
}

/// "1.4 s".
pub fn seconds(millis: u64) -> String {
    format!("{:.1} s", millis as f64 / 1000.0)
}
