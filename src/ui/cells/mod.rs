//! The renderer for a grid of character cells. It lays a page out, fits it to the window, and
//! records what a click on each cell would mean.

mod blocks;
mod board;
mod canvas;
mod font;
mod layout;
mod letters;
mod memory;
mod pictures;
mod pixels;
mod table;
mod text;
pub mod theme;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::Glyphs;
use super::capabilities::Controls;
use super::input::{Action, Binding, Key, keys};
use super::page::{self, Page, Spread, Text, Toned, Window};
use crate::text::{shorten, width};
use blocks::{Builder, TALL_HEIGHT};
use canvas::{cells, cut_bottom, cut_right, cut_top, inset, middle, part};
use layout::LayoutNode;
use memory::Pager;
use text::{WIDEST_STATUS, Words, hairline, lines, reserved, rows_for, wrapped};

pub use canvas::{Canvas, Targets};
pub use memory::Memory;

#[cfg(test)]
pub use board::draw as draw_board;
#[cfg(test)]
pub use canvas::Hit;

const MIN_WIDTH: u16 = 32;
const MIN_HEIGHT: u16 = 10;
/// Columns between two things on one row.
const GAP: u16 = 2;
const NARROWEST_SYMBOL: u16 = 2;
const WIDEST_SYMBOL: u16 = 3;
const TITLE_SEPARATOR: &str = " · ";
const SHORTEST_TITLE: usize = 6;
/// A preface shares the window with blocks that get all the rows they need, or this many.
const ENOUGH_UNDER_PREFACE: u16 = 12;
/// A page has a blank row above and below if it can spare this many.
const SPARE_FOR_MARGINS: u16 = 4;
const COMPACT: Size = Size::new(WIDEST_STATUS, 30);
const WIDE: Size = Size::new(140, 42);

/// What a dialog's frame takes: a border and a space on each side, and a border above and below.
const DIALOG_FRAME: Size = Size::new(4, 2);
/// At the foot of a dialog: a blank row, and the keys.
const DIALOG_KEY_ROWS: u16 = 2;

/// What came of drawing a window.
#[derive(Default)]
pub struct Drawn {
    pub targets: Targets,
    /// The words that are drawn as large shapes, which only tests are given.
    pub lettering: Vec<String>,
    /// The page's preface, if that was all that was shown.
    pub preface: Option<Text>,
}

/// Draws the page, with its header, its footer, and any notice or dialog over it.
/// The buffer must not be [too small](is_too_small).
pub fn draw(
    window: Window,
    buffer: &mut Buffer,
    glyphs: Glyphs,
    controls: Controls,
    memory: &mut Memory,
) -> Drawn {
    let mut canvas = Canvas::new(buffer, glyphs, memory);
    let preface = draw_window(&mut canvas, window, controls);
    Drawn {
        targets: canvas.targets,
        lettering: canvas.lettering,
        preface,
    }
}

pub fn is_too_small(area: Rect) -> bool {
    area.width < MIN_WIDTH || area.height < MIN_HEIGHT
}

/// Asks for a larger window. A `question` takes the place of that advice.
pub fn draw_too_small(buffer: &mut Buffer, question: Option<&str>) {
    let advice =
        format!("Too small. Make the window {MIN_WIDTH}x{MIN_HEIGHT} or more. Your game is kept.");
    wrapped(question.unwrap_or(&advice)).render(buffer.area, buffer);
}

/// Returns the preface, if it has the window to itself.
fn draw_window(canvas: &mut Canvas, window: Window, controls: Controls) -> Option<Text> {
    let Window {
        mut page, mut keys, ..
    } = window;
    let (top, rest) = cut_top(inset(canvas.area(), 1, 0), 1);
    let (body, foot) = cut_bottom(rest, 1);
    let news = Words::caption(&window.news);
    let (above, area) = cut_top(body, news.height(body.width).whole.min(body.height / 3));
    news.draw(canvas, above, 0);

    let is_reading = draw_page(canvas, area, &mut page, window.has_read_preface);
    if is_reading {
        keys = keys::for_a_preface(&keys);
    }
    if canvas.memory.pages.count > 1 && page.spread != Spread::Wall {
        keys.insert(0, keys::for_pages(&keys));
    }

    draw_header(
        canvas,
        top,
        &page,
        keys.iter().any(|it| it.action == Action::Back),
    );
    let spare = draw_footer(canvas, foot, &keys);
    if controls == Controls::FooterWithDigits && !is_reading && !window.symbols.is_empty() {
        draw_symbols(canvas, spare, window.symbols);
    }
    if let Some(words) = window.notice {
        draw_notice(canvas, body, words);
    }
    match window.dialog {
        Some((dialog, keys)) => draw_dialog(canvas, dialog, keys),
        None => canvas.memory.dialog_pages = Pager::default(),
    }
    is_reading.then_some(page.preface)
}

