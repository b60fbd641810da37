//! A graph: whole where its edges can be followed, and otherwise the part that matters.

mod diagram;
mod label;

use std::collections::HashMap;

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::steer;
use crate::game::Convention;
use crate::game::figure::{Coverage, Direction, Edge, GraphPicture, NodeRole, Part};
use crate::game::ruleset::NimPile;
use crate::text::{shorten_list, width};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, middle};
use crate::ui::cells::text::line;
use crate::ui::cells::theme;
use crate::ui::page::row;
use crate::ui::page::{Scene, Tone, Toned};
use crate::ui::scrolls::Axis;
use diagram::NodeBorder;
use label::Labels;

const MIN_WIDTH: u16 = 12;
const MIN_HEIGHT: u16 = 4;
const MIN_HEIGHT_FOR_BOXES: u16 = 18;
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
    let (area, foot) =
        split_off_legend(scene, graph, area).filter(|_| graph.extent == Coverage::Whole)?;
    let labels = Labels::new(scene, pile, graph, area.width);

    // The nodes that are gone keep their places if there is room, so that the rest stay put.
    let all: Vec<usize> = (0..graph.nodes.len()).collect();
    let mut left = all.clone();
    left.retain(|&node| graph.nodes[node].role != NodeRole::Gone);
    let mut attempts = vec![(&all, NodeBorder::Brackets), (&left, NodeBorder::Brackets)];
    if area.height >= MIN_HEIGHT_FOR_BOXES {
        attempts.insert(0, (&all, NodeBorder::Box));
    }
    let places = attempts.into_iter().find_map(|(nodes, border)| {
        diagram::try_draw(graph, nodes, &labels, border, canvas, area)
    })?;

    draw_legend(scene, pile, graph, canvas, foot);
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
    if let Some((area, foot)) = split_off_legend(scene, graph, area) {
        draw_legend(scene, pile, graph, canvas, foot);
        let labels = Labels::new(scene, pile, graph, area.width);
        draw_neighbourhood(graph, &labels, canvas, area);
    }
}

/// The room for the graph and for its legend, if there is enough.
fn split_off_legend(scene: &Scene, graph: &GraphPicture, area: Rect) -> Option<(Rect, Rect)> {
    if area.width < MIN_WIDTH || area.height < MIN_HEIGHT {
        return None;
    }
    let (above, foot) = cut_bottom(area, legend_height(scene, graph, area.height));
    Some((middle(above, MAX_WIDTH, MAX_HEIGHT), foot))
}

/// The legend of pieces gets one row for each this many of the graph's, and at least one.
const ROWS_PER_LEGEND_ROW: u16 = 7;
const MAX_LEGEND_ROWS: u16 = 4;
const LONGEST_PIECE_NAME: usize = 19;
const LEGEND_GAP: &str = "   ";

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

/// The legend's height is fixed throughout a game, so that the graph above does not move.
fn legend_height(scene: &Scene, graph: &GraphPicture, room: u16) -> u16 {
    match graph.direction {
        Direction::Directed => 1,
        Direction::Undirected if scene.shows_values() => {
            (room / ROWS_PER_LEGEND_ROW).clamp(1, MAX_LEGEND_ROWS)
        }
        Direction::Undirected => 0,
    }
}

fn draw_legend(scene: &Scene, pile: usize, graph: &GraphPicture, canvas: &mut Canvas, area: Rect) {
    match graph.direction {
        Direction::Directed => draw_key(scene, canvas, area),
        Direction::Undirected => draw_pieces(scene, pile, canvas, area),
    }
}

fn draw_key(scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let key = if scene.working().is_some() {
        "Each vertex has its value after the = sign."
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
            .map(|(index, piece)| legend_entry(piece, index, convention, detail))
            .collect()
    };
    for detail in [Detail::Chips, Detail::Name, Detail::Value] {
        if let Some(lines) = wrap_entries(entries(detail), area) {
            return Some(lines);
        }
    }
    (1..pieces.len()).rev().find_map(|shown| {
        let mut entries = entries(Detail::Value);
        entries.truncate(shown);
        let more = format!("+{} more", pieces.len() - shown);
        entries.push(Span::styled(more, theme::MUTED).into());
        wrap_entries(entries, area)
    })
}

/// Fills lines with whole entries, if `area` has room for them all.
fn wrap_entries(entries: Vec<Line<'static>>, area: Rect) -> Option<Vec<Line<'static>>> {
    let width = usize::from(area.width);
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + LEGEND_GAP.len() + entry.width() <= width => {
                line.push_span(LEGEND_GAP);
                line.extend(entry);
            }
            _ if entry.width() <= width => lines.push(entry),
            _ => return None,
        }
    }
    (lines.len() <= area.height.into()).then_some(lines)
}

fn legend_entry(
    piece: &NimPile,
    index: usize,
    convention: Convention,
    detail: Detail,
) -> Line<'static> {
    let colour = Tone::Piece(index);
    let named = shorten_list(&piece.name, LONGEST_PIECE_NAME).toned(colour)
        + row::equals(&[piece.value], convention);
    line(&match detail {
        Detail::Chips => named + row::as_chips(&[piece.value], convention),
        Detail::Name => named,
        Detail::Value => row::worth(&[piece.value], convention).toned(colour),
    })
}

