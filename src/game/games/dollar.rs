//! Silver Dollar: slide a coin left, never onto or past another. Every other gap is a Nim pile.

use std::ops::Range;

use super::{Entry, Family, Maker, Sample};
use crate::game::figure::{Choice, Coins, Handle, Lane, PileView, Stretch, Strip, Track};
use crate::game::ruleset::{
    Figure, Goal, KeyWords, MoveWords, Moves, NimPile, Options, Profile, Theory, ValueRequest,
    Values, Verb,
};
use crate::game::shared::values::Disguise;
use crate::game::{IllegalMove, Places, Rule, Shape, Size};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "dollar",
    maker: Maker::Bare(|| Rule::new(Dollar)),
    title: "Silver Dollar",
    family: Family::Disguises,
    spellings: &["dollar"],
    samples: &[Sample::new("dollar", "2 5 7 11")],
};

const SQUARES: Places = Places {
    noun: "a square from 1 to 1,000",
    last: 1_000,
};

#[derive(Debug, PartialEq)]
struct Dollar;

/// An empty square can be reached only by the next coin to its right, so it names the move.
fn sliding_to(coins: &[u64], square: u64) -> Option<Size> {
    let coin = coins.binary_search(&square).err()?;
    let mut after = coins.to_vec();
    *after.get_mut(coin).filter(|_| square > 0)? = square;
    Some(Size::many(after))
}

/// The old and the new square of the first coin that has moved.
fn slide(before: &[u64], after: &[u64]) -> Option<(u64, u64)> {
    let mut squares = before.iter().copied().zip(after.iter().copied());
    squares.find(|(before, after)| before != after)
}

/// The empty squares within each pair of coins, from the left. The coins are paired from the right,
/// and an odd coin pairs with the strip's end.
fn gaps(coins: &[u64]) -> impl Iterator<Item = Range<u64>> {
    coins.rchunks(2).rev().map(|pair| match *pair {
        [left, right] => left + 1..right,
        _ => 1..pair[0],
    })
}

impl Moves for Dollar {
    fn profile(&self) -> Profile {
        let summary = "Slide one coin any distance left, but never onto or past another coin.";
        ENTRY.profile(summary, Goal::LastMove)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Places(SQUARES)
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let last_coin = from.list().last().copied().unwrap_or(0);
        Box::new((1..last_coin).filter_map(move |square| sliding_to(from.list(), square)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let slid = slide(from.list(), to.list());
        match slid.and_then(|(_, square)| sliding_to(from.list(), square)) {
            Some(option) if option == *to => Ok(()),
            _ => Err(IllegalMove::Forbidden(
                "exactly one coin must slide left, and it may not pass another".into(),
            )),
        }
    }

    fn shorthand(&self, from: &Size, square: u64) -> Result<Size, IllegalMove> {
        let reason = format!("no coin can slide to square {square}");
        sliding_to(from.list(), square).ok_or(IllegalMove::Forbidden(reason))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let (before, after) = slide(from.list(), to.list()).unwrap_or_default();
        MoveWords::alone(
            Verb::Slide,
            format!("the coin from square {before} to {after}"),
        )
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }
}

impl Theory for Dollar {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(Self))
    }

    fn disguise(&self) -> Option<&'static str> {
        Some("Pair the coins from the right. The gap inside each pair is a Nim pile.")
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        Some(self.named_piles(pile))
    }
}

impl Disguise for Dollar {
    const NOUN: &str = "gap";

    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        (1..).zip(gaps(pile.list()).map(|gap| gap.end - gap.start))
    }
}

impl Figure for Dollar {
    fn controls(&self) -> KeyWords {
        KeyWords {
            handle: "coin",
            choice: &["square"],
            verb: "slide",
            typing: "Type the square",
            next: "the square to slide it to",
            runs_leftward: true,
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let with_its_coins = |gap: Range<u64>| Stretch {
            places: (gap.start - 1).max(1)..=gap.end,
            value: gap.end - gap.start,
        };
        Lane::Strip(Strip {
            coins: Coins::Sliding,
            length: view.start.list().last().copied().unwrap_or(1),
            now: view.now.list().into(),
            after: view.after().list().into(),
            nim_piles: gaps(view.now.list()).map(with_its_coins).collect(),
        })
    }

    fn handles(&self, _pile: usize, from: &Size) -> Vec<Handle> {
        let handle = |coin: u64| Handle::of_label(format!("slide the coin on square {coin}"), coin);
        from.iter().map(handle).collect()
    }

    /// Each coin has the empty squares to its left, the nearest first.
    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |square: u64| Some(Choice::of_label(sliding_to(from.list(), square)?, square));
        let track = |coin: u64| (1..coin).rev().map_while(choice).collect();
        from.iter().map(track).collect()
    }

    fn typed_on_track(&self, from: &Size, coin: usize, _square: u64) -> Result<Size, IllegalMove> {
        let reason = format!(
            "the coin on square {} cannot slide there",
            from.list()[coin]
        );
        Err(IllegalMove::Forbidden(reason))
    }
}
