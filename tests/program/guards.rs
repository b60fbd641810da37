//! What a student cannot do to the server or to the rest of the class.

use std::sync::Arc;

use russh::client::Config;

use crate::classroom::Classroom;
use crate::support::client::{RUNTIME, Student, Trusting, Window, connect, log_in};
use crate::support::display::{Display, Person};
use crate::{finish, piped};

#[test]
fn the_code_forgives_mistyping_but_not_guessing() {
    let class = Classroom::start();
    let tries = |guesses: &[&str]| {
        RUNTIME.block_on(async {
            let mut session = connect(class.port).await.unwrap();
            let mut is_in = session.authenticate_none("ada").await.unwrap().success();
            for guess in guesses {
                assert!(!is_in);
                is_in = session
                    .authenticate_password("ada", *guess)
                    .await
                    .is_ok_and(|result| result.success());
            }
            is_in
        })
    };
    assert!(tries(&[
        "",
        "b",
        "c",
        "d",
        "e",
        &class.code.to_uppercase().replace('-', " ")
    ]));
    assert!(!tries(&["a", "b", "c", "d", "e", "f", &class.code]));
}

#[test]
fn there_is_no_command_or_subsystem() {
    let class = Classroom::start();
    for request in ["exec", "sftp"] {
        let mut student = RUNTIME.block_on(async {
            let session = log_in(class.port, "eve", &class.code).await;
            let channel = session.channel_open_session().await.unwrap();
            match request {
                "exec" => channel.exec(true, "echo hello").await.unwrap(),
                _ => channel.request_subsystem(true, "sftp").await.unwrap(),
            }
            Student::watch(session, channel, Display::new(100, 24))
        });
        student.is_sent_away("runs no commands", 1);
    }
}

#[test]
fn there_is_no_forwarding_and_no_second_channel() {
    let class = Classroom::start();
    let mut eve = class.seat("eve");
    RUNTIME.block_on(async {
        assert!(
            eve.session
                .channel_open_direct_tcpip("127.0.0.1", class.port.into(), "127.0.0.1", 1)
                .await
                .is_err()
        );
        assert!(eve.session.tcpip_forward("127.0.0.1", 0).await.is_err());
        assert!(eve.session.channel_open_session().await.is_err());
    });
    eve.press("enter").sees("Your move");
}

#[test]
fn a_student_reaches_no_file_and_not_the_teachers_progress() {
    let mut class = Classroom::start();
    class.teacher.press("x x").sees("the answer");
    let graph = class.home.path().join("graph.txt");
    std::fs::write(&graph, "1 0").unwrap();
    finish(piped("drill xor", class.home.path()), "1\n");
    class
        .seat("eve")
        .press(&format!("g e / graph:{} space 1 enter", graph.display()))
        .sees("built-in");
    class
        .seat("ada")
        .press("t up enter")
        .sees("No drill answers yet")
        .press("enter 0 enter 1 enter w enter");
    assert_eq!(
        finish(piped("stats --json", class.home.path()), "").json()["answered"],
        1
    );
}

#[test]
fn absurd_window_sizes_are_clamped() {
    let class = Classroom::start();
    for (width, height) in [(65_535, 65_535), (u32::MAX, u32::MAX), (0, 0)] {
        let mut student = RUNTIME.block_on(Student::arrive(
            class.port,
            &format!("s{width}"),
            &class.code,
            "xterm",
            Window { width, height },
        ));
        student.sees("Learn to win");
        RUNTIME
            .block_on(student.writer.window_change(10, 5, 0, 0))
            .unwrap();
        student.sees("Too small");
    }
}

#[test]
fn a_held_key_is_kept_whole_and_a_flood_is_refused() {
    let class = Classroom::start();
    let [mut ada, mut eve] = ["ada", "eve"].map(|name| class.seat(name));
    ada.press("g s 1000 enter")
        .press(&"left ".repeat(500))
        .sees("Take 501 from");
    eve.press(&"j".repeat(20_000)).sees("Too many keys");
    ada.press("left").sees("Take 502 from");
}

#[test]
fn a_huge_solve_is_refused() {
    let mut class = Classroom::start();
    class.teacher.press("x x").sees("the answer");
    class
        .seat("eve")
        .press("g e / misere space octal:0.137 space 900 enter")
        .sees("class server's limit");
}

/// It takes the first frame into its window, and never reads again.
#[test]
fn a_frozen_student_holds_up_nobody_and_can_come_back() {
    let mut class = Classroom::start();
    let (_session, _channel) = RUNTIME.block_on(async {
        let config = Config {
            window_size: 1_000,
            channel_buffer_size: 1,
            ..Config::default()
        };
        let mut session =
            russh::client::connect(Arc::new(config), ("127.0.0.1", class.port), Trusting)
                .await
                .unwrap();
        assert!(
            session
                .authenticate_password("eve", &class.code)
                .await
                .unwrap()
                .success()
        );
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(false, "xterm", 200, 50, 0, 0, &[])
            .await
            .unwrap();
        channel.request_shell(false).await.unwrap();
        (session, channel)
    });
    let mut ada = class.seat("ada");
    class.teacher.sees("2 students").press("d 99 enter");
    for amount in 2..40 {
        class.teacher.press("left");
        ada.sees(&format!("Take {amount} from"));
    }
    let mut again = class.connect("eve");
    class.teacher.sees("eve is waiting").press("y");
    again.sees("Welcome back, eve").sees("99→60");
}

#[test]
fn a_whole_year_group_joins_at_once_from_one_address() {
    let mut class = Classroom::start();
    let arrivals: Vec<_> = (0..128)
        .map(|index| {
            let port = class.port;
            let code = class.code.clone();
            let name = format!("pupil{}", index);
            RUNTIME.spawn(async move {
                Student::arrive(port, &name, &code, "xterm", Window::USUAL).await
            })
        })
        .collect();
    let _students: Vec<Student> = arrivals
        .into_iter()
        .map(|arrival| RUNTIME.block_on(arrival).unwrap())
        .collect();
    class.teacher.sees("128 students");
}
