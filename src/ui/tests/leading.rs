//! What a teacher can do to a class, and what they and the students are told of it.

use super::class::TestClass;
use super::*;
use crate::class::{Change, Credential, Login, Order, Request, Ruling};
use crate::class::{Homework, Start, Subject};
use crate::learn::lesson::StepMark;
use crate::learn::{Record, Standing};

/// To the lesson on mirroring, whose first step is to find the winning move in 1 3.
const SEND_TO_MIRROR: &str = "s enter enter";

#[test]
fn a_students_game_hides_the_answer_until_the_teacher_allows_it() {
    let mut room = TestClass::new(&["ada"]);
    room.press(1, "g e")
        .shows("hidden the answers")
        .hides("Explore ·");
    room.press(1, "enter").shows("Your move").hides("┊");
    for key in ["t", "x", "x", "x", "e"] {
        room.press(1, key)
            .hides("Hint")
            .hides("XOR")
            .hides("can win");
    }
    room.press(0, "t");
    room.press(1, "t").shows("Hint");
    room.press(1, "t").shows("turned this help off");
    room.press(0, "x x").shows("the answer");
    room.press(1, "e").shows("Explore ·");
    room.press(0, "space x");
    room.press(0, "space");
    room.press(1, "").hides("Explore ·").hides("XOR");
}

#[test]
fn a_pause_takes_no_key_and_no_time_and_gives_the_screen_back() {
    let mut room = TestClass::new(&["ada"]);
    let before = room
        .press(1, "t down enter down down enter 9")
        .wait(1)
        .screen();
    room.press(0, "space").shows("PAUSED");
    room.press(1, "9 enter esc esc")
        .wait(60)
        .shows("has paused the class");
    room.press(0, "space");
    assert_eq!(room.press(1, "").screen(), before);
    assert_eq!(room.press(1, "").press("enter").answer_millis(), [1_000]);
}

#[test]
fn a_message_stays_through_keys_until_it_is_taken_down() {
    let mut room = TestClass::new(&["wall", "ada"]);
    room.press(0, "b m Pens space down! enter")
        .shows("Pens down!");
    room.press(1, "").shows("Pens down!");
    room.press(2, "enter left").shows("Pens down!");
    room.press(0, "m enter");
    room.press(2, "").hides("Pens down!");
}

#[test]
fn the_grid_shows_who_is_on_which_step_and_who_is_stuck() {
    let mut room = TestClass::new(&["ada", "ben", "cy"]);
    room.press(0, &format!("{SEND_TO_MIRROR} enter"));
    room.press(1, "esc enter down 2 enter").shows("Correct.");
    room.press(1, "enter");
    room.press(2, "enter enter enter enter enter enter enter");
    let console = room.press(0, "");
    console
        .shows("ada ●○○○ 2/4")
        .shows("ben ○○○○ 1/4 stuck")
        .shows("1 stuck");
    console.app.set_wall_clock(Duration::from_secs(180));
    console.wait(5).shows("3 stuck");
    let mut misses = room.results();
    misses.retain(|result| result.correct == Some(false));
    assert_eq!(
        Vec::from_iter(misses.iter().map(|it| it.item_in_words())),
        ["step 1 of mirror"]
    );
}

#[test]
fn at_the_teachers_pace_nobody_goes_on_alone() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, &format!("{SEND_TO_MIRROR} down enter"));
    room.press(2, "tab esc").shows("step 1 of 4");
    room.press(1, "down 2 enter enter")
        .shows("Wait for the teacher");
    room.press(0, "")
        .shows("1 of 2 finished")
        .shows("ada ✓ done");
    room.press(0, "right").shows("0 of 2 finished");
    for student in [1, 2] {
        room.press(student, "").shows("These two piles are equal");
    }
    room.press(0, "f");
    room.press(1, "l").shows("Two piles: mirror");
}

