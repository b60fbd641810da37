//! Running an app on a terminal, and the plain modes that need none.

mod clock;
mod driver;
mod escapes;
mod input;
mod local;
mod local_host;
mod mailbox;
mod painter;
mod panics;
pub mod plain_drill;
pub mod plain_play;
#[cfg(unix)]
mod unix;

pub use clock::now;
pub use driver::{Host, drive};
pub use escapes::{enter_screen, leave_screen};
pub use local::run;
pub use local_host::{LocalFiles, LocalHost};
pub use mailbox::{Inbox, Input, Outbox, mailbox};
pub use painter::Painter;
