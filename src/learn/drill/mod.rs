//! The problems of mental practice: how they are worded, saved and dealt.

mod answer;
mod method;
mod terms;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use rand::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::ai::{Outcome, SeededRng, Solved};
use crate::game::{Pile, Position, how_to_move};
use crate::text::{join, sentence};

pub use answer::{Duel, DuelResult};
pub use method::Method;
pub use terms::{Base, Kind, Sprint};

pub const BITS: RangeInclusive<u32> = 2..=16;
/// The sizes that a level moves between, in bits. Larger ones must be asked for.
pub const LEVELS: RangeInclusive<u32> = 2..=10;

/// Binary digits are read in groups of this many.
const NIBBLE: usize = 4;
const TRIES_FOR_A_NEW_QUESTION: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub question: Question,
    /// The size under which its answer is recorded.
    pub bits: u32,
    pub base: Base,
}

impl Problem {
    /// A decimal problem, at the size of the question's largest number.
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

    #[cfg(test)]
    pub fn in_base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// The base of the numbers. One side of a conversion is always binary, so this is the other side.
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
            _ if let Some(solved) = self.question.other_game().and_then(|_| self.solved()) => {
                return instruction_for(&solved);
            }
            Question::ToBinary(_) => return "Write this number in binary.".into(),
            Question::FromBinary(_) if base == Base::Hex => {
                return "This is binary. Write it in hexadecimal.".into();
            }
            Question::FromBinary(_) => "This is binary. Write it as an ordinary number.",
            Question::Xor(_) => "Work out the XOR. Two 1s in the same binary column cancel.",
            Question::Missing(_) => "Which number is missing?",
            Question::Sum(_) => "What is the XOR of these piles?",
            Question::Verdict(_) => {
                "It is your turn in Nim, and the last chip wins. Do you win or lose?"
            }
            Question::Move(_) => {
                "In Nim, the last chip wins. Give a winning move: first the pile (1, 2, 3, ...), \
                 then how many to take."
            }
            Question::Mex(_) => {
                "Count up from 0. Which is the first number that is missing (the mex)?"
            }
            Question::Duel(_) => {
                "Two players take turns to pick one of these numbers, until none is left. \
                 Each scores the XOR of the numbers that they picked. The higher score wins. \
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

    /// What to do with the numbers, in few enough words for a small window.
    pub fn short_instruction(&self) -> String {
        let in_base = format!("in {}", self.written_base().name());
        match self.question {
            Question::ToBinary(_) => "Write it in binary.".into(),
            Question::FromBinary(_) => format!("Write it {in_base}."),
            Question::Xor(_) | Question::Sum(_) => format!("Find the XOR, {in_base}."),
            Question::Missing(_) => "Which number is missing?".into(),
            Question::Verdict(_) => "Your turn in Nim: win or lose?".into(),
            Question::Move(_) if self.question.other_game().is_some() => {
                "Find a winning move.".into()
            }
            Question::Move(_) => "To win: which pile, how many?".into(),
            Question::Mex(_) => format!("Find the mex, {in_base}."),
            Question::Duel(_) => "Duel: win, lose or draw?".into(),
        }
    }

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

    /// Up to `count` decimal questions, of which none gives another away. Once those of
    /// this size run out, smaller ones follow.
    pub fn distinct(kind: Kind, bits: u32, count: usize, rng: &mut SeededRng) -> Vec<Self> {
        let mut problems: Vec<Self> = Vec::new();
        for bits in (*BITS.start()..=bits).rev() {
            for _ in 0..count * TRIES_FOR_A_NEW_QUESTION {
                if problems.len() == count {
                    return problems;
                }
                let new = Self::random(kind, bits, Base::Dec, rng);
                let gist = new.question.gist();
                if problems.iter().all(|old| old.question.gist() != gist) {
                    problems.push(new);
                }
            }
        }
        problems
    }
}

/// The whole question on one line. Scripts and CSV files rely on these forms.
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

/// The rules, what a figure would show, and how a move is typed. The example is no winning move.
fn instruction_for(solved: &Solved) -> String {
    let position = solved.position();
    let narrate =
        |(number, pile): (usize, &Pile)| pile.rule().ruleset().narrate(number, pile.state());
    let figures = (1..)
        .zip(position.piles())
        .filter_map(narrate)
        .map(sentence);
    let example = how_to_move(position, |made| !solved.wins(made));
    let parts = [position.rules_text()].into_iter().chain(figures);
    join(parts.chain([example.trim_end().into()]), " ")
}

fn in_nibbles(digits: &str) -> String {
    let nibbles = digits.as_bytes().rchunks(NIBBLE).rev();
    join(nibbles.map(String::from_utf8_lossy), " ")
}

/// A mex question of the largest size can have this many numbers.
const MAX_NUMBERS: usize = 20;

const SUM_LENGTHS: RangeInclusive<usize> = 3..=6;
const PILE_COUNTS: RangeInclusive<usize> = 3..=4;
/// How many values of a mex question lie above the answer, and by how much.
const MEX_DECOYS: usize = 2;
const MEX_DECOY_GAPS: RangeInclusive<u64> = 1..=4;
/// The first player can lose a duel only if 3, 7, 11, ... numbers have the deciding bit.
const LOSING_BIT_COUNT: usize = 3;
const LOSING_DUEL_LENGTHS: RangeInclusive<usize> = LOSING_BIT_COUNT..=5;

/// A question holds no answer. The answer is worked out when a reply is graded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    ToBinary(u64),
    FromBinary(u64),
    Xor([u64; 2]),
    /// The known number, then the result.
    Missing([u64; 2]),
    Sum(Vec<u64>),
    Verdict(Vec<u64>),
    /// The position is saved as piles of Nim. Only puzzles use other games, and they save no question.
    Move(#[serde(serialize_with = "write_piles", deserialize_with = "read_piles")] Position),
    Mex(Vec<u64>),
    Duel(Vec<u64>),
}

impl Question {
    pub fn kind(&self) -> Kind {
        match self {
            Self::ToBinary(_) | Self::FromBinary(_) => Kind::Binary,
            Self::Xor(_) => Kind::Xor,
            Self::Missing(_) => Kind::Missing,
            Self::Sum(_) => Kind::Sum,
            Self::Verdict(_) => Kind::Verdict,
            Self::Move(_) => Kind::Move,
            Self::Mex(_) => Kind::Mex,
            Self::Duel(_) => Kind::Duel,
        }
    }

