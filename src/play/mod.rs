//! Setting a game up: who plays, who starts, how much is shown, and from which position.

mod deal;
pub mod examples;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
pub use deal::{Recipe, deal_like};
pub use examples::presets;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ai::{SeededRng, Strength};
use crate::game::{Pile, Player, Position, REGISTRY, Rule};
use crate::text::{count, join, minutes};

/// The set-up form as it was last used, the view that was chosen for each game, and whether the
/// board moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub rule: String,
    pub piles: String,
    pub misere: bool,
    pub rival: Rival,
    pub starter: Starter,
    pub contest: Contest,
    /// The key is a game's rule word, [`SUMS`] or [`TWO_PLAYERS`].
    pub views: BTreeMap<String, Reveal>,
    pub motion: Motion,
}

/// All the sums of different games share one view.
const SUMS: &str = "sum";
/// So do all the games between two people, apart from those against the computer.
const TWO_PLAYERS: &str = "two players";

impl Settings {
    /// The stage at which a game on screen starts. Every game first looks like itself, and only Nim
    /// has its panel. Two people at one keyboard want a contest, so they start with no help.
    pub fn view_for(&self, position: &Position, rival: Rival) -> Reveal {
        match self.views.get(view_name(position, rival)) {
            Some(&chosen) => chosen,
            None if position.sizes_are_values() && rival != Rival::Human => Reveal::Panel,
            None => Reveal::None,
        }
    }

    /// These settings, after a player has chosen a view in a game.
    pub fn with_view(&self, position: &Position, rival: Rival, view: Reveal) -> Self {
        let mut settings = self.clone();
        settings
            .views
            .insert(view_name(position, rival).into(), view);
        settings
    }

    pub fn choose_for_every_game(&mut self, view: Reveal) {
        let names = REGISTRY.iter().map(|entry| entry.name).chain([SUMS]);
        let for_two = (self.rival == Rival::Human).then_some(TWO_PLAYERS);
        self.views = names
            .chain(for_two)
            .map(|name| (name.into(), view))
            .collect();
    }
}

fn view_name(position: &Position, rival: Rival) -> &str {
    match rival {
        Rival::Human => TWO_PLAYERS,
        _ => position.only_rule().map_or(SUMS, Rule::name),
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: "nim".into(),
            piles: "3 4 5".into(),
            misere: false,
            rival: Rival::default(),
            starter: Starter::default(),
            contest: Contest::default(),
            views: BTreeMap::new(),
            motion: Motion::default(),
        }
    }
}

/// How much of the answer the screen gives away, from the least to the most.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    /// Plain chips, and no panel
    None,
    /// Chips in groups of 1, 2, 4, 8
    Groups,
    /// The groups and their binary digits, without the XOR
    Binary,
    /// Plain chips beside the live XOR panel, with no verdict
    Panel,
    /// Everything, with who can win now and after each move
    #[default]
    Sum,
}

impl Reveal {
    /// A word for what this stage shows.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::None => "chips",
            Self::Groups => "groups",
            Self::Binary => "working",
            Self::Panel => "XOR panel",
            Self::Sum => "answer",
        }
    }

    pub fn shows_groups(self) -> bool {
        matches!(self, Self::Groups | Self::Binary | Self::Sum)
    }

    /// What a picture in a menu shows of this stage, which is never any working.
    pub fn as_a_preview(self) -> Self {
        if self.shows_groups() {
            Self::Groups
        } else {
            Self::None
        }
    }

    /// This stage, as far as a teacher's `limit` allows. Without its panel, `panel` is plain rows.
    pub fn within(self, limit: Self) -> Self {
        match self {
            Self::Panel if limit < Self::Panel => Self::None,
            _ => self.min(limit),
        }
    }

    /// The XOR is as good as the answer, wherever help is limited.
    pub const fn gives_the_answer(self) -> bool {
        matches!(self, Self::Panel | Self::Sum)
    }

    /// The next stage of the explanation that shows this position differently. After the last
    /// comes the first.
    pub fn next_for(self, position: &Position) -> Self {
        let has_groups = |pile: &Pile| position.has_telling_groups(pile);
        match self {
            Self::None | Self::Panel if position.piles().iter().any(has_groups) => Self::Groups,
            Self::None | Self::Panel | Self::Groups => Self::Binary,
            Self::Binary => Self::Sum,
            Self::Sum => Self::None,
        }
    }
}

