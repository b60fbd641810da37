//! Running an app on a terminal, and the plain modes that need none.

mod clock;
mod driver;
mod escapes;
#[cfg(unix)]
mod job_control;
mod keyboard;
mod link;
pub mod local;
mod local_host;
mod mailbox;
mod page;
mod painter;
mod panics;
pub mod plain_lesson;
pub mod plain_play;
mod plain_quiz;
mod plain_store;
mod transcript;
#[cfg(unix)]
mod unix;
mod viewer;
#[cfg(any(windows, test))]
#[cfg_attr(not(windows), expect(dead_code))]
mod windows;

pub use clock::{now, today};
pub use driver::{Host, Suspend, drive};
pub use escapes::{enter_screen, leave_screen};
pub use keyboard::Keyboard;
pub use link::Replies;
pub use local_host::{LocalFiles, LocalHost, solve_aside};
pub use mailbox::{Inbox, Input, Outbox, mailbox};
pub use page::seat_to_keep;
pub use painter::Painter;
pub use plain_quiz::PlainQuiz;
pub use plain_store::PlainStore;
pub use viewer::Viewer;
