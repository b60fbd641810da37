//! A student's time in the class: the wait at the door, and then their app, on a thread of their
//! own. While they only watch, they have no thread, and follow a stage.

use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;
use std::{io, thread};

use jiff::tz::TimeZone;
use tokio::runtime::Handle;

use super::connection::{Connection, FilesFrom, Remote, fresh_context};
use super::hub::{Admission, Arrival};
use super::message::{CRASHED, Comeback, Farewell, GOODBYE};
use crate::class::{
    Challenge, Credential, Doing, JoinError, Login, Request, RoomKind, Ruling, Seat, Viewpoint,
};
use crate::learn::Work;
use crate::lock::lock;
use crate::terminal::{Host, Input, seat_to_keep};
use crate::ui::{App, Destination, Effect, Event, Medium, NoFiles};

const WORK_UNREAD: &str =
    "Your earlier work cannot be read just now. To see it, quit and join again later.";

/// Why an app stopped running.
enum Outcome {
    Quit,
    Disconnected,
    /// The teacher has merged the seat with another.
    Moved(Ruling),
    Crashed,
    /// Its screen is the one that every spectator has.
    Watches,
}

pub struct Student {
    connection: Connection,
    remote: Remote,
    login: Login,
    /// Whoever hosts a game may read their own files, from this folder.
    folder: Option<PathBuf>,
    may_follow_a_stage: bool,
    runtime: Handle,
}

impl Student {
    /// Call this within the server's runtime.
    pub fn new(
        connection: Connection,
        remote: Remote,
        login: Login,
        folder: Option<PathBuf>,
    ) -> Self {
        let (capabilities, _) = remote.viewer.look();
        Self {
            connection,
            remote,
            login,
            folder,
            may_follow_a_stage: !matches!(capabilities.medium, Medium::Lines { .. }),
            runtime: Handle::current(),
        }
    }

    /// Serves the student until they quit or the connection ends.
    pub fn start(mut self: Box<Self>, joined: Result<Admission, JoinError>) -> io::Result<()> {
        let run = move || match self.attend(joined) {
            Break(farewell) => self.connection.close(self.remote, farewell),
            Continue(admission) => drop(self.runtime.clone().spawn(self.watch(admission))),
        };
        thread::Builder::new()
            .name("seat".into())
            .spawn(run)
            .map(drop)
    }

    /// Breaks with the server's last words, or continues once there is only watching to do.
    fn attend(
        &mut self,
        mut joined: Result<Admission, JoinError>,
    ) -> ControlFlow<Farewell, Admission> {
        let (shared, client) = (
            self.connection.shared.clone(),
            self.connection.client.clone(),
        );
        loop {
            let credential = match joined {
                Ok(mut admission) => match self.run_app(&mut admission) {
                    Outcome::Watches => return Continue(admission),
                    Outcome::Quit | Outcome::Disconnected => {
                        let words = shared.hub.last_words(GOODBYE, admission.seat.id);
                        return Break(Farewell::for_good(words));
                    }
                    Outcome::Crashed => {
                        let name = &admission.seat.name;
                        // A presenter's window may be projected, and a name may be rude.
                        if shared.kind == RoomKind::Class {
                            shared
                                .tell_teacher(format!("A fault in nimsum closed {name}'s screen."));
                        }
                        return Break(Farewell::new(CRASHED, Comeback::Asked));
                    }
                    Outcome::Moved(ruling) => Credential::Teacher(ruling),
                },
                Err(JoinError::MustWait(challenge)) => {
                    if let Err(reason) =
                        shared.hub.wait(&self.login, &client, shared.limits.waiting)
                    {
                        return Break(reason);
                    }
                    match wait_at_door(&self.connection, &mut self.remote, challenge) {
                        Some(credential) => credential,
                        None => return Break(Farewell::for_good(GOODBYE)),
                    }
                }
                Err(reason) => return Break(reason.into()),
            };
            joined = shared.hub.join(&self.login, credential, &client);
        }
    }

    /// Follows a stage, and then goes back to a thread. If none can be had, the connection ends.
    async fn watch(mut self: Box<Self>, admission: Admission) {
        self.connection.client.set_follows_a_stage(true);
        self.may_follow_a_stage = self.follow_a_stage().await.is_some();
        self.connection.client.set_follows_a_stage(false);
        self.start(Ok(admission)).ok();
    }

    /// Returns at the first input that needs the student's own app, or with `None` if the stage or
    /// the connection fails.
    async fn follow_a_stage(&mut self) -> Option<()> {
        let Remote { viewer, inbox } = &mut self.remote;
        loop {
            let stage = self.connection.shared.stages.for_look(viewer.look())?;
            let mut frames = stage.frames();
            while viewer.look() == stage.look {
                let bytes = tokio::select! {
                    // Input comes first, or news that ends the watching could wait behind frames.
                    biased;
                    input = inbox.next() => {
                        if matches!(input, Input::Resize(_)) {
                            frames.mark_changed();
                        }
                        match viewer.take_without_app(input) {
                            Ok(bytes) => bytes.into(),
                            Err(input) => { inbox.put_back(input); return Some(()); }
                        }
                    }
                    changed = frames.changed() => {
                        changed.ok()?;
                        let frame = frames.borrow_and_update().clone();
                        frame.map(|frame| viewer.follow(frame)).unwrap_or_default()
                    }
                };
                if !bytes.is_empty() {
                    self.connection.frames.send(bytes).await.ok()?;
                }
            }
        }
    }

