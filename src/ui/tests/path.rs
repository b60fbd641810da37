//! The path and its levels, by keys and by mouse.

use std::collections::BTreeSet;

use super::*;
use crate::game::Move;
use crate::learn::ladder::levels;
use crate::ui::cells::theme;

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
        let has_lost = (0..40).any(|_| self.press("enter space").has("The mistake was"));
        assert!(has_lost, "{}", self.screen());
        self
    }
}

#[test]
fn the_hints_win_every_level_for_one_star() {
    for number in levels().map(|level| level.number) {
        let mut player = level(number);
        if player.has("Who goes first?") {
            let can_win = player.press("t t").has("first can win.");
            player.press(if can_win { "1" } else { "2" });
        }
        let has_won = (0..60).any(|_| {
            player.press("space").has("You earned 1") || {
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
    player
        .play_perfectly()
        .shows("You earned 2 stars")
        .press("n");
    let seen_with_help = player.piles();
    assert_ne!(player.press("x").hides("┊").piles(), seen_with_help);
    player
        .play_perfectly()
        .shows("You earned 3 stars")
        .press("n");
    player.hides("┊").press("x").shows("┊").play_perfectly();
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
    player
        .shows("★★★ within 45 s")
        .wait(44)
        .shows("★★★ within 1 s");
    player.press("?").wait(600).press("esc");
    assert_eq!(player.play_perfectly().stars(), [3]);

    player.press("n").wait(46).shows("★★☆");
    assert_eq!(player.app.deadline(), None);
    assert_eq!(player.play_perfectly().stars(), [3, 2]);

    player.press("n enter").wait(30).shows("45 s");
}

#[test]
fn enter_leads_through_three_wins_in_a_row_to_the_next_lesson() {
    let mut player = level(4);
    player
        .play_perfectly()
        .shows("Win three times")
        .press("enter");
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
    let lesson = &Lesson::named("twenty-one").unwrap().title;
    player
        .play_perfectly()
        .shows(&format!("The next lesson is \"{lesson}\""));
    player.press("enter").shows(&format!("{lesson} step 1"));
    player
        .press("esc")
        .shows(&format!("▸ {lesson}"))
        .shows("★ 6 of 165");
    player
        .next_run()
        .shows("2 of 71 done")
        .press("l enter")
        .shows(&format!("{lesson} step 1"));
}

#[test]
fn a_chapters_last_stop_leads_to_the_next_chapter() {
    let mut player = level(4);
    player
        .play_perfectly()
        .press("esc down down down down enter");
    assert!(
        player
            .shows("A new rule ·")
            .play_perfectly()
            .has("Chapter done!")
    );
    let lesson = &Lesson::named("binary").unwrap().title;
    player.press("enter").shows(&format!("{lesson} step 1"));
}

#[test]
fn a_loss_leads_to_the_first_idea_that_is_new_and_then_to_another_try() {
    let ideas = ["mirror", "binary", "three-piles", "find-the-move"];
    for met in 0..=ideas.len() {
        let finish = |id: &&str| Record::Lesson {
            at: 0,
            id: id.to_string(),
        };
        let mut context = context();
        context.history = History::of(ideas[..met].iter().map(finish).collect(), TimeZone::UTC);
        let mut player =
            Tester::in_context(Destination::Level(Level::numbered(8).unwrap()), context);
        player.app.forbid_motion();
        let first = player.piles();
        player.play_badly().shows("The mistake was on your turn 1");
        let title = &Lesson::named(ideas[met.min(3)]).unwrap().title;
        if met < ideas.len() {
            player.press("enter").shows(&format!("{title} step 1"));
        } else {
            player
                .press("b")
                .shows(&format!("{title} step 1"))
                .press("esc enter");
            assert_ne!(player.piles(), first);
            player.press("tab").shows("Break a group");
        }
        assert_eq!(player.stars(), [0]);
    }
}

#[test]
fn a_lost_level_offers_only_an_earlier_lesson() {
    let mut player = level(3);
    let lesson = Lesson::named("twenty-one").unwrap();
    player.play_badly().press("enter").shows(&lesson.title);

    let mut context = context();
    let finished = Record::Lesson {
        at: 0,
        id: lesson.id.clone(),
    };
    context.history = History::of(vec![finished], TimeZone::UTC);
    let mut player = Tester::in_context(Destination::Level(Level::numbered(3).unwrap()), context);
    player.app.forbid_motion();
    player.play_badly().shows("Enter try fresh piles");
}

#[test]
fn a_look_at_a_stop_leaves_the_cursor_on_it() {
    Tester::new(Destination::Path)
        .press("right right enter esc")
        .shows("▸ No digits");
}

#[test]
fn arrows_and_the_mouse_reach_any_stop() {
    let mut player = Tester::new(Destination::Path);
    player.press("down").shows("▸ On your own ☆☆☆");
    player.press("right right").shows("▸ No digits");
    player
        .press("left left left left down")
        .shows("▸ Up to half");
    player.click("The masquerade").shows("Who goes first?");
}

#[test]
fn a_level_tells_its_method_only_as_a_hint() {
    for level in levels() {
        let Some(method) = level.method() else {
            assert_eq!(level.chapter, 0, "{}", level.id);
            continue;
        };
        let mut player = super::level(level.number).sized(120, 40);
        player.hides(method).hides("◆").press("?").hides(method);
        player.press("esc t").shows(method).shows("★☆☆");
    }
}

impl Tester {
    /// All that the screen says with the cursor on a move, besides the move and its numbers.
    fn signs_at(&mut self, made: &Move) -> BTreeSet<String> {
        self.app.put_cursor_on(made);
        let own_words = self.app.game_drawn().position().words(made).to_lowercase();
        let screen = join(self.screen().to_lowercase().split_whitespace(), " ");
        let screen = screen.replace(&own_words, "");
        let words = screen.split(|c: char| !c.is_alphabetic() && !"✓✗◆".contains(c));
        let mut signs = BTreeSet::from_iter(words.map(String::from));
        signs.insert(format!(
            "{} zeros",
            ["= 0", "nim 0"]
                .map(|zero| screen.matches(zero).count())
                .iter()
                .sum::<usize>()
        ));
        let frame = self.frame();
        let is_green = frame
            .content
            .iter()
            .any(|cell| Some(cell.fg) == theme::GOOD.fg);
        signs.extend(is_green.then(|| "green".into()));
        signs
    }

    /// Plays a game by trying the cursor on every move, and making the one that stands out most.
    /// Where none does, that is the move which the cursor came to first.
    fn walk_the_cursor(&mut self) {
        if self.has("Who goes first?") {
            self.press("1");
        }
        loop {
            self.press("space").screen();
            let position = self.app.game_drawn().position().clone();
            let mut moves = Vec::new();
            for (index, pile) in position.piles().iter().enumerate() {
                let choices = pile
                    .rule()
                    .ruleset()
                    .tracks(pile.state())
                    .into_iter()
                    .flatten();
                moves.extend(choices.map(|choice| Move::new(index, choice.leaves)));
            }
            let signs = Vec::from_iter(moves.iter().map(|made| self.signs_at(made)));
            let plainness = |&index: &usize| {
                let has_a_zero = !signs[index].contains("0 zeros");
                (
                    !has_a_zero,
                    signs.iter().filter(|&it| *it == signs[index]).count(),
                )
            };
            let Some(chosen) = (0..moves.len()).min_by_key(plainness) else {
                return;
            };
            self.app.put_cursor_on(&moves[chosen]);
            self.press("enter");
        }
    }
}

#[test]
fn walking_the_cursor_earns_no_second_star_past_the_first_chapter() {
    const TRIES: usize = 2;
    let stars_for_walking = |level: &'static Level, reveal: Reveal| {
        let mut walker = Tester::new(Destination::Try(level, reveal));
        for _ in 0..TRIES {
            walker.walk_the_cursor();
            walker.press("n");
        }
        walker.stars()
    };
    for level in levels().filter(|level| level.chapter > 0) {
        assert_eq!(
            stars_for_walking(level, level.reveal()),
            [0; TRIES],
            "{}",
            level.id
        );
    }
    // The same walker does win wherever the screen answers the cursor.
    for reveal in [Reveal::Panel, Reveal::Sum] {
        let level = Level::numbered(7).unwrap();
        assert_eq!(stars_for_walking(level, reveal), [2; TRIES], "{reveal}");
    }
}

#[test]
fn a_try_keeps_its_help_and_its_clock_when_it_is_continued() {
    let mut player = level(16);
    player.wait(20).press("enter space");
    let mut next = player.next_run();
    next.shows("move 3").press("enter").shows("★★★ within 25 s");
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
        .press("n")
        .wait(5)
        .press("esc")
        .wait(1);
    player.next_run().press("enter").shows("within 9 s");
    player.press("esc enter").shows("within 9 s");
}

#[test]
fn a_run_outlasts_leaving_but_not_walking_away_to_another_game() {
    let mut player = level(5);
    player.play_perfectly().press("enter enter space tab esc");
    player.press("up enter").shows("On your own ·").press("tab");
    player.shows("game 2 of 3").shows("The computer took");
    player.press("esc esc p enter");
    assert_eq!(player.stars(), [3, 0]);

    let mut player = level(15);
    player.press("2 space n").shows("That ends your");
}

#[test]
fn a_small_window_shows_the_words_first_and_off_the_clock() {
    let mut player = level(39).sized(40, 12);
    player
        .shows("From pile 1 you may take 1 to 5")
        .wait(60)
        .press("enter");
    player.shows("Who goes first?").shows("100 s");
    player.press("n").shows("Who goes first?");
}

#[test]
fn the_smallest_window_still_tells_the_computers_move() {
    level(1)
        .sized(40, 12)
        .press("enter enter")
        .wait(2)
        .shows("The computer took");
}
