//! The list of drills and sprints.

use std::collections::BTreeMap;

use clap::ValueEnum;
use rand::prelude::*;

use super::question::subject;
use crate::ai::SeededRng;
use crate::learn::drill::{BITS, Base, Kind, Problem, Sprint};
use crate::learn::train::{DrillPlan, SittingPlan};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor, moved_entry};
use crate::ui::page::{
    Block, ColumnKind, Page, Spread, Table, Text, Toned, caption, description, group, stack,
};
use crate::ui::screen::{Context, Screen};

#[derive(Default)]
pub struct Drills {
    menu: KindMenu,
    /// The sprint's settings, except its kind, which the menu chooses.
    sprint: Sprint,
    bests: BTreeMap<Sprint, u32>,
}

impl Drills {
    pub fn new(context: &mut Context) -> Self {
        let mut drills = Self::default();
        drills.resumed(context);
        drills
    }

    fn sprint(&self) -> Sprint {
        Sprint {
            kind: self.menu.kind(),
            ..self.sprint
        }
    }
}

impl Screen for Drills {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Sprint {
            bits,
            seconds,
            base,
            ..
        } = self.sprint;
        let best = self
            .bests
            .get(&self.sprint())
            .map(|best| format!("  best {best}").starred());
        Page::new("Drills")
            .aside(
                format!("in {}", base.name()).plain()
                    + Text::default().by_touch(format!(" · sprint: {seconds} s, {bits} bits")),
            )
            .spread(Spread::Wide)
            .with(self.menu.block(bits, base))
            .with(caption(
                "Sprint: ".muted() + format!("{seconds} s, {bits} bits") + best,
            ))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("practise", "Practise at your level, with no clock"),
            keys::SPRINT,
            keys::LENGTH,
            keys::SIDEWAYS.named("size", "Smaller or larger numbers in a sprint"),
            keys::BASE,
            keys::UP_DOWN,
            keys::MAP.hidden(),
            keys::PROGRESS.hidden(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.menu.act(action);
        let sprint = &mut self.sprint;
        match action {
            Action::Left => sprint.bits = (sprint.bits - 1).max(*BITS.start()),
            Action::Right => sprint.bits = (sprint.bits + 1).min(*BITS.end()),
            Action::Length => {
                sprint.seconds = moved_entry(sprint.seconds, &Sprint::LENGTHS, Action::Next)
            }
            Action::Base => {
                sprint.base = moved_entry(sprint.base, Base::value_variants(), Action::Next)
            }
            Action::Map => context.go_to(Destination::Map),
            Action::Progress => context.go_to(Destination::Progress),
            Action::Sprint => context.go_to(Destination::Sprint(self.sprint())),
            Action::Confirm | Action::Choose(_) => {
                let plan = DrillPlan {
                    kind: self.menu.kind(),
                    base: sprint.base,
                    ..DrillPlan::default()
                };
                context.go_to(Destination::Train(SittingPlan::Drill(plan)));
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.menu.cursor = index;
    }

    fn about(&self) -> String {
        "When you practise, the numbers grow as you get them right, and questions that you miss come \
         back. A sprint is a race against the clock, and each set of choices has its own best \
         score. The size of the numbers is given in bits, which are binary digits."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        self.bests = context.history.standing().best_sprints.clone();
    }
}

/// Examples have their own generator, so that looking at one does not change what a seed deals.
const EXAMPLE_SEED: u64 = 1;

#[derive(Default)]
pub struct KindMenu {
    pub cursor: usize,
}

impl KindMenu {
    pub fn on(kind: Kind) -> Self {
        let cursor = Kind::value_variants().iter().position(|&it| it == kind);
        Self {
            cursor: cursor.unwrap_or(0),
        }
    }

    pub fn kind(&self) -> Kind {
        Kind::value_variants()[self.cursor]
    }

    pub fn act(&mut self, action: Action) {
        if !matches!(action, Action::Left | Action::Right) {
            self.cursor = moved_cursor(self.cursor, Kind::value_variants().len(), action);
        }
    }

    /// The example has numbers of `bits` bits.
    pub fn block(&self, bits: u32, base: Base) -> Block<'_> {
        let mut menu = Table::menu([ColumnKind::Words, ColumnKind::Name], self.cursor);
        menu.only_selects = true;
        for kind in Kind::value_variants() {
            menu.add([kind.plain(), kind.about().muted()]);
        }
        let mut rng = SeededRng::seed_from_u64(EXAMPLE_SEED);
        let problem = Problem::random(self.kind(), bits, base, &mut rng);
        let words = description("For example: ".muted() + problem.instruction());
        stack([
            group([subject(&problem).steady(), words]).decoration(),
            menu.into(),
        ])
    }
}
