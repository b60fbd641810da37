//! One sitting, from its warm-up to its summary.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use rand::prelude::*;

use super::schedule::{Schedule, Scheduled};
use super::{Fact, FactState, Fluency, Mastery, Purpose, SIDE, from_table};
use crate::ai::SeededRng;
use crate::learn::drill::{Method, Problem, Question};
use crate::learn::quiz::{Deck, Feedback, Next};
use crate::learn::{Answer, ProgressStore, Record, Timing};
use crate::text::{count, join};

/// With the positions after them, the questions take about five minutes.
const QUESTION_TIME_MILLIS: u64 = 250_000;
/// An answer's time is clamped to this, so that a script ends and a break wastes little.
const ANSWER_MILLIS: RangeInclusive<u64> = 2_000..=20_000;
/// The times allowed for reading a tip, a working and a card.
const TIP_MILLIS: u64 = 2_000;
const WORKING_MILLIS: u64 = 4_000;
const CARD_MILLIS: u64 = 15_000;

/// Questions that need no thought, and so show how quickly the person types.
const WARM_UPS: usize = 3;
const POSITIONS: usize = 3;
/// A sitting of a given length has a warm-up, and a position, for each so many questions.
const QUESTIONS_PER_WARM_UP: usize = 20;
const QUESTIONS_PER_POSITION: usize = 10;
/// What the winning move in a position may take. Taking one is where the cursor starts.
const WINNING_AMOUNTS: RangeInclusive<u64> = 2..=6;

pub struct Sitting {
    plan: SittingPlan,
    pub today: Date,
    before: Mastery,
    pub mastery: Mastery,
    schedule: Schedule,
    /// The warm-up, or all of a cell or a row.
    opening: VecDeque<Scheduled>,
    in_hand: Option<Scheduled>,
    answers: Vec<Answer>,
    spent_millis: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SittingPlan {
    /// The day's training.
    FiveMinutes,
    /// The day's training, in this many questions.
    Questions(usize),
    /// The triple of one cell of the table.
    Cell(u64, u64),
    Row(u64),
}

pub struct SittingItem {
    /// The card to be shown before the problem.
    pub card: Option<Method>,
    pub problem: Problem,
    pub purpose: Purpose,
}

impl Sitting {
    pub fn new(plan: SittingPlan, mastery: Mastery, today: Date, rng: &mut SeededRng) -> Self {
        Self {
            opening: opening(plan, rng),
            plan,
            today,
            before: mastery.clone(),
            mastery,
            schedule: Schedule::default(),
            in_hand: None,
            answers: Vec::new(),
            spent_millis: 0,
        }
    }

    /// `None` at the end.
    pub fn next(&mut self, rng: &mut SeededRng) -> Option<SittingItem> {
        let scheduled = self.choose(rng)?;
        let item = SittingItem {
            card: self.card_for(&scheduled),
            problem: scheduled.problem.clone(),
            purpose: scheduled.purpose,
        };
        if let Some(method) = item.card {
            self.mastery.note_card(method);
            self.spent_millis += CARD_MILLIS;
        }
        self.in_hand = Some(scheduled);
        Some(item)
    }

    fn choose(&mut self, rng: &mut SeededRng) -> Option<Scheduled> {
        if !self.is_training() {
            let next = self
                .schedule
                .due_repeat()
                .or_else(|| self.opening.pop_front());
            return next.or_else(|| self.schedule.any_repeat());
        }
        if self.question_share() < 1.0 {
            let warm_up = self.opening.pop_front();
            return warm_up.or_else(|| Some(self.schedule.choose(&self.mastery, self.today, rng)));
        }
        (self.positions_asked().count() < self.positions()).then(|| Scheduled {
            problem: position_for(self.fact_for_position(rng), rng),
            purpose: Purpose::Position,
        })
    }

    /// Placement asks what is known already, so it teaches nothing.
    fn card_for(&self, scheduled: &Scheduled) -> Option<Method> {
        let method = scheduled.problem.tip()?.method;
        let is_taught = !matches!(scheduled.purpose, Purpose::Placement | Purpose::Triple);
        (is_taught && !self.mastery.has_seen(method)).then_some(method)
    }

