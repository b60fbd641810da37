//! Who wins from each square of a game of two numbers.

use itertools::Itertools;

use crate::ai::Outcome;
use crate::game::Rule;
use crate::game::figure::Square;
use crate::text::join;

#[derive(Debug, Clone)]
pub struct OutcomeGrid {
    /// What the number that runs across is called, and the one that runs up.
    pub names: [String; 2],
    /// The last square, opposite (0, 0).
    pub corner: Square,
    /// The outcome of each square, row by row, if it is shown.
    outcomes: Vec<Option<Outcome>>,
    /// The square that is being spoken of, and those that its moves go to.
    pub focus: Option<Square>,
    pub options: Vec<Square>,
}

/// The squares up to `corner`, row by row from (0, 0).
pub fn each_square_to(corner: Square) -> impl Iterator<Item = Square> {
    let pairs = (0..=corner.y).cartesian_product(0..=corner.x);
    pairs.map(|(y, x)| Square { x, y })
}

/// The squares that a move from `square` goes to.
pub fn destinations(rule: &Rule, square: Square) -> Vec<Square> {
    let options = rule.ruleset().options(&square.state());
    options.map(|option| Square::of(&option)).collect()
}

impl OutcomeGrid {
    pub const KEY: &str = "◆ trap   · win";

    pub fn new(
        rule: &Rule,
        corner: Square,
        focus: Option<Square>,
        outcome: impl Fn(Square) -> Option<Outcome>,
    ) -> Self {
        let name = |index: usize| rule.ruleset().number_names().get(index).cloned();
        Self {
            names: [name(0).unwrap_or("x".into()), name(1).unwrap_or("y".into())],
            corner,
            outcomes: each_square_to(corner).map(outcome).collect(),
            focus,
            options: focus.map_or(Vec::new(), |square| destinations(rule, square)),
        }
    }

    /// The square must be in the grid.
    pub fn outcome(&self, Square { x, y }: Square) -> Option<Outcome> {
        self.outcomes[(y * (self.corner.x + 1) + x) as usize]
    }

    /// The letter or the blank that a square has on paper.
    pub fn letter(&self, square: Square) -> &'static str {
        self.outcome(square).map_or("", Outcome::letter)
    }

    /// What a square shows on a screen. Traps stand out, so that their pattern can be seen.
    pub fn mark(&self, square: Square) -> char {
        match self.outcome(square) {
            Some(Outcome::Loss) => '◆',
            Some(Outcome::Win) => '·',
            None if self.focus == Some(square) => '?',
            None => '_',
        }
    }

    /// "a runs across, and b runs up"
    pub fn axes(&self) -> String {
        let [across, up] = &self.names;
        format!("{across} runs across, and {up} runs up")
    }

    /// The traps that are shown, for someone who cannot see the grid.
    pub fn in_words(&self) -> Option<String> {
        let is_a_trap = |&square: &Square| self.outcome(square) == Some(Outcome::Loss);
        let traps = join(each_square_to(self.corner).filter(is_a_trap), " ");
        (!traps.is_empty()).then(|| format!("traps so far: {traps}"))
    }
}
