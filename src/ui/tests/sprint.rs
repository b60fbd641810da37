//! Sprints on screen.

use rand::SeedableRng;

use super::*;
use crate::ai::SeededRng;
use crate::learn::drill::{Base, Kind, Problem, Sprint};

const XOR: Sprint = Sprint {
    kind: Kind::Xor,
    base: Base::Dec,
    bits: 4,
    seconds: 30,
};

/// The questions that a tester's seed deals.
fn dealt(sprint: Sprint, count: usize) -> Vec<Problem> {
    let mut rng = SeededRng::seed_from_u64(1);
    let mut problems = Vec::new();
    for _ in 0..count {
        problems.push(sprint.deal(problems.last(), &mut rng));
    }
    problems
}

fn marks(sprinter: &Tester) -> Vec<bool> {
    let answers = sprinter.saved().into_iter().filter_map(Record::answer);
    answers.map(|answer| answer.correct).collect()
}

#[test]
fn answers_go_in_without_enter_and_a_miss_waits_for_the_summary() {
    let problems = dealt(XOR, 6);
    let mut sprinter = Tester::new(Destination::Sprint(XOR));
    let wrong = "9".repeat(problems[0].answer().len());
    assert_ne!(wrong, problems[0].answer());
    sprinter.press(&wrong).wait(1).shows("0 right · 29 s");
    for problem in &problems[1..] {
        sprinter.press(&problem.answer()).press("enter");
    }
    assert_eq!(marks(&sprinter), [false, true, true, true, true, true]);
    sprinter
        .wait(29)
        .shows("A new personal best")
        .shows(&format!("─ {}", problems[0].with_answer()));
}

#[test]
fn the_rest_of_a_wrong_number_is_not_the_next_answer() {
    let problems = dealt(XOR, 20);
    let mut sprinter = Tester::new(Destination::Sprint(XOR));
    let is_short = |it: &Problem| it.answer().len() == 1 && it.answer() != "1";
    let short = problems.iter().position(is_short).unwrap();
    for problem in &problems[..short] {
        sprinter.press(&problem.answer());
    }
    sprinter.press("1").wait_millis(120).press("3").wait(1);
    sprinter.press(&problems[short + 1].answer());
    assert_eq!(marks(&sprinter)[short..], [false, true]);
}

#[test]
fn each_length_and_size_has_its_own_best_from_run_to_run() {
    let mut sprinter = Tester::new(Destination::Drills(None));
    sprinter
        .click("verdict")
        .press("esc t s")
        .wait(119)
        .shows("1 s");
    while !sprinter.has("1 right") {
        sprinter.press("w");
    }
    sprinter.wait(1).shows("A new personal best");
    sprinter.press("r").wait(120).shows("Your best is 1");

    let mut sprinter = sprinter.next_run();
    sprinter
        .press("d")
        .click("verdict")
        .press("esc")
        .hides("best");
    sprinter.press("t").shows("120 s, 4 bits best 1");
    sprinter
        .press("right")
        .hides("best")
        .press("left b")
        .hides("best");
}

#[test]
fn a_number_in_the_wrong_base_gets_another_try() {
    let sprint = Sprint {
        base: Base::Bin,
        ..XOR
    };
    let mut sprinter = Tester::new(Destination::Sprint(sprint));
    sprinter.press("7 enter").shows("Type only 0s and 1s");
    sprinter.press(&dealt(sprint, 1)[0].answer());
    assert_eq!(marks(&sprinter), [true]);
}

#[test]
fn a_whole_word_is_one_answer() {
    let mut sprinter = Tester::new(Destination::Sprint(Sprint {
        kind: Kind::Duel,
        ..XOR
    }));
    sprinter.press("draw win d w lose").hides("Type win");
    assert_eq!(marks(&sprinter).len(), 5);
}

#[test]
fn the_smallest_window_shows_every_number_of_a_question() {
    for kind in [Kind::Sum, Kind::Move, Kind::Mex, Kind::Duel] {
        for bits in [4, 16] {
            let sprint = Sprint {
                kind,
                bits,
                base: Base::Bin,
                seconds: 30,
            };
            let mut sprinter = Tester::new(Destination::Sprint(sprint)).sized(32, 10);
            for problem in dealt(sprint, 12) {
                let shown = sprinter.screen().replace(' ', "");
                for number in problem.question.numbers().iter() {
                    assert!(
                        shown.contains(&format!("{number:b}")),
                        "{problem}:\n{shown}"
                    );
                }
                let key = if kind == Kind::Duel {
                    "w".into()
                } else {
                    problem.answer()
                };
                sprinter
                    .wait_millis(400)
                    .send(Event::Paste(key))
                    .press("enter");
            }
        }
    }
}

#[test]
fn a_miss_that_is_wider_than_the_window_is_shown_whole() {
    let sprint = Sprint {
        bits: 16,
        base: Base::Bin,
        ..XOR
    };
    let mut sprinter = Tester::new(Destination::Sprint(sprint)).sized(32, 10);
    sprinter.press("1 enter").wait(30);
    sprinter.shows(&dealt(sprint, 1)[0].with_answer());
}