fn builder<'c>(canvas: &'c mut Canvas, room: Rect) -> Builder<'c> {
    Builder {
        room: room.as_size(),
        glyphs: canvas.glyphs,
        board_height: if canvas.is_a_wall {
            board::HEIGHT_ON_A_WALL
        } else {
            board::HEIGHT
        },
        timeline: &mut canvas.memory.timeline,
        has_a_live_board: false,
        celebration: None,
    }
}

/// Returns whether the preface had the window to itself.
fn draw_page(canvas: &mut Canvas, window: Rect, page: &mut Page, has_read_preface: bool) -> bool {
    canvas.is_a_wall = page.spread == Spread::Wall;
    let mut builder = builder(canvas, window);
    let mut nodes = builder.nodes(std::mem::take(&mut page.blocks));
    let mut is_reading = false;
    if !page.preface.is_empty() {
        let preface = reserved(Words::paragraph(&page.preface), |_| 0);
        let needed: u16 = nodes.iter().map(|it| it.height(window.width).good).sum();
        let is_cramped =
            window.height < preface.height(window.width).whole + needed.min(ENOUGH_UNDER_PREFACE);
        is_reading = is_cramped && !has_read_preface;
        if is_reading {
            nodes = builder.nodes(vec![page::one_line(page.progress.clone()).decoration()]);
            builder.has_a_live_board = false;
        }
        if is_reading || !is_cramped {
            nodes.insert(0, preface);
        }
    }
    let (has_a_live_board, celebration) = (builder.has_a_live_board, builder.celebration);
    let is_tight = has_a_live_board && window.height < TALL_HEIGHT;
    let body = LayoutNode::stack(nodes, if is_tight { 0..=0 } else { 0..=2 });

    let mut area = match page.spread {
        Spread::Compact => middle(window, COMPACT.width, COMPACT.height),
        Spread::Wide => middle(window, WIDE.width, WIDE.height),
        Spread::Full | Spread::Wall => window,
    };
    let is_framed = matches!(page.spread, Spread::Compact | Spread::Wide) && !has_a_live_board;
    if is_framed
        && area.height == window.height
        && body.height(area.width).good + SPARE_FOR_MARGINS <= area.height
    {
        area = inset(area, 0, 1);
    }

    let count = body.pages(area);
    let pages = &mut canvas.memory.pages;
    let index = match page.spread {
        Spread::Wall => pages.current_at(count, canvas.memory.timeline.now),
        _ => pages.current(count),
    };
    if pages.next_turn.is_some() {
        (page.aside, page.short_aside) = (format!("page {} of {count}", index + 1).into(), None);
    }
    body.draw(canvas, area, index);
    if let Some(progress) = celebration {
        board::draw_confetti(canvas, window, progress);
    }
    is_reading
}

/// Draws a dialog in the middle of the window. Nothing beneath it can be clicked.
fn draw_dialog(canvas: &mut Canvas, mut dialog: Page, mut keys: Vec<Binding>) {
    let window = canvas.area();
    let body = LayoutNode::stack(
        builder(canvas, window).nodes(std::mem::take(&mut dialog.blocks)),
        0..=1,
    );
    let width = window.width.min(match dialog.spread {
        Spread::Compact => 44,
        Spread::Wide => 80,
        Spread::Full | Spread::Wall => 100,
    });
    let around = DIALOG_FRAME.height + DIALOG_KEY_ROWS;
    let rows = body.height(width - DIALOG_FRAME.width);
    let rows = if rows.most + around <= window.height {
        rows.most
    } else {
        rows.good + 1
    };
    let area = middle(window, width, rows + around);

    canvas.targets.hits.clear();
    canvas.lettering.clear();
    canvas.render(area, Clear);
    let border = Block::bordered().border_type(BorderType::Rounded);
    canvas.render(area, border.border_style(theme::BORDER));
    let title = Some(dialog.full_title())
        .filter(|it| cells(crate::text::width(it)) + DIALOG_FRAME.width <= width)
        .unwrap_or(dialog.title);
    canvas.write(area, 1, 0, format!(" {title} "), theme::STRONG);

    let (inner, foot) = cut_bottom(
        inset(area, DIALOG_FRAME.width / 2, DIALOG_FRAME.height / 2),
        1,
    );
    let inner = cut_top(inner, rows).0;
    let count = body.pages(inner);
    let index = canvas.memory.dialog_pages.current(count);
    body.draw(canvas, inner, index);
    if count > 1 {
        keys.insert(0, keys::MORE_BY_ARROWS);
    }
    draw_footer(canvas, foot, &keys);
}

