//! The games beyond Nim as a player sees them: the disguises, the gallery, and writing a rule.

use jiff::civil::date;

use super::*;
use crate::game::rule_examples;

#[test]
fn the_stages_take_a_disguise_off() {
    for (position, sentence, nim_pile) in [
        ("staircase 2 1 3 4", "The odd steps", "pile 2 1"),
        ("dollar 2 5 7 11", "Pair the coins", "gap 1"),
        ("turtles 2 3 5 8", "Each head is", "▸ coin 2"),
        ("hackenbush:@garden", "A stalk is worth", "▸ plant 1"),
    ] {
        let mut player = two_players(position, Reveal::None);
        player.hides(sentence).hides("Nim 2");
        player.press("x").shows(sentence).hides(nim_pile);
        player.press("x").shows(nim_pile).hides("after");
        player.press("x").shows("XOR").shows("can win from here");
    }
}

#[test]
fn a_tall_staircase_keeps_its_chips_above_its_nim_piles() {
    // Only the staircase itself has a step 6, and only treads that hold chips have room for a name.
    two_players("staircase 6 2 1 2 1 3", Reveal::Sum)
        .shows("step 6")
        .shows("XOR");
}

#[test]
fn a_written_rule_refuses_an_amount_by_what_it_would_leave() {
    two_players("rule:{n-k for k in 1..n/2} 27", Reveal::None)
        .press("2 0")
        .shows("You can't choose 20. That leaves 7, but 27 may become only 26");
}

#[test]
fn misere_play_shows_no_nim_piles_since_they_do_not_decide_it() {
    two_players("misere turtles 2 3 5", Reveal::Sum)
        .sized(120, 30)
        .hides("Nim 3")
        .hides("coin 3")
        .shows("searches every move");
}

#[test]
fn a_second_coin_is_added_by_the_arrows_a_number_or_a_click() {
    let start = || {
        let mut player = two_players("turtles 2 5", Reveal::None);
        player
            .press("right enter")
            .shows("Turn over coin 5? Press Enter to finish");
        player
    };
    start().press("left left").shows("Turn over coins 5 and 3?");
    start().press("left right").shows("Turn over coin 5?");
    start().press("2 enter").shows("wins!");

    let mut player = two_players("turtles 2 5", Reveal::None);
    for _ in 0..2 {
        let head = player.place_of_part(0, Part::Label(5));
        player.hover_at(head).click_at(head);
    }
    player.shows("turned over coin 5.");
}

#[test]
fn a_previewed_head_becomes_the_pile_that_it_brings() {
    two_players("turtles 2 5 9", Reveal::Sum)
        .press("9 enter 7")
        .shows("9→7");
    two_players("mock 6", Reveal::Sum)
        .press("enter 2 enter 3")
        .shows("11→6");
}

#[test]
fn a_drawing_that_does_not_fit_says_so() {
    two_players("hackenbush:@orchard", Reveal::None)
        .sized(32, 10)
        .shows("›");
    two_players("hackenbush:@orchard", Reveal::None)
        .hides("›")
        .hides("↑ more");
}

#[test]
fn moores_panel_counts_each_column() {
    let mut player = two_players("moore:2 3 5 6", Reveal::Sum);
    player.shows("mod 3 [2][2][2]").press("down 2 enter down 3");
    player
        .shows("Take 2 from pile 2 and 3 from pile 3?")
        .shows("after 0 0 0");
}

#[test]
fn fibonacci_nim_says_how_many_may_be_taken() {
    let mut player = two_players("fibonacci 20", Reveal::None);
    player.shows("take at most 19.").hides("13");
    player.press("2 enter").shows("take at most 4.");
    player.press("x x").shows("18 = 13 + 5");
    two_players("fibonacci 9 4 + nim 1", Reveal::None).shows("take at most 4.");
}

#[test]
fn a_kayles_move_names_its_pins() {
    let mut player = two_players("kayles 7", Reveal::None);
    player
        .shows("Knock down pin 1 in row 1?")
        .press("right right right");
    player.shows("Knock down pins 2 and 3 in row 1, leaving rows of 1 and 4?");
}

