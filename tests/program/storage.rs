//! A person's saved work survives kills, company, damage and a disk that fails.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use crate::{Run, finish, piped, stats};

fn drill(home: &Path, answers: usize) -> Run {
    finish(piped("drill xor", home), "1\n".repeat(answers))
}

/// A data folder with two answers in it, and its database.
fn with_two_answers() -> (TempDir, PathBuf) {
    let home = tempdir().unwrap();
    assert_eq!(drill(home.path(), 2).err, "");
    let database = home.path().join("progress.sqlite");
    (home, database)
}

#[test]
fn only_saving_makes_a_file() {
    let home = tempdir().unwrap();
    for command in [
        "stats",
        "ladder",
        "train --map",
        "play --resume",
        "serve --export",
    ] {
        finish(piped(command, home.path()), "");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn four_copies_at_once_lose_nothing() {
    let home = tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(drill(home.path(), 50).err, ""));
        }
    });
    assert_eq!(stats(home.path())["answered"], 200);
}

#[track_caller]
fn assert_plays_and_warns_once(session: &Run, cause: &str) {
    let Run { status, out, err } = session;
    assert_eq!(
        (*status, err.matches("Not saving").count()),
        (0, 1),
        "{err}"
    );
    assert!(err.contains(cause) && out.contains(" of 3"), "{err}");
}

#[test]
fn a_locked_file_stops_no_drill_and_what_waited_is_saved_once_it_is_free() {
    for last_answers in [0, 1] {
        let (home, database) = with_two_answers();
        let lock = Connection::open(database).unwrap();
        lock.execute_batch("BEGIN IMMEDIATE").unwrap();
        let mut child = piped("drill xor", home.path()).spawn().unwrap();
        let mut keys = child.stdin.take().unwrap();
        keys.write_all(b"99\n99\n99\n").unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let mut verdicts = lines.filter(|line| line.as_ref().unwrap().starts_with("wrong"));
        assert!(verdicts.nth(2).is_some());
        assert_eq!(stats(home.path())["answered"], 2);

        drop(lock);
        if last_answers > 0 {
            keys.write_all(b"99\n").unwrap();
            assert!(verdicts.next().is_some());
            assert_eq!(stats(home.path())["answered"], 6);
        }
        drop(keys);
        let err = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        let is_told = |line: usize, words| err.lines().nth(line).unwrap().contains(words);
        assert!(
            is_told(0, "locked") && is_told(1, "Saving works again"),
            "{err}"
        );
        assert_eq!(err.lines().count(), 2);
        assert_eq!(stats(home.path())["answered"], 5 + last_answers);
    }
}

#[test]
fn a_damaged_or_newer_file_is_never_touched() {
    let (home, database) = with_two_answers();
    let newer = "PRAGMA journal_mode = WAL; PRAGMA user_version = 2";
    Connection::open(&database)
        .unwrap()
        .execute_batch(newer)
        .unwrap();
    let newer = fs::read(&database).unwrap();
    for (bytes, cause) in [(newer, "newer"), ("garbage ".repeat(200).into(), "damaged")] {
        fs::write(&database, &bytes).unwrap();
        assert_plays_and_warns_once(&drill(home.path(), 3), cause);
        let refused = finish(piped("stats", home.path()), "");
        assert!(refused.status == 1 && refused.err.contains(cause));
        assert_eq!(fs::read(&database).unwrap(), bytes);
    }
}

/// A file stands where the folder should be, since permissions do not stop root.
#[test]
fn a_folder_that_cannot_be_written_still_plays() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("blocked"), "").unwrap();
    let mut command = piped("drill xor", home.path());
    command.env("NIMSUM_HOME", home.path().join("blocked/data"));
    assert_plays_and_warns_once(&finish(command, "1\n1\n1\n"), "blocked");
}

#[cfg(unix)]
#[test]
fn a_full_disk_still_plays_and_keeps_what_was_saved() {
    let (home, _) = with_two_answers();
    let command = crate::on_a_full_disk("drill xor", home.path());
    assert_plays_and_warns_once(&finish(command, "1\n1\n1\n"), "disk is full");
    assert_eq!(stats(home.path())["answered"], 2);
}
