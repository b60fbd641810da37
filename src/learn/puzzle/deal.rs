//! A puzzle's difficulty, and dealing a puzzle of about the difficulty that is wanted.

use rand::prelude::*;

use super::topic::{Deal, Topic, deals};
use crate::ai::{SeededRng, Solved, within};
use crate::game::{Convention, Move, Pile, Position};
use crate::learn::drill::{Problem, Question};

// The terms of the difficulty. docs/contests.md gives the formula.
const BASE: u32 = 100;
const PER_DIGIT: u32 = 35;
const PER_HALVING_OF_THE_WINS: f64 = 100.0;
const PER_TEMPTATION: u32 = 50;

/// A position with more moves is no puzzle, since each move must be judged within a frame.
const MAX_MOVES: usize = 2_000;

/// A puzzle comes from any deal that is at most this much further from what is wanted than the
/// nearest deal is. It is the nearest of a few that are drawn from there.
const LEEWAY: u32 = 150;
const DRAWS: usize = 6;
/// A deal of the same game as the puzzle before counts as this much further off.
const COST_OF_A_REPEAT: u32 = 350;

#[derive(Debug, Clone)]
pub struct Puzzle {
    pub position: Position,
    /// On the scale of a player's rating.
    pub difficulty: u32,
}

pub struct Wanted<'a> {
    pub difficulty: u32,
    /// Whether a puzzle may have these topics. It must allow those of some deal.
    pub allows: &'a dyn Fn(&[&'static Topic]) -> bool,
    pub previous: Option<&'a Position>,
}

impl Puzzle {
    /// `None` if no move wins, or the position takes more than a moment to solve.
    pub fn of(position: Position) -> Option<Self> {
        let solved = Solved::watched(position.clone(), within(0)).ok()?;
        let moves = Vec::from_iter(position.moves().take(MAX_MOVES + 1));
        if moves.len() > MAX_MOVES {
            return None;
        }
        let winning = Vec::from_iter(solved.winning_moves());
        if winning.is_empty() {
            return None;
        }
        let is_a_temptation = |rule: &&Temptation| {
            let fits = |made: &Move| rule(made, &solved);
            !winning.iter().any(fits) && moves.iter().any(fits)
        };
        let numbers = position.piles().iter().flat_map(Pile::dimensions);
        let digits: u32 = numbers.map(|it| u64::BITS - it.leading_zeros()).sum();
        let halvings = (moves.len() as f64 / winning.len() as f64).log2();
        let difficulty = BASE
            + PER_DIGIT * digits
            + Topic::of(&position)
                .iter()
                .map(|topic| topic.extra)
                .sum::<u32>()
            + (PER_HALVING_OF_THE_WINS * halvings).round() as u32
            + PER_TEMPTATION * TEMPTATIONS.iter().filter(is_a_temptation).count() as u32;
        Some(Self {
            position,
            difficulty,
        })
    }

    pub fn deal(wanted: &Wanted, rng: &mut SeededRng) -> Self {
        let previous_topics = wanted.previous.map(Topic::of);
        let distance = |deal: &Deal| {
            let is_a_repeat = previous_topics.as_ref() == Some(&deal.topics);
            deal.mean_difficulty.abs_diff(wanted.difficulty)
                + u32::from(is_a_repeat) * COST_OF_A_REPEAT
        };
        let allowed = deals().iter().filter(|deal| (wanted.allows)(&deal.topics));
        let nearest = allowed.clone().map(distance).min().unwrap_or(0);
        let near = allowed.filter(|deal| distance(deal) <= nearest + LEEWAY);
        let fresh = near.choose(rng).expect("some deal is allowed").puzzles(rng);
        let drawn = fresh
            .filter(|it| Some(&it.position) != wanted.previous)
            .take(DRAWS);
        let nearest = drawn.min_by_key(|it| it.difficulty.abs_diff(wanted.difficulty));
        nearest.expect("a deal has no end")
    }

    pub fn problem(&self) -> Problem {
        Problem::new(Question::Move(self.position.clone()))
    }
}

impl Deal {
    pub fn puzzles(&self, rng: &mut SeededRng) -> impl Iterator<Item = Puzzle> {
        let positions = std::iter::repeat_with(|| self.recipe.draw(rng)).flatten();
        positions.filter(|it| !has_twins(it)).filter_map(Puzzle::of)
    }
}

/// Two equal piles cancel at sight, so they would make a puzzle easier than its difficulty says.
/// Single chips do not, when the last move loses.
fn has_twins(position: &Position) -> bool {
    let (piles, is_normal) = (
        position.piles(),
        position.convention() == Convention::Normal,
    );
    let is_a_twin = |(index, pile): (usize, &Pile)| {
        (is_normal || pile.chips() > 1) && piles[..index].contains(pile)
    };
    piles.iter().enumerate().any(is_a_twin)
}

/// A rule of thumb, which says whether it suggests a move.
type Temptation = fn(&Move, &Solved) -> bool;

const TEMPTATIONS: [Temptation; 4] = [
    // Finish a pile.
    |made, solved| solved.position().piles()[made.pile].is_ended_by(&made.to),
    // Move in the biggest pile.
    |made, solved| {
        let piles = solved.position().piles();
        piles
            .iter()
            .all(|pile| pile.chips() <= piles[made.pile].chips())
    },
    // Make two piles equal.
    |made, solved| {
        let piles = solved.position().piles();
        let rule = piles[made.pile].rule();
        piles
            .iter()
            .any(|pile| pile.rule() == rule && *pile.state() == made.to)
    },
    // Take as many as the XOR.
    |made, solved| solved.grundy() == Some(solved.position().taken_by(made)),
];
