//! The one class that every connection shares, and who is told when it changes.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::client::Client;
use super::notifier::Notifier;
use crate::class::{
    Admitted, Arrival, Audience, Class, ClassResult, Login, Order, Request, SeatChoice, SeatId,
    Snapshot,
};
use crate::lock::lock;
use crate::store::Journal;
use crate::terminal::{Input, Outbox, now};
use crate::ui::{App, Event};

/// What a seat keeps from one connection to the next.
#[derive(Default)]
pub struct Kept {
    /// The connection that runs it holds the lock.
    pub app: Mutex<Option<App>>,
    /// The answers to its long solves, which it has yet to take.
    pub answers: Mutex<VecDeque<Event>>,
}

/// Whether joins and leaves are sent to the teacher as notices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinLog {
    On,
    Off,
}

pub struct Admission {
    pub seat: SeatId,
    pub name: String,
    pub arrival: Arrival,
    pub kept: Arc<Kept>,
}

struct State {
    class: Class,
    clients: HashMap<SeatId, Arc<Client>>,
    kept: HashMap<SeatId, Arc<Kept>>,
    /// Why the server has stopped, once it has.
    closed: Option<String>,
}

impl State {
    fn seat_of(&self, client: &Arc<Client>) -> Option<SeatId> {
        self.clients
            .iter()
            .find(|(_, seated)| Arc::ptr_eq(seated, client))
            .map(|(&seat, _)| seat)
    }

    /// Returns whether there were any.
    fn forget_lost_seats(&mut self) -> bool {
        let before = self.kept.len();
        self.kept.retain(|&seat, _| self.class.seat(seat).is_some());
        self.kept.len() < before
    }

    fn notify(&self, audience: Audience) {
        let seats: Vec<SeatId> = match audience {
            Audience::Teacher => return,
            Audience::Everyone => self.clients.keys().copied().collect(),
            Audience::Seats(seats) => seats.into_iter().chain(self.class.projectors()).collect(),
        };
        for seat in seats {
            if let Some(client) = self.clients.get(&seat) {
                client.notifier.notify();
            }
        }
    }
}

pub struct Hub {
    state: Mutex<State>,
    pub teacher: Notifier,
    join_log: JoinLog,
    pub results: Journal<ClassResult>,
    has_warned: AtomicBool,
}

impl Hub {
    pub fn new(
        class: Class,
        teacher: Outbox,
        join_log: JoinLog,
        results: Journal<ClassResult>,
    ) -> Self {
        let state = State {
            class,
            clients: HashMap::new(),
            kept: HashMap::new(),
            closed: None,
        };
        Self {
            state: Mutex::new(state),
            teacher: Notifier::new(teacher),
            join_log,
            results,
            has_warned: AtomicBool::new(false),
        }
    }

    /// For one seat, or with `None` for the teacher.
    pub fn snapshot(&self, seat: Option<SeatId>) -> Option<Snapshot> {
        lock(&self.state).class.snapshot(seat)
    }

    /// The connections that may be this student's own earlier ones.
    pub fn namesakes(&self, login: &Login) -> Vec<Arc<Client>> {
        let state = lock(&self.state);
        let seats = state.class.namesakes_here(login);
        seats
            .iter()
            .filter_map(|seat| state.clients.get(seat).cloned())
            .collect()
    }

    /// The error is the reason to give the student.
    pub fn join(
        &self,
        login: &Login,
        choice: SeatChoice,
        client: &Arc<Client>,
    ) -> Result<Admission, String> {
        let mut state = lock(&self.state);
        if let Some(reason) = &state.closed {
            return Err(reason.clone());
        }
        let admitted = state.class.admit(login, choice);
        let Admitted { seat, arrival } = admitted.map_err(|reason| reason.to_string())?;
        let name = state.class.seat(seat).map(|seat| seat.name.clone());
        let name = name.unwrap_or_default();
        if let Some(previous) = state.clients.insert(seat, client.clone()) {
            previous.dismiss("Your seat has moved to another connection.");
        }
        // To make room, the class may have given up an empty seat, and with it someone's partner.
        let audience = if state.forget_lost_seats() {
            Audience::Everyone
        } else {
            state.class.seat_and_partner(seat)
        };
        let kept = state.kept.entry(seat).or_default().clone();
        self.log("joined", &name);
        self.publish(state, audience);
        Ok(Admission {
            seat,
            name,
            arrival,
            kept,
        })
    }

    /// Empties the seat that this connection has, if it still has one.
    pub fn leave(&self, client: &Arc<Client>) {
        let mut state = lock(&self.state);
        let Some(id) = state.seat_of(client) else {
            return;
        };
        state.clients.remove(&id);
        state.class.leave(id);
        if let Some(seat) = state.class.seat(id) {
            self.log("left", &seat.name);
        }
        let audience = state.class.seat_and_partner(id);
        self.publish(state, audience);
    }

    pub fn request(&self, seat: SeatId, request: Request) {
        let mut state = lock(&self.state);
        let audience = state.class.request(seat, request);
        self.publish(state, audience);
    }

    pub fn order(&self, order: Order) {
        let mut state = lock(&self.state);
        if let Order::Remove(seat) = order {
            state.kept.remove(&seat);
            if let Some(client) = state.clients.remove(&seat) {
                client.dismiss("The teacher has removed you from the class.");
            }
        }
        state.class.order(order);
        self.publish(state, Audience::Everyone);
    }

    /// The answer waits at the seat, whether or not its student is connected.
    pub fn leave_answer(&self, seat: SeatId, answer: Event) {
        let state = lock(&self.state);
        if let Some(kept) = state.kept.get(&seat) {
            lock(&kept.answers).push_back(answer);
        }
        if let Some(client) = state.clients.get(&seat) {
            client.notifier.send(Input::Wake);
        }
    }

    /// For an event that may be lost.
    pub fn send(&self, seat: SeatId, event: Event) {
        if let Some(client) = lock(&self.state).clients.get(&seat) {
            client.notifier.send(Input::Event(event));
        }
    }

    /// Sends everyone away, and lets nobody else in.
    pub fn close(&self, reason: &str) {
        let mut state = lock(&self.state);
        state.closed = Some(reason.into());
        for client in state.clients.values() {
            client.dismiss(reason);
        }
    }

    fn log(&self, what: &str, name: &str) {
        if self.join_log == JoinLog::On {
            self.teacher.send_notice(format!("{what}: {name}"));
        }
    }

    /// Wakes those who must look again, then saves any results with the lock released.
    fn publish(&self, mut state: MutexGuard<State>, audience: Audience) {
        state.notify(audience);
        self.teacher.notify();
        let results = state.class.take_results(now().as_secs());
        drop(state);
        if !results.is_empty() {
            self.save(&results);
        }
    }

    /// The teacher hears of the first failure only.
    fn save(&self, results: &[ClassResult]) {
        let Err(error) = self.results.append(results) else {
            return;
        };
        let had_warned = self.has_warned.swap(true, Ordering::SeqCst);
        if !had_warned {
            let warning = format!("Not saving results: {error}. The class goes on.");
            self.teacher.send_notice(warning);
        }
    }
}
