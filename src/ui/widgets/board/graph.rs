//! A graph in layers, with play running from left to right.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::canvas::{self, Canvas as Drawing};

use crate::game::{Graph, Move, Size};
use crate::learn::Reveal;
use crate::ui::canvas::{Canvas, cells, cut_bottom, window};
use crate::ui::keys::{Action, Spot};
use crate::ui::widgets::Scene;
use crate::ui::{Glyphs, theme};

/// A larger graph shows only what is near the token.
const DRAWN_WHOLE: usize = 60;

pub fn draw(scene: &Scene, graph: &Graph, index: usize, canvas: &mut Canvas, area: Rect) {
    if area.height < 4 || area.width < 12 {
        return;
    }
    let (area, legend) = cut_bottom(area, 1);
    let pile = &scene.game.position().piles()[index];
    let token = pile.size().total();
    let target = scene.focus.filter(|made| made.pile == index).map(|made| made.to.total());
    let label_width = cells(graph.vertices().next_back().unwrap_or(0).to_string().len()) + 3;
    let room = (usize::from(area.width / label_width), usize::from(area.height / 2));
    let layers = whole(graph, room).unwrap_or_else(|| nearby(graph, token, target, room.1));
    let places = arrange(&layers, area, label_width);

    let edge_style = |from: u64, to: u64| match from == token {
        true if Some(to) == target => (2, theme::ACCENT),
        true => (1, theme::CHIP),
        false => (0, theme::BORDER),
    };
    let edges = places.keys().flat_map(|&from| graph.successors(from).iter().map(move |&to| (from, to)));
    let mut edges: Vec<(u64, u64)> = edges.filter(|(_, to)| places.contains_key(to)).collect();
    edges.sort_by_key(|&(from, to)| edge_style(from, to).0);
    let lines = edges.iter().map(|&(from, to)| (places[&from], places[&to], edge_style(from, to).1));
    draw_edges(canvas, area, lines.collect());

    let shows_values = scene.reveal >= Reveal::Binary;
    for (&vertex, &(x, y)) in &places {
        let has_token = scene
            .game
            .position()
            .piles()
            .iter()
            .any(|other| other.rule() == pile.rule() && other.size().total() == vertex);
        let reachable = graph.successors(token).binary_search(&vertex).is_ok();
        let label = match () {
            () if Some(vertex) == target => Span::styled(format!("[{vertex}]"), theme::SELECTED),
            () if vertex == token => Span::styled(format!("●{vertex} "), theme::CHIP.bold().reversed()),
            () if has_token => Span::styled(format!("●{vertex} "), theme::CHIP.bold()),
            () => Span::styled(format!("({vertex})"), if reachable { theme::ACCENT } else { theme::STRONG }),
        };
        let left = x.saturating_sub(cells(label.width()) / 2);
        let button = canvas.put(area, left, y, label);
        if let Some(value) = scene.solved().value(pile.rule(), Size::One(vertex)).filter(|_| shows_values) {
            canvas.write(area, left, y + 1, format!("={value}"), theme::column(0));
        }
        if reachable && scene.cursor.is_some() {
            canvas.hit(button, Action::Point(Spot::Target(Move::new(index, Size::One(vertex)))));
        }
    }
    let key = if shows_values { "play runs → · = is the value" } else { "play runs →" };
    canvas.centre(legend, 0, Line::styled(key, theme::MUTED));
}

/// Every vertex by its distance from the end, if that fits in `room` columns and rows.
fn whole(graph: &Graph, room: (usize, usize)) -> Option<Vec<Vec<u64>>> {
    if graph.vertices().len() > DRAWN_WHOLE {
        return None;
    }
    let mut layers = BTreeMap::<usize, Vec<u64>>::new();
    for vertex in graph.vertices().rev() {
        layers.entry(graph.height(vertex)).or_default().push(vertex);
    }
    (layers.len() <= room.0 && layers.values().all(|layer| layer.len() <= room.1))
        .then(|| layers.into_values().rev().collect())
}

/// The token, where it can go, and where the other player could go from the chosen target.
fn nearby(graph: &Graph, token: u64, target: Option<u64>, rows: usize) -> Vec<Vec<u64>> {
    let next = graph.successors(token);
    let chosen = next.iter().position(|&vertex| Some(vertex) == target).unwrap_or(0);
    let shown = &next[window(next.len(), chosen, rows)];
    let replies = next.get(chosen).map_or(&[][..], |&vertex| graph.successors(vertex));
    vec![vec![token], shown.into(), replies.iter().copied().filter(|reply| !shown.contains(reply)).take(rows).collect()]
}

/// Where each vertex goes. Lone vertices zigzag, so that an edge which skips a layer is not hidden behind one.
fn arrange(layers: &[Vec<u64>], area: Rect, label_width: u16) -> BTreeMap<u64, (u16, u16)> {
    let (width, height) = (f64::from(area.width.saturating_sub(label_width)), f64::from(area.height - 2));
    let mut places = BTreeMap::new();
    for (column, layer) in layers.iter().enumerate() {
        let x = column as f64 / (layers.len() - 1).max(1) as f64 * width;
        for (row, &vertex) in layer.iter().enumerate() {
            let down = match layer.len() {
                1 if column == 0 => 0.5,
                1 => [0.25, 0.8][column % 2],
                count if column % 2 == 0 && count * 4 <= area.height.into() => {
                    (row as f64 + 0.4) / (count as f64 - 0.2)
                }
                count => row as f64 / (count - 1) as f64,
            };
            places.insert(vertex, (x.round() as u16 + label_width / 2, (down * height).round() as u16));
        }
    }
    places
}

type Edge = ((u16, u16), (u16, u16), Style);

fn draw_edges(canvas: &mut Canvas, area: Rect, edges: Vec<Edge>) {
    let point = |(x, y): (u16, u16)| (f64::from(x) + 0.5, f64::from(area.height - y) - 0.5);
    let drawing = Drawing::default()
        .marker(if canvas.glyphs == Glyphs::Unicode { Marker::Braille } else { Marker::Dot })
        .x_bounds([0.0, area.width.into()])
        .y_bounds([0.0, area.height.into()])
        .paint(|pen| {
            for &(from, to, style) in &edges {
                let ((x1, y1), (x2, y2)) = (point(from), point(to));
                pen.draw(&canvas::Line::new(x1, y1, x2, y2, style.fg.unwrap_or_default()));
            }
        });
    canvas.render(area, drawing);
}
