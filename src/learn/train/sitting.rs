//! One sitting from its first question to its last: the day's training, a part of the map, or a drill.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use rand::prelude::*;

use super::mastery::is_answer_to;
use super::schedule::{Schedule, Scheduled};
use super::{BITS, Fact, Mastery, Purpose, SIDE, Summary, Unit, from_table};
use crate::ai::SeededRng;
use crate::learn::drill::{Base, Kind, LEVELS, Problem, Question};
use crate::learn::quiz::{Deck, Feedback, Help, Next};
use crate::learn::{Answer, ProgressStore, Record};

/// With the positions after them, the questions take about five minutes.
const QUESTION_TIME_MILLIS: u64 = 250_000;
/// An answer's time is clamped to this, so that a script ends and a break wastes little.
const ANSWER_MILLIS: RangeInclusive<u64> = 2_000..=20_000;
/// The times allowed for reading the working after a miss, and a card.
const WORKING_MILLIS: u64 = 4_000;
const CARD_MILLIS: u64 = 15_000;
/// A unit begins only in this first part of a sitting, so that there is time to finish it.
const SHARE_FOR_A_NEW_UNIT: f64 = 0.4;

/// Questions that need no thought, and so show how quickly the person types.
const WARM_UPS: usize = 3;
const POSITIONS: usize = 3;
/// A sitting of a given length has a warm-up, and a position, for each so many questions.
const QUESTIONS_PER_WARM_UP: usize = 6;
const QUESTIONS_PER_POSITION: usize = 10;
/// What the winning move in a position may take. Taking one is where the cursor starts.
const WINNING_AMOUNTS: RangeInclusive<u64> = 2..=6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SittingPlan {
    /// The day's training.
    FiveMinutes,
    /// The day's training, in this many questions.
    Questions(usize),
    /// The triple of one cell of the table.
    Cell(u64, u64),
    Row(u64),
    Drill(DrillPlan),
}

impl SittingPlan {
    /// Whether this is the day's training, which has a goal and counts toward the streak.
    pub fn is_training(self) -> bool {
        matches!(self, Self::FiveMinutes | Self::Questions(_))
    }

