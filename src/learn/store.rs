//! What is kept of one person, and the store that keeps it.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ladder::{Aid, Attempt, Level};
use super::{Record, Score};
use crate::ai::{Solved, SolvedGame, within};
use crate::game::{Game, Player, Position, no_files, written_moves};
use crate::play::{Contest, Reveal, Rival, Settings, Starter};
use crate::text::printable;

/// Where one person's records and their game to continue are kept.
pub trait ProgressStore {
    /// In seconds since 1970.
    fn timestamp(&self) -> u64;

    /// The game to continue.
    fn unfinished(&self) -> Option<&SavedGame>;

    fn update(&mut self, update: Update);

    fn save(&mut self, record: Record) {
        self.update(Update::Record(record));
    }

    /// Whether these are the conditions of the game to continue.
    fn is_keeping(&self, game: &Conditions) -> bool {
        self.unfinished()
            .is_some_and(|saved| saved.conditions.id == game.id)
    }

    /// The game to continue, if it is a try at this level.
    fn try_at(&self, level: &Level) -> Option<&SavedGame> {
        let saved = self.unfinished()?;
        (saved.conditions.attempt.as_ref()?.level == level.id).then_some(saved)
    }

    /// Gives up the game to continue, if there is one.
    fn give_up_unfinished(&mut self) {
        if let Some(conditions) = self.unfinished().map(|saved| saved.conditions.clone()) {
            self.give_up(&conditions);
        }
    }

    /// Forgets a game. Where wins in a row count, that is a loss: otherwise anyone could walk away
    /// from a game that they were losing.
    fn give_up(&mut self, conditions: &Conditions) {
        let Some(id) = conditions.id else {
            return;
        };
        self.update(match &conditions.attempt {
            Some(attempt) if conditions.is_at_stake() => {
                Update::Result(id, attempt.result(false, self.timestamp()))
            }
            _ => Update::Forget(id),
        });
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Oldest first.
    pub records: Vec<Record>,
    /// The game to continue.
    pub unfinished: Option<SavedGame>,
    pub settings: Settings,
}

impl Work {
    pub fn apply(&mut self, update: &Update) {
        self.records.extend(update.record().cloned());
        update.apply_to(&mut self.unfinished);
        if let Update::Settings(settings) = update {
            self.settings.clone_from(settings);
        }
    }
}

#[derive(Debug, Clone)]
pub enum Update {
    Record(Record),
    /// A game's result. The game is no longer the one to continue, and can have no other result.
    Result(GameId, Record),
    /// Makes this the game to continue.
    Keep(Box<SavedGame>),
    /// Replaces the game to continue only if it has the same id and moves. So a window in
    /// which nobody moves never undoes another's moves.
    Amend(Box<SavedGame>),
    /// Forgets the game to continue, if it is still this one.
    Forget(GameId),
    Settings(Box<Settings>),
}

impl Update {
    pub fn record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) | Self::Result(_, record) => Some(record),
            Self::Keep(_) | Self::Amend(_) | Self::Forget(_) | Self::Settings(_) => None,
        }
    }

    /// Makes the part of the update that concerns the game to continue.
    pub fn apply_to(&self, unfinished: &mut Option<SavedGame>) {
        match self {
            Self::Keep(game) => *unfinished = Some(SavedGame::clone(game)),
            Self::Amend(game) => {
                if let Some(kept) = unfinished
                    && kept.conditions.id == game.conditions.id
                    && kept.moves == game.moves
                {
                    kept.clone_from(game);
                }
            }
            Self::Result(id, _) | Self::Forget(id) => {
                unfinished.take_if(|game| game.conditions.id == Some(*id));
            }
            Self::Record(_) | Self::Settings(_) => {}
        }
    }
}

/// Tells one game from another, so that a game which is open in two windows counts once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(pub i64);

impl GameId {
    /// An id never comes from a seeded generator, since two games may have the same seed.
    pub fn random() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    /// `None` until the game is first kept.
    pub id: Option<GameId>,
    pub rival: Rival,
    pub starter: Starter,
    pub reveal: Reveal,
    /// Where the position's paths start from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Whether the game has had its result, before an undo. A game counts once.
    #[serde(default)]
    pub counted: bool,
    /// `None` unless the game is a level of the ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
    #[serde(default)]
    pub contest: Contest,
    /// The score of the match before this game.
    #[serde(default)]
    pub score: Score,
    /// The time that went on choosing who starts, and then on each move.
    #[serde(default)]
    pub millis: Vec<u64>,
}

