//! A game in progress that always knows its own solution, and can judge the moves made in it.

use super::{Outcome, Solved};
use crate::game::{Game, IllegalMove, Move, Player, Position, read_move};

/// What a move did to its player's chances.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    KeptTheWin,
    GaveItAway,
    NothingToBeDone,
}

#[derive(Debug, Clone)]
pub struct SolvedGame {
    game: Game,
    now: Solved,
    /// There is one mark for each move made.
    marks: Vec<Mark>,
}

impl Mark {
    fn of(legal: &Move, before: &Solved) -> Self {
        match before.outcome() {
            Outcome::Loss => Self::NothingToBeDone,
            Outcome::Win if before.wins(legal) => Self::KeptTheWin,
            Outcome::Win => Self::GaveItAway,
        }
    }
}

impl SolvedGame {
    pub fn new(start: Solved) -> Self {
        Self {
            game: Game::new(start.position().clone()),
            now: start,
            marks: Vec::new(),
        }
    }

    /// `None` if one of the written moves cannot be made.
    pub fn replayed(start: Solved, moves: &[String]) -> Option<Self> {
        let mut game = Self::new(start);
        for written in moves {
            let made = read_move(written, game.position()).ok()?;
            game.play(made).ok()?;
        }
        Some(game)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn now(&self) -> &Solved {
        &self.now
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn start(&self) -> Solved {
        self.now.at(self.game.start().clone())
    }

    /// The side that can force a win from here.
    pub fn favourite(&self) -> Player {
        let mover = self.game.to_move();
        match self.now.outcome() {
            Outcome::Win => mover,
            Outcome::Loss => mover.other(),
        }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The index of each move with which `player` gave a win away.
    pub fn mistakes(&self, player: Player) -> impl Iterator<Item = usize> {
        (player.index()..self.marks.len())
            .step_by(2)
            .filter(|&index| self.marks[index] == Mark::GaveItAway)
    }

    pub fn play(&mut self, proposed: Move) -> Result<(), IllegalMove> {
        self.game.play(proposed)?;
        self.note();
        Ok(())
    }

    pub fn redo(&mut self) -> Option<Move> {
        let made = self.game.redo()?;
        self.note();
        Some(made)
    }

    pub fn undo(&mut self) -> Option<Move> {
        let made = self.game.undo()?;
        self.catch_up();
        Some(made)
    }

    /// Undoes back to a person's turn. `is_computers` says whether a turn is the computer's.
    pub fn back(&mut self, is_computers: impl Fn(&Self) -> bool) {
        self.undo();
        if is_computers(self) {
            self.undo();
        }
        self.redo_reply(is_computers);
    }

    /// Redoes up to a person's turn.
    pub fn forward(&mut self, is_computers: impl Fn(&Self) -> bool) {
        self.redo();
        self.redo_reply(is_computers);
    }

    /// Goes back to a person's first turn. `forward` brings the game back.
    pub fn restart(&mut self, is_computers: impl Fn(&Self) -> bool) {
        self.game.retry();
        self.catch_up();
        self.redo_reply(is_computers);
    }

    fn redo_reply(&mut self, is_computers: impl Fn(&Self) -> bool) {
        if is_computers(self) {
            self.redo();
        }
    }

    /// Judges the move that the game has just made.
    fn note(&mut self) {
        let turn = self.game.turns().last();
        self.marks
            .extend(turn.map(|turn| Mark::of(&turn.made, &self.now)));
        self.catch_up();
    }

    fn catch_up(&mut self) {
        self.marks.truncate(self.game.turns().len());
        self.now = self.now.at(self.game.position().clone());
    }
}
