//! What earlier releases saved is brought in once, whole, and kept as a private backup.
//!
//! 3d5a4fb wrote the `.jsonl` files in `fixtures/person` and `fixtures/class`, and printed the files
//! beside them. `released.rs` has more of its formats.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{Run, finish, piped, stats};

const PROGRESS: &str = include_str!("fixtures/progress-v1.jsonl");
pub const EXPORT: &str = include_str!("fixtures/class/export.csv");

/// A data folder with the old files of these fixtures.
pub fn old_home(fixtures: &[&str]) -> TempDir {
    let home = tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/fixtures");
    for folder in fixtures {
        for file in root.join(folder).read_dir().unwrap().map(Result::unwrap) {
            if file.path().extension().is_some_and(|end| end == "jsonl") {
                let copy = home.path().join(file.file_name());
                fs::write(copy, fs::read(file.path()).unwrap()).unwrap();
            }
        }
    }
    home
}

fn run(arguments: &str, home: &Path) -> Run {
    let mut command = piped(arguments, home);
    command.env("TZ", "UTC");
    finish(command, "")
}

/// Without what depends on today's date.
fn timeless(mut stats: Value) -> Value {
    stats["streak"].take();
    for fact in stats["facts"].as_array_mut().unwrap() {
        fact["due"].take();
    }
    stats
}

#[test]
fn everything_prints_as_it_did_with_the_old_files_and_without_them() {
    let home = old_home(&["person", "class"]);
    let printed = |arguments: &str| {
        let Run { status, out, err } = run(arguments, home.path());
        assert_eq!((status, err.as_str()), (0, ""), "{arguments}");
        out
    };
    for _ in 0..2 {
        assert_eq!(printed("serve --export"), EXPORT);
        // That was written for Excel, and there are now more columns.
        let then = include_str!("fixtures/class/gradebook.csv");
        let then = then.replace('\u{feff}', "").replace(r#""=""007""""#, "007");
        let now = printed("serve --gradebook");
        assert_eq!(now.lines().count(), then.lines().count());
        for (now, then) in now.lines().zip(then.lines()) {
            assert!(now.starts_with(&format!("{then},")), "{now}");
        }
        assert_eq!(printed("serve --list"), "default: 5 students\n");
        assert_eq!(
            printed("stats --csv"),
            include_str!("fixtures/person/stats.csv")
        );
        let [now, mut then] = [
            &printed("stats --json"),
            include_str!("fixtures/person/stats.json"),
        ]
        .map(|text| timeless(serde_json::from_str(text).unwrap()));
        for added in ["rating", "best_rush"] {
            then[added] = serde_json::Value::Null;
        }
        assert_eq!(now, then);
        assert!(printed("play --resume").contains("position: nim 4 13 21"));
        for name in ["progress", "settings", "game", "class", "seats", "room"] {
            fs::remove_file(home.path().join(format!("{name}.jsonl"))).ok();
        }
    }
}

#[test]
fn sentences_become_columns() {
    let home = old_home(&["class"]);
    run("serve --export", home.path());
    let database = Connection::open(home.path().join("class.sqlite")).unwrap();
    let count = |condition: &str| -> usize {
        let sql = format!("SELECT count(*) FROM result WHERE {condition}");
        database.query_row(&sql, [], |row| row.get(0)).unwrap()
    };
    assert_eq!(
        count("answer NOT NULL AND activity NOT IN ('vote', 'quiz')"),
        0
    );
    assert_eq!(count("rematch AND won AND seat = 1 AND rival = 2"), 1);
    assert_eq!(
        count("activity = 'step' AND item = 'mirror' AND number = 1"),
        1
    );
    assert_eq!(count("activity = 'ladder' AND score = 1"), 1);
}

#[test]
fn the_old_files_are_read_once_and_left_as_they_were() {
    let home = tempdir().unwrap();
    let path = home.path().join("progress.jsonl");
    fs::write(&path, PROGRESS).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| finish(piped("drill xor", home.path()), "1\n"));
        }
    });
    assert_eq!(stats(home.path())["answered"], 9 + 4);
    assert_eq!(fs::read_to_string(&path).unwrap(), PROGRESS);

    fs::write(path, PROGRESS.repeat(2)).unwrap();
    let [first, second] = [(); 2].map(|()| run("stats --json", home.path()));
    assert!(first.err.contains("progress.jsonl after it was imported"));
    assert_eq!(
        (&second.json()["answered"], second.err.as_str()),
        (&13.into(), "")
    );
}

/// What `stats` finds in this `progress.jsonl`: the answers, and what it says of the file.
fn brought_in(write: impl FnOnce(&Path)) -> (Value, String) {
    let home = tempdir().unwrap();
    write(&home.path().join("progress.jsonl"));
    let first = run("stats --json", home.path());
    let second = run("stats --json", home.path());
    assert_eq!((&second.out, second.err.as_str()), (&first.out, ""));
    (first.json()["answered"].clone(), first.err)
}

