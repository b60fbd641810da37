//! For games in which a move takes some amount from one count.

use crate::game::figure::{Choice, Grouping, Lane, PileView, Stack, Track};
use crate::game::ruleset::{KeyWords, Options, Typed, ValueRequest};
use crate::game::{IllegalMove, Size};
use crate::nimber::{Meter, Recurrence, Refusal, Sequence};

pub const CONTROLS: KeyWords = KeyWords {
    track: "pile",
    choice: "more/fewer",
    verb: "take",
    typing: "Type the amount",
    typed: Typed::Shorthand,
};

/// What taking `amount` leaves, if there are that many.
pub fn take(chips: u64, amount: u64) -> Result<Size, IllegalMove> {
    let left = chips.checked_sub(amount);
    left.map(Size::One).ok_or(IllegalMove::TooMany(chips))
}

/// How many a move takes: at least one, and no more than there are.
pub fn amount_taken(chips: u64, to: &Size) -> Result<u64, IllegalMove> {
    match chips.checked_sub(to.iter().fold(0, u64::saturating_add)) {
        None => Err(IllegalMove::TooMany(chips)),
        Some(0) => Err(IllegalMove::NothingTaken),
        Some(amount) => Ok(amount),
    }
}

/// For options that leave one pile.
pub fn tracks(chips: u64, options: Options) -> Vec<Track> {
    let choice = |leaves: Size| {
        let amount = chips - leaves.number();
        Choice::of_chips(leaves, 0, amount)
    };
    vec![options.map(choice).collect()]
}

/// For options that leave one pile.
pub fn lane(view: &PileView, grouping: Grouping) -> Lane {
    Lane::Chips(vec![Stack {
        at_start: view.start.number(),
        now: view.now.number(),
        staying: view.after().number(),
        grouping,
    }])
}

/// The values of every count up to the largest wanted. A refusal names the rule by its `word`.
pub fn sequence(
    recurrence: &impl Recurrence,
    word: &str,
    wanted: ValueRequest,
    meter: &mut Meter,
) -> Result<Box<Sequence>, Refusal> {
    let largest = wanted.piles.iter().map(|pile| pile.number()).max();
    let look_ahead = wanted.purpose.look_ahead();
    let known = wanted.known_as::<Sequence>().cloned();
    let mut sequence = known.unwrap_or_else(|| Sequence::new(recurrence));
    sequence.grow(recurrence, word, largest.unwrap_or(0), look_ahead, meter)?;
    Ok(Box::new(sequence))
}
