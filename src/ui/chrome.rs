//! What surrounds every screen: the header, the footer, notices and popups.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::canvas::{Canvas, cells, cut_bottom, cut_top, inset, part, rows_for, wrapped};
use super::keys::{self, Action, Binding, bind};
use super::screen::Heading;
use super::widgets::bar;
use super::{Key, theme};
use crate::text::shorten;

const MIN_WIDTH: u16 = 32;
const MIN_HEIGHT: u16 = 10;

pub fn is_too_small(area: Rect) -> bool {
    area.width < MIN_WIDTH || area.height < MIN_HEIGHT
}

pub fn too_small(canvas: &mut Canvas, popup: Option<&Popup>) {
    let text = match popup {
        Some(Popup::Leave(Action::Quit, _)) => "Press q again to quit.".into(),
        _ => format!("Too small. Make the window {MIN_WIDTH}x{MIN_HEIGHT} or more. Your game is kept."),
    };
    canvas.prose(canvas.area(), text);
}

/// Draws the header and the footer, one row each.
pub fn frame(canvas: &mut Canvas, heading: &Heading, bindings: &[Binding], can_go_back: bool) {
    let (top, rest) = cut_top(canvas.area(), 1);
    let (_, bottom) = cut_bottom(rest, 1);
    header(canvas, inset(top, 1, 0), heading, can_go_back);
    footer(canvas, inset(bottom, 1, 0), bindings);
}

/// As the window narrows, the name goes first, then the aside shortens, then the title.
fn header(canvas: &mut Canvas, area: Rect, Heading { title, aside, short_aside }: &Heading, can_go_back: bool) {
    let fits = |texts: [&str; 3]| texts.iter().map(|text| text.chars().count()).sum::<usize>() + 2 <= area.width.into();
    let (long_name, short_name) = if can_go_back { ("‹ nimsum  ", "‹ ") } else { ("nimsum  ", "") };
    let name = if fits([long_name, title, aside]) { long_name } else { short_name };
    let aside = if fits([name, title, aside]) { aside } else { short_aside };
    let home = canvas.write(area, 0, 0, name, theme::ACCENT);
    if can_go_back {
        canvas.hit(home, Action::Back);
    }
    let aside = canvas.right(area, 0, aside.as_str());
    let room = usize::from(area.width.saturating_sub(home.width + aside.width + 1));
    canvas.write(area, home.width, 0, shorten(title, room), theme::STRONG);
}

/// As many keys as fit, each of them a button. Help always has its place.
pub fn footer(canvas: &mut Canvas, area: Rect, bindings: &[Binding]) {
    let width = |binding: &Binding| cells(binding.cap.chars().count() + 1 + binding.label.chars().count());
    let is_help = |binding: &Binding| binding.keys[0].1 == Action::Help;
    let kept = bindings.iter().find(|binding| is_help(binding)).map_or(0, |help| width(help) + 2);
    let mut x = 0;
    for binding in bindings.iter().filter(|binding| !binding.label.is_empty()) {
        if !is_help(binding) && x + width(binding) + kept > area.width {
            continue;
        }
        let label = Span::styled(format!(" {}", binding.label), theme::MUTED);
        let button = canvas.put(area, x, 0, vec![Span::styled(binding.cap, theme::ACCENT), label]);
        let is_pair = binding.cap.chars().count() == 2;
        canvas.hit(button, binding.keys[usize::from(is_pair)].1);
        canvas.hit(part(button, 0, 0, 1, 1), binding.keys[0].1);
        x += width(binding) + 2;
    }
}

pub fn notice(canvas: &mut Canvas, body: Rect, text: &str) {
    let (_, area) = cut_bottom(body, rows_for(text, body.width - 4) + 2);
    canvas.render(area, Clear);
    let inner = canvas.frame(area, "");
    canvas.prose(inner, Span::styled(text, theme::WARNING));
}

