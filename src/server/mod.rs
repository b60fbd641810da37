//! The class server, whatever the transport.
//!
//! Connections live on tokio. Each seat runs its own app on its own thread, so that the system's
//! scheduler keeps one busy or frozen student from slowing the rest.

mod client;
mod client_input;
mod connection;
mod console;
mod door;
mod exports;
mod farewell;
mod frame_budget;
mod hub;
mod lifecycle;
mod limits;
mod listener;
mod login_limiter;
mod message;
mod notices;
mod notifier;
mod saving;
mod seat;
mod session;
mod shared;
mod solver;
mod solver_queue;
mod window;

pub use client::{Probe, ProbeReply};
pub use client_input::ClientInput;
pub use farewell::{Comeback, Farewell};
pub use hub::Disposal;
pub use lifecycle::Server;
pub use limits::{GRACE, Limits, WRONG_CODE_DELAY};
pub use listener::Listener;
pub use login_limiter::{BARRED, CodeRefusal, LoginPermit};
pub use message::ToServer;
pub use session::{Session, Terminal, Visitor};
pub use shared::{ServerOptions, Shared};
