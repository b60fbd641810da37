//! Who gets which seat: by name and number, by a browser's token, and from a class list.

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

fn browser(user: &str, device: u64) -> Login {
    let token = serde_json::from_value(format!("token-{device}").into()).unwrap();
    Login::new(user).with_token(token)
}

fn comes_back(term: &mut Term, device: u64) -> Option<SeatId> {
    let admitted = term.class.admit(&browser("", device), Credential::Token);
    admitted.ok()
}

fn with_ada() -> (Term, SeatId) {
    let mut term = Term::new(10);
    let ada = term.class.admit(&browser("ada", 1), Credential::Name);
    (term, ada.unwrap())
}

#[test]
fn a_token_outlasts_a_rename_a_new_code_a_locked_door_and_a_restart() {
    let (mut term, ada) = with_ada();
    term.order(Order::Rename(ada, "Ada King".into()));
    term.order(Order::SetNumber(ada, term.get(ada).number));
    term.order(Order::SetCode(Code::chosen("new").unwrap()));
    term.order(Order::Lock);
    term.restart();
    assert_eq!(comes_back(&mut term, 1), Some(ada));
    assert_eq!(comes_back(&mut term, 2), None);
    assert_eq!(term.class.roster().seats().len(), 1);
}

#[test]
fn a_token_dies_when_its_student_is_sent_out_renumbered_or_deleted() {
    let orders: [fn(SeatId) -> Order; 3] = [
        Order::SendOut,
        |seat| Order::SetNumber(seat, 1_000),
        Order::Delete,
    ];
    for order in orders {
        let (mut term, ada) = with_ada();
        term.order(order(ada));
        assert_eq!(comes_back(&mut term, 1), None);
        term.restart();
        assert_eq!(comes_back(&mut term, 1), None);
    }
}

#[test]
fn the_projectors_link_is_the_teachers_alone_and_lasts_until_the_code_changes() {
    let (mut term, ada) = with_ada();
    let link = |term: &Term, viewpoint| term.snapshot(viewpoint).projector_link;
    assert_eq!(link(&term, Viewpoint::Teacher), None);
    Arc::make_mut(&mut term.class.config.join_info).web = "127.0.0.1:8080".parse().ok();
    term.restart();
    let first = link(&term, Viewpoint::Teacher).unwrap();
    term.restart();
    assert_eq!(link(&term, Viewpoint::Teacher).unwrap(), first);
    assert_eq!(link(&term, Viewpoint::Seat(ada)), None);
    assert_eq!(link(&term, Viewpoint::Projector), None);
    term.order(Order::SetCode(Code::chosen("new").unwrap()));
    assert_ne!(link(&term, Viewpoint::Teacher).unwrap(), first);
}

fn enrol(term: &mut Term, text: &str) -> Result<Enrolment, String> {
    let row = |(line, number): (&str, usize)| ListRow {
        number,
        cells: line.split(',').map(String::from).collect(),
    };
    let list = ClassList::read(text.lines().zip(1..).map(row).collect());
    term.class.enrol(&list.unwrap())
}

fn names(term: &Term) -> Vec<&str> {
    let seats = term.class.roster().students_as_listed();
    seats.into_iter().map(|seat| seat.name.as_str()).collect()
}

#[test]
fn with_a_list_only_a_login_gets_in_unasked() {
    let mut term = Term::new(10);
    let long = "María del Carmen García Fernández";
    enrol(&mut term, &format!("José Ruiz\n{long}")).unwrap();
    term.restart();
    for (user, tries_left) in [
        ("jose", Some(5)),
        ("José Ruiz", Some(5)),
        (long, Some(5)),
        ("stranger", None),
        ("stranger.1234", None),
    ] {
        let Err(JoinError::MustWait(challenge)) = term.join(user) else {
            panic!("{user} does not wait")
        };
        assert_eq!(challenge.tries_left, tries_left, "{user}");
    }
    assert!(term.get(SeatId(1)).login().starts_with("jose."));
    term.come_back(SeatId(1));
    let guest = term.namesake("stranger.1234");
    assert_eq!(term.get(guest).name, "stranger");
}

#[test]
fn reading_a_list_again_adds_only_what_is_new_by_id_or_else_by_name() {
    let mut term = Term::new(10);
    let jose = term.seat("jose");
    let first = "ID,Name\n007,Ana Li\n8,Ana Li\n,José\n,Thanh";
    assert_eq!(enrol(&mut term, first).unwrap().known, ["José"]);
    term.order(Order::Rename(jose, "Pepe".into()));
    term.restart();
    assert_eq!(enrol(&mut term, first).unwrap().added, [""; 0]);

    let second = "ID,Name\n,Thành\n7,Ana Lee\n9,José\n,THANH";
    let enrolment = enrol(&mut term, second).unwrap();
    let again = enrol(&mut term, second).unwrap();
    assert_eq!(again.known_by_id, enrolment.known_by_id);
    assert_eq!(
        enrolment.known_by_id,
        ["Ana Lee, ID 7 (here called Ana Li)"]
    );
    assert_eq!(
        (enrolment.added, enrolment.unlisted),
        (vec!["Thành".into()], vec!["Ana Li-2".into()])
    );
    assert_eq!(
        names(&term),
        ["Ana Li-2", "Thành", "Ana Li", "Pepe", "Thanh"]
    );
    assert_eq!(term.get(jose).student_id.unwrap(), "9");
}

#[test]
fn a_list_that_would_overfill_the_class_adds_nobody_and_no_listed_seat_is_reused() {
    let mut term = Term::new(2);
    assert!(
        enrol(&mut term, "a\nb\nc")
            .unwrap_err()
            .contains("at most 2")
    );
    enrol(&mut term, "a\nb").unwrap();
    assert_eq!(
        term.ask("c", Credential::Teacher(Ruling::NewSeat)),
        Err(JoinError::Full(2))
    );
}

#[test]
fn a_seat_is_never_given_to_the_wrong_student_by_a_row_number_or_a_shared_name() {
    let mut term = Term::new(10);
    enrol(&mut term, "ID,Name\n1,Ana\n2,Ben").unwrap();
    let moved = enrol(&mut term, "ID,Name\n1,Ana\n2,Bea\n3,Ben");
    assert!(
        moved
            .unwrap_err()
            .contains("the ID 2 belongs to Ben, but this list gives it to Bea")
    );
    let numbered = "Number,Name\n1,Ana\n2,Bea\n3,Ben";
    assert_eq!(enrol(&mut term, numbered).unwrap().added, ["Bea"]);
    let namesakes = enrol(&mut term, "ID,Name\n8,Bea\n9,Bea").unwrap();
    assert_eq!((namesakes.added.len(), namesakes.known.len()), (2, 0));
}
