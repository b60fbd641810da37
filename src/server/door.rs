//! Keeps someone who has no seat yet until they give its number, or the teacher answers them.

use std::io;

use super::connection::{Connection, Remote};
use crate::class::{Challenge, Credential};
use crate::play::Settings;
use crate::terminal::{Host, Input, now};
use crate::ui::{App, Context, Destination, Effect, Event, NoFiles};

/// `None` if they quit, or the connection ends.
pub fn ask(
    connection: &Connection,
    remote: &mut Remote,
    challenge: Challenge,
) -> Option<Credential> {
    loop {
        let has_console = connection.shared.hub.has_console();
        let context = Context::new(now(), 0, Settings::default(), Box::new(NoFiles));
        let challenge = challenge.clone();
        let mut app = App::new(
            Destination::Door {
                challenge,
                has_console,
            },
            context,
        );
        let mut host = DoorHost {
            connection,
            has_console,
            is_out_of_date: false,
            number: None,
        };
        remote.run(&mut app, &mut host).ok()?;
        if connection.is_cut_off() {
            return None;
        }
        let ruling = connection.client.take_ruling().map(Credential::Teacher);
        let proof = ruling.or(host.number.map(Credential::Number));
        if proof.is_some() || !host.is_out_of_date {
            return proof;
        }
    }
}

struct DoorHost<'a> {
    connection: &'a Connection,
    /// What the screen says, and whether a console has come or gone since.
    has_console: bool,
    is_out_of_date: bool,
    number: Option<u16>,
}

impl Host for DoorHost<'_> {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.connection.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        if let Effect::GiveSeatNumber(number) = effect {
            self.number.get_or_insert(number);
        }
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        let Connection { shared, client, .. } = self.connection;
        if client.notifier.take_news() {
            self.is_out_of_date = shared.hub.has_console() != self.has_console;
        }
        let has_an_answer = self.number.is_some() || client.has_ruling();
        (has_an_answer || self.is_out_of_date || self.connection.is_cut_off())
            .then_some(Input::Stop)
    }
}
