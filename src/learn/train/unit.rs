//! The units of training, in the order that they are taught. Each has one idea, and fits in a day.

use std::sync::LazyLock;

use rand::prelude::*;

use super::{BITS, Fact, SIDE, from_table};
use crate::ai::SeededRng;
use crate::learn::drill::{Base, Method, Problem, Question, xor};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit(usize);

struct Syllabus {
    name: &'static str,
    /// The idea, as its card states it.
    rule: &'static str,
    method: Method,
    matter: Matter,
    /// The numbers of the card's example, and of its two tries.
    card: [&'static [u64]; 3],
}

#[derive(Clone, Copy)]
enum Matter {
    /// What XOR does. It has a card and the warm-up, but nothing to finish.
    Introduction,
    /// The facts that pass this test of their smaller and larger number, and are in no earlier unit.
    Facts(fn(u64, u64) -> bool),
    /// Every fact of the earlier units, without help.
    Checkpoint,
    /// The XOR of this many numbers from the table.
    Sum(usize),
    Move,
    Bytes(Base),
}

const MOVE_PILES: usize = 4;

const UNITS: [Syllabus; 19] = [
    Syllabus {
        name: "What XOR does",
        rule: "To XOR, split numbers into groups of 8, 4, 2 and 1. Two equal groups cancel. \
               Add up the groups that are left.",
        method: Method::Cancel,
        matter: Matter::Introduction,
        card: [&[5, 3], &[6, 0], &[6, 3]],
    },
    Syllabus {
        name: "XOR 1",
        rule: "To XOR with 1, add 1 to an even number, or subtract 1 from an odd number.",
        method: Method::Step,
        matter: Matter::Facts(|a, _| a == 1),
        card: [&[10, 1], &[12, 1], &[9, 1]],
    },
    Syllabus {
        name: "Add small numbers",
        rule: "If two numbers have no group in common, nothing cancels. So just add the numbers.",
        method: Method::Add,
        matter: Matter::Facts(|a, b| a & b == 0 && b <= 8),
        card: [&[8, 5], &[8, 3], &[5, 2]],
    },
    Syllabus {
        name: "Add big numbers",
        rule: "A number above 8 is an 8 and a few more. If the other number has none of its \
               groups, nothing cancels. So just add.",
        method: Method::Add,
        matter: Matter::Facts(|a, b| a & b == 0),
        card: [&[10, 5], &[9, 4], &[12, 3]],
    },
    Syllabus {
        name: "XOR 15",
        rule: "15 has every group: 8, 4, 2 and 1. The other number's groups all cancel, so \
               subtract it from 15.",
        method: Method::Complement,
        matter: Matter::Facts(|_, b| b == 15),
        card: [&[15, 6], &[15, 2], &[15, 11]],
    },
    Syllabus {
        name: "Subtract small numbers",
        rule: "If every group of the smaller number is also in the bigger number, those groups \
               cancel. So just subtract.",
        method: Method::Subtract,
        matter: Matter::Facts(|a, b| a & b == a && a < 8 && !matches!(b, 3 | 7)),
        card: [&[13, 5], &[12, 4], &[11, 3]],
    },
    Syllabus {
        name: "Subtract big numbers",
        rule: "Subtracting also works when both numbers have an 8, if every group of the smaller \
               number is in the bigger one.",
        method: Method::Subtract,
        matter: Matter::Facts(|a, b| a & b == a && a >= 8),
        card: [&[14, 10], &[13, 8], &[11, 9]],
    },
    Syllabus {
        name: "Add or subtract",
        rule: "Look for groups in common. If there are none, add. If the bigger number has all \
               of the smaller number's groups, subtract.",
        method: Method::Subtract,
        matter: Matter::Checkpoint,
        card: [&[14, 6], &[9, 6], &[13, 4]],
    },
    Syllabus {
        name: "The seven triples",
        rule: "XOR any two numbers of a triple to get the third. Learn these seven: 1-2-3, \
               1-4-5, 1-6-7, 2-4-6, 2-5-7, 3-4-7 and 3-5-6.",
        method: Method::Triples,
        matter: Matter::Facts(|_, b| b < 8),
        card: [&[3, 5], &[6, 3], &[7, 4]],
    },
    Syllabus {
        name: "Two 8s cancel",
        rule: "If both numbers have an 8, the two 8s cancel. Take 8 from each, and XOR the small \
               numbers that are left.",
        method: Method::LargestFirst,
        matter: Matter::Facts(|a, _| a >= 8),
        card: [&[11, 14], &[10, 9], &[13, 11]],
    },
    Syllabus {
        name: "Keep the 8 with 3 or 5",
        rule: "If only one number has an 8, that 8 stays. XOR the small numbers that are left, \
               and then add the 8.",
        method: Method::LargestFirst,
        matter: Matter::Facts(|a, _| a <= 5),
        card: [&[13, 3], &[9, 3], &[12, 5]],
    },
    Syllabus {
        name: "Keep the 8 with 6 or 7",
        rule: "Put the 8 aside, as before. Find the triple of the two small numbers, and add 8 to \
               its third number.",
        method: Method::LargestFirst,
        matter: Matter::Facts(|a, _| a <= 7),
        card: [&[11, 6], &[10, 6], &[12, 7]],
    },
    Syllabus {
        name: "The whole table",
        rule: "If you can neither add nor subtract, deal with the 8s first. Then find the triple \
               of the small numbers that are left.",
        method: Method::LargestFirst,
        matter: Matter::Checkpoint,
        card: [&[14, 5], &[12, 10], &[9, 7]],
    },
    Syllabus {
        name: "Three numbers",
        rule: "XOR the first two numbers, then XOR that answer with the third. Keep only this \
               running total in your head.",
        method: Method::RunningTotal,
        matter: Matter::Sum(3),
        card: [&[9, 5, 6], &[2, 4, 9], &[8, 3, 10]],
    },
    Syllabus {
        name: "Four numbers",
        rule: "Keep a running total, as with three numbers. Any order works, so cross out equal \
               numbers first.",
        method: Method::RunningTotal,
        matter: Matter::Sum(4),
        card: [&[8, 3, 1, 6], &[7, 12, 7, 2], &[12, 4, 5, 9]],
    },
    Syllabus {
        name: "From four piles to the move",
        rule: "XOR all the piles. Find a pile that has the total's biggest group. XOR that pile \
               with the total, and leave that many chips in it. The XOR is then 0, which wins.",
        method: Method::FindTheMove,
        matter: Matter::Move,
        card: [&[3, 5, 9, 2], &[1, 2, 3, 9], &[4, 10, 1, 7]],
    },
    Syllabus {
        name: "Five numbers",
        rule: "Cross out equal numbers, and any whole triple such as 3-5-6. Keep a running total \
               of the rest.",
        method: Method::RunningTotal,
        matter: Matter::Sum(5),
        card: [&[6, 1, 8, 6, 5], &[9, 2, 9, 4, 1], &[3, 12, 5, 8, 6]],
    },
    Syllabus {
        name: "Bytes in hexadecimal",
        rule: "In hexadecimal, the digits A to F mean 10 to 15. XOR the two left digits, and then \
               the two right digits. Nothing carries.",
        method: Method::DigitByDigit,
        matter: Matter::Bytes(Base::Hex),
        card: [&[0xB3, 0x65], &[0x91, 0x27], &[0xC9, 0x5A]],
    },
    Syllabus {
        name: "Bytes in decimal",
        rule: "Split each number into sixteens and a rest: 83 is 5 sixteens and 3. XOR the sixteens, \
               and multiply by 16. Then add the XOR of the rests.",
        method: Method::DigitByDigit,
        matter: Matter::Bytes(Base::Dec),
        card: [&[83, 37], &[49, 18], &[70, 35]],
    },
];

impl Unit {
    pub const INTRODUCTION: Self = Self(0);
    pub const COUNT: usize = UNITS.len() - 1;

