//! Whether a task can be done on a position.

use std::ops::RangeInclusive;

use super::reasons::nim_piles;
use super::{LONGEST_TABLE, MAX_MOVES_TO_FIND, Task, Wanted};
use crate::ai::{Outcome, Solved};
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, MOVES_CONSIDERED, Pile, Position, samples};
use crate::learn::quiz::{LARGEST_PILE, MAX_ROWS, Shows, Slate};
use crate::play::Starter;
use crate::text::list;

/// What would keep a learner from completing the task.
pub fn obstacle(task: Task, solved: &Solved) -> Option<String> {
    let position = solved.position();
    let is_lost = solved.outcome() == Outcome::Loss;
    let fits_a_table = match position.piles() {
        [pile] => can_be_tabled(pile) && (1..=LONGEST_TABLE).contains(&pile.chips()),
        _ => false,
    };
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
        Task::Labels | Task::Values if !fits_a_table => {
            let rules = list(tabled_rule_names(), "or");
            return Some(format!(
                "a table needs one {rules} pile of 1 to {LONGEST_TABLE}"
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
