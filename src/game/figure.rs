//! How a pile looks, and how a move is built from its parts, as plain data.
//!
//! A game fills these in, and `ui` draws them and takes keys and clicks without knowing the game.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::Size;

/// A pile in its context, from which its game makes a figure.
pub struct PileView<'a> {
    /// The pile that this one came from, as the game began.
    pub start: &'a Size,
    pub now: &'a Size,
    /// A legal move on this pile, to show before it is made.
    pub preview: Option<Size>,
    /// The other piles that have the same rule.
    pub others: Vec<&'a Size>,
}

impl PileView<'_> {
    /// What the previewed move leaves, in a game that never splits a pile.
    pub fn after(&self) -> &Size {
        self.preview.as_ref().unwrap_or(self.now)
    }
}

/// A pile's own row of the board. Every pile has one, and it fits any window.
pub enum Lane {
    /// One or more stacks of chips. Stack `n` belongs to track `n`.
    Chips(Vec<Stack>),
    /// A row that keeps its place in the starting row, gaps and all.
    Pins(Pins),
    /// A few words, then numbers to choose from, each a [`Part::Label`].
    Menu(NumberMenu),
    /// A flight of steps with chips on them, the lowest first.
    Steps(Vec<Stair>),
    Strip(Strip),
}

pub struct Stack {
    pub at_start: u64,
    pub now: u64,
    /// How many chips the previewed move leaves.
    pub staying: u64,
    pub grouping: Grouping,
}

/// How chips are arranged once the reveal stage shows groups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Grouping {
    Loose,
    PowersOfTwo,
    /// The chips lie in runs of these sizes, from the left. No pile of this game will have more
    /// than `most` runs.
    Runs {
        sizes: Vec<u64>,
        most: u64,
    },
}

pub struct Stair {
    /// The most chips that the step can ever hold.
    pub most: u64,
    pub now: u64,
    /// The count after the previewed move, which takes chips to the step below.
    pub after: u64,
    /// The step's index among the pile's Nim piles, if it is one.
    pub nim_pile: Option<usize>,
}

/// A row of places, numbered from 1. A click on one is a [`Part::Label`].
pub struct Strip {
    pub coins: Coins,
    pub length: u64,
    /// The places that have a coin, or show a head, in ascending order.
    pub now: Vec<u64>,
    /// The places that have a coin, or show a head, after the previewed move.
    pub after: Vec<u64>,
    /// One stretch for each of the pile's Nim piles, in their order.
    pub nim_piles: Vec<Stretch>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coins {
    /// Every place has a coin, which shows heads or tails.
    Turning,
    /// The coins move along empty squares.
    Sliding,
}

/// The places of a strip that make one Nim pile, and its size.
pub struct Stretch {
    pub places: RangeInclusive<u64>,
    pub value: u64,
}

pub struct Pins {
    pub at_start: u64,
    pub standing: u64,
    /// The pins that the previewed move knocks down, counted from the left of those standing.
    pub falling: Range<u64>,
    /// Where it parts two pins that both stay, as the number of pins on the left.
    pub splits: Vec<u64>,
    pub cuts: Cuts,
}

/// Whether a move may split a row and take nothing, so that it needs room between its pins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cuts {
    Never,
    Possible,
}

pub struct NumberMenu {
    pub subject: String,
    pub numbers: Vec<u64>,
    /// The numbers that make the previewed move.
    pub chosen: Vec<u64>,
}

/// A larger drawing of one pile, shown beside the lanes where there is room.
pub enum PilePicture {
    Grid(Grid),
    Graph(GraphPicture),
    Drawing(Drawing),
}

/// Branches that grow from the ground, which is the line at height 0.
pub struct Drawing {
    /// The corner opposite the origin. A unit is the room for one branch.
    pub corner: Coords,
    pub branches: Vec<Branch>,
    pub joints: Vec<Joint>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Coords {
    pub x: f64,
    pub height: f64,
}

/// A click on a branch is a [`Part::Label`].
pub struct Branch {
    pub label: u64,
    /// A cubic Bézier curve, from its lower end.
    pub curve: [Coords; 4],
    pub label_side: Side,
    pub role: NodeRole,
    /// The index of the independent piece that the branch is in.
    pub piece: usize,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    #[default]
    Above,
}

impl Side {
    /// One unit in this direction.
    pub fn step(self) -> Coords {
        let (x, height) = match self {
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
            Self::Above => (0.0, 1.0),
        };
        Coords { x, height }
    }
}

impl Branch {
    /// The point that is `share` of the way along the curve.
    pub fn at(&self, share: f64) -> Coords {
        let rest = 1.0 - share;
        let weights = [
            rest.powi(3),
            3.0 * rest * rest * share,
            3.0 * rest * share * share,
            share.powi(3),
        ];
        let mut point = Coords::default();
        for (weight, control) in weights.into_iter().zip(self.curve) {
            point.x += weight * control.x;
            point.height += weight * control.height;
        }
        point
    }
}

/// A point where branches meet or end. A joint on the ground stands for a whole piece.
pub struct Joint {
    pub at: Coords,
    pub role: NodeRole,
    pub piece: usize,
    /// The value of all that the joint holds up. The joints of a cycle share one value.
    pub value: Option<u64>,
}

/// A rectangle of squares, which a game fills in. A click on one is a [`Part::Square`].
pub struct Grid {
    /// The last square, opposite (0, 0).
    pub corner: Square,
    pub numbering: Numbering,
    /// A grid may have a million squares, so only those in view are asked for.
    pub cell: Box<dyn Fn(Square) -> GridCell>,
    pub token: Token,
    /// The square that makes the previewed move.
    pub target: Option<Square>,
}

/// Where (0, 0) is, and how the squares are numbered from there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// From 0 at the bottom left, as on a graph. A square stands for a pair of numbers.
    Coordinates,
    /// From 1 at the top left, as in a table.
    RowsAndColumns,
}

