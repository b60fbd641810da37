//! The class itself, and what students' requests do to it. A class changes only in memory, and
//! lists the changes that must then be saved.
//!
//! Choosing the computer's move can take a frame, so the class never does that. Whoever waits for
//! the move works it out from their snapshot, and sends it in.

use std::sync::Arc;
use std::time::Duration;

use rand::prelude::*;

use super::pairs::Mover;
use super::{
    Activity, Allowance, Audience, Change, ClassQuiz, ClassResult, Code, Doing, JoinInfo, Party,
    Phase, QuizStatus, Request, Role, Room, RoomKind, Roster, Seat, SeatId, Snapshot, Token,
    Turnout, Viewpoint, VoteStage, Waiter, WorkStatus,
};
use crate::ai::SeededRng;
use crate::game::Move;
use crate::learn::Update;

#[derive(Debug)]
pub struct Class {
    pub(super) config: ClassConfig,
    pub(super) roster: Roster,
    pub(super) room: Room,
    pub(super) past_quizzes: Vec<Arc<ClassQuiz>>,
    pub(super) waiting: Vec<Waiter>,
    /// Students who are here before this time are present at a lesson.
    pub(super) lesson_until: u64,
    pub(super) rng: SeededRng,
    /// The time in seconds since 1970. The class's owner keeps it up to date.
    pub now: u64,
    /// The time on the steady clock that the seats share, which the owner keeps up to date too.
    pub uptime: Duration,
    /// Why the class cannot be saved, while that lasts.
    pub trouble: Option<Arc<str>>,
    pub(super) changes: Vec<Change>,
    changes_taken: usize,
}

/// The settings for one run of a class.
#[derive(Debug, Clone)]
pub struct ClassConfig {
    pub join_info: Arc<JoinInfo>,
    /// The maximum number of seats.
    pub seats: usize,
    /// The allowance that applies until the teacher chooses another.
    pub allowance: Allowance,
    pub seed: u64,
}

/// A class as it was left.
#[derive(Debug, Default)]
pub struct SavedClass {
    pub roster: Roster,
    pub room: Room,
    /// Every quiz but the one that the room is on.
    pub quizzes: Vec<Arc<ClassQuiz>>,
    /// When the server last saved. Students who were still here are taken to have left then.
    pub last_ran: u64,
}

impl Class {
    pub fn new(config: ClassConfig, saved: SavedClass) -> Self {
        let mut class = Self {
            rng: SeededRng::seed_from_u64(config.seed),
            config,
            roster: saved.roster,
            room: saved.room,
            past_quizzes: saved.quizzes,
            waiting: Vec::new(),
            lesson_until: 0,
            now: saved.last_ran,
            uptime: Duration::ZERO,
            trouble: None,
            changes: Vec::new(),
            changes_taken: 0,
        };
        class.resume_lesson();
        let cut_off = class.roster.seats().filter(|seat| seat.is_here);
        for seat in Vec::from_iter(cut_off.map(|seat| seat.id)) {
            class.empty_seat(seat);
        }
        if let Some(code) = class.code().cloned()
            && class.roster.code.as_ref() != Some(&code)
        {
            class.set_code(code);
        }
        class.ensure_projector_key();
        class.sync_with_roster();
        // The saved room may have expired, and must then be overwritten.
        class.note_room();
        class
    }

    /// A class with nothing saved, which hides nothing.
    #[cfg(any(test, fuzzing))]
    pub fn empty(seats: usize) -> Self {
        let config = ClassConfig {
            join_info: Arc::default(),
            seats,
            allowance: Allowance::EVERYTHING,
            seed: 1,
        };
        Self::new(config, SavedClass::default())
    }

