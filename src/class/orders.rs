//! Carries out what the teacher asks.

use std::ops::Range;
use std::sync::Arc;

use super::roster::{checked_name, checked_number, unused_number};
use super::student_name::clean;
use super::{
    Activity, Allowance, Assignment, Board, Change, Class, ClassQuiz, Homework, Order, Pairs,
    PairsStage, Plan, QuizId, SeatId, Series, Showing, Start, Subject, Vote, Watch,
};
use crate::ai::{Solved, SolvedGame};
use crate::learn::lesson::ClassActivity;
use crate::play::Reveal;

/// Past this many pieces of homework, the oldest is withdrawn. All are read when the class opens.
const MAX_HOMEWORK: usize = 10;

impl Class {
    /// An order that does not fit the activity changes nothing.
    pub fn order(&mut self, order: Order) {
        if order.is_teaching(&self.room.activity) {
            self.hold_lesson();
        }
        match order {
            Order::UpdateBoard(board) => return self.update_board(board),
            Order::PutToVote => self.put_to_vote(),
            Order::Watch(seat, showing) => return self.watch(seat, showing),
            Order::StopWatching => self.room.watch = None,
            Order::Begin { start, folder } => {
                self.leave_the_plan(&start);
                self.begin(*start, folder);
            }
            Order::Advance => self.advance(),
            Order::PlayVote { chosen, reply } => {
                self.edit_vote(|vote| vote.play(chosen, reply.map(|reply| *reply)))
            }
            Order::VoteAgain => self.edit_vote(Vote::again),
            Order::UndoVote => self.edit_vote(Vote::undo),
            Order::Discuss(place) => {
                if let Activity::Quiz(quiz) = &mut self.room.activity {
                    Arc::make_mut(quiz).discussed = place;
                }
            }
            Order::WorkThrough(start, reveal) => self.work_through(*start, reveal),
            Order::BackToQuiz => self.back_to_quiz(),
            Order::ReopenQuiz(id) => self.reopen_quiz(id),
            Order::NameQuiz(id, name) => self.edit_quiz(id, |quiz| quiz.name = Some(name)),
            Order::SetQuizStatus(id, status) => self.edit_quiz(id, |quiz| quiz.status = status),
            Order::NamePairs(naming) => {
                if let Activity::Pairs(pairs) = &mut self.room.activity {
                    Arc::make_mut(pairs).set_naming(naming);
                }
            }
            Order::SetReveal(reveal) => match &mut self.room.watch {
                Some(watch) => watch.reveal = reveal,
                None => self.room.reveal = reveal,
            },
            Order::Allow(allowance) => self.room.allowance = Some(allowance),
            Order::Lock => self.room.is_locked = true,
            Order::Unlock => self.room.is_locked = false,
            Order::Pause => self.room.is_paused = true,
            Order::Resume => self.resume(),
            Order::Say(message) => self.room.message = message.into(),
            Order::SetPlan(lesson) => self.room.plan = lesson.map(Plan::new),
            Order::GoToStep(index) => self.go_to_step(index),
            Order::WithdrawHomework(source) => {
                self.room.homework.retain(|it| it.source() != source)
            }
            Order::SetCode(code) => return self.set_code(code),
            Order::SetNetwork(network) => {
                return Arc::make_mut(&mut self.config.join_info).set_network(network);
            }
            Order::ChooseAddress(address) => {
                return Arc::make_mut(&mut self.config.join_info).chosen = Some(address);
            }
            Order::SetRole(id, role) => self.edit_seat(id, |seat| seat.role = role),
            Order::Rename(id, name) => self.rename(id, &name),
            Order::SetNumber(id, number) => self.set_number(id, number),
            Order::Rule(rulings) => {
                for (login, _) in rulings {
                    self.stop_waiting(login);
                }
            }
            Order::CancelLesson(times) => self.cancel_lesson(times),
            Order::Merge { from, into } => self.merge(from, into),
            Order::SendOut(seat) => self.send_out(seat),
            Order::Delete(seat) => self.delete(seat),
        }
        self.sync_with_roster();
        self.note_room();
    }

    fn begin(&mut self, start: Start, folder: Option<String>) {
        if let Activity::Quiz(quiz) = std::mem::take(&mut self.room.activity) {
            self.past_quizzes.push(quiz);
        }
        self.room.activity = match start {
            Start::Free => Activity::Free,
            Start::Demonstrate(start) => {
                Activity::Demonstrate(Board::new(SolvedGame::new(start)).into())
            }
            Start::Vote(start) => {
                let game = SolvedGame::new(start);
                Activity::Vote(Arc::new(Vote::new(game, &self.roster, &mut self.rng)))
            }
            Start::Pairs(start) => {
                Activity::Pairs(Arc::new(Pairs::new(start, &self.roster, &mut self.rng)))
            }
            Start::Quiz(quiz) => Activity::Quiz(self.take_out_quiz(quiz)),
            Start::Assign(subject) => {
                self.set_as_homework(&subject);
                Activity::Assigned(Arc::new(Assignment::new(subject)))
            }
            Start::Series {
                host,
                start,
                phase,
                contest,
            } => {
                let host = self.roster.add_guest(&clean(&host));
                Activity::Series(Arc::new(Series::new(host, start, phase, contest)))
            }
        };
        self.room.folder = folder;
        self.room.round += 1;
        // A reveal stage that suited the last position would give the next one away.
        self.room.reveal = Reveal::None;
        self.room.message = Arc::default();
        self.room.watch = None;
        self.resume();
    }