    /// Takes in the answer to the latest item. For one that was wrong or slow, returns the method
    /// that fits its numbers.
    pub fn note(&mut self, answer: &Answer) -> Option<String> {
        let fluency = self.mastery.note(answer, self.today);
        let scheduled = self.in_hand.take()?;
        self.schedule.note(&scheduled, fluency);
        self.spent_millis += answer
            .millis
            .clamp(*ANSWER_MILLIS.start(), *ANSWER_MILLIS.end());
        self.spent_millis += match fluency {
            Fluency::Wrong | Fluency::Laboured => WORKING_MILLIS,
            Fluency::Slow => TIP_MILLIS,
            Fluency::Untimed | Fluency::Quick => 0,
        };
        self.answers.push(answer.clone());
        let is_a_race = !matches!(scheduled.purpose, Purpose::WarmUp | Purpose::Position);
        advice(answer, fluency).filter(|_| is_a_race || !answer.correct)
    }

    /// Whether this sitting is the day's training, which counts toward the streak.
    pub fn is_training(&self) -> bool {
        matches!(
            self.plan,
            SittingPlan::FiveMinutes | SittingPlan::Questions(_)
        )
    }

    /// What to save once the sitting has come to its end.
    pub fn record(&self, at: u64) -> Option<Record> {
        let day = self.today;
        self.is_training().then_some(Record::Training { at, day })
    }

    fn positions(&self) -> usize {
        match self.plan {
            SittingPlan::FiveMinutes => POSITIONS,
            SittingPlan::Questions(count) => (count / QUESTIONS_PER_POSITION).min(POSITIONS),
            SittingPlan::Cell(..) | SittingPlan::Row(_) => 0,
        }
    }

    /// The piles of each position asked, the latest first. Positions come last in a sitting.
    fn positions_asked(&self) -> impl Iterator<Item = Cow<'_, [u64]>> {
        let latest_first = self.answers.iter().rev();
        latest_first.map_while(|answer| match &answer.question {
            Question::Move(_) => Some(answer.question.numbers()),
            _ => None,
        })
    }

    /// How much of the part before the positions is done, from 0 to 1.
    fn question_share(&self) -> f64 {
        let answered = self.answers.len() as f64;
        let share = match self.plan {
            SittingPlan::FiveMinutes => self.spent_millis as f64 / QUESTION_TIME_MILLIS as f64,
            SittingPlan::Questions(count) => answered / (count - self.positions()) as f64,
            SittingPlan::Cell(..) | SittingPlan::Row(_) => {
                answered / (answered + self.opening.len() as f64 + 1.0)
            }
        };
        share.min(1.0)
    }

    /// How much of the whole is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        const SHARE_OF_A_POSITION: f64 = 0.05;
        let for_questions = 1.0 - SHARE_OF_A_POSITION * self.positions() as f64;
        let positions_done = self.positions_asked().count() as f64;
        for_questions * self.question_share() + SHARE_OF_A_POSITION * positions_done
    }

    /// The fact that this sitting asked most, of those that no position has had.
    fn fact_for_position(&self, rng: &mut SeededRng) -> Fact {
        let mut facts = Vec::from_iter(Fact::all());
        facts.shuffle(rng);
        let times_asked = |&fact: &Fact| self.mastery.of(fact).asked - self.before.of(fact).asked;
        let is_used = |fact: &Fact| {
            let [a, b] = fact.pair();
            self.positions_asked()
                .any(|piles| piles.contains(&a) && piles.contains(&b))
        };
        facts.sort_by_key(|fact| (!is_used(fact), times_asked(fact)));
        facts[facts.len() - 1]
    }

    pub fn summary(&self) -> Summary {
        let (answers, before) = (&self.answers, &self.before);
        let mut quicker = Vec::from_iter(Fact::all().filter_map(|it| gain(it, answers, before)));
        quicker.sort_by_key(|gain| Reverse(gain.from_millis - gain.to_millis));
        Summary {
            right: answers.iter().filter(|answer| answer.correct).count(),
            answered: answers.len(),
            quicker,
            missed: missed(answers),
            fluent_before: before.count(FactState::Fluent),
            fluent: self.mastery.count(FactState::Fluent),
            tomorrow: outlook(&self.mastery, self.today.tomorrow().unwrap_or(self.today)),
        }
    }
}

fn advice(answer: &Answer, fluency: Fluency) -> Option<String> {
    let tip = answer.problem().tip()?;
    match (fluency, Fact::answered(answer)) {
        (Fluency::Quick | Fluency::Untimed, _) => None,
        (Fluency::Wrong, Some(fact)) if tip.method != Method::Triples => {
            Some(format!("{tip} Remember the triple {}.", fact.triple()))
        }
        (Fluency::Wrong, _) => Some(tip.to_string()),
        (Fluency::Slow | Fluency::Laboured, _) => {
            Some(format!("That took {}. {tip}", seconds(answer.millis)))
        }
    }
}