pub enum Popup {
    Help {
        page: u16,
    },
    /// An action that would lose something, and the question to ask first.
    Leave(Action, &'static str),
    /// Asks whether a seat that was kept under this name is really this student's.
    Returned(String),
    /// Dropping `_wanted` cancels the solve.
    Solving {
        fraction: f64,
        _wanted: Arc<()>,
    },
}

const LEAVE: Binding = bind("y", &[(Key::Char('y'), Action::Confirm)], "yes", "");
const STAY: Binding =
    bind("Esc", &[(Key::Esc, Action::Back), (Key::Char('n'), Action::Back), (Key::Enter, Action::Back)], "stay", "");

impl Popup {
    pub fn bindings(&self) -> Vec<Binding> {
        match self {
            Self::Help { .. } => vec![keys::UP_DOWN.named("scroll", ""), keys::BACK.named("close", "")],
            Self::Leave(..) => vec![LEAVE, STAY, keys::QUIT.hidden()],
            Self::Returned(_) => vec![keys::ENTER.named("yes", ""), keys::NEW.named("no, a new seat", "")],
            Self::Solving { .. } => vec![keys::BACK.named("cancel", ""), keys::QUIT],
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, about: &str, bindings: &[Binding]) {
        let mut own_keys = self.bindings();
        let inner = match self {
            Self::Help { page } => {
                let (inner, scrolls) = help(canvas, page, about, bindings);
                own_keys.retain(|binding| scrolls || binding.keys[0].1 == Action::Back);
                inner
            }
            Self::Leave(action, question) => {
                let inner = canvas.popup(44, 7, "Are you sure?");
                canvas.prose(
                    inner,
                    format!("{question}{}", if *action == Action::Quit { "\nPress q again to quit." } else { "" }),
                );
                inner
            }
            Self::Returned(name) => {
                let inner = canvas.popup_at(cut_bottom(canvas.area(), 4).1, &format!("Welcome back, {name}"));
                canvas.put(inner, 0, 0, "Is this your seat?");
                inner
            }
            Self::Solving { fraction, .. } => {
                let inner = canvas.popup(44, 6, "Solving");
                canvas.put(inner, 0, 0, "Working out every position...");
                canvas.put(inner, 0, 1, bar(*fraction, inner.width, theme::ACCENT));
                inner
            }
        };
        footer(canvas, cut_bottom(inner, 1).1, &own_keys);
    }
}

/// Each key's row is also its button. Returns the space inside, and whether there is more than fits.
fn help(canvas: &mut Canvas, scroll: &mut u16, about: &str, bindings: &[Binding]) -> (Rect, bool) {
    let width = canvas.area().width.min(if canvas.area().height < 34 { 80 } else { 60 });
    let columns = if width > 76 { 2 } else { 1 };
    let key_rows = cells(bindings.len().div_ceil(columns));
    let about_rows = rows_for(about, width - 4) + 1;
    let inner = canvas.popup(width, about_rows + key_rows + 4, "Help");
    let (page, _) = cut_bottom(inner, 1);
    let hidden = (about_rows + key_rows).saturating_sub(page.height);
    *scroll = (*scroll).min(hidden);
    canvas.render(page, wrapped(about).scroll((*scroll, 0)));
    let cap_width = bindings.iter().map(|binding| binding.cap.chars().count()).max().unwrap_or(0).min(5);
    for (index, binding) in (0..).zip(bindings) {
        let Some(y) = (about_rows + index % key_rows).checked_sub(*scroll) else { continue };
        let line =
            Line::from(vec![Span::styled(format!("{:cap_width$} ", binding.cap), theme::ACCENT), binding.help.into()]);
        let row = canvas.put(page, index / key_rows * (page.width / 2 + 1), y, line);
        if binding.cap.chars().count() == 1 {
            canvas.hit(row, binding.keys[0].1);
        }
    }
    (inner, hidden > 0)
}
