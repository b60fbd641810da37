//! A student's thread: the wait at the door, and then their app.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use jiff::tz::TimeZone;

use super::connection::{Connection, Remote, fresh_context};
use super::hub::{Admission, Arrival};
use super::message::{Comeback, Farewell, GOODBYE};
use super::shared::Shared;
use crate::class::{
    Challenge, Credential, Doing, JoinError, Login, Request, Ruling, Seat, Viewpoint,
};
use crate::learn::Work;
use crate::lock::lock;
use crate::terminal::{Host, Input, seat_to_keep};
use crate::ui::{App, Destination, Effect, Event, NoFiles};

const CRASHED: &str = "Sorry: something went wrong with your screen. Please join again.";
const WORK_UNREAD: &str =
    "Your earlier work cannot be read just now. To see it, quit and join again later.";

/// Why an app stopped running.
enum Outcome {
    Quit,
    Disconnected,
    /// The teacher has merged the seat with another.
    Moved(Ruling),
    Crashed,
}

/// Runs until the student quits or the connection ends. Returns their last words from the server.
pub fn attend(
    connection: &Connection,
    remote: &mut Remote,
    login: &Login,
    mut joined: Result<Admission, JoinError>,
) -> Farewell {
    let Connection { shared, client, .. } = connection;
    loop {
        let credential = match joined {
            Ok(admission) => match run_app(connection, remote, &admission) {
                Outcome::Quit | Outcome::Disconnected => {
                    let words = shared.hub.last_words(GOODBYE, admission.seat.id);
                    return Farewell::for_good(words);
                }
                Outcome::Crashed => {
                    let name = &admission.seat.name;
                    shared.tell_teacher(format!("A fault in nimsum closed {name}'s screen."));
                    return Farewell::new(CRASHED, Comeback::Asked);
                }
                Outcome::Moved(ruling) => Credential::Teacher(ruling),
            },
            Err(JoinError::MustWait(challenge)) => {
                if let Err(reason) = shared.hub.wait(login, client, shared.limits.waiting) {
                    return reason;
                }
                match wait_at_door(connection, remote, challenge) {
                    Some(credential) => credential,
                    None => return Farewell::for_good(GOODBYE),
                }
            }
            Err(reason) => return reason.into(),
        };
        joined = shared.hub.join(login, credential, client);
    }
}

/// The app is kept for the seat's next connection, unless it crashes. After a quit, it goes home.
fn run_app(connection: &Connection, remote: &mut Remote, admission: &Admission) -> Outcome {
    connection.shared.hub.save();
    if let Some(token) = &admission.seat.token {
        let name = &admission.seat.name;
        // If the page has gone, the first frame will find that out.
        connection.write(&seat_to_keep(name, token)).ok();
    }
    connection.client.notify();
    let mut host = SeatHost {
        connection,
        admission,
        greeting: greeting(admission),
        doing: None,
        is_a_projector: false,
    };
    let mut slot = lock(&admission.kept.app);
    let result = catch_unwind(AssertUnwindSafe(|| {
        let app = slot.get_or_insert_with(|| new_app(&connection.shared, admission));
        remote.run(app, &mut host)
    }));
    let outcome = match result {
        Err(_) => Outcome::Crashed,
        Ok(Ok(())) if !connection.is_cut_off() && !remote.inbox.is_exhausted() => {
            let ruling = connection.client.take_ruling();
            ruling.map_or(Outcome::Quit, Outcome::Moved)
        }
        Ok(_) => Outcome::Disconnected,
    };
    if matches!(outcome, Outcome::Quit) {
        host.request(Request::Quit);
    }
    // All that a fresh app needs is in the class.
    if matches!(outcome, Outcome::Quit | Outcome::Crashed) {
        *slot = None;
    }
    outcome
}

fn new_app(shared: &Shared, admission: &Admission) -> App {
    let mut context = fresh_context((shared.files)());
    let work = shared.hub.work(admission.seat.id).unwrap_or_else(|_| {
        context.notice = admission.seat.has_work.then(|| WORK_UNREAD.into());
        Work::default()
    });
    context.load(work, TimeZone::system());
    context.turns = shared.turns.clone();
    App::new(Destination::Home, context)
}

