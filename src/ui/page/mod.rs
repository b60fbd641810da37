//! What a screen shows, as data. A page says what each block means, and a renderer decides how the
//! block looks.

mod chart;
mod commentary;
pub mod groups;
mod picture;
pub mod row;
mod scene;
pub mod steer;
mod table;
mod text;

use std::ops::Range;
use std::time::Duration;

use super::input::{Action, Binding, Field};
use crate::game::Position;
use crate::learn::lesson::Step;

pub use chart::{Chart, ChartRow, RowLabels};
pub use commentary::{note_on_period, rules_and_legend, verdict_line};
pub use picture::{
    Day, FactCell, MapFocus, Picture, SlateCursor, Trend, VoteBar, square_tone, stars, step_tone,
};
pub use scene::{ChipMark, Person, Scene, Sides, Stake, title};
pub use table::{Cell, Column, ColumnKind, Row, Setting, Table, TableKind};
pub use text::{Text, Tone, Toned, key_or_button, labelled, press, with_terms};

#[derive(Default)]
pub struct Page<'a> {
    pub title: String,
    /// Follows the title, and is the last part to be cut: a game's goal, for example.
    pub subtitle: String,
    /// A score or a count beside the title.
    pub aside: Text,
    /// The aside in fewer words, if there is a shorter way to say it.
    pub short_aside: Option<String>,
    /// Words to be read first. Where they cannot share the window with the blocks, they are
    /// shown alone until Enter is pressed.
    pub preface: Text,
    /// How far the reader has come, shown under a preface that has the window to itself.
    pub progress: Text,
    /// From top to bottom.
    pub blocks: Vec<Block<'a>>,
    pub spread: Spread,
    /// Whether the page has a line that is there to be selected and copied.
    pub has_text_to_copy: bool,
    /// The question that an answer on this page would be to.
    pub question: Option<QuestionId>,
}

/// Tells a question from the one before it, even if they read the same.
#[derive(Clone, Copy, Hash)]
pub struct QuestionId {
    pub turn: u64,
    pub asked_at: Duration,
}

/// How much of a large window a page takes.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// Little enough to be read at one glance.
    #[default]
    Compact,
    Wide,
    Full,
    /// The whole window, on an unattended screen whose pages turn by themselves.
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

    pub fn aside(mut self, aside: impl Into<Text>) -> Self {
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

    pub fn with_text_to_copy(mut self) -> Self {
        self.has_text_to_copy = true;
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
    /// A warning that is shown until the next key.
    pub notice: Option<&'a str>,
    /// A page that lies over the other, with keys of its own.
    pub dialog: Option<(Page<'a>, Vec<Binding>)>,
}

pub struct Block<'a> {
    pub content: Content<'a>,
    pub priority: Priority,
    pub sizing: Sizing,
}

impl Block<'_> {
    pub fn paged(self) -> Self {
        self.with_priority(Priority::Paged)
    }

    pub fn optional(self) -> Self {
        self.with_priority(Priority::Optional)
    }

    pub fn decoration(self) -> Self {
        self.with_priority(Priority::Decoration)
    }

    fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    pub fn fill(mut self) -> Self {
        self.sizing = Sizing::Fill;
        self
    }

    pub fn broad(mut self) -> Self {
        self.sizing = Sizing::Broad;
        self
    }

    pub fn steady(mut self) -> Self {
        self.sizing = Sizing::Steady;
        self
    }

    pub fn preview(mut self) -> Self {
        self.sizing = Sizing::Preview;
        self.decoration()
    }
}

impl<'a> From<Content<'a>> for Block<'a> {
    fn from(content: Content<'a>) -> Self {
        Self {
            content,
            priority: Priority::Essential,
            sizing: Sizing::Natural,
        }
    }
}

impl<'a, B: Into<Self>> From<Option<B>> for Block<'a> {
    fn from(block: Option<B>) -> Self {
        block.map_or_else(nothing, Into::into)
    }
}

impl From<Text> for Block<'_> {
    fn from(text: Text) -> Self {
        paragraph(text)
    }
}

impl<'a> From<LabelledField<'a>> for Block<'a> {
    fn from(input: LabelledField<'a>) -> Self {
        Content::Input(input).into()
    }
}

impl<'a> From<Table<'a>> for Block<'a> {
    fn from(table: Table<'a>) -> Self {
        Content::Table(table).into()
    }
}

/// What becomes of a block when there is too little room for all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// The block is always shown.
    Essential,
    /// The block moves to a later page.
    Paged,
    /// The block is left out. Of several optional blocks, the later ones stay.
    Optional,
    /// The block is left out first, and is never read aloud.
    Decoration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sizing {
    /// The block takes the room that its content can use.
    Natural,
    /// The block also takes whatever room is left over.
    Fill,
    /// Like `Fill`, but the block has a neighbour beside it only in a wide window.
    Broad,
    /// The block's room does not depend on its content, so that nothing around it jumps.
    Steady,
    /// Steady, and never large: a picture of the entry that a menu's cursor is on.
    Preview,
}

