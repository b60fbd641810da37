//! What can go wrong with a class's files gets a clear message, and loses nothing.

use std::fs;

use tempfile::tempdir;

use crate::classroom::{Classroom, console};
use crate::support::display::Person;
use crate::{finish, piped};

#[test]
fn a_second_serve_is_refused_and_disturbs_nobody() {
    let class = Classroom::start();
    let mut ada = class.seat("ada");
    let headless = class.run("--listen 127.0.0.1:0");
    assert!(headless.status == 1 && headless.err.contains("'nimsum serve --attach'"));
    let mut second = console("--listen 127.0.0.1:0", class.home.path());
    assert_eq!(second.sees("already running").exit_code(), 1);
    ada.press("enter").sees("Your move");
    assert_eq!(class.run("--stop").status, 0);
}

#[test]
fn a_port_in_use_is_reported_by_the_console_and_makes_no_class() {
    let class = Classroom::start();
    let flags = format!("--class 8A --listen 127.0.0.1:{}", class.port);
    assert_eq!(
        console(&flags, class.home.path())
            .sees("cannot listen on")
            .exit_code(),
        1
    );
    assert!(!class.run("--list").out.contains("8A"));
}

#[test]
fn a_name_that_is_a_path_touches_nothing() {
    let home = tempdir().unwrap();
    for job in ["--headless", "--delete", "--export"] {
        let refused = finish(
            piped(&format!("serve --class ../x {job}"), home.path()),
            "../x\n",
        );
        assert!(refused.status == 2 && refused.err.contains("letters and digits"));
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn damaged_lines_are_counted_and_kept_and_a_damaged_start_is_left_alone() {
    let mut class = Classroom::start();
    let number = class.seat("ada").word_after("seat ");
    class.seat("ben");
    class.teacher.press("v enter").sees("voted");
    assert_eq!(class.run("--stop").status, 0);
    let path = |name: &str| class.home.path().join(name);
    let (seats, room) = (path("seats.jsonl"), path("room.jsonl"));
    let whole = fs::read_to_string(&seats).unwrap();

    for (start, message) in [
        ("junk", "is damaged"),
        (r#"{"format":"nimsum-seats","version":2}"#, "newer nimsum"),
    ] {
        let damaged = format!("{start}\n{whole}");
        fs::write(&seats, &damaged).unwrap();
        let refused = class.run("--listen 127.0.0.1:0");
        assert!(
            refused.status == 1 && refused.err.contains(message),
            "{}",
            refused.err
        );
        assert_eq!(fs::read_to_string(&seats).unwrap(), damaged);
    }

    let results = class.home.path().join("class.jsonl");
    fs::write(&results, "junk\n").unwrap();
    fs::write(&seats, &whole).unwrap();
    class
        .reopen("")
        .sees("Results cannot be saved yet")
        .sees(r#"{"format":"nimsum-class","version":1}"#);
    assert_eq!(class.run("--stop").status, 0);
    fs::remove_file(results).unwrap();

    fs::write(&seats, whole + r#"{"did":{"seat":1,"rec"#).unwrap();
    fs::write(&room, &fs::read(&room).unwrap()[..60]).unwrap();
    class
        .reopen("")
        .sees("Skipped 1 damaged line")
        .sees("room.jsonl is damaged");
    class.connect(&format!("ada.{number}")).sees("The ladder");
    class
        .teacher
        .press("down X down enter g")
        .sees("Gradebook 1 student");
    assert!(
        fs::read_to_string(&seats)
            .unwrap()
            .contains("{\"did\":{\"seat\":1,\"rec\n")
    );
}

/// A limit on the size of a file stands in for the disk's, since it can be lifted again.
#[cfg(target_os = "linux")]
#[test]
fn work_waits_out_a_full_disk_and_is_saved_once() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    class.teacher.press("z down down enter");
    ada.sees("Question 1").press("91 enter").sees("Question 2");
    let process = class.server.address().unwrap()["process"].as_i64().unwrap();
    let limit = |bytes: Option<u64>| {
        let limit = Rlimit {
            current: bytes,
            maximum: None,
        };
        prlimit(Pid::from_raw(process as i32), Resource::Fsize, limit).unwrap();
    };
    // There is room for part of a line.
    limit(Some(
        class
            .home
            .path()
            .join("class.jsonl")
            .metadata()
            .unwrap()
            .len()
            + 20,
    ));
    ada.press("92 enter 93 enter")
        .sees("Question 4")
        .sees("not being saved");
    class.teacher.sees("Not saving");
    let refused = class.run("--stop");
    assert!(refused.status == 1 && refused.err.contains("would lose work"));

    limit(None);
    class.teacher.sees("that was waiting is saved");
    class.server.kill();
    let export = class.run("--export");
    assert_eq!((export.out.lines().count(), export.err.as_str()), (4, ""));
    class.reopen("");
    class.connect("ada").press("~").sees("Question 4");
}