impl Conditions {
    pub fn new(rival: Rival, starter: Starter, reveal: Reveal) -> Self {
        Self {
            id: None,
            rival,
            starter,
            reveal,
            folder: None,
            counted: false,
            attempt: None,
            contest: Contest::default(),
            score: Score::default(),
            millis: Vec::new(),
        }
    }

    pub fn for_level(level: &Level, starter: Starter, reveal: Reveal) -> Self {
        Self {
            attempt: Some(Attempt::new(level, reveal)),
            ..Self::new(Rival::PERFECT, starter, reveal)
        }
    }

    pub fn level(&self) -> Option<&'static Level> {
        Level::named(&self.attempt.as_ref()?.level)
    }

    /// Whether giving the game up is a loss: it is a try at a chapter's last level, begun and not yet
    /// counted.
    pub fn is_at_stake(&self) -> bool {
        self.id.is_some() && !self.counted && self.level().is_some_and(|level| level.is_finale)
    }

    /// The conditions of the next game, which is not a level.
    pub fn afresh(&self) -> Self {
        Self {
            id: None,
            counted: false,
            attempt: None,
            score: Score::default(),
            millis: Vec::new(),
            ..self.clone()
        }
    }

    pub fn note_aid(&mut self, aid: Aid) {
        if let Some(attempt) = &mut self.attempt {
            attempt.note_aid(aid);
        }
    }

    /// What is saved of a finished game against the computer.
    pub fn result(&self, game: &Game, won: bool, at: u64) -> Record {
        match &self.attempt {
            Some(attempt) => attempt.result(won, at),
            None => Record::Game {
                at,
                position: game.start().to_string(),
                rival: self.rival,
                won,
            },
        }
    }
}

/// A game against the computer that can be taken up again. This is the saved format: add to it, but
/// change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    position: String,
    /// The moves, as they would be typed.
    moves: Vec<String>,
    /// Who did start, or `Ask` if that is still to be chosen.
    first: Starter,
    #[serde(flatten)]
    pub conditions: Conditions,
}

impl SavedGame {
    pub fn of(game: &SolvedGame, you: Option<Player>, conditions: Conditions) -> Self {
        Self {
            position: game.game().start().to_string(),
            moves: written_moves(game.game()),
            first: you.map_or(Starter::Ask, Starter::of),
            conditions,
        }
    }

    /// `None` while who starts is still to be chosen.
    pub fn you(&self) -> Option<Player> {
        let you = Player::after(usize::from(self.first == Starter::Computer));
        (self.first != Starter::Ask).then_some(you)
    }

    pub fn moves_made(&self) -> usize {
        self.moves.len()
    }

    /// The position that the game began from. `load` gives the text of a file.
    pub fn start(&self, load: impl Fn(&str) -> io::Result<String>) -> Result<Position, String> {
        let folder = Path::new(self.conditions.folder.as_deref().unwrap_or_default());
        let load_from_folder = |path: &str| {
            load(&folder.join(path).to_string_lossy()).map_err(|error| {
                let place = match &self.conditions.folder {
                    Some(folder) if Path::new(path).is_relative() => {
                        format!(" in {}", printable(folder))
                    }
                    _ => String::new(),
                };
                io::Error::other(format!(
                    "{error}; the game is kept, so you can put the file back{place}"
                ))
            })
        };
        Position::from_saved(&self.position, load_from_folder)
            .and_then(Position::fit_for_play)
            .map_err(cannot_continue)
    }

    /// Makes the moves again, from the solved [`Self::start`].
    pub fn replay(&self, start: Solved) -> Result<SolvedGame, String> {
        if !self.conditions.rival.has_you() {
            return Err(cannot_continue("it is not against the computer"));
        }
        let reason = "its moves no longer fit its position; has a file of it changed?";
        SolvedGame::replayed(start, &self.moves)
            .filter(|game| !game.position().is_over())
            .ok_or_else(|| cannot_continue(reason))
    }

    /// The game, if it needs no file and next to no solving.
    pub fn replay_at_once(&self) -> Option<SolvedGame> {
        let start = Solved::watched(self.start(no_files).ok()?, within(0)).ok()?;
        self.replay(start).ok()
    }
}

fn cannot_continue(reason: impl std::fmt::Display) -> String {
    format!("the saved game cannot be continued: {reason}")
}

/// Keeps records, and no game.
#[cfg(test)]
#[derive(Default)]
pub struct Notebook(pub Vec<Record>);

#[cfg(test)]
impl ProgressStore for Notebook {
    fn timestamp(&self) -> u64 {
        self.0.len() as u64
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        None
    }

    fn update(&mut self, update: Update) {
        self.0.extend(update.record().cloned());
    }
}
