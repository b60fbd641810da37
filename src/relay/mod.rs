//! The teacher's own way into a class: a terminal on this computer, relayed over loopback.
//!
//! The console and the projector run inside the server, like any seat, so that the class outlives
//! their terminals. A secret, in a file that only its owner can read, keeps other accounts out.

mod client;
mod messages;
mod serve;

pub use client::{Disconnection, RelayConnection};
pub use messages::{Address, WindowKind, json_line};
pub use serve::start;
