//! The one class that every connection shares: who is told when it changes, and how it is saved.
//!
//! A change reaches the disk before whoever made it sees their next frame. One thread saves at a
//! time, and takes every change that has been made so far. So the database keeps the class's order,
//! and a whole class that acts at once waits for the disk about twice.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::fs::File;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use color_eyre::Result;
use tokio::sync::{Notify, watch};

use super::client::Client;
use super::message::{Comeback, Farewell, Notices};
use crate::class::{
    Audience, Class, ClassList, Credential, Enrolment, JoinError, Login, LoginId, Order, Party,
    Request, RoomKind, Ruling, Seat, SeatId, Snapshot, Viewpoint,
};
use crate::learn::Work;
use crate::lock::lock;
use crate::store::{ClassFolder, Depth, SAVING_AGAIN, Saver};
use crate::terminal::{Input, now, uptime};
use crate::ui::{App, Event};

const RETRY_EVERY: Duration = Duration::from_secs(1);

const UNSAVED: &str = "\r\nYour latest work has not been saved. Tell the teacher.";
const OPENED_ELSEWHERE: &str =
    "Your seat has been opened somewhere else. If that was not you, tell the teacher.";
const MERGED: &str = "The teacher has merged your two seats. Go on in your other window.";
const NEW_LINK: &str = "The class code has changed, so the projector needs a new link. To get it, \
                        press c at the console.";

pub struct Hub {
    state: Mutex<HubState>,
    /// This lock is taken before the state's, when both are needed. It is fair, so that on a slow
    /// disk a thread whose change is saved does not wait behind ever newer ones.
    /// A room of guests has nothing to save to.
    saving: Option<tokio::sync::Mutex<Saving>>,
    /// This is notified when saving begins to fail.
    has_failed: Notify,
    pub(super) notices: Notices,
    /// Set once someone has asked for the class to stop.
    pub(super) ending: watch::Sender<Option<Disposal>>,
}

/// What a seat keeps from one connection to the next, for as long as the server runs.
#[derive(Default)]
pub struct KeptSeat {
    /// The connection that runs the app holds this lock.
    pub app: Mutex<Option<Box<App>>>,
    /// The answers to long solves that the app has yet to take.
    pub answers: Mutex<VecDeque<Event>>,
}

pub enum Arrival {
    AtANewSeat,
    LetInByTheTeacher,
    WithTheSecret,
    AsAGuest,
}

pub struct Admission {
    pub seat: Seat,
    /// `None` once the student has been welcomed.
    pub arrival: Option<Arrival>,
    pub kept: Arc<KeptSeat>,
}

/// What a connection that has no seat is there for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Console,
    Projector,
    LinkedProjector,
    Stage,
    /// A student who must give a seat number, or be let in by the teacher.
    Door(LoginId),
}

/// What is to become of a class that stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    Keep,
    Delete,
}

impl Hub {
    pub fn new(class: Class, folder: Option<&ClassFolder>, notices: Notices) -> Self {
        let state = HubState {
            class,
            clients: HashMap::new(),
            unseated: Vec::new(),
            kept: HashMap::new(),
            last_left: now(),
            closed: None,
        };
        let saving = folder.map(|folder| Saving {
            saver: Saver::new(folder.database()),
            unsaved_flag: folder.unsaved_flag().ok(),
            health: Health::Working,
        });
        Self {
            state: Mutex::new(state),
            saving: saving.map(Into::into),
            has_failed: Notify::new(),
            notices,
            ending: watch::Sender::new(None),
        }
    }

