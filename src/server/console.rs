//! Joins the teacher's terminal to the class.

use std::fs::File;
use std::io;
use std::sync::Arc;

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::hub::Hub;
use super::lifecycle::Server;
use crate::class::ClassResult;
use crate::learn::timestamp;
use crate::store::class_results::{Reader, write_csv};
use crate::store::data_folder;
use crate::terminal::{Host, Input, LocalHost, now};
use crate::text::{count, printable};
use crate::ui::{App, Effect, Event};

pub struct ConsoleHost {
    local: LocalHost,
    hub: Arc<Hub>,
}

impl ConsoleHost {
    pub fn new(local: LocalHost, server: &Server) -> Self {
        Self {
            local,
            hub: server.shared.hub.clone(),
        }
    }

    fn export(&self) -> Result<String> {
        let saved = self.hub.results.read()?;
        let results = ClassResult::standing(saved.records);
        let zone = TimeZone::system();
        let time = zone.to_datetime(timestamp(now().as_secs()));
        let path = data_folder()?.join(time.strftime("class-%F-%H%M%S.csv").to_string());
        write_csv(File::create(&path)?, &results, &Reader::Spreadsheet(zone))?;
        let mut notice = format!(
            "Wrote {} to {}",
            count(results.len(), "result"),
            printable(&path.to_string_lossy())
        );
        if saved.skipped > 0 {
            notice += &format!(", and skipped {}", count(saved.skipped, "damaged line"));
        }
        Ok(notice)
    }

    /// The class, if it has changed since the last call.
    fn latest(&self) -> Option<Event> {
        if !self.hub.teacher.take_news() {
            return None;
        }
        let class = self.hub.snapshot(None)?;
        Some(Event::Class(class.into()))
    }
}

impl Host for ConsoleHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Order(order) => {
                self.hub.order(order);
                // At once, so that the next key acts on the class as it now is.
                self.latest()
            }
            Effect::Export => {
                let notice = self
                    .export()
                    .unwrap_or_else(|error| format!("Could not export: {error}."));
                Some(Event::Notice(notice))
            }
            effect => self.local.perform(effect),
        }
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        self.latest().map(Input::Event)
    }
}
