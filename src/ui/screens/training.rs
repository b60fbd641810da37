//! The ways to train: the day's sitting, drills and sprints, and what they have come to.

use crate::learn::train::SittingPlan;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Picture, Table, Tone, description, headline, picture, side_by_side,
};
use crate::ui::screen::{Context, Screen};

struct Entry {
    name: &'static str,
    about: &'static str,
    illustration: fn() -> Block<'static>,
    destination: fn() -> Destination,
}

const ENTRIES: [Entry; 4] = [
    Entry {
        name: "Today's training",
        about: "Five minutes of XOR, with one goal a day. It starts from the columns, and leads to the winning move.",
        illustration: || headline("xor", Tone::Accent),
        destination: || Destination::Train(SittingPlan::FiveMinutes),
    },
    Entry {
        name: "Drills and sprints",
        about: "Choose what to practise, at your own pace or against the clock.",
        illustration: || headline("101", Tone::Accent),
        destination: || Destination::Drills,
    },
    Entry {
        name: "XOR map",
        about: "See how well you know the XOR of each pair of numbers below 16.",
        illustration: || headline("16x16", Tone::Accent),
        destination: || Destination::Map,
    },
    Entry {
        name: "Progress",
        about: "See your speed and accuracy over time, and what to practise next.",
        illustration: || picture(Picture::RisingBars),
        destination: || Destination::Progress,
    },
];

pub struct Training {
    cursor: usize,
    goal: &'static str,
}

impl Training {
    pub fn new(context: &mut Context) -> Self {
        let goal = context.history.standing().mastery.goal_name();
        Self { cursor: 0, goal }
    }
}

impl Screen for Training {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut menu = Table::menu([ColumnKind::Words], self.cursor);
        for entry in &ENTRIES {
            menu.add([entry.name]);
        }
        let chosen = &ENTRIES[self.cursor];
        Page::new("Train")
            .aside(format!("Next goal: {}", self.goal))
            .short_aside("")
            .with(side_by_side([
                menu.into(),
                (chosen.illustration)().preview(),
            ]))
            .with(description(chosen.about))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![keys::ENTER.named("open", "Open this entry"), keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, ENTRIES.len(), action);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            context.go_to((ENTRIES[self.cursor].destination)());
        }
    }

    fn resumed(&mut self, context: &mut Context) {
        self.goal = Self::new(context).goal;
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        "XOR is the sum that wins at Nim. Training makes it as quick as the times table.".into()
    }
}
