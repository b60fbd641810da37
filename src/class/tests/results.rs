//! Results follow their student through a rename, a deletion and the loss of a seat.

use super::*;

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
    // It would have been read back wrongly from a sentence.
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
