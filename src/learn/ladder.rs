//! The levels, in their chapters. Each is one step that deals a game to be won.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use super::Record;
use crate::play::Reveal;

pub const MAX_STARS: usize = 3;
/// The wins in a row that a chapter's highest level needs.
pub const RUN: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LadderFile {
    chapter: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    /// Its levels and its lessons, in the order that they are taken.
    pub(super) path: Vec<StopName>,
    /// A chapter has at least one level.
    #[serde(rename = "level")]
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum StopName {
    Level(usize),
    Lesson(String),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The name that it is saved under, which stays the same if its number changes.
    pub id: String,
    /// Levels are numbered from 1, through all the chapters.
    #[serde(skip)]
    pub number: usize,
    /// The index of its chapter.
    #[serde(skip)]
    pub chapter: usize,
    pub title: String,
    #[serde(skip)]
    pub is_finale: bool,
    /// The time to think in, for a level that has no help to hide.
    #[serde(default, deserialize_with = "read_seconds")]
    pub par: Option<Duration>,
    /// The level's step, as the keys of a lesson file.
    #[serde(rename = "step")]
    pub(super) step_keys: toml::Table,
}

/// The ladder has at least one chapter.
pub fn chapters() -> &'static [Chapter] {
    static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(read_chapters);
    &CHAPTERS
}

pub fn levels() -> impl Iterator<Item = &'static Level> + Clone {
    chapters().iter().flat_map(|chapter| &chapter.levels)
}

/// How many stars the whole ladder has.
pub fn all_stars() -> usize {
    levels().count() * MAX_STARS
}

fn read_chapters() -> Vec<Chapter> {
    let mut file: LadderFile =
        toml::from_str(include_str!("../../assets/ladder.toml")).expect("the ladder parses");
    let mut number = 0;
    for (index, chapter) in file.chapter.iter_mut().enumerate() {
        let finale = number + chapter.levels.len();
        for level in &mut chapter.levels {
            number += 1;
            level.number = number;
            level.chapter = index;
            level.is_finale = number == finale;
        }
    }
    file.chapter
}

fn read_seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    Ok(Some(Duration::from_secs(u64::deserialize(value)?)))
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

    pub fn goals_sentence(&self) -> String {
        let [_, second, third] = self.goals();
        format!(
            "A win earns one star. Win with {second} for two stars, and also {third} for three."
        )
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
            Reveal::Groups | Reveal::Binary | Reveal::Panel | Reveal::Sum => Self::Panel,
        }
    }
}

/// A try at a level. It is saved with an unfinished game, so add fields but change none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The level's id.
    pub level: String,
    aid: Aid,
    /// The time spent on the player's own turns.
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

    pub fn result(&self, won: bool, at: u64) -> Record {
        let id = self.level.clone();
        let stars = if won { self.stars() } else { 0 };
        Record::Level { at, id, stars }
    }
}

/// How far someone has got on the ladder.
#[derive(Debug, Default, Clone)]
pub struct Climb {
    /// The key is the level's id.
    levels: HashMap<String, Tries>,
}

#[derive(Debug, Default, Clone, Copy)]
struct Tries {
    best_stars: usize,
    /// Wins since the last loss.
    run: usize,
    longest_run: usize,
}

impl Climb {
    pub fn note(&mut self, id: &str, stars: usize) {
        let tries = self.levels.entry(id.into()).or_default();
        tries.best_stars = tries.best_stars.max(stars.min(MAX_STARS));
        tries.run = if stars > 0 { tries.run + 1 } else { 0 };
        tries.longest_run = tries.longest_run.max(tries.run);
    }

    fn tries(&self, level: &Level) -> Tries {
        self.levels.get(&level.id).copied().unwrap_or_default()
    }

    pub fn stars(&self, level: &Level) -> usize {
        self.tries(level).best_stars
    }

    pub fn total(&self) -> usize {
        levels().map(|level| self.stars(level)).sum()
    }

    /// Whether any level has been won with no hint or undo.
    pub fn has_an_unaided_win(&self) -> bool {
        self.levels.values().any(|tries| tries.best_stars > 1)
    }

    pub fn is_passed(&self, level: &Level) -> bool {
        let needed = if level.is_finale { RUN } else { 1 };
        self.tries(level).longest_run >= needed
    }