    /// Locks the state, and sets the class's clock.
    pub(super) fn state(&self) -> MutexGuard<'_, HubState> {
        let mut state = lock(&self.state);
        (state.class.now, state.class.uptime) = (now().as_secs(), uptime());
        state
    }

    pub fn snapshot(&self, viewpoint: Viewpoint) -> Option<Snapshot> {
        self.state().class.snapshot(viewpoint)
    }

    pub fn has_console(&self) -> bool {
        self.state().has_console()
    }

    /// How long the class has had no console and no student. It is never deserted with work unsaved.
    pub fn deserted_for(&self) -> Duration {
        let state = self.state();
        let is_attended =
            state.class.roster().students().any(|seat| seat.is_here) || state.has_console();
        if is_attended || state.class.trouble.is_some() {
            return Duration::ZERO;
        }
        now().saturating_sub(state.last_left)
    }

    /// Seats a student without waiting for the disk. The caller must [`Self::save`] before it shows
    /// the seat.
    pub fn join(
        &self,
        login: &Login,
        credential: Credential,
        client: &Arc<Client>,
    ) -> Result<Admission, JoinError> {
        let mut state = self.open_state()?;
        state.remove_unseated(client);
        // A ruling that came at the last moment must not move the student again.
        client.take_ruling();
        let next_seat = state.class.roster().unused_id();
        let admitted = state.class.admit(login, credential);
        // The roster shows a seat that wrong numbers have shut.
        state.notify(Audience::Teacher);
        let id = admitted?;
        let seat = state.class.roster().get(id).cloned();
        let seat = seat.expect("a seat that has just been taken is in the roster");
        let previous = state.clients.insert(id, client.clone());
        if let Some(previous) = previous.filter(|previous| !Arc::ptr_eq(previous, client)) {
            previous.dismiss(Farewell::new(OPENED_ELSEWHERE, Comeback::Asked));
            // A token is one browser's, which has only lost its connection or opened another tab.
            if credential != Credential::Token {
                self.notices.tell(format!(
                    "Someone opened {}'s seat while it was in use, so the earlier connection was \
                     closed.",
                    seat.name
                ));
            }
        }
        // To make room, the class may have given up an empty seat, and with it someone's partner.
        let audience = if state.forget_lost_seats() {
            Audience::Everyone
        } else {
            state.class.witnesses(id)
        };
        let kept = state.kept.entry(id).or_default().clone();
        self.notices.log(format!("joined: {}", seat.name));
        state.notify(audience);
        Ok(Admission {
            seat,
            arrival: Some(match credential {
                _ if state.class.kind() != RoomKind::Class => Arrival::AsAGuest,
                _ if id == next_seat => Arrival::AtANewSeat,
                Credential::Teacher(_) => Arrival::LetInByTheTeacher,
                Credential::Name | Credential::Number(_) | Credential::Token => {
                    Arrival::WithTheSecret
                }
            }),
            kept,
        })
    }

    /// The connection of the friend in a game, if this login has their name.
    pub fn friend_called(&self, login: &Login) -> Option<Arc<Client>> {
        let state = self.state();
        state
            .clients
            .get(&state.class.friend_called(login)?.id)
            .cloned()
    }

    /// Admits a stage or one of the teacher's windows, if there are fewer than `max` of its kind.
    pub fn receive(&self, role: Role, client: &Arc<Client>, max: usize) -> Result<(), Farewell> {
        let mut state = self.open_state()?;
        if state.with_role(role).count() >= max {
            return Err(Farewell::new(
                "Too many console or projector windows are open. Close one, and try again.",
                Comeback::Soon,
            ));
        }
        state.unseated.push((role, client.clone()));
        state.notify_door();
        Ok(())
    }

    /// Shows the teacher that someone is at the door, if fewer than `max` are there.
    pub fn wait(&self, login: &Login, client: &Arc<Client>, max: usize) -> Result<(), Farewell> {
        let mut state = self.open_state()?;
        if state.at_the_door().count() >= max {
            let words = "Too many people are waiting for a seat. Try again in a moment.";
            return Err(Farewell::new(words, Comeback::Soon));
        }
        state.unseated.push((Role::Door(login.id), client.clone()));
        let name = state.class.wait(login);
        self.notices.log(format!("waiting: {name}"));
        state.notify(Audience::Teacher);
        Ok(())
    }

    fn open_state(&self) -> Result<MutexGuard<'_, HubState>, JoinError> {
        let state = self.state();
        match &state.closed {
            Some(reason) => Err(JoinError::Closed(reason.clone())),
            None => Ok(state),
        }
    }

    /// Frees this connection's seat, if it has one, without waiting for the disk.
    pub fn leave(&self, client: &Arc<Client>) {
        let mut state = self.state();
        state.remove_unseated(client);
        let Some(id) = state.seat_of(client) else {
            return;
        };
        state.clients.remove(&id);
        state.class.leave(id);
        state.last_left = now();
        match state.class.roster().get(id) {
            Some(seat) => self.notices.log(format!("left: {}", seat.name)),
            None => drop(state.kept.remove(&id)),
        }
        state.notify(state.class.witnesses(id));
    }

    pub fn request(&self, seat: SeatId, request: Request) {
        self.change(|state| state.class.request(seat, request));
    }

    pub fn order(&self, order: Order) {
        self.change(|state| {
            state.prepare_for(&order);
            state.class.order(order);
            state.forget_lost_seats();
            Audience::Everyone
        });
    }

    pub fn enrol(&self, list: &ClassList) -> Result<Enrolment, String> {
        let enrolment = self.state().class.enrol(list)?;
        self.save();
        self.state().notify(Audience::Everyone);
        Ok(enrolment)
    }

    /// Nobody is woken until what has changed is saved, and the class is not held meanwhile.
    fn change(&self, change: impl FnOnce(&mut HubState) -> Audience) {
        let mut state = self.state();
        let changes_before = state.class.change_count();
        let audience = change(&mut state);
        let must_save = state.class.change_count() > changes_before;
        let listeners = state.listeners(audience);
        drop(state);
        if must_save {
            self.save();
        }
        for client in listeners {
            client.notify();
        }
    }

    pub fn tell_teacher(&self, notice: String) {
        self.notices.tell(notice);
        self.state().notify(Audience::Teacher);
    }

    /// The answer waits at the seat, whether or not its student is connected.
    pub fn leave_answer(&self, seat: SeatId, answer: Event) {
        let state = self.state();
        if let Some(kept) = state.kept.get(&seat) {
            lock(&kept.answers).push_back(answer);
        }
        if let Some(client) = state.clients.get(&seat) {
            client.outbox.offer(Input::Wake);
        }
    }

    /// Sends an event to a seat. The event is lost if its student is away.
    pub fn send(&self, seat: SeatId, event: Event) {
        if let Some(client) = self.state().clients.get(&seat) {
            client.outbox.offer(Input::Event(event));
        }
    }

    /// Adds how to come back to a farewell, which a student can still read when their screen has
    /// gone.
    pub fn last_words(&self, farewell: &str, seat: SeatId) -> String {
        last_words(farewell, &self.state().class, seat)
    }

    /// Sends everyone away, and lets nobody else in.
    pub fn close(&self, reason: &str, ending: Disposal) {
        let mut state = self.state();
        state.closed = Some(reason.into());
        let comeback = match ending {
            Disposal::Keep => Comeback::Soon,
            Disposal::Delete => Comeback::Never,
        };
        for (&id, client) in &state.clients {
            let words = match ending {
                Disposal::Keep => last_words(reason, &state.class, id),
                Disposal::Delete => reason.into(),
            };
            client.dismiss(Farewell::new(words, comeback));
        }
        for (_, client) in &state.unseated {
            client.dismiss(Farewell::new(reason, comeback));
        }
    }

    /// Returns once every change so far is on the disk, or everyone has been told that it is not.
    pub fn save(&self) {
        let Some(saving) = &self.saving else {
            return drop(self.state().class.take_changes());
        };
        let made = self.state().class.change_count();
        let mut saving = saving.blocking_lock();
        if saving.saver.taken >= made {
            return;
        }
        self.queue_changes(&mut saving);
        if saving.health == Health::Working
            && let Err(error) = saving.saver.flush()
        {
            let trouble = format!(
                "Not saving: {error}. The class can go on. All of its work will be saved once \
                 that is put right."
            );
            saving.health = Health::Failing;
            saving.unsaved_flag.as_ref().map(File::lock);
            self.set_trouble(Some(&trouble));
            self.notices.log(trouble);
            self.has_failed.notify_one();
        }
    }

    fn queue_changes(&self, saving: &mut Saving) {
        let changes = self.state().class.take_changes();
        for change in changes {
            saving.saver.take(change);
        }
    }

    /// Saves what waits after each failure, even if nothing more happens in the class.
    pub(super) async fn retry_saving(&self) -> Infallible {
        loop {
            self.has_failed.notified().await;
            while !self.try_again().await {
                tokio::time::sleep(RETRY_EVERY).await;
            }
        }
    }

    async fn try_again(&self) -> bool {
        let Some(saving) = &self.saving else {
            return true;
        };
        let mut saving = saving.lock().await;
        self.queue_changes(&mut saving);
        let is_saved = saving.saver.flush().is_ok();
        if is_saved {
            saving.health = Health::Working;
            saving.unsaved_flag.as_ref().map(File::unlock);
            self.notices.tell(SAVING_AGAIN.into());
            self.set_trouble(None);
        }
        is_saved
    }

    fn set_trouble(&self, trouble: Option<&str>) {
        let mut state = self.state();
        state.class.trouble = trouble.map(Arc::from);
        state.notify(Audience::Everyone);
    }

    /// Saves for the last time.
    pub(super) fn finish_saving(&self) -> Result<()> {
        let Some(saving) = &self.saving else {
            return Ok(());
        };
        let mut saving = saving.blocking_lock();
        self.queue_changes(&mut saving);
        saving.health = Health::Finished;
        saving.unsaved_flag = None;
        saving.saver.database.is_hasty = false;
        saving.saver.flush().map(drop)
    }

    /// A student's own work, saved or not.
    pub fn work(&self, seat: SeatId) -> Result<Work> {
        match &self.saving {
            Some(saving) => saving.blocking_lock().saver.work(seat, Depth::Whole),
            None => Ok(Work::default()),
        }
    }
}

