//! The games that puzzles come from, and the recipes that deal them. They are data, in
//! `assets/puzzles.toml`.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::SeedableRng;
use serde::Deserialize;

use crate::ai::{SeededRng, Solved};
use crate::game::{Convention, Position};
use crate::play::{Recipe, examples};

const MISERE: &str = "misere";
const SUM: &str = "sum";

/// Something to be introduced before it is asked: a game other than Nim, misère Nim, or sums.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    /// The name that it is saved under.
    pub id: String,
    pub title: String,
    /// How to win.
    pub method: String,
    example: String,
    /// What it adds to a puzzle's difficulty.
    pub(super) extra: u32,
    #[serde(default)]
    is_for_one_pile: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    deals: Vec<(u32, String)>,
    topic: Vec<Topic>,
}

static FILE: LazyLock<File> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/puzzles.toml")).expect("the puzzles parse")
});

impl Topic {
    /// In the order that they are introduced.
    pub fn all() -> &'static [Self] {
        &FILE.topic
    }

    /// The topics whose methods hold for this position, in its order, and with a sum last.
    pub fn of(position: &Position) -> Vec<&'static Self> {
        let ids = match position.convention() {
            Convention::Misere if position.sizes_are_values() => vec![MISERE],
            Convention::Misere => Vec::new(),
            Convention::Normal => {
                let games = position
                    .runs()
                    .map(|piles| piles[0].rule().profile().word.as_str());
                games
                    .unique()
                    .chain(position.only_rule().is_none().then_some(SUM))
                    .collect()
            }
        };
        let topics = ids
            .into_iter()
            .filter_map(|id| Self::all().iter().find(|topic| topic.id == id));
        topics
            .filter(|topic| !topic.is_for_one_pile || position.piles().len() == 1)
            .collect()
    }

    pub fn is_the_sum(&self) -> bool {
        self.id == SUM
    }

    /// A small position that the first player can win.
    pub fn example(&self) -> Solved {
        examples::solve(&self.example)
    }
}

/// One kind of puzzle.
pub(super) struct Deal {
    pub recipe: Recipe,
    pub topics: Vec<&'static Topic>,
    pub mean_difficulty: u32,
}

pub(super) fn deals() -> &'static [Deal] {
    static DEALS: LazyLock<Vec<Deal>> = LazyLock::new(|| {
        let rng = &mut SeededRng::seed_from_u64(0);
        let read = |(mean_difficulty, text): &(u32, String)| {
            let recipe = Recipe::parse(text, str::parse).expect("a puzzle's recipe parses");
            Deal {
                topics: Topic::of(&recipe.draw(rng).expect("a recipe makes a position")),
                mean_difficulty: *mean_difficulty,
                recipe,
            }
        };
        FILE.deals.iter().map(read).collect()
    });
    &DEALS
}
