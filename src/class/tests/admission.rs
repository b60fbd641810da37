use super::*;
use crate::learn::Record;

fn tries_left(refusal: Result<Admitted, JoinError>) -> usize {
    match refusal {
        Err(JoinError::NeedsNumber(challenge)) => challenge.tries_left,
        other => panic!("{other:?} does not ask for a number"),
    }
}

#[test]
fn a_seat_goes_back_only_to_someone_who_can_be_its_owner() {
    let mut term = Term::new(10);
    let first = term.seat("ada");
    let second = term.join("Ada", 1).unwrap();
    assert_eq!(second.arrival, Arrival::Namesake);
    assert_eq!(term.get(second.seat).name, "Ada-2");
    term.class.leave(second.seat);
    let returned = term.join("ada", 1).unwrap();
    assert_eq!(
        (returned.seat, returned.arrival),
        (second.seat, Arrival::Returning)
    );

    term.class.leave(first);
    assert_eq!(tries_left(term.join("ada", 2)), 5, "another machine");
    term.class.leave(second.seat);
    assert_eq!(
        tries_left(term.join("ada", 1)),
        5,
        "either seat could be hers"
    );
    let claimed = term
        .join(&format!("ada.{}", term.get(first).number), 3)
        .unwrap();
    assert_eq!((claimed.seat, claimed.arrival), (first, Arrival::Claimed));
    let third = term.ask("ada", 1, SeatChoice::New).unwrap();
    assert_eq!(term.get(third.seat).name, "ada-3");
}

#[test]
fn the_same_computer_is_enough_for_ten_minutes_even_across_restarts() {
    let mut term = Term::new(10);
    let ada = term.seat("ada");
    term.class.now += DAY;
    term.restart();
    term.class.now += 600;
    assert_eq!(term.join("ada", 1).unwrap().arrival, Arrival::Returning);
    term.restart();
    term.class.now += 601;
    term.restart();
    assert_eq!(tries_left(term.join("ada", 1)), 5);
    let number = SeatChoice::Numbered(term.get(ada).number);
    assert_eq!(term.ask("ada", 1, number).unwrap().seat, ada);
}

#[test]
fn digits_are_a_seat_number_only_for_a_name_that_has_a_seat() {
    let mut term = Term::new(10);
    let born = term.join("ada.2010", 1).unwrap();
    assert_eq!(born.arrival, Arrival::New);
    let Seat { name, number, .. } = term.get(born.seat);
    assert_eq!(name, "ada.2010");
    assert_eq!(
        term.join(&format!("ada.2010.{number}"), 2).unwrap().seat,
        born.seat
    );

    term.seat("ben");
    let mistyped = format!("ben.{number}");
    assert_eq!(tries_left(term.join(&mistyped, 1)), 4);
    let new = term.ask(&mistyped, 1, SeatChoice::New).unwrap();
    assert_eq!(term.get(new.seat).name, "ben-2");
}

#[test]
fn five_wrong_numbers_from_anywhere_shut_a_seat_until_the_hour_is_up_or_the_teacher_opens_it() {
    for is_opened_by_the_teacher in [false, true] {
        let mut term = Term::new(10);
        let ada = term.seat("ada");
        let number = term.get(ada).number;
        term.class.leave(ada);
        for host in 2..=6 {
            assert_eq!(tries_left(term.join("ADA.7", host)), usize::from(6 - host));
        }
        term.class.now += 3_599;
        assert_eq!(
            tries_left(term.ask("ada", 9, SeatChoice::Numbered(number))),
            0
        );
        if is_opened_by_the_teacher {
            term.class.order(Order::SetNumber(ada, number));
        } else {
            term.class.now += 1;
        }
        assert_eq!(
            term.ask("ada", 9, SeatChoice::Numbered(number))
                .unwrap()
                .seat,
            ada
        );
    }
}

#[test]
fn a_student_who_is_sent_out_needs_a_number_that_they_do_not_know() {
    let mut term = Term::new(10);
    let eve = term.seat("eve");
    let old_number = term.get(eve).number;
    term.class.order(Order::SendOut(eve));
    term.restart();
    assert_eq!(tries_left(term.join("eve", 1)), 5);
    assert_eq!(tries_left(term.join(&format!("eve.{old_number}"), 1)), 4);
}

#[test]
fn a_full_class_reuses_the_longest_empty_seat_that_holds_no_work() {
    let mut term = Term::new(3);
    let seats = ["a", "b", "c"].map(|user| term.seat(user));
    assert_eq!(term.join("d", 1), Err(JoinError::Full(3)));
    let record = Record::Lesson {
        at: 0,
        id: "mirror".into(),
    };
    term.did(seats[2], record);
    term.restart();
    for seat in seats {
        let Seat { name, number, .. } = term.get(seat);
        term.seat(&format!("{name}.{number}"));
    }
    for seat in seats.into_iter().rev() {
        term.class.now += 1;
        term.class.leave(seat);
    }
    term.seat("d");
    assert_eq!(
        seats.map(|id| term.class.roster().get(id).is_some()),
        [true, false, true]
    );
    term.seat("e");
    assert_eq!(term.join("f", 1), Err(JoinError::Full(3)));
}

#[test]
fn a_name_or_a_number_is_never_shared() {
    let (mut term, seats) = Term::of(2);
    let computer = term.seat("computer");
    assert_eq!(term.get(computer).name, "computer-2");
    for taken in ["S1", "Computer"] {
        term.class.order(Order::Rename(seats[0], taken.into()));
    }
    term.class
        .order(Order::SetNumber(seats[0], term.get(seats[1]).number));
    assert_eq!(term.get(seats[0]).name, "s0");
    assert_ne!(term.get(seats[0]).number, term.get(seats[1]).number);
}
