//! How each pair's game is going.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::activity::Answers;
use crate::class::{Pair, SeatId};
use crate::ui::canvas::{Canvas, cells, cut_top, inset, middle, part};
use crate::ui::theme;
use crate::ui::widgets::{TITLE_ROWS, section};

const MIN_COLUMN_WIDTH: u16 = 36;
const COLUMN_GAP: u16 = 1;
const NAMES_GAP: usize = 2;
/// What a game's state takes besides the names in it. It is fixed so that moves shift nothing.
const STATE_WIDTH: u16 = 32;
/// The count of finished games in large letters, where these rows are to spare.
const HEADLINE_ROWS: u16 = 7;

/// One line a game, in as many columns as it takes.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    pairs: &[Arc<Pair>],
    away: &[SeatId],
    answers: Answers,
) {
    let area = inset(area, 1, 0);
    let name_widths = pairs.iter().map(|pair| versus(pair).width());
    let names_width = name_widths.max().unwrap_or(0);
    let room = area.height.saturating_sub(TITLE_ROWS).max(1);
    let columns_needed = cells(pairs.len().div_ceil(room.into()));
    let columns_that_fit = (area.width / MIN_COLUMN_WIDTH).max(1);
    let columns = columns_needed.clamp(1, columns_that_fit);
    let column_width = (area.width / columns).min(cells(2 * names_width) + STATE_WIDTH);
    let rows = cells(pairs.len().div_ceil(columns.into()));

    // Only the projector, which hides the answers, is read from across a room.
    let has_headline = answers == Answers::Hidden && room >= rows + HEADLINE_ROWS;
    let headline_rows = if has_headline { HEADLINE_ROWS } else { 0 };
    let page = middle(area, area.width, headline_rows + TITLE_ROWS + rows);
    let (headline, rest) = cut_top(page, headline_rows);
    let finished = pairs.iter().filter(|pair| is_over(pair)).count();
    let count = format!("{finished} of {}", pairs.len());
    canvas.banner(headline, &count, theme::ACCENT);
    let table = middle(rest, columns * column_width, rest.height);
    let title = if has_headline {
        "Games finished".into()
    } else {
        format!("{count} games finished")
    };
    let table = section(canvas, table, &title);

    let text_width = column_width.saturating_sub(COLUMN_GAP);
    for (index, pair) in (0..).zip(pairs) {
        let x = index % columns * column_width;
        let cell = part(table, x, index / columns, text_width, 1);
        canvas.put(cell, 0, 0, line(pair, names_width, away, answers));
    }
}

/// A win for one student is a loss for another, so it is neither green nor red.
fn line(pair: &Pair, names_width: usize, away: &[SeatId], answers: Answers) -> Line<'static> {
    let names = versus(pair);
    let padding = " ".repeat(names_width - names.width() + NAMES_GAP);
    let style = if is_over(pair) {
        theme::ACCENT
    } else {
        theme::PLAIN
    };
    let mut line = Line::from(vec![
        Span::styled(names, theme::STRONG),
        padding.into(),
        Span::styled(state(pair, away), style),
    ]);
    if answers == Answers::Shown && !is_over(pair) {
        let verdict = format!("; {} can win", pair.name(pair.game.favourite()));
        line.push_span(Span::styled(verdict, theme::MUTED));
    }
    line
}

/// Who won, or whose move it is.
pub fn state(pair: &Pair, away: &[SeatId]) -> String {
    let game = pair.game.game();
    match game.winner() {
        Some(winner) => format!("{} won", pair.name(winner)),
        None => {
            let number = game.moves().len() + 1;
            format!("move {number}, {} to play", pair.mover(away))
        }
    }
}

fn versus(pair: &Pair) -> String {
    pair.names().join(" v ")
}

fn is_over(pair: &Pair) -> bool {
    pair.game.position().is_over()
}
