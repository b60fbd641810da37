//! Deals fresh positions that suit a step's task, and tells which false rules of Nim a move fits.

use std::ops::RangeInclusive;

use rand::prelude::*;
use serde::Deserialize;

use super::reasons::{is_a_mirror, nim_piles};
use super::solved_grid::{LONGEST_SIDE, MAX_INVENTED_MOVES, SolvedGrid};
use super::{LONGEST_TABLE, MAX_MOVES_TO_FIND, Step, Task, Wanted};
use crate::ai::{Cache, Meter, Outcome, SeededRng, Solved, within};
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, MOVES_CONSIDERED, Move, Pile, Position, Shape, Size, samples};
use crate::learn::quiz::{LARGEST_PILE, MAX_ROWS, Shows, Slate};
use crate::play::{Recipe, Starter};
use crate::text::list;

const MAX_DRAWS: usize = 2_000;
/// A deal is made between two frames, so it passes over a position that is slow to solve, and
/// gives up after this many of them.
const MAX_TOO_SLOW: usize = 12;
/// The meter is charged this many steps for judging each move of a drawn position.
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
    /// Few moves win, and none of them is the first that one would think of.
    Hard,
    /// The position is hard, and in Nim, taking the nim-sum does not win.
    Tricky,
}

impl Difficulty {
    fn rules_out(self, solved: &Solved) -> bool {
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

/// If a task asks who wins, half of its deals are L.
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

    /// Draws a position that suits the task. The error says why the nearest miss was refused.
    pub fn draw(
        &self,
        task: Task,
        wanted: Option<Outcome>,
        last: Option<&Position>,
        rng: &mut SeededRng,
    ) -> Result<Solved, String> {
        let mut unlimited = within(u64::MAX);
        self.find(task, wanted, last, rng, &mut Meter::new(&mut unlimited))
    }

    /// Does the work of [`Self::draw`], and charges it to `meter`.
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
        for _ in 0..MAX_DRAWS {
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
                None if self.moves.rules_out(&solved) => was_easy = true,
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
fn is_obvious(made: &Move, position: &Position) -> bool {
    let pile = &position.piles()[made.pile];
    let ends_the_pile = pile.is_ended_by(&made.to);
    let shape = pile.rule().shape();
    let size = |option: &Size| -> u64 {
        let dimensions = pile
            .rule()
            .piles_left(option)
            .flat_map(|state| shape.dimensions(&state));
        dimensions.sum()
    };
    let takes_most = || pile.options().all(|option| size(&option) >= size(&made.to));
    // A token's vertex is no amount, nor a place, and in a list no one move takes the most.
    let has_amounts = !(matches!(shape, Shape::Vertex(_) | Shape::Places(_)) || shape.is_a_list());
    let is_greedy = position.piles().len() == 1 && has_amounts && takes_most();
    is_greedy || ends_the_pile || is_a_mirror(&position.after_legal(made))
}

/// Whether two piles with a move are the same, and so cancel at sight.
fn has_twins(position: &Position) -> bool {
    let piles = position.piles();
    let mut each = piles.iter().enumerate();
    each.any(|(index, pile)| pile.has_move() && piles[..index].contains(pile))
}

/// What would keep a learner from completing the task.
pub fn obstacle(task: Task, solved: &Solved) -> Option<String> {
    let position = solved.position();
    let is_lost = solved.outcome() == Outcome::Loss;
    let fits_a_table = match position.piles() {
        [pile] => can_be_tabled(pile) && (1..=LONGEST_TABLE).contains(&pile.chips()),
        _ => false,
    };
    let is_a_pair =
        matches!(position.piles(), [pile] if matches!(pile.rule().shape(), Shape::Tuple(2)));
    let fits_a_slate = |rows: RangeInclusive<usize>| {
        let slate = nim_piles(solved).and_then(|piles| Slate::if_it_fits(&piles, Shows::Both));
        slate.is_some_and(|slate| rows.contains(&slate.rows.len()))
    };
    let obstacle = match task {
        Task::Pack | Task::Unpack if !fits_a_slate(1..=1) || position.is_over() => {
            return Some(format!(
                "this task needs one pile of normal Nim, of 1 to {LARGEST_PILE}"
            ));
        }
        Task::Pair | Task::Recipe if !fits_a_slate(2..=MAX_ROWS) => {
            return Some(format!(
                "this task needs 2 to {MAX_ROWS} piles of normal Nim, of at most {LARGEST_PILE}"
            ));
        }
        Task::Win(_) | Task::Moves(_) if position.is_over() => "this position has no move",
        Task::Win(Starter::Random) => {
            "a learner cannot be sure to win with first = \"random\"; use \"ask\""
        }
        Task::Win(Starter::Me) if is_lost => {
            "the learner cannot win this by starting; add first = \"ask\" or \"computer\""
        }
        Task::Win(Starter::Computer) if !is_lost => {
            "the learner cannot win this if the computer starts"
        }
        Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) | Task::Recipe if is_lost => {
            "this position is L, so no move wins"
        }
        Task::Moves(Wanted::AllThatWin)
            if solved.winning_moves().nth(MAX_MOVES_TO_FIND).is_some() =>
        {
            "this position has more than 12 winning moves to find"
        }
        Task::Value | Task::Values if position.convention() == Convention::Misere => {
            "values belong to normal play, not misere"
        }
        Task::Value
            if solved.grundy().is_none() || position.piles().iter().any(has_countless_moves) =>
        {
            "this position is too large for its value to be worked out"
        }
        Task::Labels | Task::Invent if is_a_pair && SolvedGrid::to_label(solved).is_none() => {
            return Some(format!(
                "a grid needs a pair of at most {LONGEST_SIDE}, under a rule whose every move goes \
                 to a lower row of that grid, or leftward along its own"
            ));
        }
        Task::Invent
            if !is_a_pair
                || !(1..=MAX_INVENTED_MOVES)
                    .contains(&position.moves().take(MOVES_CONSIDERED).count()) =>
        {
            return Some(format!(
                "this task needs one pair as its example, with 1 to {MAX_INVENTED_MOVES} moves"
            ));
        }
        Task::Labels if is_a_pair => return None,
        Task::Labels | Task::Values if !fits_a_table => {
            let rules = list(tabled_rule_names(), "or");
            return Some(format!(
                "a table needs one {rules} pile of 1 to {LONGEST_TABLE}, which is a single number \
                 that no move splits"
            ));
        }
        _ => return None,
    };
    Some(obstacle.into())
}

fn has_countless_moves(pile: &Pile) -> bool {
    pile.options().nth(MOVES_CONSIDERED).is_some()
}

/// Whether every move leaves one smaller count.
fn can_be_tabled(pile: &Pile) -> bool {
    matches!(pile.reasoning(), Reasoning::Binary | Reasoning::Backward)
}

fn tabled_rule_names() -> Vec<String> {
    let mut names = Vec::new();
    for sample in samples() {
        if let Ok(position) = sample.text().parse::<Position>()
            && can_be_tabled(&position.piles()[0])
        {
            names.push(position.piles()[0].rule().name().to_owned());
        }
    }
    names.dedup();
    names
}

/// A way to choose a move in Nim that learners often believe in, but that does not always win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FalseRule {
    TakeTheNimSum,
    MakeTwoPilesEqual,
    UseTheBiggestPile,
    MakeTheTotalEven,
}

/// With fewer piles, some of the false rules are true.
const FEWEST_PILES: usize = 3;

impl FalseRule {
    /// The rule that allows fewest moves comes first, since it is least likely to fit by chance.
    pub const ALL: [Self; 4] = [
        Self::TakeTheNimSum,
        Self::MakeTwoPilesEqual,
        Self::UseTheBiggestPile,
        Self::MakeTheTotalEven,
    ];

