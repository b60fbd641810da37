//! The outcomes that a lesson on a game of two numbers asks for.

use crate::ai::{Meter, Outcome, Solved, Survey, within};
use crate::game::figure::Square;
use crate::game::{Convention, Rule, Shape};
use crate::learn::quiz::{destinations, each_square_to};

/// The largest number of a pair that a learner labels up to.
pub const LONGEST_SIDE: u64 = 5;
pub const MAX_INVENTED_MOVES: usize = 4;

/// Every square up to a corner, in a game whose moves go only to earlier squares of that grid.
pub struct SolvedGrid {
    pub rule: Rule,
    pub convention: Convention,
    pub corner: Square,
    survey: Survey,
}

impl SolvedGrid {
    /// `None` if the rule is refused at some square, or has a move to a later one or off the grid.
    pub fn new(rule: &Rule, convention: Convention, corner: Square) -> Option<Self> {
        let goes_back = |from: Square| {
            let mut options = destinations(rule, from).into_iter();
            options.all(|to| to.x <= corner.x && (to.y, to.x) < (from.y, from.x))
        };
        if !each_square_to(corner).all(goes_back) {
            return None;
        }
        let piles = Vec::from_iter(each_square_to(corner).map(Square::state));
        let mut watcher = within(u64::MAX);
        let meter = &mut Meter::new(&mut watcher);
        Some(Self {
            survey: Survey::new(rule, convention, &piles, piles.clone(), 0, meter).ok()?,
            rule: rule.clone(),
            convention,
            corner,
        })
    }

    /// The squares up to a position's one pair, if a learner could label them.
    pub fn to_label(solved: &Solved) -> Option<Self> {
        let position = solved.position();
        let ([pile], Shape::Tuple(2)) = (position.piles(), position.only_rule()?.shape()) else {
            return None;
        };
        let corner = Some(Square::of(pile.state())).filter(|it| it.x.max(it.y) <= LONGEST_SIDE)?;
        Self::new(pile.rule(), position.convention(), corner)
    }

    /// The square must be within the corner.
    pub fn outcome(&self, square: Square) -> Outcome {
        let outcome = self.survey.outcome(&square.state());
        outcome.expect("a survey covers every pile that it was given")
    }
}
