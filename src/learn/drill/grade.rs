//! Grades a typed answer, and says what went wrong.

use super::duel::{Duel, DuelResult};
use super::question::xor;
use super::{BITS, Question};
use crate::ai::explain::{self, Terms};
use crate::ai::{Outcome, mex};
use crate::game::{read_move, read_number};
use crate::text::{capital, join, sentence};

/// An answer may have this many more bits than any question, and still be lined up.
const SPARE_BITS: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feedback {
    pub correct: bool,
    /// The right answer with its reason, and the likely slip.
    pub text: String,
    pub columns: Option<Columns>,
}

impl Feedback {
    /// Only a wrong answer is shown the working.
    fn with_working(correct: bool, text: String, working: Columns) -> Self {
        let columns = if correct { None } else { Some(working) };
        Self {
            correct,
            text,
            columns,
        }
    }
}

/// The working to show in binary.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Columns {
    pub rows: Vec<u64>,
    pub total: u64,
    /// The learner's number, where it is one to compare with `total`.
    pub given: Option<u64>,
}

impl Columns {
    fn xor_of(numbers: &[u64], given: Option<u64>) -> Self {
        Self {
            rows: numbers.into(),
            total: xor(numbers),
            given,
        }
    }

    /// The learner's number, unless it has too many bits to be worth lining up.
    pub fn comparable(&self) -> Option<u64> {
        self.given
            .filter(|given| given >> (BITS.end() + SPARE_BITS) == 0)
    }
}

impl Question {
    /// Grades a typed answer. The error says what form an answer takes.
    pub fn grade(&self, typed: &str) -> Result<Feedback, String> {
        let typed = typed.trim().to_lowercase();
        match self {
            Self::ToBinary(number) => Ok(grade_conversion(*number, read_binary(&typed)?)),
            Self::FromBinary(number) => Ok(grade_conversion(*number, read_whole(&typed)?)),
            Self::Xor(_) | Self::Missing(_) | Self::Sum(_) => self.grade_xor(&typed),
            Self::Verdict(_) => self.grade_verdict(&typed),
            Self::Move(_) => self.grade_move(&typed),
            Self::Mex(values) => Ok(grade_mex(values, read_whole(&typed)?)),
            Self::Duel(numbers) => grade_duel(numbers, &typed),
        }
    }

    fn grade_xor(&self, typed: &str) -> Result<Feedback, String> {
        // Nobody writes a decimal number with a leading zero.
        let given = match u64::from_str_radix(typed, 2) {
            Ok(binary) if typed.starts_with('0') => binary,
            _ => read_whole(typed)?,
        };
        let numbers = self.numbers();
        let total = xor(numbers);
        let lead = match self {
            Self::Missing(_) => "XOR undoes itself: ",
            _ => "",
        };
        let mut text = format!("{lead}{} = {total}.", join(numbers, " xor "));
        if let Some(slip) = slip(numbers, given) {
            text = format!("{text} {slip}");
        }
        let working = Columns::xor_of(numbers, Some(given));
        Ok(Feedback::with_working(given == total, text, working))
    }

    fn grade_verdict(&self, typed: &str) -> Result<Feedback, String> {
        let given = if abbreviates(typed, "win") {
            Outcome::Win
        } else if abbreviates(typed, "lose") {
            Outcome::Loss
        } else {
            return Err("Type W or L.".into());
        };
        let answer = self.answer();
        let correct = given.to_string() == answer;
        let working = Columns::xor_of(self.numbers(), None);
        let text = format!("The nim-sum is {}, so it is {answer}.", working.total);
        Ok(Feedback::with_working(correct, text, working))
    }

    fn grade_move(&self, typed: &str) -> Result<Feedback, String> {
        let solved = self.solved().ok_or("This question has no piles.")?;
        let made = read_move(typed, solved.position()).map_err(sentence)?;
        let correct = solved.wins(made);
        let text = if correct {
            let arithmetic = explain::arithmetic(&solved, made, Terms::Letters);
            format!("{arithmetic}, so the nim-sum becomes 0.")
        } else {
            let next = solved.after(made).ok();
            let left = next.and_then(|next| next.grundy()).unwrap_or(0);
            format!("That leaves nim-sum {left}, not 0. To win, {}.", self.key())
        };
        let working = Columns::xor_of(self.numbers(), None);
        Ok(Feedback::with_working(correct, text, working))
    }
}

fn grade_conversion(number: u64, given: u64) -> Feedback {
    let text = if number.count_ones() > 1 {
        let powers = join(explain::powers_of_two(number), " + ");
        format!("Binary {number:b} is {powers} = {number}.")
    } else {
        format!("Binary {number:b} is {number}.")
    };
    let working = Columns {
        rows: Vec::new(),
        total: number,
        given: Some(given),
    };
    Feedback::with_working(given == number, text, working)
}

fn grade_mex(values: &[u64], given: u64) -> Feedback {
    let least = mex(values.iter().copied());
    let correct = given == least;
    let remark = if correct {
        String::new()
    } else if values.contains(&given) {
        format!(" {given} is in the list.")
    } else {
        format!(" {given} is missing too, but it is not the least.")
    };
    Feedback {
        correct,
        text: format!("Counting from 0, the first one missing is {least}.{remark}"),
        columns: None,
    }
}

