//! How a game is shown, and how a player chooses a move in it.

use super::Moves;
use crate::game::figure::{Lane, PilePicture, PileView, Track};
use crate::game::{IllegalMove, Size};

/// The words for the keys that choose a move.
pub struct KeyWords {
    /// What up and down choose, such as "pile".
    pub track: &'static str,
    /// What left and right choose, such as "pins".
    pub choice: &'static str,
    /// What Enter does, such as "take".
    pub verb: &'static str,
    /// The help for the digits, such as "Type the amount".
    pub typing: &'static str,
    pub typed: Typed,
}

/// The form of typed move that plain mode teaches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Typed {
    /// `2 3`
    Shorthand,
    /// `2 -> 3 4`
    Arrow,
}

pub trait Figure: Moves {
    fn controls(&self) -> KeyWords;

    fn lane(&self, view: &PileView) -> Lane;

    fn picture(&self, _view: &PileView) -> Option<PilePicture> {
        None
    }

    /// A few words above the lane, for what the player must know and it cannot show.
    fn remark(&self, _now: &Size) -> Option<String> {
        None
    }

    /// For plain mode: what a picture would show that the pile's numbers do not.
    /// `pile` counts from 1, and has a move.
    fn narrate(&self, _pile: usize, _now: &Size) -> Option<String> {
        None
    }

    /// The first choice of a move. A track may be empty.
    fn tracks(&self, from: &Size) -> Vec<Track>;

    /// Ways to add to a move that is `so_far`. If there are any, the player may also stop there.
    fn further_tracks(&self, _from: &Size, _so_far: &Size) -> Vec<Track> {
        Vec::new()
    }

    /// What is meant by a number typed on a track that has no choice with that number.
    /// It is checked afterward, so that the player hears why it will not do.
    fn typed_on_track(&self, from: &Size, _track: usize, number: u64) -> Result<Size, IllegalMove> {
        self.shorthand(from, number)
    }
}
