//! Grundy values from their definition, for a game with no quicker method.
//!
//! Every piece that the piles can reach is valued once, so no later position needs more work.

use rustc_hash::FxHashMap;

use crate::game::Size;
use crate::game::ruleset::{Options, Ruleset, Values};
use crate::nimber::{Budget, Refusal, mex};

#[derive(Debug, Default)]
pub struct Memo {
    values: FxHashMap<Size, u64>,
}

/// A piece whose options are being valued. The stack is explicit because a game can be long.
struct Frame<'a> {
    piece: Size,
    options: Options<'a>,
    /// The values of the options so far. The last one still lacks the pieces in `waiting`.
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
