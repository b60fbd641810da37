//! The boxes that cover a screen and take its keys: help, the ideas, questions, and a long solve.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::abilities::Controls;
use super::canvas::{
    Canvas, FOOTER_ROWS, FRAME_COLUMNS, FRAME_ROWS, cells, cut_bottom, rows_for, wrapped,
};
use super::chrome::footer;
use super::keys::{self, Action, Binding, bind};
use super::widgets::{Ideas, bar};
use super::{Key, theme};
use crate::text::shorten;

const DIALOG_WIDTH: u16 = 44;
const SOLVING_HEIGHT: u16 = 6;

/// In a window this tall, help is one narrow column.
const TALL_WINDOW: u16 = 34;
const NARROW_HELP: u16 = 60;
const WIDE_HELP: u16 = 80;
/// A longer cap pushes its own words along, and no others.
const WIDEST_CAP: usize = 5;

pub enum Popup {
    Help {
        scroll: u16,
    },
    Ideas(Ideas),
    /// An action that would lose something, and the question to ask first.
    Leave(Action, &'static str),
    /// Dropping `_wanted` cancels the solve.
    Solving {
        fraction: f64,
        _wanted: Arc<()>,
        /// Keys to press once the solve is done.
        typed_ahead: Vec<Key>,
    },
}

pub const QUIT_AGAIN: &str = "Press q again to quit.";

const LEAVE: Binding = bind("y", &[(Key::Char('y'), Action::Confirm)], "yes", "");
const STAY: Binding = bind(
    "Esc",
    &[
        (Key::Esc, Action::Back),
        (Key::Char('n'), Action::Back),
        (Key::Enter, Action::Back),
    ],
    "stay",
    "",
);

impl Popup {
    pub fn bindings(&self) -> Vec<Binding> {
        match self {
            Self::Help { .. } => vec![
                keys::UP_DOWN.named("scroll", ""),
                keys::BACK.named("close", ""),
            ],
            Self::Ideas(ideas) => ideas.bindings(),
            Self::Leave(..) => vec![LEAVE, STAY, keys::QUIT.hidden()],
            Self::Solving { .. } => vec![keys::BACK.named("cancel", ""), keys::QUIT],
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        about: &str,
        bindings: &[Binding],
        controls: Controls,
    ) {
        let mut own_keys = self.bindings();
        let inner = match self {
            Self::Help { scroll } => {
                let help = help(canvas, scroll, about, bindings);
                if !help.scrolls {
                    own_keys.retain(|binding| binding.main_action() == Action::Back);
                }
                help.inner
            }
            Self::Ideas(ideas) => {
                let inner = ideas.draw(canvas);
                own_keys = ideas.bindings();
                inner
            }
            Self::Leave(action, question) => {
                let text = match action {
                    Action::Quit if controls != Controls::Pad => {
                        format!("{question}\n{QUIT_AGAIN}")
                    }
                    _ => question.to_string(),
                };
                let width = canvas.area().width.min(DIALOG_WIDTH);
                let text_rows = rows_for(text.as_str(), width - FRAME_COLUMNS);
                let height = text_rows + FOOTER_ROWS + FRAME_ROWS;
                let inner = canvas.popup(width, height, "Are you sure?");
                canvas.prose(inner, text);
                inner
            }
            Self::Solving { fraction, .. } => {
                let inner = canvas.popup(DIALOG_WIDTH, SOLVING_HEIGHT, "Solving");
                canvas.put(inner, 0, 0, "Working out every position...");
                canvas.put(inner, 0, 1, bar(*fraction, inner.width, theme::ACCENT));
                inner
            }
        };
        let (_, last_row) = cut_bottom(inner, 1);
        footer(canvas, last_row, &own_keys);
    }
}

struct HelpBox {
    inner: Rect,
    /// Whether there is more than fits.
    scrolls: bool,
}

/// Each key's row is also its button.
fn help(canvas: &mut Canvas, scroll: &mut u16, about: &str, bindings: &[Binding]) -> HelpBox {
    let window = canvas.area();
    let widest = if window.height < TALL_WINDOW {
        WIDE_HELP
    } else {
        NARROW_HELP
    };
    let width = window.width.min(widest);
    let lines = key_lines(bindings, width - FRAME_COLUMNS);
    let longest = |lines: &[Line]| cells(lines.iter().map(Line::width).max().unwrap_or(0));
    let (first_half, second_half) = lines.split_at(lines.len().div_ceil(2));
    let second_column = longest(first_half).max((width - FRAME_COLUMNS) / 2) + 1;
    let fits_two = second_column + longest(second_half) + FRAME_COLUMNS <= width;
    let columns = if fits_two { 2 } else { 1 };
    let key_rows = cells(bindings.len().div_ceil(columns));
    let about_rows = rows_for(about, width - FRAME_COLUMNS) + 1;
    let height = about_rows + key_rows + FOOTER_ROWS + FRAME_ROWS;
    let inner = canvas.popup(width, height, "Help");

    let (page, _) = cut_bottom(inner, 1);
    let hidden = (about_rows + key_rows).saturating_sub(page.height);
    *scroll = (*scroll).min(hidden);
    canvas.render(page, wrapped(about).scroll((*scroll, 0)));
    for ((index, binding), line) in (0..).zip(bindings).zip(lines) {
        let Some(y) = (about_rows + index % key_rows).checked_sub(*scroll) else {
            continue;
        };
        let x = index / key_rows * second_column;
        let row = canvas.put(page, x, y, line);
        if binding.cap.chars().count() == 1 {
            canvas.hit(row, binding.main_action());
        }
    }
    HelpBox {
        inner,
        scrolls: hidden > 0,
    }
}

fn key_lines(bindings: &[Binding], width: u16) -> Vec<Line<'static>> {
    let caps = bindings.iter().map(|binding| binding.cap.chars().count());
    let cap_width = caps.max().unwrap_or(0).min(WIDEST_CAP);
    let line = |binding: &Binding| {
        let cap = Span::styled(format!("{:cap_width$} ", binding.cap), theme::ACCENT);
        let room = usize::from(width).saturating_sub(cap.width());
        Line::from(vec![cap, shorten(binding.help, room).into()])
    };
    bindings.iter().map(line).collect()
}
