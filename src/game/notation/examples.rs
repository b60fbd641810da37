//! Moves as a person is told to type them.

use crate::game::ruleset::Typed;
use crate::game::{MOVES_CONSIDERED, Move, Pile, Position, Rule, Size};

/// One example for each way of moving: a legal move that `suits`, if there is one. Each ends with a
/// space.
pub fn how_to_move(position: &Position, suits: impl Fn(&Move) -> bool) -> String {
    let mut text = String::new();
    let mut rules_shown: Vec<&Rule> = Vec::new();
    for (index, pile) in position.piles().iter().enumerate() {
        if rules_shown.contains(&pile.rule()) {
            continue;
        }
        // The second option, or the only one.
        let options = || pile.options().take(MOVES_CONSIDERED);
        let moves = || options().map(|to| Move::new(index, to));
        let suitable = moves().filter(|made| suits(made)).take(2).last();
        let Some(example) = suitable.or_else(|| moves().next()) else {
            continue;
        };
        let (typed, words) = (typed_move(position, &example), position.words(&example));
        text += &format!("Type '{typed}' to {words}. ");
        rules_shown.push(pile.rule());
    }
    text
}

pub fn typed_move(position: &Position, legal: &Move) -> String {
    let change = how_to_type(&position.piles()[legal.pile], &legal.to);
    format!("{} {change}", legal.pile + 1)
}

/// What follows the pile's number, in the form that its game teaches.
fn how_to_type(pile: &Pile, option: &Size) -> String {
    let ruleset = pile.rule().ruleset();
    let mut choices = ruleset.tracks(pile.state()).into_iter().flatten();
    match (
        ruleset.controls().typed,
        choices.find(|choice| choice.leaves == *option),
    ) {
        (Typed::Shorthand, Some(choice)) => ruleset.shape().typed(choice.number),
        _ => format!("-> {}", pile.rule().shape().written(option)),
    }
}
