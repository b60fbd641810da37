use super::*;
use crate::ai::{Refusal, Watcher};
use crate::game::Position;
use crate::play::presets;
use crate::ui::cells::theme;
use crate::ui::{LocalSolver, Solver};

#[test]
fn the_hints_win_every_preset() {
    for preset in presets() {
        let mut game = Tester::against(Rival::Perfect, preset.first, &preset.position);
        if preset.first == Starter::Ask {
            game.press("t").shows("will lose").press("2");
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
        .hides("xor 9");
    game.press("t")
        .shows("Take 9 from pile 1: that pairs every group (13 xor 9 = 4)");
    Tester::play("3 3").press("t t t").shows("No move wins");
}

#[test]
fn the_computer_shows_its_move_first_and_a_key_skips_the_wait() {
    let mut game = Tester::play("1 2");
    game.press("enter")
        .shows("The computer will take 2 from pile 2")
        .shows("tray 1 = 3");
    game.press("enter")
        .shows("Computer wins!")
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
        .shows("The ladder");
}

#[test]
fn an_illegal_amount_is_explained_and_not_played() {
    Tester::play("take:1,3 9")
        .press("2")
        .shows("take only 1 or 3")
        .press("enter enter")
        .shows("Not 2")
        .hides("tray")
        .press("3 enter")
        .shows("tray 3 = 9");
    Tester::play("3 4")
        .press("12")
        .shows("Not 12: that pile has only 3");
}

#[test]
fn undo_redo_and_retry_keep_the_game_and_count_it_once() {
    let mut game = Tester::play("1 2");
    game.press("down enter space enter")
        .shows("You win!")
        .press("u")
        .shows("tray 2 = 3")
        .press("u")
        .hides("tray");
    game.press("U U")
        .shows("You win!")
        .press("r")
        .hides("tray")
        .press("U U")
        .shows("You 1 : 0");
}

#[test]
fn one_stray_key_cannot_lose_a_game() {
    for (stray, question) in [
        ("q", "Leave this"),
        ("esc", "Leave this"),
        ("n", "Give up this"),
    ] {
        let mut game = Tester::play("3 4 5");
        game.press("enter space")
            .press(stray)
            .shows(question)
            .press("esc")
            .shows("The computer chose");
        assert!(!game.has_quit());
    }
    assert!(Tester::play("3 4 5").press("enter q q").has_quit());
    assert!(Tester::play("3 4 5").press("q").has_quit());
}

#[test]
fn a_tall_window_lists_the_moves() {
    Tester::play("wythoff 7 10")
        .sized(120, 40)
        .press("enter")
        .shows("1. You, pile 1: (7,10)→(6,10)");
}

#[test]
fn x_says_what_it_will_do_and_skips_a_stage_that_would_change_nothing() {
    let mut game = Tester::play("3 4 5");
    for label in [
        "hide answer",
        "show groups",
        "show working",
        "show answer",
        "hide answer",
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
    assert_eq!(game.colour_of("Then the computer can win"), theme::BAD.fg);
    assert_eq!(
        game.press("2").colour_of("Then you can still"),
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
        game.hides("✗").colour_of("Then the computer"),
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
        .shows("extra")
        .shows("Leave every group paired");
    Tester::play("misere 1 1 5")
        .hides("extra")
        .shows("Stop pairing");
}

#[test]
fn a_small_window_keeps_the_goal_the_reply_and_every_pile() {
    Tester::play("misere vertices:@grid")
        .sized(40, 12)
        .shows("last move loses");
    let mut game = Tester::play("3 3 1").sized(40, 12);
    game.press("t t").hides("+1");
    game.press("down down enter space").shows("Computer, pile");
}

#[test]
fn a_game_never_speaks_of_w_or_l() {
    for preset in presets() {
        let mut game = Tester::against(Rival::Perfect, Starter::Me, &preset.position);
        for key in "t t t enter space ? esc x x t t t enter space t".split(' ') {
            let screen = game.press(key).screen();
            let mut words = screen.split(|c: char| !c.is_alphanumeric() && c != '-');
            let jargon = words.find(|word| ["W", "L", "nim-sum", "Grundy"].contains(word));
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
    Tester::against(Rival::Casual, Starter::Me, "3").shows("(casual)");
    Tester::against(Rival::Random, Starter::Me, "3")
        .sized(40, 12)
        .shows("random");
}

#[test]
fn review_marks_the_moves_and_retries_from_one() {
    let mut game = Tester::play("1 2");
    game.press("enter space v")
        .shows("Gave it away. To win: take 1 from pile 2")
        .press("right")
        .shows("Kept the win");
    game.press("left r").follow_hints().shows("You 1 : 1");
    Tester::play("1 1")
        .press("enter space v")
        .shows("Nothing could be done");
}

#[test]
fn the_form_starts_the_game_that_it_describes() {
    let mut form = Tester::new(Destination::Home);
    form.press("s 1,500 enter")
        .shows("could be one pile or several")
        .send(Event::Key(Key::Ctrl('u')));
    form.press("9 down take:2,3 down right down right down left enter")
        .shows("Take 2 or 3 · last move loses")
        .shows("(casual)")
        .shows("Who starts?");
    let is_remembered = form.effects.iter().any(|effect| match effect {
        Effect::Save(Update::Settings(settings)) => settings.rule == "take:2,3",
        _ => false,
    });
    assert!(is_remembered);
}

#[test]
fn the_forms_rule_applies_after_the_word_misere() {
    Tester::new(Destination::Home)
        .press("s misere space 4 down kayles enter")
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
        .shows("Least missing from {0,1,3,4,5}: 2")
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
    game.send(Event::Paste("3\rq\r".into())).hides("tray");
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