pub(super) struct HubState {
    pub class: Class,
    clients: HashMap<SeatId, Arc<Client>>,
    unseated: Vec<(Role, Arc<Client>)>,
    kept: HashMap<SeatId, Arc<KeptSeat>>,
    /// When a student or a console last left, since 1970.
    last_left: Duration,
    /// Why the server has stopped, once it has.
    closed: Option<String>,
}

impl HubState {
    fn seat_of(&self, client: &Arc<Client>) -> Option<SeatId> {
        self.clients
            .iter()
            .find(|(_, seated)| Arc::ptr_eq(seated, client))
            .map(|(&seat, _)| seat)
    }

    fn has_console(&self) -> bool {
        self.with_role(Role::Console).next().is_some()
    }

    /// Drops what was kept for seats that no longer exist. Returns whether there were any.
    fn forget_lost_seats(&mut self) -> bool {
        let before = self.kept.len();
        self.kept
            .retain(|&seat, _| self.class.roster().get(seat).is_some());
        self.kept.len() < before
    }

    fn with_role(&self, wanted: Role) -> impl Iterator<Item = &Arc<Client>> {
        let unseated = self.unseated.iter();
        unseated.filter_map(move |(role, client)| (*role == wanted).then_some(client))
    }

    fn at_the_door(&self) -> impl Iterator<Item = &Arc<Client>> {
        let unseated = self.unseated.iter();
        unseated.filter_map(|(role, client)| matches!(role, Role::Door(_)).then_some(client))
    }

