//! A race against the clock, on fixed terms so that scores compare.

use std::fmt;

use serde::Serialize;

use super::{Base, Kind, Problem, Question};
use crate::ai::SeededRng;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Sprint {
    pub kind: Kind,
    pub base: Base,
    pub bits: u32,
    pub seconds: u32,
}

impl Default for Sprint {
    fn default() -> Self {
        Self {
            kind: Kind::default(),
            base: Base::default(),
            bits: 4,
            seconds: Self::USUAL_SECONDS,
        }
    }
}

impl Sprint {
    pub const LENGTHS: [u32; 3] = [30, Self::USUAL_SECONDS, 120];
    pub const USUAL_SECONDS: u32 = 60;

    /// Nothing that the sprinter does changes what is dealt.
    pub fn deal(self, previous: Option<&Problem>, rng: &mut SeededRng) -> Problem {
        loop {
            let problem = Problem::random(self.kind, self.bits, self.base, rng);
            // Outside decimal, a 0 could be the start of any answer.
            let is_unclear = matches!(problem.wanted_number(), Some((0, Base::Bin | Base::Hex)));
            if !is_unclear && Some(&problem) != previous {
                return problem;
            }
        }
    }
}

/// The kind, and whichever terms are not the usual ones: "xor, 8 bits, 30 s".
impl fmt::Display for Sprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::default();
        write!(f, "{}", self.kind)?;
        if self.base != usual.base {
            write!(f, ", {}", self.base.name())?;
        }
        if self.bits != usual.bits {
            write!(f, ", {} bits", self.bits)?;
        }
        if self.seconds != usual.seconds {
            write!(f, ", {} s", self.seconds)?;
        }
        Ok(())
    }
}

impl Problem {
    /// Whether as much has been typed as a right answer takes.
    pub fn is_answered_by(&self, typed: &str) -> bool {
        let typed = typed.trim().to_lowercase();
        if let Some((answer, base)) = self.wanted_number() {
            return self.is_as_long_as(answer, base, &typed);
        }
        let Question::Move(position) = &self.question else {
            return !typed.is_empty();
        };
        let Some((pile, amount)) = typed.split_once([' ', ',']) else {
            return false;
        };
        let moves = self.winning_moves();
        let in_pile = moves.iter().find(|made| pile.parse() == Ok(made.pile + 1));
        let is_short_form = pile.parse::<usize>().is_ok() && !amount.contains(['-', '>']);
        is_short_form
            && in_pile
                .or(moves.first())
                .is_some_and(|made| self.is_as_long_as(position.taken_by(made), self.base, amount))
    }

    fn is_as_long_as(&self, answer: u64, base: Base, typed: &str) -> bool {
        let digits = base.bare(typed);
        let wanted = base.digits(answer).len();
        if base == Base::Dec {
            return digits.chars().count() >= wanted;
        }
        // Leading zeros are optional, and a lone one may be the start of a prefix.
        let significant = digits.trim_start_matches('0').chars().count();
        significant >= wanted || (typed != "0" && digits.len() >= base.width(self.bits).max(wanted))
    }

    /// The letters that follow `typed` in the word that it stands for.
    pub fn rest_of_word(&self, typed: &str) -> &'static str {
        let typed = typed.trim().to_lowercase();
        let mut words = ["win", "lose", "draw"].into_iter();
        match self.question {
            Question::Verdict(_) | Question::Duel(_) => words
                .find_map(|word| word.strip_prefix(&typed))
                .unwrap_or(""),
            _ => "",
        }
    }

    /// Whether one more digit could still make a number of this size.
    pub fn could_go_on_from(&self, typed: &str) -> bool {
        let Some((_, base)) = self.wanted_number() else {
            return false;
        };
        self.read_number(typed)
            .is_some_and(|given| given > 0 && given.saturating_mul(base.radix()) >> self.bits == 0)
    }
}