#[test]
fn what_a_cut_brings_down_falls() {
    let mut player =
        Tester::with_motion(new_game("hackenbush:@garden", Rival::Human, Reveal::None));
    let top_of_stalk = |player: &mut Tester| {
        let screen = player.screen();
        let has_a_joint = |line: &str| line.chars().take(20).any(|c| c == '●');
        screen.lines().position(has_a_joint)
    };
    let standing = top_of_stalk(&mut player);
    let falling = top_of_stalk(player.press("enter").wait_millis(250));
    assert!(
        standing.is_some() && falling > standing,
        "{}",
        player.screen()
    );
    assert_eq!(top_of_stalk(player.wait(1)), None);
}

#[test]
fn the_gallery_has_every_game_with_its_rule_and_plays_it() {
    let mut visitor = home();
    visitor.press("g");
    let mut unseen = Vec::from_iter(
        gallery_games()
            .iter()
            .map(|(it, _)| solve(it).position().clone()),
    );
    for _ in gallery_games() {
        visitor.shows("Whoever").press("enter").shows("You 0 : 0");
        unseen.retain(|position| position != visitor.app.game_drawn().position());
        visitor.press("esc down");
    }
    assert_eq!(unseen, []);
    for title in [
        "Player 1 to move",
        "Player 1 will",
        "Set up a game",
        "Write a rule",
        "Type a rule",
        "Explore",
    ] {
        visitor.press("enter").shows(title).press("esc down");
    }
}

#[test]
fn enter_opens_a_game_while_the_gallerys_picture_is_moving() {
    let mut visitor = Tester::with_motion(Destination::Gallery);
    visitor.screen();
    visitor.wait_millis(1_300).screen();
    visitor.wait_millis(100).press("enter").shows("Your move.");
}

#[test]
fn the_gallerys_picture_plays_one_game_and_then_rests() {
    let mut visitor = Tester::with_motion(Destination::Gallery);
    let at_rest = visitor.screen();
    assert_ne!(visitor.wait(2).wait(1).screen(), at_rest);
    for _ in 0..20 {
        visitor.wait(2);
    }
    assert_eq!(visitor.screen(), at_rest);
    assert_eq!(visitor.app.deadline(), None);
}

#[test]
fn the_daily_puzzle_introduces_another_game_and_keeps_its_rules_in_view() {
    let mut player = Tester::new(Destination::Daily(date(2027, 1, 1)));
    player.answer_the_puzzle(true).press("enter");
    player
        .shows("New: Turning Turtles.")
        .shows("In this example:");
    player
        .press("enter")
        .shows("Turn over a coin")
        .shows("Each head is a Nim pile.");
    player.press("enter").shows("Choose your move first");
}

#[test]
fn a_move_is_previewed_and_then_leaves_pieces_that_are_nim_piles() {
    let mut game = Tester::against(Rival::Human, Starter::Me, "vertices:@grid");
    game.shows("{1-15} = Nim 3").click("( 8)").shows("[ 8]");
    for neighbour in ["× 3×", "× 7×", "× 9×", "×13×"] {
        game.shows(neighbour);
    }
    game.click("[ 8]").hides("( 7)");
    game.shows("{1,2,6,11,12} = Nim 3")
        .shows("{4,5,10,14,15} = Nim 3");
    game.press("6 enter")
        .shows("{2} = Nim 1")
        .shows("{12} = Nim 1");
}

#[test]
fn the_form_drops_piles_that_were_suggested_for_another_rule() {
    let mut form = home();
    form.press("g s down vertices:@ring enter x")
        .shows("{1-11} = Nim");
}

#[test]
fn the_xor_steps_reach_the_chosen_pile_past_many_pieces() {
    let position = "vertices:@grid 1 3 5 7 9 11 13 15 + nim 6";
    let mut board = Tester::new(Destination::Explore(solve(position))).sized(160, 48);
    board.press("down").shows("0 xor 6 = 6");
}

fn editor_with(text: &str) -> Tester {
    let mut user = Tester::new(Destination::OwnRule(None));
    user.send(Event::Paste(text.into()));
    user
}

