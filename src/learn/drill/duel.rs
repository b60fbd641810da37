//! The XOR duel (Codeforces 1383B).

use std::fmt;

use super::problem::xor;

/// How a duel ends for the first player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DuelResult {
    Win,
    Lose,
    Draw,
}

impl DuelResult {
    pub const ALL: [Self; 3] = [Self::Win, Self::Lose, Self::Draw];
}

impl fmt::Display for DuelResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Lose => "lose",
            Self::Draw => "draw",
        })
    }
}

/// A duel under best play.
pub struct Duel {
    pub result: DuelResult,
    pub reason: String,
}

impl Duel {
    pub fn solve(numbers: &[u64]) -> Self {
        let Some(top_bit) = xor(numbers).checked_ilog2() else {
            return Self {
                result: DuelResult::Draw,
                reason: "All the numbers XOR to 0, so the two scores end equal".into(),
            };
        };
        let place = 1_u64 << top_bit;
        let total = numbers.len();
        let with_bit = numbers.iter().filter(|&number| number & place != 0).count();
        let without_bit = total - with_bit;
        let (result, strategy) = if with_bit % 4 == 1 {
            let strategy = "the first player takes one, then copies the other player, \
                            and ends with an odd count";
            (DuelResult::Win, strategy)
        } else if without_bit.is_multiple_of(2) {
            let strategy = "the second player copies the first, who ends with an even count";
            (DuelResult::Lose, strategy)
        } else {
            let strategy = "the first player takes a number without it, \
                            and then copies the other player";
            (DuelResult::Win, strategy)
        };
        let have = if with_bit == 1 { "has" } else { "have" };
        let reason = format!(
            "The {place}s decide: {with_bit} of the {total} numbers {have} that bit; {strategy}"
        );
        Self { result, reason }
    }
}
