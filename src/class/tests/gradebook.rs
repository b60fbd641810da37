use super::*;
use crate::learn::lesson::StepMark;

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
