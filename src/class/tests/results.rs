//! Results, marks and attendance, and how they follow a student who is renamed, merged or deleted.

use std::collections::BTreeSet;

use super::*;
use crate::learn::lesson::StepMark;
use crate::learn::{Bookmark, Standing};
use crate::store::Depth;

/// Whoever starts takes the one chip.
fn play_a_round(term: &mut Term, seats: &[SeatId]) {
    term.begin(Start::Pairs(solve("1")));
    let made = solve("1").position().moves().next().unwrap();
    for &seat in seats {
        term.play(seat, made.clone());
    }
}

#[test]
fn only_the_last_vote_of_a_round_stands() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Vote(solve("3")));
    term.vote(seats[0], 0);
    term.vote(seats[1], 0);
    let first = term.results();
    term.vote(seats[0], 1);
    let changed = term.results();
    assert!(changed.len() == 2 && changed[0] != first[0] && changed[1] == first[1]);
    term.begin(Start::Vote(solve("3")));
    term.vote(seats[0], 0);
    assert_eq!(term.results()[2..], first[..1]);
}

#[test]
fn a_rival_is_renamed_and_then_deleted_with_their_student() {
    let (mut term, seats) = Term::of(2);
    play_a_round(&mut term, &seats);
    // This name would be misread if results were parsed from sentences.
    term.order(Order::Rename(seats[1], "x in a rematch".into()));
    let results = term.results();
    let ends = |end: &str| results.iter().any(|result| result.ends_with(end));
    assert!(
        ends(" against x in a rematch") && ends(" against s0"),
        "{results:?}"
    );

    term.order(Order::Delete(seats[1]));
    term.restart();
    assert_ne!(term.seat("new"), seats[1]);
    let results = term.results();
    assert!(
        matches!(&results[..], [only] if only.starts_with("s0") && only.ends_with(" against a classmate")),
        "{results:?}"
    );
}

#[test]
fn results_outlast_a_seat_that_is_reused_and_go_to_the_next_seat_of_that_name() {
    let mut term = Term::new(2);
    let seats = ["ada", "ben"].map(|name| term.seat(name));
    play_a_round(&mut term, &seats);
    term.begin(Start::Free);
    let before = term.results();
    term.class.leave(seats[0]);
    let cy = term.seat("cy");
    assert!(term.class.roster().get(seats[0]).is_none());
    assert_eq!(term.results(), before);

    term.class.leave(cy);
    let ada = term.seat("ada");
    term.order(Order::Rename(ada, "Ada".into()));
    let renamed = Vec::from_iter(before.iter().map(|it| it.replace("ada", "Ada")));
    assert_eq!(term.results(), renamed);
    term.order(Order::Delete(ada));
    assert_eq!(term.results().len(), 1);
}

#[test]
fn a_row_has_a_students_lessons_stars_and_misses() {
    let mut term = Term::new(10);
    let [ada, ben] = ["ada", "ben"].map(|name| term.seat(name));
    let questions = [
        Question::Xor([1, 2]),
        Question::ToBinary(2),
        Question::ToBinary(3),
    ];
    let quiz = ClassQuiz::new(
        "Both",
        questions.map(Problem::new).map(QuizQuestion::Drill).into(),
        &mut term.class.rng,
    );
    term.begin(Start::Quiz(quiz.into()));
    term.answer_all(ada, "0 1 1");
    term.answer_all(ben, "3 1");
    term.order(Order::Advance);
    term.answer(ben, "11");
    for stars in [2, 1] {
        term.did(ada, level(DAY, stars));
        let (at, id) = (DAY, "mirror".into());
        term.did(ada, Record::Lesson { at, id });
    }
    term.restart();

    assert_eq!(term.marks(), ["ada: 0 = 0", "ben: 1 = 33"]);
    let book = term.gradebook();
    assert_eq!(
        book.quizzes[0].title(1),
        "quiz 1 (Both) on 1970-01-01, out of 3"
    );
    assert_eq!((book.rows[0].lessons.len(), book.rows[0].stars), (1, 2));
    assert_eq!(book.rows[0].misses.worst(), "binary (2); XOR (1)");
    assert_eq!(book.misses.worst(), "binary (3); XOR (1)");
}

#[test]
fn silence_is_zero_absence_is_blank_and_a_quiz_that_was_left_counts_only_if_it_is_kept() {
    let mut term = Term::new(10);
    let [silent, right] = ["silent", "right"].map(|name| term.seat(name));
    for _ in 0..3 {
        term.quiz(4);
        term.answer_all(right, "3 3 3 3");
        term.order(Order::Advance);
    }
    term.seat("late");
    let last = term.quiz(4);
    term.answer_all(silent, "3 3 3 3");
    term.answer_all(right, "3 3 3 3");
    term.order(Order::Advance);
    let left = term.quiz(4);
    term.answer(right, "3");
    term.begin(Start::Free);
    term.restart();
    assert_eq!(
        term.marks(),
        [
            "late: - - - 0 = 0",
            "right: 4 4 4 4 = 100",
            "silent: 0 0 0 4 = 25"
        ]
    );
    assert_eq!(term.gradebook().unfinished_quizzes, 1);

    term.order(Order::SetQuizStatus(left, QuizStatus::Counted));
    term.order(Order::SetQuizStatus(last, QuizStatus::Discarded));
    assert_eq!(
        term.marks(),
        [
            "late: - - - 0 = 0",
            "right: 4 4 4 1 = 81",
            "silent: 0 0 0 0 = 0"
        ]
    );
}

