use super::*;

fn tries_left(refusal: Result<SeatId, JoinError>) -> Option<usize> {
    match refusal {
        Err(JoinError::MustWait(challenge)) => challenge.tries_left,
        other => panic!("{other:?} does not wait"),
    }
}

#[test]
fn a_name_alone_opens_no_seat_whether_it_is_in_use_or_has_just_been_left() {
    let mut term = Term::new(10);
    let ada = term.seat("ada");
    assert_eq!(tries_left(term.join("Ada")), Some(5));
    term.class.leave(ada);
    assert_eq!(tries_left(term.join("ada")), Some(5));
    term.restart();
    assert_eq!(tries_left(term.join("ada")), Some(5));
    assert_eq!(term.class.roster().seats().len(), 1);

    assert_eq!(
        term.ask("ada", Credential::Number(term.get(ada).number)),
        Ok(ada)
    );
    assert_eq!(
        term.ask("anyone", Credential::Teacher(Ruling::Seat(ada))),
        Ok(ada)
    );
    let second = term.namesake("Ada");
    assert_eq!(term.get(second).name, "Ada-2");
    term.come_back(second);
}

#[test]
fn a_name_is_found_however_it_is_spelt() {
    let mut term = Term::new(10);
    for (first, again) in [
        ("Zoë", "Zoe\u{308}"),
        ("José", "jose"),
        ("O’Brien", "OBRIEN"),
    ] {
        let seat = term.seat(first);
        assert_eq!(tries_left(term.join(again)), Some(5));
        assert_eq!(
            term.join(&format!("{again}.{}", term.get(seat).number)),
            Ok(seat)
        );
    }
    let other = term.seat("other");
    term.order(Order::Rename(other, "ZOE\u{308}".into()));
    assert_eq!(term.get(other).name, "other");
}

#[test]
fn everyone_is_let_back_only_to_an_empty_seat_that_nobody_else_may_mean() {
    let mut term = Term::new(10);
    let [ada, ben, cy, _, _] = ["ada", "ben", "cy", "dee", "eve"].map(|name| term.seat(name));
    term.namesake("cy");
    term.restart();
    term.come_back(ben);
    term.come_back(cy);
    let logins = ["ada", "ben", "cy", "dee", "dee"].map(Login::new);
    for login in &logins {
        term.class.wait(login);
    }
    let class = term.snapshot(Viewpoint::Teacher);
    assert_eq!(
        Waiter::sure_rulings(&class.waiting, &class.seats),
        [(logins[0].id, Ruling::Seat(ada))]
    );
    assert!(term.snapshot(Viewpoint::Projector).waiting.is_empty());
}

#[test]
fn a_login_opens_its_seat_however_long_it_is_and_whatever_stands_for_its_dot() {
    let mut term = Term::new(10);
    for name in ["ana", "ChristopherWilliams", "ChristopherWilliamson"] {
        let seat = term.seat(name);
        for dot in [".", "", "-", " ", ". "] {
            assert_eq!(
                term.join(&format!("{name}{dot}{}", term.get(seat).number)),
                Ok(seat)
            );
        }
    }
}

#[test]
fn digits_are_a_seat_number_only_for_a_name_that_has_a_seat() {
    let mut term = Term::new(10);
    let born = term.seat("ada.2010");
    let Seat { name, number, .. } = term.get(born);
    assert_eq!(name, "ada.2010");
    term.come_back(born);

    let zoe = term.seat("Zoë");
    let login = term.get(zoe).login();
    assert_eq!(tries_left(term.join(&format!("{login}00"))), Some(4));
    assert_eq!(term.join(&format!("{login},")), Ok(zoe));
    assert_eq!(tries_left(term.join("zoey.1234")), None);

    term.seat("ben");
    let mistyped = format!("ben.{number}");
    assert_eq!(tries_left(term.join(&mistyped)), Some(4));
    let new = term.namesake(&mistyped);
    assert_eq!(term.get(new).name, "ben-2");
}

#[test]
fn five_wrong_numbers_shut_a_seat_until_the_hour_is_up_or_the_teacher_lets_its_student_in() {
    for is_opened_by_the_teacher in [false, true] {
        let mut term = Term::new(10);
        let ada = term.seat("ada");
        let number = term.get(ada).number;
        term.class.leave(ada);
        for left in (0..5).rev() {
            assert_eq!(tries_left(term.join("ADA.7")), Some(left));
        }
        term.class.now += 3_599;
        assert_eq!(
            tries_left(term.ask("ada", Credential::Number(number))),
            Some(0)
        );
        if is_opened_by_the_teacher {
            term.ask("ada", Credential::Teacher(Ruling::Seat(ada)))
                .unwrap();
        } else {
            term.class.now += 1;
        }
        assert_eq!(term.ask("ada", Credential::Number(number)), Ok(ada));
    }
}

#[test]
fn a_student_who_is_sent_out_needs_a_number_that_they_do_not_know() {
    let mut term = Term::new(10);
    let eve = term.seat("eve");
    let old_login = term.get(eve).login();
    term.order(Order::SendOut(eve));
    term.restart();
    assert_eq!(tries_left(term.join(&old_login)), Some(4));
}

#[test]
fn a_full_class_reuses_the_longest_empty_seat_that_holds_no_work() {
    let mut term = Term::new(3);
    let seats = ["a", "b", "c"].map(|user| term.seat(user));
    assert_eq!(term.join("d"), Err(JoinError::Full(3)));
    let record = Record::Lesson {
        at: 0,
        id: "mirror".into(),
    };
    term.did(seats[2], record);
    term.restart();
    for seat in seats {
        term.come_back(seat);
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
    assert_eq!(term.join("f"), Err(JoinError::Full(3)));
}

#[test]
fn a_name_or_a_number_is_never_shared() {
    let (mut term, seats) = Term::of(2);
    let computer = term.seat("computer");
    assert_eq!(term.get(computer).name, "computer-2");
    for taken in ["S1", "Computer"] {
        term.order(Order::Rename(seats[0], taken.into()));
    }
    term.order(Order::SetNumber(seats[0], term.get(seats[1]).number));
    assert_eq!(term.get(seats[0]).name, "s0");
    assert_ne!(term.get(seats[0]).number, term.get(seats[1]).number);
}