impl Grid {
    /// The number that is written beside a column or a row.
    pub fn number(&self, index: u64) -> u64 {
        index + u64::from(self.numbering == Numbering::RowsAndColumns)
    }
}

pub struct GridCell {
    pub tile: Tile,
    /// Whether the cursor may go to the square.
    pub is_in_play: bool,
    /// The pile that choosing the square would leave, if the square is to be marked as a trap.
    pub stands_for: Option<Size>,
}

/// What a square is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// A square of a chessboard.
    Board,
    Chocolate,
    /// Chocolate that the previewed move eats.
    Bitten,
    /// Nothing is there.
    Gone,
}

/// The thing that stands on a grid.
#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub at: Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A move takes her to the target.
    Queen,
    /// A plain piece, which a move also takes to the target.
    Counter,
    Poison,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub x: u64,
    pub y: u64,
}

impl Square {
    pub fn of(pair: &Size) -> Self {
        let (x, y) = pair.pair();
        Self { x, y }
    }

    pub fn state(self) -> Size {
        Size::Two(self.x, self.y)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

pub struct GraphPicture {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub direction: Direction,
    pub extent: Coverage,
    /// The node whose neighbourhood is shown if the whole cannot be.
    pub focus: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Directed,
    Undirected,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// The graph is far too large to draw, so only the nodes near the focus are given.
    Excerpt,
}

/// An edge's ends are indices of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

/// A click on a node is a [`Part::Label`].
pub struct Node {
    pub label: u64,
    pub role: NodeRole,
    /// The index of the independent piece that the node is in, which gives it its colour.
    pub piece: Option<usize>,
    /// The pile whose value is written beside the node.
    pub stands_for: Option<Size>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeRole {
    Plain,
    /// The node holds this pile's token.
    Token,
    OtherToken,
    /// The token can go to the node.
    Reachable,
    /// Choosing the node makes the previewed move.
    Chosen,
    /// The previewed move removes the node along with the chosen one.
    Leaving,
    /// The node has been removed, with its edges.
    Gone,
}

/// Something in a figure that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// A chip, named by how many are taken when it and those after it go.
    Chip {
        stack: usize,
        amount: u64,
    },
    /// A chip on a step, named in the same way. Steps are counted from 0.
    Step {
        step: usize,
        amount: u64,
    },
    /// A pin, counted from the left of its row.
    Pin(u64),
    /// The space between two pins, named by how many are on its left.
    Cut(u64),
    Square(Square),
    /// A node of a graph, a branch, a place, or a number of a menu.
    Label(u64),
}

/// One place for the cursor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// The move so far, which is always legal, so it can be previewed and played as it stands.
    pub leaves: Size,
    /// Typing this number selects the choice.
    pub number: u64,
    /// Clicking any of these parts selects the choice.
    pub parts: Vec<Part>,
}

impl Choice {
    /// A choice that is typed as `label`, and clicked where that label is drawn.
    pub fn of_label(leaves: Size, label: u64) -> Self {
        Self {
            leaves,
            number: label,
            parts: vec![Part::Label(label)],
        }
    }

    /// A choice that takes `amount` chips from one stack.
    pub fn of_chips(leaves: Size, stack: usize, amount: u64) -> Self {
        Self {
            leaves,
            number: amount,
            parts: vec![Part::Chip { stack, amount }],
        }
    }
}

/// The choices that the left and right arrows go through. Up and down go from track to track,
/// unless the tracks have handles.
pub type Track = Vec<Choice>;

/// A thing that is picked before its move is, as a coin is before its square.
pub struct Handle {
    /// The move, as far as picking the handle decides it: "slide the coin on square 5".
    pub words: String,
    /// Typing this number picks the handle.
    pub number: Option<u64>,
    /// Clicking this part picks the handle.
    pub part: Option<Part>,
}

impl Handle {
    /// A handle that is typed as `label`, and clicked where that label is drawn.
    pub fn of_label(words: String, label: u64) -> Self {
        Self {
            words,
            number: Some(label),
            part: Some(Part::Label(label)),
        }
    }
}
