//! Keys as real keyboards and people send them: doubled, held, early, and in other layouts.

use super::class::TestClass;
use super::*;
use crate::learn::drill::{Kind, Sprint};
use crate::learn::train::{DrillPlan, SittingPlan};
use crate::ui::LocalSolver;

impl Tester {
    fn enter_after(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.send(Event::Key(Key::Enter))
    }

    /// The repeats of an Enter that stays down for three seconds.
    fn keep_holding_enter(&mut self) -> &mut Self {
        self.enter_after(500);
        for _ in 0..75 {
            self.enter_after(33).send(Event::Tick);
        }
        self
    }

    /// Runs the solves that have been handed out, and any that they lead to.
    fn finish_solves(&mut self) -> &mut Self {
        while let Some(effect) = self.effects.pop() {
            if let Effect::Solve(job) = effect
                && let Some(answer) = job.run(&LocalSolver, drop)
            {
                self.send(answer);
            }
        }
        self
    }

    pub(super) fn answer_millis(&self) -> Vec<u64> {
        self.answers().map(|answer| answer.millis).collect()
    }
}

fn xor_drill() -> Tester {
    Tester::new(Destination::Train(SittingPlan::Drill(DrillPlan {
        kind: Kind::Xor,
        bits: Some(3),
        ..DrillPlan::default()
    })))
}

fn lesson(task: &str, position: &str) -> Tester {
    Tester::new(one_step(&format!("task='{task}'\nposition='{position}'")))
}

#[test]
fn a_hasty_enter_dismisses_no_feedback() {
    for (tester, keys, feedback) in [
        (&mut xor_drill(), "99 enter", "Not quite."),
        (&mut lesson("value", "3 4 5"), "2 enter", "Correct."),
        (&mut lesson("value", "3 4 5"), "3 enter", "Not quite."),
        (&mut lesson("move", "3 4 5"), "2 enter", "Correct."),
        (&mut lesson("every-move", "1 1 1"), "enter", "Correct."),
    ] {
        let before = tester.press(keys).shows(feedback).screen();
        assert_eq!(tester.enter_after(100).screen(), before);
        assert_eq!(tester.enter_after(0).screen(), before);
        assert_ne!(tester.enter_after(101).screen(), before);
    }
}

#[test]
fn enters_sent_back_to_back_choose_and_then_move() {
    home().enter_after(0).enter_after(0).has_taken(1);
}

#[test]
fn quick_enters_with_no_pause_before_them_all_move() {
    let mut game = Tester::play("9 9 9");
    for _ in 0..5 {
        game.enter_after(50);
    }
    game.shows("will")
        .press("u u")
        .shows("The computer took")
        .shows("Your move")
        .press("u")
        .has_taken(0);
}

#[test]
fn answers_that_are_typed_ahead_each_meet_their_own_question() {
    xor_drill()
        .press("99 enter")
        .enter_after(0)
        .press("98 enter")
        .shows("0 of 2 right");
}

#[test]
fn an_answer_field_says_when_digits_need_shift() {
    xor_drill().press("é").shows("hold Shift");
}

#[test]
fn a_held_enter_races_through_nothing() {
    Tester::play("9 9 9")
        .press("enter")
        .keep_holding_enter()
        .shows("The computer took")
        .press("u")
        .has_taken(0);
    let mut drill = xor_drill();
    drill.press("99 enter");
    for _ in 0..50 {
        drill.enter_after(33).shows("Not quite.");
    }
}

#[test]
fn capitals_and_other_layouts_act_as_the_keys_they_are_on() {
    for (usual, others) in [
        ("t", ["T", "е", "Е", "τ", "ｔ"]),
        ("x", ["X", "ч", "Ч", "χ", "Ｘ"]),
        ("jl", ["JL", "од", "ОД", "ξλ", "ΞΛ"]),
        ("2", ["é", "É", "２", "٢", "२"]),
        (
            "enter space n",
            [
                "enter space N",
                "enter space т",
                "enter space Т",
                "enter space ν",
                "enter space Ν",
            ],
        ),
    ] {
        let wanted = Tester::play("3 4 5").press(usual).screen();
        assert_ne!(wanted, Tester::play("3 4 5").screen());
        for other in others {
            assert_eq!(Tester::play("3 4 5").press(other).screen(), wanted);
        }
    }
    assert!(Tester::play("3").press("Й").has_quit());
}

#[test]
fn azertys_row_and_full_width_digits_type_an_amount() {
    let opened = |key: char| {
        Tester::play("9 9")
            .press("down")
            .press(&key.to_string())
            .screen()
    };
    // Without Shift, AZERTY's 6 may be the minus, which takes fewer.
    for row in ["&é\"'(§è_çà", "&é\"'(§è!çà", "１２３４５６７８９０"] {
        for (key, digit) in row.chars().zip("1234567890".chars()) {
            assert_eq!(opened(key), opened(digit), "{key}");
        }
    }
}

