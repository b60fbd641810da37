//! How to join: as one line, as a block on the console, and as a page on the projector.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::class::{JoinInfo, Snapshot};
use crate::text::{count, width};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, middle, part, rows_for};
use crate::ui::theme;
use crate::ui::widgets::{TITLE_ROWS, section};

const MOST_COMMANDS: usize = 3;
/// The block gives way to the roster. With less than this, it is one line.
const LEAST_BLOCK_HEIGHT: u16 = 3;
/// Its title, and what Free mode allows.
const ROWS_OVER_ROSTER: u16 = TITLE_ROWS + 1;
/// From this height, there are blank rows around the block.
const AIRY_HEIGHT: u16 = 16;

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
        line.push_span(Span::styled(code.to_string(), theme::STRONG));
    }
    line
}

/// Draws at the top of `area`, and returns what is left.
pub fn draw_box(canvas: &mut Canvas, area: Rect, class: &Snapshot) -> Rect {
    let air = u16::from(area.height >= AIRY_HEIGHT);
    let area = inset(area, 1, air);
    let mut lines = block_lines(&class.join_info);
    if class.seats.is_empty() {
        let command = class.join_info.class.command("--projector");
        lines.push(block_line(
            "For the big screen, run in another window: ",
            &command,
            theme::PLAIN,
        ));
    }
    let wanted = TITLE_ROWS + rows_for(lines.clone(), area.width) + air;
    let spare = area
        .height
        .saturating_sub(cells(class.seats.len()) + ROWS_OVER_ROSTER);
    if spare < LEAST_BLOCK_HEIGHT + air {
        canvas.put(area, 0, 0, line(&class.join_info));
        return cut_top(area, 1).1;
    }
    let (top, rest) = cut_top(area, wanted.min(spare));
    let title = if class.room.is_locked {
        "The door is locked"
    } else {
        "The door is open"
    };
    let inner = section(canvas, top, title);
    canvas.prose(inner, lines);
    rest
}

/// The first command and the code come first, because a short block loses its last lines.
fn block_lines(info: &JoinInfo) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut commands = info.commands.iter().take(MOST_COMMANDS);
    if let Some(command) = commands.next() {
        lines.push(block_line("join ", command, theme::STRONG));
    }
    lines.push(match &info.code {
        Some(code) => block_line("code ", &code.to_string(), theme::ACCENT),
        None => block_line(
            "code ",
            "none: anyone who can connect may join",
            theme::WARNING,
        ),
    });
    for command in commands {
        lines.push(block_line("or   ", command, theme::STRONG));
    }
    lines.push(block_line("key  ", &info.fingerprint, theme::MUTED));
    if let Some(advice) = &info.advice {
        lines.push(Line::styled(advice.clone(), theme::WARNING));
    }
    lines
}

fn block_line(label: &'static str, text: &str, style: Style) -> Line<'static> {
    Line::from(vec![
        Span::styled(label, theme::MUTED),
        Span::styled(text.to_owned(), style),
    ])
}

pub fn draw_page(canvas: &mut Canvas, area: Rect, class: &Snapshot) {
    let info = &class.join_info;
    let (area, footer) = cut_bottom(area, FOOTER_ROWS);
    let banner_rows = (area.height.saturating_sub(CAPTION_ROWS) / BANNERS).clamp(1, TALLEST_BANNER);
    let banners = BANNERS - u16::from(info.code.is_none());
    let page = middle(area, area.width, banners * banner_rows + CAPTION_ROWS);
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
        canvas.banner(banner_at(y + 2), &code.to_string(), theme::STRONG);
    }

    let students = count(class.turnout.here, "student");
    let locked = if class.room.is_locked {
        " · the door is locked"
    } else {
        ""
    };
    let mut status = format!("{students} here{locked}");
    let key = format!(" · {}", info.fingerprint);
    if width(&status) + width(&key) <= footer.width.into() {
        status.push_str(&key);
    }
    // Large letters are for the back of the room, and small ones leave no doubt about spelling.
    canvas.centre(footer, 0, line(info));
    canvas.centre(footer, 1, Line::styled(status, theme::MUTED));
}
