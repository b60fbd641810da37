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
        ("first_game", "p"),
        ("path", "l down"),
        ("level", "l right down down enter"),
        ("defeat", &format!("p {}", "enter space ".repeat(4))),
        ("training_menu", "t"),
        ("puzzles", "z"),
        ("rated", "z down enter"),
        ("rush", "z down down enter 1 enter"),
        ("contest", "z up enter"),
        ("contest_review", "z up enter 1 1 enter space n y v"),
        ("daily", "z enter"),
        ("daily_marked", "z enter 1 enter"),
        ("introduction", "z enter 1 enter enter enter"),
        ("hold", "h"),
        ("help", "p ?"),
        ("setup", "g s down"),
        ("leaving", "g f enter q"),
        ("gallery", "g"),
        ("rule_editor", "g r"),
        ("rule_mistyped", "g r n-1,"),
        ("ask", "g e / 3x enter"),
        ("ideas", "l i"),
        ("glossary", "l i tab"),
        ("home_learn", "down"),
        ("home_daily", "down down"),
        ("home_train", "down down down"),
        (
            "drill_move",
            "t down enter down down down down down down enter",
        ),
        (
            "trends",
            &format!(
                "t down enter down down enter {} esc p",
                "99 enter enter ".repeat(12)
            ),
        ),
        ("training", "t enter enter tab 99 enter"),
        ("goal", "t enter"),
        (
            "columns",
            "t enter enter tab 99 enter enter 99 enter enter 99 enter enter tab s",
        ),
        ("card", "t enter enter s"),
        ("map", "t down down enter"),
        ("drills", "t down enter down down b"),
        ("sprint", "t down enter down down b b s"),
        ("drill", "t down enter down down enter 7 enter"),
        ("progress", "t down enter down down enter 7 enter esc p"),
    ] {
        at_each_size(name, Tester::new(Destination::Home).press(keys));
    }
    let mut daily = home();
    at_each_size("daily_result", quizzes::miss(daily.press("z enter"), 5));
    for (name, position, keys) in [
        ("nim", "3 4 5", "left"),
        ("chomp", "chomp 4x7", "down right right"),
        ("take", "take:1-3 21", ""),
        (
            "kayles",
            "kayles 4 9",
            "down right right right right enter space",
        ),
        ("wythoff", "wythoff 9 6", ""),
        ("graph", "graph:@river 9 8", ""),
        ("sum", "nim 3 + kayles 7 + take:1,2 8", ""),
        ("vertices", "vertices:@grid", ""),
        ("explore", "kayles 4 9", "e down"),
        (
            "review",
            "take:1-3 21",
            &format!("{} v", "3 enter space ".repeat(5)),
        ),
    ] {
        at_each_size(name, Tester::play(position).press(keys));
    }
    for (name, lesson, keys) in [
        ("workshop", "workshop", "enter enter enter tab l w w w"),
        ("packing", "binary", "tab tab 8 enter"),
        (
            "pairing",
            "binary",
            "tab tab tab tab tab down enter down enter",
        ),
        (
            "recipe",
            "find-the-move",
            "tab tab 4 enter 2 enter enter 4 enter",
        ),
        (
            "played_out",
            "find-the-move",
            "tab tab tab tab down 7 enter",
        ),
        ("lesson_opening", "mirror", ""),
        ("lesson_choice", "why", "tab tab tab"),
        ("lesson_closing", "mirror", &"tab ".repeat(12)),
    ] {
        let lesson = Lesson::named(lesson).unwrap().clone();
        at_each_size(name, Tester::new(Destination::Lesson(lesson)).press(keys));
    }
    let mut winner = level(4);
    at_each_size("first_win", winner.play_perfectly());
    at_each_size("prize", winner.press("n").play_perfectly());
    at_each_size(
        "trained",
        Tester::new(Destination::Home)
            .press("t enter")
            .finish_training(),
    );
    at_each_size(
        "sprint_result",
        Tester::new(Destination::Home)
            .press("t down enter down down s")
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
