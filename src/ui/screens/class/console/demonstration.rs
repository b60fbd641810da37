//! The teacher's board. The class sees its cursor only once it has been moved, because a move's
//! preview hollows out chips that the class is to see paired.

use std::sync::Arc;

use crate::class::{Activity, Board, Order};
use crate::play::Reveal;
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Picker, bind, keys};
use crate::ui::page::{Block, Scene, Sides, Telling, Text, board};
use crate::ui::screen::Context;
use crate::ui::screens::class::activity;

const PUT_AWAY: Binding =
    bind(Key::Esc, Action::HideCursor).named("hide cursor", "Hide the cursor from the class");

#[derive(Default)]
pub struct Demonstration {
    /// The board as the class sees it. `None` in any other activity.
    board: Option<Arc<Board>>,
    picker: Picker,
}

impl Demonstration {
    pub fn follow(&mut self, activity: &Activity) {
        let Activity::Demonstrate(board) = activity else {
            *self = Self::default();
            return;
        };
        let position = board.game.position();
        let last = self.board.replace(board.clone());
        if last.is_none_or(|last| last.game.position() != position) {
            self.picker = self.picker.near(board.game.game());
        }
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let Some(board) = &self.board else {
            return Vec::new();
        };
        let mut bindings = Vec::new();
        if !board.game.position().is_over() {
            bindings = self.picker.bindings(board.game.position(), None);
        }
        if board.focus.is_some() && !bindings.contains(&keys::TAKE_BACK) {
            bindings.push(PUT_AWAY);
        }
        let undo = keys::UNDO.hidden_if(board.game.marks().is_empty());
        bindings.extend([undo, keys::REDO.hidden(), keys::RETRY.hidden()]);
        bindings
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        let Some(before) = &self.board else {
            return;
        };
        let (mut game, mut focus) = (before.game.clone(), None);
        match action {
            Action::HideCursor => {}
            Action::Undo => game.back(|_| false),
            Action::Redo => game.forward(|_| false),
            Action::Retry => game.restart(|_| false),
            _ if game.position().is_over() => {}
            _ => match self.picker.act(action, game.position()) {
                Some(made) => drop(game.play(made)),
                None => focus = self.picker.choice(game.position()).ok(),
            },
        }
        // An update redraws every screen and the mouse acts at every cell, so only real changes are
        // sent.
        if focus != before.focus || game.game() != before.game.game() {
            context.order(Order::UpdateBoard(Arc::new(Board { game, focus })));
        }
    }

    pub fn block(&self) -> Option<Block<'_>> {
        let game = &self.board.as_ref()?.game;
        let scene = Scene::new(game, Reveal::Sum).between(Sides::TWO_PLAYERS);
        if let Some(headline) = scene.headline() {
            return Some(board(scene, Telling::Commentary(headline.text())));
        }
        let mover = Sides::TWO_PLAYERS.person(game.game().to_move()).opening();
        let question = scene.question(&format!("{mover} to move."), &self.picker);
        let status = Text::lines([question, activity::winning_moves(game.now())]);
        Some(board(
            scene.picking(&self.picker),
            Telling::Commentary(status),
        ))
    }
}
