//! The two ways to be refused: text that names nothing, and a move that the rules forbid.

use std::fmt;
use std::ops::Range;

use thiserror::Error;

use crate::text::{count, join, list, printable};

/// A longer offer would not be worth retyping.
const LONGEST_OFFER: usize = 100;

/// Text or numbers that do not name a position. The message quotes the cause.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub struct ParseError(Box<Details>);

#[derive(Debug, Default, Clone, PartialEq, Eq)]
struct Details {
    cause: String,
    /// A spelling for each thing that could have been meant, the likeliest first.
    offers: Vec<String>,
    /// The bytes of the line that an offer replaces.
    place: Option<Range<usize>>,
    /// Advice for when there is no offer.
    hint: Option<String>,
}

impl ParseError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            ..Details::default()
        }))
    }

    /// Keeps the offers that can be shown whole, and typed as they are shown.
    pub(super) fn offering(mut self, offers: impl IntoIterator<Item = String>) -> Self {
        let mut kept = Vec::new();
        for offer in offers {
            let can_be_shown = offer.len() <= LONGEST_OFFER && printable(&offer) == offer;
            if can_be_shown && !kept.contains(&offer) {
                kept.push(offer);
            }
        }
        self.0.offers = kept;
        self
    }

    pub(super) fn or_hinting(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Sets the bytes that an offer replaces. An earlier place is kept, since it is more exact.
    pub(super) fn at(mut self, place: Range<usize>) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Makes each offer a whole line, and keeps the lines that are accepted. If the line is too
    /// long to repeat, an offer stays as a replacement for the words that the error quotes.
    pub(super) fn in_line(self, line: &str, mut is_accepted: impl FnMut(&str) -> bool) -> Self {
        let Some(place) = self.0.place.clone().filter(|_| line.len() <= LONGEST_OFFER) else {
            return self;
        };
        let whole_lines = self.0.offers.iter().map(|offer| {
            let line = [&line[..place.start], offer, &line[place.end..]].concat();
            line.replace(char::is_whitespace, " ").trim().to_owned()
        });
        let offers = Vec::from_iter(whole_lines.filter(|line| is_accepted(line)));
        self.offering(offers)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)?;
        match (&self.0.offers[..], &self.0.hint) {
            ([], None) => Ok(()),
            ([], Some(hint)) => write!(f, "; {hint}"),
            ([only], _) => write!(f, "; did you mean '{only}'?"),
            (offers, _) => {
                let quoted = offers.iter().map(|offer| format!("'{offer}'"));
                write!(f, "; write {}", list(quoted, "or"))
            }
        }
    }
}

/// A [`ParseError`] with a formatted cause.
macro_rules! parse_error {
    ($($cause:tt)*) => {
        $crate::game::error::ParseError::new(format!($($cause)*))
    };
}

/// Returns early with a [`ParseError`] that has a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::game::error::parse_error!($($cause)*))
    };
}
pub(super) use {parse_error, refuse};

/// Why a move is not allowed.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nobody can move any more.
    #[error("the game is over")]
    GameOver,
    /// The pile does not exist. Holds the number of piles that do.
    #[error("there is no such pile: this position has {}, counted from 1", count(.0, "pile"))]
    NoSuchPile(usize),
    /// The move would leave the pile as it is.
    #[error("a move must take at least one")]
    NothingTaken,
    /// The move takes, or leaves, more than there is. Holds the size of the pile.
    #[error("that pile has only {0}")]
    TooMany(u64),
    /// The rule does not list this amount. Holds the amounts that it does, in words.
    #[error("you may take only {0}")]
    WrongAmount(String),
    /// The move would make two piles of one.
    #[error("that move may not split the pile in two")]
    CannotSplit,
    /// The rule allows the amount, but not in this place. Holds where it may be taken, in words.
    #[error("you may take that many only {0}")]
    WrongPlace(String),
    /// A move on a pair did not give both sides.
    #[error("say what both numbers of the pair become, as in '1 -> 3 5'")]
    NeedsPair,
    /// A move on a pair took different amounts from the two sides.
    #[error("take from one side, or the same amount from both")]
    UnequalAmounts,
    /// A token was given an amount to take, not a vertex to go to.
    #[error("say which vertex the token goes to, as in '1 -> 3'")]
    NeedsVertex,
    /// The graph has no edge from the first vertex to the second.
    #[error("there is no edge from {0} to {1}")]
    NoEdge(u64, u64),
    /// The rule forbids the move for a reason of its own. Holds that reason, in words.
    #[error("{0}")]
    Forbidden(String),
}

impl IllegalMove {
    /// The error for a move that does not give all `width` numbers of its pile.
    pub(super) fn needs_numbers(width: usize) -> Self {
        match width {
            2 => Self::NeedsPair,
            _ => Self::Forbidden(format!(
                "say what all {width} numbers become, as in '1 -> {}'",
                join(1..=width, " ")
            )),
        }
    }
}