#[test]
fn going_back_to_a_plans_quiz_finds_the_same_one() {
    let (mut term, seats) = Term::of(1);
    term.set_plan("first-class");
    term.order(Order::GoToStep(6));
    term.answer(seats[0], "w");
    let before = format!("{:?}", term.class.room().activity);
    term.order(Order::GoToStep(7));
    term.restart();
    term.order(Order::GoToStep(6));
    assert_eq!(format!("{:?}", term.class.room().activity), before);
    term.order(Order::Advance);
    assert_eq!(term.gradebook().quizzes.len(), 1);
}

#[test]
fn a_quiz_is_reopened_another_day_and_no_answer_is_given_twice() {
    let mut term = Term::new(10);
    let [ada, ben] = ["ada", "ben"].map(|name| term.seat(name));
    term.class.leave(ben);
    let quiz = term.quiz(2);
    term.answer(ada, "0");
    term.order(Order::Advance);
    term.begin(Start::Free);
    assert_eq!(term.marks(), ["ada: 0 = 0", "ben: - = -"]);

    term.class.now += DAY;
    term.restart();
    term.order(Order::ReopenQuiz(quiz));
    for seat in [ada, ben] {
        term.come_back(seat);
        term.answer_all(seat, "3 3");
    }
    assert_eq!(term.marks(), ["ada: 1 = 50", "ben: 2 = 100"]);
}

#[test]
fn reopening_helps_nobody_who_has_seen_the_answers_and_gives_no_bystander_a_zero() {
    let mut term = Term::new(10);
    let saw = term.seat("saw");
    let quiz = term.quiz(2);
    term.order(Order::Advance);
    term.order(Order::Advance);
    term.begin(Start::Free);
    term.restart();
    term.come_back(saw);
    let [missed, _] = ["missed", "new"].map(|name| term.seat(name));
    term.order(Order::ReopenQuiz(quiz));
    term.answer(missed, "3");
    term.restart();
    term.answer_all(missed, "0 3");
    term.answer_all(saw, "3 3");
    assert_eq!(term.marks(), ["missed: 1 = 50", "new: - = -", "saw: 0 = 0"]);
}

#[test]
fn a_step_keeps_the_mark_of_the_first_time_that_it_was_done() {
    use StepMark::{Helped, Skipped, Unaided};

    let (mut term, seats) = Term::of(1);
    for (step, mark) in [
        (0, Helped),
        (0, Unaided),
        (1, Skipped),
        (1, Unaided),
        (1, Skipped),
        (2, Skipped),
    ] {
        let id = "mirror".into();
        term.class
            .request(seats[0], Request::Marked { id, step, mark });
    }
    let row = &term.gradebook().rows[0];
    assert_eq!(
        StepMark::ALL.map(|mark| row.steps_marked(mark)),
        [1, 0, 1, 1]
    );
}

#[test]
fn the_rows_are_in_the_order_of_a_register() {
    let mut term = Term::new(10);
    for name in ["Adam", "pupil10", "pupil2", "zack", "Ángel"] {
        term.seat(name);
    }
    let names = Vec::from_iter(term.gradebook().rows.into_iter().map(|row| row.name));
    assert_eq!(names, ["Adam", "Ángel", "pupil2", "pupil10", "zack"]);
}

const HOUR: u64 = 60 * 60;

/// The days held, and then each student's days present.
fn days(term: &mut Term) -> (usize, Vec<usize>) {
    let book = term.gradebook();
    (
        book.days,
        book.rows.iter().map(|row| row.days.len()).collect(),
    )
}

#[test]
fn only_a_lesson_makes_anyone_present_or_absent() {
    let (mut term, seats) = Term::of(5);
    assert_eq!(days(&mut term), (1, vec![1; 5]));

    term.class.now += DAY;
    term.restart();
    term.come_back(seats[0]);
    term.come_back(seats[1]);
    term.order(Order::Rename(seats[0], "S0".into()));
    assert_eq!(days(&mut term), (1, vec![1; 5]), "two do homework");

    term.begin(Start::Vote(solve("3")));
    term.class.now += HOUR / 2;
    term.come_back(seats[2]);
    term.class.now += HOUR / 4;
    term.restart();
    term.class.now += 3 * HOUR;
    term.come_back(seats[3]);
    assert_eq!(
        days(&mut term),
        (2, vec![2, 2, 2, 1, 1]),
        "one is late, and one comes in the evening"
    );
}

