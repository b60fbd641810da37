//! Why a position is lost, and how to find a win, in the simplest words that are true of it.

use std::collections::BTreeSet;
use std::iter::zip;

use itertools::Itertools;

use crate::ai::explain::{self, Reason, powers_of_two};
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
    position
        .is_plain_nim()
        .then(|| position.piles().iter().map(Pile::chips).collect())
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

/// "a group of 4 and a group of 1"
pub fn one_of_each(bits: u64) -> String {
    list(
        powers_of_two(bits).map(|size| format!("a group of {size}")),
        "and",
    )
}

/// "A group of 4 and a group of 1 have no partner."
pub fn unpartnered(sum: u64) -> String {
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

/// What to call the player who is to move in a losing position, and the one who will win.
#[derive(Clone, Copy)]
pub struct Players {
    loser: &'static str,
    winner: &'static str,
}

impl Players {
    pub const YOU_LOSE: Self = Self {
        loser: "you",
        winner: "the computer",
    };
    pub const THE_COMPUTER_LOSES: Self = Self {
        loser: "the computer",
        winner: "you",
    };
    pub const THE_OTHER_PLAYER_LOSES: Self = Self {
        loser: "the other player",
        winner: "you",
    };
    const THE_OTHER_PLAYER_WINS: Self = Self {
        loser: "you",
        winner: "the other player",
    };
}

/// The position must be losing.
pub fn why_lost(solved: &Solved, players: Players) -> Why {
    let Players { loser, winner } = players;
    let position = solved.position();
    let is_normal = position.convention() == Convention::Normal;
    let values = explain::values(solved);
    let mut reveal = Reveal::None;
    let words = match explain::reason(solved) {
        Reason::Ended => format!("That was the last move, so {winner} won."),
        _ if is_normal && is_a_mirror(position) => {
            format!("The piles match, so {winner} can copy every move.")
        }
        Reason::Backward => every_move_loses(solved, players),
        Reason::Searched => format!(
            "That is a trap for {loser}: a search shows that {winner} can win after any move."
        ),
        Reason::Flipped { .. } if position.sizes_are_values() => {
            format!("An odd number of single chips is left, so {loser} must take the last chip.")
        }
        Reason::NimSum(_) if position.sizes_are_values() => {
            reveal = Reveal::Sum;
            format!(
                "Every group has a partner. So {loser} must break a pair, and {winner} can pair them all up again."
            )
        }
        Reason::NimSum(_) if is_normal && values.len() == 1 => {
            reveal = Reveal::Binary;
            format!("The value is 0, so this is a trap for {loser}.")
        }
        Reason::NimSum(_) if is_normal && values.len() <= MAX_LISTED => {
            reveal = Reveal::Sum;
            let values = list(values, "and");
            format!("The values are {values}. Their XOR is 0, so this is a trap for {loser}.")
        }
        _ => {
            reveal = Reveal::Binary;
            explain::why(solved)
        }
    };
    Why { words, reveal }
}

fn every_move_loses(solved: &Solved, Players { loser, winner }: Players) -> String {
    let pile = &solved.position().piles()[0];
    let size = pile.chips();
    let options = Vec::from_iter(successors(pile.rule(), size).take(MAX_LISTED + 1));
    if options.len() > MAX_LISTED {
        return format!("A pile of {size} is a trap: {winner} can win after any move.");
    }
    let options = list(options, "or");
    let reply = |made: Move| Some(solved.after(made).ok()?.winning_moves().next()?.to);
    let sequel = match solved.position().moves().map(reply).all_equal_value() {
        Ok(Some(Size::One(0))) => "take the rest".into(),
        Ok(Some(Size::One(trap))) => format!("leave {trap}, another trap"),
        _ => "win".into(),
    };
    format!("From {size}, {loser} can only leave {options}. Then {winner} can {sequel}.")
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
            changes.push(format!("{verb} {}", one_of_each(bits)));
        }
    }
    vec![
        format!("{} {}", in_groups(piles), unpartnered(sum)),
        format!(
            "The leftmost odd column is the {highest}s, and pile {number} has a 1 there. \
             Flip its digits in {}.",
            columns(sum)
        ),
        format!(
            "Pile {number} {}, so it goes from {before} to {after}.",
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
            "Start from the smallest piles. Which of them would be a trap on your turn?".into(),
            format!("Leave a pile of {}.", winning.to),
        ],
        (_, Reason::NimSum(_)) if nim_piles(solved).is_some() => vec![
            "Leave two equal piles, so that you can copy every move.".into(),
            format!(
                "Make pile {} the same size as the other pile.",
                winning.pile + 1
            ),
        ],
        _ => {
            let where_to_look = explain::hint(solved, 2);
            Vec::from_iter(values_and_sum(solved).into_iter().chain([where_to_look]))
        }
    };
    hints.push(move_as_sentence(solved, winning));
    hints
}

/// Gives the values and XOR of a winning position, unless the values are simply its piles.
pub fn values_and_sum(solved: &Solved) -> Option<String> {
    let position = solved.position();
    let goes_by_values =
        position.convention() == Convention::Normal && !position.sizes_are_values();
    let Reason::NimSum(sum) = explain::reason(solved) else {
        return None;
    };
    goes_by_values.then(|| match &explain::values(solved)[..] {
        [_] => format!("The value is {sum}. Look for a move that makes the value 0."),
        values => format!(
            "The values are {}, and their XOR is {sum}. Look for a move that makes the XOR 0.",
            list(values, "and")
        ),
    })
}

/// Why the position is winning or losing for the learner, whose turn it is.
pub fn evidence(solved: &Solved) -> String {
    let Some(winning) = solved.winning_moves().next() else {
        return match solved.outcome() {
            Outcome::Loss => why_lost(solved, Players::THE_OTHER_PLAYER_WINS).words,
            Outcome::Win => explain::why(solved),
        };
    };
    let words = solved.position().words(&winning);
    let can_be_copied = |next: Solved| {
        let position = next.position();
        position.convention() == Convention::Normal && !position.is_over() && is_a_mirror(position)
    };
    if solved.after(winning).is_ok_and(can_be_copied) {
        return format!("You can {words}, and then the piles match.");
    }
    match piles_to_pair(solved).and(solved.grundy()) {
        Some(sum) => format!("{} To win, {words}.", unpartnered(sum)),
        None => format!("To win, {words}."),
    }
}

/// The values that the moves from `state` leave, under the rule of `pile`.
pub fn values_reached(solved: &Solved, pile: &Pile, state: &Size) -> BTreeSet<u64> {
    let options = pile.rule().ruleset().options(state);
    options
        .filter_map(|it| solved.value_left(pile, &it))
        .collect()
}

/// "It can move to value 0 or 2." A long list is told only as far as its first gap.
pub fn tell_values_reached(values: &BTreeSet<u64>) -> String {
    let mex = mex(values.iter().copied());
    match values.len() {
        0 => "It has no move, so its list of values is empty.".into(),
        1..=MAX_LISTED => format!("It can move to value {}.", list(values, "or")),
        _ if mex == 0 => "It can move to many values, but not to 0.".into(),
        _ => format!(
            "It can move to every value from 0 to {}, but not to the next one.",
            mex - 1
        ),
    }
}
