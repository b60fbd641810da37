//! Keys and what they mean.

mod action;
mod binding;
mod key;
mod table;

pub use action::{Action, Edit, Lead, Spot};
pub use binding::{Binding, bind};
pub use key::{Held, Key};
pub use table::*;
