//! The parts of a board that can be touched.

use crate::game::figure::Part;
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::Writer;
use crate::ui::input::{Action, Spot};
use crate::ui::page::Scene;
use crate::ui::page::row::BoardRow;

/// The script keeps the size of the pieces for as long as `layout` stays the same. Only a stage is
/// a `figure`, so the script never reuses its element, and its height, for something else.
pub fn stage_of(layout: u64, board: Element) -> Element {
    element("figure", "stage")
        .set("data-layout", layout)
        .with(board)
}

pub struct Pieces<'w, 'm> {
    pub writer: &'w mut Writer<'m>,
    pub scene: &'w Scene<'w>,
}

impl Pieces<'_, '_> {
    /// A button for a part of the pile at index `pile`, or a mere shape if the board has no cursor.
    /// The keyboard has the arrows, so Tab passes over it.
    pub fn piece(
        &mut self,
        class: &str,
        pile: usize,
        part: Part,
        name: impl FnOnce() -> String,
    ) -> Element {
        let Some(action) = self.action(pile, part) else {
            return element("span", class);
        };
        let mut name = name();
        if !self.scene.has_one_pile() {
            let noun = self.scene.game.position().piles()[pile].rule().noun();
            name = format!("{noun} {}: {name}", pile + 1);
        }
        let button = element("button", class)
            .class("piece")
            .set("tabindex", -1)
            .set("aria-label", name);
        self.writer.button(button, action)
    }

    pub fn action(&self, pile: usize, part: Part) -> Option<Action> {
        let spot = Spot { pile, part };
        self.scene
            .takes_clicks()
            .then_some(match self.scene.picking {
                Some(_) => Action::Touch(spot),
                None => Action::Point(spot),
            })
    }

    /// The place for a row's name and count. Where the cursor chooses piles and not moves, it is a
    /// button, so that an empty pile can be chosen too.
    pub fn head(&mut self, row: &BoardRow) -> Element {
        if self.scene.picking.is_some() {
            return element("span", "head");
        }
        let stack = row.chips().map_or(0, |chips| chips.index);
        let part = Part::Chip { stack, amount: 0 };
        self.piece("head", row.piles.start, part, || {
            format!("choose line {}", stack + 1)
        })
    }

    pub fn is_acting(&self) -> bool {
        self.scene.progress.is_some()
    }

    /// Says that some of the pile's moves have no piece, so that the arrows are needed.
    pub fn needs_arrows(&mut self, pile: usize) {
        self.writer.found.unreachable_moves |= self.scene.cursor == Some(pile);
    }
}
