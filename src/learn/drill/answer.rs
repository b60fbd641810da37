//! The right answers to a question.

use super::duel::Duel;
use super::problem::xor;
use super::{Base, Problem, Question};
use crate::ai::{Solved, mex};
use crate::game::{Move, Position};
use crate::text::list;

impl Problem {
    /// Its position, or else its numbers as piles of Nim.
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
            Question::Verdict(_) => self.solved().map(|solved| solved.outcome().to_string()),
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
                format!("{} (nim-sum {})", self.answer(), self.write(xor(piles)))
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
}