#[test]
fn a_quiz_that_is_made_up_is_no_lesson_and_any_day_can_be_taken_out() {
    let (mut term, seats) = Term::of(3);
    let quiz = term.quiz(1);
    term.order(Order::Advance);
    term.begin(Start::Free);
    term.class.now += DAY;
    term.restart();
    term.come_back(seats[0]);
    term.order(Order::ReopenQuiz(quiz));
    term.restart();
    term.come_back(seats[0]);
    term.order(Order::Advance);
    term.begin(Start::Free);
    assert_eq!(days(&mut term), (1, vec![1; 3]));

    term.begin(Start::Assign(Subject::Training));
    assert_eq!(days(&mut term), (2, vec![2, 1, 1]));
    term.order(Order::CancelLesson(DAY..2 * DAY));
    assert_eq!(days(&mut term), (1, vec![1; 3]));
}

#[test]
fn a_lesson_is_still_on_after_a_crash() {
    let (mut term, seats) = Term::of(3);
    term.class.now += DAY;
    term.restart();
    term.quiz(1);
    term.restart();
    term.come_back(seats[0]);
    assert_eq!(days(&mut term), (2, vec![2, 1, 1]));
}

fn place(at: u64, done: &[usize], helped: usize) -> Record {
    Record::Place(Bookmark {
        at,
        id: "mirror".into(),
        steps: 4,
        step: 3,
        done: done.iter().copied().collect(),
        missed: BTreeSet::new(),
        helped: [helped].into(),
    })
}

#[test]
fn a_merged_seat_has_all_the_work_of_both_and_no_answer_counts_twice() {
    let mut term = Term::new(10);
    let into = term.seat("ada");
    term.quiz(2);
    term.answer_all(into, "3 3");
    term.order(Order::Advance);
    term.did(into, level(1, 3));
    term.did(into, place(2, &[0], 0));

    term.class.now += DAY;
    term.quiz(3);
    term.answer(into, "0");
    term.class.leave(into);
    let from = term.namesake("ada");
    term.answer_all(from, "3 3");
    term.did(from, level(DAY, 1));
    term.did(from, place(DAY, &[1], 1));
    let rows = term.results().len();

    term.merge(from, into);
    let merged = format!("{:?}", term.class.quizzes());
    term.restart();
    assert_eq!(format!("{:?}", term.class.quizzes()), merged);
    term.come_back(into);
    term.answer_all(into, "3 3");
    term.order(Order::Advance);
    assert_eq!(term.marks(), ["ada: 2 2 = 80"]);
    assert_eq!(term.results().len(), rows + 1);
    let row = &term.gradebook().rows[0];
    assert_eq!((row.stars, row.days.len()), (3, 2));

    let work = term.saver.work(into, Depth::Whole).unwrap();
    let standing = Standing::of(&work.records, TimeZone::UTC);
    let place = standing.place_in(Lesson::named("mirror").unwrap()).unwrap();
    assert_eq!(
        (place.step, place.done.len(), place.helped.len()),
        (2, 2, 2)
    );
    assert!(
        term.saver
            .work(from, Depth::Whole)
            .unwrap()
            .records
            .is_empty()
    );
}

#[test]
fn two_seats_of_one_student_have_one_vote_once_they_are_merged() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Vote(solve("3")));
    term.vote(seats[0], 0);
    term.vote(seats[1], 1);
    let [from, into] = [seats[1], seats[0]];
    term.merge(from, into);
    term.merge(into, into);
    let class = term.snapshot(Viewpoint::Teacher);
    assert_eq!(class.turnout.to_string(), "1 of 1");
}

#[test]
fn a_lesson_whose_steps_are_all_done_between_two_seats_is_finished() {
    let (mut term, seats) = Term::of(2);
    for (&seat, done) in seats.iter().zip([[0, 1], [2, 3]]) {
        term.did(seat, place(1, &done, 0));
    }
    term.merge(seats[1], seats[0]);
    assert_eq!(term.gradebook().rows[0].lessons.len(), 1);
}

#[test]
fn a_game_in_pairs_and_finished_work_follow_a_merge() {
    let (mut term, seats) = Term::of(4);
    let [old, new, _, other] = seats[..] else {
        unreachable!()
    };
    for seat in [old, other] {
        term.class.leave(seat);
    }
    term.begin(Start::Pairs(solve("1")));
    for seat in [new, seats[2]] {
        term.play(seat, solve("1").position().moves().next().unwrap());
    }
    let points = term.pairs().points_of(new);
    term.merge(new, old);
    assert_eq!(term.pairs().points_of(old), points);
    assert!(
        term.pairs()
            .pair_of(old)
            .unwrap()
            .side_of(seats[2])
            .is_some()
    );

    term.begin(Start::Assign(Subject::Training));
    let work_progress = Some(WorkProgress {
        step: 0,
        steps: 1,
        status: WorkStatus::Finished,
        marks: Vec::new(),
    });
    let round = term.class.room().round;
    let doing = Doing {
        work_progress,
        ..Doing::default()
    };
    term.class.request(old, Request::Doing { round, doing });
    term.merge(old, other);
    assert!(
        matches!(&term.class.room().activity, Activity::Assigned(work) if work.is_finished_by(other))
    );
}
