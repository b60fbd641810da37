//! The ladder: chapters of levels, each of them one step that deals a game to be won.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::Record;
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

/// The most help that a try has had.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    None,
    /// Any reveal stage but `none`.
    Panel,
    /// A hint, or an undo.
    Hint,
}

impl Aid {
    pub fn of(reveal: Reveal) -> Self {
        match reveal {
            Reveal::None => Self::None,
            Reveal::Groups | Reveal::Binary | Reveal::Sum => Self::Panel,
        }
    }
}

/// It is saved with an unfinished game: add to it, but change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The level's id.
    pub level: String,
    aid: Aid,
    /// Spent on the player's own turns.
    millis: u64,
}

impl Attempt {
    pub fn new(level: &Level, reveal: Reveal) -> Self {
        Self {
            level: level.id.clone(),
            aid: Aid::of(reveal),
            millis: 0,
        }
    }

    pub fn note_aid(&mut self, aid: Aid) {
        self.aid = self.aid.max(aid);
    }

    pub fn note_thought(&mut self, time: Duration) {
        self.millis = self.millis.saturating_add(time.as_millis() as u64);
    }

    pub fn thought(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    /// What a win would earn now.
    pub fn stars(&self) -> usize {
        let par = Level::named(&self.level).and_then(|level| level.par);
        let is_late = par.is_some_and(|par| self.thought() > par);
        match self.aid {
            Aid::Hint => 1,
            Aid::None if !is_late => MAX_STARS,
            Aid::None | Aid::Panel => 2,
        }
    }

    pub fn won(&self, at: u64) -> Record {
        self.record(at, self.stars())
    }

    pub fn lost(&self, at: u64) -> Record {
        self.record(at, 0)
    }

    fn record(&self, at: u64, stars: usize) -> Record {
        let id = self.level.clone();
        Record::Level { at, id, stars }
    }
}

#[derive(Debug, Default, Clone)]
pub struct Climb {
    /// By id.
    levels: HashMap<String, Tries>,
    last_played: Option<String>,
}

#[derive(Debug, Default, Clone, Copy)]
struct Tries {
    most_stars: usize,
    /// Wins since the last loss.
    run: usize,
    longest_run: usize,
}

impl Climb {
    pub fn note(&mut self, id: &str, stars: usize) {
        let tries = self.levels.entry(id.into()).or_default();
        tries.most_stars = tries.most_stars.max(stars.min(MAX_STARS));
        tries.run = if stars > 0 { tries.run + 1 } else { 0 };
        tries.longest_run = tries.longest_run.max(tries.run);
        self.last_played = Some(id.into());
    }

    fn tries(&self, level: &Level) -> Tries {
        self.levels.get(&level.id).copied().unwrap_or_default()
    }

    pub fn stars(&self, level: &Level) -> usize {
        self.tries(level).most_stars
    }

    pub fn total(&self) -> usize {
        levels().map(|level| self.stars(level)).sum()
    }

    pub fn is_passed(&self, level: &Level) -> bool {
        let needed = if level.is_finale { RUN } else { 1 };
        self.tries(level).longest_run >= needed
    }

    /// The wins in a row so far, at a chapter's last level that is still to be passed.
    pub fn run(&self, level: &Level) -> Option<usize> {
        (level.is_finale && !self.is_passed(level)).then(|| self.tries(level).run)
    }

    /// The first level that is not passed, looking upward from the last one played. Once all are
    /// passed, it is the first with a star still to win.
    pub fn next(&self) -> &'static Level {
        let last_played = self.last_played.as_deref().and_then(Level::named);
        let from = last_played.unwrap_or(&chapters()[0].levels[0]);
        let upward = levels().skip(from.number - 1).chain(levels());
        let unpassed = upward.clone().find(|level| !self.is_passed(level));
        let short_of_stars = upward.clone().find(|level| self.stars(level) < MAX_STARS);
        unpassed.or(short_of_stars).unwrap_or(from)
    }
}
