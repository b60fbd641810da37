use super::*;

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
            .contains("the ID 2 is Ben's, and this list gives it to Bea")
    );
    let numbered = "Number,Name\n1,Ana\n2,Bea\n3,Ben";
    assert_eq!(enrol(&mut term, numbered).unwrap().added, ["Bea"]);
    let namesakes = enrol(&mut term, "ID,Name\n8,Bea\n9,Bea").unwrap();
    assert_eq!((namesakes.added.len(), namesakes.known.len()), (2, 0));
}