#[test]
fn a_key_that_cannot_work_says_why() {
    let mut game = Tester::play("3 4 5");
    game.press("ש").shows("Letter keys need a Latin layout");
    game.press("enter space U").shows("Is Caps Lock on?");
    game.press("u U")
        .shows("The computer took")
        .hides("Caps Lock");
}

#[test]
fn a_text_field_takes_characters_as_typed_but_an_answer_reads_wide_digits() {
    Tester::new(Destination::Explore(solve("3")))
        .press("/ é-(Qйς")
        .shows("é-(Qйς");
    xor_drill().press("９９").shows(" 99 ──");
}

#[test]
fn keys_typed_during_a_long_solve_are_kept_unless_it_is_cancelled() {
    let start = || Tester::new(Destination::Explore(solve("octal:0.137 64 3")));
    start()
        .press("m")
        .shows("Solving")
        .press("63 down 12")
        .finish_solves()
        .shows("Explore · misere octal:0.137 63 12");
    start()
        .press("/ misere space octal:0.137 space 64 enter enter")
        .finish_solves()
        .shows("Explore · misere octal:0.137 64");
    start()
        .press("m 12 esc")
        .finish_solves()
        .shows("Explore · octal:0.137 64 3");
}

#[test]
fn text_past_the_limit_is_refused_whole_whether_typed_or_pasted() {
    let padded = |length: usize| format!("7{}8", " ".repeat(length - 2));
    let asking = || {
        let mut board = Tester::new(Destination::Explore(solve("3")));
        board.press("/");
        board
    };
    asking()
        .send(Event::Paste(padded(500)))
        .press("enter")
        .shows("Explore · nim 7 8");

    let mut typed = asking();
    typed.press(&format!("7 {} 8", "space ".repeat(499)));
    let mut refused = vec![typed];
    for text in [padded(501), padded(100_000), " ".repeat(3_000) + "7"] {
        for mut tester in [asking(), xor_drill(), Tester::new(Destination::Setup)] {
            tester.send(Event::Paste(text.clone()));
            refused.push(tester);
        }
    }
    for mut tester in refused {
        let before = tester.shows("limit of 500 bytes").screen();
        assert_eq!(tester.press("enter").screen(), before);
        assert!(tester.effects.is_empty());
        tester.send(Event::Key(Key::Ctrl('u'))).hides("limit of");
    }
}

#[test]
fn a_questions_clock_stops_while_it_is_out_of_sight() {
    let mut helped = xor_drill();
    helped.wait(1).press("?").wait(60).press("esc").wait(1);
    assert_eq!(helped.press("99 enter").answer_millis(), [2_000]);

    let mut suspended = xor_drill();
    suspended.wait(1).now += Duration::from_secs(60);
    suspended.app.was_away_until(suspended.now);
    assert_eq!(suspended.wait(1).press("99 enter").answer_millis(), [2_000]);

    let mut room = TestClass::new(&["ada"]);
    room.press(1, "t down enter down down enter").wait(1);
    room.press(0, "d enter");
    room.press(1, "").wait(60);
    room.press(0, "f");
    assert_eq!(room.press(1, "").press("99 enter").answer_millis(), [1_000]);

    let sprint = Sprint {
        kind: Kind::Xor,
        ..Sprint::default()
    };
    Tester::new(Destination::Sprint(sprint))
        .wait(10)
        .press("?")
        .wait(600)
        .press("esc")
        .wait(1)
        .shows("49 s");
}

#[test]
fn records_follow_the_wall_clock_and_durations_do_not() {
    let mut drill = xor_drill();
    for wall_clock in [1_800_000_000, 1_800_030_000, 1_700_000_000] {
        drill
            .wait(2)
            .app
            .set_wall_clock(Duration::from_secs(wall_clock));
        drill.press("99 enter");
        let answer = drill.saved().pop().and_then(Record::answer).unwrap();
        assert_eq!((answer.at, answer.millis), (wall_clock, 2_000));
        drill.press("enter");
    }
}

#[test]
fn a_new_game_can_be_won_whoever_is_drawn_to_start() {
    let mut game = Tester::against(Rival::PERFECT, Starter::Random, "wythoff 9 6");
    for _ in 0..12 {
        game.press("n").follow_hints().shows("You win!");
    }
}

#[test]
fn an_arrow_corrects_a_typed_rule_rather_than_replacing_it() {
    let mut setup = Tester::new(Destination::Setup);
    setup.press("down d a w s n left o enter").shows("Dawson");
}
