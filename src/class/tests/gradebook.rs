use jiff::tz::TimeZone;

use super::*;
use crate::learn::Record;
use crate::learn::drill::{Problem, Question};

fn quiz() -> Start {
    let questions = [
        Question::Xor([1, 2]),
        Question::ToBinary(2),
        Question::ToBinary(3),
    ];
    Start::Quiz(questions.map(Problem::new).into())
}

#[test]
fn a_row_has_a_students_days_lessons_stars_scores_and_misses() {
    let mut term = Term::new(10);
    let [ada, ben] = ["ada", "ben"].map(|name| term.seat(name));
    term.begin(quiz());
    for (seat, typed) in [(ada, "3"), (ada, "10"), (ada, "11"), (ben, "0"), (ben, "1")] {
        term.answer(seat, typed);
    }
    term.class.order(Order::Advance);
    term.answer(ben, "11");
    term.class.now += DAY;
    term.seat(&format!("ada.{}", term.get(ada).number));
    term.begin(quiz());
    for typed in ["0", "1", "1"] {
        term.answer(ada, typed);
    }
    for stars in [2, 1] {
        let (at, id) = (DAY, "one-pile".into());
        term.did(ada, Record::Level { at, id, stars });
        let id = "mirror".into();
        term.did(ada, Record::Lesson { at, id });
    }
    term.restart();

    let book = ClassReader::open(term.folder.database())
        .unwrap()
        .gradebook(&TimeZone::UTC)
        .unwrap();
    let [ada, ben] = &book.rows[..] else {
        panic!("two students")
    };
    assert_eq!((book.days, ada.days.len(), ben.days.len()), (2, 2, 1));
    assert_eq!((ada.lessons.len(), ada.stars), (1, 2));
    assert_eq!([0, 1].map(|quiz| ada.right_in(quiz)), [Some(3), Some(0)]);
    assert_eq!(
        [0, 1].map(|quiz| ben.right_in(quiz)),
        [Some(0), None],
        "the quiz had closed"
    );
    assert_eq!(book.quiz_percent(ada), Some(50));
    assert_eq!(ada.misses.worst(), "binary (2); XOR (1)");
    assert_eq!(book.misses.worst(), "binary (3); XOR (2)");
}
