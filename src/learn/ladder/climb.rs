//! How far someone has come up the ladder.

use std::collections::HashMap;

use super::{Level, MAX_STARS, RUN, chapters, levels};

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
