//! A method's card: its rule, one example worked through, and two to try.

use crate::learn::drill::{Base, Method, Problem, Question};
use crate::learn::quiz::{Deck, Feedback, Next};
use crate::learn::{Answer, ProgressStore};

pub struct Card {
    pub method: Method,
    pub rule: &'static str,
    pub example: Problem,
    pub tries: [Problem; 2],
    /// How many of the tries have been answered rightly.
    pub done: usize,
}

impl Card {
    pub fn of(method: Method) -> Self {
        let numbers: [&[u64]; 3] = match method {
            Method::Cancel => [&[9, 5, 9], &[6, 0], &[7, 4, 7]],
            Method::Step => [&[10, 1], &[12, 1], &[9, 1]],
            Method::Complement => [&[15, 6], &[7, 2], &[15, 11]],
            Method::Add => [&[8, 5], &[8, 3], &[9, 4]],
            Method::Subtract => [&[13, 5], &[12, 4], &[11, 9]],
            Method::Triples => [&[3, 5], &[6, 3], &[5, 6]],
            Method::LargestFirst => [&[11, 14], &[13, 11], &[10, 6]],
            Method::RunningTotal => [&[9, 5, 6], &[2, 4, 7], &[8, 3, 10]],
            Method::DigitByDigit => [&[0xB3, 0x65], &[0x41, 0x27], &[0xC9, 0x5A]],
        };
        let base = match method {
            Method::DigitByDigit => Base::Hex,
            _ => Base::Dec,
        };
        let [example, first, second] = numbers.map(|numbers| {
            let question = match *numbers {
                [a, b] => Question::Xor([a, b]),
                _ => Question::Sum(numbers.into()),
            };
            Problem::new(question).in_base(base)
        });
        Self {
            method,
            rule: rule(method),
            example,
            tries: [first, second],
            done: 0,
        }
    }
}

fn rule(method: Method) -> &'static str {
    match method {
        Method::Cancel => {
            "To XOR, split numbers into 8s, 4s, 2s and 1s, and add the groups with no partner. \
             Equal numbers cancel, and 0 changes nothing."
        }
        Method::Step => "To XOR with 1, add 1 to an even number, or subtract 1 from an odd number.",
        Method::Complement => {
            "3, 7 and 15 are all 1s in binary. To XOR one of them with a smaller number, just \
             subtract."
        }
        Method::Add => {
            "If two numbers have no group in common, nothing cancels. So just add the numbers."
        }
        Method::Subtract => {
            "If every group of the smaller number is also in the bigger number, those groups \
             cancel. So just subtract."
        }
        Method::Triples => {
            "XOR any two numbers of a triple to get the third. Learn these seven: 1-2-3, \
             1-4-5, 1-6-7, 2-4-6, 2-5-7, 3-4-7 and 3-5-6."
        }
        Method::LargestFirst => {
            "Start with the biggest group. Two 8s cancel, and an 8 with no partner stays. Then \
             XOR the small numbers that are left."
        }
        Method::RunningTotal => {
            "XOR the first two numbers, then XOR that answer with the next number. Any order \
             works, so cross out equal numbers first."
        }
        Method::DigitByDigit => {
            "In hexadecimal, the digits A to F mean 10 to 15. XOR the two left digits, and then \
             the two right digits. Nothing carries."
        }
    }
}

/// A wrong answer gets the method worked through, and the same question again. Nothing is saved.
impl Deck for Card {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.tries.get(self.done).cloned()
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        _store: &mut dyn ProgressStore,
    ) -> Next {
        if let Some(advice) = feedback.advice.take() {
            feedback.reason = advice;
        }
        self.done += usize::from(answer.correct);
        if self.done == self.tries.len() {
            Next::AfterReading
        } else {
            Next::AtOnce
        }
    }
}
