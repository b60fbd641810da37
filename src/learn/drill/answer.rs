//! A problem's right answers, the duel's among them, and how much of an answer has been typed.

use std::fmt;

use super::{Base, Problem, Question, xor};
use crate::ai::{Solved, explain, mex};
use crate::game::{Move, Position};
use crate::text::list;

impl Problem {
    /// Solves the problem's position, or else its numbers as piles of Nim.
    pub fn solved(&self) -> Option<Solved> {
        let position = match &self.question {
            Question::Move(position) => position.clone(),
            question => Position::nim(&question.numbers()).ok()?,
        };
        Solved::new(position).ok()
    }

    /// The answer and the base to type it in, where it is a number.
    pub fn wanted_number(&self) -> Option<(u64, Base)> {
        match &self.question {
            Question::ToBinary(number) => Some((*number, Base::Bin)),
            Question::FromBinary(_)
            | Question::Xor(_)
            | Question::Missing(_)
            | Question::Sum(_) => Some((xor(&self.question.numbers()), self.written_base())),
            Question::Mex(values) => Some((mex(values.iter().copied()), self.base)),
            Question::Verdict(_) | Question::Move(_) | Question::Duel(_) => None,
        }
    }

    /// The number that some text stands for, where the answer is a number.
    pub fn read_number(&self, typed: &str) -> Option<u64> {
        let (_, base) = self.wanted_number()?;
        base.read(&typed.trim().to_lowercase()).ok()
    }

    /// One right answer, as it would be typed.
    pub fn answer(&self) -> String {
        let answer = match &self.question {
            Question::ToBinary(number) => Some(format!("{number:b}")),
            Question::Verdict(_) => self
                .solved()
                .map(|solved| explain::verb(solved.outcome()).into()),
            Question::Move(position) => self
                .winning_moves()
                .first()
                .map(|made| self.words(position, made)),
            Question::Duel(numbers) => Some(Duel::solve(numbers).result.to_string()),
            Question::FromBinary(_)
            | Question::Xor(_)
            | Question::Missing(_)
            | Question::Sum(_)
            | Question::Mex(_) => self.wanted_number().map(|(number, _)| self.write(number)),
        };
        answer.unwrap_or_default()
    }

    /// Every right answer, for an answer key.
    pub fn key(&self) -> String {
        match &self.question {
            Question::Move(position) => list(
                self.winning_moves()
                    .iter()
                    .map(|made| self.words(position, made)),
                "or",
            ),
            Question::Verdict(piles) => {
                format!("{} (the XOR is {})", self.answer(), self.write(xor(piles)))
            }
            _ => self.answer(),
        }
    }

    /// A drill's question and its answer, in as few words as will do.
    pub fn with_answer(&self) -> String {
        let (subject, answer) = (self.subject(), self.answer());
        match self.question {
            Question::Xor(_) | Question::Sum(_) => format!("{self} = {answer}"),
            Question::Missing(_) => subject.replace('?', &answer),
            _ if self.question.other_game().is_some() => format!("{subject}: {answer}"),
            Question::Verdict(_) | Question::Move(_) => format!("nim {subject}: {answer}"),
            Question::Duel(_) => format!("duel {subject}: {answer}"),
            Question::ToBinary(_) | Question::FromBinary(_) | Question::Mex(_) => {
                format!("{self} is {answer}")
            }
        }
    }

    pub fn winning_moves(&self) -> Vec<Move> {
        self.solved()
            .map_or(Vec::new(), |solved| solved.winning_moves().collect())
    }

    /// In Nim, these words can be typed as the answer.
    fn words(&self, position: &Position, made: &Move) -> String {
        match self.base {
            Base::Dec => position.words(made),
            Base::Bin | Base::Hex => {
                let amount = self.write(position.taken_by(made));
                format!("take {amount} from pile {}", made.pile + 1)
            }
        }
    }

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

/// The XOR duel (Codeforces 1383B) under best play.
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
            let strategy = "The first player takes one of those and then copies the other player, \
                            to end with an odd number of them";
            (DuelResult::Win, strategy)
        } else if without_bit.is_multiple_of(2) {
            let strategy =
                "The second player can copy the first, and end with an odd number of those";
            (DuelResult::Lose, strategy)
        } else {
            let strategy = "The first player takes one of the other numbers, \
                            and then copies the second player";
            (DuelResult::Win, strategy)
        };
        let have = if with_bit == 1 { "has" } else { "have" };
        let reason = format!(
            "The leftmost odd column, the {place}s, decides who wins. \
             {with_bit} of the {total} numbers {have} a 1 there. {strategy}"
        );
        Self { result, reason }
    }
}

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
