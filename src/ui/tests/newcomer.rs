//! What a newcomer meets first: the first game, the first loss, the first win, and other games.

use super::*;
use crate::ui::cells::theme;

/// The words between the header and the keys.
fn words_on_the_page(tester: &mut Tester) -> usize {
    let screen = tester.screen();
    let lines = Vec::from_iter(screen.lines());
    let words = lines[1..lines.len() - 1]
        .iter()
        .flat_map(|line| line.split(' '));
    words
        .filter(|word| word.contains(char::is_alphabetic))
        .count()
}

#[test]
fn the_first_game_is_homes_rows_with_the_panel_and_few_words_and_no_verdict() {
    for (width, height) in [(80, 24), (160, 48), (40, 12)] {
        let mut player = home().sized(width, height);
        assert_eq!(player.press("enter").piles(), [3, 4, 5]);
        for (keys, after) in [("", "= 3"), ("left", "= 0"), ("down enter space", "after")] {
            player
                .press(keys)
                .shows("XOR")
                .shows(after)
                .hides("┊")
                .hides("can win");
            assert!(words_on_the_page(&mut player) <= 25, "{}", player.screen());
            let frame = player.frame();
            let mut colours = frame.content.iter().map(|cell| Some(cell.fg));
            assert!(!colours.any(|it| it == theme::GOOD.fg || it == theme::BAD.fg));
        }
    }
}

#[test]
fn in_a_tall_window_the_panel_is_under_the_board() {
    let mut player = home().sized(40, 40);
    let last_chip = player.press("enter").place_of_part(2, chip(1));
    assert!(player.place_of("pile 1: 3").y > last_chip.y);
    player.shows("after 0 1 1 = 3");
}

#[test]
fn the_groups_slide_into_place_when_they_are_asked_for_or_taught() {
    let mut asker = Tester::with_motion(Destination::Home);
    asker.press("enter x");
    let mut learner = Tester::with_motion(Destination::Lesson(
        Lesson::named("binary").unwrap().clone(),
    ));
    learner.press("tab tab").screen();
    learner.press("8 enter");
    for viewer in [&mut asker, &mut learner] {
        let mut frames = viewer.film();
        frames.dedup();
        assert!(frames.len() >= 5, "{}", viewer.screen());
        assert_eq!(viewer.app.deadline(), None);
    }
    // The groups are there already at the next stage.
    assert_eq!(asker.press("x").film().len(), 1);
}

#[test]
fn the_view_is_remembered_for_each_game() {
    let mut player = home();
    let in_groups = player.press("enter x").shows("┊").screen();
    assert_eq!(player.press("esc enter").screen(), in_groups);
    player.press("esc g").click("Moore's Nim").hides("┊");
    let chosen = &player.remembered().views;
    assert_eq!(Vec::from_iter(chosen), [(&"nim".into(), &Reveal::Groups)]);
}

#[test]
fn the_first_loss_leads_by_enter_to_the_first_lesson_and_on_to_a_celebrated_win() {
    let mut player = home();
    player.press("enter").play_badly().hides("┊");
    player.shows("You took 1 from pile 1. The way to win was to take 2 from pile 1.");
    player.press("enter").shows("step 1 of 4");
    let is_through = (0..80).any(|_| {
        player.has("The next level is") || {
            let keys = if player.has("w win") {
                "l"
            } else if player.has("t hint") {
                "t t t t enter"
            } else {
                "enter"
            };
            player.wait(1).press(keys);
            false
        }
    });
    assert!(is_through, "{}", player.screen());
    player.wait(1).press("enter").play_perfectly();
    player
        .shows("You did it!")
        .shows("Your first win with no hints");
    player
        .press("enter")
        .play_perfectly()
        .hides("Your first win");
}

#[test]
fn every_other_game_opens_as_itself_with_its_rule_and_an_example_and_can_be_won() {
    for (position, starter) in gallery_games() {
        let start = solve(&position);
        assert!(
            starter == Starter::Ask || start.outcome() == Outcome::Win,
            "{position}"
        );
        if start.position().sizes_are_values() {
            continue;
        }
        let rule = start.position().piles()[0].rule().profile().summary.clone();
        let mut player = Tester::new(Destination::play(start, Rival::PERFECT, starter));
        player
            .shows(&rule)
            .shows("For example, you could")
            .hides("XOR")
            .hides("◆");
        player.press("t t t enter space");
        assert!(
            player.has(&rule) || position.contains('+'),
            "{}",
            player.screen()
        );
        // Chomp has no secret to show.
        let has_a_secret = !position.starts_with("chomp");
        assert_eq!(
            player.follow_hints().has("You win! Here is the"),
            has_a_secret
        );
    }
}

#[test]
fn a_coin_is_picked_and_then_its_square_and_esc_takes_back_half_a_move() {
    let mut player = two_players("dollar 2 5 7 11", Reveal::None);
    player
        .press("right right right")
        .shows("Slide the coin on square 11?");
    player.press("enter left").shows("from square 11 to 9?");
    player.press("esc").shows("Slide the coin on square 11?");
    player
        .press("6")
        .shows("No coin with that number")
        .press("enter 5 enter 1");
    player
        .shows("cannot slide there")
        .press("esc enter left enter");
    player.shows("Player 1 slid the coin from square 5 to 3.");

    let coin = player.place_of_part(0, Part::Label(11));
    player.click_at(coin).shows("from square 11 to 10?");
    player.press("esc esc").shows("Leave this game?");
}

#[test]
fn a_step_is_picked_and_then_the_amount() {
    let mut player = two_players("staircase 2 1 3 4", Reveal::None);
    player
        .press("right up")
        .shows("[step 3]")
        .press("enter up left");
    player
        .shows("Move 3 chips down from step 3?")
        .press("down enter");
    player.shows("moved 2 chips down from step 3.");
}

