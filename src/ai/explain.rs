//! The reason for a verdict and for a move, as data and in plain words.

use super::solved::{Basis, Solved};
use crate::game::ruleset::{Exchange, Explanation, Misere, NimPile, Reasoning};
use crate::game::{Convention, Move};
use crate::nimber::{Exceptions, Formula, Outcome, Tally};
use crate::text::{capital, count, join, sentence};

/// The number of the hint that gives the move away.
pub const HINTS: usize = 3;

/// The argument that really decides a position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    /// No move is left.
    Ended,
    /// One pile that only shrinks: work backward from 0.
    Backward,
    /// The XOR of the values.
    NimSum(u64),
    /// Misère play with every term fickle: count those of value 1.
    Flipped { ones: usize },
    /// The pile at this index is alone, and its game gives the reason: see [`lone_explanation`].
    Alone(usize),
    /// Misère play: the normal-play answer, unless the position is on the list.
    Exceptions {
        list: &'static Exceptions,
        is_listed: bool,
    },
    /// Only a search decides.
    Searched,
}

pub fn reason(solved: &Solved) -> Reason {
    if let [pile] = solved.position().piles()
        && pile.has_move()
    {
        match pile.reasoning() {
            Reasoning::Backward => return Reason::Backward,
            Reasoning::Search => return Reason::Searched,
            Reasoning::Binary | Reasoning::Values => {}
        }
    }
    match solved.basis() {
        Basis::Ended => Reason::Ended,
        Basis::Formula(formula, tally) => by_formula(*formula, tally),
        Basis::Alone(index) => Reason::Alone(*index),
        Basis::Search(_) => Reason::Searched,
    }
}

fn by_formula(formula: Formula, tally: &Tally) -> Reason {
    match formula {
        Formula::Tame if tally.firm == 0 => Reason::Flipped { ones: tally.ones },
        Formula::Xor | Formula::Tame => Reason::NimSum(tally.xor),
        Formula::Exceptions(list) => Reason::Exceptions {
            list,
            is_listed: tally.is_among(list),
        },
    }
}

/// What the position's own formula, if it has one, says after a move.
fn reason_after(solved: &Solved, legal: &Move) -> Option<Reason> {
    let Basis::Formula(formula, tally) = *solved.basis() else {
        return None;
    };
    let pile = &solved.position().piles()[legal.pile];
    Some(by_formula(
        formula,
        &solved.tally_leaving(tally, pile, &legal.to),
    ))
}

/// The explanation for the pile whose index is in [`Reason::Alone`].
pub fn lone_explanation(solved: &Solved, index: usize) -> Explanation {
    let position = solved.position();
    let pile = &position.piles()[index];
    solved
        .lone_theory(pile)
        .explain(pile.state(), position.convention())
}

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "the player to move wins",
        Outcome::Loss => "the player to move loses",
    }
}

/// "winning" or "losing", for the player whose turn it is.
pub fn adjective(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "winning",
        Outcome::Loss => "losing",
    }
}

/// "win" or "lose", as an answer is typed.
pub fn verb(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "lose",
    }
}

/// Why the verdict holds, without giving away a move.
pub fn why(solved: &Solved) -> String {
    why_naming_the_sum(solved, "XOR")
}

