//! Why a position is lost, and how to find a win, in the simplest words that are true of it.

use std::collections::BTreeSet;
use std::iter::zip;

use itertools::Itertools;

use crate::ai::explain::{self, Reason, Terms, powers_of_two};
use crate::ai::{Outcome, Solved};
use crate::game::{Convention, Move, Pile, Position, Size};
use crate::learn::quiz::successors;
use crate::nimber::mex;
use crate::play::Reveal;
use crate::text::{capital, join, list};

/// A longer list of piles or moves is no help in a sentence.
const MAX_LISTED: usize = 6;

/// The sizes of the piles, in normal Nim.
pub fn nim_piles(solved: &Solved) -> Option<Vec<u64>> {
    let position = solved.position();
    let is_nim = position.sizes_are_values() && position.convention() == Convention::Normal;
    is_nim.then(|| position.piles().iter().map(Pile::chips).collect())
}

/// The Nim piles, if it takes groups to see who wins: three piles or more, and no mirror.
pub fn piles_to_pair(solved: &Solved) -> Option<Vec<u64>> {
    let position = solved.position();
    nim_piles(solved).filter(|_| position.live_piles().count() > 2 && !is_a_mirror(position))
}

/// Whether the piles with a move all pair off.
pub fn is_a_mirror(position: &Position) -> bool {
    let live = || position.live_piles();
    live().all(|pile| live().filter(|&other| other == pile).count() % 2 == 0)
}

/// "4 + 1"
pub fn as_groups(number: u64) -> String {
    join(powers_of_two(number), " + ")
}

/// "the 4s and the 1s"
pub fn columns(bits: u64) -> String {
    list(
        powers_of_two(bits).map(|size| format!("the {size}s")),
        "and",
    )
}

/// "In groups, 3 = 2+1 and 5 = 4+1."
pub fn in_groups(piles: &[u64]) -> String {
    let to_split = piles.iter().filter(|pile| pile.count_ones() > 1).unique();
    let split = |&pile: &u64| format!("{pile} = {}", join(powers_of_two(pile), "+"));
    let sums = Vec::from_iter(to_split.map(split));
    if sums.is_empty() {
        return "Each pile is a single group.".into();
    }
    format!("In groups, {}.", list(sums, "and"))
}

/// "one 4 and one 1"
pub fn one_of_each(bits: u64) -> String {
    list(powers_of_two(bits).map(|size| format!("one {size}")), "and")
}

/// "One 4 and one 1 have no partner."
pub fn left_over(sum: u64) -> String {
    let groups = capital(&one_of_each(sum));
    match sum.count_ones() {
        0 => "Every group has a partner.".into(),
        1 => format!("{groups} has no partner."),
        _ => format!("{groups} have no partner."),
    }
}

pub struct Why {
    pub words: String,
    /// The stage at which the board shows the reason too.
    pub reveal: Reveal,
}

/// The position must be L. `mover` names who is to move, such as "you" or "the computer".
pub fn why_lost(solved: &Solved, mover: &str) -> Why {
    let position = solved.position();
    let is_normal = position.convention() == Convention::Normal;
    let values = explain::values(solved);
    let mut reveal = Reveal::None;
    let words = match explain::reason(solved) {
        Reason::Ended => format!("The last move wins, and none is left for {mover}."),
        _ if is_normal && is_a_mirror(position) => {
            format!("The piles match, and {mover} must move first, so each move can be copied.")
        }
        Reason::Backward => every_move_loses(&position.piles()[0], mover),
        Reason::Flipped { .. } if position.sizes_are_values() => {
            format!("An odd number of single chips is left, so {mover} must take the last.")
        }
        Reason::NimSum(_) if position.sizes_are_values() => {
            reveal = Reveal::Sum;
            format!("Every group has a partner, so now {mover} must break a pair.")
        }
        Reason::NimSum(_) if is_normal && values.len() == 1 => {
            reveal = Reveal::Binary;
            format!("Its value is 0, so every move by {mover} loses.")
        }
        Reason::NimSum(_) if is_normal && values.len() <= MAX_LISTED => {
            reveal = Reveal::Sum;
            format!("The values are {}, with nim-sum 0.", list(values, "and"))
        }
        _ => {
            reveal = Reveal::Binary;
            explain::why(solved)
        }
    };
    Why { words, reveal }
}

fn every_move_loses(pile: &Pile, mover: &str) -> String {
    let size = pile.chips();
    let options = Vec::from_iter(successors(pile.rule(), size).take(MAX_LISTED + 1));
    if options.len() > MAX_LISTED {
        return format!("From {size}, every move by {mover} loses.");
    }
    let is_forced = options.len() == 1;
    let options = list(options, "or");
    let each = if is_forced { "that" } else { "each" };
    format!(
        "From {size}, {mover} can only leave {options}, and {each} is a win for whoever moves next."
    )
}

