//! How to join: as one line, and as a block on the console.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::class::{JoinInfo, Snapshot, WEB_PORT};
use crate::ui::canvas::{Canvas, cells, cut_top, inset, rows_for};
use crate::ui::theme;
use crate::ui::widgets::{TITLE_ROWS, section};

const MOST_ADDRESSES: usize = 3;
/// The block gives way to the roster. With less than this, it is one line.
const LEAST_BLOCK_HEIGHT: u16 = 3;
/// Its title, and what Free mode allows.
const ROWS_OVER_ROSTER: u16 = TITLE_ROWS + 1;
/// From this height, there are blank rows around the block.
const AIRY_HEIGHT: u16 = 16;

/// If there is room for only one way in, it is the page, since any device has a browser.
pub fn line(info: &JoinInfo, room: u16) -> Line<'static> {
    let strong = |text: &str| Span::styled(text.to_owned(), theme::STRONG);
    let mut line = Line::from(strong(info.page().or(info.command()).unwrap_or_default()));
    if let Some(code) = &info.code {
        line.push_span(Span::styled("  code ", theme::MUTED));
        line.push_span(strong(&code.to_string()));
    }
    if let (Some(_), Some(command)) = (info.page(), info.command()) {
        let mut both = line.clone();
        let or = [Span::styled(" or ", theme::MUTED), strong(command)];
        both.spans.splice(1..1, or);
        if both.width() <= room.into() {
            return both;
        }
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
        if class.projector_link.is_some() {
            let words = "Or press c, for a link that opens it in a browser.";
            lines.push(Line::styled(words, theme::MUTED));
        }
    }
    let wanted = TITLE_ROWS + rows_for(lines.clone(), area.width) + air;
    let spare = area
        .height
        .saturating_sub(cells(class.seats.len()) + ROWS_OVER_ROSTER);
    if spare < LEAST_BLOCK_HEIGHT + air {
        canvas.put(area, 0, 0, line(&class.join_info, area.width));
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

/// The first addresses and the code come first, because a short block loses its last lines.
fn block_lines(info: &JoinInfo) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut commands = info.commands.iter().take(MOST_ADDRESSES);
    if let Some(command) = commands.next() {
        lines.push(block_line("join ", command, theme::STRONG));
    }
    let mut pages = info.pages.iter().take(MOST_ADDRESSES);
    if let Some(page) = pages.next() {
        lines.push(block_line("web  ", page, theme::STRONG));
    }
    lines.push(match &info.code {
        Some(code) => block_line("code ", &code.to_string(), theme::ACCENT),
        None => block_line(
            "code ",
            "none: anyone who can connect may join",
            theme::WARNING,
        ),
    });
    for other in commands.chain(pages) {
        lines.push(block_line("or   ", other, theme::STRONG));
    }
    if info.pages.is_empty() {
        let how = format!("off. For phones and tablets, start with --web 0.0.0.0:{WEB_PORT}");
        lines.push(block_line("web  ", &how, theme::MUTED));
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
