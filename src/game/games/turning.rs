//! The coin-turning games that have names. Each is a written coin rule with words of its own.

use std::sync::LazyLock;

use super::written::{Named, named_coin_game};
use super::{Entry, Family, Maker, Sample};
use crate::game::Rule;

pub const TURTLES_ENTRY: Entry = entry(
    &TURTLES,
    || RULES[0].clone(),
    &["turtles"],
    &[Sample::new("turtles", "2 3 5 8")],
);
pub const MOCK_ENTRY: Entry = entry(
    &MOCK,
    || RULES[1].clone(),
    &["mock"],
    &[Sample::new("mock", "1 3 4 6 7")],
);
pub const RULER_ENTRY: Entry = entry(
    &RULER,
    || RULES[2].clone(),
    &["ruler"],
    &[Sample::new("ruler", "3 4 6")],
);

/// Every position shares these, so that each head's moves and value are worked out once.
static RULES: LazyLock<[Rule; 3]> = LazyLock::new(|| {
    [
        named_coin_game("none; a for a in 1..n-1", &TURTLES),
        named_coin_game(
            "none; a for a in 1..n-1; a, b for a in 1..n-1 for b in 1..a-1",
            &MOCK,
        ),
        named_coin_game("none; a..n-1 for a in 1..n-1", &RULER),
    ]
});

const TURTLES: Named = Named {
    word: "turtles",
    title: "Turning Turtles",
    summary: "Turn over a coin that shows heads (H). You may also turn over any one coin to its left.",
    disguise: "Each head is a Nim pile. A head on coin 5 is a pile of 5, and so on.",
    limit: "a move turns at most two coins",
};

const MOCK: Named = Named {
    word: "mock",
    title: "Mock Turtles",
    summary: "Turn over a coin that shows heads (H). You may also turn over any one or two coins to its left.",
    disguise: "Each head is a Nim pile. From the left, the coins are worth 1, 2, 4, 7, 8...",
    limit: "a move turns at most three coins",
};

const RULER: Named = Named {
    word: "ruler",
    title: "Ruler",
    summary: "Turn over one coin, or several that are side by side. The one furthest right must show heads (H).",
    disguise: "Each head is a Nim pile: the largest of 1, 2, 4, 8... that divides its number.",
    limit: "the coins that you turn must be side by side",
};

const fn entry(
    named: &Named,
    rule: fn() -> Rule,
    spellings: &'static [&'static str],
    samples: &'static [Sample],
) -> Entry {
    Entry {
        name: named.word,
        maker: Maker::Bare(rule),
        title: named.title,
        family: Family::Disguises,
        spellings,
        samples,
    }
}
