//! A class across sittings: its console leaves, its server dies, and its students come back.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use tempfile::tempdir;

use crate::classroom::{Classroom, console};
use crate::support::client::Student;
use crate::support::display::Person;
use crate::support::pty::Pty;
use crate::support::server::Background;
use crate::{files_with, finish, piped, readable_by_others};

/// From five, six or seven chips, one hinted move leaves four, and the next wins.
pub const WIN_A_STAR: &str = "l down down down down enter t t t enter space t t t enter";

#[test]
fn the_class_goes_on_without_its_console_until_it_is_stopped() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    class.teacher.press("d 6 space 9 enter enter");
    class.teacher.write(b"\x03");
    class
        .teacher
        .sees("End the class?")
        .signal("HUP")
        .exit_code();
    let mut wall = console("--projector", class.home.path());
    // The turn is in large type, but the cross that marks the last move is text.
    wall.sees("Watch · Nim")
        .sees("×")
        .press("q")
        .sees("The class is still running");

    class
        .attach()
        .sees("Player 2 to move")
        .press("down 2 enter");
    ada.sees("Player 2 took 2 from pile 2");
    class
        .teacher
        .press("c up up enter")
        .sees("nimsum serve --attach");
    assert_eq!(class.teacher.exit_code(), 0);
    assert!(class.teacher.display().with(|seen| seen.is_restored()));

    assert_eq!(class.run("--stop").status, 0);
    ada.is_sent_away("give your seat number", 0);
    let again = class.run("--stop");
    assert!(again.status == 2 && again.err.contains("no class is running"));
}

#[test]
fn after_a_kill_a_student_finds_their_stars_lesson_game_and_the_vote() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    let number = ada.seat_number();
    ada.press(WIN_A_STAR).sees("You earned 1 star");
    ada.press("tab enter space").sees("The computer took");
    class.teacher.press("s enter enter enter");
    ada.sees("step 1 of 4")
        .press("enter down 2 enter")
        .sees("Correct.");
    class.teacher.press("v enter");
    ada.sees("Your vote").press("2 enter").sees("You voted");
    class.server.kill();
    assert_eq!(
        class
            .teacher
            .sees("server has stopped unexpectedly")
            .exit_code(),
        1
    );

    class.reopen("").sees("did not stop cleanly");
    let mut ada = class.connect(&format!("ada.{number}"));
    ada.sees("You voted to take 2");
    class.teacher.press("s enter enter enter");
    ada.sees("step 2 of 4");
    class.teacher.press("f");
    ada.sees("1 of 71 done")
        .press("c")
        .sees("The computer took");
    assert!(!class.home.path().join("progress.sqlite").exists());
}

#[test]
fn next_week_a_seat_opens_with_its_number_and_the_class_is_free() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    let number = ada.seat_number();
    ada.press(WIN_A_STAR).sees("You earned 1 star");
    class.teacher.press("o space v enter");
    ada.sees("Your vote");
    class.server.kill();
    class.edit("UPDATE last_save SET at = at - 7 * 24 * 60 * 60");
    class.reopen("");
    let mut ada = class.connect("ada");
    ada.sees("Type ada's seat number")
        .press("0000 enter")
        .sees("Tries left: 4");
    ada.press(&format!("{number} enter")).sees("1 of 71 done");
    let mut namesake = class.connect("ada");
    class
        .teacher
        .sees("ada is waiting")
        .sees("(in use)")
        .press("+");
    namesake
        .sees("Welcome, ada-2")
        .press("l")
        .sees("★ 0 of 165");
    class.server.kill();
    class.reopen("");
    class.seat("ben").sees("Learn to win");
}

#[test]
fn named_classes_are_kept_apart_and_a_headless_one_can_be_led_and_stopped() {
    let home = tempdir().unwrap();
    let run =
        |flags: &str, input: &str| finish(piped(&format!("serve {flags}"), home.path()), input);
    let start = |flags: &str| {
        let mut server = console(
            &format!("--headless --listen 127.0.0.1:0 {flags}"),
            home.path(),
        );
        let port: u16 = server
            .sees("students in")
            .word_after("on 127.0.0.1:")
            .parse()
            .unwrap();
        (server, port)
    };
    let (mut first, port) = start("--class 7B --code lion");
    let (mut second, other_port) = start("--class 'Year 9' --code bear");
    Student::join(port, "ada", "lion")
        .sees("Learn to win")
        .press(WIN_A_STAR)
        .sees("You earned");
    let mut ada = Student::join(other_port, "ada", "bear");
    ada.sees("Learn to win").press("l").sees("★ 0 of 165");
    assert!(run("--stop", "").err.contains("7B and Year 9 are running"));
    assert_eq!(
        run("--list", "").out,
        "default: 0 students\n7B: 1 student, running\nYear 9: 1 student, running\n"
    );
    assert!(
        run("--class 7b --delete", "7b\n")
            .err
            .contains("already running")
    );
    assert_eq!(
        (run("--class 7b --stop", "").status, first.exit_code()),
        (0, 0)
    );

    let mut teacher = console("--attach", home.path());
    teacher.sees("Class Year 9").press("q y");
    assert_eq!((teacher.exit_code(), second.exit_code()), (0, 0));
    let rows = |flags: &str| run(&format!("--export {flags}"), "").out.lines().count() - 1;
    assert_eq!(["--class 7B", "--class 'year 9'", ""].map(rows), [1, 0, 0]);
    start("--class 7B").0.sees("code: lion");

    assert_eq!(run("--class 7B --delete", "no\n").status, 2);
    assert_eq!(run("--class 7B --delete", "7B\r\n").status, 0);
    assert!(
        run("--class 7B --gradebook", "")
            .err
            .contains("there is no class 7B")
    );
}