fn opening(plan: SittingPlan, rng: &mut SeededRng) -> VecDeque<Scheduled> {
    let (pairs, purpose) = match plan {
        SittingPlan::FiveMinutes => (warm_up_pairs(WARM_UPS, rng), Purpose::WarmUp),
        SittingPlan::Questions(count) => {
            let warm_ups = (count / QUESTIONS_PER_WARM_UP).min(WARM_UPS);
            (warm_up_pairs(warm_ups, rng), Purpose::WarmUp)
        }
        SittingPlan::Cell(a, b) => {
            let c = a ^ b;
            // The cell itself comes three times, which is enough to mend a miss.
            let pairs = vec![[a, b], [a, c], [c, b], [b, a], [c, a], [b, c], [a, b]];
            (pairs, Purpose::Practice)
        }
        SittingPlan::Row(a) => {
            let mut pairs = Vec::from_iter((0..SIDE).map(|b| [a, b]));
            pairs.shuffle(rng);
            (pairs, Purpose::Practice)
        }
    };
    let ask = |pair| Scheduled {
        problem: from_table(Question::Xor(pair)),
        purpose,
    };
    pairs.into_iter().map(ask).collect()
}

fn warm_up_pairs(count: usize, rng: &mut SeededRng) -> Vec<[u64; 2]> {
    let mut numbers = Vec::from_iter(2..SIDE);
    numbers.shuffle(rng);
    numbers[..count].iter().map(|&number| [number, 0]).collect()
}

/// The fact's two piles, and a third that is to be cut down to their XOR.
fn position_for(fact: Fact, rng: &mut SeededRng) -> Problem {
    let [a, b] = fact.pair();
    loop {
        let third = fact.result() + rng.random_range(WINNING_AMOUNTS);
        if third != a && third != b {
            let mut piles = vec![a, b, third];
            piles.shuffle(rng);
            return Problem::new(Question::nim_move(&piles));
        }
    }
}

/// A sitting, as a quiz's deck.
pub struct Training {
    pub sitting: Sitting,
    /// The card that is to be shown before the problem in hand, and why that problem is asked.
    pub card: Option<Method>,
    pub purpose: Purpose,
    rng: SeededRng,
}

impl Training {
    pub fn new(plan: SittingPlan, mastery: Mastery, today: Date, mut rng: SeededRng) -> Self {
        Self {
            sitting: Sitting::new(plan, mastery, today, &mut rng),
            card: None,
            purpose: Purpose::Practice,
            rng,
        }
    }
}

impl Deck for Training {
    fn deal(&mut self, store: &mut dyn ProgressStore) -> Option<Problem> {
        let Some(item) = self.sitting.next(&mut self.rng) else {
            store.save(self.sitting.record(store.timestamp())?);
            return None;
        };
        (self.card, self.purpose) = (item.card, item.purpose);
        Some(item.problem)
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        if let Some(method) = self.card.take() {
            store.save(Record::Card {
                at: answer.at,
                method,
            });
        }
        store.save(Record::Answer(answer.clone()));
        feedback.advice = self.sitting.note(answer);
        if answer.correct && feedback.advice.is_none() && self.purpose != Purpose::Position {
            return Next::AtOnce;
        }
        // A wrong answer has its working already.
        if answer.correct {
            feedback.working = Some(answer.problem().columns(None));
        }
        Next::AfterReading
    }
}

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

impl Summary {
    /// "41 of 105 XOR facts are fluent, 6 more than before."
    pub fn fluency(&self) -> String {
        let are = if self.fluent == 1 { "is" } else { "are" };
        let tally = format!("{} of {} XOR facts {are} fluent", self.fluent, Fact::COUNT);
        match self.fluent.saturating_sub(self.fluent_before) {
            gained if gained == 0 || self.fluent_before == 0 => format!("{tally}."),
            gained => format!("{tally}, {gained} more than before."),
        }
    }
}

pub struct Gain {
    fact: Fact,
    from_millis: u64,
    to_millis: u64,
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.from_millis, self.to_millis].map(seconds);
        write!(f, "{}: {from} to {to}", self.fact)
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
            let new = mastery.count(FactState::New);
            format!("{} still to try", count(new, "fact"))
        }
        (Some(triple), _) => format!("the triple {triple}"),
        (None, _) if !mastery.has_finished_table() => "more practice".into(),
        (None, Some(stage)) => stage.name().into(),
        (None, None) => "a mix of longer questions and bigger numbers".into(),
    });
    join(parts, ", then ")
}

/// "1.4 s".
pub fn seconds(millis: u64) -> String {
    format!("{:.1} s", millis as f64 / 1000.0)
}
