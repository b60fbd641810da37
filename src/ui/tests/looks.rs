//! Snapshots of every screen. To accept a change, run the tests with `INSTA_UPDATE=always`.

use super::class::TestClass;
use super::*;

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
        ("ideas", "b i"),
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
    room.press(0, "v enter");
    room.press(2, "enter");
    at_each_size("vote", room.press(3, "left enter"));
    at_each_size("console_vote", room.press(0, "enter enter"));
    at_each_size("console_pairs", room.press(0, "p enter"));
    at_each_size("console_quiz", room.press(0, "z enter"));
    at_each_size("console_plan", room.press(0, "n enter n n n n"));
}
