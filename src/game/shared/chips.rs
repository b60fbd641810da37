//! For games in which a move takes some amount from one count.

use crate::game::figure::{Choice, Grouping, Lane, Part, Stack, Track, View};
use crate::game::ruleset::{Controls, Options, Target, Typed, Values, Wanted};
use crate::game::{IllegalMove, Remains, State};
use crate::nimber::{Meter, Reach, Recurrence, Refusal, Sequence};

pub const CONTROLS: Controls = Controls {
    track: "pile",
    choice: "more/fewer",
    verb: "take",
    typing: "Type the amount",
    typed: Typed::Shorthand,
};

/// What taking `amount` leaves, if there are that many.
pub fn take(from: &State, amount: u64) -> Result<Remains, IllegalMove> {
    let chips = from.number();
    let left = chips
        .checked_sub(amount)
        .ok_or(IllegalMove::TooMany(chips))?;
    Ok(Remains::number(left))
}

/// How many a move takes: at least one, and no more than there are.
pub fn amount_taken(from: &State, to: &Remains) -> Result<u64, IllegalMove> {
    let chips = from.number();
    let left = to
        .piles()
        .map(|pile| pile.number())
        .fold(0, u64::saturating_add);
    match chips.checked_sub(left) {
        None => Err(IllegalMove::TooMany(chips)),
        Some(0) => Err(IllegalMove::NothingTaken),
        Some(amount) => Ok(amount),
    }
}

/// The same, for a pile that must stay in one piece.
pub fn amount_taken_whole(from: &State, to: &Remains) -> Result<u64, IllegalMove> {
    match to {
        Remains::Whole(_) => amount_taken(from, to),
        Remains::Split { .. } => Err(IllegalMove::CannotSplit),
    }
}

pub fn describe(pile: usize, from: &State, to: &Remains) -> String {
    let mut rows = to.piles().map(|row| row.number());
    let (left, right) = (rows.next().unwrap_or(0), rows.next());
    let amount = from.number() - left - right.unwrap_or(0);
    match right {
        Some(right) => format!("take {amount} from pile {pile}, leaving {left} and {right}"),
        None => format!("take {amount} from pile {pile}"),
    }
}

/// For options that leave one pile.
pub fn tracks(from: &State, options: Options) -> Vec<Track> {
    let choice = |leaves: Remains| {
        let amount = from.number() - leaves.whole().number();
        Choice {
            leaves,
            number: amount,
            parts: vec![Part::Chip { stack: 0, amount }],
        }
    };
    vec![options.map(choice).collect()]
}

/// For options that leave one pile.
pub fn lane(view: &View, grouping: Grouping) -> Lane {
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
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Box<dyn Values>, Refusal> {
    let known = wanted.known.and_then(<dyn Values>::as_given::<Sequence>);
    Ok(Box::new(grown(known, recurrence, word, wanted, meter)?))
}

/// The same, for a game that keeps more than its sequence.
pub fn grown(
    known: Option<&Sequence>,
    recurrence: &impl Recurrence,
    word: &str,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Sequence, Refusal> {
    let counts = wanted.piles.iter().map(|pile| pile.number());
    let reach = Reach {
        largest_pile: counts.max().unwrap_or(0),
        look_ahead: wanted.purpose.look_ahead(),
    };
    let mut sequence = known.map_or_else(|| Sequence::new(recurrence), Sequence::clone);
    sequence.grow(recurrence, word, reach, meter)?;
    Ok(sequence)
}

/// The winning ways to take one of `amounts`, which rise, in a tame game valued by [`sequence`].
/// Going straight to the sequence makes this several times quicker than trying each option.
pub fn winning_takes<'a>(
    from: &State,
    amounts: impl Iterator<Item = u64> + 'a,
    target: Target<'a>,
) -> Option<Options<'a>> {
    let sequence = target.values.as_given::<Sequence>()?;
    let chips = from.number();
    let sizes = amounts.map_while(move |amount| chips.checked_sub(amount));
    let is_close = move |&size: &u64| {
        sequence
            .value(size)
            .is_none_or(|value| value | 1 == target.value | 1)
    };
    let options = sizes.filter(is_close).map(Remains::number);
    Some(Box::new(
        options.filter(move |option| (target.wins)(option)),
    ))
}
