//! A teacher's or a presenter's board. The class sees its cursor only once it has been moved,
//! because a move's preview hollows out chips that the class is to see paired.

use std::sync::Arc;

use crate::ai::SolvedGame;
use crate::class::{Activity, Board, Order, perfect_move};
use crate::game::Move;
use crate::play::Reveal;
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Picker, bind, keys};
use crate::ui::page::{Block, Scene, Telling, Text, board};
use crate::ui::screen::Context;
use crate::ui::screens::class::activity;

const PUT_AWAY: Binding =
    bind(Key::Esc, Action::HideCursor).named("hide cursor", "Hide the cursor from the room");

#[derive(Default)]
pub struct Demonstration {
    /// The board as the class sees it. `None` in any other activity.
    board: Option<Arc<Board>>,
    picker: Picker,
    /// Whether the cursor has been moved since it was last put away.
    is_pointing: bool,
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
        if self.is_pointing && !bindings.contains(&keys::TAKE_BACK) {
            bindings.push(PUT_AWAY);
        }
        let undo = keys::UNDO.hidden_if(board.game.marks().is_empty());
        bindings.extend([undo, keys::REDO.hidden(), keys::RETRY.hidden()]);
        bindings
    }

    pub fn is_pointing(&self) -> bool {
        self.is_pointing
    }

    /// The cursor, for a move that has been typed as a whole line.
    pub fn picker(&mut self) -> &mut Picker {
        self.is_pointing = true;
        &mut self.picker
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        let Some(before) = self.board.clone() else {
            return;
        };
        let mut board = Board {
            focus: None,
            ..(*before).clone()
        };
        let game = &mut board.game;
        let is_computers = |game: &SolvedGame| before.computer == Some(game.game().to_move());
        self.is_pointing = false;
        match action {
            Action::HideCursor => {}
            Action::Undo => game.back(is_computers),
            Action::Redo => game.forward(is_computers),
            Action::Retry => game.restart(is_computers),
            _ if game.position().is_over() => {}
            _ => match self.picker.act(action, game.position()) {
                Some(made) => return play(&before, Some(made), context),
                None => {
                    board.focus = self.picker.choice(game.position()).ok();
                    self.is_pointing = true;
                }
            },
        }
        // An update redraws every screen and the mouse acts at every cell, so only real changes are
        // sent.
        if board.game.game() != before.game.game() {
            play(&board, None, context);
        } else if board.focus != before.focus {
            context.order(Order::UpdateBoard(board.into()));
        }
    }

    /// Points at the move under the cursor, without moving it.
    pub fn point(&mut self, context: &mut Context) {
        if let Some(board) = &self.board {
            self.is_pointing = true;
            let focus = self.picker.choice(board.game.position()).ok();
            let board = Board {
                focus,
                ..(**board).clone()
            };
            context.order(Order::UpdateBoard(board.into()));
        }
    }

    /// The board as the room sees it, which takes clicks.
    pub fn scene<'a>(&self, board: &'a Board, reveal: Reveal) -> Scene<'a> {
        let scene = activity::board_scene(board, reveal);
        if board.game.position().is_over() {
            return scene;
        }
        let mut scene = scene.picking(&self.picker);
        scene.focus.clone_from(&board.focus);
        scene
    }

    /// What there is to say of the cursor, beyond the move that it is on.
    pub fn advice(&self) -> Option<String> {
        let position = self
            .board
            .as_ref()
            .filter(|_| self.is_pointing)?
            .game
            .position();
        let complaint = self.picker.complaint(position);
        complaint.or_else(|| self.picker.advice(position))
    }

    /// The board with its answer, for the teacher alone.
    pub fn with_the_answer(&self) -> Option<Block<'_>> {
        let shown = self.board.as_ref()?;
        let scene = activity::board_scene(shown, Reveal::Sum);
        if let Some(headline) = scene.headline() {
            return Some(board(scene, Telling::Commentary(headline.text())));
        }
        let question = scene.question(&format!("{}.", activity::turn(shown)), &self.picker);
        let status = Text::lines([question, activity::winning_moves(shown.game.now())]);
        Some(board(
            scene.picking(&self.picker),
            Telling::Commentary(status),
        ))
    }
}

/// Shows the room `board` after any move, and after the computer's if it is then to move.
pub fn play(board: &Board, made: Option<Move>, context: &mut Context) {
    let mut board = Board {
        focus: None,
        ..board.clone()
    };
    if let Some(made) = made {
        board.game.play(made).ok();
    }
    if board.computer == Some(board.game.game().to_move())
        && let Some(reply) = perfect_move(board.game.now(), &mut context.rng)
    {
        board.game.play(reply).ok();
    }
    context.order(Order::UpdateBoard(board.into()));
}
