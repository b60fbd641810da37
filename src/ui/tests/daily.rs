//! The daily puzzle on screen.

use jiff::civil::date;
use jiff::tz::Offset;

use super::*;

/// Noon on 1 January 2027, in UTC. The puzzle begins with `5 6` and `2 5 1`.
const NOON: Duration = Duration::from_secs(1_798_804_800);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn at(time: Duration, mut player: Tester) -> Tester {
    player.app.set_wall_clock(time);
    player
}

#[test]
fn each_position_has_one_try_even_across_runs_and_a_streak_grows() {
    let mut player = at(NOON, Tester::new(Destination::Home));
    player
        .press("z")
        .hides("XOR")
        .press("down 1 enter")
        .shows("Correct.");
    player
        .press("enter 1 enter")
        .shows("To win, take 2 from pile 2");

    let mut player = at(NOON, player.next_run());
    player.press("z").shows("✓ ✗ ○ ○ ○ Up to half");
    player
        .press(&"1 enter enter ".repeat(3))
        .shows("Day 1 of a streak");
    player.press("esc").shows("1/5, streak 1").press("z c");
    let copied = |effect: &Effect| matches!(effect, Effect::Copy(line) if line == "nimsum 2027-01-01 ✓✗✗✗✗ 1/5");
    assert!(player.effects.iter().any(copied));

    let mut player = at(NOON + DAY, player);
    player.press("esc").shows("new, streak 1");
    player
        .press("z")
        .press(&"right enter enter ".repeat(2))
        .shows("Mock Turtles")
        .press("right enter enter enter")
        .press(&"right enter enter ".repeat(2))
        .shows("2 days in a row");
}

#[test]
fn another_day_is_practice_and_saves_nothing() {
    let mut player = Tester::new(Destination::Daily(date(2027, 1, 1)));
    player
        .press(&"right enter enter ".repeat(5))
        .shows("0/5 (practice)");
    assert!(player.saved().is_empty());
}

#[test]
fn the_day_is_the_local_one_and_a_puzzle_keeps_its_day_past_midnight() {
    let mut context = context();
    context.history = History::of(Vec::new(), TimeZone::fixed(Offset::constant(13)));
    let mut player = at(NOON, Tester::in_context(Destination::Home, context));
    player.press("z").shows("Saturday 2 January 2027");
    let mut player = at(NOON + DAY, player);
    player.press("1 enter");
    assert!(matches!(player.saved()[..], [Record::Daily { day, .. }] if *day == date(2027, 1, 2)));
}

#[test]
fn a_word_typed_at_the_board_does_not_use_up_the_try() {
    let mut player = at(NOON, Tester::new(Destination::Home));
    player
        .press("z six")
        .shows("type the amount")
        .press("enter");
    assert!(player.saved().is_empty());
    player.press("down 1 enter").shows("Correct.");
}

#[test]
fn a_double_tap_or_click_answers_no_position_that_was_not_seen() {
    let mut player = at(NOON, Tester::new(Destination::Home));
    player.press("z").wait_millis(170).press("enter");
    player
        .wait(5)
        .press("enter")
        .shows("Choose your move first");
    player.press("down 1 enter").shows("Correct.");
    player.press("enter").wait_millis(170).press("enter");
    let chip = player.place_of_part(
        0,
        Part::Chip {
            stack: 0,
            amount: 1,
        },
    );
    player.hover_at(chip).click_at(chip).press("enter");
    assert_eq!(player.saved().len(), 1);
    player.wait(1).hover_at(chip).click_at(chip);
    assert_eq!(player.saved().len(), 2);
}
