//! What comes with the program: the lessons and their words, the plans, the levels' steps and the workshop.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::{Checks, LONGEST_TABLE, Lesson, Step, Task};
use crate::ai::{SeededRng, Solved};
use crate::game::ruleset::Reasoning;
use crate::game::{Pile, Position};
use crate::learn::ladder::{Level, levels};
use crate::play::{Reveal, Starter, examples};

struct BuiltIn {
    /// The lesson's number, as it is written in the file's name.
    number: &'static str,
    name: &'static str,
    toml: &'static str,
}

macro_rules! built_in {
    ($number:literal, $name:literal) => {
        BuiltIn {
            number: $number,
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

/// The lessons in teaching order. A number or a name never changes.
const BUILT_IN: [BuiltIn; 16] = [
    built_in!("03", "mirror"),
    built_in!("01", "twenty-one"),
    built_in!("11", "binary"),
    built_in!("04", "three-piles"),
    built_in!("05", "find-the-move"),
    built_in!("06", "why"),
    built_in!("12", "final-test"),
    built_in!("02", "workshop"),
    built_in!("07", "misere"),
    built_in!("08", "mex"),
    built_in!("09", "sums"),
    built_in!("10", "relatives"),
    built_in!("13", "disguises"),
    built_in!("14", "own-rule"),
    built_in!("16", "two-piles"),
    built_in!("15", "stealing"),
];

/// The plans, which a teacher leads. A name never changes.
const PLANS: [(&str, &str); 3] = [
    (
        "first-class",
        include_str!("../../../assets/plans/first-class.toml"),
    ),
    (
        "binary-and-proof",
        include_str!("../../../assets/plans/binary-and-proof.toml"),
    ),
    (
        "sums-of-games",
        include_str!("../../../assets/plans/sums-of-games.toml"),
    ),
];

impl Lesson {
    pub const BUILT_IN_COUNT: usize = BUILT_IN.len();

    pub fn names() -> [&'static str; Self::BUILT_IN_COUNT] {
        BUILT_IN.map(|lesson| lesson.name)
    }

    /// The lessons in teaching order. They are solved on the first call, and every copy of one
    /// shares its tables.
    pub fn course() -> &'static [Self] {
        static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let mut lessons = Vec::new();
            for built_in in &BUILT_IN {
                lessons.push(Lesson::built_in(built_in.name, built_in.toml, &lessons));
            }
            lessons
        });
        &LESSONS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::course().iter().find(|lesson| lesson.id == name)
    }

    pub fn numbered(number: usize) -> Option<&'static Self> {
        let mut lessons = Self::course().iter();
        lessons.find(|lesson| lesson.number() == Some(number))
    }

    /// Finds a lesson by its number, or by its name in any case.
    pub fn in_the_course(typed: &str) -> Option<&'static Self> {
        match typed.parse() {
            Ok(number) => Self::numbered(number),
            Err(_) => Self::named(&typed.to_ascii_lowercase()),
        }
    }

    pub fn plans() -> &'static [Self] {
        static READ: LazyLock<[Lesson; PLANS.len()]> = LazyLock::new(|| {
            PLANS.map(|(name, toml)| Lesson::built_in(name, toml, Lesson::course()))
        });
        &*READ
    }

    pub fn plan_named(name: &str) -> Option<&'static Self> {
        let mut plans = Self::plans().iter();
        plans.find(|plan| plan.id.eq_ignore_ascii_case(name))
    }

    /// A lesson of the course, or a plan.
    pub fn shipped(typed: &str) -> Option<&'static Self> {
        Self::in_the_course(typed).or_else(|| Self::plan_named(typed))
    }

    /// `None` unless the lesson is built in.
    pub fn number(&self) -> Option<usize> {
        let built_in = BUILT_IN.iter().find(|lesson| lesson.name == self.id)?;
        built_in.number.parse().ok()
    }

    /// The text of the first written rule in the lesson's positions.
    pub fn written_rule(&self) -> Option<String> {
        let tasks = self.steps.iter().filter_map(|step| step.task.as_ref());
        let mut piles = tasks.flat_map(|(_, solved)| solved.position().piles());
        piles.find_map(|pile| pile.rule().ruleset().source())
    }

    /// One round of the backward workshop, on any rule that is worked backward.
    pub fn workshop(solved: Solved) -> Result<Self, String> {
        let position = solved.position();
        let rules = position.rules_text();
        let say = format!(
            "{rules} Start with a pile of 0. Mark each pile W for win or L for lose, \
             as if it were your turn."
        );
        let steps = workshop_steps(Step::saying(say), Checks::Everything, &solved)?.into();
        Ok(Self {
            id: format!("workshop {position}"),
            title: "Workshop: working backward".into(),
            question: String::new(),
            idea: String::new(),
            steps,
            path: None,
        })
    }
}