    /// The wins in a row so far, at a chapter's last level that is still to be passed.
    pub fn run(&self, level: &Level) -> Option<usize> {
        (level.is_finale && !self.is_passed(level)).then(|| self.tries(level).run)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::prelude::*;

    use super::*;
    use crate::ai::{Opponent, Outcome, SeededRng, Solved, SolvedGame, Strength};
    use crate::game::{Game, Player, Position};
    use crate::learn::{Conditions, Record};
    use crate::play::Starter;

    const SEEDS: u64 = 300;

    fn deals(level: &Level) -> impl Iterator<Item = (Solved, Starter)> {
        (0..SEEDS).map(|seed| level.deal(None, &mut SeededRng::seed_from_u64(seed)))
    }

    fn play(start: Solved, you: Player, strength: Strength, seed: u64) -> Game {
        let mut player = Opponent::new(strength, seed);
        let mut computer = Opponent::new(Strength::Perfect, !seed);
        let mut game = SolvedGame::new(start);
        loop {
            let is_yours = game.game().to_move() == you;
            let mover = if is_yours { &mut player } else { &mut computer };
            match mover.choose(game.now()) {
                Some(made) => game.play(made).unwrap(),
                None => return game.game().clone(),
            }
        }
    }

    #[test]
    fn a_perfect_player_earns_three_stars_at_every_try() {
        for level in levels() {
            for (seed, (start, starter)) in (0..).zip(deals(level)) {
                let goes_second = starter == Starter::Ask && start.outcome() == Outcome::Loss;
                let you = Player::after(goes_second.into());
                let game = play(start, you, Strength::Perfect, seed);
                let result = Conditions::for_level(level, starter, Reveal::None).result(
                    &game,
                    game.winner() == Some(you),
                    0,
                );
                assert!(
                    matches!(result, Record::Level { stars: 3, .. }),
                    "{result:?}"
                );
            }
        }
    }

    #[test]
    fn past_the_first_chapter_a_random_player_wins_under_one_try_in_ten() {
        let mut rng = SeededRng::seed_from_u64(1);
        for level in levels().skip(chapters()[0].levels.len()) {
            let mut won = 0;
            for (start, starter) in deals(level) {
                let you = starter.side(&mut rng);
                let you = you.unwrap_or_else(|| Player::after(rng.random_range(0..2)));
                let game = play(start, you, Strength::Random, rng.random());
                won += u64::from(game.winner() == Some(you));
            }
            println!("{} {}: {won} of {SEEDS}", level.number, level.id);
            assert!(won * 10 < SEEDS, "{}: {won} of {SEEDS}", level.id);
        }
    }

    #[test]
    fn past_the_first_chapter_no_nim_move_that_comes_first_to_mind_wins() {
        for level in levels().skip(chapters()[0].levels.len()) {
            for (start, _) in deals(level).filter(|(start, _)| start.position().sizes_are_values())
            {
                let piles =
                    Vec::from_iter(start.position().piles().iter().map(|pile| pile.chips()));
                for winning in start.winning_moves() {
                    let left = winning.to.numbers().sum();
                    let is_obvious = left == 0 || left + 1 == piles[winning.pile];
                    let is_a_mirror = piles.len() <= 4 && piles.contains(&left);
                    assert!(!is_obvious && !is_a_mirror, "{piles:?}");
                }
            }
        }
    }

    #[test]
    fn half_of_the_positions_are_lost_for_the_starter_where_the_level_asks() {
        let asking = levels().filter(|level| deals(level).next().unwrap().1 == Starter::Ask);
        assert!(asking.clone().count() >= 10);
        for level in asking {
            let lost = deals(level).filter(|(start, _)| start.outcome() == Outcome::Loss);
            let share = lost.count() as f64 / SEEDS as f64;
            assert!((0.4..0.6).contains(&share), "{}: {share}", level.id);
        }
    }

    #[test]
    fn each_try_is_fresh() {
        let mut rng = SeededRng::seed_from_u64(1);
        for level in levels() {
            let mut seen: Vec<Position> = Vec::new();
            for _ in 0..100 {
                let (start, _) = level.deal(seen.last(), &mut rng);
                assert_ne!(Some(start.position()), seen.last(), "{}", level.id);
                seen.push(start.position().clone());
            }
            let different = HashSet::<_>::from_iter(seen).len();
            println!("{} {}: {different} different", level.number, level.id);
            assert!(different >= 6 || level.number == 1, "{}", level.id);
        }
    }

    #[test]
    fn every_level_has_its_own_id_and_a_way_to_its_third_star() {
        for level in levels() {
            assert_eq!(Level::named(&level.id).unwrap().number, level.number);
            let has_no_help = level.reveal() == Reveal::None;
            assert_eq!(level.par.is_some(), has_no_help, "{}", level.id);
        }
    }

    #[test]
    fn each_star_needs_those_before_it() {
        let helped = Level::named("columns").unwrap();
        let timed = Level::named("plain-chips").unwrap();
        let par = timed.par.unwrap();
        let late = par + Duration::from_millis(1);
        for (level, reveal, aid, thought, stars) in [
            (helped, Reveal::Binary, Aid::None, par, 2),
            (helped, Reveal::None, Aid::None, 100 * par, 3),
            (helped, Reveal::None, Aid::Panel, par, 2),
            (helped, Reveal::None, Aid::Hint, par, 1),
            (timed, Reveal::None, Aid::None, par, 3),
            (timed, Reveal::None, Aid::None, late, 2),
            (timed, Reveal::None, Aid::Hint, par, 1),
        ] {
            let mut attempt = Attempt::new(level, reveal);
            attempt.note_aid(aid);
            attempt.note_thought(thought);
            assert_eq!(attempt.stars(), stars, "{attempt:?}");
        }
    }

    #[test]
    fn a_chapters_highest_level_is_passed_only_by_three_wins_in_a_row() {
        let finale = Level::numbered(5).unwrap();
        let mut climb = Climb::default();
        for stars in [2, 3, 0, 1, 1] {
            climb.note(&finale.id, stars);
            assert!(!climb.is_passed(finale));
        }
        assert_eq!((climb.run(finale), climb.total()), (Some(2), 3));
        climb.note(&finale.id, 1);
        climb.note(&finale.id, 0);
        assert_eq!((climb.run(finale), climb.is_passed(finale)), (None, true));
    }
}
