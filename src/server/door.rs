//! Asks a student for the number of their saved seat.

use std::io;

use super::connection::{Connection, Remote};
use crate::class::{Challenge, SeatChoice};
use crate::play::Settings;
use crate::terminal::{Host, Input, now};
use crate::ui::{App, Context, Destination, Effect, Event, NoFiles};

/// `None` if the student quits, or the connection ends.
pub fn ask(
    connection: &Connection,
    remote: &mut Remote,
    challenge: Challenge,
) -> Option<SeatChoice> {
    let context = Context::new(now(), 0, Settings::default(), Box::new(NoFiles));
    let mut app = App::new(Destination::SeatNumber(challenge), context);
    let mut host = DoorHost {
        connection,
        choice: None,
    };
    remote.run(&mut app, &mut host).ok()?;
    host.choice.filter(|_| !connection.is_cut_off())
}

struct DoorHost<'a> {
    connection: &'a Connection,
    choice: Option<SeatChoice>,
}

impl Host for DoorHost<'_> {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.connection.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        if let Effect::ChooseSeat(choice) = effect {
            self.choice.get_or_insert(choice);
        }
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        (self.choice.is_some() || self.connection.is_cut_off()).then_some(Input::Stop)
    }
}