#[test]
fn the_ladder_and_training_can_be_set() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "s down enter down enter down enter right");
    room.press(1, "tab").shows("Groups of eight");
    room.press(0, "s down enter enter enter");
    room.press(1, "t t t enter space t t t enter enter")
        .shows("Traps ·");
    room.press(0, "").shows("2/5");
    room.press(0, "s down down enter").shows("Training");
    room.press(0, "f");
    room.press(1, "l").shows("★ 1 of 165");
}

#[test]
fn a_board_is_projected_with_no_name_and_no_answer_unless_the_teacher_asks() {
    let mut room = TestClass::new(&["wall", "ada"]);
    room.people[1].1.size = Size::new(34, 16);
    room.press(2, "enter down 3");
    room.press(0, "b down enter enter")
        .shows("ada's board")
        .shows("4→1");
    room.press(1, "").shows("Join the class");
    room.press(0, "b");
    room.press(2, "left");
    room.press(1, "")
        .shows("A student")
        .shows("4→0")
        .hides("ada")
        .hides("XOR");
    room.press(0, "a x x x");
    room.press(1, "").shows("ada").shows("XOR");
    assert_eq!(room.class.room().reveal, Reveal::None);
    room.press(0, "esc");
    room.press(1, "").shows("Join the class");
}

#[test]
fn a_second_vote_is_shown_beside_the_first_and_a_move_can_be_taken_back() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "v enter");
    room.press(1, "1 enter");
    room.press(2, "2 enter");
    room.press(0, "enter r");
    room.press(1, "").shows("Vote again").hides("Votes");
    room.press(1, "2 enter");
    room.press(2, "2 enter");
    room.press(0, "enter");
    room.press(1, "")
        .shows("Take 2 from pile 1 1 → 2")
        .shows("Take 1 from pile 1 1 → 0");
    room.press(0, "enter enter");
    assert_ne!(room.press(1, "").piles(), [3, 4, 5]);
    room.press(0, "u");
    assert_eq!(room.press(1, "").shows("Your vote").piles(), [3, 4, 5]);
}

#[test]
fn a_quiz_is_not_called_saved_while_the_class_cannot_save() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z up up up enter");
    room.press(1, "99 enter");
    room.class.trouble = Some("The disk is full.".into());
    room.press(0, "enter");
    room.press(1, "").shows("You answered 1 of 10. The teacher");
}

#[test]
fn the_consoles_questions_stay_in_place_when_a_quiz_closes() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z up up up enter");
    room.press(1, "99 enter");
    let while_open = room.press(0, "").place_of("Hardest first");
    let console = room.press(0, "enter").shows("Answers given");
    assert_eq!(console.place_of("Hardest first"), while_open);
}

#[test]
fn a_quiz_tells_nobody_anything_until_it_is_closed_and_shown() {
    let mut room = TestClass::new(&["wall", "ada"]);
    room.press(0, "b z up up up enter");
    room.press(2, "99 enter enter")
        .shows("Type a whole number")
        .hides("Wrong");
    room.press(0, "enter").shows("closed");
    room.press(2, "98 enter")
        .shows("You answered 1 of 10, and your work is saved.")
        .hides("→");
    room.press(1, "").hides("→");
    room.press(0, "enter");
    room.press(2, "").shows("you said 99").shows("no answer");
    room.press(1, "").shows("Find the XOR");
    assert_eq!(room.results().len(), 1);
}

#[test]
fn nobody_waits_long_for_a_partner_who_has_dropped() {
    for (keys, seconds) in [("c", 0), ("", 20)] {
        let mut room = TestClass::new(&["ada", "ben"]);
        room.press(0, "p enter");
        let (waiting, moving) = room.waiting_and_moving();
        room.class.leave(room.seat(moving));
        room.settle();
        room.press(waiting, "").shows("will soon play for them");
        room.press(waiting, keys).wait(seconds);
        room.settle();
        room.press(waiting, "").shows("Your move");
        room.press(waiting, "enter").shows("Your move");
    }
}

