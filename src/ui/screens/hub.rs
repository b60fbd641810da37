//! The two menus that lie under the home screen: the ways to train, and the puzzles.

use jiff::civil::Date;

use super::daily::marks;
use crate::game::Convention;
use crate::learn::puzzle::{PuzzlePlan, Source};
use crate::learn::train::SittingPlan;
use crate::learn::{Conditions, Match, Standing};
use crate::play::{Contest, Reveal, Rival, Starter, examples};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Picture, Table, Text, Tone, Toned, description, headline, picture,
    side_by_side,
};
use crate::ui::screen::{Context, Screen};

pub struct Contents {
    title: &'static str,
    about: &'static str,
    aside: fn(&Standing, Date) -> String,
    entries: &'static [Entry],
}

struct Entry {
    name: &'static str,
    about: &'static str,
    /// How far the person has come in it.
    progress: fn(&Standing, Date) -> Option<Text>,
    illustration: fn() -> Block<'static>,
    destination: fn(&mut Context) -> Destination,
}

pub const TRAINING: Contents = Contents {
    title: "Train",
    about: "XOR is the sum that wins at Nim. Training makes it as quick as the times table.",
    aside: |standing, _| format!("Next goal: {}", standing.mastery.goal_name()),
    entries: &[
        Entry {
            name: "Today's training",
            about: "Five minutes of XOR, with one goal a day. It starts from the columns, and leads to the winning move.",
            progress: |_, _| None,
            illustration: || headline("xor", Tone::Accent),
            destination: |_| Destination::Train(SittingPlan::FiveMinutes),
        },
        Entry {
            name: "Drills and sprints",
            about: "Choose what to practise, at your own pace or against the clock.",
            progress: |_, _| None,
            illustration: || headline("101", Tone::Accent),
            destination: |_| Destination::Drills,
        },
        Entry {
            name: "XOR map",
            about: "See how well you know the XOR of each pair of numbers below 16.",
            progress: |_, _| None,
            illustration: || headline("16x16", Tone::Accent),
            destination: |_| Destination::Map,
        },
        Entry {
            name: "Progress",
            about: "See your speed and accuracy over time, and what to practise next.",
            progress: |_, _| None,
            illustration: || picture(Picture::RisingBars),
            destination: |_| Destination::Progress,
        },
    ],
};

pub const CHALLENGES: Contents = Contents {
    title: "Puzzles",
    about: "Once you know how to win, these test how well and how fast you can do it.",
    aside: |standing, today| match standing.calendar.streak(today) {
        0 => String::new(),
        days => format!("{days}-day streak"),
    },
    entries: &[
        Entry {
            name: "Today's puzzle",
            about: "Five positions from easy to very hard, with one try at each. Everyone gets the same five.",
            progress: |standing, today| Some(marks(standing.calendar.marks(today), "")),
            illustration: || headline("5", Tone::Accent),
            destination: |context| Destination::Daily(context.today()),
        },
        Entry {
            name: "Rated puzzles",
            about: "Puzzles without end, from Nim and many other games. They follow your rating up and down.",
            progress: |standing, _| {
                Some(format!("rating {}", standing.puzzles.rating()?).starred())
            },
            illustration: || picture(Picture::RisingBars),
            destination: |_| Destination::Puzzles(PuzzlePlan::default()),
        },
        Entry {
            name: "Rush",
            about: "Three minutes and three lives. Each puzzle that you solve makes the next one harder.",
            progress: |standing, _| Some(format!("best {}", standing.puzzles.best_rush?).starred()),
            illustration: || headline("3:00", Tone::Accent),
            destination: |_| Destination::Rush,
        },
        Entry {
            name: "Your mistakes",
            about: "The positions where you missed a win, in games and in puzzles. Each stays until you solve it.",
            progress: |standing, _| {
                let count = standing.puzzles.mistake_count();
                (count > 0).then(|| format!("{count} to solve").muted())
            },
            illustration: || headline("?", Tone::Accent),
            destination: |_| {
                Destination::Puzzles(PuzzlePlan {
                    source: Source::Mistakes,
                    count: None,
                })
            },
        },
        Entry {
            name: "Match on the clock",
            about: "Be the first to win three games against the computer. You have a minute for each, and you choose who starts.",
            progress: |_, _| None,
            illustration: || headline("1:00", Tone::Accent),
            destination: |context| {
                let conditions = Conditions {
                    contest: Contest::USUAL,
                    ..Conditions::new(Rival::PERFECT, Starter::Ask, Reveal::None)
                };
                let model = examples::contest_model(Convention::Normal);
                Destination::Contest(Match::dealt_like(model, conditions, &mut context.rng))
            },
        },
    ],
};

pub struct Hub {
    contents: &'static Contents,
    cursor: usize,
}

impl Hub {
    pub fn new(contents: &'static Contents) -> Self {
        Self {
            contents,
            cursor: 0,
        }
    }
}

impl Screen for Hub {
    fn page(&self, context: &Context) -> Page<'_> {
        let (standing, today) = (context.history.standing_if_known(), context.today());
        let mut menu = Table::menu(
            [ColumnKind::Words.into(), ColumnKind::Words.optional()],
            self.cursor,
        );
        for entry in self.contents.entries {
            let progress = standing.and_then(|it| (entry.progress)(it, today));
            menu.add([entry.name.plain(), progress.into()]).about = entry.about.into();
        }
        let chosen = &self.contents.entries[self.cursor];
        Page::new(self.contents.title)
            .aside(standing.map(|it| (self.contents.aside)(it, today)))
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
        self.cursor = moved_cursor(self.cursor, self.contents.entries.len(), action);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            let destination = (self.contents.entries[self.cursor].destination)(context);
            context.go_to(destination);
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        self.contents.about.into()
    }
}
