//! The right answers to a question.

use super::duel::Duel;
use super::question::xor;
use super::{Base, Problem, Question};
use crate::ai::{Solved, mex};
use crate::game::written_move;
use crate::text::{join, list};

/// A move in Nim.
pub(super) struct Take {
    /// From 1.
    pub pile: usize,
    pub amount: u64,
}

impl Problem {
    /// Its position, or else its numbers as piles of Nim.
    pub fn solved(&self) -> Option<Solved> {
        let position = match &self.question {
            Question::MoveIn(position) => position.clone(),
            question => join(question.numbers(), " ").parse().ok()?,
        };
        Solved::new(position).ok()
    }

    /// The answer and the base to type it in, where it is a number.
    pub(super) fn wanted_number(&self) -> Option<(u64, Base)> {
        match &self.question {
            Question::ToBinary(number) => Some((*number, Base::Bin)),
            Question::FromBinary(_)
            | Question::Xor(_)
            | Question::Missing(_)
            | Question::Sum(_) => Some((xor(self.question.numbers()), self.written_base())),
            Question::Mex(values) => Some((mex(values.iter().copied()), self.base)),
            Question::Verdict(_) | Question::Move(_) | Question::MoveIn(_) | Question::Duel(_) => {
                None
            }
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
            Question::Verdict(_) => self.solved().map(|solved| solved.outcome().to_string()),
            Question::Move(_) => self.winning_takes().first().map(|take| self.words(take)),
            Question::MoveIn(position) => {
                let winning = self.solved().and_then(|it| it.winning_moves().next());
                winning.map(|winning| written_move(position, winning))
            }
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
            Question::Move(_) => list(self.winning_takes().iter().map(|it| self.words(it)), "or"),
            Question::MoveIn(position) => {
                let winning = self.solved().and_then(|it| it.winning_moves().next());
                winning.map_or(String::new(), |winning| position.plain_words(winning))
            }
            Question::Verdict(piles) => {
                format!("{} (nim-sum {})", self.answer(), self.write(xor(piles)))
            }
            _ => self.answer(),
        }
    }

    /// The question and its answer, in as few words as will do.
    pub fn with_answer(&self) -> String {
        let (subject, answer) = (self.subject(), self.answer());
        match self.question {
            Question::Xor(_) | Question::Sum(_) => format!("{self} = {answer}"),
            Question::Missing(_) => subject.replace('?', &answer),
            Question::Verdict(_) | Question::Move(_) => format!("nim {subject}: {answer}"),
            Question::MoveIn(_) => format!("{subject}: {answer}"),
            Question::Duel(_) => format!("duel {subject}: {answer}"),
            Question::ToBinary(_) | Question::FromBinary(_) | Question::Mex(_) => {
                format!("{self} is {answer}")
            }
        }
    }

    pub(super) fn winning_takes(&self) -> Vec<Take> {
        let Some(solved) = self.solved() else {
            return Vec::new();
        };
        let mut takes = Vec::new();
        for winning in solved.winning_moves() {
            let left: u64 = winning.to.numbers().sum();
            takes.push(Take {
                pile: winning.pile + 1,
                amount: self.question.numbers()[winning.pile] - left,
            });
        }
        takes
    }

    fn words(&self, take: &Take) -> String {
        format!("take {} from pile {}", self.write(take.amount), take.pile)
    }
}
