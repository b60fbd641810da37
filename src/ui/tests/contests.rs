//! Clocks and matches: against the computer, at one keyboard, and with a friend elsewhere.

use rand::SeedableRng;

use super::class::TestClass;
use super::rooms::hosting_on_terms;
use super::*;
use crate::ai::SeededRng;
use crate::learn::{Conditions, Match};
use crate::play::Contest;
use crate::ui::capabilities::Controls;

const HOST: usize = 0;
const FRIEND: usize = 1;

fn terms(clock: Option<u32>, wins: Option<u32>) -> Contest {
    Contest { clock, wins }
}

pub fn contest(position: &str, rival: Rival, contest: Contest) -> Tester {
    let conditions = Conditions {
        contest,
        ..Conditions::new(rival, Starter::Ask, Reveal::None)
    };
    let played = Match::new(
        solve(position),
        conditions,
        &mut SeededRng::seed_from_u64(1),
    );
    Tester::new(Destination::Contest(played))
}

fn results(player: &Tester) -> Vec<bool> {
    let won = |record: &&Record| match record {
        Record::Game { won, .. } => Some(*won),
        _ => None,
    };
    player.saved().iter().filter_map(won).collect()
}

#[test]
fn a_match_deals_fresh_piles_until_one_side_has_enough_wins() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(None, Some(2)));
    let mut starts = vec![player.piles()];
    player
        .play_perfectly()
        .shows("You 1, Computer 0")
        .press("enter");
    starts.push(player.piles());
    player
        .press("n")
        .shows("Resign this game?")
        .press("y")
        .shows("You resigned.");
    player
        .press("esc")
        .shows("Leave this contest?")
        .press("esc enter");
    starts.push(player.piles());
    player.play_perfectly().shows("You win the match, 2 to 1!");
    assert_eq!(results(&player), [true, false, true]);
    assert!(
        starts[0] != starts[1] && starts[1] != starts[2],
        "{starts:?}"
    );
    player
        .press("enter")
        .shows("You 0 : 0 Computer")
        .shows("Who goes first?");
}

#[test]
fn a_contest_has_no_hint_no_undo_and_no_panel() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(Some(60), None));
    player
        .press("t x e 1 t x e")
        .hides("Hint")
        .hides("XOR")
        .shows("Your move");
    player.press("1 enter space");
    let piles = player.piles();
    assert_eq!(player.press("u r").piles(), piles);
}

#[test]
fn the_clock_runs_from_the_choice_and_only_on_your_turn() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(Some(10), None));
    player
        .shows("0:10")
        .wait(3)
        .shows("0:07")
        .press("2")
        .wait(1)
        .shows("0:07");
    player.wait(6).shows("0:01").shows("Your move");
    player.wait(1).shows("You ran out of time.");
    assert_eq!((results(&player), player.kept()), (vec![false], None));
}

#[test]
fn a_move_that_comes_too_late_is_not_made() {
    let mut player = contest("5", Rival::PERFECT, terms(Some(10), None));
    player.press("1 5").now += Duration::from_secs(11);
    player
        .press("enter")
        .shows("You ran out of time.")
        .has_taken(0);
}

#[test]
fn the_clock_stops_out_of_sight_except_against_a_person() {
    for (rival, left) in [(Rival::PERFECT, "0:30"), (Rival::Human, "0:10")] {
        let mut player = contest("7 9 11 12", rival, terms(Some(30), None));
        player
            .press("?")
            .wait(20)
            .press("esc")
            .shows(&format!("{left} ·"));
    }
}

#[test]
fn a_board_whose_clock_has_stopped_does_not_show_around_the_help() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(Some(30), None)).sized(160, 48);
    player
        .shows("Who goes first?")
        .press("?")
        .hides("Who goes first?")
        .hides("█");
}

#[test]
fn a_match_goes_on_in_the_next_run_with_its_score_and_its_clock() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(Some(60), Some(3)));
    player.play_perfectly().press("enter").wait(15);
    let piles = player.piles();
    let mut next = player.next_run();
    // The home screen does not show the piles while their clock is stopped.
    next.shows("...")
        .press("c")
        .shows("0:45 · You 1 : 0")
        .shows("Who goes first?");
    assert_eq!(next.piles(), piles);
}