pub enum Content<'a> {
    /// A word or a number in large type, in the best wording that fits on one line.
    Headline(Vec<String>, Tone),
    /// Words in large type, on as many lines as they take.
    Poster(String, Tone),
    /// Words in large type that change often, so their room does not depend on them.
    Banner(String, Tone),
    /// Words that go with the block beside them.
    Caption(Text),
    Paragraph(Text),
    /// A few words that must stay on one line.
    OneLine(Text),
    /// A caption that changes often, such as feedback.
    Remark(Text),
    /// A caption about the entry that a menu's cursor is on.
    Description(Text),
    /// The words under a board or a figure, which say what to do now.
    Status(Box<Block<'a>>),
    /// A line that the key for copying copies.
    LineToCopy(String),
    Input(LabelledField<'a>),
    Table(Table<'a>),
    /// A table on its side: the names of its rows, and then its columns, of which the first matter most.
    Strip(Vec<&'static str>, Vec<Vec<Text>>),
    /// A few words, and the buttons that follow them.
    Buttons(Text, Vec<Button>),
    /// A share from 0 to 1.
    Meter(f64, Tone),
    Board(Box<Scene<'a>>, Telling),
    /// The first block while the scene's last move is acted out, and then the second.
    Ending(Box<Scene<'a>>, Box<[Block<'a>; 2]>),
    Picture(Picture<'a>),
    Section(String, Box<Block<'a>>),
    /// One above another, with space between.
    Stack(Vec<Block<'a>>),
    /// One above another, close together.
    Group(Vec<Block<'a>>),
    /// Beside each other, or in a stack where the window is too narrow.
    SideBySide(Vec<Block<'a>>),
    /// Ways to show one thing, the fullest first.
    FirstThatFits(Vec<Block<'a>>),
}

/// How much a board tells of its game.
pub enum Telling {
    /// Only the position.
    Still,
    /// The board acts out each move.
    Moves,
    /// The board also has a line on the last move, and on who can win.
    News,
    /// The board has as much commentary as fits, above these words.
    Commentary(Text),
}

pub struct LabelledField<'a> {
    pub field: &'a Field,
    /// The words before the field.
    pub label: Text,
    /// The characters that are at fault.
    pub fault: Option<Range<usize>>,
}

pub struct Button {
    /// The key that does the same, as printed.
    pub key: String,
    pub label: Text,
    pub action: Action,
    /// Whether the button stands for what is being shown.
    pub is_current: bool,
}

impl Button {
    pub fn for_key(binding: &Binding, label: impl Into<Text>) -> Self {
        Self {
            key: binding.cap(),
            label: label.into(),
            action: binding.action,
            is_current: false,
        }
    }
}

/// An empty block, which takes no room.
pub fn nothing<'a>() -> Block<'a> {
    group([])
}

pub fn headline<'a>(words: impl Into<String>, tone: Tone) -> Block<'a> {
    Content::Headline(vec![words.into()], tone).into()
}

pub fn poster<'a>(words: impl Into<String>, tone: Tone) -> Block<'a> {
    Content::Poster(words.into(), tone).into()
}

pub fn banner<'a>(words: impl Into<String>, tone: Tone) -> Block<'a> {
    Content::Banner(words.into(), tone).into()
}

pub fn caption<'a>(text: impl Into<Text>) -> Block<'a> {
    Content::Caption(text.into()).into()
}

pub fn paragraph<'a>(text: impl Into<Text>) -> Block<'a> {
    Content::Paragraph(text.into()).into()
}

pub fn one_line<'a>(text: impl Into<Text>) -> Block<'a> {
    Content::OneLine(text.into()).into()
}

pub fn remark<'a>(text: impl Into<Text>) -> Block<'a> {
    Content::Remark(text.into()).into()
}

pub fn description<'a>(text: impl Into<Text>) -> Block<'a> {
    Content::Description(text.into()).into()
}

pub fn status<'a>(words: impl Into<Block<'a>>) -> Block<'a> {
    Content::Status(Box::new(words.into())).into()
}

/// The body of a page with one thing to say: the end of a drill, for example.
pub fn announcement<'a>(words: impl Into<String>, tone: Tone, more: impl Into<Text>) -> Block<'a> {
    stack([headline(words, tone), caption(more)])
}

/// A field with no label.
pub fn blank(field: &Field) -> Block<'_> {
    let label = Text::default();
    LabelledField {
        field,
        label,
        fault: None,
    }
    .into()
}

pub fn buttons<'a>(lead: impl Into<Text>, buttons: impl IntoIterator<Item = Button>) -> Block<'a> {
    Content::Buttons(lead.into(), Vec::from_iter(buttons)).into()
}

pub fn meter<'a>(share: f64, tone: Tone) -> Block<'a> {
    Content::Meter(share, tone).into()
}

pub fn board(scene: Scene, telling: Telling) -> Block {
    Content::Board(Box::new(scene), telling).into()
}

/// `epilogue` takes the place of `game` once the last move of `scene` has been acted out.
pub fn ending<'a>(scene: Scene<'a>, game: Block<'a>, epilogue: Block<'a>) -> Block<'a> {
    Content::Ending(Box::new(scene), Box::new([game, epilogue])).into()
}

pub fn picture(picture: Picture) -> Block {
    Content::Picture(picture).into()
}

pub fn section<'a>(title: impl Into<String>, block: impl Into<Block<'a>>) -> Block<'a> {
    Content::Section(title.into(), Box::new(block.into())).into()
}

pub fn stack<'a>(blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Content::Stack(Vec::from_iter(blocks)).into()
}

pub fn group<'a>(blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Content::Group(Vec::from_iter(blocks)).into()
}

pub fn side_by_side<'a>(blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Content::SideBySide(Vec::from_iter(blocks)).into()
}

pub fn first_that_fits<'a>(blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Content::FirstThatFits(Vec::from_iter(blocks)).into()
}

/// A step's board, for the list that it is chosen from. It reveals no more than the step will.
pub fn step_board<'a>(step: &Step) -> Block<'a> {
    let start = step.task.as_ref().map(|(_, start)| start.clone());
    start
        .map(|start| picture(Picture::Preview(start, step.reveal.as_a_preview())))
        .into()
}
