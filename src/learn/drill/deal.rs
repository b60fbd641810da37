//! Makes random questions.

use std::ops::RangeInclusive;

use rand::prelude::*;

use super::question::xor;
use super::{Base, Kind, Problem, Question};
use crate::ai::{Outcome, SeededRng};

const SUM_LENGTHS: RangeInclusive<usize> = 3..=6;
const PILE_COUNTS: RangeInclusive<usize> = 3..=4;
/// How many values of a mex question lie above the answer, and by how much.
const MEX_DECOYS: usize = 2;
const MEX_DECOY_GAPS: RangeInclusive<u64> = 1..=4;
/// The first player can lose a duel only if 3, 7, 11, ... numbers have the deciding bit.
const LOSING_BIT_COUNT: usize = 3;
const LOSING_DUEL_LENGTHS: RangeInclusive<usize> = LOSING_BIT_COUNT..=5;
const TRIES_FOR_A_NEW_QUESTION: usize = 20;

impl Question {
    /// A question whose numbers have at most `bits` bits.
    fn random(kind: Kind, bits: u32, rng: &mut SeededRng) -> Self {
        let full_width = |rng: &mut SeededRng| rng.random_range(1 << (bits - 1)..1 << bits);
        let pair = |rng: &mut SeededRng| [full_width(rng), rng.random_range(1..1 << bits)];
        match kind {
            Kind::Mix => Self::random(kind.pick(rng), bits, rng),
            Kind::Binary if rng.random() => Self::ToBinary(full_width(rng)),
            Kind::Binary => Self::FromBinary(full_width(rng)),
            Kind::Xor => Self::Xor(pair(rng)),
            Kind::Missing => Self::Missing(pair(rng)),
            Kind::Sum => Self::Sum(numbers(rng.random_range(SUM_LENGTHS), bits, rng)),
            Kind::Verdict => {
                let outcome = Outcome::loss_if(rng.random());
                Self::Verdict(piles(outcome, bits, rng))
            }
            Kind::Move => Self::nim_move(&piles(Outcome::Win, bits, rng)),
            Kind::Mex => Self::Mex(mex_values(bits, rng)),
            Kind::Duel => Self::Duel(duel_numbers(bits, rng)),
        }
    }
}

impl Problem {
    pub fn random(kind: Kind, bits: u32, base: Base, rng: &mut SeededRng) -> Self {
        Self {
            question: Question::random(kind, bits, rng),
            bits,
            base,
        }
    }

    /// A run of decimal questions with no repeat, as far as the size allows.
    pub fn set(kinds: &[Kind], bits: u32, count: usize, rng: &mut SeededRng) -> Vec<Self> {
        let mut questions = Vec::new();
        for &kind in kinds.iter().cycle().take(count) {
            let unseen = (0..TRIES_FOR_A_NEW_QUESTION)
                .map(|_| Self::random(kind, bits, Base::Dec, rng))
                .find(|question| !questions.contains(question));
            questions.push(unseen.unwrap_or_else(|| Self::random(kind, bits, Base::Dec, rng)));
        }
        questions
    }
}

fn numbers(count: usize, bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    (0..count).map(|_| rng.random_range(1..1 << bits)).collect()
}

/// Nim piles, none of them empty, with this outcome for the player to move.
fn piles(outcome: Outcome, bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    let count = rng.random_range(PILE_COUNTS);
    loop {
        let mut piles = numbers(count, bits, rng);
        if outcome == Outcome::Loss {
            piles[0] = xor(&piles[1..]);
        }
        if piles[0] != 0 && Outcome::loss_if(xor(&piles) == 0) == outcome {
            piles.shuffle(rng);
            return piles;
        }
    }
}

fn mex_values(bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    let largest_answer = u64::from(bits) + 2;
    let answer = rng.random_range(0..=largest_answer);
    let mut values: Vec<u64> = (0..answer).collect();
    for _ in 0..MEX_DECOYS {
        values.push(answer + rng.random_range(MEX_DECOY_GAPS));
    }
    values.shuffle(rng);
    values
}

/// Random lists nearly all win, so draws and losses are dealt on purpose.
fn duel_numbers(bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    match rng.random_range(0..3) {
        // A draw, since these XOR to 0.
        0 => piles(Outcome::Loss, bits, rng),
        1 => numbers(rng.random_range(SUM_LENGTHS), bits, rng),
        _ => likely_lost_duel(bits, rng),
    }
}

fn likely_lost_duel(bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    let top_bit = bits - 1;
    let mut list = numbers(rng.random_range(LOSING_DUEL_LENGTHS), top_bit, rng);
    for number in &mut list[..LOSING_BIT_COUNT] {
        *number |= 1 << top_bit;
    }
    list.shuffle(rng);
    list
}
