//! What the user does: keys and what they mean, a text field, and the cursor that picks a move.

mod action;
pub mod console;
mod field;
mod key;
pub mod keys;
mod pace;
mod pad;
mod picker;

pub use action::{Action, Binding, Edit, Lead, Spot, bind, look_up, moved_cursor};
pub use field::{CAPACITY as FIELD_CAPACITY, Field};
pub use key::{HeldKeys, Key};
pub use pace::{EnterRun, Keystroke};
pub use pad::Pad;
pub use picker::Picker;
