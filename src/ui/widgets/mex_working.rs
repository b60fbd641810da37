//! Where one pile's value comes from: the mex of the values that it can move to.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::ai::{Solved, mex};
use crate::game::{MOVES_CONSIDERED, Pile};
use crate::text::{self, align_right, join, shorten};
use crate::ui::canvas::{Canvas, cells};
use crate::ui::theme;

const HEADING_WIDTH: u16 = 7;
const COLUMN_GAP: u16 = 2;
/// A narrower area writes "mex" for "Least missing from".
const ROOMY_WIDTH: u16 = 38;

/// One option of the pile.
struct Column {
    name: String,
    value: u64,
}

pub fn mex_working(canvas: &mut Canvas, area: Rect, solved: &Solved, pile: &Pile) {
    let shape = pile.rule().shape();
    let mut columns = Vec::new();
    for option in pile.options() {
        let value = solved.value_left(pile, &option);
        let Some(value) = value.filter(|_| columns.len() < MOVES_CONSIDERED) else {
            canvas.write(area, 0, 0, "Too much to work out here.", theme::MUTED);
            return;
        };

        // What a move changes in a selection is far shorter than what it leaves.
        let name = if shape.is_a_selection() {
            shape.name_change(pile.state(), &option)
        } else {
            shape.name(&option)
        };
        columns.push(Column { name, value });
    }
    if columns.is_empty() {
        canvas.write(area, 0, 0, "No move is left.", theme::MUTED);
    } else {
        let heading = if shape.is_a_selection() {
            "move"
        } else {
            "leaves"
        };
        canvas.write(area, 0, 0, heading, theme::MUTED);
        canvas.write(area, 0, 1, "value", theme::MUTED);
    }
    draw_columns(canvas, area, &columns);
    draw_mex(
        canvas,
        area,
        columns.iter().map(|column| column.value).collect(),
    );
}

fn draw_columns(canvas: &mut Canvas, area: Rect, columns: &[Column]) {
    let room_for_count = cells(format!("+{}", columns.len()).len()) + COLUMN_GAP;
    let mut x = HEADING_WIDTH;
    for (index, Column { name, value }) in columns.iter().enumerate() {
        let width = text::width(name).max(value.to_string().len());
        let is_last = index + 1 == columns.len();
        let kept = if is_last { 0 } else { room_for_count };
        if x + cells(width) + kept > area.width {
            canvas.write(
                area,
                x,
                0,
                format!("+{}", columns.len() - index),
                theme::MUTED,
            );
            return;
        }
        canvas.put(area, x, 0, align_right(name, width));
        canvas.write(area, x, 1, format!("{value:>width$}"), theme::column(0));
        x += cells(width) + COLUMN_GAP;
    }
}

fn draw_mex(canvas: &mut Canvas, area: Rect, values: BTreeSet<u64>) {
    let values = Vec::from_iter(values);
    let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [low, _, _, .., high] => format!("{low}-{high}"),
        short => join(short, ","),
    });
    let least = mex(values.iter().copied()).to_string();
    let lead = if area.width >= ROOMY_WIDTH {
        "Least missing from"
    } else {
        "mex"
    };
    let around_the_set = format!("{lead} {{}}: {least}").len();
    let set = shorten(
        &join(runs, ","),
        usize::from(area.width).saturating_sub(around_the_set),
    );
    let question = Span::from(format!("{lead} {{{set}}}: "));
    canvas.put(
        area,
        0,
        2,
        vec![question, Span::styled(least, theme::ACCENT)],
    );
}
