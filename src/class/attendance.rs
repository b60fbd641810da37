//! Who was present, which is noted only while a lesson is being held.
//!
//! A lesson is on for an hour after the teacher last led the class, or after most of the class was
//! last in at once. So homework makes nobody present, and nobody absent.

use std::ops::Range;

use super::{Activity, Change, Class, QuizStatus};

/// In seconds.
const LESSON_LASTS: u64 = 60 * 60;
/// Every time zone's midnight falls on a quarter of an hour, so no day is missed.
const QUARTER_HOUR: u64 = 15 * 60;

/// The time that is saved for someone who is present at `at`.
pub fn attendance_time(at: u64) -> u64 {
    at - at % QUARTER_HOUR
}

impl Class {
    pub(super) fn hold_lesson(&mut self) {
        self.lesson_until = self.now.saturating_add(LESSON_LASTS);
    }

    /// A lesson that a crash has cut short is still on. Homework and a reopened quiz were none.
    pub(super) fn resume_lesson(&mut self) {
        match &self.room.activity {
            Activity::Free | Activity::Assigned(_) => {}
            Activity::Quiz(quiz) if quiz.status != QuizStatus::Unfinished => {}
            _ => self.hold_lesson(),
        }
    }

    pub(super) fn cancel_lesson(&mut self, times: Range<u64>) {
        if times.contains(&self.now) {
            self.lesson_until = 0;
            for id in Vec::from_iter(self.roster.seats().map(|seat| seat.id)) {
                if let Some(seat) = self.roster.get_mut(id) {
                    seat.attended_at = None;
                }
            }
        }
        self.changes.push(Change::NoLesson(times));
    }

    pub(super) fn take_attendance(&mut self) {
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
}
