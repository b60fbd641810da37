//! A teacher's own quiz, as a student sits it.

use rand::prelude::*;

use super::class::TestClass;
use super::*;
use crate::ai::SeededRng;
use crate::class::{ClassQuiz, Order, Start};
use crate::learn::lesson::Lesson;

/// A class whose one student has a small window, and has just been given a quiz of these steps.
fn sitting(steps: &str) -> TestClass {
    let mut room = TestClass::of(&["ada"], |start| Tester::new(start).sized(40, 12));
    let lesson = Lesson::parse("own", &format!("title = 'Own'\n{steps}"), str::parse).unwrap();
    let quiz = ClassQuiz::of(&lesson, &mut SeededRng::seed_from_u64(1));
    room.order(Order::Begin {
        start: Start::Quiz(quiz.into()).into(),
        folder: None,
    });
    room
}

fn choice(right: &str, wrong: &str) -> String {
    format!(
        "[[step]]\nsay = 'Which?'\ntask = 'choice'\nright = '{right}'\nwrong = {{ '{wrong}' = '' }}\n"
    )
}

#[test]
fn a_typed_line_counts_however_soon_it_comes() {
    let verdict = "[[step]]\nsay = 'Who wins?'\ntask = 'verdict'\nposition = '1 2 3'\n";
    let mut room = sitting(&(choice("Cat", "Dog") + verdict));
    for line in ["cat", "l"] {
        room.press(1, "").send(Event::Line(line.into()));
        room.settle();
    }
    room.press(1, "").hears("You answered 2 of 2");
}

#[test]
fn a_question_with_a_page_to_itself_says_that_the_last_answer_is_saved() {
    let steps = "[[step]]\nsay = 'Half of 4?'\ntask = 'number'\nright = 2\n\
                 [[step]]\nsay = 'Win this.'\ntask = 'move'\nposition = '3 4 5'\n";
    sitting(steps)
        .press(1, "2 enter")
        .shows("Enter continue")
        .shows("Answer saved. Question 2 of 2");
}

#[test]
fn a_long_answer_opens_at_its_first_page() {
    let [right, wrong] = ["x", "y"].map(|last| format!("START {}{last}", "words ".repeat(60)));
    let mut room = sitting(&choice(&right, &wrong));
    room.press(1, "enter").shows("START");
    room.press(1, "tab").hides("START");
    room.press(1, "down").shows("b START");
}

#[test]
fn the_next_questions_answer_opens_at_its_first_page() {
    let long = |start: &str| format!("{start} {}", "words ".repeat(60));
    let steps = ["ONE", "TWO"].map(|it| choice(&(long(it) + "x"), &(long(it) + "y")));
    let mut room = sitting(&steps.concat());
    room.press(1, "").size = Size::new(40, 15);
    room.press(1, "").shows("ONE");
    room.press(1, "tab").hides("ONE");
    room.press(1, "a enter").shows("a TWO");
}

#[test]
fn a_small_console_shows_the_question_whose_answers_it_counts() {
    let step = |it| format!("[[step]]\nsay = 'Q{it}?'\ntask = 'number'\nright = 1\n");
    let mut room = sitting(&String::from_iter((10..30).map(step)));
    room.press(0, "enter");
    for number in 10..30 {
        let screen = room.press(0, "").screen();
        let is_pointed = |line: &str| line.contains('▸') && line.contains(&format!("Q{number}?"));
        assert!(screen.lines().any(is_pointed), "{screen}");
        room.press(0, "down");
    }
}

#[test]
fn marks_are_told_in_sentences() {
    let mut room = sitting(&choice("Cat", "Dog").repeat(3));
    for line in ["cat", "dog"] {
        room.press(1, "").enter(line);
        room.settle();
    }
    room.order(Order::Advance);
    room.order(Order::Advance);
    room.press(1, "")
        .hears("Right. Which? The answer is Cat. You said Cat.\n")
        .hears("Wrong. Which? The answer is Cat. You said Dog.\n")
        .hears("Not answered. Which? The answer is Cat.\n");
}
