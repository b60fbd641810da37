//! How each pair's game is going.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::activity::Answers;
use crate::class::{Pair, SeatId};
use crate::game::Player;
use crate::ui::canvas::{Canvas, cells, part};
use crate::ui::theme;

const MIN_COLUMN_WIDTH: u16 = 36;
const COLUMN_GAP: u16 = 1;
const NAMES_GAP: usize = 2;

/// One line a game, in as many columns as it takes.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    pairs: &[Arc<Pair>],
    away: &[SeatId],
    answers: Answers,
) {
    let finished = pairs.iter().filter(|pair| is_over(pair)).count();
    let title = format!("{finished} of {} games finished", pairs.len());
    let inner = canvas.frame(area, &title);

    let columns_needed = cells(pairs.len().div_ceil(inner.height.max(1).into()));
    let columns_that_fit = (inner.width / MIN_COLUMN_WIDTH).max(1);
    let columns = columns_needed.clamp(1, columns_that_fit);
    let column_width = inner.width / columns;
    let text_width = column_width.saturating_sub(COLUMN_GAP);
    let name_widths = pairs.iter().map(|pair| versus(pair).width());
    let names_width = name_widths.max().unwrap_or(0);

    for (index, pair) in (0..).zip(pairs) {
        let names = versus(pair);
        let padding = " ".repeat(names_width - names.width() + NAMES_GAP);
        let style = if is_over(pair) {
            theme::GOOD
        } else {
            theme::PLAIN
        };
        let mut line = Line::from(vec![
            Span::styled(names, theme::STRONG),
            padding.into(),
            Span::styled(state(pair, away), style),
        ]);
        if answers == Answers::Shown && !is_over(pair) {
            let verdict = format!("; {} can win", pair.name(side_ahead(pair)));
            line.push_span(Span::styled(verdict, theme::MUTED));
        }
        let x = index % columns * column_width;
        let column = part(inner, x, 0, text_width, inner.height);
        canvas.put(column, 0, index / columns, line);
    }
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

fn side_ahead(pair: &Pair) -> Player {
    let has_winning_move = pair.game.now().winning_moves().next().is_some();
    if has_winning_move {
        pair.to_move()
    } else {
        pair.to_move().other()
    }
}
