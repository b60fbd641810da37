//! Playing a game by keys, and what lasts from one run to the next.

use super::*;
use crate::ai::Strength;
use crate::ai::{Refusal, Watcher};
use crate::game::Position;
use crate::ui::cells::theme;
use crate::ui::{LocalSolver, Solver};

#[test]
fn the_hints_win_every_game() {
    for (position, first) in gallery_games() {
        let mut game = Tester::against(Rival::PERFECT, first, &position);
        if first == Starter::Ask {
            game.press("t").shows("goes second can win").press("2");
        }
        game.follow_hints()
            .shows("You win!")
            .shows("You 1 : 0 Computer (perfect)");
        assert!(matches!(game.saved()[..], [Record::Game { won: true, .. }]));
    }
}

#[test]
fn hints_come_in_steps_and_admit_a_loss() {
    let mut game = Tester::play("13 12 8");
    game.press("t")
        .shows("You have a winning move")
        .hides("Look at")
        .press("t")
        .shows("Look at pile 1")
        .hides("Then every group");
    game.press("t")
        .shows("Take 9 from pile 1. Then every group has a partner.");
    Tester::play("3 3").press("t t t").shows("No move wins");
}

#[test]
fn the_computer_shows_its_move_first_and_a_key_skips_the_wait() {
    let mut game = Tester::play("1 2");
    game.press("enter")
        .shows("The computer will take 2 from pile 2")
        .has_taken(1);
    game.press("enter")
        .shows("Computer wins")
        .shows("You 0 : 1");
    assert_eq!(game.app.deadline(), None);
}

#[test]
fn a_key_that_skips_the_last_move_does_nothing_more() {
    Tester::play("misere 2")
        .press("enter t")
        .shows("You win!")
        .hides("Hint");
}

#[test]
fn opening_screens_for_ever_keeps_only_a_few() {
    let mut game = Tester::play("3 4 5");
    game.press(&"e p ".repeat(30))
        .press(&"esc ".repeat(7))
        .shows("Learn to win");
}

#[test]
fn an_illegal_amount_is_explained_and_not_played() {
    Tester::play("take:1,3 9")
        .press("2")
        .shows("take only 1 or 3")
        .press("enter enter")
        .shows("You can't choose 2")
        .has_taken(0)
        .press("3 enter")
        .has_taken(3);
    Tester::play("3 4")
        .press("12")
        .shows("You can't choose 12. That pile has only 3");
}

#[test]
fn undo_redo_and_retry_keep_the_game_and_count_it_once() {
    let mut game = Tester::play("1 2");
    game.press("down enter space enter")
        .shows("You win!")
        .press("u")
        .has_taken(2)
        .press("u")
        .has_taken(0);
    game.press("U U")
        .shows("You win!")
        .press("r")
        .has_taken(0)
        .press("U U")
        .shows("You 1 : 0");
}

#[test]
fn one_stray_key_cannot_lose_a_game() {
    for (rival, stray, question) in [
        (Rival::Human, "q", "Leave this"),
        (Rival::Human, "esc", "Leave this"),
        (Rival::PERFECT, "n", "Give up this"),
    ] {
        let mut game = Tester::against(rival, Starter::Me, "3 4 5");
        game.press("enter space")
            .press(stray)
            .shows(question)
            .press("esc")
            .shows("took");
        assert!(!game.has_quit());
    }
    // A game that is saved can be left with no question.
    assert!(Tester::play("3 4 5").press("enter q").has_quit());
    Tester::play("3 4 5")
        .press("enter esc")
        .shows("▸ c Continue");
}

#[test]
fn a_tall_window_lists_the_moves() {
    Tester::play("wythoff 7 10")
        .sized(120, 40)
        .press("enter")
        .shows("1. You: (7,10)→(6,10)");
}

#[test]
fn x_says_what_it_will_do_and_skips_a_stage_that_would_change_nothing() {
    let mut game = Tester::play("3 4 5");
    for label in [
        "just the game",
        "show XOR",
        "show groups",
        "show working",
        "show answer",
        "just the game",
    ] {
        let before = game.shows(&format!("x {label}")).screen();
        assert_ne!(game.press("x").screen(), before);
    }
    Tester::play("kayles 7").press("x").shows("x show working");
}

#[test]
fn colours_say_good_or_bad_for_the_person_looking() {
    let mut game = Tester::play("3 4 5");
    assert_eq!(game.colour_of("You can win"), theme::GOOD.fg);
    assert_eq!(
        game.colour_of("That would let the computer win"),
        theme::BAD.fg
    );
    assert_eq!(
        game.press("2").colour_of("You could still win"),
        theme::GOOD.fg
    );
    assert_eq!(game.press("enter").colour_of("You can win"), theme::GOOD.fg);

    // Neither the computer's move, nor any move in a lost position, is a mistake.
    let mut game = Tester::play("3 4 5");
    assert_eq!(game.colour_of("✗"), theme::BAD.fg);
    game.press("enter").shows("will take").hides("✗").hides("✓");
    assert_eq!(
        game.press("space").colour_of("The computer can win"),
        theme::BAD.fg
    );
    assert_eq!(
        game.hides("✗").colour_of("The computer could still"),
        theme::MUTED.fg
    );

    let mut watched = Tester::against(Rival::Watch, Starter::Me, "3 4 5");
    assert_eq!(
        watched.hides("✓").colour_of("Player 1 can win"),
        theme::STRONG.fg
    );
}