    fn positions(self) -> usize {
        match self {
            Self::FiveMinutes => POSITIONS,
            Self::Questions(count) => (count / QUESTIONS_PER_POSITION).min(POSITIONS),
            Self::Cell(..) | Self::Row(_) | Self::Drill(_) => 0,
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct DrillPlan {
    pub kind: Kind,
    /// With no count, the drill has no end.
    pub count: Option<u32>,
    pub bits: Option<u32>,
    pub base: Base,
    /// Ignores saved progress, so that a seed gives everyone the same questions.
    pub fresh: bool,
}

impl DrillPlan {
    fn could_deal(self, problem: &Problem) -> bool {
        (self.kind == Kind::Mix || self.kind == problem.question.kind())
            && self.base == problem.base
            && (self.bits).map_or(LEVELS.contains(&problem.bits), |it| it == problem.bits)
    }
}

pub struct Sitting {
    pub plan: SittingPlan,
    before: Mastery,
    schedule: Schedule,
    /// The unit in hand. Once every unit is finished, it is the one on the move.
    goal: Unit,
    /// The unit whose card was shown last.
    taught: Option<Unit>,
    /// The warm-up, or all of a cell or a row.
    opening: VecDeque<Scheduled>,
    in_hand: Option<Scheduled>,
    /// How many of the answers were to the closing positions.
    positions_done: usize,
    spent_millis: u64,
}

impl Sitting {
    pub fn new(plan: SittingPlan, mastery: Mastery, today: Date, rng: &mut SeededRng) -> Self {
        let mastery = match plan {
            SittingPlan::Drill(DrillPlan { fresh: true, .. }) => Mastery::default(),
            _ => mastery,
        };
        Self {
            opening: opening(plan, mastery.needs_a_warm_up(), rng),
            plan,
            goal: mastery.goal().unwrap_or(Unit::of_the_move()),
            taught: None,
            before: mastery.clone(),
            schedule: Schedule::new(mastery, today),
            in_hand: None,
            positions_done: 0,
            spent_millis: 0,
        }
    }

    pub fn mastery(&self) -> &Mastery {
        &self.schedule.mastery
    }

    pub fn today(&self) -> Date {
        self.schedule.today
    }

    pub fn summary(&self) -> Summary<'_> {
        Summary {
            before: &self.before,
            after: self.mastery(),
            answers: &self.schedule.answers,
            today: self.today(),
        }
    }

    /// `None` at the end.
    pub fn next(&mut self, rng: &mut SeededRng) -> Option<Scheduled> {
        let mut scheduled = self.choose(rng)?;
        scheduled.card = self.card_for(scheduled.purpose);
        if scheduled.card.is_some() {
            self.taught = scheduled.card;
            self.schedule.mastery.note_card();
            self.spent_millis += CARD_MILLIS;
        }
        Some(self.in_hand.insert(scheduled).clone())
    }

    fn choose(&mut self, rng: &mut SeededRng) -> Option<Scheduled> {
        if self.question_share() >= 1.0 {
            return self.position(rng);
        }
        match self.plan {
            SittingPlan::FiveMinutes | SittingPlan::Questions(_) => (self.opening.pop_front())
                .or_else(|| self.repeat(rng))
                .or_else(|| self.train(rng))
                .or_else(|| self.position(rng)),
            SittingPlan::Cell(..) | SittingPlan::Row(_) => {
                self.repeat(rng).or_else(|| self.opening.pop_front())
            }
            SittingPlan::Drill(plan) => self.repeat(rng).or_else(|| Some(self.drill(plan, rng))),
        }
    }

    /// A miss that comes back. Misses get at most every other turn.
    fn repeat(&self, rng: &mut SeededRng) -> Option<Scheduled> {
        if self
            .in_hand
            .as_ref()
            .is_some_and(|it| it.purpose == Purpose::Again)
        {
            return None;
        }
        let fits = |problem: &Problem| match self.plan {
            SittingPlan::Drill(plan) => plan.could_deal(problem),
            SittingPlan::Cell(..) | SittingPlan::Row(_) => self
                .schedule
                .answers
                .iter()
                .any(|it| is_answer_to(it, problem)),
            SittingPlan::FiveMinutes | SittingPlan::Questions(_) => {
                let is_taught = |unit| {
                    self.mastery().has_finished(unit)
                        || (unit == self.goal && !self.needs_its_card(unit))
                };
                problem.question.kind() != Kind::Missing
                    && Unit::of(&problem.question, problem.base).is_some_and(is_taught)
            }
        };
        let mut again = Scheduled::unaided(self.schedule.repeat(fits, rng)?, Purpose::Again);
        if !matches!(self.plan, SittingPlan::Drill(_)) {
            // A miss from a drill of small numbers needs a column for every key.
            again.problem.bits = again.problem.bits.max(BITS);
            again.help = Help::fullest_for(&again.problem);
        }
        Some(again)
    }

    fn drill(&self, plan: DrillPlan, rng: &mut SeededRng) -> Scheduled {
        let kind = plan.kind.pick(rng);
        let bits = plan.bits.unwrap_or(self.mastery().bits(kind, plan.base));
        let latest = self.schedule.answers.last();
        loop {
            let problem = Problem::random(kind, bits, plan.base, rng);
            if latest.is_none_or(|answer| answer.question != problem.question) {
                return Scheduled::unaided(problem, Purpose::Practice);
            }
        }
    }

    /// `None` if the day's work is done before its time is up.
    fn train(&mut self, rng: &mut SeededRng) -> Option<Scheduled> {
        if let Some(next) = self.mastery().goal().filter(|&next| self.may_begin(next)) {
            self.goal = next;
        }
        let chosen = self.schedule.choose(self.goal, rng);
        if chosen.is_none() && self.plan == SittingPlan::FiveMinutes && !self.schedule.has_work() {
            self.spent_millis = QUESTION_TIME_MILLIS;
            return None;
        }
        chosen.or_else(|| Some(self.schedule.filler(self.goal, rng)))
    }

    /// A sitting has one new unit, unless nothing else needs its time.
    fn may_begin(&self, next: Unit) -> bool {
        let is_early = self.question_share() < SHARE_FOR_A_NEW_UNIT;
        let has_had_little_new =
            self.goal.is_a_checkpoint() || self.before.has_nearly_finished(self.goal);
        let has_room = is_early || self.plan != SittingPlan::FiveMinutes;
        (self.mastery().is_ahead() && !next.is_a_skill())
            || (is_early && has_had_little_new)
            || (has_room && !self.schedule.has_work())
    }

    fn card_for(&self, purpose: Purpose) -> Option<Unit> {
        match purpose {
            Purpose::WarmUp if self.taught.is_none() => Some(Unit::INTRODUCTION),
            Purpose::Goal(unit) if self.needs_its_card(unit) => Some(unit),
            _ => None,
        }
    }

    /// Someone who is ahead of the course needs no card for the table.
    fn needs_its_card(&self, unit: Unit) -> bool {
        let mastery = self.mastery();
        let is_a_beginner = if unit.is_a_skill() {
            mastery.help_for(unit) != Help::None
        } else {
            !mastery.is_ahead()
        };
        is_a_beginner && !mastery.has_finished(unit) && self.taught != Some(unit)
    }

    /// Positions have four piles once those have been taught, and until then three.
    fn position(&self, rng: &mut SeededRng) -> Option<Scheduled> {
        if self.positions_done == self.plan.positions() {
            return None;
        }
        let problem = if self.mastery().has_finished(Unit::of_the_move()) {
            Unit::of_the_move().deal(rng)
        } else {
            position_for(self.fact_for_position(rng), rng)
        };
        Some(Scheduled::unaided(problem, Purpose::Position))
    }

    /// The fact that this sitting asked most, of those that no position has had. One that keeps
    /// every pile within the table comes first.
    fn fact_for_position(&self, rng: &mut SeededRng) -> Fact {
        let mut facts = Vec::from_iter(Fact::all());
        facts.shuffle(rng);
        let positions = self.schedule.latest(self.positions_done);
        let used = Vec::from_iter(positions.map(|answer| answer.question.numbers()));
        let is_used = |fact: Fact| {
            let [a, b] = fact.pair();
            used.iter().any(|it| it.contains(&a) && it.contains(&b))
        };
        facts.sort_by_key(|&fact| {
            let times = self.schedule.times_asked(fact);
            let stays_small = fact.result() + WINNING_AMOUNTS.end() < SIDE;
            (!is_used(fact), times > 0, stays_small, times)
        });
        facts[facts.len() - 1]
    }

    /// Takes in the answer to the latest item. Returns it as it is to be saved, and whether it was
    /// right but slow.
    pub fn note(&mut self, answer: &Answer) -> (Answer, bool) {
        let mut answer = answer.clone();
        let (purpose, help) = self
            .in_hand
            .as_ref()
            .map(|it| (it.purpose, it.help))
            .unzip();
        if help.is_some_and(|help| help != Help::None) {
            answer.timing = answer.timing.with_help();
        }
        self.positions_done += usize::from(purpose == Some(Purpose::Position));
        self.spent_millis += (answer.millis).clamp(*ANSWER_MILLIS.start(), *ANSWER_MILLIS.end());
        self.spent_millis += if answer.correct { 0 } else { WORKING_MILLIS };
        let was_slow = self.schedule.note(answer.clone());
        (answer, was_slow)
    }

    /// How much of the part before the positions is done, from 0 to 1.
    fn question_share(&self) -> f64 {
        let answered = self.schedule.answers.len() as f64;
        let share = match self.plan {
            SittingPlan::FiveMinutes => self.spent_millis as f64 / QUESTION_TIME_MILLIS as f64,
            SittingPlan::Questions(count) => answered / (count - self.plan.positions()) as f64,
            SittingPlan::Cell(..) | SittingPlan::Row(_) => {
                answered / (answered + self.opening.len() as f64 + 1.0)
            }
            SittingPlan::Drill(plan) => plan.count.map_or(0.0, |it| answered / f64::from(it)),
        };
        share.min(1.0)
    }

    /// How much of the whole is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        const SHARE_OF_A_POSITION: f64 = 0.05;
        let for_questions = 1.0 - SHARE_OF_A_POSITION * self.plan.positions() as f64;
        for_questions * self.question_share() + SHARE_OF_A_POSITION * self.positions_done as f64
    }
}

fn opening(plan: SittingPlan, needs_a_warm_up: bool, rng: &mut SeededRng) -> VecDeque<Scheduled> {
    let mut warm_up = |count: usize| {
        let count = if needs_a_warm_up {
            count.min(WARM_UPS)
        } else {
            0
        };
        let numbers = (2..SIDE).sample(rng, count).into_iter();
        (numbers.map(|it| [it, 0]).collect(), Purpose::WarmUp)
    };
    let (pairs, purpose): (Vec<[u64; 2]>, _) = match plan {
        SittingPlan::FiveMinutes => warm_up(WARM_UPS),
        SittingPlan::Questions(count) => warm_up(count.div_ceil(QUESTIONS_PER_WARM_UP)),
        SittingPlan::Cell(a, b) => {
            let c = a ^ b;
            let mut pairs = vec![[a, b], [a, c], [c, b], [b, a], [c, a], [b, c]];
            pairs[1..].shuffle(rng);
            (pairs, Purpose::Practice)
        }
        SittingPlan::Row(a) => {
            let mut pairs = Vec::from_iter((0..SIDE).map(|b| [a, b]));
            pairs.shuffle(rng);
            (pairs, Purpose::Practice)
        }
        SittingPlan::Drill(_) => (Vec::new(), Purpose::Practice),
    };
    let ask = |pair| Scheduled::unaided(from_table(Question::Xor(pair)), purpose);
    pairs.into_iter().map(ask).collect()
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
    pub card: Option<Unit>,
    pub purpose: Purpose,
    help: Help,
    rng: SeededRng,
}

impl Training {
    pub fn new(plan: SittingPlan, mastery: Mastery, today: Date, mut rng: SeededRng) -> Self {
        Self {
            sitting: Sitting::new(plan, mastery, today, &mut rng),
            card: None,
            purpose: Purpose::Practice,
            help: Help::None,
            rng,
        }
    }