/// The words that the lessons bring in, each with its first meaning, in alphabetical order.
pub fn glossary(lessons: &[Lesson]) -> Vec<(&str, &str)> {
    let mut entries = BTreeMap::new();
    for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
        for (word, meaning) in &step.words {
            let entry = (word.as_str(), meaning.as_str());
            entries.entry(word.to_lowercase()).or_insert(entry);
        }
    }
    entries.into_values().collect()
}

/// `step` becomes the labelling, and its last words follow the game.
pub fn workshop_steps(
    mut step: Step,
    checks: Checks,
    solved: &Solved,
) -> Result<[Step; 2], String> {
    let pile = match solved.position().piles() {
        [pile] if suits_the_workshop(pile) => pile,
        _ => {
            let example = examples::workshops()[0];
            return Err(format!(
                "the workshop needs one pile of at most {LONGEST_TABLE} that has a move, under a \
                 rule that limits what may be taken and never splits, such as {example}"
            ));
        }
    };
    let afterward = match checks {
        Checks::Everything => " Afterward, you will check that no chips went missing.",
        Checks::Losses => "",
    };
    let play = Step {
        then: std::mem::take(&mut step.then),
        reveal: Reveal::Binary,
        task: Some((Task::Audit(checks), solved.clone())),
        ..Step::saying(format!(
            "Now play from {}. You start. Put the computer in a trap whenever you can.{afterward}",
            pile.size()
        ))
    };
    step.reveal = Reveal::None;
    step.task = Some((Task::Labels, solved.clone()));
    Ok([step, play])
}

fn suits_the_workshop(pile: &Pile) -> bool {
    pile.reasoning() == Reasoning::Backward && pile.chips() <= LONGEST_TABLE && pile.has_move()
}

impl Level {
    /// The step is read on first use, since reading takes a deal and a solve.
    pub fn step(&self) -> &'static Step {
        static STEPS: LazyLock<Vec<OnceLock<Step>>> =
            LazyLock::new(|| levels().map(|_| OnceLock::new()).collect());
        STEPS[self.number - 1].get_or_init(|| {
            let (title, keys) = (self.title.as_str(), self.step_keys.clone());
            let file = toml::toml! { title = title
            step = [keys] };
            Lesson::built_in(&self.id, &file.to_string(), &[])
                .steps
                .remove(0)
        })
    }

    /// How the level is won, which only a hint tells.
    pub fn method(&self) -> Option<&'static str> {
        self.step().hints.first().map(String::as_str)
    }

    /// The help that the level comes with.
    pub fn reveal(&self) -> Reveal {
        self.step().reveal
    }

    /// A fresh position that is not `last`, and who starts.
    pub fn deal(&self, last: Option<&Position>, rng: &mut SeededRng) -> (Solved, Starter) {
        match self.step().start(last, rng) {
            Some((Task::Win(starter), start)) => (start, starter),
            _ => unreachable!("every level is a game to be won"),
        }
    }
}
