//! Coming back to a seat: by its number, or because the teacher lets someone in.

use std::fs;

use tempfile::tempdir;

use crate::classroom::Classroom;
use crate::support::client::{RUNTIME, Student, log_in};
use crate::support::display::Person;
use crate::support::pty::{NIMSUM, Pty, command};
use crate::support::relay::{Link, Relay};
use crate::term::WIN_A_STAR;

#[test]
fn a_seat_that_has_just_been_left_opens_to_nobody_until_the_teacher_says() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    let number = ada.seat_number();
    ada.press("enter 2 enter space").sees("The computer took");
    drop(ada);
    class.teacher.sees("away");

    let mut stranger = class.connect("ada");
    stranger
        .sees("The teacher can see your name")
        .press("enter")
        .sees("4 digits");
    class
        .teacher
        .sees("ada is waiting")
        .press("w enter down down enter");
    stranger.is_sent_away("has not let you in", 0);

    class.teacher.stops_seeing("ada is waiting");
    let mut ada = class.connect("ada");
    class.teacher.sees("y ada's seat").press("y");
    assert_eq!(ada.sees("Welcome back").asks_for_seat_number(), number);
    ada.press("space").sees("Your move").press("q y");
    ada.is_sent_away("Goodbye", 0);
    assert!(!ada.words().contains(&number));
}

#[test]
fn a_first_join_that_is_cut_before_its_reply_loses_neither_the_seat_nor_its_number() {
    let mut class = Classroom::start();
    let relay = Relay::to(class.port);
    let _cut = RUNTIME.block_on(async {
        let session = log_in(relay.port, "ada", &class.code).await;
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(false, "xterm", 80, 24, 0, 0, &[])
            .await
            .unwrap();
        channel.request_shell(false).await.unwrap();
        (session, channel)
    });
    // Nothing has read the reply, and the server does not know that the link has died.
    let number = class.teacher.word_after("▸ ada ");
    relay.set(Link::Silent);
    let mut ada = class.connect("ada");
    class.teacher.sees("y ada's seat (in use)").press("y");
    assert_eq!(ada.sees("Welcome back").asks_for_seat_number(), number);
    assert_eq!(class.run("--list").out, "default: 1 student, running\n");
}

#[test]
fn a_day_with_no_lesson_is_taken_out_from_the_gradebook() {
    let mut class = Classroom::start();
    let _ada = class.seat("ada");
    class
        .teacher
        .sees("1 student")
        .press("v enter g")
        .sees("1 student · 1 day");
    class
        .teacher
        .press("d")
        .sees("1 present")
        .press("enter down enter")
        .sees("1 student · 0 days");
}

#[test]
fn a_seat_in_use_that_is_opened_elsewhere_tells_its_student_and_the_teacher() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    let _other = class.seat(&format!("ada.{}", ada.seat_number()));
    ada.is_sent_away(
        "opened somewhere else. If that was not you, tell the teacher",
        0,
    );
    class
        .teacher
        .sees("Someone opened ada's seat while it was in use");
}

#[test]
fn someone_who_waits_learns_when_the_console_comes_and_goes() {
    let mut class = Classroom::start();
    let _first = class.seat("ada");
    let mut second = class.connect("ada");
    second.sees("The teacher can see your name");
    class.teacher.signal("HUP").exit_code();
    second.sees("console is closed");
    class.attach().sees("ada is waiting");
    second
        .sees("The teacher can see your name")
        .press("q")
        .is_sent_away("Goodbye", 0);
    class.teacher.stops_seeing("is waiting");
}

#[test]
fn a_student_whose_seat_is_merged_goes_on_with_the_work_of_both() {
    let mut class = Classroom::start();
    let mut old = class.seat("ada");
    let number = old.seat_number();
    old.press(WIN_A_STAR).sees("You earned 1 star");
    drop(old);
    let mut new = class.seat("lovelace");
    new.sees("Learn to win")
        .press("enter enter space")
        .sees("The computer took");
    class
        .teacher
        .sees("away")
        .press("enter down down down enter enter down enter");
    new.sees("Welcome back, ada")
        .sees("1 of 71 done")
        .sees("Continue move 3");
    assert_eq!(new.asks_for_seat_number(), number);
    class.teacher.sees("1 student").stops_seeing("lovelace");
}

#[test]
fn a_list_is_read_from_the_console_or_by_command_while_the_class_runs() {
    let mut class = Classroom::start();
    let path = class.home.path().join("list.csv");
    fs::write(&path, "Name\nAna Li\nAna Li").unwrap();
    let read = format!("c up up up up enter {} enter", path.display());
    class
        .teacher
        .press(&read)
        .sees("row 3: the name 'Ana Li' is also in row 2");
    fs::write(&path, "Name\nAna Li\nBo Ek").unwrap();
    class
        .teacher
        .press("enter")
        .sees("add 2 students")
        .sees("Bo Ek")
        .press("enter");
    class
        .teacher
        .sees("Added 2 students")
        .press("c up up up enter")
        .sees("Wrote 2 login slips");

    let mut cy = class.connect("cy");
    cy.sees("has nobody called cy");
    fs::write(&path, "Name\nAna Li\nCy Oh").unwrap();
    assert!(
        class
            .run("--roster list.csv")
            .out
            .contains("Added 1 student")
    );
    class.teacher.sees("y Cy Oh's seat").press("y");
    let login = format!("cy.{}", cy.sees("Welcome back").asks_for_seat_number());
    assert!(
        class
            .run("--slips --csv")
            .out
            .ends_with(&format!("\"Cy Oh\",\"\",\"{login}\"\n"))
    );
}

#[test]
fn a_hang_up_that_nohup_ignores_does_not_stop_the_class() {
    let home = tempdir().unwrap();
    let script = format!(
        r#"-c 'trap "" HUP; exec "$0" serve --headless --open --listen 127.0.0.1:0' '{NIMSUM}'"#
    );
    let mut server = Pty::spawn(command("sh", &script, home.path()), 80, 24);
    let port = server
        .sees("students in")
        .word_after("on 127.0.0.1:")
        .parse()
        .unwrap();
    server.signal("HUP");
    Student::join(port, "ada", "")
        .sees("Learn to win")
        .press("enter")
        .sees("Your move");
}
