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
const COUNT_WIDTH: u16 = 11;
/// The bars get only what the text leaves.
const WIDEST_BAR: u16 = 24;
const NARROWEST_TABLE: u16 = 36;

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

    let mut lines = Vec::from_iter(rows.iter().map(question_and_answer));
    let text_width = lines.iter().map(Line::width).max().unwrap_or(0);
    if worst.is_some() {
        let spare = area.width.saturating_sub(cells(text_width) + COUNT_WIDTH);
        for (line, row) in lines.iter_mut().zip(&rows) {
            let text = std::mem::replace(line, misses(row, spare.min(WIDEST_BAR)));
            line.extend(text);
        }
    }
    let width = cells(lines.iter().map(Line::width).max().unwrap_or(0));
    let table = middle(rest, width.max(NARROWEST_TABLE), rest.height);
    let subject = match worst {
        Some(_) => "Missed most",
        None => "None missed",
    };
    let table = section(canvas, table, &format!("{subject} · {turnout} finished"));
    let pitch = if table_rows > cells(rows.len()) { 2 } else { 1 };
    for (index, line) in (0..).zip(lines) {
        canvas.put(table, 0, index * pitch, line);
    }
}

fn question_and_answer(row: &QuestionScore) -> Line<'static> {
    Line::from(vec![
        row.question.to_string().into(),
        Span::styled(" → ", theme::MUTED),
        Span::styled(row.question.answer().to_string(), theme::GOOD),
    ])
}

fn misses(row: &QuestionScore, bar_width: u16) -> Line<'static> {
    let missed = row.score.missed();
    let answered = row.score.answered;
    if answered == 0 {
        return " ".repeat((bar_width + COUNT_WIDTH).into()).into();
    }
    let share = missed as f64 / answered as f64;
    let style = if missed > 0 { theme::BAD } else { theme::MUTED };
    let mut line = bar(share, bar_width, theme::BAD);
    line.push_span(Span::styled(format!("{missed:>3} of {answered:<4}"), style));
    line
}
