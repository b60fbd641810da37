//! Motion and the mouse, as they travel between the program and a terminal.

use std::ops::RangeInclusive;
use std::thread::sleep;
use std::time::Duration;

use tempfile::tempdir;

use crate::classroom::Classroom;
use crate::run;
use crate::support::client::Student;
use crate::support::display::{Person, QUERY, REPLY, count_of};
use crate::support::pty::{NIMSUM, Pty, command};
use crate::support::relay::Relay;

const MOUSE_MOTION_OFF: &[u8] = b"\x1b[?1003l";
/// Longer than a move's motion, and than a win's. A test that waits so long sets only upper bounds.
const PAST_A_MOVE: Duration = Duration::from_millis(600);
const PAST_A_WIN: Duration = Duration::from_millis(1_800);
/// In bytes a second. A move lasts for about 900 of them.
const SLOW_LINK: u32 = 2_000;

/// Plays a distant terminal: the mouse is still moving, and the last reply is late.
fn answers_late_on_leaving(person: &mut impl Person) {
    let display = person.display().clone();
    display.wait_until("the last query", |seen| {
        seen.bytes.ends_with(QUERY) && count_of(MOUSE_MOTION_OFF, &seen.bytes) > 0
    });
    sleep(Duration::from_millis(100));
    assert!(!display.with(|seen| seen.is_restored()));
    person.move_mouse([(76, 3)]).write(REPLY);
    display.wait_until("the shell's screen", |seen| seen.is_restored());
}

fn queries(person: &impl Person) -> usize {
    person.display().with(|seen| seen.queries)
}

/// From the home screen to 3-4-5 for two, so that no reply follows a move.
fn sits_down_to_play(person: &mut impl Person) {
    // The opening query is answered here, so that the answer is sure to come before the keys.
    person.sees("? help").write(REPLY);
    person
        .answer_queries()
        .press("g f")
        .sees("Player 1 to move");
}

/// Opens the help and closes it. The help arrives behind every frame that was on its way.
fn catches_up(person: &mut impl Person) {
    person.press("?").sees("Show the help").press("space");
    let display = person.display();
    display.wait_until("the board", |seen| !seen.words().contains("Show the help"));
}

/// Each such frame ends with a query, for a terminal that answers.
fn frames_in_motion(person: &mut impl Person) -> usize {
    let before = queries(person);
    person.press("down down 4 enter");
    sleep(PAST_A_MOVE);
    person.sees("Player 2 to move");
    catches_up(person);
    queries(person) - before
}

#[test]
fn a_move_is_acted_out_unless_the_flag_forbids_it() {
    for (flags, is_acted_out) in [("", true), ("--no-motion", false)] {
        let home = tempdir().unwrap();
        let mut game = Pty::nimsum(flags, home.path());
        sits_down_to_play(&mut game);
        assert_eq!(frames_in_motion(&mut game) > 0, is_acted_out);
    }
}

#[test]
fn a_winning_move_with_its_confetti_stays_under_20_kb() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("play 127", home.path());
    let before = game.sees("? help").bytes().len();
    game.press("127 enter").sees("You win");
    sleep(PAST_A_WIN);
    let sent = game.bytes().len() - before;
    assert!(sent < 20_000, "{sent} bytes");
}

/// Unpaced, the move has 14 frames, and with no motion it has one.
const SLOW_FRAMES: RangeInclusive<usize> = 2..=7;

#[test]
fn a_student_on_a_slow_link_skips_frames() {
    let class = Classroom::start();
    let relay = Relay::to(class.port);
    let mut ada = Student::join(relay.port, "ada", &class.code);
    sits_down_to_play(&mut ada);
    relay.throttle.set(SLOW_LINK);
    let frames = frames_in_motion(&mut ada);
    assert!(SLOW_FRAMES.contains(&frames), "{frames} frames");
}

#[test]
fn a_game_in_a_slow_login_skips_frames() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("", home.path());
    sits_down_to_play(&mut game);
    game.throttle.set(SLOW_LINK);
    let frames = frames_in_motion(&mut game);
    assert!(SLOW_FRAMES.contains(&frames), "{frames} frames");
}

