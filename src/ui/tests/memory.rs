//! What lasts from one run to the next, and what a lost game has to say.

use super::*;
use crate::play::presets;

#[test]
fn every_preset_is_continued_just_as_it_was_left() {
    for preset in presets() {
        let mut player = Tester::against(Rival::Casual, Starter::Computer, &preset.position);
        player.press("space x x").shows("Your move");
        let mut next = player.next_run();
        next.shows("▸ c Continue").press("enter").shows("(casual)");
        // The footer names the next reveal stage.
        assert_eq!(next.screen().lines().last(), player.screen().lines().last());
        assert_eq!(next.app.game_drawn(), player.app.game_drawn());
    }
}

#[test]
fn a_continued_game_can_be_undone_and_is_forgotten_once_it_ends() {
    let mut player = Tester::play("3 4 5").press("2 enter space").next_run();
    assert_eq!(player.press("enter u").piles(), [3, 4, 5]);
    player.play_perfectly().press("esc").hides("Continue");
    player.next_run().hides("Continue").shows("won 1, lost 0");
}

#[test]
fn only_a_game_against_the_computer_with_a_move_in_it_is_kept() {
    let mut player = Tester::new(Destination::Home);
    player.press("1 esc").hides("Continue");
    let kept = player.press("1 enter space esc y").kept();
    assert!(kept.is_some());
    player.press("5 esc 2 2 space esc t enter enter esc y w right right esc");
    assert_eq!(player.kept(), kept);
}

#[test]
fn the_score_lasts_and_an_undone_loss_counts_once() {
    let mut player = Tester::against(Rival::Perfect, Starter::Computer, "3 5 6");
    player.press("space").play_badly().press("u u u u");
    let mut next = player.next_run();
    next.press("enter").play_perfectly().shows("You 0 : 1");
    next.press("n").play_perfectly().shows("You 1 : 1");
}

#[test]
fn play_is_the_classic_game_until_that_has_been_won() {
    let mut player = Tester::new(Destination::Home);
    assert_eq!(player.press("enter").piles(), [3, 4, 5]);
    assert_ne!(
        player.play_perfectly().press("esc enter").piles(),
        [3, 4, 5]
    );
}

#[test]
fn home_is_drawn_before_the_records_are_read_and_counts_each_once() {
    let earlier = Tester::play("1").press("enter").saved()[0].clone();
    let mut context = context();
    context.history = History::lazy(move || vec![earlier], TimeZone::UTC);
    let mut player = Tester::in_context(Destination::Home, context);
    player.app.forbid_motion();
    player.hides("★").press("1").play_badly().shows("You 1 : 1");
    player.press("esc").shows("★ 0 of 150");
}

#[test]
fn a_game_is_not_called_kept_once_saving_has_failed() {
    let (words, is_saving) = ("No room.".into(), false);
    let news = Event::Saving { words, is_saving };
    let mut player = Tester::play("3 4 5");
    player
        .press("enter space esc")
        .shows("It is kept")
        .press("n");
    player.app.handle(news, player.now);
    player
        .shows("No room.")
        .press("esc")
        .shows("may not be saved");
}

#[test]
fn a_loss_shows_the_move_that_lost_and_opens_its_lesson() {
    let mut player = Tester::play("1 3");
    player
        .press("down 2 enter space")
        .hides("lost it")
        .play_perfectly();
    player.press("r").play_badly();
    player.shows("You chose to take 1 from pile 1. To win: take 2 from pile 2.");
    player
        .shows("1→0")
        .press("b")
        .shows("Two piles: mirror step 1");
}

#[test]
fn a_wrong_choice_of_side_is_named_and_a_retry_asks_again() {
    let mut player = Tester::against(Rival::Perfect, Starter::Ask, "1 2 3");
    player.press("1").play_badly().shows("Your choice of side");
    player
        .shows("go second")
        .press("r 2 space")
        .follow_hints()
        .shows("You win!");
    Tester::play("1 1")
        .press("enter space")
        .shows("You made no mistake")
        .hides("lesson");
}

#[test]
fn going_back_to_an_earlier_game_does_not_replace_the_one_that_was_left() {
    let mut player = Tester::play("9 10 12");
    let left = player.press("enter space e p enter space").kept();
    assert_eq!(player.press("esc y esc down").kept(), left);
}

#[test]
fn giving_up_a_chapters_last_level_is_one_loss_even_if_another_window_has_displaced_it() {
    let level = crate::learn::ladder::Level::numbered(25).unwrap();
    for is_displaced in [false, true] {
        let mut player = Tester::new(Destination::Level(level));
        player.press("1 enter space");
        if is_displaced {
            player.app.handle(Event::Work(Box::default()), player.now);
        }
        player.press("n").shows("That counts as a").press("y");
        assert!(matches!(
            player.saved()[..],
            [Record::Level { stars: 0, .. }]
        ));
    }
}

#[test]
fn a_new_try_counts_the_wins_in_a_row_that_another_window_has_saved() {
    let level = crate::learn::ladder::Level::numbered(25).unwrap();
    let mut player = Tester::new(Destination::Level(level));
    player.shows("game 1 of 3");
    let (at, id, stars) = (0, level.id.clone(), 3);
    let work = crate::learn::Work {
        records: vec![Record::Level { at, id, stars }],
        ..Default::default()
    };
    player.app.handle(Event::Work(work.into()), player.now);
    player.shows("game 2 of 3");
}