#[test]
fn a_file_that_an_editor_has_saved_is_read_whole() {
    let edited = format!("\u{feff}{}\r\n", PROGRESS.replace('\n', "\r\n"));
    for text in [
        &edited,
        PROGRESS.trim_end(),
        PROGRESS.split_once('\n').unwrap().1,
    ] {
        let found = brought_in(|path| fs::write(path, text).unwrap());
        assert_eq!(found, (9.into(), String::new()));
    }
}

#[test]
fn unreadable_lines_are_counted_and_reported_once() {
    for length in (1..300).step_by(13) {
        let cut = &PROGRESS[..length];
        let (answered, err) = brought_in(|path| fs::write(path, cut).unwrap());
        assert_eq!(answered, cut.matches("2100}").count(), "{cut}");
        let last = cut.lines().last().unwrap();
        let is_whole = serde_json::from_str::<Value>(last).is_ok();
        assert_eq!(err.contains("1 unreadable line of"), !is_whole, "{cut}");
    }

    let no_record = r#"{"type":"answer"}"#;
    let (answered, err) = brought_in(|path| {
        fs::write(path, format!("\0junk\n{no_record}\n{PROGRESS}")).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_len(50_000_000).unwrap();
    });
    assert!(answered == 9 && err.contains("4 unreadable lines"), "{err}");
}

#[test]
fn an_old_file_of_an_unknown_version_is_refused() {
    let home = tempdir().unwrap();
    let newer = PROGRESS.replace("\"version\":1", "\"version\":2");
    fs::write(home.path().join("progress.jsonl"), newer).unwrap();
    let refused = run("stats", home.path());
    assert!(refused.status == 1 && refused.err.contains("newer"));
}

#[test]
fn work_outlasts_the_line_that_named_its_seat() {
    let home = old_home(&["class"]);
    let path = home.path().join("seats.jsonl");
    let seats = fs::read_to_string(&path).unwrap();
    fs::write(path, seats.replace(r#"{"seat":{"seat":1,"#, "junk")).unwrap();
    let book = run("serve --gradebook", home.path());
    assert!(book.err.contains("2 unreadable lines"), "{}", book.err);
    assert!(
        book.out.contains(r#"seat-1",1,1,"2026-12-31",0,1,"#),
        "{}",
        book.out
    );
}

#[test]
fn nothing_is_brought_in_while_an_earlier_server_may_add_to_it() {
    let home = old_home(&["class"]);
    let lock = fs::File::create(home.path().join("class.lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(run("serve --export", home.path()).out, EXPORT);
    let path = home.path().join("class.jsonl");
    let later = r#"{"at":1,"student":"late","activity":"lesson","item":"mex","answer":"finished","correct":null}"#;
    fs::write(&path, fs::read_to_string(&path).unwrap() + "junk\n" + later).unwrap();
    assert!(
        run("serve --export", home.path())
            .err
            .contains("1 unreadable line")
    );
    drop(lock);
    assert!(run("serve --export", home.path()).out.contains("\"late\""));
}

#[cfg(unix)]
mod on_unix {
    use super::*;
    use crate::classroom::Classroom;
    use crate::support::display::Person;
    use crate::{files_with, on_a_full_disk, readable_by_others};

    #[test]
    fn old_files_are_read_on_a_full_disk_and_brought_in_later() {
        let home = old_home(&["person", "class"]);
        for (command, expected) in [
            ("serve --export", EXPORT),
            ("stats --csv", include_str!("fixtures/person/stats.csv")),
        ] {
            assert_eq!(
                finish(on_a_full_disk(command, home.path()), "").out,
                expected
            );
            assert_eq!(run(command, home.path()).out, expected);
        }
    }

    #[test]
    fn seats_work_and_settings_come_back_and_a_deletion_takes_the_backup_too() {
        let home = old_home(&["person", "class"]);
        let export = home.path().join("class-2026-12-31-120630.csv");
        fs::write(export, EXPORT).unwrap();
        fs::write(home.path().join("class.77.new"), EXPORT).unwrap();
        fs::remove_file(home.path().join("room.jsonl")).unwrap();
        stats(home.path());
        let mut class = Classroom::in_folder(home, "");
        assert_eq!(readable_by_others(class.home.path()), [""; 0]);
        let notes = class.home.path().join("class-2026-notes.csv");
        fs::write(&notes, "mine").unwrap();
        assert_eq!(class.code, "tiger");
        let mut ada = class.connect("ada.5901");
        ada.sees("Continue move 3")
            .sees("of 71 done")
            .press("g s")
            .sees("loses");
        let mut ben = class.connect("xXx.2969");
        ben.sees("nimsum Ben").sees("won 1");

        // The two who are here have moved above the cursor, and Zoë is the last but one.
        class.teacher.sees("2 students").press("up up up up X down");
        class.teacher.sees("Yes, delete Zoë");
        class
            .teacher
            .press("enter")
            .sees("Roster")
            .stops_seeing("Zoë");
        assert_eq!(files_with("Zoë", class.home.path()), [""; 0]);
        assert!(class.home.path().join("progress.jsonl").exists() && notes.exists());
        let kept = EXPORT.lines().filter(|row| !row.contains(r#","Zoë","#));
        let kept = kept.map(|row| row.replace("Zoë", "a classmate"));
        assert!(class.results().lines().eq(kept));
    }
}
