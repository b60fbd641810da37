//! The pages that have only words: a lesson's question, a step with nothing to do, and the idea.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::lesson::{Page, Study};
use crate::ui::canvas::{Canvas, cut_top, inset, middle, rows_for};
use crate::ui::theme;
use crate::ui::widgets::{caption, closing};

const PAGE_WIDTH: u16 = 60;
/// From this height, a page has the lesson's title above it in large letters.
const HEIGHT_FOR_TITLE: u16 = 31;
const TITLE_ROWS: u16 = 7;
/// A gap, and a chip for each step.
const STEP_CHIP_ROWS: u16 = 3;
/// From this height, the question and the idea have large letters above them.
const HEIGHT_FOR_BANNER: u16 = 16;
const BANNER_ROWS: u16 = 6;
const LARGE_BANNER_ROWS: u16 = 10;

pub fn draw_words(canvas: &mut Canvas, area: Rect, study: &Study, words: Vec<Line>) {
    let width = PAGE_WIDTH.min(inset(area, 1, 0).width);
    let word_rows = rows_for(words.clone(), width);
    let is_large = area.height >= HEIGHT_FOR_TITLE;
    let title_rows = if is_large { TITLE_ROWS } else { 0 };
    let page = middle(area, area.width, title_rows + word_rows + STEP_CHIP_ROWS);
    let (title, rest) = cut_top(page, title_rows);
    let (place, foot) = cut_top(rest, word_rows);
    canvas.banner(title, &study.lesson().title, theme::ACCENT);
    canvas.prose(middle(place, width, word_rows), words);
    draw_step_chips(canvas, foot, study);
}

pub fn draw_opening(canvas: &mut Canvas, area: Rect, study: &Study) {
    let question = Span::styled(&study.lesson().question, theme::STRONG).into();
    let banner = Span::styled("?", theme::ACCENT);
    draw_saying(canvas, area, study, banner, question);
}

pub fn draw_closing(canvas: &mut Canvas, area: Rect, study: &Study) {
    let idea = &study.lesson().idea;
    if !study.is_finished() {
        let advice = "Enter goes to a step you skipped.";
        closing(canvas, area, "Nearly", theme::ACCENT, advice);
    } else if idea.is_empty() {
        closing(canvas, area, "Well done!", theme::GOOD, "Lesson finished.");
    } else {
        let banner = Span::styled("Well done!", theme::GOOD);
        let words = vec![
            Span::styled("Lesson finished. ", theme::MUTED),
            Span::styled(idea, theme::STRONG),
        ];
        draw_saying(canvas, area, study, banner, words.into());
    }
}

/// One sentence, under a banner where there is room.
fn draw_saying(canvas: &mut Canvas, area: Rect, study: &Study, banner: Span, words: Line) {
    let area = inset(area, 1, 0);
    let width = PAGE_WIDTH.min(area.width);
    let banner_rows = match area.height {
        HEIGHT_FOR_TITLE.. => LARGE_BANNER_ROWS,
        HEIGHT_FOR_BANNER.. => BANNER_ROWS,
        _ => 0,
    };
    let word_rows = rows_for(words.clone(), width);
    let page = middle(area, area.width, banner_rows + word_rows + STEP_CHIP_ROWS);
    let (top, rest) = cut_top(page, banner_rows);
    let (place, foot) = cut_top(rest, word_rows);
    canvas.banner(top, &banner.content, banner.style);
    caption(canvas, middle(place, width, word_rows), words);
    draw_step_chips(canvas, foot, study);
}

/// A chip for each step, solid once it is reached or done.
fn draw_step_chips(canvas: &mut Canvas, area: Rect, study: &Study) {
    let mut chips = Line::default();
    for index in 0..study.lesson().steps.len() {
        chips.push_span(
            if study.is_done(index) || study.page() == Page::Step(index) {
                Span::styled(" ●", theme::ACCENT)
            } else {
                Span::styled(" ○", theme::MUTED)
            },
        );
    }
    if chips.width() <= area.width.into() {
        canvas.centre(area, STEP_CHIP_ROWS - 1, chips);
    }
}
