//! Keys and what they mean.

mod action;
mod binding;
pub mod console;
mod key;
mod layout;
mod pace;
mod table;

pub use action::{Action, Edit, Lead, Spot};
pub use binding::{Binding, bind, look_up};
pub use key::{Held, Key};
pub use pace::{EnterRun, Pace};
pub use table::*;