impl fmt::Display for Reveal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Who is on the other side. It is saved as it is typed: `casual`, `85%` or `human`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Rival {
    Computer(Strength),
    /// Two people at one keyboard.
    Human,
    /// Perfect against perfect.
    Watch,
}

impl Default for Rival {
    fn default() -> Self {
        Self::PERFECT
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(strength) => strength.fmt(f),
            Self::Human => f.pad("human"),
            Self::Watch => f.pad("watch"),
        }
    }
}

impl From<Rival> for String {
    fn from(rival: Rival) -> Self {
        rival.to_string()
    }
}

impl TryFrom<String> for Rival {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.trim().to_lowercase();
        let named = [Strength::Perfect, Strength::Casual, Strength::Random].map(Self::Computer);
        let mut named = named.into_iter().chain([Self::Human, Self::Watch]);
        let in_percent = || Strength::percent(text.strip_suffix('%')?.trim().parse().ok()?);
        named
            .find(|rival| rival.to_string() == text)
            .or_else(|| in_percent().map(Self::Computer))
            .ok_or("an opponent is perfect, casual, random, human, or a whole number from 0% to 100%, such as 85%")
    }
}

impl Rival {
    pub const PERFECT: Self = Self::Computer(Strength::Perfect);

    pub fn strength(self) -> Option<Strength> {
        match self {
            Self::Computer(strength) => Some(strength),
            Self::Watch => Some(Strength::Perfect),
            Self::Human => None,
        }
    }

    /// Whether the game is one person against the computer.
    pub fn has_you(self) -> bool {
        matches!(self, Self::Computer(_))
    }

    pub fn computer_moves(self, to_move: Player, you: Player) -> bool {
        self == Self::Watch || (self.has_you() && to_move != you)
    }

    /// Your name, or player 1's, and then the other side's.
    pub fn names(self) -> [&'static str; 2] {
        if self.has_you() {
            ["You", "Computer"]
        } else {
            ["Player 1", "Player 2"]
        }
    }
}

/// Who makes the first move against the computer.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Starter {
    /// You do
    #[default]
    Me,
    /// The computer does
    Computer,
    /// A coin decides
    Random,
    /// You choose after seeing the piles
    Ask,
}

impl Starter {
    /// Who starts if the person plays this side.
    pub fn of(you: Player) -> Self {
        match you {
            Player::First => Self::Me,
            Player::Second => Self::Computer,
        }
    }

    /// The side that the person plays, or `None` if they must be asked.
    pub fn side(self, rng: &mut SeededRng) -> Option<Player> {
        match self {
            Self::Me => Some(Player::First),
            Self::Computer => Some(Player::Second),
            Self::Random => Some(Player::after(rng.random_range(0..2))),
            Self::Ask => None,
        }
    }
}

/// A clock, a match of several games, or both. A contest has no hints and no undo.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contest {
    /// Each person's time for a whole game, in seconds.
    pub clock: Option<u32>,
    /// The wins that take the match.
    pub wins: Option<u32>,
}

pub const NO_CLOCK: &str = "Plain mode has no clock, so take your time.";

impl Contest {
    /// The contest that the menus offer first.
    pub const USUAL: Self = Self {
        clock: Some(60),
        wins: Some(3),
    };

    pub fn is_on(self) -> bool {
        self != Self::default()
    }

    /// A contest that had only a clock goes on as a match of one game.
    pub fn without_a_clock(self) -> Self {
        Self {
            clock: None,
            wins: self.wins.or(Some(1)),
        }
    }

    pub fn is_won_by(self, wins: usize) -> bool {
        self.wins.is_some_and(|needed| wins >= needed as usize)
    }
}

/// "first to 3 wins, 1:00 on the clock for each game"
impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wins = self
            .wins
            .map(|wins| format!("first to {}", count(wins, "win")));
        let clock = self.clock.map(|seconds| {
            let time = minutes(Duration::from_secs(seconds.into()));
            format!("{time} on the clock for each game")
        });
        f.write_str(&join(wins.into_iter().chain(clock), ", "))
    }
}

/// Whether a move is acted out on the board.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    #[default]
    On,
    Off,
}