#[test]
fn every_file_is_its_owners_alone() {
    let root = tempdir().unwrap();
    let home = root.path().join("new/data");
    let _server = Background::of(&home.join("classes/7B"));
    let mut teacher = console("--class 7B --listen 127.0.0.1:0", &home);
    teacher.sees("? help").press("e").sees("and 0 results");
    finish(piped("drill xor", &home), "1\n");
    assert!(home.join("progress.sqlite").exists());
    assert_eq!(readable_by_others(root.path()), [""; 0]);
}

#[test]
fn only_the_owners_secret_opens_the_console() {
    let class = Classroom::start();
    let address = class.server.address().unwrap();
    let mut socket = TcpStream::connect(address["socket"].as_str().unwrap()).unwrap();
    writeln!(socket, r#"{{"secret":"","purpose":"Stop"}}"#).unwrap();
    let reply = BufReader::new(socket).lines().next().unwrap().unwrap();
    assert!(reply.contains("only the account that started"), "{reply}");
    class.seat("ada");
}

#[test]
fn the_teacher_changes_the_code_and_renames_renumbers_and_deletes_students() {
    let mut class = Classroom::start();
    let mut students = ["xXx", "mallory"].map(|name| class.seat(name));
    class.teacher.press("p 1 enter");
    for student in &mut students {
        student.sees("Round 1").press("enter");
    }
    class
        .teacher
        .sees("1 of 1 games finished")
        .press("f f c down down down down enter panda enter");
    class
        .teacher
        .sees("code panda")
        .press("enter down enter Ada enter");
    class
        .teacher
        .sees("Roster")
        .press("enter down down enter 1234 enter")
        .sees("Ada 1234");
    class.teacher.press("down X down enter").sees("1 student");
    students[1].is_sent_away("removed you", 0);
    assert_eq!(files_with("mallory", class.home.path()), [""; 0]);
    assert!(class.results().contains(r#""Ada","pairs""#));

    assert_eq!(class.run("--stop").status, 0);
    class.reopen("");
    Student::join(class.port, "ada.1234", "panda").sees("nimsum Ada");
}

#[test]
fn deleting_the_default_class_leaves_the_teachers_own_files() {
    let mut class = Classroom::start();
    for name in ["progress.jsonl", "progress.sqlite", "seats.jsonl"] {
        fs::write(class.home.path().join(name), "").unwrap();
    }
    let mut ada = class.seat("ada");
    ada.press(WIN_A_STAR).sees("You earned");
    class.teacher.press("e").sees("and 1 result");
    class
        .teacher
        .press("g e")
        .sees("Gradebook")
        .sees("Wrote the gradebook of 1 student")
        .press("~");
    class.teacher.write(b"\x1b");
    class
        .teacher
        .sees("Roster")
        .press("c up enter default enter")
        .sees("its data is deleted");
    let files = class.home.path().read_dir().unwrap();
    let mut left = Vec::from_iter(files.map(|file| file.unwrap().file_name()));
    left.sort();
    assert_eq!(
        left,
        [
            "class.lock",
            "progress.jsonl",
            "progress.sqlite",
            "ssh_host_ed25519_key"
        ]
    );
}

#[test]
fn a_teachers_own_plan_and_its_graph_are_found_again_from_another_folder() {
    let (home, lessons) = (tempdir().unwrap(), tempdir().unwrap());
    let server = Background::of(home.path());
    fs::write(lessons.path().join("g.txt"), "2 1\n1 0").unwrap();
    let plan =
        "title = 'Mine'\n[[step]]\nsay = 'Go.'\nactivity = 'vote'\nposition = 'graph:g.txt 2'";
    fs::write(lessons.path().join("p.toml"), plan).unwrap();
    let flags = "serve --listen 127.0.0.1:0 --plan p.toml";
    let mut serve = crate::support::pty::command(crate::NIMSUM, flags, home.path());
    serve.cwd(lessons.path());
    Pty::spawn(serve, 80, 24)
        .sees("Plan: Mine")
        .press("n")
        .sees("0 of 0 voted");
    server.kill();
    let again = || console("--listen 127.0.0.1:0", home.path());
    again().sees("Step 1 of 1").press("~").sees("0 of 0 voted");
    server.kill();
    drop(lessons);
    again()
        .sees("its last activity could not be reopened")
        .sees("The last plan could not be reopened");
}

#[test]
fn the_gradebook_is_plain_csv_and_has_results_with_no_seat() {
    let home = tempdir().unwrap();
    let saved = r#"{"format":"nimsum-class","version":1}
{"at":1700000000,"student":"=Zoë","activity":"quiz","item":"5","answer":"0101","correct":true}
{"at":1700000000,"student":"=Zoë","activity":"quiz","item":"6","answer":"1","correct":false}
{"at":1700090000,"student":"007","activity":"lesson","item":"mirror","answer":"finished","correct":null}
"#;
    fs::write(home.path().join("class.jsonl"), saved).unwrap();
    let mut gradebook = piped("serve --gradebook", home.path());
    gradebook.env("TZ", "UTC");
    let printed = finish(gradebook, "").out;
    let lines = Vec::from_iter(printed.lines());
    assert!(lines[0].starts_with("\"student\""));
    assert!(
        lines[0].contains(r#""quiz 1 on 2023-11-14, out of 2""#) && lines[0].ends_with(r#","id""#)
    );
    assert_eq!(
        lines[1],
        r#""'=Zoë",1,2,"2023-11-14",0,0,0,50,"",1,0,0,0,0,"""#
    );
    assert_eq!(
        lines[2],
        r#"007,1,2,"2023-11-15",1,0,0,"","","",0,0,0,0,"""#
    );
}
