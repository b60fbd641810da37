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
mod history;
mod moves;
mod notation;
mod position;
mod rule;
mod rules;
mod wording;

pub use error::{IllegalMove, ParseError};
pub use history::{Game, Player};
pub use moves::{Move, Size};
pub use position::{Convention, Pile, Position};
pub use rule::Rule;

pub(crate) use notation::{Reader, no_files, read_move, read_number};
pub(crate) use position::{MAX_PILE, SCREEN_PILE, SCREEN_PILES};
pub(crate) use rule::Family;
#[cfg(test)]
pub(crate) use rule::Rules;
pub(crate) use rules::{Digit, Graph};
