//! The full-screen game in a real pseudo-terminal.

use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::support::display::Person;
use crate::support::pty::{NIMSUM, Pty, command};

fn is_raw(pty: &Pty) -> bool {
    !format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON")
}

#[test]
fn whole_games_from_the_home_screen() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("", home.path());
    game.sees("Learn to win").press("g down enter");
    for _ in 0..5 {
        game.sees("Your move")
            .press("t t t enter")
            .sees("The computer will take")
            .press("space")
            .sees("The computer took");
    }
    game.press("t t t enter").sees("You win").sees("You 1 : 0");

    let mut game = Pty::nimsum("play misere 2", home.path());
    game.sees("Your move")
        .press("2 enter")
        .sees("Computer wins")
        .press("q");
    assert_eq!(game.exit_code(), 0);
    assert_eq!(
        crate::finish(crate::piped("stats --json", home.path()), "").json()["games"],
        2
    );
}

#[test]
fn the_computer_moves_by_itself_and_the_mouse_plays() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("play 1 1 --first computer", home.path());
    game.sees("The computer will")
        .sees("Your move")
        .sees("Enter take");
    let footer = game
        .display()
        .with(|seen| seen.parser.screen().rows(0, 80).last().unwrap());
    let before_button = &footer[..footer.find("Enter").unwrap()];
    let column = before_button.chars().count() + 1;
    game.write(format!("\x1b[<0;{column};24M").as_bytes());
    game.sees("You win");
}

#[test]
fn every_way_out_restores_the_terminal() {
    let home = tempdir().unwrap();
    for way in ["q", "\x03", "TERM", "INT", "HUP", "QUIT"] {
        let mut game = Pty::nimsum("play", home.path());
        assert!(is_raw(game.sees("Your move")));
        if way.len() == 1 {
            game.press(way);
        } else {
            game.signal(way);
        }
        assert_eq!(game.exit_code(), 0, "{way:?}");
        assert!(
            !is_raw(&game) && game.display().with(|seen| seen.is_restored()),
            "{way:?}"
        );
    }
}

