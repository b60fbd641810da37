//! Where someone waits who has no seat yet: they give its number, or the teacher lets them in.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::class::Challenge;
use crate::text::on_us_keyboard;
use crate::ui::canvas::{Canvas, cut_top, inset, middle};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Field, caption_rows, captions, closing};
use crate::ui::{Effect, Key, theme};

const PAGE_WIDTH: u16 = 64;
const FIELD_WIDTH: u16 = 12;
const BANNER_ROWS: u16 = 6;
const DIGITS: usize = 4;
const PASSED: [Key; 3] = [Key::Char('q'), Key::Char('Q'), Key::Char('?')];

pub struct Door {
    challenge: Challenge,
    has_console: bool,
    field: Field,
}

impl Door {
    pub fn new(challenge: Challenge, has_console: bool) -> Self {
        Self {
            challenge,
            has_console,
            field: Field::for_answer(Field::DIGITS).passing(&PASSED),
        }
    }

    fn takes_a_number(&self) -> bool {
        matches!(self.challenge.tries_left, Some(1..))
    }

    /// For someone who has no number that will do.
    fn way_on(&self) -> String {
        if self.has_console {
            return "Wait here: the teacher sees your name, and can let you in.".into();
        }
        let by_yourself = if self.challenge.class_has_a_list {
            "quit and join with the name on your login slip"
        } else {
            "quit and check your login. If you are new, join under another name"
        };
        format!(
            "The teacher's console is closed. Ask them to open it and let you in, or {by_yourself}."
        )
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect, tries_left: usize) {
        let name = &self.challenge.name;
        let above = vec![Line::from(format!("Type {name}'s seat number."))];
        let mut below = Vec::new();
        if self.challenge.has_missed {
            let words = format!("No seat has that name and number. Tries left: {tries_left}.");
            below.push(Line::styled(words, theme::WARNING));
        }
        below.push(Line::from(format!(
            "Forgotten it, or are you another {name}?"
        )));
        below.push(Line::styled(self.way_on(), theme::MUTED));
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
        canvas.banner(banner, "Welcome", theme::ACCENT);
        captions(canvas, words, above);
        self.field
            .draw_on_line(canvas, middle(field, FIELD_WIDTH, field.height));
        captions(canvas, foot, below);
    }
}

impl Screen for Door {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("Waiting for a seat", "")
    }

    fn bindings(&self) -> Vec<Binding> {
        let open = keys::ENTER.named("open my seat", "Open the seat with this number");
        Vec::from_iter(self.takes_a_number().then_some(open))
    }

    fn act(&mut self, _action: Action, context: &mut Context) {
        let digits = String::from_iter(self.field.text().trim().chars().map(on_us_keyboard));
        match digits.parse() {
            Ok(number) if digits.len() == DIGITS => context.send(Effect::GiveSeatNumber(number)),
            _ => {
                self.field.set("");
                context.notice = Some(format!("A seat number has {DIGITS} digits."));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = middle(inset(area, 1, 0), PAGE_WIDTH, area.height);
        let name = &self.challenge.name;
        let reason = match self.challenge.tries_left {
            Some(left @ 1..) => return self.draw_question(canvas, area, left),
            Some(0) => format!("There have been too many wrong numbers for {name}."),
            None => format!("The class has nobody called {name}."),
        };
        let words = format!("{reason} {}", self.way_on());
        closing(canvas, area, "Waiting", theme::ACCENT, &words);
    }

    fn about(&self) -> String {
        "Your seat keeps your work and your marks, so it opens only to its number. That is on your \
         login slip, or was shown when you first joined."
            .into()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.takes_a_number().then_some(&mut self.field)
    }
}
