//! What the teacher and the students are told of how work went.

use super::class::TestClass;
use super::*;
use crate::class::{Change, Credential, Login, Request};
use crate::learn::lesson::StepMark;

/// To the lesson on mirroring, whose first step is to find the winning move in 1 3.
const SEND_TO_MIRROR: &str = "s enter down down enter";

#[test]
fn skipped_helped_retried_and_unaided_steps_are_told_apart() {
    let mut room = TestClass::new(&["ada", "ben", "cy", "dee"]);
    room.press(0, &format!("{SEND_TO_MIRROR} enter"));
    room.press(1, "enter down 2 enter").shows("Correct.");
    room.press(2, "enter t t t enter").shows("Correct.");
    room.press(3, "enter enter enter enter down 2 enter")
        .shows("Correct.");
    room.press(4, "enter tab tab tab tab");
    room.press(0, "")
        .shows("ada ●○○○ 1/4")
        .shows("ben h○○○ 1/4")
        .shows("cy r○○○ 1/4")
        .shows("dee ssss 4/4 skipped");
    let marks = room.results().into_iter().filter_map(|result| result.mark);
    assert_eq!(
        Vec::from_iter(marks.take(4)),
        [
            StepMark::Unaided,
            StepMark::Helped,
            StepMark::Retried,
            StepMark::Skipped
        ]
    );

    room.press(0, &format!("f {SEND_TO_MIRROR} down enter"));
    room.press(1, "down 2 enter");
    room.press(2, "t t t enter");
    room.press(0, "").shows("ada ✓ done").shows("ben ✓ helped");
}

#[test]
fn a_hint_is_remembered_through_a_skip_and_a_fresh_login() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, &format!("{SEND_TO_MIRROR} enter"));
    room.press(1, "enter t t t");
    let mut context = context();
    for change in room.class.take_changes() {
        if let Change::Work(_, update) = change {
            context.history.add(update.record().unwrap().clone());
        }
    }
    room.people[1].1 = Tester::in_context(Destination::Home, context);
    room.settle();
    room.press(1, "down 2 enter").shows("Correct.");
    room.press(0, "").shows("ada h○○○");
}

#[test]
fn a_student_who_was_away_is_told_what_the_computer_did_for_them() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "p 1 space 1 space 1 enter");
    let ada_waits = room.press(1, "").has("Waiting");
    let (stayer, sleeper) = if ada_waits { (1, 2) } else { (2, 1) };
    let (seat, round) = (room.seat(sleeper), room.class.room().round);
    room.class.leave(seat);
    let made = solve("1 1 1").position().moves().next().unwrap();
    room.class
        .request(room.seat(stayer), Request::ComputerMove { round, made });
    let login = Login::new(&room.class.roster().get(seat).unwrap().login());
    room.class.admit(&login, Credential::Name).unwrap();
    room.settle();
    room.people[sleeper].1.size = Size::new(100, 40);
    room.press(sleeper, "")
        .shows("The computer chose")
        .shows("earns you no point")
        .shows("1. Computer, pile 1");
    room.press(stayer, "enter");
    room.press(sleeper, "enter")
        .shows("Your side wins! The computer moved for you")
        .hides("You win");
    room.press(stayer, "")
        .shows("Their side wins! The computer has moved for")
        .shows("except in a rematch")
        .shows("Press r");
    room.press(0, "").shows("won; the computer stood in");
    assert_eq!(room.results().len(), 2);
}

#[test]
fn a_quiz_is_named_reopened_and_discarded_from_the_console() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z down down enter Z enter enter Friday enter");
    room.press(1, "99 enter").shows("Quiz: Friday");
    room.press(0, "v enter")
        .shows("never closed, so it does not count");
    room.press(0, "Z").shows("Friday, never closed");
    room.press(0, "enter down enter");
    room.press(1, "").shows("Question 2 of 10");
    room.press(0, "enter r");
    room.press(1, "").shows("Question 2 of 10");
    room.press(0, "enter enter r")
        .shows("only to those who missed it");
    room.press(1, "").shows("your mark stands");
    room.press(0, "Z enter up enter Z")
        .shows("Friday, discarded");
}
