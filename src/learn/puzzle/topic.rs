//! The games that puzzles come from, and the recipes that deal them. They are data, in
//! `assets/puzzles.toml`.

use std::sync::LazyLock;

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
    deals: Vec<String>,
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

    /// The topics whose methods hold for this position, with a sum after its games.
    pub fn of(position: &Position) -> Vec<&'static Self> {
        let is_a_sum = position.only_rule().is_none();
        let applies = |topic: &&Self| match (position.convention(), topic.id.as_str()) {
            (Convention::Misere, id) => id == MISERE && position.sizes_are_values(),
            (Convention::Normal, SUM) => is_a_sum,
            _ if topic.is_for_one_pile && position.piles().len() > 1 => false,
            (Convention::Normal, id) => position.runs().any(|it| it[0].rule().profile().word == id),
        };
        let mut topics = Vec::from_iter(Self::all().iter().filter(applies));
        topics.sort_by_key(|topic| topic.is_the_sum());
        topics
    }

    pub fn is_the_sum(&self) -> bool {
        self.id == SUM
    }

    /// A small position that the first player can win.
    pub fn example(&self) -> Solved {
        examples::solve(&self.example)
    }
}

/// Each recipe, with the topics of what it deals.
pub(super) fn recipes() -> &'static [(Recipe, Vec<&'static Topic>)] {
    static RECIPES: LazyLock<Vec<(Recipe, Vec<&Topic>)>> = LazyLock::new(|| {
        let rng = &mut SeededRng::seed_from_u64(0);
        let read = |text: &String| {
            let recipe = Recipe::parse(text, str::parse).expect("a puzzle's recipe parses");
            let topics = Topic::of(&recipe.draw(rng).expect("a recipe makes a position"));
            (recipe, topics)
        };
        FILE.deals.iter().map(read).collect()
    });
    &RECIPES
}
