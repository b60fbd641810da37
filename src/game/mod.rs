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

mod convention;
mod error;
pub(crate) mod figure;
mod games;
mod history;
mod limits;
mod moves;
mod names;
mod notation;
mod pile;
mod position;
mod rule;
pub(crate) mod ruleset;
mod shape;
mod shared;
mod subset;
mod wording;

pub use convention::Convention;
pub use error::{IllegalMove, ParseError};
pub(crate) use games::{REGISTRY, RuleError, names_a_file, samples, spellings};
pub use history::{Game, Player};
pub(crate) use limits::{BOARD_PILES, LARGEST_BOARD_PILE, MAX_NUMBERS, MOVES_CONSIDERED};
pub use moves::{Move, Numbers, Size};
pub(crate) use names::{Names, PileLabel};
pub(crate) use notation::{
    Reader, how_to_move, is_a_link_word, no_files, read_move, read_number, read_pile, typed_move,
    written_move, written_moves,
};
pub use pile::Pile;
pub use position::Position;
pub use rule::Rule;
pub(crate) use shape::{Members, Places, Shape};
pub(crate) use shared::cells;
pub(crate) use shared::entry::Entry;
#[cfg(any(test, fuzzing))]
pub(crate) use shared::entry::Maker;
pub(crate) use shared::scan::{CLOSERS, OPENERS, quote_path};
pub(crate) use subset::Subset;
