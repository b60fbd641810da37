//! A puzzle's difficulty, and dealing a puzzle of about the difficulty that is wanted.

use itertools::Itertools;
use rand::prelude::*;

use super::topic::{Topic, recipes};
use crate::ai::{SeededRng, Solved, within};
use crate::game::{Move, Pile, Position};
use crate::learn::drill::{Problem, Question};

// The terms of the difficulty. docs/contests.md gives the formula.
const BASE: f64 = 100.0;
const PER_DIGIT: f64 = 35.0;
const PER_HALVING_OF_THE_WINS: f64 = 100.0;
const PER_TEMPTATION: f64 = 50.0;

/// A deal takes the first puzzle this near to what is wanted, or else the nearest of so many.
const NEAR_ENOUGH: u32 = 75;
const CANDIDATES: usize = 40;
/// A puzzle of the same game as the one before counts as this much further off.
const COST_OF_A_REPEAT: u32 = 150;

#[derive(Debug, Clone)]
pub struct Puzzle {
    pub position: Position,
    /// On the scale of a player's rating.
    pub difficulty: u32,
}

pub struct Wanted<'a> {
    pub difficulty: u32,
    /// Whether a puzzle may have these topics. It must allow those of some recipe.
    pub allows: &'a dyn Fn(&[&'static Topic]) -> bool,
    pub previous: Option<&'a Position>,
}

impl Puzzle {
    /// `None` if no move wins, or the position takes more than a moment to solve.
    pub fn of(position: Position) -> Option<Self> {
        let solved = Solved::watched(position.clone(), within(0)).ok()?;
        let winning = Vec::from_iter(solved.winning_moves());
        if winning.is_empty() {
            return None;
        }
        let numbers = position.piles().iter().flat_map(Pile::dimensions);
        let digits: u32 = numbers.map(|it| u64::BITS - it.leading_zeros()).sum();
        let moves = Vec::from_iter(position.moves());
        let is_a_temptation = |rule: &&Temptation| {
            let fits = |made: &Move| rule(made, &solved);
            !winning.iter().any(fits) && moves.iter().any(fits)
        };
        let difficulty = BASE
            + PER_DIGIT * f64::from(digits)
            + PER_HALVING_OF_THE_WINS * (moves.len() as f64 / winning.len() as f64).log2()
            + PER_TEMPTATION * TEMPTATIONS.iter().filter(is_a_temptation).count() as f64;
        let extra: u32 = Topic::of(&position).iter().map(|topic| topic.extra).sum();
        Some(Self {
            position,
            difficulty: difficulty.round() as u32 + extra,
        })
    }

    pub fn deal(wanted: &Wanted, rng: &mut SeededRng) -> Self {
        let allowed = Vec::from_iter(recipes().iter().filter(|(_, it)| (wanted.allows)(it)));
        let previous_topics = wanted.previous.map(Topic::of);
        let candidates = std::iter::repeat_with(|| {
            let (recipe, topics) = allowed.choose(rng).expect("some recipe is allowed");
            let is_fresh = |it: &Position| Some(it) != wanted.previous && !has_twins(it);
            let puzzle = Self::of(recipe.draw(rng).filter(is_fresh)?)?;
            let is_a_repeat = previous_topics.as_ref() == Some(topics);
            let distance = puzzle.difficulty.abs_diff(wanted.difficulty);
            Some((distance + u32::from(is_a_repeat) * COST_OF_A_REPEAT, puzzle))
        });
        let candidates = candidates.flatten().take(CANDIDATES);
        let until_found = candidates.take_while_inclusive(|&(distance, _)| distance > NEAR_ENOUGH);
        let nearest = until_found.min_by_key(|&(distance, _)| distance);
        nearest.expect("there is always a first candidate").1
    }

    pub fn problem(&self) -> Problem {
        Problem::new(Question::Move(self.position.clone()))
    }
}

/// Two equal piles cancel at sight, so they would make a puzzle easier than its difficulty says.
/// Single chips do not, when the last move loses.
fn has_twins(position: &Position) -> bool {
    let piles = position.piles();
    let is_a_twin =
        |(index, pile): (usize, &Pile)| pile.chips() > 1 && piles[..index].contains(pile);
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
