//! The teacher's list of seats.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::pairs_table;
use crate::class::{Activity, Role, Score, Seat, Snapshot, Vote};
use crate::ui::canvas::{Canvas, cells, cut_top};
use crate::ui::theme;
use crate::ui::widgets::{ListCursor, closing, list, section};

/// From this width, seat numbers say what they are.
const WIDTH_FOR_LABEL: u16 = 50;

/// What a student is doing, and how it is going.
fn progress(class: &Snapshot, seat: &Seat) -> Span<'static> {
    if !seat.is_here {
        return Span::styled("away", theme::MUTED);
    }
    if seat.role == Role::Projector {
        return Span::styled("projector", theme::MUTED);
    }
    match &class.activity {
        Activity::Free => seat.doing.clone().into(),
        Activity::Demonstrate(_) => "watching".into(),
        Activity::Vote(vote) => vote_cast(vote, seat),
        Activity::Pairs(_) => match class.activity.pair_of(seat.id) {
            Some(pair) => pairs_table::state(pair, &class.away).into(),
            None => Span::default(),
        },
        Activity::Quiz(quiz) => {
            let Score { right, answered } = quiz.score(seat.id);
            format!("{right} right of {answered} answered").into()
        }
    }
}

fn vote_cast(vote: &Vote, seat: &Seat) -> Span<'static> {
    let Some(made) = vote.vote_of(seat.id) else {
        return Span::styled("no vote yet", theme::MUTED);
    };
    let words = vote.game.position().words(made);
    if vote.game.now().wins(made) {
        Span::styled(format!("✓ {words}"), theme::GOOD)
    } else {
        words.into()
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, class: &Snapshot, cursor: Option<usize>) {
    if class.seats.is_empty() {
        return closing(
            canvas,
            area,
            "Ready",
            theme::ACCENT,
            "Nobody has joined yet.",
        );
    }
    let name_widths = class.seats.iter().map(|seat| seat.name.width());
    let widest = name_widths.max().unwrap_or(0);
    let label = if area.width >= WIDTH_FOR_LABEL {
        " seat "
    } else {
        ""
    };
    let rows = class.seats.iter().map(|seat| {
        let padding = " ".repeat(widest - seat.name.width());
        let number = format!("{padding} {label}{}  ", seat.number);
        Line::from(vec![
            seat.name.as_str().into(),
            Span::styled(number, theme::MUTED),
            progress(class, seat),
        ])
    });
    // Single spaced, so that the rows stay where they are as more students join.
    let (inner, _) = cut_top(section(canvas, area, "Roster"), cells(class.seats.len()));
    list(canvas, inner, rows.collect(), cursor.map(ListCursor::at), 0);
}
