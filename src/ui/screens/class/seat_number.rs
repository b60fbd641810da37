//! Asks a student whose name has a saved seat for its number.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::class::{Challenge, SeatChoice};
use crate::text::on_us_keyboard;
use crate::ui::canvas::{Canvas, cut_top, inset, middle};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Field, caption_rows, captions};
use crate::ui::{Effect, Key, theme};

const PAGE_WIDTH: u16 = 64;
const FIELD_WIDTH: u16 = 12;
const BANNER_ROWS: u16 = 6;
const DIGITS: usize = 4;
const PASSED: [Key; 5] = [
    Key::Char('n'),
    Key::Char('N'),
    Key::Char('q'),
    Key::Char('Q'),
    Key::Char('?'),
];

pub struct SeatNumber {
    challenge: Challenge,
    field: Field,
}

impl SeatNumber {
    pub fn new(challenge: Challenge) -> Self {
        Self {
            challenge,
            field: Field::for_answer(Field::DIGITS).passing(&PASSED),
        }
    }

    fn news(&self) -> Line<'static> {
        let words = match self.challenge.tries_left {
            0 => "That seat has had too many wrong numbers. Ask the teacher to open it.".into(),
            left if self.challenge.has_missed => {
                format!("No seat has that name and number. Tries left: {left}.")
            }
            _ => return Line::styled("Forgotten it? The teacher can look it up.", theme::MUTED),
        };
        Line::styled(words, theme::WARNING)
    }
}

impl Screen for SeatNumber {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("Your seat number", "")
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("open my seat", "Open the seat with this number"),
            keys::NEW.named("I am new", "Take a new seat"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::New {
            return context.send(Effect::ChooseSeat(SeatChoice::New));
        }
        let digits: String = self
            .field
            .text()
            .trim()
            .chars()
            .map(on_us_keyboard)
            .collect();
        match digits.parse() {
            Ok(number) if digits.len() == DIGITS => {
                context.send(Effect::ChooseSeat(SeatChoice::Numbered(number)));
            }
            _ => {
                self.field.set("");
                context.notice = Some(format!("A seat number has {DIGITS} digits."));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let name = &self.challenge.name;
        let above = vec![Line::from(format!("Type {name}'s seat number."))];
        let other = format!("Are you another {name}, here for the first time? Press n.");
        let below = vec![self.news(), Line::styled(other, theme::MUTED)];
        let area = middle(inset(area, 1, 0), PAGE_WIDTH, area.height);
        let above_rows = caption_rows(&above, area.width) + 1;
        let rows = above_rows + Field::LINED_ROWS + caption_rows(&below, area.width);
        let banner_rows = if area.height >= rows + BANNER_ROWS {
            BANNER_ROWS
        } else {
            0
        };
        let (banner, rest) = cut_top(middle(area, area.width, banner_rows + rows), banner_rows);
        let (words, rest) = cut_top(rest, above_rows);
        let (field, foot) = cut_top(rest, Field::LINED_ROWS);
        canvas.banner(banner, "Welcome back", theme::ACCENT);
        captions(canvas, words, above);
        self.field
            .draw_on_line(canvas, middle(field, FIELD_WIDTH, field.height));
        captions(canvas, foot, below);
    }

    fn about(&self) -> String {
        "Your seat keeps your lessons and stars. Its number was at the top of your screen last time."
            .into()
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.field)
    }
}
