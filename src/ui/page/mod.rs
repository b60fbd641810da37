//! What a screen shows, as data. It says what each block means, and a renderer decides how it looks.

mod block;
mod commentary;
mod picture;
mod scene;
mod sides;
mod table;
mod text;

pub use block::*;
pub use commentary::{note_on_period, rules_and_legend, verdict_line};
pub use picture::{Day, FactCell, Picture, SlateCursor, Trend, VoteBar, stars, state_tone};
pub use scene::{Scene, title};
pub use sides::{Person, Sides, Stake};
pub use table::{Cell, Column, ColumnKind, Row, Table, TableKind};
pub use text::{Text, Tone, Toned, labelled, with_terms};

use crate::game::Position;
use crate::ui::input::Binding;

#[derive(Default)]
pub struct Page<'a> {
    pub title: String,
    /// It follows the title, and is the last part to be cut: a game's goal, for example.
    pub subtitle: String,
    /// A score or a count beside the title.
    pub aside: String,
    /// The aside in fewer words, if there is a shorter way to say it.
    pub short_aside: Option<String>,
    /// Words to be read first. Where they cannot share the window with the blocks, they are
    /// shown alone until Enter is pressed.
    pub preface: Text,
    /// From top to bottom.
    pub blocks: Vec<Block<'a>>,
    pub spread: Spread,
}

/// How much of a large window a page takes.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// Little enough to be read at one glance.
    #[default]
    Compact,
    Wide,
    Full,
    /// All of it, on a screen that nobody is at, so that its pages turn by themselves.
    Wall,
}

impl<'a> Page<'a> {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// Titled with the position's game and its goal.
    pub fn of_a_game(lead: &str, position: &Position) -> Self {
        Self::new(format!("{lead}{}", position.title()))
            .subtitle(position.goal())
            .spread(Spread::Full)
    }

    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.subtitle = subtitle.into();
        self
    }

    pub fn aside(mut self, aside: impl Into<String>) -> Self {
        self.aside = aside.into();
        self
    }

    pub fn short_aside(mut self, aside: impl Into<String>) -> Self {
        self.short_aside = Some(aside.into());
        self
    }

    pub fn preface(mut self, preface: Text) -> Self {
        self.preface = preface;
        self
    }

    pub fn spread(mut self, spread: Spread) -> Self {
        self.spread = spread;
        self
    }

    /// Adds a block under those so far.
    pub fn with(mut self, block: impl Into<Block<'a>>) -> Self {
        self.blocks.push(block.into());
        self
    }

    pub fn full_title(&self) -> String {
        match self.subtitle.as_str() {
            "" => self.title.clone(),
            subtitle => format!("{} · {subtitle}", self.title),
        }
    }
}

/// A page with all that the app puts around it. This is what a renderer is given.
pub struct Window<'a> {
    pub page: Page<'a>,
    /// Whether the page's preface has been read.
    pub has_read_preface: bool,
    /// The keys that work, most useful first.
    pub keys: Vec<Binding>,
    /// The characters that an answer needs, for someone with only a mouse.
    pub symbols: &'static str,
    /// The teacher's message, and any trouble with the class.
    pub news: Text,
    /// It is shown until the next key.
    pub notice: Option<&'a str>,
    /// A page that lies over the other, with keys of its own.
    pub dialog: Option<(Page<'a>, Vec<Binding>)>,
}
