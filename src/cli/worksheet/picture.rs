//! A position's grids, graphs and drawings, in SVG. The unit is a millimetre.

use std::f64::consts::TAU;

use crate::game::figure::{
    Coords, Coverage, Direction, Drawing, GraphPicture, Grid, NodeRole, Numbering, PilePicture,
    Square, Tile, Token, TokenKind,
};
use crate::game::{Pile, Position, Shape};
use crate::learn::narration;
use crate::store::html::text;
use crate::text::{join, width};

/// More pictures would not leave an exercise on one page.
const MAX_PICTURES: usize = 3;
const LONGEST_SIDE: u64 = 15;
const SQUARE: u64 = 6;
const MAX_NODES: usize = 16;
/// A longer name does not fit in its node.
const LONGEST_NAME: usize = 3;
const NODE_RADIUS: f64 = 3.2;
/// The nodes stand on a circle, this far apart, so no edge can pass through one.
const NODE_PITCH: f64 = 16.0;
const LEAST_RADIUS: f64 = 14.0;
const ARROWHEAD: f64 = 2.4;
/// The room for one branch, and the most that a drawing may take.
const BRANCH: f64 = 12.0;
const LARGEST_DRAWING: Coords = Coords {
    x: 12.0,
    height: 7.0,
};
const POINTS_A_BRANCH: u8 = 12;
const JOINT_RADIUS: f64 = 0.7;
/// The distance from a branch to its number.
const LABEL_OFFSET: f64 = 2.2;

/// Where a pile has a picture that is too large, its words take the picture's place.
pub fn pictures(position: &Position) -> String {
    let mut all: Vec<String> = Vec::new();
    for (number, pile) in (1..).zip(position.piles()) {
        let drawn = match pile.picture() {
            None => continue,
            Some(_) if all.len() >= MAX_PICTURES => None,
            Some(PilePicture::Grid(grid)) => grid_of_cells(&grid),
            Some(PilePicture::Graph(graph)) => graph_diagram(&graph, pile, position),
            Some(PilePicture::Drawing(drawing)) => branches(&drawing),
        };
        let words = || {
            let told = narration::of_map(pile);
            let told = told.or_else(|| pile.rule().ruleset().narrate(number, pile.state()))?;
            Some(format!("<p>{}</p>", text(told)))
        };
        all.extend(drawn.or_else(words).filter(|html| !all.contains(html)));
    }
    join(all, "")
}

fn svg(width: f64, height: f64, shapes: &str) -> String {
    format!(
        r#"<svg width="{width:.0}mm" height="{height:.0}mm" viewBox="0 0 {width:.0} {height:.0}">{shapes}</svg>"#
    )
}

fn label(x: f64, y: f64, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, text(words))
}

fn grid_of_cells(grid: &Grid) -> Option<String> {
    let Square { x: right, y: last } = grid.corner;
    if right.max(last) > LONGEST_SIDE {
        return None;
    }
    // The numbers take one more column on the left, and one more row beneath.
    let middle = |index: u64| (index * SQUARE) as f64 + SQUARE as f64 / 2.0;
    let row = |y: u64| match grid.numbering {
        Numbering::Coordinates => last - y,
        Numbering::RowsAndColumns => y,
    };
    let mut shapes = String::new();
    for x in 0..=right {
        shapes += &label(middle(x + 1), middle(last + 1), &grid.number(x).to_string());
        for y in 0..=last {
            let (left, above) = ((x + 1) * SQUARE, row(y) * SQUARE + 1);
            let class = match (grid.cell)(Square { x, y }).tile {
                Tile::Board => "",
                Tile::Chocolate | Tile::Bitten => "chocolate",
                Tile::Gone => continue,
            };
            shapes += &format!(
                r#"<rect class="{class}" x="{left}" y="{above}" width="{SQUARE}" height="{SQUARE}"/>"#
            );
        }
    }
    for y in 0..=last {
        shapes += &label(middle(0), middle(row(y)) + 1.0, &grid.number(y).to_string());
    }
    let Token { kind, at } = grid.token;
    let letter = match kind {
        TokenKind::Queen => "Q",
        TokenKind::Counter => "●",
        TokenKind::Poison => "☠",
    };
    shapes += &label(middle(at.x + 1), middle(row(at.y)) + 1.0, letter);
    let side = |last: u64| ((last + 2) * SQUARE + 1) as f64;
    Some(svg(side(right), side(last), &shapes))
}

