use super::*;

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
