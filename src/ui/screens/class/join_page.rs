//! How to join, as the projector shows it to the room.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::join_info;
use crate::class::{JoinInfo, Snapshot};
use crate::text::{count, width};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, inset, middle, part};
use crate::ui::theme;
use crate::ui::widgets::{Qr, caption_rows, captions};

/// The command is on two banners, and the code on a third.
const BANNERS: u16 = 3;
const TALLEST_BANNER: u16 = 10;
/// Two captions, and a blank row after each part.
const CAPTION_ROWS: u16 = 4;
const FOOTER_ROWS: u16 = 2;
/// A shell, or ssh itself, refuses these before the server sees them.
const NAME_RULE: &str = " (no spaces or apostrophes)";

/// What a QR code leaves for the words beside it, or under it.
const WORDS_BESIDE: u16 = 36;
const WORDS_UNDER: u16 = 9;
/// Two lines of the smallest large letters.
const TALLEST_POSTER: u16 = 8;
/// With so many rows, a part has a blank one under its caption.
const AIRY_PART: u16 = TALLEST_POSTER + 3;

pub fn draw(canvas: &mut Canvas, area: Rect, class: &Snapshot) {
    let info = &class.join_info;
    let (area, footer) = cut_bottom(area, FOOTER_ROWS);
    match info.page() {
        Some(page) => draw_for_browsers(canvas, area, info, page),
        None => draw_for_ssh(canvas, area, info),
    }
    let students = count(class.turnout.here, "student");
    let locked = if class.room.is_locked {
        " · the door is locked"
    } else {
        ""
    };
    let mut status = format!("{students} here{locked}");
    let key = format!(" · {}", info.fingerprint);
    if info.command().is_some() && width(&status) + width(&key) <= footer.width.into() {
        status.push_str(&key);
    }
    // Large letters are for the back of the room, and small ones leave no doubt about spelling.
    canvas.centre(footer, 0, join_info::line(info, footer.width));
    canvas.centre(footer, 1, Line::styled(status, theme::MUTED));
}

fn draw_for_ssh(canvas: &mut Canvas, area: Rect, info: &JoinInfo) {
    let banner_rows = (area.height.saturating_sub(CAPTION_ROWS) / BANNERS).clamp(1, TALLEST_BANNER);
    let banners = BANNERS - u16::from(info.code.is_none());
    let page = middle(area, area.width, banners * banner_rows + CAPTION_ROWS);
    let banner_at = |y: u16| part(page, 0, y, page.width, banner_rows);

    let command = info.command().unwrap_or_default();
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
}

/// Returns the room that is left for words.
fn draw_qr(canvas: &mut Canvas, area: Rect, link: &str) -> Option<Rect> {
    let beside = Size::new(area.width.saturating_sub(WORDS_BESIDE), area.height);
    let under = Size::new(area.width, area.height.saturating_sub(WORDS_UNDER));
    let (qr, place, words) = if let Some(qr) = Qr::fitting(link, beside, canvas.glyphs) {
        let margin = (beside.width - qr.size().width) / 4;
        let (place, words) = cut_right(area, area.width - qr.size().width - margin);
        (qr, place, inset(words, 1, 0))
    } else {
        let qr = Qr::fitting(link, under, canvas.glyphs)?;
        let (place, words) = cut_top(area, qr.size().height);
        (qr, place, words)
    };
    let Size { width, height } = qr.size();
    qr.draw(canvas, middle(place, width, height).as_position());
    Some(words)
}

/// A caption, and the words under it.
struct Part {
    caption: &'static str,
    words: String,
    style: Style,
}

fn draw_for_browsers(canvas: &mut Canvas, area: Rect, info: &JoinInfo, page: &str) {
    let area = inset(area, 1, 0);
    let beside_qr = info
        .student_link()
        .and_then(|link| draw_qr(canvas, area, &link));
    let mut parts = vec![Part {
        caption: match beside_qr {
            Some(_) => "Scan this, or open:",
            None => "Open this in a browser:",
        },
        words: page.into(),
        style: theme::ACCENT,
    }];
    if let Some(code) = &info.code {
        parts.push(Part {
            caption: "The class code:",
            words: code.to_string(),
            style: theme::STRONG,
        });
    }
    let area = beside_qr.unwrap_or(area);
    let mut ssh = Vec::new();
    if let Some(command) = info.command() {
        ssh.push(Line::styled("Or, with your own name:", theme::MUTED));
        ssh.push(Line::styled(command, theme::STRONG));
    }
    let ssh_rows = caption_rows(&ssh, area.width);
    let share = area.height.saturating_sub(ssh_rows) / cells(parts.len());
    let air = u16::from(share >= AIRY_PART);
    // A caption above, and a blank row below.
    let other_rows = 2 + air;
    let room = cut_top(
        area,
        share.saturating_sub(other_rows).clamp(1, TALLEST_POSTER),
    )
    .0;
    let mut rows = ssh_rows;
    for part in &mut parts {
        part.words = largest_form(canvas, room, &part.words);
        rows += canvas.poster_rows(room, &part.words) + other_rows;
    }
    let mut rest = middle(area, area.width, rows);
    for part in &parts {
        let (caption, below) = cut_top(rest, 1 + air);
        let (words, below) = cut_top(below, canvas.poster_rows(room, &part.words));
        canvas.centre(caption, 0, Line::styled(part.caption, theme::MUTED));
        canvas.poster(words, &part.words, part.style);
        rest = cut_top(below, 1).1;
    }
    captions(canvas, rest, ssh);
}

/// An address that is too long for one line of large letters is broken before its port. A browser
/// needs no `http://` there, and the footer has it.
fn largest_form(canvas: &Canvas, room: Rect, words: &str) -> String {
    let bare = words.trim_start_matches("http://");
    let forms = [words.to_owned(), bare.to_owned(), bare.replace(':', "\n:")];
    let large = forms.into_iter().find(|form| canvas.fits_large(room, form));
    large.unwrap_or_else(|| words.into())
}