    /// Every unit that can be a goal.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::COUNT).map(Self)
    }

    /// The unit that leads from four piles to the move.
    pub fn of_the_move() -> Self {
        let is_it = |unit: &Self| matches!(unit.matter(), Matter::Move);
        Self::all().find(is_it).expect("one unit is on the move")
    }

    pub fn of_fact(fact: Fact) -> Self {
        static BY_INDEX: LazyLock<[Unit; Fact::COUNT]> = LazyLock::new(|| {
            let mut units = [Unit::INTRODUCTION; Fact::COUNT];
            for fact in Fact::all() {
                let [a, b] = fact.pair();
                let has_it = |unit: &Unit| matches!(unit.matter(), Matter::Facts(has) if has(a, b));
                units[fact.index()] = Unit::all().find(has_it).expect("each fact has a unit");
            }
            units
        });
        BY_INDEX[fact.index()]
    }

    /// The unit that could have dealt this question.
    pub fn of(question: &Question, base: Base) -> Option<Self> {
        if let Some(fact) = Fact::behind(question, base) {
            return Some(Self::of_fact(fact));
        }
        let numbers = &*question.numbers();
        let bits = u64::BITS - numbers.iter().max()?.leading_zeros();
        let fills_the_table = base == Base::Dec && bits == BITS;
        Self::all().find(|unit| match (unit.matter(), question) {
            (Matter::Sum(count), Question::Sum(_)) => fills_the_table && numbers.len() == count,
            (Matter::Move, Question::Move(_)) => fills_the_table && numbers.len() == MOVE_PILES,
            (Matter::Bytes(own), Question::Xor(_)) => {
                own == base && bits <= u8::BITS && numbers.iter().all(|&it| it >= SIDE)
            }
            _ => false,
        })
    }