/// As [`why`], with `name` for the XOR of the values. `analyze` calls it the nim-sum.
pub fn why_naming_the_sum(solved: &Solved, name: &str) -> String {
    let position = solved.position();
    let is_won = solved.outcome() == Outcome::Win;
    let first_pile = || position.piles()[0].name();
    match reason(solved) {
        Reason::Ended if is_won => "No move is left, and whoever moved last loses.".into(),
        Reason::Ended => "No move is left, and whoever moved last wins.".into(),
        Reason::Backward if is_won => {
            format!("From {}, some move leaves a losing pile.", first_pile())
        }
        Reason::Backward => format!("From {}, every move leaves a winning pile.", first_pile()),
        Reason::NimSum(sum) if let Some(disguise) = position.disguise() => {
            let not = if sum == 0 { "" } else { ", not 0" };
            format!("{disguise} The {name} is {sum}{not}.")
        }
        Reason::NimSum(0) => format!(
            "Every column is even, so the {name} is 0.{}",
            caution(solved, name)
        ),
        Reason::NimSum(sum) => format!("The {name} is {sum}, not 0.{}", caution(solved, name)),
        Reason::Flipped { ones } => {
            let noun = if position.sizes_are_values() {
                "pile"
            } else {
                "value"
            };
            let parity = if is_won { "even" } else { "odd" };
            format!(
                "No {noun} is above 1, so count the 1s. {ones} is an {parity} number, so the \
                 position is {}.",
                adjective(solved.outcome())
            )
        }
        Reason::Alone(index) => lone_explanation(solved, index).why,
        Reason::Exceptions { list, is_listed } => {
            let Exceptions { authors, piles, .. } = list;
            if is_listed {
                format!(
                    "The {name} gives the wrong answer here: these {piles} are on {authors}'s list \
                     of exceptions."
                )
            } else {
                format!(
                    "The {name} gives the right answer here: these {piles} are not on {authors}'s \
                     list of exceptions."
                )
            }
        }
        Reason::Searched if position.convention() == Convention::Normal => {
            "The answer comes from trying every way to play.".into()
        }
        Reason::Searched => format!(
            "The {name} cannot tell who wins here. The answer comes from trying every way to play."
        ),
    }
}

/// Says how long the XOR may be trusted in misère play. The text starts with a space, or is empty.
fn caution(solved: &Solved, name: &str) -> String {
    if solved.position().convention() == Convention::Normal {
        return String::new();
    }
    let until = format!(" The {name} tells who wins until only 0s and 1s are left");
    for pile in solved.position().piles() {
        if let Misere::TameIf { proviso, .. } = pile.rule().ruleset().misere() {
            return format!("{until}, and {proviso}.");
        }
    }
    match solved.basis() {
        Basis::Formula(_, tally) if tally.firm == 1 => {
            " Take care: a move that leaves only 0s and 1s must leave an odd number of 1s.".into()
        }
        _ => format!("{until}."),
    }
}

/// The values that are XORed together: one for each Nim pile that the position's piles equal.
pub fn values(solved: &Solved) -> Vec<u64> {
    let piles = solved.position().piles().iter();
    let nim_piles = piles.flat_map(|pile| solved.nim_piles(pile));
    nim_piles.map(|nim_pile| nim_pile.value).collect()
}

/// The XOR of the values, one at a time: "3 xor 4 = 7", "7 xor 5 = 2".
pub fn xor_steps(solved: &Solved) -> Vec<String> {
    let mut values = values(solved).into_iter();
    let mut sum = values.next().unwrap_or(0);
    let mut steps = Vec::new();
    for value in values {
        steps.push(format!("{sum} xor {value} = {}", sum ^ value));
        sum ^= value;
    }
    steps
}

/// The hint for a position in which no move wins.
pub const NO_WIN: &str = "No move wins, unless the other player makes a mistake.";

/// Hint 1 is the verdict, hint 2 the pile, and hint 3 the move.
pub fn hint(solved: &Solved, number: usize) -> String {
    let Some(winning) = solved.winning_moves().next() else {
        return NO_WIN.into();
    };
    match number {
        ..=1 => "You have a winning move.".into(),
        2 => where_to_look(solved, &winning),
        _ => move_with_reason(solved, &winning),
    }
}

/// A winning move and why it wins, in sentences for a learner.
pub fn move_with_reason(solved: &Solved, winning: &Move) -> String {
    let words = capital(&solved.position().words(winning));
    format!("{words}. {}", why_it_wins(solved, winning))
}

/// A winning move and its calculation, for the analysis board.
pub fn move_with_arithmetic(solved: &Solved, winning: &Move) -> String {
    let words = capital(&solved.position().words(winning));
    format!("{words}: {}.", arithmetic(solved, winning))
}

/// The powers of two that add up to `number`, largest first.
pub fn powers_of_two(number: u64) -> impl Iterator<Item = u64> {
    let mut left = number;
    std::iter::from_fn(move || {
        let largest = 1 << left.checked_ilog2()?;
        left -= largest;
        Some(largest)
    })
}

