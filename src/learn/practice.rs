//! The decks of drills and sprints. A drill gets harder as the learner improves, and asks again
//! what was missed or slow.

use std::collections::{HashMap, VecDeque};

use crate::ai::SeededRng;
use crate::learn::drill::{Base, Kind, LEVELS, Problem, Question, Sprint};
use crate::learn::quiz::{Deck, Feedback, Next};
use crate::learn::{Answer, ProgressStore, Record};

/// What a drill is to ask.
#[derive(Debug, Default, Clone, Copy)]
pub struct DrillPlan {
    pub kind: Kind,
    pub count: Option<u32>,
    pub bits: Option<u32>,
    pub base: Base,
    /// Ignores saved progress, so that a seed gives everyone the same questions.
    pub fresh: bool,
}

pub struct Drill {
    pub plan: DrillPlan,
    coach: Coach,
    rng: SeededRng,
    answered: u32,
}

impl Drill {
    pub fn new(plan: DrillPlan, history: &[Record], rng: SeededRng) -> Self {
        let coach = Coach::from_history(if plan.fresh { &[] } else { history });
        Self {
            plan,
            coach,
            rng,
            answered: 0,
        }
    }
}

impl Deck for Drill {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        let has_more = self.plan.count.is_none_or(|count| self.answered < count);
        has_more.then(|| self.coach.next(self.plan, &mut self.rng))
    }

    fn note(
        &mut self,
        answer: &Answer,
        _feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        self.coach.note(answer);
        self.answered += 1;
        store.save(Record::Answer(answer.clone()));
        if answer.correct {
            Next::AtOnce
        } else {
            Next::AfterReading
        }
    }
}

/// Anyone who asks for binary or hexadecimal is ready for four bits, a whole hexadecimal digit.
const PROGRAMMERS_FIRST_LEVEL: u32 = 4;
/// A slow right answer neither earns a point nor loses one.
const POINTS_FOR_QUICK: i32 = 1;
const POINTS_FOR_WRONG: i32 = -2;
const POINTS_TO_RISE: i32 = 4;
const POINTS_TO_FALL: i32 = -3;
/// A quick answer may take this long, and a little more for each bit of each number.
const QUICK_MILLIS: u64 = 3_000;
const QUICK_MILLIS_PER_BIT: u64 = 500;
/// How many other answers come before a question returns.
const REVIEW_DELAY: usize = 3;
const MAX_REVIEWS: usize = 40;

#[derive(Debug, Default)]
pub struct Coach {
    levels: HashMap<(Kind, Base), DrillLevel>,
    reviews: VecDeque<Review>,
    answered: usize,
    latest: Option<Question>,
}

impl Coach {
    pub fn from_history(history: &[Record]) -> Self {
        let mut coach = Self::default();
        for answer in history.iter().filter_map(Record::answer) {
            coach.note(answer);
        }
        coach
    }

    pub fn bits(&self, kind: Kind, base: Base) -> u32 {
        let level = self.levels.get(&(kind, base)).copied();
        level.unwrap_or(DrillLevel::first(base)).bits
    }

    pub fn note(&mut self, answer: &Answer) {
        self.answered += 1;
        self.latest = Some(answer.question.clone());
        self.schedule_review(answer);
        let kind = answer.question.kind();
        let level = self.levels.entry((kind, answer.base));
        let level = level.or_insert(DrillLevel::first(answer.base));
        if answer.bits == level.bits {
            level.score(answer);
        }
    }

    fn schedule_review(&mut self, answer: &Answer) {
        self.reviews
            .retain(|Review { problem, .. }| problem.question != answer.question);
        let is_mastered = answer.correct && is_quick(answer);
        if is_mastered || !answer.question.is_sound() {
            return;
        }
        self.reviews.push_back(Review {
            problem: answer.problem(),
            due: self.answered + REVIEW_DELAY,
        });
        if self.reviews.len() > MAX_REVIEWS {
            self.reviews.pop_front();
        }
    }

    pub fn next(&self, plan: DrillPlan, rng: &mut SeededRng) -> Problem {
        if let Some(review) = self.due_review(plan) {
            return review.problem.clone();
        }
        let kind = plan.kind.pick(rng);
        let bits = plan.bits.unwrap_or(self.bits(kind, plan.base));
        loop {
            let problem = Problem::random(kind, bits, plan.base, rng);
            if self.latest.as_ref() != Some(&problem.question) {
                return problem;
            }
        }
    }