#[test]
fn misere_stops_asking_for_pairs_when_that_would_lose() {
    Tester::play("misere 1 2 5")
        .shows("even")
        .shows("Keep every column even");
    Tester::play("misere 1 1 5")
        .hides("even")
        .shows("Now leave an odd number");
}

#[test]
fn a_small_window_keeps_the_goal_the_reply_and_every_pile() {
    Tester::play("misere vertices:@grid")
        .sized(40, 12)
        .shows("last move loses");
    let mut game = Tester::play("3 3 1").sized(40, 12);
    game.press("t t").hides("+1");
    game.press("down down enter space")
        .shows("The computer took");
}

#[test]
fn a_game_never_speaks_of_w_or_l() {
    for (position, _) in gallery_games() {
        let mut game = Tester::against(Rival::PERFECT, Starter::Me, &position);
        for key in "t t t enter space ? esc x x t t t enter space t".split(' ') {
            let screen = game.press(key).screen();
            let mut words = screen.split(|c: char| !c.is_alphanumeric() && c != '-');
            let jargon = words.find(|word| ["W", "L", "nim-sum"].contains(word));
            assert_eq!(jargon, None, "{screen}");
        }
    }
}

#[test]
fn watching_can_be_paused_and_stepped() {
    let mut game = Tester::against(Rival::Watch, Starter::Me, "3 4 5");
    game.wait(1)
        .shows("Player 2 will")
        .press("space")
        .wait(60)
        .shows("Player 2 will");
    assert_eq!(game.app.deadline(), None);
    game.press("right")
        .shows("Player 1 will")
        .press("space")
        .wait(1)
        .shows("Player 2 will");
}

#[test]
fn two_people_take_turns_and_weak_opponents_are_named() {
    Tester::against(Rival::Human, Starter::Me, "1 1")
        .press("enter")
        .shows("Player 2 to move")
        .press("enter")
        .shows("Player 2 wins!");
    Tester::against(Rival::Computer(Strength::Casual), Starter::Me, "3").shows("(casual)");
    Tester::against(Rival::Computer(Strength::Random), Starter::Me, "3")
        .sized(40, 12)
        .shows("random");
}

#[test]
fn review_marks_the_moves_and_retries_from_one() {
    let mut game = Tester::play("1 2");
    game.press("enter space v")
        .shows("A mistake. To win, take 1 from pile 2")
        .press("right")
        .shows("A winning move");
    game.press("left r").follow_hints().shows("You 1 : 1");
    Tester::play("1 1")
        .press("enter space v")
        .shows("This was a trap");
}

#[test]
fn the_form_starts_the_game_that_it_describes() {
    let mut form = home();
    form.press("g s 1,500 enter")
        .shows("could be one pile or several")
        .send(Event::Key(Key::Ctrl('u')));
    form.press("9 down take:2,3 down right down right down left enter")
        .shows("Take 2 or 3 · last move loses")
        .shows("(95%)")
        .shows("Who goes first?");
    assert!(
        form.updates()
            .any(|it| matches!(it, Update::Settings(saved) if saved.rule == "take:2,3"))
    );
}

#[test]
fn the_forms_rule_applies_after_the_word_misere() {
    home()
        .press("g s misere space 4 down kayles enter")
        .shows("Kayles · last move loses");
}

#[test]
fn the_analysis_board_follows_each_edit() {
    let mut board = Tester::play("3 4 5").sized(120, 40);
    board
        .press("e")
        .shows("3 xor 4 = 7, 7 xor 5 = 2")
        .press("1")
        .shows("nim 1 4 5")
        .shows("L: the player to move loses");
    board
        .press("a right")
        .shows("nim 1 2 4 5")
        .press("c")
        .shows("take:1-3 2")
        .shows("Period 4")
        .press("d m")
        .shows("misere nim 1 4 5");
    board
        .press("/")
        .send(Event::Paste("kayles\n7".into()))
        .press("enter")
        .shows("Smallest number missing from")
        .shows("{0,1,3,4,5}: 2")
        .shows("Period 12");
    board.press("p").shows("Kayles · last move wins");
    Tester::new(Destination::Explore(solve("1000"))).shows("{0-999}: 1000");
}