    fn set_as_homework(&mut self, subject: &Subject) {
        if matches!(subject, Subject::Lesson(_) | Subject::Chapter(_)) {
            let piece = Homework {
                subject: subject.clone(),
                set_at: self.now,
            };
            let homework = &mut self.room.homework;
            homework.retain(|earlier| earlier.source() != piece.source());
            homework.push(piece);
            homework.drain(..homework.len().saturating_sub(MAX_HOMEWORK));
        }
    }

    /// Marks the plan as no longer followed, unless `start` only moves one step or level within the
    /// work that the plan assigned.
    fn leave_the_plan(&mut self, start: &Start) {
        self.room.plan.take_if(|plan| plan.is_over());
        let goes_on = match (start, &self.room.activity) {
            (Start::Assign(next), Activity::Assigned(now)) => next.is_beside(&now.subject),
            _ => false,
        };
        if let Some(plan) = &mut self.room.plan {
            plan.is_followed &= goes_on;
        }
    }

    /// Ends any pause. Time spent paused does not count towards being stuck.
    fn resume(&mut self) {
        self.room.is_paused = false;
        for seat in self.roster.seats_mut() {
            seat.on_step_since = self.now;
        }
    }

    fn go_to_step(&mut self, index: usize) {
        let Some(mut plan) = self.room.plan.take() else {
            return;
        };
        let start = plan.go_to(index, self.now, &self.quizzes(), &mut self.rng);
        self.begin(start, plan.lesson.folder());
        if let Some(step) = plan.step()
            && let Some(activity) = &step.cue.activity
        {
            // A message is one line.
            self.room.message = step.say.replace('\n', " ").into();
            match activity {
                ClassActivity::Free => self.room.allowance = Some(Allowance::up_to(step.reveal)),
                _ => self.room.reveal = step.reveal,
            }
        }
        self.room.plan = Some(plan);
    }

    /// Only a move is saved, since the mouse moves the cursor at every cell.
    fn update_board(&mut self, board: Arc<Board>) {
        let has_moved = match &self.room.activity {
            Activity::Demonstrate(shown) => shown.game.game() != board.game.game(),
            Activity::Vote(vote) if vote.board.is_some() => {
                self.room.round += 1;
                true
            }
            _ => return,
        };
        self.room.activity = Activity::Demonstrate(board);
        if has_moved {
            self.note_room();
        }
    }

    fn put_to_vote(&mut self) {
        if let Activity::Demonstrate(board) = &self.room.activity {
            let mut vote = Vote::new(board.game.clone(), &self.roster, &mut self.rng);
            vote.board = Some(board.clone());
            self.room.activity = Activity::Vote(vote.into());
            self.room.round += 1;
        }
    }

    /// This is part of the quiz, so a plan is still followed.
    fn work_through(&mut self, start: Solved, reveal: Reveal) {
        let Activity::Quiz(quiz) = &self.room.activity else {
            return;
        };
        let quiz = Some(quiz.id);
        self.begin(Start::Demonstrate(start), None);
        self.room.reveal = reveal;
        if let Activity::Demonstrate(board) = &mut self.room.activity {
            Arc::make_mut(board).quiz = quiz;
        }
    }

    fn back_to_quiz(&mut self) {
        if let Activity::Demonstrate(board) = &self.room.activity
            && let Some(quiz) = self
                .past_quizzes
                .iter()
                .find(|it| Some(it.id) == board.quiz)
        {
            self.begin(Start::Quiz(quiz.clone()), None);
        }
    }

    fn advance(&mut self) {
        match &mut self.room.activity {
            Activity::Vote(vote) => Arc::make_mut(vote).reveal_more(),
            Activity::Quiz(quiz) => {
                let id = quiz.id;
                self.edit_quiz(id, ClassQuiz::advance);
            }
            Activity::Pairs(pairs) if pairs.stage == PairsStage::Playing => {
                Arc::make_mut(pairs).stage = PairsStage::Standings;
            }
            Activity::Pairs(pairs) => {
                let pairs = Arc::make_mut(pairs);
                // A plan's step may deal fresh piles for each round.
                let step = self.room.plan.as_ref().and_then(Plan::step_followed);
                let last = Some(pairs.start.position());
                if let Some((_, dealt)) = step.and_then(|step| step.start(last, &mut self.rng)) {
                    pairs.start = dealt;
                }
                pairs.begin_round(&self.roster, &mut self.rng);
                self.room.round += 1;
            }
            Activity::Free
            | Activity::Demonstrate(_)
            | Activity::Assigned(_)
            | Activity::Series(_) => {}
        }
    }

