//! The kinds of question, under an example of the chosen one. Drills and class quizzes share it.

use clap::ValueEnum;
use rand::prelude::*;

use super::question::subject;
use crate::ai::SeededRng;
use crate::learn::drill::{Base, Kind, Problem};
use crate::ui::input::{Action, moved_cursor};
use crate::ui::page::{Block, ColumnKind, Table, Toned, description, group, stack};

/// Examples have their own dice, so that looking at one does not change what a seed deals.
const EXAMPLE_SEED: u64 = 1;

#[derive(Default)]
pub struct KindMenu {
    pub cursor: usize,
}

impl KindMenu {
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
        for kind in Kind::value_variants() {
            menu.add([kind.plain(), kind.about().muted()]);
        }
        let problem = Problem::random(
            self.kind(),
            bits,
            base,
            &mut SeededRng::seed_from_u64(EXAMPLE_SEED),
        );
        let words = description("For example: ".muted() + problem.instruction());
        stack([
            group([subject(&problem).steady(), words]).decoration(),
            menu.into(),
        ])
    }
}
