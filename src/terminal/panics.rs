//! Reporting a panic, on any thread, while an app has the terminal.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

use super::{Input, Outbox};
use crate::lock::lock;
use crate::text::printable;
use crate::ui::Event;

/// A fault that repeats says nothing new.
const MAX_HELD: usize = 20;

const NOTICE: &str = "Something went wrong inside nimsum. The report is printed when you quit.";

/// Holds back the reports of other threads' panics, which would be lost under the next frame.
/// Dropping it prints them.
pub struct HeldReports(Arc<Mutex<Option<Vec<String>>>>);

impl HeldReports {
    /// A panic on this thread ends the app, so it is reported at once, after `restore_terminal`.
    pub fn start(outbox: Outbox, restore_terminal: impl Fn() + Send + Sync + 'static) -> Self {
        let reports = Arc::new(Mutex::new(Some(Vec::new())));
        let held = Self(reports.clone());
        let report_now = panic::take_hook();
        let owner = thread::current().id();
        panic::set_hook(Box::new(move |panic| {
            let thread = thread::current();
            if thread.id() == owner {
                restore_terminal();
                return report_now(panic);
            }
            let mut reports = lock(&reports);
            let Some(reports) = reports.as_mut() else {
                return report_now(panic);
            };
            if reports.len() < MAX_HELD {
                let name = thread.name().unwrap_or("unnamed");
                reports.push(format!("thread '{name}' {panic}"));
            }
            let notice = Event::Notice(NOTICE.into());
            outbox.offer(Input::Event(notice));
        }));
        held
    }
}

impl Drop for HeldReports {
    fn drop(&mut self) {
        let reports = lock(&self.0).take();
        for report in reports.unwrap_or_default() {
            let line = printable(&report.replace('\n', " "));
            writeln!(io::stderr(), "nimsum: {line}").ok();
        }
    }
}
