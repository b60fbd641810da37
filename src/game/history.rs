//! A game in progress: its start, its moves, the tray, and the way back.

use super::ruleset::MoveWords;
use super::{Convention, IllegalMove, Move, Position, Shape, Size};

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    /// The side that makes the first move.
    First,
    /// The side that answers it.
    Second,
}

impl Player {
    /// The opposing side.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The side to move after this many moves.
    pub(crate) fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) {
            Self::First
        } else {
            Self::Second
        }
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self == Self::Second)
    }
}

/// Where a pile stands: in which of the starting piles, and how many pins from its left end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub origin: usize,
    pub offset: u64,
}

/// A move that was made, with what it takes to show it and to undo it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Turn {
    pub made: Move,
    pub from: Size,
    pub taken: u64,
    pub place: Place,
}

/// A start and the moves made from it. The chips on the board and in the tray add up to the start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    places: Vec<Place>,
    turns: Vec<Turn>,
    undone: Vec<Move>,
}

impl Game {
    /// A game with no move made yet.
    pub fn new(start: Position) -> Self {
        let places = (0..start.piles().len())
            .map(|origin| Place { origin, offset: 0 })
            .collect();
        Self {
            position: start.clone(),
            start,
            places,
            turns: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves made, oldest first.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.turns.iter().map(|turn| turn.made.clone())
    }

    /// How many chips and pins the moves have taken.
    pub fn tray(&self) -> u128 {
        self.turns.iter().map(|turn| u128::from(turn.taken)).sum()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        Player::after(self.turns.len())
    }

    /// Who has won, once no move is left.
    pub fn winner(&self) -> Option<Player> {
        if !self.position.is_over() {
            return None;
        }
        Some(match self.position.convention() {
            Convention::Normal => self.to_move().other(),
            Convention::Misere => self.to_move(),
        })
    }

    /// Makes a move, and forgets any that were undone.
    ///
    /// # Errors
    /// The reason that the move is illegal. The game is then unchanged.
    pub fn play(&mut self, proposed: Move) -> Result<(), IllegalMove> {
        let made = self.position.resolve(&proposed)?;
        self.undone.clear();
        self.apply(made);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let turn = self.turns.pop()?;
        let index = turn.made.pile;
        let piles_left = self.position.piles()[index]
            .rule()
            .piles_left(&turn.made.to)
            .count();
        self.position.replace(index, piles_left, [turn.from]);
        self.places.splice(index..index + piles_left, [turn.place]);
        self.undone.push(turn.made.clone());
        Some(turn.made)
    }

    /// Makes again the move that was last undone, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let made = self.undone.pop()?;
        self.apply(made.clone());
        Some(made)
    }

    /// Goes back to the start. The moves can be redone until a new one is played.
    pub fn retry(&mut self) {
        while self.undo().is_some() {}
    }

    fn apply(&mut self, made: Move) {
        let index = made.pile;
        let pile = &self.position.piles()[index];
        let piles_left = pile.rule().piles_left(&made.to);
        let turn = Turn {
            from: pile.state().clone(),
            taken: pile.taken_by(&made.to),
            made,
            place: self.places[index],
        };
        let at = |offset: u64| Place {
            offset: turn.place.offset + offset,
            ..turn.place
        };
        let places = match (pile.rule().shape(), &turn.made.to) {
            (Shape::Count, &Size::Two(0, 1..)) => vec![at(turn.taken)],
            (Shape::Count, &Size::Two(left, 1..)) => vec![at(0), at(left + turn.taken)],
            // Three rows or more stand side by side from the left.
            (Shape::Count, rows @ Size::Many(_)) => {
                let starts = rows
                    .iter()
                    .scan(0, |end, row| Some(std::mem::replace(end, *end + row)));
                starts.map(at).collect()
            }
            _ => vec![turn.place],
        };
        self.places.splice(index..=index, places);
        self.position.replace(index, 1, piles_left);
        self.turns.push(turn);
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The last move, as [`Position::words`] gave it.
    pub(crate) fn last_move_words(&self) -> Option<MoveWords> {
        let turn = self.turns.last()?;
        let rule = self.start.piles()[turn.place.origin].rule();
        Some(self.position.words_from(rule, &turn.from, &turn.made))
    }

    /// The move that `redo` would make.
    pub(crate) fn next_undone(&self) -> Option<&Move> {
        self.undone.last()
    }

    /// One place for each pile of the position now.
    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }
}
