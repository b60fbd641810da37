//! What a sitting came to, and what comes next.

use std::cmp::Reverse;
use std::fmt;

use jiff::civil::Date;

use super::{Fact, FactState, Mastery};
use crate::learn::drill::Problem;
use crate::learn::{Answer, Timing};
use crate::text::{count, join};

/// A smaller gain could be chance.
const LEAST_GAIN_MILLIS: u64 = 400;

pub struct Summary {
    pub right: usize,
    pub answered: usize,
    /// The largest gain first.
    pub quicker: Vec<Gain>,
    /// Each fact once, in the order that they were missed.
    pub missed: Vec<Problem>,
    fluent_before: usize,
    fluent: usize,
    pub tomorrow: String,
}

pub struct Gain {
    fact: Fact,
    from_millis: u64,
    to_millis: u64,
}

impl Summary {
    pub(super) fn of(answers: &[Answer], before: &Mastery, after: &Mastery, today: Date) -> Self {
        let mut quicker = Vec::from_iter(Fact::all().filter_map(|it| gain(it, answers, before)));
        quicker.sort_by_key(|gain| Reverse(gain.from_millis - gain.to_millis));
        Self {
            right: answers.iter().filter(|answer| answer.correct).count(),
            answered: answers.len(),
            quicker,
            missed: missed(answers),
            fluent_before: before.count(FactState::Fluent),
            fluent: after.count(FactState::Fluent),
            tomorrow: outlook(after, today.tomorrow().unwrap_or(today)),
        }
    }

    /// "41 of 105 facts are fluent, 6 more than before."
    pub fn fluency(&self) -> String {
        let are = if self.fluent == 1 { "is" } else { "are" };
        let tally = format!("{} of {} facts {are} fluent", self.fluent, Fact::COUNT);
        match self.fluent.saturating_sub(self.fluent_before) {
            gained if gained == 0 || self.fluent_before == 0 => format!("{tally}."),
            gained => format!("{tally}, {gained} more than before."),
        }
    }
}

/// From the fact's usual time, or its first right answer, to its last answer if that was right.
fn gain(fact: Fact, answers: &[Answer], before: &Mastery) -> Option<Gain> {
    let is_timed = |answer: &&Answer| !answer.correct || answer.timing == Timing::Clean;
    let mut own = answers
        .iter()
        .filter(is_timed)
        .filter(|it| Fact::answered(it) == Some(fact));
    let last = own.next_back().filter(|answer| answer.correct)?;
    let first_right = own.find(|answer| answer.correct).map(|it| it.millis);
    let from_millis = before.of(fact).usual_millis().or(first_right)?;
    (from_millis.saturating_sub(last.millis) >= LEAST_GAIN_MILLIS).then_some(Gain {
        fact,
        from_millis,
        to_millis: last.millis,
    })
}

fn missed(answers: &[Answer]) -> Vec<Problem> {
    let mut missed: Vec<&Answer> = Vec::new();
    for answer in answers.iter().filter(|answer| !answer.correct) {
        let is_same = |other: &&Answer| match Fact::answered(answer) {
            Some(fact) => Fact::answered(other) == Some(fact),
            None => other.question == answer.question,
        };
        if !missed.iter().any(is_same) {
            missed.push(answer);
        }
    }
    missed.into_iter().map(Answer::problem).collect()
}

fn outlook(mastery: &Mastery, tomorrow: Date) -> String {
    let mut parts = Vec::new();
    let due = mastery.due(tomorrow);
    if due > 0 {
        parts.push(format!("{} to review", count(due, "fact")));
    }
    parts.push(match (mastery.next_triple(), mastery.stage()) {
        _ if mastery.is_placing() => {
            format!(
                "{} still to try",
                count(mastery.count(FactState::New), "fact")
            )
        }
        (Some(triple), _) => format!("the triple {triple}"),
        (None, _) if !mastery.has_finished_table() => "more practice".into(),
        (None, Some(stage)) => stage.name().into(),
        (None, None) => "a mix of longer sums and bytes".into(),
    });
    join(parts, ", then ")
}

/// "1.4 s".
pub fn seconds(millis: u64) -> String {
    format!("{:.1} s", millis as f64 / 1000.0)
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.from_millis, self.to_millis].map(seconds);
        write!(f, "{}: {from} to {to}", self.fact)
    }
}
