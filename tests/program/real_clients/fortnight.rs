//! Two weeks of a class on OpenSSH, and the gradebook that must come of them.
//!
//! | Day | What happens | ana | ben | cy | dee | eli | fay |
//! |---|---|---|---|---|---|---|---|
//! | Monday | a lesson, a step and quiz 1 | 10 | 4 | late, 7 | silent | 9 | absent |
//! | Wednesday | homework, which is no lesson | | skips a step | | | | |
//! | Monday | quiz 2 | 8 | 5 | too late | silent | forgets, 6 | joins twice, 1 + 7 |
//! | Friday | a quiz that is left, and one that is discarded | 1, 2 | | absent | | | absent |

use std::collections::HashMap;
use std::fs;

use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};
use tempfile::tempdir;

use super::log_in;
use crate::classroom::Classroom;
use crate::support::display::Person;
use crate::support::pty::Pty;
use crate::{finish, piped};

const LIST: &str = "Class 7B\nSurname;First name;ID\nZhu;Fay;006\nLi;Ana;001\nOkoro;Ben;002\n\
                    Dahl;Cy;003\nRao;Dee;004\nRuiz;Éli;005\n";
const XOR_QUIZ: &str = "z up up up enter";
/// To the lesson on mirroring, whose first step is to find the winning move in 1 3.
const SEND_TO_MIRROR: &str = "s enter enter enter";

struct Fortnight {
    class: Classroom,
    logins: HashMap<String, String>,
}

impl Fortnight {
    fn arrive(&self, name: &str) -> Pty {
        let mut student = log_in(&self.class, &self.logins[name]);
        student.sees("? help");
        student
    }

    /// Ends the class, moves all that it has saved into the past, and starts it again.
    fn days_pass(&mut self, days: u64) {
        assert_eq!(self.class.run("--stop").status, 0);
        for table in ["last_save", "attendance", "quiz", "result", "progress"] {
            self.class.edit(&format!(
                "UPDATE {table} SET at = at - {days} * 24 * 60 * 60"
            ));
        }
        self.class.reopen("");
    }

    fn close_quiz(&mut self) {
        self.class
            .teacher
            .sees("close the quiz")
            .press("enter")
            .sees("answers hidden");
    }
}

/// Answers the first questions: so many rightly, and then so many wrongly.
fn answer(student: &mut Pty, right: usize, wrong: usize) {
    let right_answer = |student: &mut Pty| -> u64 {
        let words = student.words();
        let words = Vec::from_iter(words.split(' '));
        let place = words.iter().rposition(|&word| word == "xor").unwrap();
        let [a, b] = [place - 1, place + 1].map(|it| words[it].parse::<u64>().unwrap());
        a ^ b
    };
    // A window this small has no large letters.
    student.resize(32, 10);
    for number in 1..=right + wrong {
        student.sees(&format!("Question {number} of")).sees(" xor ");
        let typed = right_answer(student) + u64::from(number > right);
        student.press(&format!("{typed} enter"));
    }
    match right + wrong {
        10 => student.sees("You answered 10"),
        done => student.sees(&format!("Question {} of", done + 1)),
    };
    student.resize(80, 24);
}