#[test]
fn the_strip_follows_each_key() {
    let mut user = home();
    user.press("g r").shows("mover L L W L W W W L");
    user.press("n-1")
        .shows("mover L W L W L")
        .shows("value 0 1 0 1");
    user.press(";n-2")
        .shows("mover L W W L W W")
        .shows("Period 3, proved");
    user.press("enter").shows("n-1;n-2").shows("Your move");
}

#[test]
fn a_pattern_that_is_only_seen_is_called_that() {
    editor_with("n-k for k in 1..min(n, 3)")
        .shows("Period 4 is seen from pile 0 to 300, but not")
        .shows("proved.");
    editor_with("n-k for k in 1..n/2").shows("No period is proved");
}

#[test]
fn a_mistake_is_pointed_at_and_tab_mends_it() {
    let mut user = editor_with("n-2k for k in 1..3");
    assert_eq!(user.place_of("n-2k").x + 3, user.place_of("▴").x);
    user.shows("Write * to multiply")
        .press("tab")
        .hides("Write *")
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
    user.press("down").shows("Rule n-k for k in 1..n/2");
    user.press("up").shows("Rule n-5");
}

#[test]
fn plain_words_are_offered_as_a_rule_which_is_then_said_back() {
    let mut user = editor_with("Take 1 or 3");
    user.shows("changes it to n-1; n-3").press("enter");
    user.shows("A pile of 21 may become 20 or 18.")
        .press("enter");
    user.shows("Your move");
}

#[test]
fn every_example_is_charted_with_its_question_and_can_be_won() {
    for (presses, example) in rule_examples().enumerate() {
        let mut user = Tester::new(Destination::OwnRule(None));
        user.size = (160, 48).into();
        user.press(&"down ".repeat(presses));
        user.shows(&example.question).shows(" may ").press("enter");
        user.follow_hints().shows("You win");
    }
}

#[test]
fn a_rule_of_two_numbers_has_a_grid_of_its_traps() {
    let mut user = editor_with("(a,b): (a-1,b); (a,b-1); (a-1,b-1)");
    user.shows("(7,5) may become (6,5), (6,4) or (7,4).")
        .shows("2 ◆ · ◆ · ◆ · ◆")
        .shows("1 · · · · · · ·");
    user.press(";(b,a)").shows("closes a cycle");
}

#[test]
fn a_coin_rule_and_a_rule_of_three_numbers_change_a_pile_on_the_analysis_board() {
    let mut user = Tester::new(Destination::Explore(solve("turtles 2 5")));
    user.press("r coins:none;n-1 enter")
        .shows("coins:{none;n-1} 2 5");
    user.press("r")
        .shows("Rule coins: none;n-1")
        .press("esc c r");
    user.press("(a,b,c):(a-1,b,c+1) enter")
        .shows("(a-1,b,c+1)} 1 3 4");
}

#[test]
fn a_move_of_exactly_three_coins_is_picked_a_coin_at_a_time() {
    let start = solve("coins:{a, b for a in 1..n-1 for b in 1..a-1} 3 5 8");
    for (keys, heads) in [
        ("8 enter 5 enter 3 enter", "none"),
        ("8 enter 6 enter 1 enter", "1 3 5 6"),
        ("8 enter 2 enter enter", "2 3 5 7"),
    ] {
        let mut user = Tester::new(Destination::play(start.clone(), Rival::Human, Starter::Me));
        user.press(keys).screen();
        assert_eq!(user.app.game_drawn().position().piles()[0].written(), heads);
    }
}

#[test]
fn numbers_that_outgrow_the_board_are_still_drawn() {
    for text in [
        "rule:{(a,b): (a*1000,b-1); (a,b-1)} 5 5",
        "rule:{(a,b,c): (a-1,b*1000,c); (a-1,b,c+1)} 4 1 1",
        "rule:{n-1 of 1 if n > 2; n/2 of 2 if n > 2} 1000",
    ] {
        let mut user = Tester::new(Destination::play(solve(text), Rival::Human, Starter::Me));
        user.press("x x x").follow_hints().shows("wins!");
        user.document();
    }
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
