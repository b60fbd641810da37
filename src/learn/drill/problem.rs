//! A question as it is put to someone: at a size, in a base, and in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BITS, Base, Question};
use crate::game::Position;
use crate::game::ruleset::Typed;
use crate::text::{join, sentence};

/// Binary digits are read in groups of this many.
const NIBBLE: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub question: Question,
    /// The size at which it counts.
    pub bits: u32,
    pub base: Base,
}

impl Problem {
    /// In decimal, at the size of its largest number.
    pub fn new(question: Question) -> Self {
        let all_bits = question
            .numbers()
            .iter()
            .fold(1, |all, number| all | number);
        Self {
            bits: (all_bits.ilog2() + 1).max(*BITS.start()),
            base: Base::Dec,
            question,
        }
    }

    pub fn in_base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// The base of its numbers. One side of a conversion is binary already, so this is the other.
    pub fn written_base(&self) -> Base {
        match (&self.question, self.base) {
            (Question::ToBinary(_) | Question::FromBinary(_), Base::Bin) => Base::Dec,
            (_, base) => base,
        }
    }

    /// The characters that any answer can be typed with. They do not depend on the numbers.
    pub fn symbols(&self) -> &'static str {
        match (&self.question, self.written_base()) {
            (Question::Verdict(_), _) => "WL",
            (Question::Duel(_), _) => "WLD",
            (Question::Move(_), Base::Hex) => "1234567890abcdef ",
            (Question::Move(_), _) => "1234567890 ",
            (Question::ToBinary(_), _) | (_, Base::Bin) => "01",
            (_, Base::Dec) => "1234567890",
            (_, Base::Hex) => "1234567890abcdef",
        }
    }

    pub fn write(&self, number: u64) -> String {
        let bits = match self.question {
            // These are small whatever the size, and are not compared bit by bit.
            Question::Mex(_) => 1,
            _ => self.bits.min(*BITS.end()),
        };
        self.written_base().write(number, bits)
    }

    pub fn write_all(&self, numbers: &[u64], separator: &str) -> String {
        join(numbers.iter().map(|&number| self.write(number)), separator)
    }

    /// The numbers, on one line.
    pub fn subject(&self) -> String {
        match self.question {
            Question::FromBinary(number) => format!("{number:b}"),
            Question::Xor(pair) => self.write_all(&pair, " xor "),
            Question::Missing(pair) => self.write_all(&pair, " xor ? = "),
            _ if let Some(position) = self.question.other_game() => position.to_string(),
            _ => self.write_all(&self.question.numbers(), " "),
        }
    }

    /// The numbers as a screen shows them: in equal lines, one above another, where the answer is
    /// found digit by digit.
    pub fn stacked_subject(&self) -> String {
        let signs: &[&str] = match (&self.question, self.written_base()) {
            (Question::Xor(_), Base::Bin | Base::Hex) => &["  ", "^ "],
            (Question::Missing(_), Base::Bin | Base::Hex) => &["  ", "^ ", "= "],
            (Question::Mex(_), _) | (_, Base::Dec | Base::Hex) => return self.subject(),
            (_, Base::Bin) => &[],
        };
        let mut lines = Vec::new();
        for &number in self.question.numbers().iter() {
            lines.push(match self.base {
                Base::Bin => in_nibbles(&Base::Bin.bare(&self.write(number))),
                Base::Dec | Base::Hex => self.write(number),
            });
        }
        if let Question::Missing(_) = self.question {
            lines.insert(1, format!("{:>1$}", "?", lines[0].len()));
        }
        for (line, sign) in lines.iter_mut().zip(signs) {
            line.insert_str(0, sign);
        }
        lines.join("\n")
    }

    /// What to do with the numbers.
    pub fn instruction(&self) -> String {
        let base = self.written_base();
        let task = match self.question {
            _ if let Some(position) = self.question.other_game() => {
                return instruction_for(position);
            }
            Question::ToBinary(_) => return "Write this number in binary.".into(),
            Question::FromBinary(_) if base == Base::Hex => {
                return "This is binary. Write it in hexadecimal.".into();
            }
            Question::FromBinary(_) => "This is binary. Write it as an ordinary number.",
            Question::Xor(_) => "Work it out. Equal bits cancel.",
            Question::Missing(_) => "Which number is missing?",
            Question::Sum(_) => "What is the nim-sum (XOR) of these piles?",
            Question::Verdict(_) => "Nim, last chip wins. Is this W or L for the player to move?",
            Question::Move(_) => {
                "Nim, last chip wins. Give a winning move: which pile (1, 2, 3, ...), \
                 then how many to take."
            }
            Question::Mex(_) => "What is the mex: the least of 0, 1, 2, ... that is not here?",
            Question::Duel(_) => {
                "Two players start at 0 and take turns to remove a number, \
                 and XOR it into their score. The higher score wins. \
                 Does the first player win, lose or draw?"
            }
        };
        match (&self.question, base) {
            (_, Base::Dec) => task.into(),
            (Question::Verdict(_) | Question::Duel(_), _) => {
                format!("{task} The numbers are in {}.", base.name())
            }
            (Question::Move(_), _) => format!("{task} Amounts are in {}.", base.name()),
            _ => format!("{task} Answer in {}.", base.name()),
        }
    }

    /// The same, for a small window.
    pub fn short_instruction(&self) -> String {
        let in_base = format!("in {}", self.written_base().name());
        match self.question {
            Question::ToBinary(_) => "Write it in binary.".into(),
            Question::FromBinary(_) => format!("Write it {in_base}."),
            Question::Xor(_) | Question::Sum(_) => format!("Their XOR, {in_base}?"),
            Question::Missing(_) => "Which number is missing?".into(),
            Question::Verdict(_) => "Nim: W or L?".into(),
            Question::Move(_) if self.question.other_game().is_some() => "A winning move?".into(),
            Question::Move(_) => "Winning move: pile, amount?".into(),
            Question::Mex(_) => format!("The mex, {in_base}?"),
            Question::Duel(_) => "Duel: win, lose or draw?".into(),
        }
    }
}

