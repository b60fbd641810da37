//! The moves that an octal code allows.

use super::kayles;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::shared::chips;
use crate::game::{IllegalMove, Remains, Shape, State};
use crate::nimber::sparse_space::Digit;
use crate::text::{join, list, shorten};

const LONGEST_TITLE: usize = 30;
const DAWSONS_CHESS: &str = "octal:0.137";

#[derive(PartialEq)]
pub struct Octal {
    pub word: String,
    /// The digit at index `k - 1` governs taking `k`.
    pub digits: Vec<Digit>,
}

impl Octal {
    pub fn kayles() -> Self {
        Self {
            word: "kayles".into(),
            digits: kayles::CODE.into(),
        }
    }

    /// For each amount that a row of `pins` has, how many would remain, and that amount's digit.
    pub fn rests(&self, pins: u64) -> impl Iterator<Item = (u64, Digit)> {
        (0..pins).rev().zip(self.digits.iter().copied())
    }

    /// Each amount that can ever be taken, with its digit.
    fn amounts(&self) -> impl Iterator<Item = (u64, Digit)> {
        let amounts = (1..).zip(self.digits.iter().copied());
        amounts.filter(|&(_, digit)| digit != Digit(0))
    }

    fn title(&self) -> String {
        match self.word.as_str() {
            "kayles" => "Kayles".into(),
            DAWSONS_CHESS => "Dawson's chess".into(),
            word => shorten(&word.replace("octal:", "Octal "), LONGEST_TITLE),
        }
    }

    fn summary(&self) -> String {
        match self.word.as_str() {
            "kayles" => "Knock down one pin, or two that stand side by side.".into(),
            DAWSONS_CHESS => "Knock down one pin together with the pins that touch it.".into(),
            "octal:0.0" => "This rule allows no move.".into(),
            _ => {
                let ways = self
                    .amounts()
                    .map(|(amount, digit)| format!("{amount} {}", places(digit)));
                format!("Knock down pins side by side: {}.", join(ways, "; "))
            }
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
pub fn unsplit(rest: u64, digit: Digit) -> Option<Remains> {
    digit
        .may_leave_unsplit(rest)
        .then_some(Remains::number(rest))
}

/// The moves that leave `rest` pins in two rows, with the left one growing up to the middle.
pub fn splits(rest: u64, digit: Digit) -> impl Iterator<Item = Remains> {
    let longest_left = if digit.may_split() { rest / 2 } else { 0 };
    (1..longest_left + 1).map(move |left| Remains::Split {
        left,
        right: rest - left,
    })
}

impl Moves for Octal {
    fn profile(&self) -> Profile {
        Profile {
            word: self.word.clone(),
            title: self.title(),
            summary: self.summary(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let leaving = |(rest, digit)| unsplit(rest, digit).into_iter().chain(splits(rest, digit));
        Box::new(self.rests(from.number()).flat_map(leaving))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        let taken = chips::amount_taken(from, to)?;
        let Some((_, digit)) = self.amounts().find(|&(amount, _)| amount == taken) else {
            let mut amounts = list(self.amounts().map(|(amount, _)| amount), "or");
            if amounts.is_empty() {
                amounts = "nothing".into();
            }
            return Err(IllegalMove::WrongAmount(amounts));
        };
        let rows_left = to.piles().filter(|row| row.number() > 0).count();
        if !digit.may_leave(rows_left) {
            return Err(IllegalMove::WrongPlace(places(digit)));
        }
        Ok(())
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        chips::take(from, amount)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        chips::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }
}