/// Where a winning move is to be found, and why there.
fn where_to_look(solved: &Solved, winning: &Move) -> String {
    let position = solved.position();
    let Changed { place, value, .. } = Changed::by(winning, solved);
    let is_nim = position.sizes_are_values();
    let clue = match (reason(solved), reason_after(solved, winning)) {
        (Reason::Backward, _) => {
            return "Work up from 0 to find the traps: the piles where the player to move loses. \
                    Then leave one."
                .into();
        }
        (Reason::Alone(index), _) => return lone_explanation(solved, index).hint.into(),
        (Reason::Searched, _) if position.piles().len() == 1 && position.taken_by(winning) > 0 => {
            return format!(
                "Look for a move that takes away {}.",
                position.taken_by(winning)
            );
        }
        (_, Some(Reason::Flipped { .. })) if is_nim => {
            "You can leave just an odd number of single chips.".into()
        }
        (_, Some(Reason::Flipped { .. })) => {
            "You can leave no value above 1, and an odd number of 1s.".into()
        }
        (Reason::NimSum(_), _) if is_nim && position.live_piles().count() == 2 => {
            "It is the bigger pile, so you can make the two piles equal.".into()
        }
        (Reason::NimSum(sum), _) if value ^ sum < value => {
            let column = 1_u64 << sum.ilog2();
            if is_nim {
                format!("Its group of {column} is the biggest group that has no partner.")
            } else {
                format!("Its value has a 1 in the {column}s, the leftmost odd column.")
            }
        }
        (Reason::NimSum(sum), _) => {
            format!("You can raise its value from {value} to {}.", value ^ sum)
        }
        _ => "There is a winning move there.".into(),
    };
    format!("Look at {place}. {clue}")
}

/// What a winning move achieves, as a sentence.
fn why_it_wins(solved: &Solved, winning: &Move) -> String {
    let position = solved.position();
    let pile = &position.piles()[winning.pile];
    let Changed { place, value, left } = Changed::by(winning, solved);
    let is_nim = position.sizes_are_values();
    match (reason(solved), reason_after(solved, winning)) {
        (Reason::Backward, _) => format!("That leaves {left}, which is a trap."),
        (Reason::Alone(_), _) => sentence(arithmetic(solved, winning)),
        (_, Some(Reason::Flipped { ones })) if is_nim => {
            format!("That leaves {}, an odd number.", count(ones, "single chip"))
        }
        (_, Some(Reason::Flipped { .. })) => {
            "That leaves no value above 1, and an odd number of 1s.".into()
        }
        (Reason::NimSum(_), _) if is_nim => match position.live_piles().count() {
            1 => "Then you have taken the last chip.".into(),
            2 => "Then the two piles are equal.".into(),
            _ => "Then every group has a partner.".into(),
        },
        (Reason::NimSum(sum), _) => {
            let after = value ^ sum;
            if exchange(solved, winning).is_some() {
                format!(
                    "That is like changing a Nim pile from {value} to {after}, which \
                 makes the XOR 0."
                )
            } else if pile.rule().piles_left(&winning.to).count() > 1 {
                format!(
                    "The parts that are left are worth {after} together, which \
                 makes the XOR 0."
                )
            } else {
                format!("The value of {place} goes from {value} to {after}, which makes the XOR 0.")
            }
        }
        (_, Some(Reason::Exceptions { list, is_listed })) => {
            let Exceptions { authors, piles, .. } = list;
            if is_listed {
                format!(
                    "The {piles} that are left are a trap, from {authors}'s list of exceptions."
                )
            } else {
                format!(
                    "That makes the XOR 0, and the {piles} that are left are no \
                 exception to the rule."
                )
            }
        }
        _ => "After that, you can win whatever the other player does.".into(),
    }
}

