//! A class by its orders and requests, and what is left of it after a restart.

mod admission;
mod attendance;
mod class_list;
mod gradebook;
mod merging;
mod pairs;
mod plans;
mod restart;
mod results;
mod tokens;
mod votes;

use tempfile::TempDir;

use super::*;
use crate::ai::Solved;
use crate::game::{Move, no_files};
use crate::learn::Update;
use crate::learn::drill::{Problem, Question};
use crate::store::{ClassFolder, ClassReader, Saver};
use crate::text::join;

const DAY: u64 = 24 * 60 * 60;

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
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

    fn ask(&mut self, user: &str, proof: Credential) -> Result<SeatId, JoinError> {
        self.class.admit(&Login::new(user), proof)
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
        let Activity::Vote(vote) = &self.class.room().activity else {
            panic!("there is no vote")
        };
        let made = vote.game.position().moves().nth(option).unwrap();
        self.play(seat, made);
    }

    fn gradebook(&mut self) -> Gradebook {
        self.save();
        let reader = ClassReader::open(self.folder.database()).unwrap();
        reader.gradebook(&jiff::tz::TimeZone::UTC).unwrap()
    }

    /// Each as "name: scores = percent", with a dash for a blank.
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

    fn begin(&mut self, start: Start) {
        let start = Box::new(start);
        self.class.order(Order::Begin {
            start,
            folder: None,
        });
    }

    fn play(&mut self, seat: SeatId, made: Move) {
        let round = self.class.room().round;
        self.class.request(seat, Request::Move { round, made });
    }

    fn answer(&mut self, seat: SeatId, typed: &str) {
        let (round, typed) = (self.class.room().round, typed.into());
        self.class.request(seat, Request::Answer { round, typed });
    }

    fn did(&mut self, seat: SeatId, record: crate::learn::Record) {
        self.class
            .request(seat, Request::Save(Update::Record(record)));
    }

    fn save(&mut self) {
        for change in self.class.take_changes() {
            self.saver.take(change);
        }
        self.saver.flush().unwrap();
    }

    /// Each as "student: answer".
    fn results(&mut self) -> Vec<String> {
        self.save();
        let words =
            |NamedResult {
                 result,
                 student,
                 rival,
             }| { format!("{student}: {}", result.answer_in_words(rival.as_deref())) };
        let reader = ClassReader::open(self.folder.database()).unwrap();
        reader
            .results()
            .unwrap()
            .map(Result::unwrap)
            .map(words)
            .collect()
    }

    /// As after a kill: only what was saved is left.
    fn restart(&mut self) {
        self.save();
        let saved = ClassReader::open(self.folder.database())
            .unwrap()
            .recover(0, &no_files)
            .unwrap();
        assert_eq!(saved.notices, [""; 0]);
        let setup = self.class.setup.clone();
        let last_ran = self.class.now;
        self.class = Class::new(
            setup,
            SavedClass {
                last_ran,
                ..saved.class
            },
        );
    }
}