    /// A move in Nim. There is at least one pile.
    pub fn nim_move(piles: &[u64]) -> Self {
        Self::Move(Position::nim(piles).expect("a dealt question has some small piles"))
    }

    /// The position, if it is of anything but normal Nim, whose rules must then be told.
    pub fn other_game(&self) -> Option<&Position> {
        match self {
            Self::Move(position) if !position.is_plain_nim() => Some(position),
            _ => None,
        }
    }

    pub fn numbers(&self) -> Cow<'_, [u64]> {
        match self {
            Self::ToBinary(number) | Self::FromBinary(number) => {
                std::slice::from_ref(number).into()
            }
            Self::Xor(pair) | Self::Missing(pair) => pair.into(),
            Self::Sum(list) | Self::Verdict(list) | Self::Mex(list) | Self::Duel(list) => {
                list.into()
            }
            Self::Move(position) => position.piles().iter().map(Pile::chips).collect(),
        }
    }

    /// What a question is about, in a form that its inverse and any reordering of it share.
    fn gist(&self) -> (Kind, Vec<u64>) {
        let (kind, mut numbers) = match *self {
            Self::Xor([a, b]) | Self::Missing([a, b]) => (Kind::Xor, vec![a, b, a ^ b]),
            Self::Sum(_) | Self::Verdict(_) | Self::Move(_) => (Kind::Sum, self.numbers().into()),
            _ => (self.kind(), self.numbers().into()),
        };
        numbers.sort_unstable();
        (kind, numbers)
    }

    /// The numbers, if seeing them as piles of Nim in binary answers the question.
    pub fn as_piles(&self) -> Option<Vec<u64>> {
        (!matches!(self, Self::Mex(_) | Self::Duel(_))).then(|| self.numbers().into())
    }

    /// Whether the question can be asked again. One read from a file may have been edited.
    pub fn is_sound(&self) -> bool {
        let numbers = self.numbers();
        (1..=MAX_NUMBERS).contains(&numbers.len())
            && numbers.iter().all(|number| number >> BITS.end() == 0)
            && (self.kind() != Kind::Move || xor(&numbers) != 0)
    }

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
            Kind::Sum => Self::Sum(random_numbers(rng.random_range(SUM_LENGTHS), bits, rng)),
            Kind::Verdict => {
                let outcome = Outcome::loss_if(rng.random());
                Self::Verdict(random_piles(outcome, bits, rng))
            }
            Kind::Move => Self::nim_move(&random_piles(Outcome::Win, bits, rng)),
            Kind::Mex => Self::Mex(mex_values(bits, rng)),
            Kind::Duel => Self::Duel(duel_numbers(bits, rng)),
        }
    }
}

fn write_piles<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    if !position.is_plain_nim() {
        return Err(ser::Error::custom("only a question on Nim can be saved"));
    }
    serializer.collect_seq(position.piles().iter().map(Pile::chips))
}

fn read_piles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    Position::nim(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
}

pub fn xor(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |xor, number| xor ^ number)
}

fn random_numbers(count: usize, bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    (0..count).map(|_| rng.random_range(1..1 << bits)).collect()
}

/// Nim piles, none of them empty, with this outcome for the player to move.
fn random_piles(outcome: Outcome, bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    let count = rng.random_range(PILE_COUNTS);
    loop {
        let mut piles = random_numbers(count, bits, rng);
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
        0 => random_piles(Outcome::Loss, bits, rng),
        1 => random_numbers(rng.random_range(SUM_LENGTHS), bits, rng),
        _ => likely_lost_duel(bits, rng),
    }
}

fn likely_lost_duel(bits: u32, rng: &mut SeededRng) -> Vec<u64> {
    let top_bit = bits - 1;
    let mut list = random_numbers(rng.random_range(LOSING_DUEL_LENGTHS), top_bit, rng);
    for number in &mut list[..LOSING_BIT_COUNT] {
        *number |= 1 << top_bit;
    }
    list.shuffle(rng);
    list
}
