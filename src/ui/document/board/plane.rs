//! A picture whose pieces stand at points, over lines that are drawn in SVG.

use std::fmt::{self, Display};

use super::piece::Pieces;
use crate::game::figure::Part;
use crate::ui::document::element::{Element, element};
use crate::ui::page::steer::{Place, by_places};

/// The arrows tell places apart to this fraction of a piece.
const STEERING_STEPS: f64 = 10.0;

/// In pieces, from the top left corner.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance_to(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The point that is `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        Self {
            x: self.x + share * (other.x - self.x),
            y: self.y + share * (other.y - self.y),
        }
    }

    /// Puts the middle of an element here.
    pub fn place(self, piece: Element) -> Element {
        piece
            .set("--x", format!("{:.2}", self.x))
            .set("--y", format!("{:.2}", self.y))
    }
}

/// As an SVG path has it.
impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} {:.2}", self.x, self.y)
    }
}

/// `corner` is opposite the top left.
pub fn plane(corner: Point, lines: Vec<Element>, pieces: Vec<Element>) -> Element {
    let drawing = element("svg", "")
        .set("viewBox", format!("0 0 {corner}"))
        .set("aria-hidden", true);
    corner
        .place(element("div", "plane"))
        .with(drawing.with_all(lines))
        .with_all(pieces)
}

/// Makes the arrows go the way that they point among the labels of the pile at index `pile`.
pub fn steer(pieces: &mut Pieces, pile: usize, point_of: impl Fn(u64) -> Option<Point>) {
    let place_of = |part: Part| {
        let Part::Label(label) = part else {
            return None;
        };
        let Point { x, y } = point_of(label)?;
        Some(Place {
            x: (x * STEERING_STEPS) as i32,
            y: (y * STEERING_STEPS) as i32,
        })
    };
    pieces
        .writer
        .steers
        .extend(by_places(pieces.scene, pile, place_of));
}