    /// What to know for a question that comes before its method has been taught.
    pub fn hint(&self) -> Option<&'static str> {
        match self.purpose {
            Purpose::WarmUp if self.card.is_some() => {
                Some("0 changes nothing, so just type the other number.")
            }
            Purpose::Position if !self.sitting.mastery().has_finished(Unit::of_the_move()) => {
                Some("To win, make one pile equal to the XOR of the other two.")
            }
            _ => None,
        }
    }
}

impl Deck for Training {
    fn deal(&mut self, store: &mut dyn ProgressStore) -> Option<Problem> {
        let Some(item) = self.sitting.next(&mut self.rng) else {
            if self.sitting.plan.is_training() {
                let (at, day) = (store.timestamp(), self.sitting.today());
                store.save(Record::Training { at, day });
            }
            return None;
        };
        (self.card, self.purpose, self.help) = (item.card, item.purpose, item.help);
        Some(item.problem)
    }

    fn help(&self) -> Help {
        self.help
    }

    /// A slow answer is told its method too, but only a miss or a move stops the sitting.
    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        if let Some(unit) = self.card.take() {
            let (at, method) = (answer.at, unit.method());
            store.save(Record::Card { at, method });
        }
        let (answer, was_slow) = self.sitting.note(answer);
        store.save(Record::Answer(answer.clone()));
        let is_a_drill = matches!(self.sitting.plan, SittingPlan::Drill(_));
        let is_a_move = answer.question.kind() == Kind::Move;
        let problem = answer.problem();
        // The method for a move is not told before its unit.
        let has_a_method = !is_a_move || Unit::of(&problem.question, problem.base).is_some();
        if !is_a_drill && has_a_method && (!answer.correct || (was_slow && !is_a_move)) {
            feedback.advice = problem.tip_for_any().map(|tip| tip.to_string());
        }
        if answer.correct && (is_a_drill || !is_a_move) {
            Next::AtOnce
        } else {
            Next::AfterReading
        }
    }
}