fn grade_duel(numbers: &[u64], typed: &str) -> Result<Feedback, String> {
    let given = DuelResult::ALL
        .into_iter()
        .find(|result| abbreviates(typed, &result.to_string()))
        .ok_or("Type win, lose or draw, or just w, l or d.")?;
    let Duel { result, reason } = Duel::solve(numbers);
    let text = format!("{}. {reason}.", capital(&result.to_string()));
    let working = Columns::xor_of(numbers, None);
    Ok(Feedback::with_working(given == result, text, working))
}

fn read_whole(typed: &str) -> Result<u64, &'static str> {
    read_number(typed).map_err(|_| "Type a whole number.")
}

fn read_binary(typed: &str) -> Result<u64, &'static str> {
    let digits = typed.trim_start_matches("0b").replace(' ', "");
    read_number(&format!("0b{digits}")).map_err(|_| "Type only 0s and 1s.")
}

/// Whether `typed` is `word` or the start of it. "Loss" counts as "lose".
fn abbreviates(typed: &str, word: &str) -> bool {
    !typed.is_empty() && word.starts_with(&typed.replace("loss", "lose"))
}

/// Names the operation that gives the learner's number, if it is one often mistaken for XOR.
fn slip(numbers: &[u64], given: u64) -> Option<&'static str> {
    let total = xor(numbers);
    let sum: u64 = numbers.iter().sum();
    let or = numbers.iter().fold(0, |or, number| or | number);
    let and = numbers.iter().fold(u64::MAX, |and, number| and & number);
    if given == total {
        None
    } else if given.to_string() == format!("{total:b}") {
        Some("Yours is right in binary, but type it as an ordinary number.")
    } else if given == sum {
        Some("You added. XOR never carries: two 1s in a column cancel.")
    } else if given == or {
        Some("You used OR. In XOR, two 1s in a column cancel.")
    } else if given == and {
        Some("You used AND. XOR keeps the columns with an odd number of 1s.")
    } else if matches!(numbers, [a, b] if given == a.abs_diff(*b)) {
        Some("You subtracted. XOR never borrows.")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use proptest::prelude::*;
    use rand::SeedableRng;

    use super::*;
    use crate::ai::SeededRng;
    use crate::learn::drill::Kind;

    /// The duel by minimax: how the final score of the player to move compares with the other's.
    fn duel_by_search(left: &[u64], mine: u64, theirs: u64) -> Ordering {
        let results = (0..left.len()).map(|taken| {
            let rest = [&left[..taken], &left[taken + 1..]].concat();
            duel_by_search(&rest, theirs, mine ^ left[taken]).reverse()
        });
        results.max().unwrap_or(mine.cmp(&theirs))
    }

    #[test]
    fn known_duels() {
        assert_eq!(Duel::solve(&[1, 2, 2]).result, DuelResult::Win);
        assert_eq!(Duel::solve(&[2, 2, 3]).result, DuelResult::Lose);
        assert_eq!(Duel::solve(&[0, 0, 0, 2, 2]).result, DuelResult::Draw);
    }

    #[test]
    fn slips_are_named_and_the_wrong_bits_shown() {
        for (typed, words) in [
            ("18", "You added"),
            ("14", "You used OR"),
            ("4", "You used AND"),
            ("6", "You subtracted"),
            ("1010", "right in binary"),
        ] {
            let feedback = Question::Xor([12, 6]).grade(typed).unwrap();
            assert!(
                !feedback.correct && feedback.text.contains(words),
                "{feedback:?}"
            );
            assert_eq!(
                feedback.columns,
                Some(Columns {
                    rows: vec![12, 6],
                    total: 10,
                    given: typed.parse().ok()
                })
            );
        }
    }

    #[test]
    fn a_leading_zero_means_binary() {
        assert!(Question::Xor([8, 10]).grade("0010").unwrap().correct);
    }

    #[test]
    fn any_winning_move_is_right_and_no_other() {
        let grades = ["1 9", "2 7", "3 -> 1", "1 8"].map(|typed| {
            Question::Move(vec![13, 12, 8])
                .grade(typed)
                .unwrap()
                .correct
        });
        assert_eq!(grades, [true, true, true, false]);
    }

    #[test]
    fn half_of_the_verdicts_are_losses() {
        let mut rng = SeededRng::seed_from_u64(3);
        let losses = (0..1_000)
            .filter(|_| Question::random(Kind::Verdict, 5, &mut rng).answer() == "L")
            .count();
        assert!((450..550).contains(&losses), "{losses}");
    }

    proptest! {
        #![proptest_config(crate::seeded(2_000))]

        #[test]
        fn every_question_has_an_answer_that_is_accepted(
            seed: u64,
            bits in BITS,
            noise in ".{0,6}",
        ) {
            let question = Question::random(Kind::Mix, bits, &mut SeededRng::seed_from_u64(seed));
            prop_assert!(question.is_sound());
            prop_assert!(question.grade(&question.answer()).unwrap().correct, "{}", question);
            prop_assert!(question.grade(&(noise + "!")).is_err());
            if let Question::Duel(list) = &question {
                let expected = match duel_by_search(list, 0, 0) {
                    Ordering::Less => "lose",
                    Ordering::Equal => "draw",
                    Ordering::Greater => "win",
                };
                prop_assert_eq!(question.answer(), expected);
            }
        }
    }
}
