//! Draws what a step shows: a board, a slate, a table, an audit's sums, or answers to choose from.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::input::Input;
use crate::learn::lesson::{Form, Label, Study, Sums, Table, View, letter};
use crate::play::{Reveal, Rival};
use crate::ui::canvas::{Canvas, cells, cut_top, middle, part, rows_for, window};
use crate::ui::keys::Action;
use crate::ui::theme;
use crate::ui::widgets::{
    Scene, Sides, SlateCursor, Strip, TITLE_ROWS, draw_slate, section, title,
};

/// A table's rule in words, and a blank row.
const RULE_ROWS: u16 = 2;
const SUMS_WIDTH: u16 = 32;
/// The cursor and the letter before an answer.
const CHOICE_INDENT: u16 = 5;

pub fn scene_of(view: &View) -> Option<Scene<'_>> {
    let View::Board { game, reveal, you } = view else {
        return None;
    };
    let scene = Scene::new(game, *reveal);
    Some(match you {
        Some(you) => scene.between(Sides::against(Rival::Perfect, *you)),
        None => scene,
    })
}

pub fn draw(canvas: &mut Canvas, area: Rect, study: &Study, input: &Input) {
    match study.view() {
        Some(View::Slate(slate)) => draw_slate(canvas, area, slate, input.cursor(study)),
        Some(View::Board { .. }) => draw_board(canvas, area, study, input),
        Some(view) => draw_view(canvas, area, view),
        None => {}
    }
}

/// With no cursor, for someone who only looks.
pub fn draw_view(canvas: &mut Canvas, area: Rect, view: &View) {
    match view {
        View::Slate(slate) => draw_slate(canvas, area, slate, SlateCursor::None),
        View::Table(table) => draw_table(canvas, area, table),
        View::Sums(sums) => draw_sums(canvas, area, sums),
        View::Board { game, reveal, .. } => Scene::new(game, *reveal).draw_board(canvas, area),
    }
}

fn draw_board(canvas: &mut Canvas, area: Rect, study: &Study, input: &Input) {
    let Some(mut scene) = study.view().and_then(scene_of) else {
        return;
    };
    if study.question().is_some_and(|it| it.form == Form::Move) {
        scene = scene.picking(&input.picker);
    }
    // Otherwise the lesson's own feedback has the news.
    let tells_the_verdict = study.step().is_some_and(|step| step.reveal == Reveal::Sum);
    if tells_the_verdict && scene.sides.is_none() {
        scene.draw(canvas, area);
    } else {
        scene.draw_without_words(canvas, area);
    }
}

fn draw_table(canvas: &mut Canvas, area: Rect, table: &Table) {
    let room = area.height.saturating_sub(RULE_ROWS);
    let strip_rows = Strip::height(canvas, area.width, room);
    let rule_rows = if strip_rows <= room { RULE_ROWS } else { 0 };
    let (top, inner) = cut_top(middle(area, area.width, rule_rows + strip_rows), rule_rows);
    canvas.centre(top, 0, Span::styled(title(&table.position), theme::MUTED));

    let label = |size: u64| match table.labels.get(size as usize) {
        Some(label @ Label::Outcome(outcome)) => {
            Span::styled(label.to_string(), theme::outcome(*outcome))
        }
        Some(label @ Label::Value(value)) => {
            Span::styled(label.to_string(), theme::column(*value as u32).bold())
        }
        None if table.next() == Some(size) => Span::styled("?", theme::ACCENT),
        None => Span::styled(".", theme::MUTED),
    };
    let strip = Strip {
        heading: table.heading.word(),
        labels: (0..=table.last()).map(label).collect(),
        current: table.next().unwrap_or(table.last()) as usize,
        successors: Vec::from_iter(table.successors().iter().map(|&size| size as usize)),
    };
    strip.draw(canvas, inner);
}

/// The sums that have been checked, and the one that is asked for.
fn draw_sums(canvas: &mut Canvas, area: Rect, sums: &Sums) {
    let Sums {
        start,
        entries,
        checked,
    } = sums;
    let page = middle(area, SUMS_WIDTH, TITLE_ROWS + cells(entries.len()));
    let area = section(canvas, page, &format!("pile + tray = {start}"));
    let shown = window(entries.len(), *checked, area.height.into());
    for (y, index) in (0..).zip(shown.take_while(|index| index <= checked)) {
        let entry = &entries[index];
        let mut line = Line::from(format!("{:17}{:>2} + ", entry.event, entry.pile));
        if index < *checked {
            line.push_span(Span::styled(format!("{:>2}", entry.tray), theme::STRONG));
            line.push_span(format!(" = {start}"));
            line.push_span(Span::styled(" ✓", theme::GOOD));
        } else {
            line.push_span(Span::styled(" ?", theme::ACCENT));
            line.push_span(format!(" = {start}"));
        }
        canvas.put(area, 0, y, line);
    }
}

pub struct Choices<'a> {
    pub question: &'a str,
    pub answers: &'a [String],
    pub cursor: usize,
}

impl Choices<'_> {
    fn rows_of(&self, index: usize, width: u16) -> u16 {
        rows_for(
            self.answers[index].as_str(),
            width.saturating_sub(CHOICE_INDENT),
        )
    }

    pub fn height(&self, width: u16) -> u16 {
        let rows = (0..self.answers.len()).map(|index| self.rows_of(index, width));
        rows.fold(1, u16::saturating_add)
    }

    /// Where they do not all fit, it starts from the one under the cursor.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (count, height) = (self.answers.len(), self.height(area.width));
        let gap = u16::from(area.height >= height + cells(count));
        let first = if height <= area.height {
            0
        } else {
            self.cursor
        };
        canvas.write(area, 0, 0, self.question, theme::ACCENT);
        if height > area.height {
            let place = format!(" {} of {count}", self.cursor + 1);
            canvas.right(area, 0, Span::styled(place, theme::MUTED));
        }
        let mut y = 1 + gap;
        for index in first..count {
            let rows = self.rows_of(index, area.width);
            let (marker, style) = if index == self.cursor {
                ("▸", theme::ACCENT)
            } else {
                (" ", theme::PLAIN)
            };
            let place = part(area, 0, y, area.width, rows);
            canvas.write(place, 0, 0, format!("{marker} {}", letter(index)), style);
            let words = part(place, CHOICE_INDENT, 0, area.width, rows);
            canvas.prose(words, Span::styled(&self.answers[index], style));
            canvas.hit(place, Action::Choose(index));
            y += rows + gap;
        }
    }
}
