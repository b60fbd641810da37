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
    let mut seen = HashSet::new();
    let mut checksum = 0_u64;
    for day in date(2026, 12, 1).series(1.day()).take(3_700) {
        let puzzle = Vec::from_iter(positions(day, None).iter().map(piles));
        assert_eq!(Vec::from_iter(puzzle.iter().map(Vec::len)), [2, 3, 3, 4, 5]);
        for piles in &puzzle {
            assert_ne!(piles.iter().fold(0, |xor, pile| xor ^ pile), 0, "{day}");
        }
        for pile in puzzle.concat() {
            checksum = checksum.wrapping_mul(37).wrapping_add(pile);
        }
        assert!(seen.insert(puzzle), "{day}");
    }
    // Friends with different releases must have the same puzzle, so this must never change.
    assert_eq!(checksum, 5_302_095_330_482_811_167);
}

#[test]
fn from_their_first_day_the_guests_take_turns_and_can_be_won() {
    assert!(guest(FIRST_GUEST - 1.day()).is_none() && guest(Date::MIN).is_none());
    let mut rules = HashSet::new();
    let mut seen = HashSet::new();
    let mut checksum = 0_u64;
    for day in FIRST_GUEST.series(1.day()).take(1_100) {
        let dealt = &positions(day, guest(day))[GUESTS_PLACE];
        assert!(dealt.winning_moves().next().is_some(), "{day}");
        rules.insert(dealt.position().piles()[0].rule().to_string());
        seen.insert(dealt.position().to_string());
        for byte in dealt.position().to_string().bytes() {
            checksum = checksum.wrapping_mul(37).wrapping_add(byte.into());
        }
    }
    assert_eq!(rules.len(), 11);
    assert!(seen.len() > 500, "{}", seen.len());
    // This must never change either.
    assert_eq!(checksum, 2_978_905_930_857_113_751);
}

#[test]
fn some_days_are_pinned() {
    let days = [
        TODAY,
        date(2028, 2, 29),
        date(2036, 12, 31),
        Date::MIN,
        Date::MAX,
    ];
    let lines = days.map(|day| {
        let puzzle = positions(day, guest(day));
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
