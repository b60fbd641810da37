use super::*;

fn tally(term: &Term) -> (Vec<usize>, String) {
    let turnout = term.snapshot(Viewpoint::Teacher).turnout;
    let votes = term.current_vote().tally().into_iter().map(|it| it.votes);
    (votes.collect(), turnout.to_string())
}

#[test]
fn a_seat_made_during_a_vote_counts_only_while_it_is_connected() {
    let (mut term, seats) = Term::of(3);
    term.begin(Start::Vote(solve("3")));
    for &seat in &seats {
        term.vote(seat, 0);
    }
    term.class.leave(seats[0]);
    let extras = ["a", "b", "c", "d"].map(|name| {
        let seat = term.seat(name);
        term.vote(seat, 1);
        term.class.leave(seat);
        seat
    });
    assert_eq!(tally(&term), (vec![3], "3 of 3".into()));
    term.restart();
    assert_eq!(tally(&term), (vec![3], "3 of 3".into()));
    term.come_back(extras[0]);
    assert_eq!(tally(&term), (vec![3, 1], "4 of 4".into()));
}

#[test]
fn sending_a_student_out_withdraws_their_vote() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Vote(solve("3")));
    term.vote(seats[0], 0);
    term.vote(seats[1], 1);
    term.order(Order::Advance);
    term.order(Order::SendOut(seats[1]));
    term.restart();
    assert_eq!(tally(&term), (vec![1], "1 of 1".into()));
    assert!(matches!(&term.results()[..], [only] if only.starts_with("s0")));
}
