//! Where someone waits who has no seat yet: they give its number, or the teacher lets them in.

use crate::class::Challenge;
use crate::text::on_us_keyboard;
use crate::ui::Effect;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{
    Block, Page, Text, Tone, Toned, announcement, blank, caption, group, headline, stack,
};
use crate::ui::screen::{Context, Screen};

const SEAT_NUMBER_DIGITS: usize = 4;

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
            field: Field::for_answer(Field::DIGITS).named("Seat number"),
        }
    }

    fn takes_a_number(&self) -> bool {
        matches!(self.challenge.tries_left, Some(1..))
    }

    fn advice_without_a_number(&self) -> String {
        let by_the_teacher = if self.has_console {
            "Wait here. The teacher can see your name, and can let you in."
        } else {
            "The teacher's console is closed. Ask them to open it and let you in."
        };
        let by_yourself = if self.challenge.class_has_a_list {
            "Or quit, and join with the name on your login slip."
        } else {
            "Or quit, and join under another name."
        };
        format!("{by_the_teacher} {by_yourself}")
    }

    fn question(&self, tries_left: usize) -> Block<'_> {
        let name = &self.challenge.name;
        let miss = format!("No seat has that name and number. Tries left: {tries_left}.").warning();
        let advice = [
            self.challenge.has_missed.then_some(miss).into(),
            format!("Have you lost the number, or are you a different {name}?").into(),
            self.advice_without_a_number().muted(),
        ];
        stack([
            headline("Welcome", Tone::Accent).decoration(),
            caption(format!("Type {name}'s seat number.")),
            group([blank(&self.field), caption(Text::lines(advice))]),
        ])
    }
}

impl Screen for Door {
    fn page(&self, _context: &Context) -> Page<'_> {
        let name = &self.challenge.name;
        let waiting = |reason: String| {
            announcement(
                "Waiting",
                Tone::Accent,
                format!("{reason} {}", self.advice_without_a_number()),
            )
        };
        Page::new("Waiting for a seat").with(match self.challenge.tries_left {
            Some(left @ 1..) => self.question(left),
            Some(0) => waiting(format!(
                "Too many wrong seat numbers have been typed for {name}."
            )),
            None => waiting(format!("The class has nobody called {name}.")),
        })
    }

    fn bindings(&self) -> Vec<Binding> {
        let open = keys::ENTER.named("open my seat", "Open the seat with this number");
        Vec::from_iter(self.takes_a_number().then_some(open))
    }

    fn act(&mut self, _action: Action, context: &mut Context) {
        let digits = String::from_iter(self.field.text().trim().chars().map(on_us_keyboard));
        match digits.parse() {
            Ok(number) if digits.len() == SEAT_NUMBER_DIGITS => {
                context.send(Effect::GiveSeatNumber(number))
            }
            _ => {
                self.field.set("");
                context.notice = Some(format!("A seat number has {SEAT_NUMBER_DIGITS} digits."));
            }
        }
    }

    fn about(&self) -> String {
        "Your seat holds your work and your marks, so you need its number to open it. The number \
         is on your login slip, or was shown when you first joined."
            .into()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.takes_a_number().then_some(&mut self.field)
    }
}
