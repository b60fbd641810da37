//! The class server, whatever the transport.
//!
//! Connections live on tokio. Each seat runs its own app on its own thread, so that the system's
//! scheduler keeps one busy or frozen student from slowing the rest. A seat that only watches gives
//! up its thread, and is sent the frames of a stage that it shares with others.

mod client;
mod connection;
mod console;
mod hub;
mod lifecycle;
mod limits;
mod message;
mod network;
mod seat;
mod session;
mod shared;
mod solver;
mod stage;

pub use client::{AlwaysAlive, ClientInput, Probe, ProbeReply};
pub use hub::Disposal;
pub use lifecycle::Server;
pub use limits::{BARRED, CodeRefusal, GRACE, Limits, LoginPermit, WRONG_CODE_DELAY};
pub use message::{CRASHED, Comeback, Farewell};
pub use network::{Listener, network_addresses};
pub use session::{Session, Terminal, Visitor};
pub use shared::{ServerOptions, Shared};