#[test]
fn moores_piles_are_picked_in_turn() {
    let mut player = two_players("moore:2 3 5 6", Reveal::None);
    player
        .press("down left enter")
        .shows("or pick another pile");
    player
        .press("up")
        .shows("Take 1 from pile 1 and 2 from pile 2?");
    player
        .press("down down")
        .shows("Take 2 from pile 2 and 1 from pile 3?");
    player.press("esc left").shows("Take 3 from pile 2?");
    player.press("enter enter").has_taken(3);
}

#[test]
fn a_token_is_picked_by_where_it_stands() {
    let mut player = two_players("graph:@river 9 8", Reveal::None);
    let is_to_the_right = player.place_of("●8●").x > player.place_of("●9●").x;
    player.press(if is_to_the_right { "right" } else { "down" });
    player.shows("Move the token on 8?").press("enter 6 enter");
    player.shows("moved token 2 from 8 to 6.");

    // A click on a token picks it, though another could move there.
    let mut player = two_players("graph:@river 9 8", Reveal::None);
    let [on_8, on_9] = [8, 9].map(|vertex| player.place_of_part(0, Part::Label(vertex)));
    player
        .hover_at(on_8)
        .click_at(on_8)
        .shows("Move token 2 from 8");
    player.click_at(on_9).hover_at(on_8).click_at(on_8);
    player.shows("moved token 1 from 9 to 8.");
}

#[test]
fn the_arrows_go_along_a_split_row_and_up_and_down_between_rows() {
    let mut player = two_players("kayles 3 2", Reveal::None);
    player.press("right right enter").shows("pin 1 in row 1?");
    player.press("right").shows("pin 1 in row 2?");
    player.press("down").shows("pin 1 in row 3?");
    player.press("up right left").shows("pin 1 in row 1?");

    let mut player = two_players("lasker 4 2", Reveal::None);
    player.press("right").shows("Split row 1?");
    player
        .press("enter right")
        .shows("Split row 1 into 2 and 2?");
}

#[test]
fn rows_that_share_a_line_say_how_to_reach_each_other_and_a_digit_names_one() {
    let mut player = two_players("lasker 6 2", Reveal::None);
    player
        .press("right enter right right enter")
        .shows("↑↓ line")
        .shows("go along this line");
    player.press("3").shows("Knock down pins in row 3?");
    player.press("7").shows("No row with that number");
}

#[test]
fn the_cursor_keeps_its_row_when_an_earlier_row_is_split() {
    let mut player = two_players("kayles 3 4", Reveal::None);
    player.press("2 enter down").shows("in row 3?");
    player.press("u").shows("in row 2?");
    player.press("U").shows("in row 3?");
}

#[test]
fn a_click_on_a_game_that_is_over_does_nothing() {
    let mut player = two_players("nim 3 + turtles 2", Reveal::None);
    player.press("down enter enter");
    let coin = player.place_of_part(1, Part::Label(2));
    player.click_at(coin).shows("Take 1 from pile 1?");
}

#[test]
fn a_digit_after_a_hopeless_number_starts_a_new_one() {
    let mut player = two_players("take:1-3 10", Reveal::None);
    player
        .press("6")
        .shows("can't choose 6")
        .press("3")
        .shows("Take 3 from");
    let mut player = two_players("squares 230", Reveal::None);
    player.press("2 2 5").shows("Take 225 from");
}

#[test]
fn plants_are_counted_from_one() {
    for (position, last) in [
        ("hackenbush:@garden", "plant 3"),
        ("hackenbush:@house", "plant 2"),
    ] {
        two_players(position, Reveal::Binary)
            .shows(last)
            .hides("plant 4");
    }
}

#[test]
fn the_cursor_crosses_a_chessboard_one_square_at_a_time() {
    let mut player = two_players("wythoff 9 6", Reveal::None);
    player.press("left left down").shows("No move goes here");
    player.press("enter").has_taken(0);
    player.press("down down").shows("diagonally 3 squares?");
    player
        .press("right right right right enter")
        .shows("moved the queen down 3 squares.");
}

#[test]
fn a_third_coin_is_picked_from_beside_the_second() {
    let mut player = two_players("mock 6", Reveal::None);
    player
        .press("enter left left left enter left")
        .shows("coins 6, 3 and 2?");
    player.press("right right").shows("coins 6, 4 and 3?");

    let mut player = two_players("turtles 2 5", Reveal::None);
    let tails = player.place_of_part(0, Part::Label(4));
    player.click_at(tails).shows("Coin 4 does not show heads");
}

#[test]
fn a_digit_names_a_pin() {
    two_players("kayles 7", Reveal::None)
        .press("3")
        .shows("down pin 3 in row 1,");
    two_players("dawson 12", Reveal::None)
        .press("12")
        .shows("pin 12 and its neighbour in");
    two_players("dawson 12", Reveal::None)
        .press("2")
        .shows("pin 2 and its neighbours");
    two_players("lasker 7", Reveal::None)
        .press("enter left")
        .shows("down pin 7 in");
}

#[test]
fn a_hint_that_speaks_of_groups_shows_them() {
    home()
        .press("enter t")
        .hides("┊")
        .press("t")
        .shows("┊")
        .shows("group of 2");
}

#[test]
fn home_points_to_a_lesson_that_a_loss_has_led_to() {
    let mut player = home();
    player
        .press("enter")
        .play_badly()
        .press("enter enter down 2 enter enter esc");
    player
        .shows("▸ l Learn to win begun")
        .press("enter enter")
        .shows("step 2 of 4");
}
