//! Marking the squares of a game of two numbers as wins or losses.

use std::cmp::Reverse;

use rand::prelude::*;

use super::table::{NO_MOVE_HINT, label_reason};
use crate::ai::{Outcome, SeededRng};
use crate::game::figure::Square;
use crate::learn::lesson::solved_grid::SolvedGrid;
use crate::learn::quiz::{
    Exercise, Feedback, OutcomeGrid, Prompt, Reply, View, destinations, each_square_to,
};
use crate::text::list;

/// A learner who goes by the pattern is asked so many squares, of a hidden block with this side.
const GUESSES: usize = 3;
const HIDDEN_SIDE: u64 = 3;

pub struct GridExercise {
    solved: SolvedGrid,
    /// The squares that are not yet marked, with the next to be asked last.
    unmarked: Vec<Square>,
    /// How many of them are still to be asked. The rest are shown once these are done.
    to_ask: usize,
    /// Whether the learner is shown each square's moves, or must go by the pattern.
    shows_moves: bool,
}

impl GridExercise {
    /// Asks for every square, row by row.
    pub fn new(solved: SolvedGrid) -> Self {
        let mut unmarked = Vec::from_iter(each_square_to(solved.corner));
        unmarked.reverse();
        Self {
            solved,
            to_ask: unmarked.len(),
            unmarked,
            shows_moves: true,
        }
    }

    /// Hides the squares furthest from (0, 0), and asks for some traps and wins among them.
    pub fn guessing(solved: SolvedGrid, rng: &mut SeededRng) -> Self {
        let corner = solved.corner;
        let is_hidden =
            |it: &Square| it.x + HIDDEN_SIDE > corner.x && it.y + HIDDEN_SIDE > corner.y;
        let mut hidden = Vec::from_iter(each_square_to(solved.corner).filter(is_hidden));
        hidden.shuffle(rng);
        let of = |outcome: Outcome| {
            let each = hidden.iter().copied();
            each.filter(|&square| solved.outcome(square) == outcome)
                .take(2)
                .collect::<Vec<_>>()
        };
        let mut asked = [of(Outcome::Win), of(Outcome::Loss)].concat();
        asked.shuffle(rng);
        asked.truncate(GUESSES);
        // The reason for one answer names earlier squares, so those are asked first.
        asked.sort_by_key(|square| Reverse((square.y, square.x)));
        hidden.retain(|square| !asked.contains(square));
        Self {
            solved,
            to_ask: asked.len(),
            unmarked: [hidden, asked].concat(),
            shows_moves: false,
        }
    }

    fn next(&self) -> Option<Square> {
        self.unmarked.last().copied().filter(|_| self.to_ask > 0)
    }
}

impl Exercise for GridExercise {
    fn prompt(&self) -> Option<Prompt> {
        let square = self.next()?;
        let (lead, hint) = match &destinations(&self.solved.rule, square)[..] {
            _ if !self.shows_moves => (
                format!("Now use the pattern, and think about {square}."),
                "Look along its row, its column and its diagonal. What repeats?",
            ),
            [] => (format!("From {square} there is no move."), NO_MOVE_HINT),
            options => (
                format!("From {square} you can go to {}.", list(options, "or")),
                "Look at each square that you can go to. Is any of them a trap?",
            ),
        };
        let words = format!("{lead} On your turn, do you win or lose?");
        Some(Prompt::verdict(
            words,
            vec![hint.into()],
            self.solved.outcome(square),
        ))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let (square, Reply::Verdict(given)) = (self.next()?, reply) else {
            return None;
        };
        let options = destinations(&self.solved.rule, square).into_iter();
        let (losing, winning): (Vec<Square>, Vec<Square>) =
            options.partition(|&to| self.solved.outcome(to) == Outcome::Loss);
        let reason = label_reason(square, &losing, &winning, self.solved.convention);
        let is_right = given == self.solved.outcome(square);
        if is_right {
            self.unmarked.pop();
            self.to_ask -= 1;
        }
        Some(Feedback::right_if(is_right, reason))
    }

    fn view(&self) -> Option<View> {
        let is_shown = |square| self.to_ask == 0 || !self.unmarked.contains(&square);
        let outcome = |square| is_shown(square).then(|| self.solved.outcome(square));
        let SolvedGrid { rule, corner, .. } = &self.solved;
        let mut grid = OutcomeGrid::new(rule, *corner, self.next(), outcome);
        grid.options.retain(|_| self.shows_moves);
        Some(View::Grid(grid))
    }
}
