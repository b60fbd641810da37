//! The ladder: chapters of levels, each of them one step that deals a game to be won.

mod attempt;
mod climb;
#[cfg(test)]
mod tests;

pub use attempt::{Aid, Attempt};
pub use climb::Climb;

use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::lesson::{Step, StepFile, Task};
use crate::ai::{SeededRng, Solved};
use crate::game::Position;
use crate::play::{Reveal, Starter};

pub const MAX_STARS: usize = 3;
/// The wins in a row that end a chapter.
pub const RUN: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LadderFile {
    chapter: Vec<ChapterFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChapterFile {
    title: String,
    level: Vec<LevelFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    id: String,
    title: String,
    /// In seconds.
    par: Option<u64>,
    step: Spanned<StepFile>,
}

pub struct Chapter {
    pub title: String,
    /// Never empty.
    pub levels: Vec<Level>,
}

#[derive(Debug)]
pub struct Level {
    /// The name that it is saved under, which stays the same if its number changes.
    pub id: String,
    /// From 1, through all the chapters.
    pub number: usize,
    /// The index of its chapter.
    pub chapter: usize,
    pub title: String,
    pub is_finale: bool,
    /// The time to think in, for a level that has no help to hide.
    pub par: Option<Duration>,
    file: Spanned<StepFile>,
    step: OnceLock<Step>,
}

/// Never empty.
pub fn chapters() -> &'static [Chapter] {
    static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(read_chapters);
    &CHAPTERS
}

pub fn levels() -> impl Iterator<Item = &'static Level> + Clone {
    chapters().iter().flat_map(|chapter| &chapter.levels)
}

/// All that there are to be won.
pub fn all_stars() -> usize {
    levels().count() * MAX_STARS
}

fn read_chapters() -> Vec<Chapter> {
    let file: LadderFile =
        toml::from_str(include_str!("../../../assets/ladder.toml")).expect("the ladder parses");
    let mut chapters = Vec::new();
    let mut number = 0;
    for ChapterFile { title, level } in file.chapter {
        let finale = number + level.len();
        let mut levels = Vec::new();
        for level in level {
            number += 1;
            levels.push(Level {
                id: level.id,
                number,
                chapter: chapters.len(),
                title: level.title,
                is_finale: number == finale,
                par: level.par.map(Duration::from_secs),
                file: level.step,
                step: OnceLock::new(),
            });
        }
        chapters.push(Chapter { title, levels });
    }
    chapters
}

impl Level {
    pub fn numbered(number: usize) -> Option<&'static Self> {
        levels().find(|level| level.number == number)
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        levels().find(|level| level.id == id)
    }

    pub fn next(&self) -> Option<&'static Self> {
        Self::numbered(self.number + 1)
    }

    /// Read on first use, since that takes a deal and a solve.
    pub fn step(&self) -> &Step {
        self.step.get_or_init(|| Step::built_in(&self.file))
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

    pub fn goals_sentence(&self) -> String {
        format!("The stars are for: {}.", self.goals().join("; "))
    }

    /// What each star is for. Each also needs the ones before it.
    pub fn goals(&self) -> [String; MAX_STARS] {
        let third = match self.par {
            Some(par) => format!("within {} seconds", par.as_secs()),
            None => "with the help hidden".into(),
        };
        ["a win".into(), "no hint or undo".into(), third]
    }
}
