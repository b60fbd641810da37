//! Who is playing, what each is called, and whose side the person looking is on.

use super::text::Toned;
use super::{Text, Tone};
use crate::game::Player;
use crate::play::Rival;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Person<'a> {
    You,
    Computer,
    Class,
    Named(&'a str),
}

impl<'a> Person<'a> {
    /// At the start of a sentence.
    pub fn opening(self) -> &'a str {
        match self {
            Self::You => "You",
            Self::Computer => "The computer",
            Self::Class => "The class",
            Self::Named(name) => name,
        }
    }

    /// Within a sentence.
    pub fn name(self) -> &'a str {
        match self {
            Self::You => "you",
            Self::Computer => "the computer",
            Self::Class => "the class",
            Self::Named(name) => name,
        }
    }

    /// Where room is short.
    pub fn label(self) -> &'a str {
        match self {
            Self::Computer => "Computer",
            _ => self.opening(),
        }
    }
}

/// What something means for the person looking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stake {
    Good,
    Bad,
    None,
}

impl Stake {
    /// For someone who is on the side of `viewer`, if `winner` wins.
    pub fn of(viewer: Option<Player>, winner: Player) -> Self {
        match viewer {
            Some(viewer) if viewer == winner => Self::Good,
            Some(_) => Self::Bad,
            None => Self::None,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Good => Tone::Good,
            Self::Bad => Tone::Bad,
            Self::None => Tone::Strong,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sides<'a> {
    /// The first player, then the second.
    pub people: [Person<'a>; 2],
    /// `None` for a spectator, and for two people who share a screen.
    pub viewer: Option<Player>,
    /// The indices of any moves that the computer made for someone who was away.
    pub stand_in_moves: &'a [usize],
}

/// The news of who won.
pub struct Headline {
    pub words: String,
    pub stake: Stake,
}

impl Headline {
    pub fn tone(&self) -> Tone {
        match self.stake {
            Stake::None => Tone::Accent,
            Stake::Good | Stake::Bad => self.stake.tone(),
        }
    }

    pub fn text(&self) -> Text {
        format!("{}! ", self.words).toned(self.tone())
    }
}

impl<'a> Sides<'a> {
    pub const TWO_PLAYERS: Self = Self {
        people: [Person::Named("Player 1"), Person::Named("Player 2")],
        viewer: None,
        stand_in_moves: &[],
    };

    /// Before you have chosen who starts.
    pub const UNDECIDED: Self = Self {
        people: [
            Person::Named("Whoever starts"),
            Person::Named("Whoever goes second"),
        ],
        viewer: None,
        stand_in_moves: &[],
    };

    /// `viewer` is on the side `side`, against `other`.
    pub fn seen_by(viewer: Person<'a>, side: Player, other: Person<'a>) -> Self {
        let people = match side {
            Player::First => [viewer, other],
            Player::Second => [other, viewer],
        };
        Self {
            people,
            viewer: Some(side),
            stand_in_moves: &[],
        }
    }

    pub fn against(rival: Rival, you: Player) -> Self {
        if rival.has_you() {
            Self::seen_by(Person::You, you, Person::Computer)
        } else {
            Self::TWO_PLAYERS
        }
    }

    pub fn person(&self, side: Player) -> Person<'a> {
        self.people[side.index()]
    }

    /// Who made the move at this index in the game.
    pub fn mover(&self, index: usize) -> Person<'a> {
        if self.stand_in_moves.contains(&index) {
            Person::Computer
        } else {
            self.person(Player::after(index))
        }
    }

    pub fn headline(&self, winner: Player) -> Headline {
        let words = match self.person(winner) {
            Person::You => "You win".into(),
            other => format!("{} wins", other.label()),
        };
        let stake = Stake::of(self.viewer, winner);
        Headline { words, stake }
    }
}