    fn remove_unseated(&mut self, client: &Arc<Client>) {
        let index = self
            .unseated
            .iter()
            .position(|(_, other)| Arc::ptr_eq(other, client));
        match index.map(|index| self.unseated.remove(index).0) {
            Some(Role::Door(login)) => {
                self.class.stop_waiting(login);
                self.notify(Audience::Teacher);
            }
            Some(Role::Console) => {
                self.last_left = now();
                self.notify_door();
            }
            _ => {}
        }
    }

    /// Wakes the students at the door, whose screens say whether a console is open.
    fn notify_door(&self) {
        for client in self.at_the_door() {
            client.notify();
        }
    }

    /// Dismisses or redirects the clients that an order affects, before the class carries it out.
    fn prepare_for(&mut self, order: &Order) {
        match order {
            Order::SendOut(seat) | Order::Delete(seat) => {
                if let Some(client) = self.clients.remove(seat) {
                    let removed = "The teacher has removed you from the class.";
                    client.dismiss(Farewell::for_good(removed));
                }
            }
            Order::SetCode(_) => {
                for client in self.with_role(Role::LinkedProjector) {
                    client.dismiss(Farewell::for_good(NEW_LINK));
                }
            }
            Order::Rule(rulings) => {
                for &(login, ruling) in rulings {
                    for client in self.with_role(Role::Door(login)) {
                        client.redirect(ruling);
                    }
                }
            }
            &Order::Merge { from, into } if self.class.can_merge(from, into) => {
                // Neither screen has all of the work, so the student gets a fresh one.
                self.kept.remove(&into);
                if let Some(client) = self.clients.remove(&from) {
                    match self.clients.entry(into) {
                        Entry::Occupied(_) => client.dismiss(Farewell::for_good(MERGED)),
                        Entry::Vacant(seat) => drop(seat.insert(client)),
                    }
                }
                if let Some(client) = self.clients.get(&into) {
                    client.redirect(Ruling::Seat(into));
                }
            }
            _ => {}
        }
    }