    /// `change` returns whether a new round of voting has begun.
    fn edit_vote(&mut self, change: impl FnOnce(&mut Vote) -> bool) {
        if let Activity::Vote(vote) = &mut self.room.activity
            && change(Arc::make_mut(vote))
        {
            self.room.round += 1;
        }
    }

    /// Changes a quiz, and lists the change to be saved.
    fn edit_quiz(&mut self, id: QuizId, edit: impl FnOnce(&mut ClassQuiz)) {
        let current = match &mut self.room.activity {
            Activity::Quiz(quiz) => Some(quiz),
            _ => None,
        };
        let mut quizzes = self.past_quizzes.iter_mut().chain(current);
        if let Some(quiz) = quizzes.find(|quiz| quiz.id == id) {
            edit(Arc::make_mut(quiz));
            self.changes.push(Change::Quiz(quiz.clone()));
        }
    }

    /// Takes the quiz with this id out of the past quizzes. If there is none, `quiz` is new, and is
    /// dated and saved.
    fn take_out_quiz(&mut self, mut quiz: Arc<ClassQuiz>) -> Arc<ClassQuiz> {
        if let Some(index) = self.past_quizzes.iter().position(|it| it.id == quiz.id) {
            return self.past_quizzes.remove(index);
        }
        Arc::make_mut(&mut quiz).at = self.now;
        self.changes.push(Change::Quiz(quiz.clone()));
        quiz
    }

    /// Each student goes on from their first unanswered question.
    fn reopen_quiz(&mut self, id: QuizId) {
        let is_it = |quiz: &Arc<ClassQuiz>| quiz.id == id && quiz.can_be_reopened();
        if let Some(quiz) = self.past_quizzes.iter().find(|quiz| is_it(quiz)) {
            let start = Start::Quiz(quiz.clone());
            self.leave_the_plan(&start);
            self.begin(start, None);
        }
        if matches!(&self.room.activity, Activity::Quiz(quiz) if is_it(quiz)) {
            self.edit_quiz(id, ClassQuiz::reopen);
        }
    }

    fn cancel_lesson(&mut self, times: Range<u64>) {
        if times.contains(&self.now) {
            self.lesson_until = 0;
            for seat in self.roster.seats_mut() {
                seat.attended_at = None;
            }
        }
        self.changes.push(Change::NoLesson(times));
    }

    fn watch(&mut self, seat: SeatId, showing: Showing) {
        let earlier = self.room.watch.take().filter(|watch| watch.seat == seat);
        self.room.watch = self.roster.student(seat).map(|student| Watch {
            seat,
            showing,
            name: student.name.clone(),
            reveal: earlier.as_ref().map_or(Reveal::None, |watch| watch.reveal),
            student_view: earlier.and_then(|watch| watch.student_view),
        });
    }

    fn rename(&mut self, id: SeatId, typed: &str) {
        if let Ok(name) = checked_name(typed, id, self.roster.seats()) {
            self.edit_seat(id, |seat| seat.name = name);
            self.find_namesakes_again();
        }
    }

    /// Wrong guesses at the old number no longer count.
    fn set_number(&mut self, id: SeatId, number: u16) {
        if checked_number(&number.to_string(), id, self.roster.seats()).is_ok() {
            self.edit_seat(id, |seat| seat.set_number(number));
        }
        if let Some(seat) = self.roster.get_mut(id) {
            seat.wrong_numbers.clear();
        }
    }

    pub fn can_merge(&self, from: SeatId, into: SeatId) -> bool {
        from != into && [from, into].iter().all(|&id| self.roster.get(id).is_some())
    }

    /// `into` keeps its name and its number.
    fn merge(&mut self, from: SeatId, into: SeatId) {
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
            Activity::Free | Activity::Demonstrate(_) | Activity::Quiz(_) | Activity::Series(_) => {
            }
        }
        self.find_namesakes_again();
    }

    fn send_out(&mut self, seat: SeatId) {
        if self.roster.get(seat).is_some() {
            let number = unused_number(self.roster.seats(), &mut self.rng);
            self.set_number(seat, number);
            self.leave(seat);
            if let Activity::Vote(vote) = &mut self.room.activity {
                Arc::make_mut(vote).withdraw(seat);
                self.changes.push(Change::Withdraw(seat, vote.ballot));
            }
        }
    }

    fn delete(&mut self, seat: SeatId) {
        if self.roster.remove(seat).is_some() {
            self.changes.push(Change::Erase(seat));
        }
    }
}
