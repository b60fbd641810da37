//! Three ways for a game to get its values: a sequence, hidden Nim piles, or a memoised search.

use std::fmt::Debug;

use rustc_hash::FxHashMap;

use crate::game::Size;
use crate::game::ruleset::{NimPile, Options, Ruleset, ValueRequest, Values};
use crate::nimber::{Budget, Meter, Recurrence, Refusal, Sequence, mex};

/// The values of every count up to the largest wanted. A refusal names the rule by its `word`.
pub fn sequence(
    recurrence: &impl Recurrence,
    word: &str,
    wanted: ValueRequest,
    meter: &mut Meter,
) -> Result<Box<Sequence>, Refusal> {
    let largest = wanted.piles.iter().map(|pile| pile.number()).max();
    let look_ahead = wanted.purpose.look_ahead();
    let known = wanted.known_as::<Sequence>().cloned();
    let mut sequence = known.unwrap_or_else(|| Sequence::new(recurrence));
    sequence.grow(recurrence, word, largest.unwrap_or(0), look_ahead, meter)?;
    Ok(Box::new(sequence))
}

/// A game that is Nim in disguise, so that a pile's value is the XOR of its Nim piles.
pub trait Disguise: Debug + Send + Sync + 'static {
    /// What each Nim pile is called, before its number: "step".
    const NOUN: &str;

    /// The number and the value of each Nim pile that a pile equals.
    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)>;

    fn nim_sum(&self, pile: &Size) -> u64 {
        self.hidden_piles(pile)
            .fold(0, |sum, (_, value)| sum ^ value)
    }

    fn named(number: u64, value: u64) -> NimPile {
        let name = format!("{} {number}", Self::NOUN);
        NimPile { name, value }
    }

    fn named_piles(&self, pile: &Size) -> Vec<NimPile> {
        let piles = self.hidden_piles(pile);
        Vec::from_iter(piles.map(|(number, value)| Self::named(number, value)))
    }
}

/// Nim in disguise needs no table.
impl<Game: Disguise> Values for Game {
    fn value(&self, pile: &Size) -> Option<u64> {
        Some(self.nim_sum(pile))
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Grundy values from their definition, for a game with no quicker method. Every piece that the
/// piles can reach is valued once, so no later position needs more work.
#[derive(Debug, Default)]
pub struct Memo {
    values: FxHashMap<Size, u64>,
}

/// A piece whose options are being valued. The stack is explicit because a game can be long.
struct Frame<'a> {
    piece: Size,
    options: Options<'a>,
    /// The values of the options so far. The last value still lacks the pieces in `waiting`.
    reached: Vec<u64>,
    waiting: Vec<Size>,
}

impl<'a> Frame<'a> {
    fn new(ruleset: &'a dyn Ruleset, piece: Size) -> Self {
        Self {
            options: ruleset.options(&piece),
            piece,
            reached: Vec::new(),
            waiting: Vec::new(),
        }
    }
}

impl Memo {
    pub fn build(
        ruleset: &dyn Ruleset,
        piles: &[&Size],
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        let mut pieces = Vec::new();
        for pile in piles {
            ruleset.for_each_piece(pile, &mut |piece| pieces.push(piece.clone()));
        }
        let mut memo = Self::default();
        for piece in pieces {
            if !memo.values.contains_key(&piece) {
                memo.add(ruleset, piece, budget)?;
            }
        }
        Ok(memo)
    }

    fn add(
        &mut self,
        ruleset: &dyn Ruleset,
        piece: Size,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        let mut stack = vec![Frame::new(ruleset, piece)];
        while let Some(frame) = stack.last_mut() {
            if let (Some(piece), Some(sum)) = (frame.waiting.last(), frame.reached.last_mut()) {
                if let Some(value) = self.values.get(piece) {
                    *sum ^= value;
                    frame.waiting.pop();
                } else {
                    let deeper = Frame::new(ruleset, piece.clone());
                    stack.push(deeper);
                }
            } else if let Some(option) = frame.options.next() {
                budget.spend(1)?;
                frame.reached.push(0);
                for pile in ruleset.shape().piles_left(&option) {
                    ruleset.for_each_piece(&pile, &mut |piece| frame.waiting.push(piece.clone()));
                }
            } else if let Some(finished) = stack.pop() {
                self.values.insert(finished.piece, mex(finished.reached));
            }
        }
        Ok(())
    }
}

impl Values for Memo {
    fn value(&self, piece: &Size) -> Option<u64> {
        self.values.get(piece).copied()
    }

    fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<(Size, u64)>()
    }
}