fn greeting(admission: &Admission) -> Option<Event> {
    let Seat { name, number, .. } = &admission.seat;
    Some(Event::Notice(match admission.arrival {
        Arrival::AtANewSeat => format!(
            "Welcome, {name}. Your seat number is {number}. Write it down and keep it secret: you \
             will need it next time."
        ),
        // After a crash, a whole room of screens would show their numbers at once.
        Arrival::LetInByTheTeacher => {
            format!(
                "Welcome back, {name}. The # key shows your seat number. Write it down for next time."
            )
        }
        Arrival::WithTheSecret => return None,
    }))
}

struct SeatHost<'a> {
    connection: &'a Connection,
    admission: &'a Admission,
    greeting: Option<Event>,
    /// What the class was last told that the student is doing, and in which round.
    doing: Option<(u64, Doing)>,
    is_a_projector: bool,
}

impl SeatHost<'_> {
    fn request(&self, request: Request) {
        let hub = &self.connection.shared.hub;
        hub.request(self.admission.seat.id, request);
    }

    fn latest(&mut self) -> Option<Event> {
        let viewpoint = Viewpoint::Seat(self.admission.seat.id);
        let latest = self.connection.latest(viewpoint);
        if let Some(Event::Class(class)) = &latest {
            self.is_a_projector = class.viewpoint == Viewpoint::Projector;
        }
        latest
    }
}

impl Host for SeatHost<'_> {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.connection.write(bytes)
    }

    fn book_frame(&mut self, cells: usize, now: Duration) -> Duration {
        // The whole room watches a projector, so it never waits in line.
        if self.is_a_projector {
            return now;
        }
        self.connection.shared.frame_budget.book(cells, now)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Save(update) => self.request(Request::Save(update)),
            Effect::Request(request) => {
                self.request(request);
                // The app is told at once, so that the next key acts on the class as it now is.
                return self.latest();
            }
            Effect::Solve(job) => {
                let solver = &self.connection.shared.solver;
                return solver.solve(self.admission.seat.id, job);
            }
            // Only the door takes a seat number.
            Effect::GiveSeatNumber(_) => {}
            // Only the teacher may do these.
            Effect::Order(_) | Effect::Chore(_) | Effect::HoldClass(..) => {}
            // The driver does these.
            Effect::Copy(_) | Effect::Quit => {}
        }
        None
    }

    fn news(&mut self, app: &App) -> Option<Input> {
        if self.connection.client.has_ruling() || self.connection.is_cut_off() {
            return Some(Input::Stop);
        }
        if let Some(answer) = lock(&self.admission.kept.answers).pop_front() {
            return Some(Input::Event(answer));
        }
        if let Some(class) = self.latest() {
            return Some(Input::Event(class));
        }
        if let Some((round, doing)) = app.doing().filter(|now| Some(now) != self.doing.as_ref()) {
            self.doing = Some((round, doing.clone()));
            self.request(Request::Doing { round, doing });
        }
        if let Some(student_view) = app.student_view() {
            self.request(student_view);
        }
        self.greeting.take().map(Input::Event)
    }
}

/// Keeps a student who has no seat until they give its number, or the teacher answers them.
/// Returns `None` if they quit, or the connection ends.
fn wait_at_door(
    connection: &Connection,
    remote: &mut Remote,
    challenge: Challenge,
) -> Option<Credential> {
    loop {
        let has_console = connection.shared.hub.has_console();
        let door = Destination::Door {
            challenge: challenge.clone(),
            has_console,
        };
        let mut app = App::new(door, fresh_context(Box::new(NoFiles)));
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
        let credential = ruling.or(host.number.map(Credential::Number));
        if credential.is_some() || !host.is_out_of_date {
            return credential;
        }
    }
}

struct DoorHost<'a> {
    connection: &'a Connection,
    /// Whether the screen says that a console is open.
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
        if client.take_news() {
            self.is_out_of_date = shared.hub.has_console() != self.has_console;
        }
        let has_an_answer = self.number.is_some() || client.has_ruling();
        (has_an_answer || self.is_out_of_date || self.connection.is_cut_off())
            .then_some(Input::Stop)
    }
}
