//! Each built-in plan from start to end, with 30 students on OpenSSH, through a closed console and
//! a killed server.

use std::collections::BTreeMap;

use super::log_in;
use crate::classroom::{Classroom, read_the_question};
use crate::support::display::Person;
use crate::support::pty::Pty;

const STUDENTS: usize = 30;
/// The students with a story, by their places in the list. The first two are namesakes.
const DROPS: usize = 2;
const LATE: usize = STUDENTS - 1;

struct Student {
    terminal: Pty,
    /// As the class has it, and as it is typed.
    name: String,
    number: String,
}

struct Lesson {
    class: Classroom,
    students: Vec<Student>,
    /// How many results each student has seen acknowledged, by their name and the activity.
    acknowledged: BTreeMap<(String, &'static str), usize>,
}

fn wait_for_any(terminal: &mut Pty, texts: &[&str]) -> usize {
    let found = std::cell::Cell::new(0);
    terminal.display().wait_until(texts[0], |seen| {
        let words = seen.words();
        texts
            .iter()
            .position(|text| words.contains(text))
            .inspect(|&it| found.set(it))
            .is_some()
    });
    found.get()
}

impl Lesson {
    fn arrive(&mut self) {
        let index = self.students.len();
        let user = if index < 2 {
            "ada".into()
        } else {
            format!("pupil{index}")
        };
        let mut terminal = log_in(&self.class, &user);
        if index == 1 {
            self.class.teacher.sees("ada is waiting").press("+");
        }
        let number = terminal.seat_number();
        let name = if index == 1 { "ada-2".into() } else { user };
        // Any key puts the notice away.
        terminal.press("space");
        self.students.push(Student {
            terminal,
            name,
            number,
        });
    }

    fn come_back(&mut self, index: usize) {
        let student = &mut self.students[index];
        let login = format!("{}.{}", student.name, student.number);
        student.terminal = log_in(&self.class, &login);
        student.terminal.sees("? help");
    }

    fn note(&mut self, index: usize, activity: &'static str) {
        let name = self.students[index].name.clone();
        *self.acknowledged.entry((name, activity)).or_default() += 1;
    }

    /// The console is closed and opened again, and then the server is killed and started again.
    fn disasters(&mut self, step: &str) {
        self.class.teacher.signal("HUP").exit_code();
        self.class.attach().sees(step).sees("30 students");
        self.class.server.kill();
        self.class.teacher.sees("server has stopped unexpectedly");
        self.class
            .reopen("")
            .sees("did not stop cleanly")
            .press("~")
            .sees(step);
        // The namesakes give their numbers, and one key lets everyone else back.
        self.come_back(0);
        self.come_back(1);
        for student in &mut self.students[2..] {
            student.terminal = log_in(&self.class, &student.name);
            student.terminal.sees("Waiting for a seat");
        }
        self.class.teacher.sees("and 23 more").press("Y");
        for student in &mut self.students[2..] {
            let number = student.terminal.sees("Welcome back").asks_for_seat_number();
            assert_eq!(number, student.number);
            student.terminal.press("space");
        }
        self.class.teacher.sees("30 students").press("~");
    }

    fn vote(&mut self, midway: impl FnOnce(&mut Self)) {
        let all = self.students.len();
        let cast = |lesson: &mut Self, index: usize| {
            let keys = if index < 10 {
                "enter"
            } else {
                "down left enter"
            };
            lesson.students[index]
                .terminal
                .sees("Your vote")
                .press(keys)
                .sees("You voted to");
            lesson.note(index, "vote");
        };
        for index in 0..all / 2 {
            cast(self, index);
        }
        midway(self);
        for index in all / 2..all {
            cast(self, index);
        }
        self.students[0].terminal.sees("You voted to");
        self.class
            .teacher
            .sees(&format!("{all} of {all} voted"))
            .press("enter")
            .sees("Voting is closed");
        self.class.teacher.press("enter");
        self.students[0].terminal.sees("To win");
    }

