//! A class by its orders and requests, and what is left of it after a restart.

mod activities;
mod admission;
mod results;

use std::sync::Arc;

use jiff::tz::TimeZone;
use tempfile::TempDir;

use super::*;
use crate::ai::Solved;
use crate::game::{Move, no_files};
use crate::learn::drill::{Problem, Question};
use crate::learn::lesson::Lesson;
use crate::learn::{Record, Update};
use crate::store::{ClassFolder, ClassReader, Saver};
use crate::text::join;

const DAY: u64 = 24 * 60 * 60;

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
}

fn level(at: u64, stars: usize) -> Record {
    let id = "one-pile".into();
    Record::Level { at, id, stars }
}

/// A class, and its database.
struct Term {
    class: Class,
    folder: ClassFolder,
    saver: Saver,
    _home: TempDir,
}

impl Term {
    fn new(seats: usize) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = ClassFolder::of(ClassName::default(), home.path());
        folder.database().create().unwrap();
        Self {
            class: Class::empty(seats),
            saver: Saver::new(folder.database()),
            folder,
            _home: home,
        }
    }

    fn of(students: usize) -> (Self, Vec<SeatId>) {
        let mut term = Self::new(100);
        let seats = (0..students)
            .map(|index| term.seat(&format!("s{index}")))
            .collect();
        (term, seats)
    }

    fn ask(&mut self, user: &str, credential: Credential) -> Result<SeatId, JoinError> {
        self.class.admit(&Login::new(user), credential)
    }

    fn join(&mut self, user: &str) -> Result<SeatId, JoinError> {
        self.ask(user, Credential::Name)
    }

    fn seat(&mut self, user: &str) -> SeatId {
        self.join(user).unwrap()
    }

    /// A second seat for a name that has one.
    fn namesake(&mut self, user: &str) -> SeatId {
        self.ask(user, Credential::Teacher(Ruling::NewSeat))
            .unwrap()
    }

    fn come_back(&mut self, seat: SeatId) {
        assert_eq!(self.join(&self.get(seat).login()), Ok(seat));
    }

    /// Every question is `1 xor 2`, and so 3 is right.
    fn quiz(&mut self, length: usize) -> QuizId {
        let questions = vec![QuizQuestion::Drill(Problem::new(Question::Xor([1, 2]))); length];
        let quiz = ClassQuiz::new("XOR", questions, &mut self.class.rng);
        let id = quiz.id;
        self.begin(Start::Quiz(quiz.into()));
        id
    }

    fn answer_all(&mut self, seat: SeatId, answers: &str) {
        for typed in answers.split(' ') {
            self.answer(seat, typed);
        }
    }

    fn vote(&mut self, seat: SeatId, option: usize) {
        let made = self.current_vote().game.position().moves().nth(option);
        self.play(seat, made.unwrap());
    }

    fn gradebook(&mut self) -> Gradebook {
        self.saved().gradebook(&TimeZone::UTC).unwrap()
    }

    /// Each row of the gradebook as "name: scores = percent", with a dash for a blank.
    fn marks(&mut self) -> Vec<String> {
        let book = self.gradebook();
        let shown = |number: Option<usize>| number.map_or("-".into(), |it| it.to_string());
        let words = |row: &GradebookRow| {
            let scores = join(
                book.quizzes.iter().map(|quiz| shown(row.right_in(quiz))),
                " ",
            );
            format!("{}: {scores} = {}", row.name, shown(book.quiz_percent(row)))
        };
        book.rows.iter().map(words).collect()
    }

    fn get(&self, seat: SeatId) -> Seat {
        self.class.roster().get(seat).unwrap().clone()
    }

    fn snapshot(&self, viewpoint: Viewpoint) -> Snapshot {
        self.class.snapshot(viewpoint).unwrap()
    }

    fn current_vote(&self) -> &Vote {
        match &self.class.room().activity {
            Activity::Vote(vote) => vote,
            other => panic!("{other:?} is not a vote"),
        }
    }

    fn pairs(&self) -> Arc<Pairs> {
        match &self.class.room().activity {
            Activity::Pairs(pairs) => pairs.clone(),
            other => panic!("{other:?} is not pairs"),
        }
    }

    fn order(&mut self, order: Order) {
        self.class.order(order);
    }

    fn merge(&mut self, from: SeatId, into: SeatId) {
        self.order(Order::Merge { from, into });
    }

    fn set_plan(&mut self, id: &str) -> &'static Lesson {
        let plan = Lesson::plan_named(id).unwrap();
        self.order(Order::SetPlan(Some(plan.clone().into())));
        plan
    }

    fn begin(&mut self, start: Start) {
        let start = Box::new(start);
        self.order(Order::Begin {
            start,
            folder: None,
        });
    }

    fn play(&mut self, seat: SeatId, made: Move) {
        let round = self.class.room().round;
        self.class.request(seat, Request::Move { round, made });
    }

    fn play_for_computer(&mut self, seat: SeatId, made: Move) {
        let round = self.class.room().round;
        self.class
            .request(seat, Request::ComputerMove { round, made });
    }

    fn answer(&mut self, seat: SeatId, typed: &str) {
        let room = self.class.room();
        let index = match &room.activity {
            Activity::Quiz(quiz) => quiz.answers_of(seat).len(),
            _ => 0,
        };
        let (round, typed) = (room.round, typed.into());
        self.class.request(
            seat,
            Request::Answer {
                round,
                index,
                typed,
            },
        );
    }

    fn did(&mut self, seat: SeatId, record: Record) {
        self.class
            .request(seat, Request::Save(Update::Record(record)));
    }

    /// Saves the class's changes, and opens its database to read them back.
    fn saved(&mut self) -> ClassReader {
        for change in self.class.take_changes() {
            self.saver.take(change);
        }
        self.saver.flush().unwrap();
        ClassReader::open(self.folder.database()).unwrap()
    }

    /// Each result as "student: answer".
    fn results(&mut self) -> Vec<String> {
        let words = |named: NamedResult| {
            let answer = named.result.answer_in_words(named.rival.as_deref());
            format!("{}: {answer}", named.student)
        };
        let reader = self.saved();
        let results = reader.results().unwrap().map(Result::unwrap);
        results.map(words).collect()
    }

    /// Restarts the class as after a kill, so that only what was saved is left.
    fn restart(&mut self) {
        let mut saved = self.saved().recover(0, &no_files).unwrap();
        assert_eq!(saved.notices, [""; 0]);
        saved.class.last_ran = self.class.now;
        self.class = Class::new(self.class.config.clone(), saved.class);
    }
}