    /// Whether someone who believed the rule might make this legal move.
    pub fn allows(self, made: &Move, solved: &Solved) -> bool {
        let Some(mut piles) = nim_piles(solved) else {
            return false;
        };
        let before = piles.remove(made.pile);
        let after: u64 = made.to.iter().sum();
        match self {
            Self::TakeTheNimSum => Some(before - after) == solved.grundy(),
            Self::MakeTwoPilesEqual => after > 0 && piles.contains(&after),
            Self::UseTheBiggestPile => piles.iter().all(|&other| other <= before),
            Self::MakeTheTotalEven => (piles.iter().sum::<u64>() + after).is_multiple_of(2),
        }
    }

    pub fn allows_a_win(self, solved: &Solved) -> bool {
        let mut wins = solved.winning_moves();
        wins.any(|winning| self.allows(&winning, solved))
    }

    /// The rule that a losing move seems to follow.
    pub fn behind(losing: &Move, solved: &Solved) -> Option<Self> {
        if solved.position().live_piles().count() < FEWEST_PILES {
            return None;
        }
        // Where the biggest pile does have a winning move, choosing it was no mistake.
        let was_right = |rule: Self| rule == Self::UseTheBiggestPile && rule.allows_a_win(solved);
        let mut rules = Self::ALL.into_iter();
        rules.find(|&rule| rule.allows(losing, solved) && !was_right(rule))
    }

    pub fn warning(self) -> &'static str {
        match self {
            Self::TakeTheNimSum => {
                "The XOR tells you which digits to flip, not how many chips to take."
            }
            Self::MakeTwoPilesEqual => "You made two piles equal, but the other piles count too.",
            Self::UseTheBiggestPile => {
                "You chose the biggest pile, but this time it has no winning move."
            }
            Self::MakeTheTotalEven => "You left an even total, but that is not enough to win.",
        }
    }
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
