//! The exact solver, and opponents that play from it.
//!
//! ```
//! use nimsum::ai::{Outcome, Solved};
//!
//! let solved = Solved::new("3 4 5".parse()?)?;
//! assert_eq!((solved.outcome(), solved.grundy()), (Outcome::Win, Some(2)));
//!
//! let best = solved.winning_moves().next().ok_or("no winning move")?;
//! assert_eq!(solved.position().describe(best.clone())?, "take 2 from pile 1");
//! assert_eq!(solved.after(best)?.outcome(), Outcome::Loss);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
pub(crate) mod explain;
mod misere;
mod opponent;
mod solved;
mod solved_game;
mod survey;
mod table;

pub(crate) use cache::Cache;
pub(crate) use opponent::SeededRng;
pub use opponent::{Opponent, Strength};
pub use solved::Solved;
pub(crate) use solved_game::{Mark, SolvedGame};
pub(crate) use survey::Survey;

pub(crate) use crate::nimber::{Effort, Meter, Pattern, Period, Watcher, mex, within};
pub use crate::nimber::{Outcome, Progress, Refusal};