/// The wire on each side of the spine that the branches leave from.
const STEM: &str = "───";
const BRANCH: &str = "──";
const BRACKETS: [char; 2] = ['(', ')'];
const NEIGHBOURHOOD_WIDTH: u16 = 48;
/// Long names widen the neighbourhood to this many labels.
const LABELS_ACROSS: u16 = 5;
const PARTIAL_NOTE: &str = "Only this much fits clearly here.";
/// The note, and a blank line on each side.
const PARTIAL_NOTE_ROWS: u16 = 3;

/// One node, a branch to each of its neighbours, and beside each of those, where else it leads.
fn draw_neighbourhood(graph: &GraphPicture, labels: &Labels, canvas: &mut Canvas, area: Rect) {
    let Some(centre) = graph.focus else { return };
    let all = neighbours(graph, centre);
    let chosen = all
        .iter()
        .position(|&node| graph.nodes[node].role == NodeRole::Chosen);
    // If the neighbours do not all fit, the last row says how many more there are.
    let room = usize::from(area.height);
    let room = if all.len() > room { room - 1 } else { room };
    let shown =
        &all[canvas
            .memory
            .scrolls
            .window(Axis::Neighbours, all.len(), chosen.unwrap_or(0), room)];
    let pitch = if 2 * all.len() <= room + 1 { 2 } else { 1 };
    let last_row = pitch * cells(shown.len().saturating_sub(1));
    let hidden = all.len() - shown.len();
    let height = last_row + 1 + u16::from(hidden > 0);
    if area.height >= height + PARTIAL_NOTE_ROWS && PARTIAL_NOTE.len() <= area.width.into() {
        canvas.centre(
            area,
            area.height - 1,
            Line::styled(PARTIAL_NOTE, theme::MUTED),
        );
    }
    let area = middle(
        area,
        NEIGHBOURHOOD_WIDTH.max(LABELS_ACROSS * labels.width()),
        height,
    );

    let stem_row = last_row / 2;
    let centre_cells = canvas.put(area, 0, stem_row, labels.line(centre, BRACKETS));
    labels.make_clickable(centre, canvas, centre_cells);
    if shown.is_empty() {
        let words = match graph.direction {
            Direction::Directed => " leads nowhere",
            Direction::Undirected => " has no neighbour",
        };
        canvas.write(area, centre_cells.width, 0, words, theme::MUTED);
        return;
    }
    let spine = centre_cells.width
        + canvas
            .write(area, centre_cells.width, stem_row, STEM, theme::MUTED)
            .width;
    for y in 0..=last_row {
        let has_branch = y % pitch == 0;
        canvas.write(
            area,
            spine,
            y,
            junction(y, last_row, has_branch),
            theme::MUTED,
        );
    }
    for (y, &node) in (0..).step_by(pitch.into()).zip(shown) {
        let stroke = labels.stroke(Edge {
            from: centre,
            to: node,
        });
        let tip = match graph.direction {
            Direction::Directed => "▸",
            Direction::Undirected => "─",
        };
        let style = stroke.map_or(theme::MUTED, |stroke| stroke.style);
        let mut x = spine + 1;
        x += canvas
            .write(area, x, y, format!("{BRANCH}{tip}"), style)
            .width;
        let node_cells = canvas.put(area, x, y, labels.line(node, BRACKETS));
        match graph.direction {
            Direction::Directed => labels.make_clickable(node, canvas, node_cells),
            // Pointing would make this node the centre, and leave something else under the mouse.
            Direction::Undirected => labels.make_selectable(node, canvas, node_cells),
        }
        x += node_cells.width;
        canvas.put(
            area,
            x,
            y,
            onward(graph, labels, centre, node, area.width.saturating_sub(x)),
        );
    }
    if hidden > 0 {
        canvas.write(
            area,
            spine,
            last_row + 1,
            format!("+{hidden} more"),
            theme::MUTED,
        );
    }
}

/// The remaining nodes that an edge leads to from `node`, in ascending order.
fn neighbours(graph: &GraphPicture, node: usize) -> Vec<usize> {
    let mut found = Vec::new();
    for edge in &graph.edges {
        if edge.from == node {
            found.push(edge.to);
        } else if edge.to == node && graph.direction == Direction::Undirected {
            found.push(edge.from);
        }
    }
    found.retain(|&other| graph.nodes[other].role != NodeRole::Gone);
    found.sort_unstable();
    found
}

/// The spine's character on row `y`. The stem comes in halfway down.
fn junction(y: u16, last_row: u16, has_branch: bool) -> &'static str {
    let has_stem = y == last_row / 2;
    match (y == 0, y == last_row) {
        (true, true) => "─",
        (true, false) if has_stem => "┬",
        (true, false) => "╭",
        (false, true) => "╰",
        (false, false) => match (has_stem, has_branch) {
            (true, true) => "┼",
            (true, false) => "┤",
            (false, true) => "├",
            (false, false) => "│",
        },
    }
}

/// Where `node` leads apart from `centre`, in as many whole labels as fit.
fn onward(
    graph: &GraphPicture,
    labels: &Labels,
    centre: usize,
    node: usize,
    room: u16,
) -> Line<'static> {
    const MORE: &str = " ...";
    let mut words = match graph.direction {
        Direction::Directed => String::from(" then"),
        Direction::Undirected => String::from(" joins"),
    };
    let mut others = neighbours(graph, node);
    others.retain(|&other| other != centre);
    if others.is_empty() || words.len() + MORE.len() > room.into() {
        return Line::default();
    }
    for other in others {
        let name = format!(" {}", labels.name(other));
        if width(&words) + width(&name) + MORE.len() > room.into() {
            words += MORE;
            break;
        }
        words += &name;
    }
    Span::styled(words, theme::MUTED).into()
}