#[test]
fn a_long_solve_runs_elsewhere_and_can_be_cancelled() {
    let mut board = Tester::new(Destination::Explore(solve("octal:0.137 64")));
    for cancels in [true, false] {
        board.press("m").shows("Solving");
        let Some(Effect::Solve(job)) = board.effects.pop() else {
            panic!("no job was handed out")
        };
        if cancels {
            board.press("esc");
        }
        assert!(job.try_quickly(&LocalSolver).is_none());
        if let Some(answer) = job.run(&LocalSolver, drop) {
            board.send(answer);
        }
        assert_eq!(board.hides("Solving").has("Explore · misere"), !cancels);
    }
}

struct FaultySolver;

impl Solver for FaultySolver {
    fn solve(&self, _: Position, _: Watcher) -> Result<Solved, Refusal> {
        panic!("a deliberate fault")
    }
}

#[test]
fn a_panic_in_the_solver_is_reported_and_the_next_solve_works() {
    fn solve_misere(board: &mut Tester, solver: &impl Solver) {
        let Some(Effect::Solve(job)) = board.press("m").effects.pop() else {
            panic!("no job was handed out")
        };
        board.send(job.run(solver, drop).unwrap()).hides("Solving");
    }
    let mut board = Tester::new(Destination::Explore(solve("octal:0.137 64")));
    solve_misere(&mut board, &FaultySolver);
    board.shows("The solver failed").hides("Explore · misere");
    solve_misere(&mut board, &LocalSolver);
    board.shows("Explore · misere");
}

#[test]
fn a_paste_is_never_run_as_keys() {
    let mut game = Tester::play("3 4 5");
    game.send(Event::Paste("3\rq\r".into())).has_taken(0);
    assert!(!game.has_quit());
}

#[test]
fn a_tiny_window_says_so_and_keeps_the_game() {
    let mut game = Tester::play("3 4 5");
    let before = game.press("enter space").screen();
    let mut game = game.sized(20, 6);
    game.shows("Too small").press("enter u n");
    assert_eq!(game.sized(80, 24).screen(), before);
}

#[test]
fn every_game_is_continued_just_as_it_was_left() {
    for (position, _) in gallery_games() {
        let mut player = Tester::against(
            Rival::Computer(Strength::Casual),
            Starter::Computer,
            &position,
        );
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
    let mut player = home();
    player.press("p esc").hides("Continue");
    let kept = player.press("p enter space esc").kept();
    assert!(kept.is_some());
    player.press("p esc g enter esc f enter enter esc y w right right esc");
    assert_eq!(player.kept(), kept);
}

#[test]
fn the_score_lasts_and_an_undone_loss_counts_once() {
    let mut player = Tester::against(Rival::PERFECT, Starter::Computer, "3 5 6");
    player.press("space").play_badly().press("u u u u");
    let mut next = player.next_run();
    next.press("enter").play_perfectly().shows("You 0 : 1");
    next.press("n").play_perfectly().shows("You 1 : 1");
}

#[test]
fn play_is_the_classic_game_until_that_has_been_won() {
    let mut player = home();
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
    player
        .hides("won")
        .press("p")
        .play_badly()
        .shows("You 1 : 1");
    player.press("esc").shows("won 1, lost 1");
}

#[test]
fn a_game_is_not_called_kept_once_saving_has_failed() {
    let (words, is_saving) = ("No room.".into(), false);
    let news = Event::Saving { words, is_saving };
    let mut player = Tester::play("3 4 5");
    player.press("enter space");
    player.app.handle(news, player.now);
    player.shows("No room.").press("esc").shows("may be lost");
}

#[test]
fn a_loss_shows_the_move_that_lost_and_opens_its_lesson() {
    let mut player = Tester::play("1 3");
    player
        .press("down 2 enter space")
        .hides("The mistake was")
        .play_perfectly();
    player.press("r").play_badly();
    player.shows("You took 1 from pile 1. The way to win was to take 2 from pile 2.");
    player.shows("1→0").press("b").shows("step 1 of 4");
}

#[test]
fn a_wrong_choice_of_side_is_named_and_a_retry_asks_again() {
    let mut player = Tester::against(Rival::PERFECT, Starter::Ask, "1 2 3");
    player.press("1").play_badly().shows("choosing who starts");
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
    assert_eq!(player.press("esc esc down").kept(), left);
}

#[test]
fn giving_up_a_chapters_last_level_is_one_loss_even_if_another_window_has_displaced_it() {
    for is_displaced in [false, true] {
        let mut player = level(25);
        player.press("1 enter space");
        if is_displaced {
            player.app.handle(Event::Work(Box::default()), player.now);
        }
        player.press("n").shows("That ends your").press("y");
        assert!(matches!(
            player.saved()[..],
            [Record::Level { stars: 0, .. }]
        ));
    }
}

#[test]
fn a_new_try_counts_the_wins_in_a_row_that_another_window_has_saved() {
    let level = Level::numbered(25).unwrap();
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