#[test]
fn the_class_sees_no_cursor_until_the_teacher_moves_it() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "d 3 space 5 space 6 enter x");
    room.press(1, "").hides("→");
    for away in ["esc", "x", "enter"] {
        room.press(0, "down");
        room.press(1, "").shows("→");
        room.press(0, away);
        room.press(1, "").hides("→");
    }
}

#[test]
fn a_plan_shows_its_notes_time_and_next_step_to_the_teacher_alone() {
    let mut room = TestClass::new(&["wall", "ada"]);
    let console = room.press(0, "b n enter").shows("begin: Free play");
    console.app.set_wall_clock(Duration::from_secs(125));
    room.press(0, "n n")
        .shows("Step 2 of 8")
        .shows("next: Vote on take:1-3 10");
    room.press(0, "")
        .shows("Expect 4")
        .shows("2 of 7 min · 2 of 45 in all");
    for other in [1, 2] {
        room.press(other, "?").hides("Expect 4").press("esc");
    }
    room.press(0, "N").shows("Step 1 of 8");
    room.order(Order::GoToStep(6));
    room.press(2, "").wait(2);
    room.press(2, "w").shows("Question 2");
    room.press(0, "n").shows("still open").shows("Step 7 of 8");
    room.press(0, "n").shows("Step 8 of 8");
    room.press(0, "n").shows("The plan is finished");
}

#[test]
fn ctrl_c_at_the_console_only_asks() {
    let mut room = TestClass::new(&[]);
    let console = room.press(0, "c");
    for _ in 0..3 {
        console
            .send(Event::Key(Key::Ctrl('c')))
            .shows("End the class?");
    }
    assert!(!console.has_quit());
    console
        .press("n esc v misere space octal:0.137 space 70 enter")
        .shows("Solving");
    assert!(!console.press("q").shows("End the class?").has_quit());
    assert!(console.press("y").has_quit());
}

#[test]
fn the_consoles_help_has_every_key_whole() {
    for keys in ["", "d enter", "v enter", "z enter", "enter enter b"] {
        let mut room = TestClass::new(&["ada"]);
        let console = room.press(0, keys);
        console.size = Size::new(100, 30);
        let bindings = console.app.keys();
        console.press("?");
        for binding in bindings {
            let line = format!("{} {}", binding.cap(), binding.help);
            if !console.has(&line) {
                console.press("down");
            }
            console.shows(&line);
        }
    }
}

#[test]
fn a_wide_console_has_room_for_a_quiz_score_in_its_roster() {
    let mut room = TestClass::new(&["alexandra", "ben"]);
    let console = room.press(0, "z enter");
    console.size = Size::new(160, 48);
    console.shows("0 right of 0 answered");
}

#[test]
fn the_seat_number_shows_only_when_it_is_asked_for() {
    let mut room = TestClass::new(&["ada"]);
    let number = room
        .class
        .roster()
        .get(room.seat(1))
        .unwrap()
        .number
        .to_string();
    for activity in [
        "",
        "d enter",
        "v enter",
        "p enter",
        "z enter",
        "s down down enter",
    ] {
        room.press(0, activity);
        room.press(1, "").hides(&number);
    }
    room.press(0, "z enter");
    room.press(1, "#").shows(&number);
    room.press(1, "1").hides(&number);
}

#[test]
fn quitting_a_seat_asks_first() {
    let mut room = TestClass::new(&["ada"]);
    let ada = room.people[1].1.press("q").shows("Leave the class?");
    assert!(!ada.has_quit() && ada.press("y").has_quit());
}

