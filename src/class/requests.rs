//! Takes in what a student does.

use std::sync::Arc;

use super::pair::Mover;
use super::{
    Activity, Audience, Change, Class, ClassResult, Doing, Request, Seat, SeatId, WorkStatus,
};
use crate::game::Move;
use crate::learn::Update;

impl Class {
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
            Request::Missed { id, title, step } => {
                self.note_results([ClassResult::missed_step(seat.id, &id, title, step)]);
            }
            Request::Marked { id, step, mark } => {
                self.note_results([ClassResult::marked_step(seat.id, &id, step, mark)]);
            }
            // The device may be shared, and another tab may have the token too.
            Request::Quit if seat.token.is_some() => self.edit_seat(id, |seat| seat.token = None),
            Request::Quit => {}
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
            .filter(|it| it.going == WorkStatus::Finished);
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
            (Request::Answer { typed, .. }, Activity::Quiz(quiz)) => {
                Vec::from_iter(Arc::make_mut(quiz).answer(seat, &typed))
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
