//! Running an app on a terminal, and the plain modes that need none.

mod clock;
mod driver;
mod escapes;
mod keyboard;
pub mod local;
mod local_host;
mod mailbox;
mod pacing;
mod page;
mod painter;
mod plain;
mod transcript;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
#[cfg_attr(not(windows), expect(dead_code))]
mod windows;

pub use clock::{now, today, uptime};
pub use driver::{Host, Suspend, Viewer, drive};
pub use escapes::{enter_screen, leave_screen};
pub use keyboard::Keyboard;
pub use local_host::{LocalFiles, LocalHost, solve_aside};
pub use mailbox::{Inbox, Input, Outbox, mailbox};
pub use pacing::Replies;
pub use page::seat_to_keep;
pub use painter::{Painter, SharedFrame};
pub use plain::{PlainLesson, PlainQuiz, PlainStore, play_game};