/// As the window narrows, the program's name goes first, then the aside shortens, then the title.
fn draw_header(canvas: &mut Canvas, area: Rect, page: &Page, can_go_back: bool) {
    let (title, aside) = (page.full_title(), page.aside.to_string());
    let fits = |name: &str| {
        width(name) + width(&title) + width(&aside) + usize::from(GAP) <= area.width.into()
    };
    let (long_name, short_name) = if can_go_back {
        ("‹ nimsum  ", "‹ ")
    } else {
        ("nimsum  ", "")
    };
    let name = if fits(long_name) {
        long_name
    } else {
        short_name
    };
    let aside = match &page.short_aside {
        Some(short) if !fits(name) => short.as_str().into(),
        _ => text::line(&page.aside),
    };

    let name_area = canvas.write(area, 0, 0, name, theme::ACCENT);
    if can_go_back {
        canvas.hit(name_area, Action::Back);
    }
    let aside_area = canvas.right(area, 0, aside);
    let room = area
        .width
        .saturating_sub(name_area.width + aside_area.width + 1);
    let title = shorten_title(page, room.into());
    canvas.write(area, name_area.width, 0, title, theme::STRONG);
}

fn shorten_title(page: &Page, room: usize) -> String {
    let (title, subtitle) = (&page.title, &page.subtitle);
    match room.checked_sub(width(TITLE_SEPARATOR) + width(subtitle)) {
        _ if subtitle.is_empty() => shorten(title, room),
        Some(rest) if rest >= width(title).min(SHORTEST_TITLE) => {
            format!("{}{TITLE_SEPARATOR}{subtitle}", shorten(title, rest))
        }
        _ => shorten(subtitle, room),
    }
}

/// As many keys as fit, each of them a button. Help always has its place. Returns the room left.
fn draw_footer(canvas: &mut Canvas, area: Rect, bindings: &[Binding]) -> Rect {
    let help = bindings.iter().find(|it| it.action == Action::Help);
    let kept_for_help = help.map_or(0, |help| button_width(help) + GAP);
    let mut x = 0;
    for binding in bindings.iter().filter(|binding| !binding.label.is_empty()) {
        let width = button_width(binding);
        if binding.action == Action::Help || x + width + kept_for_help <= area.width {
            draw_button(canvas, part(area, x, 0, width, 1), binding);
            x += width + GAP;
        }
    }
    part(area, x, 0, area.width, 1)
}

/// A row of characters to click, and a key to erase one, if there is room for them all.
fn draw_symbols(canvas: &mut Canvas, area: Rect, symbols: &str) {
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

/// The keys and the words of a button. A pair of arrows with a word each makes two.
fn button_parts(binding: &Binding) -> Vec<(String, &'static str, Action)> {
    let cap = binding.cap();
    match (binding.second_label, binding.second_action()) {
        (Some(second_label), Some(second_action)) => {
            let [first, second] = [0, 1].map(|index| String::from_iter(cap.chars().nth(index)));
            vec![
                (first, binding.label, binding.action),
                (format!(" {second}"), second_label, second_action),
            ]
        }
        (_, second_action) => vec![(cap, binding.label, second_action.unwrap_or(binding.action))],
    }
}

fn button_width(binding: &Binding) -> u16 {
    let parts = button_parts(binding).into_iter();
    cells(
        parts
            .map(|(cap, label, _)| width(&cap) + 1 + width(label))
            .sum::<usize>(),
    )
}

/// Where a pair of arrows shares a word, the first cell is the first arrow and the rest is the second.
fn draw_button(canvas: &mut Canvas, area: Rect, binding: &Binding) {
    let mut x = 0;
    for (cap, label, action) in button_parts(binding) {
        let cap = Span::styled(cap, theme::ACCENT);
        let label = Span::styled(format!(" {label}"), theme::MUTED);
        let covered = canvas.put(area, x, 0, vec![cap, label]);
        canvas.hit(covered, action);
        x += covered.width;
    }
    canvas.hit(part(area, 0, 0, 1, 1), binding.action);
}

/// Covers the foot of the body, under a line.
fn draw_notice(canvas: &mut Canvas, body: Rect, words: &str) {
    let words = lines(&words.warning());
    let (_, area) = cut_bottom(body, 1 + rows_for(&words, body.width) + 1);
    canvas.render(area, Clear);
    hairline(canvas, area);
    canvas.render(cut_top(area, 1).1, wrapped(words));
}