    /// Its place among the units, from 1.
    pub fn number(self) -> usize {
        self.0
    }

    pub fn name(self) -> &'static str {
        UNITS[self.0].name
    }

    pub fn rule(self) -> &'static str {
        UNITS[self.0].rule
    }

    pub fn method(self) -> Method {
        UNITS[self.0].method
    }

    fn matter(self) -> Matter {
        UNITS[self.0].matter
    }

    /// Whether it is a skill beyond the table, which has endless questions and no facts.
    pub fn is_a_skill(self) -> bool {
        matches!(
            self.matter(),
            Matter::Sum(_) | Matter::Move | Matter::Bytes(_)
        )
    }

    pub fn has(self, fact: Fact) -> bool {
        match self.matter() {
            Matter::Checkpoint => Self::of_fact(fact) < self,
            _ => Self::of_fact(fact) == self,
        }
    }

    pub fn facts(self) -> impl Iterator<Item = Fact> {
        Fact::all().filter(move |&fact| self.has(fact))
    }

    /// Whether it has no new facts, and asks for the earlier ones without help.
    pub fn is_a_checkpoint(self) -> bool {
        matches!(self.matter(), Matter::Checkpoint)
    }

    /// The card's example, and its two tries.
    pub(super) fn card_problems(self) -> [Problem; 3] {
        UNITS[self.0].card.map(|numbers| self.problem(numbers))
    }

    /// A random question of a skill.
    pub(super) fn deal(self, rng: &mut SeededRng) -> Problem {
        let (count, range) = match self.matter() {
            Matter::Sum(count) => (count, 1..SIDE),
            Matter::Move => (MOVE_PILES, 1..SIDE),
            Matter::Bytes(_) => (2, SIDE..SIDE * SIDE),
            _ => unreachable!("only a skill is dealt"),
        };
        loop {
            let numbers = Vec::from_iter((0..count).map(|_| rng.random_range(range.clone())));
            let problem = self.problem(&numbers);
            // Piles whose XOR is 0 have no winning move.
            if xor(&numbers) != 0 && Self::of(&problem.question, problem.base) == Some(self) {
                return problem;
            }
        }
    }

    fn problem(self, numbers: &[u64]) -> Problem {
        let pair = || Question::Xor([numbers[0], numbers[1]]);
        match self.matter() {
            Matter::Introduction | Matter::Facts(_) | Matter::Checkpoint => from_table(pair()),
            Matter::Sum(_) => from_table(Question::Sum(numbers.into())),
            Matter::Move => from_table(Question::nim_move(numbers)),
            Matter::Bytes(base) => Problem {
                question: pair(),
                bits: u8::BITS,
                base,
            },
        }
    }
}
