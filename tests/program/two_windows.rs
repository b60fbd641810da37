//! One person's game or puzzle, open in two windows: the first result counts, and both agree.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use tempfile::tempdir;

use crate::coming_back::play_perfectly;
use crate::{finish, piped, stats};

/// A plain window that has read what is saved, and waits for its first answer.
struct Waiting {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Waiting {
    fn at(prompt: &str, arguments: &str, home: &Path) -> Self {
        let mut child = piped(arguments, home).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(prompt)));
        Self { child, lines }
    }

    /// Returns the rest of what it prints.
    fn finish(mut self, input: &str) -> String {
        let keys = self.child.stdin.take();
        keys.unwrap().write_all(input.as_bytes()).unwrap();
        let rest = self.lines.map(|line| line.unwrap() + "\n").collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

#[test]
fn a_saved_game_counts_once() {
    let home = tempdir().unwrap();
    finish(piped("play 2 2 --first computer --seed 1", home.path()), "");
    let second = Waiting::at("your move?", "play --resume", home.path());
    let first = play_perfectly("play --resume", home.path());
    assert!(!first.contains("another window"));
    let printed = second.finish(&"1 1\n2 1\n".repeat(3));
    assert!(
        printed.contains("note: You have already won this game in another window."),
        "{printed}"
    );
    let stats = stats(home.path());
    assert_eq!([&stats["games"], &stats["games_won"]], [1, 1]);
    assert_eq!(finish(piped("play --resume", home.path()), "").status, 2);
}

#[test]
fn two_games_with_one_seed_both_count() {
    let home = tempdir().unwrap();
    let second = Waiting::at("your move?", "play 1 --seed 1", home.path());
    play_perfectly("play 1 --seed 1", home.path());
    assert!(!second.finish("1 1\n").contains("another window"));
    assert_eq!(stats(home.path())["games_won"], 2);
}

#[test]
fn finishing_a_game_leaves_one_that_another_window_has_saved() {
    let home = tempdir().unwrap();
    let first = Waiting::at("your move?", "play 1 1 --first computer", home.path());
    finish(piped("play 1 1 9 20", home.path()), "1 1\n");
    assert!(first.finish("1 1\n2 1\n").ends_with("winner: you\n"));
    let resumed = finish(piped("play --resume", home.path()), "");
    assert!(resumed.out.contains(" 9"));
}

fn kept(home: &Path) -> String {
    let resumed = finish(piped("play --resume", home), "").out;
    let position = resumed.lines().find(|line| line.starts_with("position:"));
    position.unwrap().into()
}

#[test]
fn a_window_in_which_nobody_moves_undoes_nothing() {
    for elsewhere in ["play --resume", "play 99 99"] {
        let home = tempdir().unwrap();
        finish(piped("ladder 25 --seed 1", home.path()), "me\n1 1\n");
        let before = kept(home.path());
        let idle = Waiting::at("your move?", "play --resume", home.path());
        finish(piped(elsewhere, home.path()), "1 1\n2 1\n");
        let latest = kept(home.path());
        assert_ne!(latest, before);
        idle.finish("hint\nnonsense\nredo\n");
        assert_eq!(kept(home.path()), latest);
    }
}

#[test]
fn a_move_in_a_game_that_has_ended_elsewhere_leaves_the_next_game() {
    let home = tempdir().unwrap();
    finish(piped("play 9 9 --first computer --seed 1", home.path()), "");
    let stale = Waiting::at("your move?", "play --resume", home.path());
    play_perfectly("play --resume", home.path());
    finish(piped("play 99 99", home.path()), "1 1\n");
    assert!(stale.finish("1 1\n2 1\n").contains("another window"));
    assert_eq!(kept(home.path()), "position: nim 98 98");
}

#[test]
fn two_games_played_in_turn_give_up_a_chapters_last_level_once() {
    let home = tempdir().unwrap();
    finish(piped("ladder 25 --seed 1", home.path()), "me\n1 1\n");
    let mut windows = ["play --resume", "play 100 200 300"]
        .map(|arguments| Waiting::at("your move?", arguments, home.path()));
    for _ in 0..3 {
        for window in &mut windows {
            writeln!(window.child.stdin.as_mut().unwrap(), "3 1").unwrap();
            assert!(window.lines.any(|line| line.unwrap() == "your move?"));
        }
    }
    let database = rusqlite::Connection::open(home.path().join("progress.sqlite")).unwrap();
    let losses = database.query_row(
        "SELECT count(*) FROM progress WHERE type = 'level'",
        [],
        |row| row.get(0),
    );
    assert_eq!(losses, Ok(1));
}

#[cfg(unix)]
#[test]
fn a_screen_that_began_under_a_lock_finds_the_saved_work_afterwards() {
    use crate::support::display::Person;
    use crate::support::pty::Pty;

    let home = tempdir().unwrap();
    play_perfectly("ladder 1", home.path());
    let lock = rusqlite::Connection::open(home.path().join("progress.sqlite")).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let mut menu = Pty::nimsum("", home.path());
    menu.sees("Not saving").sees("Learn to win");
    drop(lock);
    menu.press("down").sees("1 of 71 done");
}

#[test]
fn both_windows_share_the_first_answers_to_the_daily_puzzle() {
    let home = tempdir().unwrap();
    let second = Waiting::at("question:", "daily", home.path());
    let first = play_perfectly("daily", home.path());
    let share = first.lines().last().unwrap();
    assert!(share.contains("5/5"));
    let printed = second.finish(&"9 99\n".repeat(5));
    assert!(printed.contains("answered first in another window. That answer was right"));
    assert_eq!(printed.lines().last(), Some(share));
}

#[cfg(unix)]
#[test]
fn a_screen_follows_what_another_window_saves() {
    use crate::support::display::Person;
    use crate::support::pty::Pty;

    let home = tempdir().unwrap();
    finish(piped("play 1 1 --first computer", home.path()), "");
    // A window looks for news before each frame. The puzzle is kept still, and gets a single key,
    // so that its answer is given before it hears of the other window's.
    let [mut menu, mut game, mut puzzle] = ["", "play --resume", "daily --no-motion"]
        .map(|arguments| Pty::nimsum(arguments, home.path()));
    menu.sees("Continue");
    game.sees("You 0 : 0");
    puzzle.sees("Find a winning move");
    play_perfectly("play --resume", home.path());
    finish(piped("daily", home.path()), "9 99\n".repeat(5));

    game.press("enter")
        .sees("already won this game")
        .sees("You 1 : 0");
    puzzle.press("enter").sees("nother window");
    puzzle.press("left").sees("✗✗✗✗✗ 0/5");
    menu.press("down")
        .sees("won 1, lost 0")
        .sees("0/5, streak 1");
    assert!(!menu.words().contains("Continue"));
    assert_eq!(stats(home.path())["games"], 1);
}