    #[cfg(fuzzing)]
    pub fn setup(&self) -> &ClassConfig {
        &self.config
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    #[cfg(test)]
    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn kind(&self) -> RoomKind {
        self.config.join_info.kind
    }

    pub fn join_info(&self) -> &Arc<JoinInfo> {
        &self.config.join_info
    }

    /// The seat of whoever hosts a game.
    pub fn hosts_seat(&self) -> Option<SeatId> {
        self.room.activity.series()?.seat_of(Party::Host)
    }

    pub fn party_of(&self, seat: SeatId) -> Option<Party> {
        self.room.activity.series()?.party_of(seat)
    }

    /// Whether this seat is shown the screen that all spectators share.
    pub fn is_spectator(&self, seat: SeatId) -> bool {
        self.room.is_spectator(seat) && self.roster.student(seat).is_some()
    }

    /// `None` if anyone may join.
    pub fn code(&self) -> Option<&Code> {
        self.config.join_info.code.as_ref()
    }

    /// Every quiz, including the current one, oldest first.
    pub(super) fn quizzes(&self) -> Vec<Arc<ClassQuiz>> {
        let mut quizzes = self.past_quizzes.clone();
        if let Activity::Quiz(quiz) = &self.room.activity {
            quizzes.push(quiz.clone());
        }
        quizzes.sort_by_key(|quiz| quiz.at);
        quizzes
    }

    /// The projector's key changes with the code, because the projector shows the code.
    pub(super) fn set_code(&mut self, code: Code) {
        Arc::make_mut(&mut self.config.join_info).code = Some(code.clone());
        self.roster.code = Some(code);
        self.roster.projector_key = None;
        self.note_secrets();
        self.ensure_projector_key();
    }

    /// A class that lets browsers in always has a projector key.
    fn ensure_projector_key(&mut self) {
        let has_a_page = self.kind() == RoomKind::Class && self.config.join_info.web.is_some();
        if has_a_page && self.roster.projector_key.is_none() {
            self.roster.projector_key = Some(Token::random());
            self.note_secrets();
        }
    }

    fn note_secrets(&mut self) {
        self.changes.push(Change::Secrets {
            code: self.roster.code.clone(),
            projector_key: self.roster.projector_key.clone(),
        });
    }

    pub fn projectors(&self) -> impl Iterator<Item = SeatId> {
        let seats = self.roster.seats();
        let projectors = seats.filter(|seat| seat.role == Role::Projector);
        projectors.map(|seat| seat.id)
    }

    /// `None` for a seat that is no longer in the class.
    pub fn snapshot(&self, viewpoint: Viewpoint) -> Option<Snapshot> {
        let (viewpoint, me) = match viewpoint {
            Viewpoint::Seat(id) => match self.roster.get(id)? {
                seat if seat.role == Role::Student => (viewpoint, Some(seat.clone())),
                _ => (Viewpoint::Projector, None),
            },
            _ => (viewpoint, None),
        };
        let turnout = match viewpoint {
            Viewpoint::Seat(_) | Viewpoint::Spectator => Turnout::default(),
            Viewpoint::Teacher | Viewpoint::Projector => self.room.activity.turnout(&self.roster),
        };
        let mut snapshot = Snapshot {
            viewpoint,
            join_info: self.config.join_info.clone(),
            room: self.room.clone(),
            allowance: self.allowance(),
            trouble: self.trouble.clone(),
            me,
            turnout,
            ..Snapshot::default()
        };
        if viewpoint == Viewpoint::Teacher && self.kind() == RoomKind::Class {
            snapshot.seats = self.roster.seats().cloned().collect();
            snapshot.waiting = self.waiting.clone();
            snapshot.quizzes = self.quizzes();
            let key = self.roster.projector_key.as_ref();
            snapshot.projector_link = key.and_then(|key| self.config.join_info.projector_link(key));
        }
        Some(snapshot)
    }

    /// Two friends may see the answers only between games.
    fn allowance(&self) -> Allowance {
        match self.room.activity.series().map(|series| series.phase) {
            Some(Phase::Over(_)) => Allowance::EVERYTHING,
            Some(_) => Allowance::NO_ANSWERS,
            None => self.room.allowance.unwrap_or(self.config.allowance),
        }
    }

    /// How many changes there have been, whether or not they have been taken.
    pub fn change_count(&self) -> usize {
        self.changes_taken + self.changes.len()
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        self.changes_taken = self.change_count();
        std::mem::take(&mut self.changes)
    }

    pub fn leave(&mut self, seat: SeatId) {
        if self.roster.get(seat).is_some_and(|seat| seat.is_here) {
            self.empty_seat(seat);
            if !self.keeps_seat(seat) {
                self.roster.remove(seat);
            }
            self.sync_with_roster();
        }
    }

    /// A guest's seat is kept only for a browser's token, for a place in the game, or for a vote
    /// that the room has been shown.
    fn keeps_seat(&self, id: SeatId) -> bool {
        let is_in_a_tally = matches!(
            &self.room.activity,
            Activity::Vote(vote) if vote.stage != VoteStage::Open && vote.vote_of(id).is_some()
        );
        self.kind() == RoomKind::Class
            || is_in_a_tally
            || self.roster.get(id).is_some_and(|seat| seat.token.is_some())
            || self.room.activity.has_contestant(id)
    }

    fn empty_seat(&mut self, id: SeatId) {
        let now = self.now;
        self.edit_seat(id, |seat| {
            seat.is_here = false;
            seat.left_at = now;
            seat.doing = Doing::default();
        });
    }

    /// Who must see that a student has come or gone. That can change a tally which everyone is
    /// shown.
    pub fn witnesses(&self, seat: SeatId) -> Audience {
        match &self.room.activity {
            Activity::Vote(vote) if vote.stage != VoteStage::Open => Audience::Everyone,
            Activity::Series(_) => Audience::Everyone,
            _ => self.seat_and_partner(seat),
        }
    }

    /// A seat, and its partner if it is in a pair.
    fn seat_and_partner(&self, seat: SeatId) -> Audience {
        match self.room.activity.pair_of(seat) {
            Some(pair) => Audience::Seats(pair.seats().collect()),
            None => Audience::Seats(vec![seat]),
        }
    }

    pub fn note_room(&mut self) {
        self.changes.push(Change::Room(self.room.clone().into()));
    }

    fn note_results(&mut self, results: impl IntoIterator<Item = ClassResult>) {
        for result in results {
            if let Some(seat) = self.roster.get_mut(result.seat) {
                seat.has_work |= result.quiz.is_some();
            }
            let at = self.now;
            self.changes
                .push(Change::Result(ClassResult { at, ..result }.into()));
        }
    }

    /// Changes a seat, and lists the change to be saved.
    pub(super) fn edit_seat(&mut self, id: SeatId, edit: impl FnOnce(&mut Seat)) {
        if let Some(seat) = self.roster.get_mut(id) {
            edit(seat);
            self.changes.push(Change::Seat(seat.clone().into()));
        }
    }

    /// Updates the room after a change in who is a student, who is here, or what they are called.
    pub(super) fn sync_with_roster(&mut self) {
        self.take_attendance();
        let roster = &self.roster;
        match &mut self.room.activity {
            Activity::Vote(vote) => Arc::make_mut(vote).sync(roster),
            Activity::Quiz(quiz) => {
                for seat in Arc::make_mut(quiz).sync(roster) {
                    self.changes.push(Change::Sat(seat, quiz.id));
                }
            }
            Activity::Pairs(pairs) => {
                Arc::make_mut(pairs).sync(roster);
                self.note_room();
            }
            Activity::Series(series) => Arc::make_mut(series).sync(roster),
            Activity::Free | Activity::Demonstrate(_) | Activity::Assigned(_) => {}
        }
        self.room.watch = self.room.watch.take().and_then(|mut watch| {
            let seat = self.roster.student(watch.seat)?;
            watch.name.clone_from(&seat.name);
            watch.student_view.take_if(|_| !seat.is_here);
            Some(watch)
        });
    }

    /// Call this after seats have gained or lost names.
    pub(super) fn find_namesakes_again(&mut self) {
        for waiter in &mut self.waiting {
            let named = self.roster.named(&waiter.name);
            waiter.namesakes = named.map(|seat| seat.id).collect();
        }
    }

    /// Attendance is taken only during a lesson, so homework makes nobody present or absent. A
    /// lesson lasts an hour from when the teacher last led the class, or most of the class was in
    /// at once.
    pub(super) fn hold_lesson(&mut self) {
        self.lesson_until = self.now.saturating_add(LESSON_SECONDS);
    }

    /// A lesson that a crash cut short is still on. Homework and a reopened quiz are not lessons.
    fn resume_lesson(&mut self) {
        match &self.room.activity {
            Activity::Free | Activity::Assigned(_) => {}
            Activity::Quiz(quiz) if quiz.status != QuizStatus::Unfinished => {}
            _ => self.hold_lesson(),
        }
    }

    fn take_attendance(&mut self) {
        let here = Vec::from_iter(self.roster.students_here().map(|seat| seat.id));
        if here.len() > 1 && 2 * here.len() > self.roster.students().count() {
            self.hold_lesson();
        }
        if self.now >= self.lesson_until {
            return;
        }
        let at = attendance_time(self.now);
        for id in here {
            if let Some(seat) = self.roster.get_mut(id)
                && seat.attended_at.replace(at) != Some(at)
            {
                self.changes.push(Change::Present(id, at));
            }
        }
    }

    /// A request that is out of turn or out of date changes nothing.
    pub fn request(&mut self, id: SeatId, request: Request) -> Audience {
        let Some(seat) = self.roster.get(id).cloned() else {
            return Audience::Teacher;
        };
        match request {
            Request::Doing { round, doing } => return self.note_doing(id, round, doing),
            Request::Show(student_view) => {
                if let Some(watch) = self.room.watch.as_mut().filter(|watch| watch.seat == id) {
                    watch.student_view = Some(student_view.into());
                }
                return Audience::Seats(Vec::new());
            }
            Request::Save(update) => self.note_work(id, update),
            Request::Missed { id, title, step } => self.note_results([ClassResult {
                correct: Some(false),
                idea: Some(title),
                ..ClassResult::at_step(seat.id, &id, step)
            }]),
            Request::Marked { id, step, mark } => self.note_results([ClassResult {
                mark: Some(mark),
                ..ClassResult::at_step(seat.id, &id, step)
            }]),
            // The device may be shared, and another tab may have the token too.
            Request::Quit if seat.token.is_some() => self.edit_seat(id, |seat| seat.token = None),
            Request::Quit => {}
            Request::InSeries(deed) => {
                if let Activity::Series(series) = &mut self.room.activity
                    && let Some(party) = series.party_of(id)
                {
                    Arc::make_mut(series).act(party, deed, self.uptime);
                    self.sync_with_roster();
                }
                return Audience::Everyone;
            }
            _ if self.room.is_paused || self.roster.student(id).is_none() => {}
            request => {
                self.take_part(&seat, request);
                return self.seat_and_partner(id);
            }
        }
        Audience::Teacher
    }

    fn note_work(&mut self, id: SeatId, update: Update) {
        if let Some(seat) = self.roster.get_mut(id) {
            seat.has_work |= !matches!(update, Update::Settings(_));
        }
        let record = update.record();
        self.note_results(record.and_then(|record| ClassResult::from_record(id, record)));
        self.changes.push(Change::Work(id, update));
    }

    fn note_doing(&mut self, id: SeatId, round: u64, doing: Doing) -> Audience {
        let finish = doing
            .work_progress
            .clone()
            .filter(|it| it.status == WorkStatus::Finished);
        if let Some(seat) = self.roster.get_mut(id) {
            seat.set_doing(doing, self.now);
        }
        if let Activity::Assigned(assignment) = &mut self.room.activity
            && round == self.room.round
            && let Some(finish) = finish
            && !assignment.is_finished_by(id)
        {
            Arc::make_mut(assignment).finished.insert(id, finish.marks);
            self.note_room();
            return Audience::Seats(vec![id]);
        }
        Audience::Teacher
    }

    fn take_part(&mut self, seat: &Seat, request: Request) {
        // A quiz's answers are saved only as results.
        let changes_the_room = !matches!(request, Request::Answer { .. });
        let results = match (request, &mut self.room.activity) {
            (
                Request::Move { round, .. }
                | Request::ComputerMove { round, .. }
                | Request::Answer { round, .. },
                _,
            ) if round != self.room.round => return,
            (Request::Move { made, .. }, Activity::Vote(vote)) => {
                Vec::from_iter(Arc::make_mut(vote).cast(seat, made))
            }
            (Request::Move { made, .. }, _) => self.play_in_pair(seat.id, Mover::Student, made),
            (Request::ComputerMove { made, .. }, _) => {
                self.play_in_pair(seat.id, Mover::Computer, made)
            }
            (Request::Answer { index, typed, .. }, Activity::Quiz(quiz)) => {
                Vec::from_iter(Arc::make_mut(quiz).answer(seat, index, &typed))
            }
            (Request::Rematch, Activity::Pairs(pairs)) => {
                Arc::make_mut(pairs).rematch(seat.id);
                Vec::new()
            }
            _ => return,
        };
        self.note_results(results);
        if changes_the_room {
            self.note_room();
        }
    }

    fn play_in_pair(&mut self, seat: SeatId, mover: Mover, made: Move) -> Vec<ClassResult> {
        match &mut self.room.activity {
            Activity::Pairs(pairs) => Arc::make_mut(pairs).play(seat, mover, made),
            _ => Vec::new(),
        }
    }
}

const LESSON_SECONDS: u64 = 60 * 60;

/// Every time zone's midnight falls on a quarter of an hour, so no day is missed.
const QUARTER_HOUR: u64 = 15 * 60;

/// The time that is saved for someone who is present at `at`.
pub fn attendance_time(at: u64) -> u64 {
    at - at % QUARTER_HOUR
}
