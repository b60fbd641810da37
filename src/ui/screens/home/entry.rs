//! What a person comes for.

use super::menu::shortcut;
use crate::ui::Key;
use crate::ui::input::Action;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HomeEntry {
    Continue,
    Play,
    Ladder,
    Daily,
    Learn,
    Train,
    Drills,
    Class,
    More,
}

pub const SHORTCUTS: [(Key, Action); HomeEntry::ALL.len()] = {
    let mut shortcuts = [shortcut(' '); _];
    let mut index = 0;
    while index < shortcuts.len() {
        shortcuts[index] = shortcut(HomeEntry::ALL[index].key());
        index += 1;
    }
    shortcuts
};

impl HomeEntry {
    pub const ALL: [Self; 9] = [
        Self::Continue,
        Self::Play,
        Self::Ladder,
        Self::Daily,
        Self::Learn,
        Self::Train,
        Self::Drills,
        Self::Class,
        Self::More,
    ];

    pub const fn key(self) -> char {
        match self {
            Self::Continue => 'c',
            Self::Play => 'n',
            Self::Ladder => 'l',
            Self::Daily => 'z',
            Self::Learn => 'b',
            Self::Train => 'x',
            Self::Drills => 'd',
            Self::Class => 'h',
            Self::More => 'g',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play => "Play",
            Self::Ladder => "The ladder",
            Self::Daily => "Today's puzzle",
            Self::Learn => "Learn to win",
            Self::Train => "Train your XOR",
            Self::Drills => "Drills, sprints",
            Self::Class => "Hold a class",
            Self::More => "More",
        }
    }

    /// What Enter does.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Continue => "continue",
            Self::Play => "play",
            Self::Train => "start",
            _ => "open",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Continue => "Go on with your game from where you left it.",
            Self::Play => {
                "This is Nim. Take turns to remove any number of chips from one pile. Whoever \
                 takes the last chip wins."
            }
            Self::Ladder => {
                "Short levels, from one small pile to six in your head. The help fades as you \
                 climb."
            }
            Self::Daily => {
                "Five positions, from easy to hard, with one try at each. Everyone has the same \
                 five today."
            }
            Self::Learn => {
                "New here? Begin with these short lessons. In half an hour you will beat the \
                 computer."
            }
            Self::Train => {
                "Five minutes a day, to make XOR as quick as the times table. It finds your gaps, \
                 and shows you how to do it in your head."
            }
            Self::Drills => {
                "Choose what to practise, or race the clock. In decimal, binary or hexadecimal."
            }
            Self::Class => "A whole class can join this computer with ssh, and install nothing.",
            Self::More => {
                "Nim's relatives, a game with a friend, your own rules, the analysis board and \
                 your progress."
            }
        }
    }
}
