//! How to join: as one line, as a box on the console, and as a page on the projector.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::class::{JoinInfo, Snapshot};
use crate::text::count;
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, middle, part, rows_for};
use crate::ui::theme;

const MOST_COMMANDS: usize = 3;
/// What the box's border and padding take.
const BORDER_COLUMNS: u16 = 4;
const BORDER_ROWS: u16 = 2;
/// The box gives way to the roster, but no further than this.
const BOX_MIN_HEIGHT: u16 = 4;

/// The page has the command on two banners, and the code on a third.
const BANNERS: u16 = 3;
const TALLEST_BANNER: u16 = 10;
/// Two captions, and a blank row after each part.
const CAPTION_ROWS: u16 = 4;
const FOOTER_ROWS: u16 = 2;
/// A shell, or ssh itself, refuses these before the server sees them.
const NAME_RULE: &str = " (no spaces or apostrophes)";

pub fn line(info: &JoinInfo) -> Line<'static> {
    let command = info.commands.first().cloned().unwrap_or_default();
    let mut line = Line::from(Span::styled(command, theme::STRONG));
    if let Some(code) = &info.code {
        line.push_span(Span::styled("  code ", theme::MUTED));
        line.push_span(Span::styled(code.to_string(), theme::WARNING));
    }
    line
}

/// Draws at the top of `area`, and returns what is left.
pub fn draw_box(canvas: &mut Canvas, area: Rect, class: &Snapshot) -> Rect {
    let lines = box_lines(&class.join_info);
    let text_width = area.width.saturating_sub(BORDER_COLUMNS);
    let wanted = rows_for(lines.clone(), text_width) + BORDER_ROWS;
    let allowed = if class.seats.is_empty() {
        area.height
    } else {
        (area.height / 2).max(BOX_MIN_HEIGHT)
    };
    let (top, rest) = cut_top(area, wanted.min(allowed));
    let title = if class.locked {
        "The door is locked"
    } else {
        "The door is open"
    };
    let inner = canvas.frame(top, title);
    canvas.prose(inner, lines);
    rest
}

/// The first command and the code come first, because a short box loses its last lines.
fn box_lines(info: &JoinInfo) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut commands = info.commands.iter().take(MOST_COMMANDS);
    if let Some(command) = commands.next() {
        lines.push(box_line("join ", command, theme::STRONG));
    }
    let code = match &info.code {
        Some(code) => code.to_string(),
        None => "none: anyone who can connect may join".into(),
    };
    lines.push(box_line("code ", &code, theme::WARNING));
    for command in commands {
        lines.push(box_line("or   ", command, theme::STRONG));
    }
    lines.push(box_line("key  ", &info.fingerprint, theme::PLAIN));
    if let Some(advice) = &info.advice {
        lines.push(Line::styled(advice.clone(), theme::WARNING));
    }
    lines
}

fn box_line(label: &'static str, text: &str, style: Style) -> Line<'static> {
    Line::from(vec![
        Span::styled(label, theme::MUTED),
        Span::styled(text.to_owned(), style),
    ])
}

pub fn draw_page(canvas: &mut Canvas, area: Rect, class: &Snapshot) {
    let info = &class.join_info;
    let (area, footer) = cut_bottom(area, FOOTER_ROWS);
    let banner_rows = (area.height.saturating_sub(CAPTION_ROWS) / BANNERS).clamp(1, TALLEST_BANNER);
    let page = middle(area, area.width, BANNERS * banner_rows + CAPTION_ROWS);
    let banner_at = |y: u16| part(page, 0, y, page.width, banner_rows);

    let command = info.commands.first().map_or("", String::as_str);
    let (program, destination) = command.rsplit_once(' ').unwrap_or_default();
    let mut caption = Line::styled("Type this, with your own name", theme::MUTED);
    let has_room = caption.width() + NAME_RULE.len() < page.width.into();
    if has_room {
        caption.push_span(NAME_RULE);
    }
    caption.push_span(":");
    canvas.centre(page, 0, caption);
    let mut y = 1;
    for half in [program, destination] {
        canvas.banner(banner_at(y), half, theme::ACCENT);
        y += banner_rows;
    }
    if let Some(code) = &info.code {
        let caption = Line::styled("The password is the class code:", theme::MUTED);
        canvas.centre(page, y + 1, caption);
        canvas.banner(banner_at(y + 2), &code.to_string(), theme::WARNING);
    }

    let students = count(class.students_here, "student");
    let locked = if class.locked {
        " · the door is locked"
    } else {
        ""
    };
    let status = format!("{students} here{locked} · {}", info.fingerprint);
    canvas.centre(footer, 0, line(info));
    canvas.centre(footer, 1, Line::styled(status, theme::MUTED));
}
