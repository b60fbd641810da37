use std::collections::BTreeSet;

use super::*;
use crate::game::Player;

impl Term {
    /// Each side makes the first move that there is, and the computer stands in for the absent.
    fn play_out(&mut self, seat: SeatId) {
        loop {
            let pairs = self.pairs();
            let pair = pairs.pair_of(seat).unwrap();
            let Some(made) = pair.played.position().moves().next() else {
                return;
            };
            let mover = pair.player(pair.to_move());
            match mover.filter(|_| !pair.computer_may_move()) {
                Some(student) => self.play(student.seat, made),
                None => self.play_for_computer(seat, made),
            }
        }
    }
}

#[test]
fn rounds_bring_new_partners_and_a_new_odd_one_out() {
    let (mut term, seats) = Term::of(31);
    term.begin(Start::Pairs(solve("1")));
    let mut met = BTreeSet::new();
    for round in 1..=3 {
        for pair in &term.pairs().games {
            assert!(
                met.insert(BTreeSet::from_iter(pair.seats())),
                "round {round}"
            );
        }
        for &seat in &seats {
            term.play_out(seat);
        }
        let points: u32 = seats.iter().map(|&seat| term.pairs().points_of(seat)).sum();
        assert_eq!(points, 16 * round);
        term.order(Order::Advance);
        term.order(Order::Advance);
    }
    let pairs = term.pairs();
    let standings = pairs.standings();
    for (place, entrant) in &standings {
        let ahead = standings
            .iter()
            .filter(|(_, other)| other.points > entrant.points);
        assert_eq!(*place, ahead.count() + 1);
    }
}

#[test]
fn a_rematch_keeps_the_first_result() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Pairs(solve("1")));
    let starter = term.pairs().games[0].player(Player::First).unwrap().seat;
    term.play_out(seats[0]);
    term.class.request(seats[0], Request::Rematch);
    term.play_out(seats[0]);
    term.restart();
    let pairs = term.pairs();
    assert_eq!(
        pairs.games[0].first_winner(),
        Some(term.get(starter).name.as_str())
    );
    for seat in seats {
        assert_eq!(pairs.points_of(seat), u32::from(seat == starter));
    }
    let results = term.results();
    let rematches = results.iter().map(|it| it.ends_with("in a rematch"));
    assert_eq!(Vec::from_iter(rematches), [false, false, true, true]);
}

#[test]
fn the_computer_stands_in_only_for_the_absent_and_the_point_goes_to_whoever_stayed() {
    let (mut term, _) = Term::of(2);
    term.begin(Start::Pairs(solve("1")));
    let pair = term.pairs().games[0].clone();
    let [leaver, stayer] = Vec::from_iter(pair.seats())[..] else {
        panic!("two are paired")
    };
    term.play_for_computer(stayer, pair.played.position().moves().next().unwrap());
    assert!(!term.pairs().games[0].is_decided);
    term.class.leave(leaver);
    term.play_out(stayer);
    assert_eq!(
        [leaver, stayer].map(|seat| term.pairs().points_of(seat)),
        [0, 1]
    );
    let name = term.get(stayer).name;
    let away = term.get(leaver).name;
    assert_eq!(
        term.results(),
        [
            format!("{away}: won against {name}, with the computer moving for this student"),
            format!("{name}: lost against {away}, with the computer moving for {away}"),
        ]
    );
}
