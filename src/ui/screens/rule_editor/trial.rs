//! A rule's first values and outcomes, as many as can be had between two keys.

use crate::ai::{Meter, Outcome, Refusal, Survey, within};
use crate::game::{Convention, Rule, Size};
use crate::ui::Turns;
use crate::ui::job::QUICK_SOLVE;

/// How many values are worked out, and how many outcomes. The first that is quick enough is used.
const REACHES: [(u64, u64); 2] = [(300, 60), (40, 20)];
const LOOK_AHEAD: usize = 2_000;

pub struct Trial {
    pub rule: Rule,
    pub survey: Survey,
    /// Why the rule is refused for some pile beyond those surveyed.
    pub later_refusal: Option<String>,
}

pub enum Failure {
    TooSlow,
    Refused(String),
}

impl Trial {
    pub fn of(rule: Rule, convention: Convention, turns: &Turns) -> Result<Self, Failure> {
        let mut worker = turns.worker();
        let mut watcher = |progress| {
            worker.take_next_turn();
            within(QUICK_SOLVE)(progress)
        };
        let mut failure = Failure::TooSlow;
        for (values, outcomes) in REACHES {
            let largest = [Size::One(values)];
            let piles = (0..=outcomes).map(Size::One);
            let meter = &mut Meter::new(&mut watcher);
            failure = match Survey::new(&rule, convention, &largest, piles, LOOK_AHEAD, meter) {
                Ok(survey) => {
                    let later_refusal = match failure {
                        Failure::TooSlow => None,
                        Failure::Refused(reason) => Some(reason),
                    };
                    return Ok(Self {
                        rule,
                        survey,
                        later_refusal,
                    });
                }
                Err(Refusal::Cancelled) => Failure::TooSlow,
                Err(refusal) => Failure::Refused(refusal.to_string()),
            };
        }
        Err(failure)
    }

    pub fn value(&self, pile: u64) -> Option<u64> {
        self.survey.value(&Size::One(pile))
    }

    pub fn outcome(&self, pile: u64) -> Option<Outcome> {
        self.survey.outcome(&Size::One(pile))
    }
}
