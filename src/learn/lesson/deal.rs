//! Deals a step a fresh position, on which its task can be done.

use rand::prelude::*;
use serde::Deserialize;

use super::false_rule::FalseRule;
use super::obstacle::obstacle;
use super::reasons::is_a_mirror;
use super::{Step, Task};
use crate::ai::{Cache, Meter, Outcome, SeededRng, Solved, within};
use crate::game::{MOVES_CONSIDERED, Move, Pile, Position, Shape, Size};
use crate::play::{Recipe, Starter};

const DRAWS: usize = 2_000;
/// A deal is made between two frames, so it passes over a position that is slow to solve, and
/// gives up after this many of them.
const MAX_TOO_SLOW: usize = 12;
/// What judging a draw takes for each of its moves, as a meter counts.
const STEPS_A_MOVE: usize = 3_000;
/// Where moves are hard to find, no more than one in this many wins.
const MOVES_FOR_EACH_WIN: usize = 4;
const EXAMPLE_SEED: u64 = 1;

#[derive(Debug, Clone)]
pub struct Deal {
    pub recipe: Recipe,
    pub moves: Difficulty,
}

/// What the winning moves of a dealt position may be.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    #[default]
    Any,
    /// Few, and none of them the first that one would think of.
    Hard,
    /// Hard, and in Nim, taking the nim-sum does not win.
    Tricky,
}

impl Difficulty {
    fn rule_out(self, solved: &Solved) -> bool {
        match self {
            Self::Any => false,
            Self::Hard => is_easy(solved),
            Self::Tricky => is_easy(solved) || FalseRule::TakeTheNimSum.allows_a_win(solved),
        }
    }
}

impl Step {
    /// The step's position, or if it deals, a fresh one that is not `last`.
    pub fn start(&self, last: Option<&Position>, rng: &mut SeededRng) -> Option<(Task, Solved)> {
        let (task, example) = self.task.clone()?;
        let Some(deal) = &self.deal else {
            return Some((task, example));
        };
        let wanted = asks_who_wins(task).then(|| Outcome::loss_if(rng.random()));
        let dealt = deal.draw(task, wanted, last, rng);
        Some((task, dealt.unwrap_or(example)))
    }
}

/// For such a task, half of the deals are L.
fn asks_who_wins(task: Task) -> bool {
    matches!(task, Task::Verdict | Task::Win(Starter::Ask))
}

impl Deal {
    /// A position that stands in when a deal finds none. The error says why the recipe will not do.
    pub fn example(&self, task: Task, meter: &mut Meter) -> Result<Solved, String> {
        let mut rng = SeededRng::seed_from_u64(EXAMPLE_SEED);
        let mut find = |wanted: Option<Outcome>| {
            let found = self.find(task, wanted, None, &mut rng, meter);
            found.map_err(|reason| format!("no deal suits this step: {reason}"))
        };
        if !asks_who_wins(task) {
            return find(None);
        }
        find(Some(Outcome::Loss))?;
        find(Some(Outcome::Win))
    }

    /// The error is the reason that the draw which came nearest was passed over.
    pub fn draw(
        &self,
        task: Task,
        wanted: Option<Outcome>,
        last: Option<&Position>,
        rng: &mut SeededRng,
    ) -> Result<Solved, String> {
        self.find(
            task,
            wanted,
            last,
            rng,
            &mut Meter::new(&mut within(u64::MAX)),
        )
    }