fn branches(drawing: &Drawing) -> Option<String> {
    let Coords { x: across, height } = drawing.corner;
    if across > LARGEST_DRAWING.x || height > LARGEST_DRAWING.height {
        return None;
    }
    let (width, ground) = ((across + 1.0) * BRANCH, (height + 0.5) * BRANCH);
    let place = |at: Coords| ((at.x + 0.5) * BRANCH, ground - at.height * BRANCH);
    let mut shapes = format!(r#"<polyline points="0,{ground:.1} {width:.1},{ground:.1}"/>"#);
    for branch in &drawing.branches {
        let shares = (0..=POINTS_A_BRANCH).map(|it| f64::from(it) / f64::from(POINTS_A_BRANCH));
        let points = shares.map(|share| place(branch.at(share)));
        let points = join(points.map(|(x, y)| format!("{x:.1},{y:.1}")), " ");
        shapes += &format!(r#"<polyline fill="none" points="{points}"/>"#);
        let (x, y) = place(branch.at(0.5));
        let Coords {
            x: across,
            height: up,
        } = branch.label_side.step();
        let number = branch.label.to_string();
        shapes += &label(x + across * LABEL_OFFSET, y - up * LABEL_OFFSET, &number);
    }
    for joint in drawing.joints.iter().filter(|it| it.at.height > 0.0) {
        let (x, y) = place(joint.at);
        shapes += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{JOINT_RADIUS}"/>"#);
    }
    Some(svg(width, ground + 1.0, &shapes))
}

/// The tokens of all the piles on one directed graph are ringed.
fn graph_diagram(graph: &GraphPicture, pile: &Pile, position: &Position) -> Option<String> {
    let (Shape::Vertex(members) | Shape::Set(members)) = pile.rule().shape() else {
        return None;
    };
    let names = Vec::from_iter(
        graph
            .nodes
            .iter()
            .map(|it| members.label(it.label).to_string()),
    );
    let fits = names.len() <= MAX_NODES && names.iter().all(|it| width(it) <= LONGEST_NAME);
    if !fits || graph.extent != Coverage::Whole {
        return None;
    }
    let radius = LEAST_RADIUS.max(NODE_PITCH * names.len() as f64 / TAU);
    let centre = radius + 2.0 * NODE_RADIUS;
    let place = |index: usize| {
        let angle = TAU * (index + 1) as f64 / names.len() as f64;
        (centre - radius * angle.sin(), centre - radius * angle.cos())
    };
    let is_there = |index: usize| graph.nodes[index].role != NodeRole::Gone;
    let is_directed = graph.direction == Direction::Directed;
    let has_token = |vertex: u64| {
        let mut piles = position.piles().iter();
        is_directed && piles.any(|other| other.rule() == pile.rule() && other.numbers() == [vertex])
    };

    let mut shapes = String::new();
    for edge in graph
        .edges
        .iter()
        .filter(|it| is_there(it.from) && is_there(it.to))
    {
        shapes += &line(place(edge.from), place(edge.to), graph.direction);
    }
    for index in (0..names.len()).filter(|&index| is_there(index)) {
        let (x, y) = place(index);
        let class = if has_token(graph.nodes[index].label) {
            "token"
        } else {
            ""
        };
        shapes +=
            &format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{NODE_RADIUS}"/>"#);
        shapes += &label(x, y, &names[index]);
    }
    Some(svg(2.0 * centre, 2.0 * centre, &shapes))
}

/// Draws an edge from the middle of one node to the rim of another.
fn line((x, y): (f64, f64), (end_x, end_y): (f64, f64), direction: Direction) -> String {
    let angle = (y - end_y).atan2(x - end_x);
    let from_end = |distance: f64, turn: f64| {
        let (across, down) = ((angle + turn).cos(), (angle + turn).sin());
        format!(
            "{:.1},{:.1}",
            end_x + distance * across,
            end_y + distance * down
        )
    };
    let tip = from_end(NODE_RADIUS, 0.0);
    let mut shapes = format!(r#"<polyline points="{x:.1},{y:.1} {tip}"/>"#);
    if direction == Direction::Directed {
        let [left, right] = [-0.15, 0.15].map(|turn| from_end(NODE_RADIUS + ARROWHEAD, turn));
        shapes += &format!(r#"<polygon points="{tip} {left} {right}"/>"#);
    }
    shapes
}