#[test]
fn two_players_take_turns_to_choose_and_each_has_a_clock() {
    let mut players = contest("3 4 5", Rival::Human, terms(Some(10), Some(2)));
    players
        .shows("Player 1 chooses.")
        .wait(4)
        .press("2")
        .shows("Player 2 to move");
    players
        .shows("0:10 ·")
        .press("1 enter")
        .shows("0:06 ·")
        .wait(6);
    players
        .shows("Player 1 ran out of time.")
        .press("enter")
        .shows("Player 2 chooses.");
    players
        .press("1")
        .shows("Player 2 to move")
        .press("1 enter")
        .wait(10);
    players.shows("Player 2 wins the match, 2 to 0!");
}

#[test]
fn the_review_has_each_moves_time_and_where_the_win_changed_hands() {
    let mut player = contest("1 3", Rival::PERFECT, terms(Some(60), None));
    player
        .wait(2)
        .press("1")
        .wait(5)
        .press("1 enter")
        .wait(1)
        .press("v");
    player
        .shows("1✗ 5s")
        .shows("You chose to go first, after 2.0 s. That was the winning side.")
        .shows("The win changed hands at move 1.");
}

/// Lets time go by for the server and for everyone.
fn pass(room: &mut TestClass, seconds: u64) {
    room.class.uptime += Duration::from_secs(seconds);
    for (_, person) in &mut room.people {
        person.wait(seconds);
    }
    room.settle();
}

#[test]
fn friends_start_when_both_are_ready_and_the_server_keeps_their_clocks() {
    let mut room = hosting_on_terms("7 9 11 12", terms(Some(20), Some(2)), &["bo"]);
    room.press(HOST, "enter")
        .shows("Waiting for bo to be ready.");
    pass(&mut room, 100);
    room.press(FRIEND, "enter")
        .shows("Who goes first?")
        .shows("0:20 ·");
    pass(&mut room, 5);
    room.press(FRIEND, "1 1 enter ?");
    pass(&mut room, 19);
    room.press(HOST, "1 enter");
    // The friend's clock runs on under the help.
    pass(&mut room, 15);
    room.press(HOST, "")
        .shows("bo ran out of time.")
        .shows("You 1, bo 0");
    room.press(HOST, "v")
        .shows(" 19s")
        .shows("bo chose to go first, after 5.0 s")
        .shows("bo ran out of time. That turn took 15.0 s.");
    room.press(HOST, "esc enter");
    room.press(FRIEND, "esc enter").shows("ada is choosing");
    room.press(HOST, "2");
    room.class.uptime += Duration::from_secs(21);
    room.press(FRIEND, "1 enter")
        .shows("You ran out of time.")
        .shows("ada wins the match, 2 to 0!");
}

#[test]
fn a_series_can_become_a_match_and_a_friend_in_plain_mode_has_no_clock() {
    let mut room = hosting_on_terms("3 4 5", Contest::default(), &["bo"]);
    room.press(HOST, "m enter")
        .shows("1:00 on the clock")
        .press("enter");
    room.settle();
    room.people[FRIEND].1.app.set_controls(Controls::Lines);
    room.press(FRIEND, "enter");
    pass(&mut room, 100);
    room.press(HOST, "").shows("bo is choosing").hides("0:00");
}

#[test]
fn the_clock_runs_in_view_behind_the_question_of_resigning() {
    let mut player = contest("7 9 11 12", Rival::PERFECT, terms(Some(30), None));
    player
        .press("n")
        .wait(10)
        .shows("Resign this game?")
        .shows("0:20 ·");
}

#[test]
fn a_friend_who_takes_over_starts_a_fresh_contest() {
    let mut room = hosting_on_terms("7 9 11 12", terms(Some(20), None), &["bo", "cy"]);
    room.press(HOST, "enter");
    room.press(FRIEND, "enter");
    pass(&mut room, 15);
    room.press(HOST, "o down enter")
        .shows("when you are ready")
        .shows("cy 0");
}

#[test]
fn a_friend_can_resign_and_loses_no_time_by_coming_back_in_plain_mode() {
    let mut room = hosting_on_terms("7 9 11 12", terms(Some(20), Some(2)), &["bo"]);
    room.press(HOST, "enter");
    room.press(FRIEND, "enter");
    room.press(FRIEND, "1");
    room.people[FRIEND].1.app.set_controls(Controls::Lines);
    pass(&mut room, 1);
    pass(&mut room, 100);
    room.press(HOST, "")
        .shows("There is no clock")
        .shows("for bo to move");
    room.press(FRIEND, "n y");
    room.press(HOST, "").shows("bo resigned.");
}
