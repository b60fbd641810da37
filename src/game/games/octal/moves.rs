//! The moves that an octal code allows.

use super::kayles;
use crate::game::ruleset::{Goal, Options, Profile};
use crate::game::shared::heap::{Heap, Look};
use crate::game::shared::{chips, pins};
use crate::game::{IllegalMove, Size};
use crate::nimber::sparse_space::Digit;
use crate::text::{join, list, shorten};

const LONGEST_TITLE: usize = 30;
const DAWSONS_CODE: [Digit; 4] = [Digit(0), Digit(1), Digit(3), Digit(7)];

#[derive(PartialEq)]
pub struct Octal {
    pub word: String,
    /// The digit at index `k` governs taking `k`. The first is the one before the point.
    pub digits: Vec<Digit>,
    /// Those that follow, round and round. If there are any, one of them allows a move.
    pub repeating: Vec<Digit>,
}

impl Octal {
    fn named(word: &str, code: &[Digit]) -> Self {
        Self {
            word: word.into(),
            digits: code.into(),
            repeating: Vec::new(),
        }
    }

    pub fn kayles() -> Self {
        Self::named("kayles", &kayles::CODE)
    }

    pub fn dawson() -> Self {
        Self::named("dawson", &DAWSONS_CODE)
    }

    pub fn has_code(&self, code: &[Digit]) -> bool {
        self.digits == code && self.repeating.is_empty()
    }

    fn allows_a_cut(&self) -> bool {
        self.digits[0].may_split()
    }

    /// The digit for each amount from 0, perhaps without end.
    pub fn code(&self) -> impl Iterator<Item = Digit> {
        let repeats = self.repeating.iter().cycle();
        self.digits.iter().chain(repeats).copied()
    }

    fn digit(&self, amount: u64) -> Digit {
        match amount.checked_sub(self.digits.len() as u64) {
            None => self.digits[amount as usize],
            Some(_) if self.repeating.is_empty() => Digit::NO_MOVE,
            Some(beyond) => self.repeating[(beyond % self.repeating.len() as u64) as usize],
        }
    }

    /// For each amount that a row of `pins` has, how many would remain, and that amount's digit.
    pub fn rests(&self, pins: u64) -> impl Iterator<Item = (u64, Digit)> {
        // Repeating digits that can only take a whole row need not be gone through.
        let leaves_a_row = |digit: &Digit| digit.may_leave(1) || digit.may_split();
        let amounts = if self.repeating.iter().any(leaves_a_row) {
            pins
        } else {
            pins.min(self.digits.len() as u64)
        };
        let partial = (0..amounts).map(move |amount| (pins - amount, self.digit(amount)));
        partial.chain([(0, self.digit(pins))])
    }

    /// Each amount that can be taken, in words and with its digit, as far as the code is written.
    fn amounts(&self) -> impl Iterator<Item = (String, Digit)> {
        let round = self.repeating.len();
        let written = self.code().take(self.digits.len() + round).enumerate();
        let allowed = written
            .skip(1)
            .filter(|&(_, digit)| digit != Digit::NO_MOVE);
        allowed.map(move |(amount, digit)| match round {
            _ if amount < self.digits.len() => (amount.to_string(), digit),
            1 => (format!("{amount} and up"), digit),
            _ => (format!("{amount}, {}, ...", amount + round), digit),
        })
    }

    fn title(&self) -> String {
        match self.word.as_str() {
            "kayles" => "Kayles".into(),
            _ if self.has_code(&DAWSONS_CODE) => "Dawson's chess".into(),
            word => shorten(&word.replace("octal:", "Octal "), LONGEST_TITLE),
        }
    }

    fn summary(&self) -> String {
        let each = self.amounts();
        let ways = join(
            each.map(|(amount, digit)| format!("{amount} {}", places(digit))),
            "; ",
        );
        match (self.word.as_str(), ways.as_str(), self.allows_a_cut()) {
            ("kayles", ..) => "Knock down one pin, or two that stand side by side.".into(),
            _ if self.has_code(&DAWSONS_CODE) => {
                "Knock down one pin together with the pins that touch it.".into()
            }
            (_, "", false) => "This rule allows no move.".into(),
            (_, "", true) => "Split a row in two.".into(),
            (_, _, false) => format!("Knock down pins side by side: {ways}."),
            (_, _, true) => format!("Split a row in two, or knock down pins side by side: {ways}."),
        }
    }
}

/// Where a digit lets its amount be taken, in words.
fn places(digit: Digit) -> String {
    const BY_ROWS_LEFT: [&str; 3] = [
        "as a whole row",
        "from the end of a longer row",
        "from the middle",
    ];
    let mut places = Vec::new();
    for (rows, place) in BY_ROWS_LEFT.into_iter().enumerate() {
        if digit.may_leave(rows) {
            places.push(place);
        }
    }
    if places == BY_ROWS_LEFT {
        "anywhere".into()
    } else {
        list(places, "or")
    }
}

/// The move that leaves `rest` pins in one row, if the digit allows it.
pub fn unsplit(rest: u64, digit: Digit) -> Option<Size> {
    digit.may_leave_unsplit(rest).then_some(Size::One(rest))
}

/// The moves that leave `rest` pins in two rows, with the left one growing up to the middle.
pub fn splits(rest: u64, digit: Digit) -> impl Iterator<Item = Size> {
    pins::splits(rest, if digit.may_split() { rest / 2 } else { 0 })
}

impl Heap for Octal {
    fn profile(&self) -> Profile {
        Profile {
            word: self.word.clone(),
            title: self.title(),
            summary: self.summary(),
            goal: Goal::LastMove,
        }
    }

    fn look(&self) -> Look {
        if self.allows_a_cut() {
            Look::PinsOrCuts
        } else {
            Look::Pins
        }
    }

    fn options(&self, pins: u64) -> Options<'_> {
        let leaving = |(rest, digit)| unsplit(rest, digit).into_iter().chain(splits(rest, digit));
        Box::new(self.rests(pins).flat_map(leaving))
    }

    fn check(&self, pins: u64, to: &Size) -> Result<(), IllegalMove> {
        if self.allows_a_cut() && pins::is_a_cut(pins, to) {
            return Ok(());
        }
        let digit = self.digit(chips::amount_taken(pins, to)?);
        if digit == Digit::NO_MOVE {
            let mut amounts = list(self.amounts().map(|(amount, _)| amount), "or");
            if amounts.is_empty() {
                amounts = "nothing".into();
            }
            return Err(IllegalMove::WrongAmount(amounts));
        }
        let rows_left = to.iter().filter(|&row| row > 0).count();
        if !digit.may_leave(rows_left) {
            return Err(IllegalMove::WrongPlace(places(digit)));
        }
        Ok(())
    }
}
