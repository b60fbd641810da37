//! How the computer chooses.

use std::collections::HashSet;

use nimsum::ai::{Opponent, Outcome, Strength};
use nimsum::game::{Move, Size};

use crate::solve;

fn choices(strength: Strength, text: &str) -> Vec<Move> {
    let solved = solve(text);
    (0..200)
        .map(|seed| Opponent::new(strength, seed).choose(&solved).unwrap())
        .collect()
}

#[test]
fn every_winning_move_gets_played_and_a_seed_repeats() {
    let chosen = choices(Strength::Perfect, "13 12 8");
    assert_eq!(chosen, choices(Strength::Perfect, "13 12 8"));
    assert_eq!(
        HashSet::<Move>::from_iter(chosen),
        solve("13 12 8").winning_moves().collect()
    );
}

#[test]
fn when_lost_it_leaves_the_smallest_share_of_winning_replies() {
    for text in [
        "1 3 5 7",
        "3 5 6",
        "misere 2 4 6",
        "kayles 6 6",
        "wythoff 6 10",
    ] {
        let solved = solve(text);
        let share = |made: Move| {
            let next = solved.after(made).unwrap();
            next.winning_moves().count() as f64 / next.position().moves().count() as f64
        };
        let least = solved.position().moves().map(share).fold(1.0, f64::min);
        assert!(
            choices(Strength::Perfect, text)
                .into_iter()
                .all(|made| share(made) == least),
            "{text}"
        );
    }
}

#[test]
fn the_weaker_opponents_are_weaker_in_order() {
    let solved = solve("3 4 5");
    let strengths = [100, 85, 50, 0].map(|chance| Strength::percent(chance).unwrap());
    let kept = strengths.map(|strength| {
        choices(strength, "3 4 5")
            .into_iter()
            .filter(|made| solved.after(made.clone()).unwrap().outcome() == Outcome::Loss)
            .count()
    });
    assert!(
        kept[0] == 200
            && (155..190).contains(&kept[1])
            && (80..140).contains(&kept[2])
            && kept[3] < 40,
        "{kept:?}"
    );
}

#[test]
fn a_huge_lost_position_still_gets_a_move() {
    let solved = solve("1000000000000000000 1000000000000000000");
    let made = Opponent::new(Strength::Perfect, 0).choose(&solved).unwrap();
    assert_eq!(made.to, Size::One(999_999_999_999_999_999));
}