    /// Everyone makes their first move, and one who has dropped comes back to their game.
    fn pairs(&mut self) {
        self.class.teacher.sees("games finished");
        self.students[DROPS].terminal.signal("KILL").exit_code();
        self.class
            .teacher
            .sees(&format!("{} students", self.students.len() - 1));
        self.come_back(DROPS);
        for student in &mut self.students {
            if wait_for_any(&mut student.terminal, &["Your move", "Waiting for"]) == 0 {
                wait_for_any(student.terminal.press("enter"), &["Waiting for", " took "]);
            }
        }
        self.class
            .teacher
            .press("enter")
            .sees("Standings after round 1");
        self.class.teacher.press("enter").sees("Round 2");
    }

    fn quiz(&mut self, midway: impl FnOnce(&mut Self)) {
        let mut midway = Some(midway);
        let terminal = &mut self.students[0].terminal;
        let questions: usize = terminal.word_after("Question 1 of ").parse().unwrap();
        for number in 1..=questions {
            self.everyone_sees(&format!("Question {number} of"));
            read_the_question();
            for index in 0..self.students.len() {
                let terminal = &mut self.students[index].terminal;
                let answer = match wait_for_any(terminal, &["w win", "Give a winning", "Question"])
                {
                    0 => "w",
                    1 => "1 space 1",
                    _ => "1",
                };
                terminal.press(&format!("{answer} enter"));
                wait_for_any(
                    terminal,
                    &[&format!("Question {} of", number + 1), "You answered"],
                );
                self.note(index, "quiz");
            }
            if let Some(midway) = midway.take() {
                midway(self);
            }
        }
        self.class
            .teacher
            .press("enter")
            .sees("answers hidden")
            .press("space space enter");
        self.students[0].terminal.sees("→");
    }

    fn take_step(&mut self, number: usize, midway: impl FnOnce(&mut Self)) {
        self.class
            .teacher
            .press("n")
            .sees(&format!("Step {number} of"))
            .sees("? help");
        let console = self.class.teacher.words();
        let (_, title) = console.split_once(&format!("Step {number} of")).unwrap();
        match title.split(' ').nth(2).unwrap() {
            "Vote" => return self.vote(midway),
            "Quiz:" => return self.quiz(midway),
            "Pairs" => self.pairs(),
            "Demonstrate" => {
                self.class.teacher.press("enter");
                self.everyone_sees("Player 2 to move");
            }
            "Free" => self.everyone_sees("Learn to win"),
            "Levels:" => self.everyone_sees("★"),
            "Lesson:" => self.everyone_sees("step 1 of"),
            _ => self.everyone_sees(&format!("step {number} of")),
        }
        midway(self);
    }

    fn everyone_sees(&mut self, text: &str) {
        for student in &mut self.students {
            student.terminal.sees(text);
        }
    }
}

/// The disasters come in the middle of the steps with these numbers.
fn run_plan(plan: &str, steps: usize, disasters: [usize; 2]) {
    let mut lesson = Lesson {
        class: Classroom::with(&format!("--plan {plan}")),
        students: Vec::new(),
        acknowledged: BTreeMap::new(),
    };
    for _ in 0..LATE {
        lesson.arrive();
    }
    for number in 1..=steps {
        lesson.take_step(number, |lesson| {
            if disasters.contains(&number) {
                lesson.disasters(&format!("Step {number} of {steps}"));
            }
        });
        if number == 2 {
            lesson.arrive();
        }
    }
    lesson.class.teacher.press("n").sees("The plan is finished");

    let results = lesson.class.results();
    for ((name, activity), &count) in &lesson.acknowledged {
        assert_eq!(
            results
                .matches(&format!("\"{name}\",\"{activity}\""))
                .count(),
            count,
            "{name}"
        );
    }
    assert_eq!(
        lesson.class.run("--gradebook").out.lines().count(),
        1 + STUDENTS
    );
    assert_eq!(lesson.class.run("--stop").status, 0);
    for student in &mut lesson.students {
        student.terminal.sees("give your seat number");
    }
}

#[test]
#[ignore = "needs ssh"]
fn first_class() {
    run_plan("first-class", 8, [3, 7]);
}

#[test]
#[ignore = "needs ssh"]
fn binary_and_proof() {
    run_plan("binary-and-proof", 9, [3, 8]);
}

#[test]
#[ignore = "needs ssh"]
fn sums_of_games() {
    run_plan("sums-of-games", 8, [4, 6]);
}
