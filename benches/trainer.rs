//! The trainer's schedule against practice in a random order, on simulated learners.

mod common;

use common::report;
use nimsum::simulation::{Chance, Learner, TrainingCost};

const LEARNERS: u64 = 200;
/// How many of the 105 facts a learner does not know at the start.
const GAPS: [usize; 5] = [10, 20, 35, 70, 105];

#[derive(Default)]
struct Total {
    questions: usize,
    days: usize,
}

impl Total {
    fn add(&mut self, effort: TrainingCost) {
        self.questions += effort.questions;
        self.days += effort.days;
    }

    fn mean(&self) -> String {
        let [questions, days] = [self.questions, self.days].map(|sum| sum as f64 / LEARNERS as f64);
        format!("{questions:.0} questions in {days:.1} days")
    }
}

/// A schedule gains most by finding gaps, so less is asked of it for someone with many.
fn target(gaps: usize) -> f64 {
    if gaps <= 20 { 0.5 } else { 0.85 }
}

fn compare(gaps: usize, chance: Chance) {
    let (mut trained, mut unscheduled) = (Total::default(), Total::default());
    for seed in 0..LEARNERS {
        let learner = Learner::new(gaps, seed);
        let effort = learner.clone().effort_by_training().unwrap();
        trained.add(effort);
        let per_day = effort.questions / effort.days;
        unscheduled.add(learner.effort_by_chance(chance, per_day).unwrap());
    }
    report(
        &format!("questions to fluency with {gaps} gaps, schedule / {chance:?}"),
        trained.questions as f64 / unscheduled.questions as f64,
        target(gaps),
        format!("{} against {}", trained.mean(), unscheduled.mean()),
    );
}

fn main() {
    for gaps in GAPS {
        let fewest = (0..LEARNERS).map(|seed| Learner::new(gaps, seed).fewest_questions());
        let mean = fewest.sum::<usize>() as f64 / LEARNERS as f64;
        println!("       with {gaps} gaps, no schedule could need fewer than {mean:.0} questions");
    }
    for chance in [Chance::Shuffle, Chance::Draw] {
        for gaps in GAPS {
            compare(gaps, chance);
        }
    }
}
