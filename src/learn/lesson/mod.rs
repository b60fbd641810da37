//! Lessons: a few sentences, then something to do. The solver grades, so a lesson holds no answers.

mod audit;
mod deal;
mod file;
mod grade;
mod obstacle;
mod workshop;

pub use audit::{Audit, Ending};
pub(super) use file::StepFile;
pub use grade::{
    Graded, grade_label, grade_move, grade_value, grade_value_in_table, grade_verdict, successors,
    tried_move,
};
pub use workshop::workshop_rule_name;

use std::sync::LazyLock;

use crate::ai::Solved;
use crate::play::{Reveal, Starter};
use deal::Deal;

/// The largest pile whose table a learner is asked to fill in.
const LONGEST_TABLE: u64 = 30;

struct BuiltIn {
    name: &'static str,
    toml: &'static str,
}

macro_rules! built_in {
    ($number:literal, $name:literal) => {
        BuiltIn {
            name: $name,
            toml: include_str!(concat!(
                "../../../assets/lessons/",
                $number,
                "-",
                $name,
                ".toml"
            )),
        }
    };
}

const BUILT_IN: [BuiltIn; 10] = [
    built_in!("01", "twenty-one"),
    built_in!("02", "workshop"),
    built_in!("03", "mirror"),
    built_in!("04", "three-piles"),
    built_in!("05", "find-the-move"),
    built_in!("06", "why"),
    built_in!("07", "misere"),
    built_in!("08", "mex"),
    built_in!("09", "sums"),
    built_in!("10", "relatives"),
];

#[derive(Debug, Clone)]
pub struct Lesson {
    /// The name that it is saved under once finished.
    pub id: String,
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub say: String,
    /// Shown once the task is done.
    pub then: String,
    pub reveal: Reveal,
    /// `None` for a step that is only words. Where the step deals, the position is an example.
    pub task: Option<(Task, Solved)>,
    deal: Option<Deal>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Look,
    /// Beat the perfect opponent.
    Win(Starter),
    /// Play the perfect opponent, then check the game and say how it went.
    Audit,
    Moves(Wanted),
    Verdict,
    Value,
    /// Label each pile up to this one W or L.
    Labels,
    /// Give each pile up to this one its Grundy value.
    Values,
}

/// Which moves a step asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    OneThatWins,
    AllThatWin,
    /// Any three, to see what they do.
    AnyThree,
}

impl Lesson {
    pub fn names() -> [&'static str; BUILT_IN.len()] {
        BUILT_IN.map(|lesson| lesson.name)
    }

    /// They are solved on the first call, and every copy shares the tables.
    pub fn built_in() -> Vec<Self> {
        Self::shared().into()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::shared().iter().find(|lesson| lesson.id == name)
    }

    fn shared() -> &'static [Self] {
        static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let parse = |lesson: &BuiltIn| {
                Lesson::parse(lesson.name, lesson.toml, str::parse)
                    .expect("the built-in lessons parse")
            };
            BUILT_IN.iter().map(parse).collect()
        });
        &LESSONS
    }
}
