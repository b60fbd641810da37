//! What surrounds every screen: the header, the footer and notices.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Clear;

use super::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, inset, part, rows_for};
use super::keys::{Action, Binding};
use super::screen::Heading;
use super::widgets::{caption_rows, captions, hairline};
use super::{Key, theme};
use crate::class::Snapshot;
use crate::text::{shorten, width};

const MIN_WIDTH: u16 = 32;
const MIN_HEIGHT: u16 = 10;
/// Columns between two things on one row.
const GAP: u16 = 2;
const NARROWEST_SYMBOL: u16 = 2;
const WIDEST_SYMBOL: u16 = 3;
const TITLE_BREAK: &str = " · ";
const SHORTEST_NAME: usize = 6;
const NOT_SAVING: &str = "Your work is not being saved just now. Tell the teacher.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BackButton {
    Shown,
    Hidden,
}

pub fn is_too_small(area: Rect) -> bool {
    area.width < MIN_WIDTH || area.height < MIN_HEIGHT
}

pub fn too_small(canvas: &mut Canvas) {
    let text =
        format!("Too small. Make the window {MIN_WIDTH}x{MIN_HEIGHT} or more. Your game is kept.");
    canvas.prose(canvas.area(), text);
}

/// As the window narrows, the name goes first, then the aside shortens, then the title.
pub fn header(canvas: &mut Canvas, area: Rect, heading: &Heading, back: BackButton) {
    let fits = |name: &str| {
        let texts = [name, &heading.title, &heading.aside];
        let length: usize = texts.iter().map(|text| text.chars().count()).sum();
        length + usize::from(GAP) <= area.width.into()
    };
    let (long_name, short_name) = match back {
        BackButton::Shown => ("‹ nimsum  ", "‹ "),
        BackButton::Hidden => ("nimsum  ", ""),
    };
    let name = if fits(long_name) {
        long_name
    } else {
        short_name
    };
    let aside = if fits(name) {
        &heading.aside
    } else {
        &heading.short_aside
    };

    let name_area = canvas.write(area, 0, 0, name, theme::ACCENT);
    if back == BackButton::Shown {
        canvas.hit(name_area, Action::Back);
    }
    let aside_area = canvas.right(area, 0, aside.as_str());
    let room = area
        .width
        .saturating_sub(name_area.width + aside_area.width + 1);
    let title = shorten_title(&heading.title, room.into());
    canvas.write(area, name_area.width, 0, title, theme::STRONG);
}

/// As many keys as fit, each of them a button. Help always has its place. Returns the room left.
pub fn footer(canvas: &mut Canvas, area: Rect, bindings: &[Binding]) -> Rect {
    let is_help = |binding: &Binding| binding.main_action() == Action::Help;
    let help = bindings.iter().find(|binding| is_help(binding));
    let kept_for_help = help.map_or(0, |help| button_width(help) + GAP);
    let mut x = 0;
    for binding in bindings.iter().filter(|binding| !binding.label.is_empty()) {
        let width = button_width(binding);
        if is_help(binding) || x + width + kept_for_help <= area.width {
            button(canvas, part(area, x, 0, width, 1), binding);
            x += width + GAP;
        }
    }
    part(area, x, 0, area.width, 1)
}

/// A row of characters to click, and a key to erase one, if there is room for them all.
pub fn symbols(canvas: &mut Canvas, area: Rect, symbols: &str) {
    let mut keys = Vec::new();
    for symbol in symbols.chars() {
        let cap = if symbol == ' ' { '_' } else { symbol };
        keys.push((cap, Key::Char(symbol)));
    }
    keys.push(('←', Key::Backspace));
    let pitch = (area.width / cells(keys.len())).min(WIDEST_SYMBOL);
    if pitch < NARROWEST_SYMBOL {
        return;
    }
    let (_, row) = cut_right(area, pitch * cells(keys.len()));
    for (index, (cap, key)) in (0..).zip(keys) {
        let place = part(row, index * pitch, 0, pitch, 1);
        canvas.write(place, 1, 0, cap.to_string(), theme::ACCENT);
        canvas.hit(place, Action::Press(key));
    }
}

fn button_width(binding: &Binding) -> u16 {
    cells(binding.cap.chars().count() + 1 + binding.label.chars().count())
}

/// With a pair of arrows, the first cell is the first arrow and all the rest is the second.
fn button(canvas: &mut Canvas, area: Rect, binding: &Binding) {
    let cap = Span::styled(binding.cap, theme::ACCENT);
    let label = Span::styled(format!(" {}", binding.label), theme::MUTED);
    let covered = canvas.put(area, 0, 0, vec![cap, label]);
    let action = binding.main_action();
    canvas.hit(covered, binding.second_action().unwrap_or(action));
    canvas.hit(part(covered, 0, 0, 1, 1), action);
}

/// Writes the teacher's message at the top of a student's screen, and returns the rest.
pub fn class_news(canvas: &mut Canvas, body: Rect, class: &Snapshot) -> Rect {
    let mut lines = Vec::new();
    if class.trouble.is_some() {
        lines.push(Line::styled(NOT_SAVING, theme::BAD));
    }
    if !class.room.message.is_empty() {
        lines.push(Line::styled(&*class.room.message, theme::TERM));
    }
    let rows = caption_rows(&lines, inset(body, 1, 0).width);
    let (top, rest) = cut_top(body, rows.min(body.height / 3));
    captions(canvas, inset(top, 1, 0), lines);
    rest
}

/// Covers the foot of the body, under a line.
pub fn notice(canvas: &mut Canvas, body: Rect, text: &str) {
    let word_rows = rows_for(text, inset(body, 1, 0).width);
    let (_, area) = cut_bottom(body, 1 + word_rows + 1);
    canvas.render(area, Clear);
    let (line, words) = cut_top(inset(area, 1, 0), 1);
    hairline(canvas, line);
    canvas.prose(words, Text::styled(text, theme::WARNING));
}

/// The last part of a title says how the game is won, so it is the last to be cut.
fn shorten_title(title: &str, room: usize) -> String {
    let Some((start, last)) = title.rsplit_once(TITLE_BREAK) else {
        return shorten(title, room);
    };
    match room.checked_sub(width(TITLE_BREAK) + width(last)) {
        Some(rest @ SHORTEST_NAME..) => format!("{}{TITLE_BREAK}{last}", shorten(start, rest)),
        _ if width(title) <= room => title.into(),
        _ => shorten(last, room),
    }
}
