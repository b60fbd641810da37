use std::collections::BTreeSet;

use super::*;
use crate::learn::{Bookmark, Standing};
use crate::store::Depth;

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
        going: WorkStatus::Finished,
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
