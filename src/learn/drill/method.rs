//! Ways to do XOR in the head, and the one that fits a question's own numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Base, Problem, Question, xor};
use crate::text::{join, list};

/// The variants' names are saved, so they must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Cancel,
    Step,
    Complement,
    Add,
    Subtract,
    Triples,
    LargestFirst,
    RunningTotal,
    DigitByDigit,
    FindTheMove,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cancel => "Cancel",
            Self::Step => "Step by one",
            Self::Complement => "Subtract from 3, 7 or 15",
            Self::Add => "Add",
            Self::Subtract => "Subtract",
            Self::Triples => "Seven triples",
            Self::LargestFirst => "Biggest group first",
            Self::RunningTotal => "Running total",
            Self::DigitByDigit => "Digit by digit",
            Self::FindTheMove => "Find the move",
        }
    }
}

/// A method, worked through on some numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tip {
    pub method: Method,
    /// The working ends with the answer.
    pub working: String,
}

impl fmt::Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.method.name(), self.working)
    }
}

/// The seven triples hold every number below this.
const TRIPLES_BELOW: u64 = 8;
const DIGIT_BITS: u32 = 4;

impl Problem {
    /// `None` unless the question is an XOR to work out. In binary, the columns are the method.
    pub fn tip(&self) -> Option<Tip> {
        let is_xor = matches!(
            self.question,
            Question::Xor(_) | Question::Missing(_) | Question::Sum(_)
        );
        if !is_xor || self.base == Base::Bin {
            return None;
        }
        let (method, working) = match *self.question.numbers() {
            [a, b] => self.for_two([a, b]),
            ref numbers => self.for_several(numbers),
        };
        Some(Tip { method, working })
    }

    /// As [`Self::tip`], but a move in Nim has its method too.
    pub fn tip_for_any(&self) -> Option<Tip> {
        self.tip().or_else(|| self.tip_for_the_move())
    }

    fn tip_for_the_move(&self) -> Option<Tip> {
        let piles = self.question.numbers();
        let total = xor(&piles);
        let is_nim = matches!(&self.question, Question::Move(it) if it.is_plain_nim());
        let index = piles
            .iter()
            .position(|pile| is_nim && pile ^ total < *pile)?;
        let (pile, group) = (piles[index], top_power([total, 0]));
        let left = pile ^ total;
        let working = format!(
            "the total is {total}. Its biggest group is {group}, and pile {} has one. \
             Since {pile} xor {total} = {left}, leave {left} by taking {}",
            index + 1,
            pile - left
        );
        let method = Method::FindTheMove;
        Some(Tip { method, working })
    }

    /// The easiest method that fits.
    fn for_two(&self, pair: [u64; 2]) -> (Method, String) {
        let (large, small) = (pair[0].max(pair[1]), pair[0].min(pair[1]));
        let [a, b, result] = [large, small, large ^ small].map(|number| self.write(number));
        let shared = large & small;
        if large == small {
            let working = format!("two equal numbers always give {result}");
            (Method::Cancel, working)
        } else if small == 0 {
            let working = format!("0 changes nothing, so it stays {result}");
            (Method::Cancel, working)
        } else if self.base == Base::Hex && large >> DIGIT_BITS != 0 {
            let working = format!("{}, so {result}", digit_by_digit(pair));
            (Method::DigitByDigit, working)
        } else if small == 1 {
            let (parity, way) = match shared {
                0 => ("even", "up"),
                _ => ("odd", "down"),
            };
            let working = format!("{a} is {parity}, so it steps {way} to {result}");
            (Method::Step, working)
        } else if matches!(large, 3 | 7 | 15) {
            let working = format!("{a} is all 1s in binary, so {a} - {b} = {result}");
            (Method::Complement, working)
        } else if shared == 0 {
            let working = format!("no group has a partner, so {a} + {b} = {result}");
            (Method::Add, working)
        } else if shared == small {
            let working = format!("every group of {b} is also in {a}, so {a} - {b} = {result}");
            (Method::Subtract, working)
        } else if large < TRIPLES_BELOW {
            let mut triple = [large, small, large ^ small];
            triple.sort_unstable();
            let triple = list(triple, "and");
            let working =
                format!("{triple} are a triple, so the answer is the third number, {result}");
            (Method::Triples, working)
        } else if small >> DIGIT_BITS != 0 && large >> u8::BITS == 0 {
            (Method::DigitByDigit, in_sixteens(pair))
        } else {
            (Method::LargestFirst, self.largest_first(pair))
        }
    }

    fn largest_first(&self, pair: [u64; 2]) -> String {
        let top = top_power(pair);
        let rests = pair.map(|number| number & !top);
        let [power, rest, result] = [top, xor(&rests), xor(&pair)].map(|it| self.write(it));
        let rests = self.write_all(&rests, " xor ");
        if xor(&pair) & top != 0 {
            format!("keep the {power}, then {rests} = {rest}, and {power} + {rest} = {result}")
        } else {
            format!("the two {power}s cancel, which leaves {rests} = {result}")
        }
    }

    fn for_several(&self, numbers: &[u64]) -> (Method, String) {
        for (index, twin) in numbers.iter().enumerate() {
            if let Some(first) = numbers[..index].iter().position(|other| other == twin) {
                let mut rest = numbers.to_vec();
                rest.remove(index);
                rest.remove(first);
                let (twin, rest) = (self.write(*twin), self.running_total(&rest));
                let working = format!("the two {twin}s cancel, which leaves {rest}");
                return (Method::Cancel, working);
            }
        }
        (Method::RunningTotal, self.running_total(numbers))
    }

    fn running_total(&self, numbers: &[u64]) -> String {
        let [first, others @ ..] = numbers else {
            return self.write(0);
        };
        let mut total = *first;
        let mut steps = Vec::new();
        for &number in others {
            let terms = self.write_all(&[total, number], " xor ");
            total ^= number;
            steps.push(format!("{terms} = {}", self.write(total)));
        }
        if steps.is_empty() {
            return self.write(total);
        }
        join(steps, ", then ")
    }
}

/// The largest power of two in either number.
fn top_power([a, b]: [u64; 2]) -> u64 {
    1 << (a | b | 1).ilog2()
}

fn digit_by_digit(pair: [u64; 2]) -> String {
    let mut steps = Vec::new();
    for place in (0..=top_power(pair).ilog2() / DIGIT_BITS).rev() {
        let [a, b] = pair.map(|number| number >> (place * DIGIT_BITS) & 0xF);
        steps.push(format!("{a:X} xor {b:X} = {:X}", a ^ b));
    }
    list(steps, "and")
}

/// Works out two decimal bytes as sixteens and units.
fn in_sixteens(pair: [u64; 2]) -> String {
    let [a, b] = pair.map(|number| number >> DIGIT_BITS);
    let [c, d] = pair.map(|number| number & 0xF);
    let (sixteens, units) = (a ^ b, c ^ d);
    let high = sixteens << DIGIT_BITS;
    format!(
        "the sixteens give {a} xor {b} = {sixteens}, the rest gives {c} xor {d} = {units}, \
         and {high} + {units} = {}",
        high + units
    )
}
