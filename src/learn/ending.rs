//! How a finished game went: a loss may be a mistake, or nobody's fault.

use crate::ai::SolvedGame;
use crate::game::Player;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Win,
    Mistake,
    Unavoidable,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Win, Self::Mistake, Self::Unavoidable];

    pub fn words(self) -> &'static str {
        match self {
            Self::Win => "A win",
            Self::Mistake => "A mistake: I could have won",
            Self::Unavoidable => "An unavoidable loss",
        }
    }

    pub fn of(game: &SolvedGame, player: Player) -> Self {
        if game.game().winner() == Some(player) {
            Self::Win
        } else if game.mistakes(player).next().is_some() {
            Self::Mistake
        } else {
            Self::Unavoidable
        }
    }
}