    /// Old questions get at most every other turn.
    fn due_review(&self, plan: DrillPlan) -> Option<&Review> {
        if !self.answered.is_multiple_of(2) {
            return None;
        }
        self.reviews.iter().find(|Review { problem, due }| {
            let fits = |bits: u32| plan.bits.map_or(LEVELS.contains(&bits), |it| it == bits);
            *due <= self.answered
                && (plan.kind == Kind::Mix || problem.question.kind() == plan.kind)
                && problem.base == plan.base
                && fits(problem.bits)
        })
    }
}

/// A question to ask again.
#[derive(Debug)]
struct Review {
    problem: Problem,
    /// The question may return once this many answers have been given.
    due: usize,
}

#[derive(Debug, Clone, Copy)]
struct DrillLevel {
    bits: u32,
    points: i32,
}

impl DrillLevel {
    fn first(base: Base) -> Self {
        match base {
            Base::Dec => Self::at(*LEVELS.start()),
            Base::Bin | Base::Hex => Self::at(PROGRAMMERS_FIRST_LEVEL),
        }
    }

    fn at(bits: u32) -> Self {
        Self { bits, points: 0 }
    }

    fn score(&mut self, answer: &Answer) {
        if !answer.correct {
            self.points += POINTS_FOR_WRONG;
        } else if is_quick(answer) {
            self.points += POINTS_FOR_QUICK;
        }
        if self.points >= POINTS_TO_RISE {
            *self = Self::at((self.bits + 1).min(*LEVELS.end()));
        } else if self.points <= POINTS_TO_FALL {
            *self = Self::at((self.bits - 1).max(*LEVELS.start()));
        }
    }
}

fn is_quick(answer: &Answer) -> bool {
    let total_bits = u64::from(answer.bits) * answer.question.numbers().len() as u64;
    answer.millis <= QUICK_MILLIS + QUICK_MILLIS_PER_BIT * total_bits
}

/// One run of a sprint. Its misses wait for the end.
pub struct Race {
    pub terms: Sprint,
    pub missed: Vec<Problem>,
    previous: Option<Problem>,
    rng: SeededRng,
}

impl Race {
    pub fn new(terms: Sprint, rng: SeededRng) -> Self {
        Self {
            terms,
            missed: Vec::new(),
            previous: None,
            rng,
        }
    }
}

impl Deck for Race {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.previous = Some(self.terms.deal(self.previous.as_ref(), &mut self.rng));
        self.previous.clone()
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        if !answer.correct {
            *feedback = Feedback::wrong(answer.problem().with_answer());
            self.missed.push(answer.problem());
        }
        store.save(Record::Answer(answer.clone()));
        Next::AtOnce
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::SeedableRng;

    use super::*;

    #[derive(Clone, Copy)]
    enum Reply {
        Quick,
        Slow,
        Wrong,
    }

    fn practise(
        coach: &mut Coach,
        turns: usize,
        pinned: Option<u32>,
        reply: Reply,
    ) -> Vec<Question> {
        let correct = !matches!(reply, Reply::Wrong);
        let millis = match reply {
            Reply::Quick | Reply::Wrong => 500,
            Reply::Slow => 60_000,
        };
        let mut rng = SeededRng::seed_from_u64(coach.answered as u64);
        let mut asked = Vec::new();
        for _ in 0..turns {
            let plan = DrillPlan {
                kind: Kind::Xor,
                bits: pinned,
                ..DrillPlan::default()
            };
            let problem = coach.next(plan, &mut rng);
            coach.note(&Answer::to(
                &problem,
                correct,
                Duration::from_millis(millis),
                0,
            ));
            asked.push(problem.question);
        }
        asked
    }

    #[test]
    fn the_level_follows_accuracy_and_speed() {
        let mut coach = Coach::default();
        practise(&mut coach, 20, None, Reply::Slow);
        assert_eq!(coach.bits(Kind::Xor, Base::Dec), 2);
        practise(&mut coach, 60, None, Reply::Quick);
        assert_eq!(coach.bits(Kind::Xor, Base::Dec), 10);
        assert_eq!(coach.bits(Kind::Sum, Base::Dec), 2);
        assert_eq!(coach.bits(Kind::Xor, Base::Hex), 4);
        practise(&mut coach, 60, None, Reply::Wrong);
        assert_eq!(coach.bits(Kind::Xor, Base::Dec), 2);
    }

    #[test]
    fn a_missed_or_slow_question_comes_back_once() {
        for reply in [Reply::Wrong, Reply::Slow] {
            let mut coach = Coach::default();
            let troubling = practise(&mut coach, 1, Some(10), reply).remove(0);
            let later = practise(&mut coach, 20, Some(10), Reply::Quick);
            let returns = later.iter().filter(|&question| *question == troubling);
            assert_eq!(returns.count(), 1);
        }
    }
}
