//! Which part of a long row or a large picture is in view.

use std::collections::HashMap;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Rows,
    Files,
    Ranks,
    Neighbours,
    /// Along the row of the pile at this index.
    Lane(usize),
}

/// How far each part of a picture that does not fit has scrolled. A part stays put for as long
/// as the cursor is in view. If it followed the cursor, it would slide from under the mouse.
#[derive(Default)]
pub struct Scrolls {
    shown: HashMap<Axis, Range<usize>>,
    /// How many moves had been made when the ranges in `shown` were chosen.
    moves: usize,
}

impl Scrolls {
    /// After a move, each part starts afresh from the cursor.
    pub fn note_moves(&mut self, moves: usize) {
        if moves != self.moves {
            self.shown.clear();
            self.moves = moves;
        }
    }

    /// The `room` entries of `total` to show so that `focus` is among them.
    pub fn window(&mut self, axis: Axis, total: usize, focus: usize, room: usize) -> Range<usize> {
        let centred = window(total, focus, room);
        let shown = self.shown.entry(axis).or_default();
        if !shown.contains(&focus) || shown.len() != centred.len() || shown.end > total {
            *shown = centred;
        }
        shown.clone()
    }
}

/// The `room` entries of `total` to show so that `focus` is among them, near the middle.
pub fn window(total: usize, focus: usize, room: usize) -> Range<usize> {
    let start = focus
        .saturating_sub(room / 2)
        .min(total.saturating_sub(room));
    start..total.min(start + room)
}