/// The rules, what a figure would show, and how a move is typed.
fn instruction_for(position: &Position) -> String {
    let pile = &position.piles()[0];
    let ruleset = pile.rule().ruleset();
    let figure = ruleset.narrate(1, pile.state()).map(sentence);
    let controls = ruleset.controls();
    let form = match controls.typed {
        Typed::Shorthand => format!("{}, after the pile's number, as in '1 3'.", controls.typing),
        Typed::Arrow if position.piles().len() == 1 => {
            format!("Type '1 -> {}', with the numbers as your move leaves them.", pile.written())
        }
        Typed::Arrow => {
            "Type the pile's number, an arrow, and all the numbers that it becomes, as in '1 -> 2 4'."
                .into()
        }
    };
    join(
        [Some(position.rules_text()), figure, Some(form)]
            .into_iter()
            .flatten(),
        " ",
    )
}

fn in_nibbles(digits: &str) -> String {
    let nibbles = digits.as_bytes().rchunks(NIBBLE).rev();
    join(nibbles.map(String::from_utf8_lossy), " ")
}

/// The whole question on one line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject();
        match &self.question {
            Question::ToBinary(_) => write!(f, "{subject} in binary"),
            Question::FromBinary(_) => write!(f, "0b{subject} in {}", self.written_base().name()),
            Question::Xor(_) | Question::Missing(_) => f.write_str(&subject),
            Question::Sum(piles) => f.write_str(&self.write_all(piles, " xor ")),
            Question::Verdict(_) => write!(f, "nim {subject}: W or L?"),
            Question::Move(_) if self.question.other_game().is_some() => {
                write!(f, "{subject}: a winning move?")
            }
            Question::Move(_) => write!(f, "nim {subject}: a winning move (pile, amount)?"),
            Question::Mex(_) => write!(f, "mex of {subject}"),
            Question::Duel(_) => write!(f, "duel {subject}: win, lose or draw?"),
        }
    }
}