    fn listeners(&self, audience: Audience) -> Vec<Arc<Client>> {
        let mut listeners = Vec::from_iter(self.with_role(Role::Console));
        match audience {
            Audience::Teacher => return listeners.into_iter().cloned().collect(),
            Audience::Everyone => {
                // A stage hears of the change in place of its followers.
                let awake = self.clients.iter().filter(|&(&seat, client)| {
                    !(client.follows_a_stage() && self.class.is_spectator(seat))
                });
                listeners.extend(awake.map(|(_, client)| client));
            }
            Audience::Seats(seats) => {
                let seats = seats.into_iter().chain(self.class.projectors());
                listeners.extend(seats.filter_map(|seat| self.clients.get(&seat)));
            }
        }
        for role in [Role::Stage, Role::Projector, Role::LinkedProjector] {
            listeners.extend(self.with_role(role));
        }
        listeners.into_iter().cloned().collect()
    }

    /// Wakes the audience without saving. After a join or a leave, the connection's own thread
    /// saves.
    fn notify(&self, audience: Audience) {
        for client in self.listeners(audience) {
            client.notify();
        }
    }
}

/// A farewell stays on a device that may be shared, so it never has the seat's number.
fn last_words(farewell: &str, class: &Class, seat: SeatId) -> String {
    let Some(seat) = class.roster().student(seat) else {
        return farewell.into();
    };
    if class.kind() != RoomKind::Class {
        let advice = match class.party_of(seat.id) {
            Some(Party::Friend) => " To come back to the game, join again under the same name.",
            Some(Party::Host) | None => "",
        };
        return format!("{farewell}{advice}");
    }
    let warning = class.trouble.as_ref().map_or("", |_| UNSAVED);
    let name = seat.login_name();
    format!("{farewell}\r\nNext time, join as {name}, and give your seat number.{warning}")
}

struct Saving {
    saver: Saver,
    /// This file is locked while saving fails, so that an export can tell.
    unsaved_flag: Option<File>,
    health: Health,
}

#[derive(PartialEq, Eq)]
enum Health {
    Working,
    /// Changes wait for [`Hub::retry_saving`], so that not every move waits for a disk that fails.
    Failing,
    /// The database may be another server's by now.
    Finished,
}
