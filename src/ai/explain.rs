//! The reason for a verdict and for a move, as data and in plain words.

use super::{Method, Outcome, Solved, is_cold};
use crate::game::{Convention, Family, Move, Pile, Size};
use crate::text::count;

/// The argument that really decides a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// No move is left.
    Ended,
    /// One subtraction pile: work backward from 0.
    Backward,
    /// The XOR of the values.
    NimSum(u64),
    /// Misère play with every part fickle: count the parts of value 1.
    Flipped { ones: usize },
    /// A lone Wythoff pair: is the queen on a losing square?
    Queen,
    /// Misère Kayles: the normal-play answer, unless Sibert and Conway list the position.
    Kayles { exception: bool },
    /// Only a search decides.
    Searched,
}

pub fn reason(solved: &Solved) -> Reason {
    let position = solved.position();
    let nim_sum = solved.grundy().unwrap_or(0);
    match (solved.method(), position.piles()) {
        _ if position.is_over() => Reason::Ended,
        (_, [pile]) if matches!(pile.rule().family(), Family::Take(_) | Family::Squares) => Reason::Backward,
        (Method::Tame, piles) if solved.is_flipped() => {
            Reason::Flipped { ones: piles.iter().filter(|pile| solved.value_of(pile) == Some(1)).count() }
        }
        (Method::Xor | Method::Tame, _) => Reason::NimSum(nim_sum),
        (Method::LonePair, _) => Reason::Queen,
        (Method::Kayles, _) => Reason::Kayles { exception: (nim_sum == 0) != (solved.outcome() == Outcome::Loss) },
        (Method::Search, _) => Reason::Searched,
    }
}

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "the player to move wins",
        Outcome::Loss => "the player to move loses",
    }
}

/// Why the verdict holds, without giving away a move.
pub fn why(solved: &Solved) -> String {
    let position = solved.position();
    let won = solved.outcome() == Outcome::Win;
    let misere = position.convention() == Convention::Misere;
    match reason(solved) {
        Reason::Ended if won => "No move is left, and whoever moved last loses.".into(),
        Reason::Ended => "No move is left, and whoever moved last wins.".into(),
        Reason::Backward if won => format!("From {}, some move leaves an L pile.", position.piles()[0].size()),
        Reason::Backward => format!("From {}, every move leaves a W pile.", position.piles()[0].size()),
        Reason::NimSum(sum) => {
            let still = match (misere, position.is_nim()) {
                (false, _) => "",
                (true, true) => " While a pile has 2 or more, the nim-sum still decides.",
                (true, false) => " Some part is not fickle, so the nim-sum still decides.",
            };
            match sum {
                0 => format!("Every column is even, so the nim-sum is 0.{still}"),
                _ => format!("The nim-sum is {sum}, not 0.{still}"),
            }
        }
        Reason::Flipped { ones } => {
            let cause = if position.is_nim() { "No pile is above 1" } else { "Every part is fickle (value 0 or 1)" };
            let parity = if won { "even, which is W" } else { "odd, which is L" };
            format!("{cause}, so the rule has flipped. Count the ones: {ones} is {parity}.")
        }
        Reason::Queen if won => "The queen can reach a losing square.".into(),
        Reason::Queen => "The queen is on a losing square: no other is in her reach.".into(),
        Reason::Kayles { exception: true } => {
            "XOR does not decide misere Kayles. This is one of Sibert and Conway's exceptions, where its answer flips."
                .into()
        }
        Reason::Kayles { exception: false } => {
            "XOR does not decide misere Kayles. This is none of Sibert and Conway's exceptions, so its answer stands."
                .into()
        }
        Reason::Searched => {
            "XOR does not decide this misere game. The verdict comes from searching every line of play.".into()
        }
    }
}

/// Where a winning move is to be found, and why there.
pub fn where_to_look(solved: &Solved, winning: Move) -> String {
    let (number, pile) = (winning.pile + 1, &solved.position().piles()[winning.pile]);
    let value = solved.value_of(pile).unwrap_or(0);
    match (reason(solved), solved.after(winning).map(|next| reason(&next))) {
        (Reason::Backward, _) => "Work backward from 0, and find an L pile that you can reach.".into(),
        (Reason::Queen, _) => "Look along the queen's row, column and diagonal for a losing square.".into(),
        (Reason::NimSum(_) | Reason::Flipped { .. }, Ok(Reason::Flipped { .. })) => {
            format!("Look at pile {number}: it can leave an odd number of ones, and nothing larger.")
        }
        (Reason::NimSum(sum), _) if value ^ sum < value => {
            let owner = if is_nim(pile) { "it has" } else { "its value has" };
            format!(
                "Look at pile {number}: the highest odd column is the {}s, and {owner} a 1 there.",
                1_u64 << sum.ilog2()
            )
        }
        (Reason::NimSum(sum), _) => {
            format!("Look at pile {number}: a move can raise its value from {value} to {}.", value ^ sum)
        }
        _ => format!("Look at pile {number}: it has a move that leaves an L position."),
    }
}

/// The calculation behind a winning move.
pub fn arithmetic(solved: &Solved, winning: Move) -> String {
    let pile = &solved.position().piles()[winning.pile];
    let to = winning.to;
    match (reason(solved), solved.after(winning).map(|next| reason(&next))) {
        (Reason::Backward, _) => format!("{to} is L"),
        (Reason::Queen, _) if is_cold(to.pair()) => format!("{} is a losing square", name(pile, to)),
        (Reason::Queen, _) => format!("{} is a losing square in misere play", name(pile, to)),
        (Reason::NimSum(_) | Reason::Flipped { .. }, Ok(Reason::Flipped { ones })) => {
            format!("that leaves {} of value 1, an odd count", count(ones, "pile"))
        }
        (Reason::NimSum(sum), _) => {
            let value = solved.value_of(pile).unwrap_or(0);
            let target = value ^ sum;
            match is_nim(pile) {
                true => format!("{value} xor {sum} = {target}"),
                false => format!("{value} xor {sum} = {target}, the value of {}", name(pile, to)),
            }
        }
        (_, Ok(Reason::Kayles { exception: true })) => "that leaves an exception that is L".into(),
        (_, Ok(Reason::Kayles { exception: false })) => "that leaves nim-sum 0 and no exception".into(),
        _ => "every reply to it loses".into(),
    }
}

/// A size as it is written inside a sentence: `5`, `2+3` for a split, or `(3,5)` for a pair.
pub fn name(pile: &Pile, size: Size) -> String {
    match size {
        Size::Two(a, b) if pile.rule().has_pairs() => format!("({a},{b})"),
        Size::Two(a, b) if a > 0 && b > 0 => format!("{a}+{b}"),
        whole => whole.total().to_string(),
    }
}

fn is_nim(pile: &Pile) -> bool {
    pile.rule().family() == Family::Nim
}
