//! Writing a rule, and playing it.

use super::{Tester, solve};
use crate::ui::{Destination, Event};

fn editor_with(text: &str) -> Tester {
    let mut user = Tester::new(Destination::OwnRule);
    user.send(Event::Paste(text.into()));
    user
}

#[test]
fn the_strip_follows_each_key() {
    let mut user = Tester::new(Destination::Home);
    user.press("o").shows("mover L L W L W W W L");
    user.press("n-1")
        .shows("mover L W L W L")
        .shows("value 0 1 0 1");
    user.press(";n-2")
        .shows("mover L W W L W W")
        .shows("Period 3, proved");
    user.press("enter")
        .shows("n-1;n-2")
        .shows("You can win from here");
}

#[test]
fn a_pattern_that_is_only_seen_is_called_that() {
    editor_with("n-k for k in 1..min(n, 3)").shows("Not proved: period 4, seen from pile 0 to 300");
    editor_with("n-k for k in 1..n/2").shows("No period is proved");
}

#[test]
fn a_slip_is_pointed_at_and_tab_mends_it() {
    let mut user = editor_with("n-2k for k in 1..3");
    assert_eq!(user.place_of("n-2k").x + 3, user.place_of("▴").x);
    user.press("enter").shows("A product needs its sign");
    user.press("tab")
        .hides("A product")
        .shows("may become 18, 16 or 14");
}

#[test]
fn a_rule_that_could_go_on_for_ever_says_where() {
    editor_with("n-k for k in 0..3")
        .shows("With n = 1, k = 0")
        .press("enter")
        .shows("Write a rule");
}

#[test]
fn a_rule_that_fails_only_for_larger_piles_is_charted_with_a_warning() {
    editor_with("n-1; n if n == 70")
        .shows("mover L W L")
        .shows("With n = 70");
}

#[test]
fn what_was_typed_comes_round_after_the_examples() {
    let mut user = editor_with("n-5");
    user.press("down").shows("become n-k for k in 1..n/2");
    user.press("up").shows("become n-5");
}

#[test]
fn on_the_analysis_board_it_changes_one_pile_and_keeps_the_convention() {
    let mut user = Tester::new(Destination::Explore(solve("misere 3 9")));
    user.press("down r")
        .shows("last move loses")
        .press("n/2 enter");
    user.shows("misere nim 3 + rule:{n/2} 9");
    user.press("r ;n-1 enter").shows("rule:{n/2;n-1} 9");
}