#[test]
#[ignore = "needs ssh"]
fn the_gradebook_is_the_one_worked_out_by_hand() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("list.csv"), LIST).unwrap();
    assert_eq!(
        finish(piped("serve --roster list.csv", home.path()), "").status,
        0
    );
    let slips = finish(piped("serve --slips --csv", home.path()), "").out;
    let logins = slips
        .lines()
        .skip(1)
        .map(|row| row.rsplit('"').nth(1).unwrap());
    let logins = logins.map(|login| (login.split('.').next().unwrap().into(), login.into()));
    let mut term = Fortnight {
        logins: logins.collect(),
        class: Classroom::in_folder(home, ""),
    };

    let [mut ana, mut ben, _dee, mut eli] =
        ["ana", "ben", "dee", "eli"].map(|name| term.arrive(name));
    term.class.teacher.sees("4 students").press(SEND_TO_MIRROR);
    ana.sees("step 1 of 4")
        .press("enter down 2 enter")
        .sees("Correct.");
    ben.sees("step 1 of 4")
        .press("enter t t t enter")
        .sees("Correct.");
    term.class.teacher.press(XOR_QUIZ);
    answer(&mut ana, 10, 0);
    answer(&mut ben, 4, 6);
    answer(&mut eli, 9, 0);
    answer(&mut term.arrive("cy"), 7, 1);
    term.close_quiz();

    term.days_pass(2);
    let mut ben = term.arrive("ben");
    ben.sees("Learn to win")
        .press("l enter")
        .sees("step 2 of 4")
        .press("tab")
        .sees("step 3 of 4");

    term.days_pass(5);
    let [mut ana, mut ben, _dee, mut fay] =
        ["ana", "ben", "dee", "fay"].map(|name| term.arrive(name));
    let mut eli = log_in(&term.class, "eli");
    term.class.teacher.sees("y Éli Ruiz's seat").press("y");
    eli.sees("Welcome back, Éli Ruiz");
    term.class.teacher.sees("5 students").press(XOR_QUIZ);
    answer(&mut ana, 8, 2);
    answer(&mut ben, 5, 0);
    answer(&mut eli, 6, 4);
    answer(&mut fay, 1, 2);
    let mut again = log_in(&term.class, "zhu");
    term.class.teacher.sees("zhu is waiting").press("+");
    again.sees("Welcome, zhu").press("~").write(b"\x7f");
    answer(&mut again, 10, 0);
    term.close_quiz();
    let _cy = term.arrive("cy");
    term.class
        .teacher
        .sees("7 students")
        .press("tab up enter down down down enter up enter");
    term.class
        .teacher
        .sees("Merge zhu and Fay Zhu?")
        .press("down enter")
        .sees("6 students");

    term.days_pass(4);
    let [mut ana, _ben, _dee, _eli] = ["ana", "ben", "dee", "eli"].map(|name| term.arrive(name));
    term.class.teacher.sees("4 students").press(XOR_QUIZ);
    answer(&mut ana, 1, 0);
    // The console warns of leaving a quiz only once it has heard of an answer.
    term.class
        .teacher
        .sees("0 of 1 ")
        .press(XOR_QUIZ)
        .sees("does not count")
        .press("~");
    answer(&mut ana, 2, 3);
    term.close_quiz();
    term.class
        .teacher
        .press("Z enter up enter")
        .sees("left out of the gradebook");

    let mut gradebook = piped("serve --gradebook", term.class.home.path());
    // It is about noon there, so the test cannot run past midnight.
    let hours = 12 - Offset::UTC.to_datetime(Timestamp::now()).hour();
    gradebook.env("TZ", format!("NOON{}", -hours));
    let friday = Offset::constant(hours).to_datetime(Timestamp::now()).date();
    let [first_monday, second_monday] = [11, 4].map(|days| friday - days.days());
    let by_hand = format!(
        "student,days present,days held,last present,lessons,stars,training days,quiz percent,most missed,\
         quiz 1 (XOR) on {first_monday}, out of 10,quiz 2 (XOR) on {second_monday}, out of 10,\
         steps unaided,steps retried,steps helped,steps skipped,id
Ana Li,3,3,{friday},0,0,0,90,XOR (2),10,8,1,0,0,0,001
Ben Okoro,3,3,{friday},0,0,0,45,XOR (6),4,5,0,0,1,1,002
Cy Dahl,2,3,{second_monday},0,0,0,70,XOR (1),7,,0,0,0,0,003
Dee Rao,3,3,{friday},0,0,0,0,,0,0,0,0,0,0,004
Éli Ruiz,3,3,{friday},0,0,0,75,XOR (4),9,6,0,0,0,0,005
Fay Zhu,1,3,{second_monday},0,0,0,80,XOR (2),,8,0,0,0,0,006
"
    );
    assert_eq!(finish(gradebook, "").out.replace('"', ""), by_hand);
}
