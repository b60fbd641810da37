//! One node, a branch to each of its neighbours, and beside each of those, where else it leads.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::label::Labels;
use crate::game::figure::{Direction, Edge, GraphPicture, NodeRole};
use crate::text::width;
use crate::ui::cells::canvas::{Canvas, cells, middle};
use crate::ui::cells::memory::Axis;
use crate::ui::cells::theme;

/// The wire on each side of the spine that the branches leave from.
const STEM: &str = "───";
const BRANCH: &str = "──";
const BRACKETS: [char; 2] = ['(', ')'];
const WIDEST: u16 = 48;
/// Long names widen it to this many.
const LABELS_ACROSS: u16 = 5;
const NOTE: &str = "Only this much fits clearly here.";
/// The note, and a blank line on each side.
const NOTE_ROWS: u16 = 3;

pub fn draw(graph: &GraphPicture, labels: &Labels, canvas: &mut Canvas, area: Rect) {
    let Some(centre) = graph.focus else { return };
    let all = neighbours(graph, centre);
    let chosen = all
        .iter()
        .position(|&node| graph.nodes[node].role == NodeRole::Chosen);
    // If they do not all fit, the last row says how many more there are.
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
    if area.height >= height + NOTE_ROWS && NOTE.len() <= area.width.into() {
        canvas.centre(area, area.height - 1, Line::styled(NOTE, theme::MUTED));
    }
    let area = middle(area, WIDEST.max(LABELS_ACROSS * labels.width()), height);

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
            // It would become the centre, and leave something else under the mouse.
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

/// The nodes still there that an edge leads to from `node`, rising.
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
