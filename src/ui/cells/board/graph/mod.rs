//! A graph: whole where its edges can be followed, and otherwise the part that matters.

mod diagram;
mod label;
mod neighbourhood;

use std::collections::HashMap;

use diagram::NodeBorder;
use label::Labels;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::steer::steer;
use super::table;
use crate::game::Convention;
use crate::game::figure::{Coverage, Direction, GraphPicture, NodeRole, Part};
use crate::game::ruleset::NimPile;
use crate::text::shorten_list;
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, middle};
use crate::ui::cells::theme;
use crate::ui::page::Scene;

const LEAST_WIDTH: u16 = 12;
const LEAST_HEIGHT: u16 = 4;
const LEAST_HEIGHT_FOR_BOXES: u16 = 18;
/// More room makes a graph no clearer, and its wires far slower to find.
const MAX_WIDTH: u16 = 180;
const MAX_HEIGHT: u16 = 50;

/// Where the node with each label is drawn.
pub type NodePlaces = HashMap<u64, Position>;

/// Draws nothing unless every edge can be followed. `pile` is the index of the pile pictured.
pub fn draw_whole(
    scene: &Scene,
    pile: usize,
    graph: &GraphPicture,
    canvas: &mut Canvas,
    area: Rect,
) -> Option<NodePlaces> {
    let (area, foot) = divide(scene, graph, area).filter(|_| graph.extent == Coverage::Whole)?;
    let labels = Labels::new(scene, pile, graph, area.width);

    // The nodes that are gone keep their places if there is room, so that the rest stay put.
    let all: Vec<usize> = (0..graph.nodes.len()).collect();
    let mut left = all.clone();
    left.retain(|&node| graph.nodes[node].role != NodeRole::Gone);
    let mut attempts = vec![(&all, NodeBorder::Brackets), (&left, NodeBorder::Brackets)];
    if area.height >= LEAST_HEIGHT_FOR_BOXES {
        attempts.insert(0, (&all, NodeBorder::Box));
    }
    let places = attempts
        .into_iter()
        .find_map(|(nodes, frame)| diagram::try_draw(graph, nodes, &labels, frame, canvas, area))?;

    draw(scene, pile, graph, canvas, foot);
    let place_of = |part: Part| match part {
        Part::Label(label) => places.get(&label).copied(),
        _ => None,
    };
    steer(scene, pile, place_of, canvas);
    Some(places)
}

/// Draws the node under the cursor and its neighbours.
pub fn draw_part(
    scene: &Scene,
    pile: usize,
    graph: &GraphPicture,
    canvas: &mut Canvas,
    area: Rect,
) {
    if let Some((area, foot)) = divide(scene, graph, area) {
        draw(scene, pile, graph, canvas, foot);
        let labels = Labels::new(scene, pile, graph, area.width);
        neighbourhood::draw(graph, &labels, canvas, area);
    }
}

/// The room for the graph and for its legend, if there is enough.
fn divide(scene: &Scene, graph: &GraphPicture, area: Rect) -> Option<(Rect, Rect)> {
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        return None;
    }
    let (above, foot) = cut_bottom(area, height(scene, graph, area.height));
    Some((middle(above, MAX_WIDTH, MAX_HEIGHT), foot))
}

/// The pieces get one row in so many, and at least one.
const SHARE_OF_ROWS: u16 = 7;
const MAX_ROWS: u16 = 4;
const LONGEST_NAME: usize = 19;
const GAP: &str = "   ";

/// How much is said of each piece.
#[derive(Clone, Copy)]
enum Detail {
    /// `{0-3} = Nim 2 ●●`
    Chips,
    /// `{0-3} = Nim 2`
    Name,
    /// `Nim 2`, in the piece's colour
    Value,
}

/// It stays the same throughout a game, so that the graph above does not move.
pub fn height(scene: &Scene, graph: &GraphPicture, room: u16) -> u16 {
    match graph.direction {
        Direction::Directed => 1,
        Direction::Undirected if scene.shows_values() => (room / SHARE_OF_ROWS).clamp(1, MAX_ROWS),
        Direction::Undirected => 0,
    }
}

pub fn draw(scene: &Scene, pile: usize, graph: &GraphPicture, canvas: &mut Canvas, area: Rect) {
    match graph.direction {
        Direction::Directed => draw_key(scene, canvas, area),
        Direction::Undirected => draw_pieces(scene, pile, canvas, area),
    }
}

fn draw_key(scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let key = if scene.working().is_some() {
        "Follow the arrows. =n is the value."
    } else {
        "Follow the arrows."
    };
    if key.len() <= area.width.into() {
        canvas.centre(area, 0, Line::styled(key, theme::MUTED));
    }
}

fn draw_pieces(scene: &Scene, pile: usize, canvas: &mut Canvas, area: Rect) {
    let position = scene.game.position();
    let pieces = scene.solved().nim_piles(&position.piles()[pile]);
    let Some(lines) = fullest_that_fits(&pieces, position.convention(), area) else {
        return;
    };
    let (_, area) = cut_bottom(area, cells(lines.len()));
    for (y, line) in (0..).zip(lines) {
        canvas.centre(area, y, line);
    }
}

/// Detail gives way first, and only then are pieces left out.
fn fullest_that_fits(
    pieces: &[NimPile],
    convention: Convention,
    area: Rect,
) -> Option<Vec<Line<'static>>> {
    let entries = |detail: Detail| -> Vec<Line<'static>> {
        let numbered = pieces.iter().enumerate();
        numbered
            .map(|(index, piece)| entry(piece, index, convention, detail))
            .collect()
    };
    for detail in [Detail::Chips, Detail::Name, Detail::Value] {
        if let Some(lines) = flow(entries(detail), area) {
            return Some(lines);
        }
    }
    (1..pieces.len()).rev().find_map(|shown| {
        let mut entries = entries(Detail::Value);
        entries.truncate(shown);
        let more = format!("+{} more", pieces.len() - shown);
        entries.push(Span::styled(more, theme::MUTED).into());
        flow(entries, area)
    })
}

/// Fills lines with whole entries, if `area` has room for them all.
fn flow(entries: Vec<Line<'static>>, area: Rect) -> Option<Vec<Line<'static>>> {
    let width = usize::from(area.width);
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + entry.width() <= width => {
                line.push_span(GAP);
                line.extend(entry);
            }
            _ if entry.width() <= width => lines.push(entry),
            _ => return None,
        }
    }
    (lines.len() <= area.height.into()).then_some(lines)
}

fn entry(piece: &NimPile, index: usize, convention: Convention, detail: Detail) -> Line<'static> {
    let colour = theme::piece(index).bold();
    let name = Span::styled(shorten_list(&piece.name, LONGEST_NAME), colour);
    let equals = table::equals(&[piece.value], convention);
    match detail {
        Detail::Chips => {
            let chips = table::chips(&[piece.value], convention);
            [name, equals].into_iter().chain(chips).collect()
        }
        Detail::Name => vec![name, equals].into(),
        Detail::Value => Span::styled(table::worth(&[piece.value], convention), colour).into(),
    }
}
