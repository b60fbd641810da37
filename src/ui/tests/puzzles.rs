//! Rated puzzles, mistakes and the rush, on screen.

use super::*;
use crate::learn::puzzle::{PuzzlePlan, Source};

impl Tester {
    /// Answers the puzzle that is showing, after any introduction.
    pub(super) fn answer_the_puzzle(&mut self, correct: bool) -> &mut Self {
        for _ in 0..6 {
            if self.has("Enter try one") || self.has("Enter continue") {
                self.press("enter");
            }
        }
        self.screen();
        let solved = Solved::new(self.app.game_drawn().position().clone()).unwrap();
        let made = solved
            .position()
            .moves()
            .find(|made| solved.wins(made) == correct);
        let typed = crate::game::typed_move(solved.position(), &made.unwrap());
        self.now += BETWEEN_ENTERS;
        self.send(Event::Line(typed))
    }
}

pub fn rated() -> Tester {
    Tester::new(Destination::Puzzles(PuzzlePlan::default()))
}

#[test]
fn a_miss_lowers_the_rating_at_once_and_is_played_out_and_explained() {
    let mut player = rated();
    let piles = player.shows("rating 1000").piles();
    player
        .answer_the_puzzle(false)
        .shows("Not quite. You took")
        .shows(", and the computer took")
        .shows("(-");
    assert!(matches!(
        player.saved()[..],
        [Record::Dealt { .. }, Record::Puzzle { correct: false, .. }]
    ));
    assert_ne!(player.piles(), piles);
    player.press("enter").shows("Here is the way to win.");
    assert_eq!(player.piles(), piles);
    player.press("enter").shows("Find a winning move.");
}

#[test]
fn a_game_is_introduced_once_before_it_is_asked() {
    let mut player = rated();
    for _ in 0..3 {
        player
            .hides("New:")
            .answer_the_puzzle(true)
            .shows("Correct.")
            .press("enter");
    }
    player
        .shows("New: Misère Nim.")
        .shows("How to win:")
        .hides("Find a winning move.");
    // The puzzle waits, and so does its introduction.
    let mut next = player.next_run();
    next.press("z down enter")
        .shows("New: Misère Nim.")
        .press("enter")
        .shows("last chip loses");
    next.answer_the_puzzle(true).shows("4 in a row");
    assert!(
        next.saved()
            .iter()
            .any(|it| matches!(it, Record::Introduction { id, .. } if id == "misere"))
    );
}

#[test]
fn a_win_that_was_missed_in_a_game_waits_until_it_is_solved() {
    let mut player = Tester::play("3 4 5");
    player.press("1 enter space u");
    let mut next = player.next_run();
    next.press("z")
        .shows("1 to solve")
        .press("down down down enter");
    assert_eq!(next.shows("You missed this one before").piles(), [3, 4, 5]);
    next.answer_the_puzzle(false)
        .press("enter enter")
        .shows("1 mistake still to solve");
    next.press("enter enter")
        .answer_the_puzzle(true)
        .press("enter")
        .shows("No mistakes are waiting.");
    let plan = PuzzlePlan {
        source: Source::Mistakes,
        count: None,
    };
    Tester::new(Destination::Puzzles(plan)).shows("All clear");
}

#[test]
fn a_rush_grows_harder_and_ends_with_the_third_miss() {
    let mut player = Tester::new(Destination::Rush);
    let first: u64 = player.piles().iter().sum();
    for _ in 0..12 {
        player.wait(2).answer_the_puzzle(true);
    }
    assert!(player.piles().iter().sum::<u64>() > 3 * first);
    player.next_run().press("z").shows("best 12");
    player
        .answer_the_puzzle(false)
        .shows("♥♥♡")
        .answer_the_puzzle(false)
        .answer_the_puzzle(false);
    player
        .shows("You are out of lives.")
        .shows("12 solved, 3 missed, time 0:26")
        .press("enter c")
        .shows("Copied.");
    player
        .press("r")
        .wait(9)
        .shows("4 behind")
        .wait(171)
        .shows("Time is up. Your best is 12");
    player
        .next_run()
        .press("z")
        .shows("best 12")
        .shows("3 to solve");
}

#[test]
fn a_students_own_position_is_not_kept_while_the_teacher_hides_answers() {
    let mut room = super::class::TestClass::new(&["ada"]);
    room.press(1, "p 1 enter space esc z")
        .shows("Your mistakes")
        .hides("to solve");
}
