//! Snapshots of every screen. To accept a change, run the tests with `INSTA_UPDATE=always`.

use jiff::civil::Date;

use super::class::TestClass;
use super::*;
use crate::class::{Challenge, Gradebook, GradebookRow, QuizColumn};

fn at_each_size(name: &str, tester: &mut Tester) {
    let screens = [(80, 24), (40, 12)].map(|(width, height)| {
        tester.size = Size::new(width, height);
        tester.screen()
    });
    tester.size = Size::new(80, 24);
    insta::assert_snapshot!(name, screens.join("\n"));
}

#[test]
fn local_screens() {
    for (name, keys) in [
        ("home", ""),
        ("more", "g"),
        ("ladder", "l up right"),
        ("level", "l up enter"),
        (
            "defeat",
            "1 enter space enter space enter space enter space enter space enter space",
        ),
        ("daily", "z"),
        ("daily_marked", "z 1 enter"),
        (
            "daily_result",
            &format!("z {}", "right enter enter ".repeat(5)),
        ),
        ("hold", "h"),
        ("nim", "1 left"),
        ("help", "1 ?"),
        ("take", "3"),
        ("kayles", "5 down right right right right enter space"),
        ("wythoff", "7"),
        ("graph", "8"),
        ("sum", "9"),
        ("vertices", "0"),
        ("setup", "s down"),
        ("explore", "5 e down"),
        (
            "review",
            "3 3 enter space 3 enter space 3 enter space 3 enter space 3 enter space 3 \
             enter space v",
        ),
        ("lessons", "b"),
        ("workshop", "b up enter enter enter enter l w w w"),
        ("packing", "b down enter tab tab 8 enter"),
        (
            "pairing",
            "b down enter tab tab tab tab tab down enter down enter",
        ),
        (
            "recipe",
            "b down down down enter tab tab 4 enter 2 enter enter 4 enter",
        ),
        (
            "played_out",
            "b down down down enter tab tab tab tab down 7 enter",
        ),
        ("lesson_opening", "b enter"),
        ("lesson_choice", "b down down down down enter tab tab tab"),
        ("lesson_closing", &format!("b enter {}", "tab ".repeat(12))),
        ("ideas", "b i"),
        ("glossary", "b i tab"),
        ("leaving", "1 enter q"),
        ("gallery", "v"),
        ("rule_editor", "o"),
        ("rule_mistyped", "o n-1,"),
        ("ask", "e / 3x enter"),
        ("home_ladder", "down"),
        ("home_daily", "down down"),
        ("home_train", "down down down down"),
        ("drill_move", "d down down down down down down enter"),
        (
            "trends",
            &format!("d down down enter {} esc p", "99 enter enter ".repeat(12)),
        ),
        ("card", "x 6 enter 3"),
        ("training", "x tab 99 enter"),
        ("map", "a"),
        ("drills", "d down down b"),
        ("sprint", "d down down b b s"),
        ("drill", "d down down enter 7 enter"),
        ("progress", "d down down enter 7 enter esc p"),
    ] {
        at_each_size(name, Tester::new(Destination::Home).press(keys));
    }
    at_each_size(
        "prize",
        Tester::new(Destination::Home)
            .press("l enter")
            .play_perfectly(),
    );
    at_each_size(
        "trained",
        Tester::new(Destination::Home).press("x").finish_training(),
    );
    at_each_size(
        "sprint_result",
        Tester::new(Destination::Home)
            .press("d down down s")
            .press(&"99 enter ".repeat(14))
            .wait(61),
    );
    at_each_size("misere_endgame", &mut Tester::play("misere 1 1 1 1"));
    at_each_size("petersen", &mut Tester::play("vertices:@petersen"));
    at_each_size(
        "pieces",
        &mut Tester::play("vertices:@grid 1 2 4 5 6 10 11 12 14 15"),
    );
    at_each_size("twenty_large_piles", &mut Tester::play(&"1000 ".repeat(20)));
    insta::assert_snapshot!(
        "nim_projected",
        Tester::play("3 4 5").sized(160, 48).screen()
    );
}

#[test]
fn class_screens() {
    let mut room = TestClass::new(&["wall", "ada", "ben"]);
    at_each_size("console", room.press(0, "b"));
    at_each_size("projector", room.press(1, ""));
    at_each_size("class_menu", room.press(0, "c"));
    at_each_size("console_demonstration", room.press(0, "esc d enter x x x"));
    at_each_size("projector_demonstration", room.press(1, ""));

    room.press(0, "v enter");
    room.press(2, "enter");
    at_each_size("vote", room.press(3, "left enter"));
    at_each_size("projector_vote", room.press(1, ""));
    at_each_size("console_vote", room.press(0, "enter enter"));
    at_each_size("projector_tally", room.press(1, ""));
    at_each_size("tally", room.press(2, ""));

    at_each_size("console_pairs", room.press(0, "p enter a"));
    at_each_size("pair", room.press(2, ""));
    at_each_size("projector_pairs", room.press(1, ""));
    at_each_size("console_watch", room.press(0, "tab up enter enter"));
    at_each_size("console_standings", room.press(0, "esc tab enter"));
    at_each_size("projector_standings", room.press(1, ""));

    at_each_size("new_quiz", room.press(0, "z"));
    at_each_size("console_quiz", room.press(0, "enter"));
    at_each_size("quiz", room.press(2, "3 enter"));
    at_each_size("projector_quiz", room.press(1, ""));
    room.press(0, "enter enter");
    at_each_size("quiz_marks", room.press(2, ""));
    at_each_size("projector_answers", room.press(1, ""));

    at_each_size("console_plan", room.press(0, "n enter n n n n"));
    at_each_size("projector_step", room.press(1, ""));
    at_each_size("console_lesson", room.press(0, "s enter enter enter"));
    room.press(0, "m Look space here enter space");
    at_each_size("paused", room.press(2, ""));
    at_each_size("projector_message", room.press(1, ""));
}

#[test]
fn ways_into_a_class() {
    let challenge = Challenge {
        name: "ada".into(),
        tries_left: Some(4),
        has_missed: true,
        class_has_a_list: false,
    };
    let door = Destination::Door {
        challenge,
        has_console: true,
    };
    at_each_size("door", &mut Tester::new(door));
    let mut wall = super::projector::wall("http://10.0.0.5:8080", Some("red-fox"));
    at_each_size("projector_qr", &mut wall);
}

#[test]
fn the_gradebook() {
    let quiz = |id| QuizColumn {
        id,
        day: Date::ZERO,
        name: Some("XOR".into()),
        questions: 10,
    };
    let row = |name: &str| GradebookRow {
        name: name.into(),
        stars: name.len(),
        ..GradebookRow::default()
    };
    let book = Gradebook {
        quizzes: (0..9).map(quiz).collect(),
        rows: ["ada", "benjamin", "cy"].map(row).into(),
        days: 3,
        unfinished_quizzes: 0,
        misses: Default::default(),
    };
    let mut room = TestClass::new(&[]);
    let console = room.press(0, "").send(Event::Gradebook(book.into()));
    at_each_size("gradebook", console);
}
