//! A quiz's questions with their answers, most missed first.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::class::{QuestionScore, Quiz, Turnout};
use crate::ui::canvas::{Canvas, cells, cut_top};
use crate::ui::theme;
use crate::ui::widgets::bar;

/// From this height the most missed question is also shown in large letters.
const HEADLINE_MIN_HEIGHT: u16 = 30;
const HEADLINE_ROWS: u16 = 10;
const MOST_ROWS_PER_QUESTION: u16 = 3;
/// The bars get only what the text leaves.
const TEXT_WIDTH: u16 = 66;
const WIDEST_BAR: u16 = 40;

pub fn draw(canvas: &mut Canvas, area: Rect, quiz: &Quiz, turnout: Turnout) {
    let title = format!("Missed most · {turnout} finished");
    let mut table = canvas.frame(area, &title);
    let rows = quiz.most_missed();
    if table.height >= HEADLINE_MIN_HEIGHT
        && let Some(worst) = rows.first()
        && worst.score.missed() > 0
    {
        let (top, rest) = cut_top(table, HEADLINE_ROWS);
        let headline = format!("{}: {}", worst.question.subject(), worst.question.answer());
        canvas.banner(top, &headline, theme::ACCENT);
        table = rest;
    }
    let row_height = (table.height / cells(rows.len()).max(1)).clamp(1, MOST_ROWS_PER_QUESTION);
    let bar_width = table.width.saturating_sub(TEXT_WIDTH).min(WIDEST_BAR);
    for (index, row) in (0..).zip(&rows) {
        canvas.put(table, 0, index * row_height, line(row, bar_width));
    }
}

fn line(row: &QuestionScore, bar_width: u16) -> Line<'static> {
    let missed = row.score.missed();
    let answered = row.score.answered;
    let share = missed as f64 / answered.max(1) as f64;
    let count_style = if missed > 0 { theme::BAD } else { theme::MUTED };
    let mut line = bar(share, bar_width, theme::BAD);
    line.extend([
        Span::styled(format!("{missed:>3} of {answered:<3}"), count_style),
        Span::styled(row.question.to_string(), theme::STRONG),
        Span::styled(format!(" → {}", row.question.answer()), theme::GOOD),
    ]);
    line
}
