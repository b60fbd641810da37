//! How a pile looks, and how a move is built from its parts, as plain data.
//!
//! A game fills these in, and `ui` draws them and takes keys and clicks without knowing the game.

use std::ops::Range;

use super::{Pile, Remains, State};

/// What a game is told when it is asked for a figure.
pub struct View<'a> {
    /// The pile that this one came from, as the game began.
    pub start: &'a State,
    pub now: &'a State,
    /// A legal move on this pile, to show before it is made.
    pub preview: Option<Remains>,
    /// The other piles that have the same rule.
    pub others: Vec<&'a State>,
}

/// A pile's own row of the board. Every pile has one, and it fits any window.
pub enum Lane {
    /// One or more stacks of chips. Stack `n` belongs to track `n`.
    Chips(Vec<Stack>),
    /// A row that keeps its place in the starting row, gaps and all.
    Pins(Pins),
    /// A few words, then numbers to choose from, each a [`Part::Label`].
    Menu(Menu),
}

pub struct Stack {
    pub at_start: u64,
    pub now: u64,
    /// How many the previewed move leaves.
    pub staying: u64,
    pub grouping: Grouping,
}

/// How chips are arranged once the reveal stage shows groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Loose,
    PowersOfTwo,
}

pub struct Pins {
    pub at_start: u64,
    pub standing: u64,
    /// Those that the previewed move knocks down, counted from the left of those standing.
    pub falling: Range<u64>,
}

pub struct Menu {
    pub subject: String,
    pub numbers: Vec<u64>,
    /// The numbers that make the previewed move.
    pub chosen: Vec<u64>,
}

/// A larger drawing of one pile, shown beside the lanes where there is room.
pub enum Picture {
    Grid(Grid),
    Graph(Graph),
}

/// A chessboard, on which a queen at (x, y) is the pile that holds that pair.
pub struct Grid {
    /// The last square, opposite (0, 0).
    pub corner: Square,
    pub piece: Square,
    pub target: Option<Square>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    pub x: u64,
    pub y: u64,
}

impl Square {
    pub fn of(pair: &State) -> Self {
        let (x, y) = pair.pair();
        Self { x, y }
    }

    pub fn state(self) -> State {
        State::Pair(self.x, self.y)
    }
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub direction: Direction,
    pub extent: Extent,
    /// The node whose neighbourhood is shown if the whole cannot be.
    pub focus: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Directed,
    Undirected,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Only what is near the focus, of a graph that is far too large to draw.
    Excerpt,
}

/// Its ends are indices of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

/// A click on it is a [`Part::Label`].
pub struct Node {
    pub label: u64,
    pub role: Role,
    /// Which of the pile's independent pieces it is in, which gives it its colour.
    pub piece: Option<usize>,
    /// The pile whose value is written beside it.
    pub stands_for: Option<State>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// It holds this pile's token.
    Token,
    OtherToken,
    /// The token can go to it.
    Reachable,
    /// Choosing it makes the previewed move.
    Chosen,
    /// The previewed move removes it too.
    Leaving,
    /// It has been removed, and its edges with it.
    Gone,
}

/// Something in a figure that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// A chip, named by how many are taken when it and those after it go.
    Chip {
        stack: usize,
        amount: u64,
    },
    /// A pin, counted from the left of its row.
    Pin(u64),
    Square(Square),
    /// A node of a graph, or a number of a menu.
    Label(u64),
}

/// One place for the cursor.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The move so far. It is always legal, so it can be previewed and played as it stands.
    pub leaves: Remains,
    /// Typing this selects it.
    pub number: u64,
    /// Clicking one of these selects it.
    pub parts: Vec<Part>,
}

/// The choices that the left and right arrows go through. Up and down go from track to track.
pub type Track = Vec<Choice>;

impl Pile {
    /// Its picture as it stands alone, with no move previewed.
    pub(crate) fn picture(&self) -> Option<Picture> {
        self.rule().ruleset().picture(&self.at_rest())
    }

    /// The same for its lane.
    pub(crate) fn lane(&self) -> Lane {
        self.rule().ruleset().lane(&self.at_rest())
    }

    fn at_rest(&self) -> View<'_> {
        View {
            start: self.state(),
            now: self.state(),
            preview: None,
            others: Vec::new(),
        }
    }
}