    /// The same, with the work counted.
    fn find(
        &self,
        task: Task,
        wanted: Option<Outcome>,
        last: Option<&Position>,
        rng: &mut SeededRng,
        meter: &mut Meter,
    ) -> Result<Solved, String> {
        let cache = Cache::default();
        let mut too_slow = 0;
        let mut last_obstacle = None;
        let mut was_easy = false;
        for _ in 0..DRAWS {
            let Some(position) = self.recipe.draw(rng).filter(|drawn| Some(drawn) != last) else {
                continue;
            };
            let mut watcher = within(0);
            let mut own_meter = Meter::new(&mut watcher);
            let solved = Solved::metered(position, &cache, &mut own_meter);
            let moves = solved
                .iter()
                .flat_map(|it| it.position().moves())
                .take(MOVES_CONSIDERED)
                .count();
            meter
                .spend(own_meter.steps() as usize + STEPS_A_MOVE * moves, 0)
                .map_err(|it| it.to_string())?;
            let Ok(solved) = solved else {
                too_slow += 1;
                if too_slow == MAX_TOO_SLOW {
                    return Err("these positions are too slow to solve; try smaller piles".into());
                }
                continue;
            };
            if wanted.is_some_and(|wanted| wanted != solved.outcome()) {
                continue;
            }
            match obstacle(task, &solved) {
                Some(obstacle) => last_obstacle = Some(obstacle),
                None if self.moves.rule_out(&solved) => was_easy = true,
                None => return Ok(solved),
            }
        }
        Err(match (last_obstacle, wanted) {
            _ if was_easy => "an obvious move wins, or too many moves do".into(),
            (Some(obstacle), _) => obstacle,
            (None, Some(outcome)) => format!("half should be {outcome}, but none is {outcome}"),
            (None, None) => "its numbers make no position".into(),
        })
    }
}

fn is_easy(solved: &Solved) -> bool {
    let position = solved.position();
    let wins = || solved.winning_moves().take(MOVES_CONSIDERED);
    let a_first_choice_wins = || {
        let choices = Vec::from_iter(position.piles().iter().map(first_choice));
        wins().any(|winning| choices[winning.pile].as_ref() == Some(&winning.to))
    };
    has_twins(position)
        || wins().count() * MOVES_FOR_EACH_WIN > position.moves().take(MOVES_CONSIDERED).count()
        || wins().any(|winning| is_obvious(&winning, position))
        || a_first_choice_wins()
}

/// What the move that the cursor starts on leaves of the pile.
fn first_choice(pile: &Pile) -> Option<Size> {
    let tracks = pile.rule().ruleset().tracks(pile.state());
    let first = tracks.into_iter().flatten().next()?;
    Some(pile.rule().listed_form(&first.leaves))
}

/// A move that ends a pile, one that makes a mirror, or from a lone pile, the one that takes most.
fn is_obvious(legal: &Move, position: &Position) -> bool {
    let pile = &position.piles()[legal.pile];
    let ends_the_pile = pile.is_ended_by(&legal.to);
    let shape = pile.rule().shape();
    let size = |option: &Size| -> u64 {
        let dimensions = pile
            .rule()
            .piles_left(option)
            .flat_map(|state| shape.dimensions(&state));
        dimensions.sum()
    };
    let takes_most = || {
        pile.options()
            .all(|option| size(&option) >= size(&legal.to))
    };
    // A token's vertex is no amount, nor a place, and in a list no one move takes the most.
    let has_amounts = !matches!(shape, Shape::Vertex(_) | Shape::Places(_) | Shape::List);
    let is_greedy = position.piles().len() == 1 && has_amounts && takes_most();
    is_greedy || ends_the_pile || is_a_mirror(&position.after_legal(legal))
}

/// Whether two piles with a move are the same, and so cancel at sight.
fn has_twins(position: &Position) -> bool {
    let piles = position.piles();
    let mut each = piles.iter().enumerate();
    each.any(|(index, pile)| pile.has_move() && piles[..index].contains(pile))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_counts_as_easy() {
        for (position, easy) in [
            ("2 4 7", true),   // take one
            ("3 5 6 7", true), // take a whole pile
            ("4 9", true),     // make a mirror
            ("5 5 3 6", true),
            ("kayles 7", true),
            ("take:1-5 11", true), // take the most
            ("vertices:@grid", true),
            ("take:1-5 10", false),
            ("3 4 5", false),
            ("3 5 6", false),
        ] {
            let solved = Solved::new(position.parse().unwrap()).unwrap();
            assert_eq!(is_easy(&solved), easy, "{position}");
        }
    }
}
