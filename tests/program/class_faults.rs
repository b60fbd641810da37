//! What can go wrong with a class's files gets a clear message, and loses nothing.

use std::fs;

use tempfile::tempdir;

use crate::classroom::{Classroom, console};
use crate::support::display::Person;
use crate::upgrade::{EXPORT, old_home};
use crate::{finish, on_a_full_disk, piped};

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
fn a_damaged_or_newer_class_is_left_alone_and_a_damaged_activity_loses_no_result() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    class.teacher.press("v enter");
    ada.sees("Your vote").press("enter").sees("You voted");
    assert_eq!(class.run("--stop").status, 0);
    class.edit("UPDATE class SET room = substr(room, 1, 60)");
    let path = class.home.path().join("class.sqlite");
    let whole = fs::read(&path).unwrap();
    class.edit("PRAGMA user_version = 2");
    let newer = fs::read(&path).unwrap();

    for (bytes, message) in [(&whole[..5_000], "is damaged"), (&newer, "newer nimsum")] {
        fs::write(&path, bytes).unwrap();
        for job in ["--listen 127.0.0.1:0", "--export", "--gradebook"] {
            let refused = class.run(job);
            assert!(
                refused.status == 1 && refused.err.contains(message),
                "{}",
                refused.err
            );
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }

    fs::write(&path, whole).unwrap();
    class.reopen("").sees("its last saved activity is damaged");
    assert_eq!(class.results().lines().count(), 2);
}

#[test]
fn a_server_refuses_to_start_on_a_full_disk() {
    let used = Classroom::start();
    assert_eq!(used.run("--stop").status, 0);
    let new = tempdir().unwrap();
    for home in [used.home.path(), new.path()] {
        let refused = finish(on_a_full_disk("serve --listen 127.0.0.1:0", home), "");
        assert!(
            refused.status == 1 && refused.err.contains("cannot open"),
            "{}",
            refused.err
        );
    }
}

/// Starts a quiz, in which ada gives one answer, and then two more while the class cannot save.
fn answer_through_trouble<T>(class: &mut Classroom, begin: impl FnOnce(&Classroom) -> T) -> T {
    let mut ada = class.seat("ada");
    class.teacher.press("z up up up enter");
    ada.sees("Question 1")
        .press("91 enter")
        .sees("Answer saved. Question 2");
    let trouble = begin(class);
    ada.press("92 enter")
        .sees("Question 3")
        .sees("not being saved");
    assert!(
        !ada.press("93 enter")
            .sees("Question 4")
            .words()
            .contains("Answer saved")
    );
    class
        .teacher
        .sees("Not saving")
        .press("e")
        .sees("would be missing from the file");
    let refused = class.run("--stop");
    assert!(refused.status == 1 && refused.err.contains("would lose work"));
    for job in ["--export", "--gradebook"] {
        let partial = class.run(job);
        assert!(
            partial.status == 1 && partial.err.contains("the latest work is missing"),
            "{}",
            partial.err
        );
        assert_eq!(partial.out.lines().count(), 2);
    }
    trouble
}

fn assert_saves_each_answer_once(mut class: Classroom) {
    class.teacher.sees("that was waiting is now saved");
    assert_eq!(class.run("--export").status, 0);
    class.server.kill();
    let export = class.run("--export");
    assert_eq!((export.out.lines().count(), export.err.as_str()), (4, ""));
    class.reopen("");
    let mut ada = class.connect("ada");
    class.teacher.sees("ada is waiting").press("y");
    ada.sees("Welcome back, ada").press("~").sees("Question 4");
}

#[test]
fn work_waits_out_another_programs_lock_and_is_saved_once() {
    let mut class = Classroom::start();
    let lock = answer_through_trouble(&mut class, |class| {
        let database = class.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        database
    });
    drop(lock);
    assert_saves_each_answer_once(class);
}

/// A limit on the size of a file stands in for the disk's, since it can be lifted again.
#[cfg(target_os = "linux")]
fn limit_files(process: u32, bytes: Option<u64>) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let limit = Rlimit {
        current: bytes,
        maximum: None,
    };
    prlimit(Pid::from_raw(process as i32), Resource::Fsize, limit).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn work_waits_out_a_full_disk_and_is_saved_once() {
    let mut class = Classroom::start();
    let process = class.server.address().unwrap()["process"].as_u64().unwrap() as u32;
    // There is room for part of a journal.
    answer_through_trouble(&mut class, |_| limit_files(process, Some(5_000)));
    limit_files(process, None);
    assert_saves_each_answer_once(class);
}

#[cfg(target_os = "linux")]
#[test]
fn work_that_waits_is_there_for_its_student_and_a_stop_that_loses_it_fails() {
    use crate::support::client::Student;

    let home = tempdir().unwrap();
    let mut server = console("--headless --open --listen 127.0.0.1:0", home.path());
    let port = server
        .sees("students in")
        .word_after("on 127.0.0.1:")
        .parse()
        .unwrap();
    limit_files(server.id(), Some(0));
    let mut ada = Student::join(port, "ada", "");
    let login = format!("ada.{}", ada.sees("not being saved").seat_number());
    ada.press("enter enter space").sees("The computer took");
    ada.press("q y").is_sent_away("has not been saved", 0);
    Student::join(port, &login, "").sees("Continue move 3");
    assert_eq!(
        server
            .signal("TERM")
            .sees("latest work was not saved")
            .exit_code(),
        1
    );
}

#[test]
fn a_class_that_cannot_save_deletes_nobody_and_does_not_stop_though_nothing_was_waiting() {
    let home = old_home(&["class"]);
    fs::remove_file(home.path().join("room.jsonl")).unwrap();
    let mut class = Classroom::in_folder(home, "");
    let lock = class.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let refused = class.run("--stop");
    assert!(
        refused.status == 1 && refused.err.contains("locked"),
        "{}",
        refused.err
    );
    drop(lock);
    class
        .teacher
        .sees("Saving works again")
        .press("up")
        .stops_seeing("Saving works again");

    let lock = class.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    class
        .teacher
        .press("X down enter")
        .sees("The student was not deleted");
    assert!(class.home.path().join("seats.jsonl").exists());
    drop(lock);
    class.teacher.sees("Saving works again");
    assert_eq!(class.results(), EXPORT);
}
