//! What keyboards send and terminals show, here and over SSH.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::classroom::Classroom;
use crate::support::client::{RUNTIME, Student, Window, log_in};
use crate::support::display::{Display, Person, REPLY};
use crate::support::pty::{NIMSUM, Pty, command};
use crate::{finish, piped};

/// From the home screen, in a game between two people so that nothing moves by itself.
fn plays_with_awkward_keys(person: &mut impl Person) {
    let cyrillic_capital_g_and_f = "ПА";
    person.sees("Learn to win").press(cyrillic_capital_g_and_f);
    person.sees("Player 1 to move").write(b"\x1bOr\r\n");
    person.sees("Player 2 to move").sees("took 2 from pile 1");
    person.write(b"\x1b");
    person.write(b"[B");
    person.press("\" \x1bOM").sees("took 3 from pile 2");

    let asked = person.display().with(|seen| seen.queries);
    person.write(b"\x1b");
    let display = person.display();
    display.wait_until("the query", |seen| seen.queries > asked);
    person.write(REPLY);
    person.sees("Leave this game?").press("\x1b");
    let display = person.display();
    display.wait_until("Esc with no reply", |seen| !seen.words().contains("Leave"));
}

#[test]
fn this_terminal_reads_cr_lf_the_keypad_other_layouts_and_split_sequences() {
    let home = tempdir().unwrap();
    plays_with_awkward_keys(&mut Pty::nimsum("", home.path()));
}

#[test]
fn a_students_terminal_is_read_in_the_same_way() {
    let class = Classroom::start();
    plays_with_awkward_keys(&mut class.seat("ada"));
}

#[test]
fn a_dumb_terminal_is_told_lines_and_has_its_typing_echoed() {
    let class = Classroom::start();
    let arriving = Student::arrive(class.port, "ada", &class.code, "dumb", Window::USUAL);
    let mut ada = RUNTIME.block_on(arriving);
    ada.sees("2: Learn to win")
        .press("1 enter")
        .sees("Your move.");
    ada.press("1 space 3\x7f2 enter").sees("The computer took");
    ada.press("quit enter").sees("Leave the class?");
    ada.press("yes enter").is_sent_away("Goodbye", 0);
    assert!(!ada.bytes().contains(&0x1b));
}

/// All that a client with no terminal is told, if it sends these bytes and then EOF.
fn told_to_a_pipe(input: &[u8]) -> String {
    let class = Classroom::start();
    let ada = RUNTIME.block_on(async {
        let session = log_in(class.port, "ada", &class.code).await;
        let channel = session.channel_open_session().await.unwrap();
        channel.request_shell(true).await.unwrap();
        channel.data(input).await.unwrap();
        channel.eof().await.unwrap();
        Student::watch(session, channel, Display::new(200, 200))
    });
    ada.display().wait_until("the end", |seen| seen.is_closed);
    String::from_utf8(ada.bytes()).unwrap()
}

#[test]
fn piped_lines_are_answered_in_order_before_the_seat_closes() {
    let in_order = [
        "2: Learn to win",
        "position: nim 3 4 5",
        "position: nim 1 4 5",
        "position: nim 1 3 5",
        "Goodbye",
    ];
    for input in ["g\nf\n1 2\n2 1\n", "g\nf\n1 2\n2 1"] {
        let told = told_to_a_pipe(input.as_bytes());
        let places = in_order.map(|words| told.find(words).expect(&told));
        assert!(places.is_sorted(), "{told}");
    }
    assert!(told_to_a_pipe(b"").contains("2: Learn to win"));
}

#[test]
fn a_client_with_no_terminal_is_told_only_what_has_changed() {
    let told = told_to_a_pipe(b"g\nf\n1 2\nnonsense\nrepeat\nquit\nyes\n");
    let times = |words: &str| told.matches(words).count();
    assert_eq!(
        [times("position: nim 3 4 5"), times("position: nim 1 4 5")],
        [1, 2],
        "{told}"
    );
    assert_eq!(
        [
            times("Take any number of chips from one pile. Whoever"),
            times("Player 2 to move")
        ],
        [2, 3],
        "{told}"
    );
    assert!(!told.contains('\x1b') && !told.contains("1 2\n"), "{told}");
}

#[test]
fn cr_lf_answers_one_question_of_a_plain_drill() {
    let home = tempdir().unwrap();
    let mut drill = Pty::nimsum("drill xor --plain", home.path());
    drill.sees("question").write(b"99\r\nquit\r\n");
    drill.sees("score: 0 of 1");
}

#[test]
fn a_huge_paste_is_refused_and_not_analysed() {
    let home = tempdir().unwrap();
    let mut board = Pty::nimsum("explore", home.path());
    let paste = format!("/\x1b[200~7{}8\x1b[201~\r", " ".repeat(20_000));
    board.sees("Explore").write(paste.as_bytes());
    board
        .sees("limit of 500 bytes")
        .press("\x15 9 enter")
        .sees("Explore · nim 9");
}

#[test]
fn the_linux_console_is_sent_no_half_block() {
    let home = tempdir().unwrap();
    let mut command = command(NIMSUM, "play nim 3 + kayles 7 --reveal sum", home.path());
    command.env("TERM", "linux");
    let mut game = Pty::spawn(command, 128, 48);
    game.sees("Your move");
    let text = String::from_utf8_lossy(&game.bytes()).into_owned();
    let mut blocks: Vec<char> = text.chars().filter(|c| ('▀'..='▟').contains(c)).collect();
    blocks.sort_unstable();
    blocks.dedup();
    assert_eq!(blocks, ['█', '▒']);
}

#[test]
fn time_spent_suspended_does_not_count_against_an_answer() {
    let home = tempdir().unwrap();
    let began = Instant::now();
    let mut child = piped("drill xor --count 1", home.path()).spawn().unwrap();
    let mut question = String::new();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut question).unwrap();
    let stopped_for = Duration::from_secs(1);
    let script = format!("kill -STOP {0}; sleep 1; kill -CONT {0}", child.id());
    let status = Command::new("sh").args(["-c", &script]).status().unwrap();
    assert!(status.success());
    child.stdin.take().unwrap().write_all(b"99\n").unwrap();
    child.wait().unwrap();
    let awake = began.elapsed() - stopped_for;

    let csv = finish(piped("stats --csv", home.path()), "").out;
    let (_, millis) = csv.trim_end().rsplit_once(',').unwrap();
    assert!(
        millis.parse::<u128>().unwrap() <= awake.as_millis(),
        "{csv}"
    );
}

#[test]
fn piped_lines_wait_for_a_long_solve() {
    let told = told_to_a_pipe(b"g\ns\nmisere grundy 60 50\nhelp\n");
    let in_order = ["Solving", "limit on work", "Help", "Goodbye"];
    let places = in_order.map(|words| told.find(words).expect(&told));
    assert!(
        places.is_sorted() && !told.contains("does nothing"),
        "{told}"
    );
}