/// A cell on a chip of each of the game's three piles.
fn on_each_pile(person: &impl Person) -> [(u16, u16); 3] {
    let screen = person
        .display()
        .with(|seen| seen.parser.screen().contents());
    ["1", "2", "3"].map(|pile| {
        let is_its_row =
            |line: &str| line.split_whitespace().find(|&word| word != "▸") == Some(pile);
        let row = screen.lines().position(is_its_row).expect(&screen);
        let line = screen.lines().nth(row).unwrap();
        let column = line
            .chars()
            .position(|c| "●○█▄▀".contains(c))
            .expect(&screen);
        (column as u16, row as u16)
    })
}

#[test]
fn a_waved_mouse_builds_no_backlog_and_its_resting_place_is_previewed() {
    let class = Classroom::start();
    let mut ada = class.seat("ada");
    ada.write(REPLY);
    ada.press("g f").sees("Player 1 to move").sees("? help");
    let [first, second, third] = on_each_pile(&ada);
    let before = ada.bytes().len();
    // Nothing is acknowledged for now, as on a link that has stalled.
    for place in [first, second].into_iter().cycle().take(60) {
        ada.move_mouse([place]);
        sleep(Duration::from_millis(25));
    }
    ada.move_mouse([third]);
    let sent = ada.bytes().len() - before;
    assert!(sent < 3_000, "{sent} bytes");
    ada.answer_queries().sees("from pile 3?");
}

#[test]
fn no_report_or_reply_is_left_for_the_shell_on_quitting_or_suspending() {
    for key in ["q", "\x1a"] {
        let home = tempdir().unwrap();
        let mut shell = Pty::spawn(command("sh", "-i", home.path()), 80, 24);
        shell.write(
            format!("'{NIMSUM}' play; echo $((6 * 7)); head -n 1 | sed 's/.*/<&>/'\r").as_bytes(),
        );
        shell.sees("? help").write(REPLY);
        let mode = shell
            .display()
            .with(|seen| seen.parser.screen().mouse_protocol_mode());
        assert_eq!(mode, vt100::MouseProtocolMode::AnyMotion);
        answers_late_on_leaving(shell.press(key));
        shell.sees("42").press("typed enter").sees("<typed>");
    }
}

#[test]
fn a_student_is_not_let_go_until_their_terminal_has_nothing_more_to_send() {
    let mut class = Classroom::start();
    let [mut ada, mut ben] = ["ada", "ben"].map(|name| class.seat(name));
    ada.write(REPLY);
    ben.write(REPLY);
    answers_late_on_leaving(ada.press("q y"));
    ada.is_sent_away("Goodbye", 0);
    class.teacher.press("q").sees("End the class?").press("y");
    answers_late_on_leaving(&mut ben);
    ben.is_sent_away("The class has ended", 0);
}

#[test]
fn a_waved_mouse_is_no_flood_and_costs_no_key() {
    let mut class = Classroom::start();
    class.teacher.press("x x").sees("the answer");
    let mut ada = class.seat("ada");
    ada.press("g e /");
    let wave = "\x1b[<35;5;5M\x1b[<35;6;5M".repeat(1_200);
    for digit in 1..=3 {
        ada.write(format!("{wave}{digit}").as_bytes());
    }
    ada.press("enter").sees("nim 123");
    assert_eq!(count_of(b"Too many", &ada.bytes()), 0);
}

#[test]
fn two_people_on_screen_start_with_the_answer_hidden_unless_they_ask() {
    let screen = |flags: &str| {
        let home = tempdir().unwrap();
        let mut game = Pty::nimsum(&format!("play 3 4 5 --vs human {flags}"), home.path());
        game.sees("? help").words()
    };
    assert_eq!(screen(""), screen("--reveal none"));
    assert_ne!(screen(""), screen("--reveal sum"));

    let plain = |flags: &str| run(&format!("play 3 4 5 --vs human {flags}"), "1 1\n").out;
    assert_eq!(plain(""), plain("--reveal sum"));
    assert_ne!(plain(""), plain("--reveal groups"));
}