/// The calculation behind a winning move, in the terms of `analyze`.
pub fn arithmetic(solved: &Solved, winning: &Move) -> String {
    let position = solved.position();
    let pile = &position.piles()[winning.pile];
    let Changed { place, value, left } = Changed::by(winning, solved);
    match (reason(solved), reason_after(solved, winning)) {
        (Reason::Backward, _) => format!("{left} is L"),
        (Reason::Alone(_), _) => solved
            .lone_theory(pile)
            .justify(&winning.to, position.convention()),
        (_, Some(Reason::Flipped { ones })) => format!(
            "that leaves {} of value 1, an odd count",
            count(ones, "pile")
        ),
        (Reason::NimSum(sum), _) => {
            let xor = format!("{value} xor {sum} = {}", value ^ sum);
            match pile.reasoning() {
                _ if let Some(exchange) = exchange(solved, winning) => {
                    let made_of = match &[exchange.brought, exchange.cancelled].concat()[..] {
                        [] | [_] => String::new(),
                        values => format!(" = {}", join(values, " xor ")),
                    };
                    format!("{place} is worth {value}, and {xor}{made_of}")
                }
                Reasoning::Binary => xor,
                Reasoning::Backward | Reasoning::Values | Reasoning::Search => {
                    format!("{xor}, the value of {left}")
                }
            }
        }
        (_, Some(Reason::Exceptions { list, is_listed })) => {
            if is_listed {
                format!("{} list what is left as L", list.authors)
            } else {
                format!(
                    "that leaves nim-sum 0, in {} that are no exception",
                    list.piles
                )
            }
        }
        _ => "every reply to it loses".into(),
    }
}

/// The part of a position that a move changes: a pile, or one piece of a pile that has several.
pub struct Changed {
    /// "row 2", or "{0-3} in game 2".
    pub place: String,
    pub value: u64,
    /// The name of what the move leaves of that part. It is empty for a Nim pile in disguise.
    pub left: String,
}

const NOTHING: &str = "nothing";

impl Changed {
    pub fn by(legal: &Move, solved: &Solved) -> Self {
        let pile = &solved.position().piles()[legal.pile];
        let (rule, shape) = (pile.rule(), pile.rule().shape());
        let position = solved.position();
        let place = match (
            position.move_words(legal).names_its_pile(),
            position.piles().len(),
        ) {
            (true, _) => format!("{} {}", rule.noun(), legal.pile + 1),
            (false, 1) => "the whole board".into(),
            (false, _) => format!("game {}", legal.pile + 1),
        };
        if let Some(Exchange { moved_in, .. }) = exchange(solved, legal) {
            let NimPile { name, value } = moved_in;
            let is_alone = solved.position().piles().len() == 1;
            return Self {
                place: if is_alone {
                    name
                } else {
                    format!("{name} in {place}")
                },
                value,
                left: String::new(),
            };
        }
        let before = rule.pieces(pile.state());
        let piles_left = rule.piles_left(&legal.to);
        let after = Vec::from_iter(piles_left.flat_map(|left| rule.pieces(&left)));
        let moved_in = before.iter().find(|piece| !after.contains(piece));
        let Some(piece) = moved_in.filter(|_| before.len() > 1) else {
            let value = solved.value_of(pile).unwrap_or(0);
            return Self {
                place,
                value,
                left: if after.is_empty() {
                    NOTHING.into()
                } else {
                    shape.name(&legal.to)
                },
            };
        };
        let new_pieces = after.iter().filter(|piece| !before.contains(piece));
        let names: Vec<String> = new_pieces.map(|piece| shape.name(piece)).collect();
        Self {
            place: match solved.position().piles().len() {
                1 => shape.name(piece),
                _ => format!("{} in {place}", shape.name(piece)),
            },
            value: solved.value(rule, piece).unwrap_or(0),
            left: if names.is_empty() {
                NOTHING.into()
            } else {
                names.join("+")
            },
        }
    }
}

/// `None` unless the pile is Nim in disguise.
pub fn exchange(solved: &Solved, legal: &Move) -> Option<Exchange> {
    let position = solved.position();
    let pile = &position.piles()[legal.pile];
    let ruleset = pile.rule().ruleset();
    let before = ruleset.nim_piles(pile.state())?;
    let after = ruleset.nim_piles(&legal.to)?;
    Exchange::between(&before, &after).filter(|_| position.convention() == Convention::Normal)
}

/// "To win, …", with the first few winning moves. `more` follows if there are others.
pub fn ways_to_win(solved: &Solved, more: &str) -> String {
    const MAX_NAMED: usize = 4;
    let named = solved.winning_moves().take(MAX_NAMED);
    let words = Vec::from_iter(named.map(|made| solved.position().words(&made)));
    // A move's own words may have commas and an "and" in them.
    let ways = words.join("; or ");
    let has_more = solved.winning_moves().nth(MAX_NAMED).is_some();
    let more = if has_more { more } else { "" };
    format!("To win, {ways}.{more}")
}