#[test]
fn one_key_gives_whoever_waits_their_old_seat_or_a_new_one() {
    for (keys, is_old) in [
        ("y", true),
        ("Y", true),
        ("+", false),
        ("w enter down enter", false),
    ] {
        let mut room = TestClass::new(&["José"]);
        let seat = room.seat(1);
        room.class.leave(seat);
        let login = Login::new("jose");
        room.class.wait(&login);
        room.settle();
        let console = room.press(0, "v enter");
        console
            .shows("jose is waiting")
            .shows("y José's seat")
            .press(keys);
        let ruling = if is_old {
            Ruling::Seat(seat)
        } else {
            Ruling::NewSeat
        };
        assert!(
            matches!(&console.effects[..], [Effect::Order(Order::Rule(given))] if *given == [(login.id, ruling)]),
            "{keys}"
        );
        room.settle();
        room.press(0, "").hides("jose is waiting");
    }
}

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
    let (stayer, sleeper) = room.waiting_and_moving();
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
        .shows("The computer took")
        .shows("You get no point")
        .shows("1. Computer, pile 1");
    room.press(stayer, "enter");
    room.press(sleeper, "enter")
        .shows("Your side wins! You get no point")
        .hides("You win");
    room.press(stayer, "")
        .shows("left, so the computer played for them")
        .shows("for finishing your first game")
        .shows("Press r");
    room.press(0, "").shows("won; the computer stood in");
    assert_eq!(room.results().len(), 2);
}

#[test]
fn a_quiz_is_named_reopened_and_discarded_from_the_console() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z up up up enter Z enter enter Friday enter");
    room.press(1, "99 enter").shows("Quiz: Friday");
    room.press(0, "v enter")
        .shows("never closed, so it does not count");
    room.press(0, "Z").shows("Friday, never closed");
    room.press(0, "enter down enter");
    room.press(1, "").shows("Question 2 of 10");
    room.press(0, "enter r");
    room.press(1, "").shows("Question 2 of 10");
    room.press(0, "enter enter r")
        .shows("only students who were absent");
    room.press(1, "").shows("your mark cannot change");
    room.press(0, "Z enter up enter Z")
        .shows("Friday, discarded");
}

#[test]
fn showing_a_quizs_answers_finishes_it_for_nobody() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "z enter enter").shows("0 of 2 finished");
    room.press(0, "enter")
        .shows("answers shown")
        .shows("0 of 2 finished");
}

#[test]
fn an_answer_can_be_changed_until_the_quiz_is_closed() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z up up up enter");
    room.press(1, "98 enter 97 enter tab")
        .shows("You said 98")
        .shows("You said 97");
    room.press(1, "up enter 96 enter").shows("Question 3 of 10");
    room.press(0, "enter");
    room.press(1, "tab").hides("Choose an answer");
    room.press(0, "enter");
    room.press(1, "")
        .shows("said 96")
        .shows("said 97")
        .hides("said 98");
}

#[test]
fn one_key_puts_a_missed_question_on_the_board() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "z enter");
    room.press(1, "w enter");
    room.press(0, "enter enter b");
    room.press(1, "").shows("Player 1 to move");
    room.press(0, "b");
    room.press(1, "").shows("of 10").hides("Player 1 to move");
}

#[test]
fn work_sent_at_the_students_pace_stays_at_home_until_it_is_withdrawn() {
    let mut room = TestClass::new(&["ada"]);
    room.begin(Start::Assign(Subject::Chapter(0)));
    room.press(0, "f");
    room.press(1, "").shows("Homework");
    room.order(Order::WithdrawHomework(
        room.class.room().homework[0].source(),
    ));
    room.press(1, "").hides("Homework");
}

#[test]
fn a_lesson_that_was_finished_before_it_was_set_is_still_to_do() {
    let lesson = Lesson::course()[0].clone();
    let id = lesson.id.clone();
    let subject = Subject::Lesson(lesson.into());
    let homework = Homework {
        subject,
        set_at: 100,
    };
    for (at, is_done) in [(99, false), (100, true)] {
        let standing = Standing::of(
            &[Record::Lesson { at, id: id.clone() }],
            jiff::tz::TimeZone::UTC,
        );
        assert_eq!(homework.is_done_in(&standing), is_done);
    }
}
