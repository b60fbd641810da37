use rand::SeedableRng;

use super::*;
use crate::ai::SeededRng;
use crate::learn::lesson::Lesson;
use crate::learn::{Notebook, Record};

fn open(lesson: &Lesson, notebook: &Notebook) -> Study {
    let rng = SeededRng::seed_from_u64(5);
    Study::open(lesson.clone(), &notebook.standing(), rng)
}

fn take(lesson: &Lesson, typed: &[&str], notebook: &mut Notebook) -> String {
    let mut out = Vec::new();
    let lines = typed.iter().map(|&line| Ok(line.into()));
    let plain = PlainLesson::new(open(lesson, notebook), notebook, &mut out);
    plain.take(lines).unwrap();
    String::from_utf8(out).unwrap()
}

/// What a faultless learner would type.
fn right_answers(lesson: &Lesson) -> Vec<String> {
    let mut notebook = Notebook::default();
    let mut study = open(lesson, &notebook);
    let mut typed = Vec::new();
    while !study.is_over() {
        match study.quiz.question().map(|prompt| prompt.solution.clone()) {
            Some(reply) => {
                typed.push(reply.typed(study.quiz.view()));
                study.answer(reply, &mut notebook);
            }
            None => study.go_on(&mut notebook),
        }
    }
    typed
}

#[test]
fn every_lesson_can_be_completed_in_plain_mode() {
    for lesson in Lesson::course() {
        let answers = right_answers(lesson);
        let typed = Vec::from_iter(answers.iter().map(String::as_str));
        let mut notebook = Notebook::default();
        let out = take(lesson, &typed, &mut notebook);
        let ending = format!("idea: {}\nfinished: {}\n", lesson.idea, lesson.title);
        assert!(out.ends_with(&ending) && !out.contains("\nwrong:"), "{out}");
        assert_eq!(out.matches("\nquestion: ").count(), typed.len(), "{out}");
        assert!(matches!(notebook.0.last(), Some(Record::Lesson { .. })));
    }
}

#[test]
fn a_line_that_is_no_answer_is_no_miss() {
    let test = Lesson::named("final-test").unwrap();
    let out = take(test, &["five", "3 4", "", "-1"], &mut Notebook::default());
    assert_eq!(out.matches("note: Type one whole number").count(), 3);
    assert!(!out.contains("wrong:") && !out.contains("From \""), "{out}");
}

#[test]
fn the_example_of_a_move_is_not_the_answer() {
    let text = "title = 'T'\n[[step]]\nsay = 'Go.'\ntask = 'move'\nposition = '3 4 5'";
    let lesson = Lesson::parse("test", text, str::parse).unwrap();
    let out = take(&lesson, &["1 3"], &mut Notebook::default());
    assert!(out.contains("note: Type '1 3' to take 3"), "{out}");
    assert!(out.contains("\nwrong: ") && out.contains("position: nim 0 4 5\n"));
}

#[test]
fn the_last_hint_says_what_to_type() {
    let lesson = Lesson::named("binary").unwrap();
    let out = take(
        lesson,
        &["hint", "HINT", "the 4s"],
        &mut Notebook::default(),
    );
    assert!(out.contains("hint: Choose the 4s. Type '4'.\n"), "{out}");
    assert!(out.contains("correct: 6 - 4 leaves 2.\n"), "{out}");
    assert!(out.contains("digits 0 1 ? ?\n"), "{out}");
}
