//! Saved progress survives crashes, company and damage.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use crate::{Run, finish, piped};

/// One record of each type, in format version 1. Every later release must read this.
const VERSION_1: &str = include_str!("fixtures/progress-v1.jsonl");

fn drill(home: &Path, answers: usize) -> Run {
    finish(piped("drill xor", home), "1\n".repeat(answers))
}

fn stats(home: &Path) -> serde_json::Value {
    finish(piped("stats --json", home), "").json()
}

#[test]
fn version_1_is_read_whole() {
    let home = tempfile::tempdir().unwrap();
    for text in [
        VERSION_1.to_owned(),
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")),
    ] {
        fs::write(home.path().join("progress.jsonl"), text).unwrap();
        let stats = stats(home.path());
        assert_eq!(
            [
                &stats["answered"],
                &stats["correct"],
                &stats["games_won"],
                &stats["best_mixed_sprint"]
            ],
            [9, 8, 1, 14]
        );
        assert_eq!(stats["lessons"][0], "mirror");
    }
    let csv = finish(piped("stats --csv", home.path()), "").out;
    assert_eq!(
        csv.lines().nth(3),
        Some("2026-12-25T09:00:00Z,xor,3,5 xor 3,false,2100")
    );
}

#[test]
fn an_answer_is_saved_before_its_feedback_so_a_kill_loses_nothing() {
    let home = tempfile::tempdir().unwrap();
    for round in 1..=5 {
        let mut child = piped("drill xor", home.path()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"99\n").unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("wrong")));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(stats(home.path())["answered"], round);
    }
}

#[test]
fn a_file_cut_short_anywhere_keeps_its_whole_records_and_takes_more() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("progress.jsonl");
    for length in (0..300).step_by(13) {
        let cut = &VERSION_1[..length];
        fs::write(&path, cut).unwrap();
        assert_eq!(drill(home.path(), 2).err, "");
        assert_eq!(
            stats(home.path())["answered"],
            cut.matches("2100}").count() + 2,
            "{cut}"
        );
        assert!(fs::read_to_string(&path).unwrap().starts_with(cut));
    }
}

#[test]
fn four_copies_at_once_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| drill(home.path(), 50));
        }
    });
    let report = finish(piped("stats --json", home.path()), "");
    assert_eq!(
        (&report.json()["answered"], report.err.as_str()),
        (&200.into(), "")
    );
}

#[test]
fn a_huge_line_is_passed_over_and_the_records_around_it_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("progress.jsonl");
    fs::write(&path, VERSION_1).unwrap();
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_len(600_000_000).unwrap();
    assert_eq!(drill(home.path(), 2).err, "");

    let mut command = piped("stats --json", home.path());
    if cfg!(target_os = "linux") {
        command = std::process::Command::new("sh");
        command.args([
            "-c",
            "ulimit -v 300000; exec \"$0\" stats --json",
            crate::NIMSUM,
        ]);
        command.env("NIMSUM_HOME", home.path());
    }
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(out.contains(r#""answered":11"#), "{out}{err}");
    assert!(err.contains("1 unreadable line"), "{err}");
}

fn locked_progress(home: &Path) -> fs::File {
    let path = home.join("progress.jsonl");
    fs::write(&path, VERSION_1).unwrap();
    let file = fs::File::open(path).unwrap();
    file.lock().unwrap();
    file
}

#[test]
fn a_locked_file_stops_no_drill_and_is_added_to_once_it_is_free() {
    let home = tempfile::tempdir().unwrap();
    let lock = locked_progress(home.path());
    let mut child = piped("drill xor", home.path()).spawn().unwrap();
    let keys = child.stdin.as_mut().unwrap();
    keys.write_all(b"99\n99\n99\n").unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    let mut verdicts = lines.filter(|line| line.as_ref().unwrap().starts_with("wrong"));
    assert!(verdicts.nth(2).is_some());
    assert_eq!(lock.metadata().unwrap().len(), VERSION_1.len() as u64);

    drop(lock);
    let is_saved = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        stats(home.path())["answered"] == 12
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_saved);
}

#[cfg(unix)]
#[test]
fn a_lock_that_outlasts_the_program_loses_nothing() {
    let home = tempfile::tempdir().unwrap();
    let _lock = locked_progress(home.path());
    let session = drill(home.path(), 3);
    assert_eq!((session.status, session.err.as_str()), (0, ""));
    assert_eq!(stats(home.path())["answered"], 12);
}

fn assert_plays_and_warns_once(session: &Run, cause: &str) {
    assert_eq!(
        (session.status, session.err.matches("Not saving").count()),
        (0, 1),
        "{}",
        session.err
    );
    assert!(
        session.err.contains(cause) && session.out.contains(" of 3"),
        "{}",
        session.err
    );
}

#[test]
fn a_damaged_or_newer_file_is_never_touched() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("progress.jsonl");
    for (text, cause) in [
        (VERSION_1.replace("\"version\":1", "\"version\":2"), "newer"),
        ("\0\0garbage".into(), "damaged"),
    ] {
        fs::write(&path, &text).unwrap();
        assert_plays_and_warns_once(&drill(home.path(), 3), cause);
        assert_eq!(finish(piped("stats", home.path()), "").status, 1);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// A file stands where the folder should be, since permissions do not stop root.
#[test]
fn a_folder_that_cannot_be_written_still_plays() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("blocked"), "").unwrap();
    let mut command = piped("drill xor", home.path());
    command.env("NIMSUM_HOME", home.path().join("blocked/data"));
    assert_plays_and_warns_once(&finish(command, "1\n1\n1\n"), "blocked");
}

/// A limit on file size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_still_plays_and_keeps_what_was_saved() {
    use std::process::{Command, Stdio};
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("progress.jsonl"), VERSION_1).unwrap();
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 0; exec \"$0\" drill xor",
            crate::NIMSUM,
        ])
        .env("NIMSUM_HOME", home.path());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    assert_plays_and_warns_once(&finish(command, "1\n1\n1\n"), "too large");
    assert_eq!(stats(home.path())["answered"], 9);
}