/// With no controlling terminal there is no SIGHUP to rely on.
#[cfg(target_os = "linux")]
#[test]
fn the_process_ends_when_the_terminal_closes() {
    use std::io::Read;
    let home = tempdir().unwrap();
    for controlling in [true, false] {
        let pair = portable_pty::native_pty_system()
            .openpty(Default::default())
            .unwrap();
        let mut command = command(NIMSUM, "play", home.path());
        command.set_controlling_tty(controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_exact(&mut [0; 200])
            .unwrap();
        drop(pair);
        let deadline = Instant::now() + Duration::from_secs(30);
        while child.try_wait().unwrap().is_none() {
            assert!(
                Instant::now() < deadline || child.kill().is_err(),
                "it outlived its terminal"
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let home = tempdir().unwrap();
    let mut shell = Pty::spawn(command("sh", "-i", home.path()), 80, 24);
    shell.write(format!("'{NIMSUM}' play 3 4 5\r").as_bytes());
    shell
        .sees("Your move")
        .press("left")
        .sees("Take 2")
        .press("\x1a")
        .sees("Stopped");
    assert!(shell.display().with(|seen| seen.is_restored()));
    shell
        .press("fg enter")
        .sees("Your move. Take 2")
        .press("left")
        .sees("Take 3")
        .press("q");
    shell
        .display()
        .wait_until("the shell's screen", |seen| seen.is_restored());
}

#[test]
fn resizing_with_a_popup_open_keeps_the_game() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("play 3 4 5", home.path());
    game.sees("Your move").press("left ?").sees("Show the help");
    game.resize(20, 5)
        .sees("Too small")
        .resize(500, 200)
        .sees("Show the help")
        .press("space")
        .sees("Take 2 from pile 1");
}

fn bytes_with(environment: &[(&str, &str)], flags: &str) -> String {
    let home = tempdir().unwrap();
    let mut command = command(
        NIMSUM,
        &format!("play misere nim 3 + kayles 4 + graph:@diamond 5 + wythoff 1 2 {flags}"),
        home.path(),
    );
    for (name, value) in environment {
        command.env(name, value);
    }
    let mut game = Pty::spawn(command, 100, 36);
    game.sees("Your move")
        .press("e")
        .sees("Explore")
        .press("?")
        .sees("Show the help");
    String::from_utf8_lossy(&game.bytes()).into()
}

/// The numbers in every code that sets a style.
fn style_codes(bytes: &str) -> Vec<u8> {
    let mut numbers = Vec::new();
    for code in bytes.split("\x1b[") {
        let after_parameters = code.trim_start_matches(|c: char| c == ';' || c.is_ascii_digit());
        if after_parameters.starts_with('m') {
            let parameters = code.strip_suffix(after_parameters).unwrap();
            for number in parameters.split(';') {
                numbers.push(number.parse().unwrap());
            }
        }
    }
    numbers
}

#[test]
fn output_stays_within_what_the_terminal_offers() {
    let usual = bytes_with(&[], "");
    assert!(
        !usual.is_ascii()
            && usual.contains("38;5;")
            && !usual.contains("38;2;")
            && usual.contains("?1000h")
    );
    assert!(bytes_with(&[("LC_ALL", "C")], "").is_ascii());
    let modest = bytes_with(&[("TERM", "xterm")], "--ascii --no-mouse");
    assert!(modest.is_ascii() && !modest.contains("?1000h"));
    assert!(style_codes(&modest).contains(&94) && !style_codes(&modest).contains(&38));
    for colourless in [("NO_COLOR", "1"), ("TERM", "vt100")] {
        let codes = style_codes(&bytes_with(&[colourless], ""));
        assert!(matches!(codes.into_iter().max(), Some(1..=7)));
    }
}

#[test]
fn a_paste_fills_a_field_and_is_never_run() {
    let home = tempdir().unwrap();
    let mut board = Pty::nimsum("explore", home.path());
    board
        .sees("Explore")
        .write(b"\x1b[200~dq\r\x1b[201~/\x1b[200~squares 17\x1b[201~\r");
    board.sees("Explore · squares 17");
}

#[test]
fn a_held_key_is_drained_before_drawing() {
    let home = tempdir().unwrap();
    let mut game = Pty::nimsum("play 1000", home.path());
    let before = game.sees("? help").bytes().len();
    game.press(&"h".repeat(500)).sees("Take 501 from");
    // A frame for each key would cost over 100 bytes.
    let sent = game.bytes().len() - before;
    assert!(sent < 500 * 40, "{sent} bytes");
}

#[test]
fn a_screen_says_once_that_it_is_not_saving() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("progress.sqlite"), "not ours").unwrap();
    let mut game = Pty::nimsum("play 1", home.path());
    game.sees("Not saving")
        .press("enter")
        .sees("You 1 : 0")
        .press("r enter")
        .sees("You 2 : 0")
        .sees("You win!");
    assert!(!game.words().contains("Not saving"));
}

#[test]
fn a_long_solve_on_the_command_line_shows_progress_and_can_be_cancelled() {
    let home = tempdir().unwrap();
    let mut solve = Pty::nimsum("analyze octal:0.007 1000000", home.path());
    assert_ne!(solve.sees("Ctrl-C cancels").press("\x03").exit_code(), 0);
}

#[test]
fn a_killed_game_is_the_first_entry_at_home_and_a_lost_graph_is_explained() {
    let home = tempfile::tempdir().unwrap();
    let graph = home.path().join("chain.txt");
    std::fs::write(&graph, "3 2\n2 1\n1 0\n4 3\n").unwrap();
    let mut game = Pty::nimsum(&format!("play 'graph:{} 4'", graph.display()), home.path());
    game.sees("Your move")
        .press("enter space")
        .sees("The computer moved");
    drop(game);
    Pty::nimsum("", home.path())
        .sees("▸ c Continue")
        .press("enter")
        .sees("The computer moved");
    std::fs::remove_file(&graph).unwrap();
    let mut next = Pty::nimsum("", home.path());
    next.sees("Continue")
        .press("enter")
        .sees("cannot read the graph");
    next.press("p").sees("Your move");
}

#[test]
fn a_slip_of_the_finger_does_not_use_up_a_plain_daily_position() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Pty::nimsum("daily --plain --date 2027-01-01", home.path());
    player
        .sees("nim 4 1")
        .press("9,9 enter")
        .sees("note: There");
    player.press("1,2 enter").sees("correct");
}
