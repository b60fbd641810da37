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
            "XOR splits numbers into 8s, 4s, 2s and 1s, and keeps those with no partner. So equal \
             numbers cancel, and 0 changes nothing."
        }
        Method::Step => "XOR with 1 steps an even number up, and an odd number down.",
        Method::Complement => {
            "3, 7 and 15 are all 1s in binary. Against one of them, subtract the smaller number \
             from it."
        }
        Method::Add => {
            "When two numbers have no power of two in common, nothing cancels: add them."
        }
        Method::Subtract => {
            "When one number holds all of the other's powers of two, those all cancel: subtract."
        }
        Method::Triples => {
            "Below 8 there are just seven triples, and in each, any two give the third: 1-2-3, \
             1-4-5, 1-6-7, 2-4-6, 2-5-7, 3-4-7 and 3-5-6."
        }
        Method::LargestFirst => {
            "Deal with the largest power first: two 8s cancel, and a lone 8 stays. What is left is \
             a smaller fact that you know."
        }
        Method::RunningTotal => {
            "XOR the first two, and keep only that in mind as you take the next. Any order will do, \
             so drop equal pairs first."
        }
        Method::DigitByDigit => {
            "A hexadecimal digit is four bits, with A to F for 10 to 15. Nothing carries, so each \
             place is a fact that you know."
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
