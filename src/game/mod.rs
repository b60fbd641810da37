//! Rules, positions, legal moves and notation, and a game in progress.
//!
//! ```
//! use nimsum::game::{Game, Move, Size};
//!
//! let mut game = Game::new("3, 4, 5".parse()?);
//! game.play(Move::new(0, Size::One(1)))?;
//! assert_eq!(game.position().to_string(), "nim 1 4 5");
//! assert_eq!(game.tray(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub(crate) mod figure;
mod games;
mod history;
mod limits;
mod moves;
mod notation;
mod position;
pub(crate) mod ruleset;
mod scan;
mod shape;
mod shared;
mod subset;

pub use error::{IllegalMove, ParseError};
#[cfg(any(test, fuzzing))]
pub(crate) use games::Maker;
pub(crate) use games::{
    REGISTRY, RuleError, names_a_file, rule_examples, rule_families, samples, spellings,
};
pub use history::{Game, Player};
pub(crate) use limits::{BOARD_PILES, LARGEST_BOARD_PILE, MAX_NUMBERS, MOVES_CONSIDERED};
pub use moves::{Move, Numbers, Size};
pub(crate) use notation::{
    Reader, how_to_move, is_a_link_word, no_files, read_move, starts_with_a_rule, typed_move,
    written_move, written_moves,
};
pub use position::{Pile, Position};
pub use ruleset::{Convention, Rule};
pub(crate) use scan::{CLOSERS, OPENERS, quote_path, read_number, read_pile};
pub(crate) use shape::{Members, Names, PileLabel, Places, Shape, longest_side, tuples};
pub(crate) use shared::cells;
pub(crate) use subset::Subset;
