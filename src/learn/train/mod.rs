//! Training: the table of XOR below 16, learnt a few minutes a day.

mod card;
mod fact;
mod mastery;
mod memory;
mod pace;
mod schedule;
#[cfg(feature = "simulation")]
pub mod simulation;
mod sitting;
mod summary;
#[cfg(test)]
mod tests;

pub use card::Card;
pub use fact::{Fact, SIDE};
pub use mastery::Mastery;
pub use memory::FactState;
use pace::Fluency;
pub use pace::speed_by_day;
pub use schedule::Purpose;
pub use sitting::{Sitting, SittingPlan, Training};
use summary::Summary;
pub use summary::seconds;
