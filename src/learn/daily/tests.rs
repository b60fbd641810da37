use std::collections::HashSet;

use jiff::ToSpan;
use jiff::civil::date;

use super::*;
use crate::text::join;

const TODAY: Date = date(2027, 1, 1);

fn piles(solved: &Solved) -> Vec<u64> {
    let piles = solved.position().piles().iter();
    piles.map(|pile| pile.chips()).collect()
}

#[test]
fn every_day_of_ten_years_has_a_puzzle_of_its_own_that_rises_and_can_be_won() {
    let (mut puzzles, mut guests, mut guest_rules) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    for day in date(2026, 12, 1).series(1.day()).take(3_700) {
        let mut dealt = positions(day);
        let guest = dealt.remove(GUESTS_PLACE);
        assert!(guest.winning_moves().next().is_some(), "{day}");
        guest_rules.insert(guest.position().piles()[0].rule().to_string());
        guests.insert(guest.position().to_string());

        let puzzle = Vec::from_iter(dealt.iter().map(piles));
        assert_eq!(Vec::from_iter(puzzle.iter().map(Vec::len)), [2, 3, 4, 5]);
        for piles in &puzzle {
            assert_ne!(piles.iter().fold(0, |xor, pile| xor ^ pile), 0, "{day}");
        }
        assert!(puzzles.insert(puzzle), "{day}");
    }
    assert_eq!(guest_rules.len(), 11);
    assert!(guests.len() > 1_000, "{}", guests.len());
}

/// On every machine. A release that deals otherwise may change the snapshot.
#[test]
fn a_date_gives_everyone_the_same_puzzle() {
    let days = [
        TODAY,
        date(2028, 2, 29),
        date(2036, 12, 31),
        Date::MIN,
        Date::MAX,
    ];
    let lines = days.map(|day| {
        let puzzle = positions(day);
        let positions = puzzle.iter().map(Solved::position);
        format!("{day}: {}", join(positions, ", "))
    });
    insta::assert_snapshot!(lines.join("\n"));
}

/// With the puzzle finished on each of these days from [`TODAY`].
fn calendar(offsets: &[i64]) -> Calendar {
    let mut calendar = Calendar::default();
    for offset in offsets {
        for number in 1..=POSITIONS {
            calendar.note(TODAY + offset.days(), number, number != 3);
        }
    }
    calendar
}

#[test]
fn a_streak_waits_for_today_and_outlasts_any_change_of_clock() {
    for (finished, streak) in [
        (&[][..], 0),
        (&[-2, -1, 0], 3),
        (&[-3, -2, -1], 3),
        (&[-4, -3, -2], 0),
        (&[-3, -1, 0], 2),
        // After a journey west, or with the clock set back.
        (&[-1, 0, 1], 3),
        (&[2, 3], 2),
        (&[1, 0, -1, 0], 3),
        // A clock that was once years ahead.
        (&[-1, 2_000, 0], 2),
    ] {
        assert_eq!(calendar(finished).streak(TODAY), streak, "{finished:?}");
    }
    assert_eq!(calendar(&[0]).streak(Date::MAX), 0);
}

#[test]
fn only_the_first_answer_counts_and_only_a_finished_day() {
    let mut calendar = Calendar::default();
    for (number, correct) in [(1, false), (1, true), (3, true), (0, true), (6, true)] {
        calendar.note(TODAY, number, correct);
    }
    assert_eq!(calendar.marks(TODAY), [false, false, true]);
    assert_eq!(calendar.streak(TODAY), 0);
}

#[test]
fn the_line_to_share_has_the_marks_and_the_streak() {
    let calendar = calendar(&[-1, 0]);
    assert_eq!(
        Puzzle::of(TODAY, TODAY, &calendar).share(&calendar),
        "nimsum 2027-01-01 ✓✓✗✓✓ 4/5, 2-day streak"
    );
}
