//! Motion and the mouse, as they travel between the program and a terminal.

use std::thread::sleep;
use std::time::Duration;

use tempfile::tempdir;

use crate::classroom::Classroom;
use crate::run;
use crate::support::display::{Person, QUERY, REPLY, count_of};
use crate::support::pty::{NIMSUM, Pty, command};

const MOUSE_MOTION_OFF: &[u8] = b"\x1b[?1003l";

/// Every cell of the usual window, row by row.
fn every_cell() -> impl Iterator<Item = (u16, u16)> {
    (0..24).flat_map(|row| (0..80).map(move |column| (column, row)))
}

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
    answers_late_on_leaving(ada.press("q"));
    ada.is_sent_away("Goodbye", 0);
    class.teacher.press("q").sees("End the class?").press("y");
    answers_late_on_leaving(&mut ben);
    ben.is_sent_away("The class has ended", 0);
}

#[test]
fn a_waved_mouse_is_no_flood_and_costs_no_key() {
    let class = Classroom::start();
    let mut ada = class.seat("ada");
    ada.press("e /");
    for digit in ["1", "2", "3"] {
        ada.move_mouse(every_cell())
            .move_mouse(every_cell())
            .press(digit);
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
    assert_eq!(screen(""), screen("--reveal groups"));
    assert_ne!(screen(""), screen("--reveal sum"));

    let plain = |flags: &str| run(&format!("play 3 4 5 --vs human {flags}"), "1 1\n").out;
    assert_eq!(plain(""), plain("--reveal sum"));
    assert_ne!(plain(""), plain("--reveal groups"));
}
