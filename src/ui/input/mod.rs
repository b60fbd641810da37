//! What the user does: keys and what they mean, a text field, and the cursor that picks a move.

mod action;
mod binding;
pub mod console;
mod field;
mod key;
pub mod keys;
mod layout;
mod pace;
mod pad;
mod picker;

pub use action::{Action, Edit, Lead, Spot, moved_cursor};
pub use binding::{Binding, bind, look_up};
pub use field::{CAPACITY as FIELD_CAPACITY, Field};
pub use key::{HeldKeys, Key};
pub use pace::{EnterRun, Keystroke};
pub use pad::Pad;
pub use picker::Picker;
