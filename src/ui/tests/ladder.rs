//! The ladder and its levels, by keys and by mouse.

use super::*;
use crate::learn::ladder::levels;

impl Tester {
    /// The stars of each try so far.
    fn stars(&self) -> Vec<usize> {
        let tries = self.saved().into_iter().filter_map(|record| match record {
            Record::Level { stars, .. } => Some(*stars),
            _ => None,
        });
        tries.collect()
    }

    /// Takes one chip at every turn.
    pub(super) fn play_badly(&mut self) -> &mut Self {
        let has_lost = (0..40).any(|_| self.press("enter space").has("lost it"));
        assert!(has_lost, "{}", self.screen());
        self
    }
}

#[test]
fn the_hints_win_every_level_for_one_star() {
    for number in levels().map(|level| level.number) {
        let mut player = level(number);
        if player.has("Who starts?") {
            let can_win = player.press("t").has("can win.");
            player.press(if can_win { "1" } else { "2" });
        }
        let has_won = (0..60).any(|_| {
            player.press("space").has("You win 1") || {
                player.press("t t t enter");
                false
            }
        });
        assert!(has_won, "{}", player.screen());
        assert_eq!(player.stars(), [1], "level {number}");
    }
}

#[test]
fn the_third_star_is_for_hiding_the_help_which_deals_again() {
    let mut player = level(6);
    player.play_perfectly().shows("You win 2 stars").press("n");
    let seen_with_help = player.piles();
    assert_ne!(player.press("x").hides("XOR").piles(), seen_with_help);
    player.play_perfectly().shows("You win 3 stars").press("n");
    player.hides("XOR").press("x").shows("XOR").play_perfectly();
    assert_eq!(player.stars(), [2, 3, 2]);
}

#[test]
fn an_undo_costs_two_stars_but_only_if_it_takes_a_move_back() {
    assert_eq!(level(16).press("u").play_perfectly().stars(), [3]);
    let mut player = level(16);
    assert_eq!(player.press("enter space u").play_perfectly().stars(), [1]);
}

#[test]
fn the_par_clock_runs_only_on_your_turn_with_the_board_in_sight() {
    let mut player = level(16);
    player.shows("45 s for ★★★").wait(44).shows("1 s for ★★★");
    player.press("?").wait(600).press("esc");
    assert_eq!(player.play_perfectly().stars(), [3]);

    player.press("n").wait(46).shows("★★☆");
    assert_eq!(player.app.deadline(), None);
    assert_eq!(player.play_perfectly().stars(), [3, 2]);

    player.press("n enter").wait(30).shows("45 s");
}

#[test]
fn enter_leads_up_through_a_chapter_whose_end_takes_three_wins_in_a_row() {
    let mut player = home();
    player.press("l enter");
    for next in ["2. Traps", "3. A new rule", "4. Two piles", "5. The mirror"] {
        player.play_perfectly().shows(next).press("enter");
    }
    player
        .play_perfectly()
        .shows("1 win in a row")
        .press("enter");
    // Giving up is a loss.
    player.shows("game 2 of 3").press("enter space n y");
    player.shows("game 1 of 3").play_perfectly().press("enter");
    player
        .play_perfectly()
        .shows("2 wins in a row")
        .press("enter");
    player.play_perfectly().shows("Next: 6.").press("esc");
    player.shows("✓ First steps").shows("6. A hidden mirror");
    player
        .next_run()
        .shows("★ 10 of 150")
        .press("l enter")
        .shows("Level 6");
}

#[test]
fn a_loss_offers_the_lesson_another_try_or_the_next_level() {
    let mut player = level(8);
    let first = player.piles();
    player.play_badly().shows("Move 1 lost it").press("b");
    player.shows("Finding the move step 1").press("esc enter");
    assert_ne!(player.piles(), first);
    player.press("tab").shows("Level 9");
    assert_eq!(player.stars(), [0]);
}

#[test]
fn arrows_and_the_mouse_reach_any_level() {
    let mut player = Tester::new(Destination::Path);
    player.press("down left").shows("1. One small pile");
    player.press("up right up").shows("12. Larger groups");
    player.press(&"up ".repeat(9)).shows("47. Twice as many");
    player.click("50").shows("Level 50").shows("Who starts?");
}

#[test]
fn a_try_keeps_its_help_and_its_clock_when_it_is_continued() {
    let mut player = level(16);
    player.wait(20).press("enter space");
    let mut next = player.next_run();
    next.shows("level 16, move 3")
        .press("enter")
        .shows("25 s for ★★★");
    player
        .press("t")
        .next_run()
        .press("l")
        .shows("Enter continue")
        .press("enter")
        .shows("★☆☆");
}

#[test]
fn no_way_of_leaving_gives_time_back() {
    let mut player = level(16);
    player
        .press("enter space")
        .wait(30)
        .press("esc")
        .wait(5)
        .press("esc")
        .wait(1);
    player.next_run().press("enter").shows("9 s for");
    player.press("esc y enter").shows("9 s for");
}

#[test]
fn a_run_outlasts_leaving_but_not_walking_away_to_another_game() {
    let mut player = level(5);
    player.play_perfectly().press("enter enter space tab esc");
    player.press("left enter").shows("Level 4").press("tab");
    player.shows("game 2 of 3").shows("The computer chose");
    player
        .press("esc")
        .shows("it is lost")
        .press("y esc 1 enter");
    assert_eq!(player.stars(), [2, 0]);

    let mut player = level(15);
    player.press("2 space n").shows("That counts as a");
}

#[test]
fn a_small_window_shows_the_words_first_and_off_the_clock() {
    let mut player = level(39).sized(40, 12);
    player
        .shows("Take 1 to 5 from the first pile")
        .wait(60)
        .press("enter");
    player.shows("Who starts?").shows("100 s");
    player.press("n").shows("Who starts?");
}

#[test]
fn the_smallest_window_still_tells_the_computers_move() {
    let mut level = Tester::new(Destination::Home).sized(40, 12);
    level
        .press("l enter enter enter")
        .wait(2)
        .shows("Computer, pile 1");
}