/// "Take 2 from pile 1."
pub fn move_as_sentence(solved: &Solved, made: &Move) -> String {
    format!("{}.", capital(&solved.position().words(made)))
}

/// The recipe, a sentence at a time, up to the number that the pile becomes.
pub fn recipe_working(piles: &[u64], winning: &Move) -> Vec<String> {
    let before = piles[winning.pile];
    let after: u64 = winning.to.iter().sum();
    let sum = before ^ after;
    let (number, highest) = (winning.pile + 1, 1_u64 << sum.ilog2());
    let mut changes = Vec::new();
    for (verb, bits) in zip(["loses", "gains"], [sum & before, sum & after]) {
        if bits != 0 {
            changes.push(format!("{verb} {}", list(powers_of_two(bits), "and")));
        }
    }
    vec![
        format!("{} {}", in_groups(piles), left_over(sum)),
        format!(
            "The biggest odd column is the {highest}s, and pile {number} has a 1 there. \
             Flip its digits in {}.",
            columns(sum)
        ),
        format!(
            "Pile {number} {}, so its {before} becomes {after}.",
            join(changes, ", and ")
        ),
    ]
}

/// Hints that lead from a nudge to the move `winning` itself.
pub fn move_hints(solved: &Solved, winning: &Move) -> Vec<String> {
    let mut hints = match (piles_to_pair(solved), explain::reason(solved)) {
        (Some(piles), _) => recipe_working(&piles, winning),
        _ if solved
            .after(winning.clone())
            .is_ok_and(|next| next.position().is_over()) =>
        {
            vec!["You can end the game with one move.".into()]
        }
        (_, Reason::Backward) => vec![
            "Work up from the smallest piles. Which would you hate to be left with?".into(),
            format!("Leave {}.", winning.to),
        ],
        (_, Reason::NimSum(_)) if nim_piles(solved).is_some() => vec![
            "Leave two piles that you can copy from one to the other.".into(),
            format!("Make pile {} the same as the other.", winning.pile + 1),
        ],
        _ => {
            let where_to_look = explain::hint(solved, 2, Terms::Words);
            Vec::from_iter(values_and_sum(solved).into_iter().chain([where_to_look]))
        }
    };
    hints.push(move_as_sentence(solved, winning));
    hints
}

/// Gives the values and nim-sum of a W position, unless the values are simply its piles.
pub fn values_and_sum(solved: &Solved) -> Option<String> {
    let position = solved.position();
    let goes_by_values =
        position.convention() == Convention::Normal && !position.sizes_are_values();
    let Reason::NimSum(sum) = explain::reason(solved) else {
        return None;
    };
    goes_by_values.then(|| match &explain::values(solved)[..] {
        [_] => format!("Its value is {sum}. A winning move leaves value 0."),
        values => format!(
            "The values are {}, with nim-sum {sum}. A winning move makes that 0.",
            list(values, "and")
        ),
    })
}

/// The evidence for a position's W or L.
pub fn evidence(solved: &Solved) -> String {
    let Some(winning) = solved.winning_moves().next() else {
        return match solved.outcome() {
            Outcome::Loss => why_lost(solved, "the next player").words,
            Outcome::Win => explain::why(solved),
        };
    };
    let words = solved.position().words(&winning);
    let can_be_copied = |next: Solved| {
        let position = next.position();
        position.convention() == Convention::Normal && !position.is_over() && is_a_mirror(position)
    };
    if solved.after(winning).is_ok_and(can_be_copied) {
        return format!("The next player can {words}, and then the piles match.");
    }
    match piles_to_pair(solved).and(solved.grundy()) {
        Some(sum) => format!("{} To win: {words}.", left_over(sum)),
        None => format!("The next player can win: {words}."),
    }
}

/// The values that the moves from `state` leave, under the rule of `pile`.
pub fn values_reached(solved: &Solved, pile: &Pile, state: &Size) -> BTreeSet<u64> {
    let options = pile.rule().ruleset().options(state);
    options
        .filter_map(|it| solved.value_left(pile, &it))
        .collect()
}

/// "Its moves reach value 0 or 2." A long list is told only as far as its first gap.
pub fn tell_values_reached(values: &BTreeSet<u64>) -> String {
    let mex = mex(values.iter().copied());
    match values.len() {
        0 => "It has no move, so no value is reached.".into(),
        1..=MAX_LISTED => format!("Its moves reach value {}.", list(values, "or")),
        _ if mex == 0 => "Its moves reach many values, but not 0.".into(),
        _ => format!(
            "Its moves reach every value up to {}, but not the next.",
            mex - 1
        ),
    }
}
