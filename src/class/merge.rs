//! Makes one seat of two that belong to the same student.

use std::sync::Arc;

use super::{Activity, Change, Class, SeatId};

impl Class {
    pub fn can_merge(&self, from: SeatId, into: SeatId) -> bool {
        from != into && [from, into].iter().all(|&id| self.roster.get(id).is_some())
    }

    /// `into` keeps its name and its number.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        if !self.can_merge(from, into) {
            return;
        }
        let Some(other) = self.roster.remove(from) else {
            return;
        };
        self.changes.push(Change::Merge { from, into });
        self.edit_seat(into, |seat| {
            seat.has_work |= other.has_work;
            seat.token = seat.token.take().or(other.token);
            seat.student_id = seat.student_id.take().or(other.student_id);
            if seat.listed_as.is_none() {
                (seat.listed_as, seat.list_place) = (other.listed_as, other.list_place);
            }
        });
        for quiz in self.quizzes() {
            self.edit_quiz(quiz.id, |quiz| quiz.merge(from, into));
        }
        match &mut self.room.activity {
            Activity::Vote(vote) => Arc::make_mut(vote).merge(from, into),
            Activity::Pairs(pairs) => Arc::make_mut(pairs).merge(from, into),
            Activity::Assigned(assignment) => {
                let finished = &mut Arc::make_mut(assignment).finished;
                if let Some(marks) = finished.remove(&from) {
                    finished.entry(into).or_insert(marks);
                }
            }
            Activity::Free | Activity::Demonstrate(_) | Activity::Quiz(_) => {}
        }
        self.find_namesakes_again();
    }
}
