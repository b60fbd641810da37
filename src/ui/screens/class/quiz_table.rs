//! A quiz's questions with their answers, most missed first.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::class::{QuestionScore, Quiz, Turnout};
use crate::ui::canvas::{Canvas, cells, cut_top, inset, middle};
use crate::ui::theme;
use crate::ui::widgets::{TITLE_ROWS, bar, list_height, section};

/// The most missed question in large letters, where these rows are to spare.
const HEADLINE_ROWS: u16 = 7;
/// Room for "300 of 300", and a gap.
const COUNT_WIDTH: usize = 11;
/// The bars get only what the text leaves.
const WIDEST_BAR: u16 = 24;
const GAP: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, quiz: &Quiz, turnout: Turnout) {
    let area = inset(area, 1, 0);
    let rows = quiz.most_missed();
    let worst = rows.first().filter(|row| row.score.missed() > 0);
    let room = area.height.saturating_sub(TITLE_ROWS);
    let has_headline = worst.is_some() && room >= cells(rows.len()) + HEADLINE_ROWS;
    let headline_rows = if has_headline { HEADLINE_ROWS } else { 0 };
    let table_rows = list_height(rows.len(), room - headline_rows);
    let page = middle(area, area.width, headline_rows + TITLE_ROWS + table_rows);
    let (top, rest) = cut_top(page, headline_rows);
    if let Some(QuestionScore { question, .. }) = worst {
        let headline = format!("{}: {}", question.subject(), question.answer());
        canvas.banner(top, &headline, theme::ACCENT);
    }

    let lines = Vec::from_iter(rows.iter().map(line));
    let text_width = cells(lines.iter().map(Line::width).max().unwrap_or(0)) + GAP;
    let bar_width = area.width.saturating_sub(text_width).min(WIDEST_BAR);
    let table = middle(rest, text_width + bar_width, rest.height);
    let subject = match worst {
        Some(_) => "Missed most",
        None => "None missed",
    };
    let table = section(canvas, table, &format!("{subject} · {turnout} finished"));
    let pitch = if table_rows > cells(rows.len()) { 2 } else { 1 };
    for (index, line) in (0..).zip(lines) {
        canvas.put(table, 0, index * pitch, line);
    }
    for (index, QuestionScore { score, .. }) in (0..).zip(&rows) {
        if score.missed() > 0 {
            let share = score.missed() as f64 / score.answered as f64;
            let bar = bar(share, bar_width, theme::BAD);
            canvas.put(table, text_width, index * pitch, bar);
        }
    }
}

fn line(QuestionScore { question, score }: &QuestionScore) -> Line<'static> {
    let count = match score.answered {
        0 => "not yet".into(),
        answered => format!("{} of {answered}", score.missed()),
    };
    let count_style = match score.missed() {
        0 => theme::MUTED,
        _ => theme::BAD,
    };
    Line::from(vec![
        Span::styled(format!("{count:COUNT_WIDTH$}"), count_style),
        question.to_string().into(),
        Span::styled(" → ", theme::MUTED),
        Span::styled(question.answer().to_string(), theme::GOOD),
    ])
}
