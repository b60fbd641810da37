//! A move as it is typed on a line: `2 3` takes 3 from pile 2; `2 -> 3 4` says what pile 2 becomes.

use thiserror::Error;

use super::read_number;
use crate::game::{Family, IllegalMove, Move, Position, Size};
use crate::text::quote;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum MoveError {
    #[error("{0} is not a move; type a pile and an amount, as in '2 3', or what a pile becomes, as in '2 -> 3 4'")]
    Syntax(String),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The legal move that `text` names.
pub fn read_move(text: &str, position: &Position) -> Result<Move, MoveError> {
    let syntax = || MoveError::Syntax(quote(text.trim()));
    let numbers = |part: &str| -> Result<Vec<u64>, MoveError> {
        let words = part.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
        let words = words.filter(|word| !matches!(*word, "" | "take" | "pile"));
        words.map(|word| read_number(word).map_err(|_| syntax())).collect()
    };
    let text = text.to_lowercase().replace('→', "->");
    let proposed = if let Some((pile, to)) = text.split_once("->") {
        match (&numbers(pile)?[..], &numbers(to)?[..]) {
            (&[pile], &[n]) => Move::new(index(pile, position)?, Size::One(n)),
            (&[pile], &[a, b]) => Move::new(index(pile, position)?, Size::Two(a, b)),
            _ => return Err(syntax()),
        }
    } else {
        match numbers(&text.replace("from", " "))?[..] {
            [amount, pile] if text.contains("from") => take(pile, amount, position)?,
            [pile, amount] => take(pile, amount, position)?,
            [amount] if position.piles().len() == 1 => take(1, amount, position)?,
            _ => return Err(syntax()),
        }
    };
    position.check(proposed)?;
    Ok(proposed)
}

fn index(pile: u64, position: &Position) -> Result<usize, IllegalMove> {
    let count = position.piles().len();
    let index = usize::try_from(pile).ok().and_then(|pile| pile.checked_sub(1));
    index.filter(|&index| index < count).ok_or(IllegalMove::NoSuchPile(count))
}

fn take(pile: u64, amount: u64, position: &Position) -> Result<Move, IllegalMove> {
    let index = index(pile, position)?;
    let pile = &position.piles()[index];
    match pile.rule().family() {
        Family::Wythoff => Err(IllegalMove::NeedsPair),
        Family::Graph(_) => Err(IllegalMove::NeedsVertex),
        _ => {
            let left = pile.chips().checked_sub(amount).ok_or(IllegalMove::TooMany(pile.chips()))?;
            Ok(Move::new(index, Size::One(left)))
        }
    }
}
