//! Which part of a position a move is made in, for the words that explain it.

use super::Solved;
use crate::game::ruleset::{Exchange, NimPile};
use crate::game::{Convention, Move, Pile, Size};

/// The part of a position that a move changes: a pile, or one piece of a pile that has several.
pub struct Changed {
    /// "pile 2", or "{0-3} in pile 2".
    pub place: String,
    pub value: u64,
    /// What the move leaves of it, by name. For a Nim pile in disguise, this is empty.
    pub left: String,
}

const NOTHING: &str = "nothing";

impl Changed {
    pub fn by(legal: &Move, solved: &Solved) -> Self {
        let pile = &solved.position().piles()[legal.pile];
        let shape = pile.rule().shape();
        let place = format!("pile {}", legal.pile + 1);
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
        let before = pieces(pile, [pile.state().clone()]);
        let after = pieces(pile, pile.rule().piles_left(&legal.to));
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
            place: format!("{} in {place}", shape.name(piece)),
            value: solved.value(pile.rule(), piece).unwrap_or(0),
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

/// The pieces of some piles with the rule of `pile`.
fn pieces(pile: &Pile, states: impl IntoIterator<Item = Size>) -> Vec<Size> {
    let mut pieces = Vec::new();
    for state in states {
        pile.rule()
            .ruleset()
            .for_each_piece(&state, &mut |piece| pieces.push(piece.clone()));
    }
    pieces
}
