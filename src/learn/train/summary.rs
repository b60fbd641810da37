//! What a sitting set out to do, and what it moved, in words.

use std::cmp::Reverse;
use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;

use super::mastery::{SKILL_ANSWERS, is_answer_to};
use super::memory::is_quicker;
use super::{Fact, FactStep, Mastery, Unit, seconds};
use crate::learn::drill::Problem;
use crate::learn::quiz::Help;
use crate::learn::{Answer, Timing};
use crate::text::{count, join, list};

impl Mastery {
    /// The name of the next sitting's goal.
    pub fn goal_name(&self) -> &'static str {
        self.goal().map_or("Quicker to the move", Unit::name)
    }

    /// What the next sitting is to do, in a sentence.
    pub fn goal_in_words(&self) -> String {
        let Some(unit) = self.goal() else {
            return "You have finished every unit. Now find the move in less time.".into();
        };
        let left = self.left(unit);
        if unit.is_a_skill() && self.help_for(unit) != Help::None {
            format!("Get {left} answers right, the last few without help.")
        } else if unit.is_a_skill() {
            format!("Get {} right without help.", count(left, "more answer"))
        } else if unit.is_a_checkpoint() {
            format!("Get {} right without help.", count(left, "fact"))
        } else if left == unit.facts().count() {
            format!("Get each of its {left} facts right.")
        } else {
            format!("Get {} right.", count(left, "more fact"))
        }
    }

    /// The time from four piles to the move in the latest week, beside that of the week before.
    pub fn move_speed_in_words(&self, today: Date) -> Option<String> {
        let weeks = self.move_speed_by_week().into_iter().rev();
        let mut weeks = weeks.filter(|&(monday, _)| monday <= today);
        let in_words = |(monday, millis): (Date, u64)| {
            let when = match monday {
                _ if today < monday.saturating_add(1.week()) => "this week".into(),
                _ if today < monday.saturating_add(2.weeks()) => "last week".into(),
                _ => monday.strftime("in the week of %-d %b").to_string(),
            };
            format!("{} {when}", seconds(millis))
        };
        let times = [weeks.next()?].into_iter().chain(weeks.next());
        let times = list(times.map(in_words), "and");
        Some(format!("From four piles to the move: {times}."))
    }
}

pub struct Summary<'a> {
    pub before: &'a Mastery,
    pub after: &'a Mastery,
    pub answers: &'a [Answer],
    pub today: Date,
}

impl Summary<'_> {
    /// The facts that are on a higher step than they were. A miss is no rise, even from new.
    pub fn risen(&self) -> impl Iterator<Item = Fact> {
        Fact::all().filter(|&it| self.after.step(it) > self.before.step(it).max(FactStep::Tried))
    }

    /// How many facts have come up to this step, and are on it now.
    pub fn risen_to(&self, step: FactStep) -> usize {
        self.risen()
            .filter(|&fact| self.after.step(fact) == step)
            .count()
    }

    /// What has been gained, in sentences, the greatest first. There is none if nothing has.
    pub fn gains(&self) -> Vec<String> {
        let (before, after) = (self.before, self.after);
        let mut gains = Vec::new();
        let is_finished = |&unit: &Unit| after.has_finished(unit) && !before.has_finished(unit);
        match Vec::from_iter(Unit::all().filter(is_finished))[..] {
            [] => {}
            [unit] => gains.push(format!("Unit finished: {}.", unit.name())),
            ref units => gains.push(format!("You finished {} units.", units.len())),
        }
        if let Some(skill) = after.goal().filter(|unit| unit.is_a_skill())
            && after.left(skill) < before.left(skill)
        {
            let done = SKILL_ANSWERS - after.left(skill);
            gains.push(format!("{}: {done} of {SKILL_ANSWERS} done.", skill.name()));
        }
        match self.risen().count() {
            0 => {}
            risen => gains.push(format!("{} moved up.", count(risen, "fact"))),
        }
        gains
    }

    /// The gains or, on a day with none, what has held.
    pub fn progress(&self) -> Vec<String> {
        let gains = self.gains();
        if !gains.is_empty() {
            return gains;
        }
        let is_kept = |&fact: &Fact| {
            let first = self
                .answers
                .iter()
                .find(|it| Fact::answered(it) == Some(fact));
            first.is_some_and(|answer| answer.correct)
        };
        let right = self.answers.iter().filter(|it| it.correct).count();
        vec![match Fact::all().filter(is_kept).count() {
            0 => format!("You got {right} of {} right.", self.answers.len()),
            kept => format!("You still knew {}.", count(kept, "fact")),
        }]
    }

    /// "3 with help, 11 unaided".
    pub fn risen_by_step(&self) -> String {
        let steps = FactStep::ALL.map(|step| (self.risen_to(step), step.name()));
        let steps = steps.into_iter().filter(|&(risen, _)| risen > 0);
        join(steps.map(|(risen, name)| format!("{risen} {name}")), ", ")
    }

    /// The largest gain first.
    pub fn quicker(&self) -> Vec<Gain> {
        let mut gains = Vec::from_iter(Fact::all().filter_map(|fact| self.gain(fact)));
        gains.sort_by_key(|gain| Reverse(gain.from_millis - gain.to_millis));
        gains
    }

    /// From the fact's usual time, or its first right answer, to its last answer if that was right.
    fn gain(&self, fact: Fact) -> Option<Gain> {
        let is_timed = |answer: &&Answer| !answer.correct || answer.timing == Timing::Clean;
        let timed = self.answers.iter().filter(is_timed);
        let mut own = timed.filter(|it| Fact::answered(it) == Some(fact));
        let last = own.next_back().filter(|answer| answer.correct)?;
        let first_right = own.find(|answer| answer.correct).map(|it| it.millis);
        let from_millis = self.before.of(fact).usual_millis().or(first_right)?;
        is_quicker(last.millis, from_millis).then_some(Gain {
            fact,
            from_millis,
            to_millis: last.millis,
        })
    }

    /// Each question once, in the order that they were missed.
    pub fn missed(&self) -> Vec<Problem> {
        let mut missed: Vec<Problem> = Vec::new();
        for answer in self.answers.iter().filter(|answer| !answer.correct) {
            if !missed.iter().any(|other| is_answer_to(answer, other)) {
                missed.push(answer.problem());
            }
        }
        missed
    }

    /// The next goal, as the end of a sentence that begins "Tomorrow:".
    pub fn tomorrow(&self) -> String {
        let Some(unit) = self.after.goal() else {
            return "more moves against your own time, and a review".into();
        };
        let (name, left) = (unit.name(), self.after.left(unit));
        let noun = if unit.is_a_skill() { "answer" } else { "fact" };
        let rest = format!("{name} ({} to go)", count(left, noun));
        let next = Unit::all().find(|&it| it > unit && !self.after.has_finished(it));
        match next {
            Some(next) if self.after.has_nearly_finished(unit) => {
                format!("{rest}, then {}", next.name())
            }
            _ if self.before.goal() == Some(unit) => rest,
            _ => name.into(),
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