    /// A student's app is kept for the seat's next connection, unless it crashes. After a quit, it
    /// goes home. A guest's app holds nothing to keep.
    fn run_app(&mut self, admission: &mut Admission) -> Outcome {
        let connection = &self.connection;
        connection.shared.hub.save();
        if connection.is_cut_off() {
            return Outcome::Disconnected;
        }
        let arrival = admission.arrival.take();
        let is_a_page = self.remote.viewer.look().0.medium == Medium::Page;
        connection.client.notify();
        let mut host = SeatHost {
            connection,
            admission,
            greeting: arrival.and_then(|arrival| greeting(arrival, &admission.seat, is_a_page)),
            name_told: None,
            doing: None,
            is_a_projector: false,
            may_follow_a_stage: self.may_follow_a_stage,
            only_watches: false,
        };
        let mut slot = lock(&admission.kept.app);
        let result = catch_unwind(AssertUnwindSafe(|| {
            let app =
                slot.get_or_insert_with(|| new_app(connection, admission, self.folder.clone()));
            self.remote.run(app, &mut host)
        }));
        let outcome = match result {
            Err(_) => Outcome::Crashed,
            Ok(Ok(())) if host.only_watches => Outcome::Watches,
            Ok(Ok(())) if !connection.is_cut_off() && !self.remote.inbox.is_exhausted() => {
                let ruling = connection.client.take_ruling();
                ruling.map_or(Outcome::Quit, Outcome::Moved)
            }
            Ok(_) => Outcome::Disconnected,
        };
        if matches!(outcome, Outcome::Quit) {
            host.request(Request::Quit);
        }
        // All that a fresh app needs is in the class.
        let is_a_guest = connection.shared.kind != RoomKind::Class;
        match (&outcome, slot.as_mut()) {
            (Outcome::Watches, Some(app)) if !is_a_guest => app.forget_what_was_drawn(),
            (Outcome::Disconnected | Outcome::Moved(_), _) if !is_a_guest => {}
            _ => *slot = None,
        }
        outcome
    }
}

fn new_app(connection: &Connection, admission: &Admission, folder: Option<PathBuf>) -> Box<App> {
    let shared = &connection.shared;
    let mut context = fresh_context(match folder {
        Some(folder) => Box::new(FilesFrom(folder)),
        None => (shared.files)(),
    });
    let work = shared.hub.work(admission.seat.id).unwrap_or_else(|_| {
        context.notice = admission.seat.has_work.then(|| WORK_UNREAD.into());
        Work::default()
    });
    context.load(work, TimeZone::system());
    context.turns = shared.turns.clone();
    Box::new(App::new(Destination::Home, context))
}

fn greeting(arrival: Arrival, seat: &Seat, is_a_page: bool) -> Option<Event> {
    let Seat { name, number, .. } = seat;
    Some(Event::Notice(match arrival {
        Arrival::AtANewSeat => format!(
            "Welcome, {name}. Your seat number is {number}. Write it down and keep it secret: you \
             will need it next time."
        ),
        // After a crash, a whole room of screens would show their numbers at once.
        Arrival::LetInByTheTeacher => {
            let place = if is_a_page {
                "The menu at the top has"
            } else {
                "The # key shows"
            };
            format!("Welcome back, {name}. {place} your seat number. Write it down for next time.")
        }
        Arrival::WithTheSecret | Arrival::AsAGuest => return None,
    }))
}

struct SeatHost<'a> {
    connection: &'a Connection,
    admission: &'a Admission,
    greeting: Option<Event>,
    /// What the class was last told that the student is doing, and in which round.
    doing: Option<(u64, Doing)>,
    /// The name that a page was last given to keep with its token.
    name_told: Option<String>,
    is_a_projector: bool,
    may_follow_a_stage: bool,
    /// Whether the app has been stopped so that the student can follow a stage.
    only_watches: bool,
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
            self.tell_name(&class.me.as_ref().unwrap_or(&self.admission.seat).name);
        }
        latest
    }

    /// The teacher may rename the seat, and the page offers to go on under its name.
    fn tell_name(&mut self, name: &str) {
        if let Some(token) = &self.admission.seat.token
            && self.name_told.as_deref() != Some(name)
        {
            self.name_told = Some(name.into());
            // If the page has gone, the next frame will find that out.
            self.connection.write(&seat_to_keep(name, token)).ok();
        }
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
            Effect::Order(_) | Effect::Chore(_) | Effect::HoldClass(..) | Effect::OpenRoom(..) => {}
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
        let has_a_roster = self.connection.shared.kind == RoomKind::Class;
        if has_a_roster
            && let Some((round, doing)) = app.doing().filter(|now| Some(now) != self.doing.as_ref())
        {
            self.doing = Some((round, doing.clone()));
            self.request(Request::Doing { round, doing });
        }
        if let Some(student_view) = app.student_view() {
            self.request(student_view);
        }
        if let Some(greeting) = self.greeting.take() {
            return Some(Input::Event(greeting));
        }
        let is_idle = self.connection.client.outbox.is_empty();
        self.only_watches = self.may_follow_a_stage && is_idle && app.only_watches();
        self.only_watches.then_some(Input::Stop)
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
