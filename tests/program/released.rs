//! What a release saved. Users' files rely on it, so these fixtures may gain entries, but none may change.

use std::fs;

use crate::{finish, piped};

#[test]
fn version_1_class_results_are_exported_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("class.jsonl"),
        include_str!("fixtures/class-v1.jsonl"),
    )
    .unwrap();
    insta::assert_snapshot!(finish(piped("serve --export", home.path()), "").out);
}

#[cfg(unix)]
#[test]
fn version_1_settings_fill_the_form() {
    use crate::support::display::Person;
    use crate::support::pty::Pty;

    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("settings.jsonl"),
        include_str!("fixtures/settings-v1.jsonl"),
    )
    .unwrap();
    let mut form = Pty::nimsum("", home.path());
    form.sees("Learn to win").press("g s");
    for saved in [
        "9 11",
        "take:1,3,4",
        "loses",
        "casual computer",
        "the computer",
        "groups of chips",
    ] {
        form.sees(saved);
    }
}

#[cfg(unix)]
#[test]
fn version_1_seats_open_in_every_version_1_room() {
    use crate::classroom::console;
    use crate::support::client::Student;
    use crate::support::display::Person;

    let mut rooms = include_str!("fixtures/room-v1.jsonl").lines();
    let header = rooms.next().unwrap();
    let answer = r#"{"at":1798571890,"student":"ada","activity":"quiz","item":"nim 1 2 1","answer":"w","correct":true,"ballot":963807667430795,"quiz":{"id":963807667430795,"questions":5}}"#;
    let seen = [
        "of 71 done",
        "Round 1",
        "You voted to take 2",
        "Two piles: mirror",
        "Player 2 to move",
        "Question 2 of 5",
        "The game of 21",
        "Traps ·",
        "One small pile ·",
        "? help",
    ];
    assert_eq!(rooms.clone().count(), seen.len());
    for (room, seen) in rooms.zip(seen) {
        let home = tempfile::tempdir().unwrap();
        let seats = include_str!("fixtures/seats-v1.jsonl");
        fs::write(home.path().join("seats.jsonl"), seats).unwrap();
        fs::write(
            home.path().join("room.jsonl"),
            format!("{header}\n{room}\n"),
        )
        .unwrap();
        fs::write(home.path().join("class.jsonl"), answer).unwrap();
        let mut server = console("--headless --listen 127.0.0.1:0", home.path());
        let port = server
            .sees("students in")
            .word_after("on 127.0.0.1:")
            .parse()
            .unwrap();
        Student::join(port, "ada.3495", "tiger").sees(seen);
        let log = server.sees("joined: ada").words();
        assert!(!log.contains("damaged") && !log.contains("cannot"), "{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_saved_token_and_projector_key_still_open() {
    use serde_json::json;

    use crate::classroom::console;
    use crate::support::display::Person;
    use crate::support::page::Page;

    let home = tempfile::tempdir().unwrap();
    let seats = include_str!("fixtures/seats-v1.jsonl");
    fs::write(home.path().join("seats.jsonl"), seats).unwrap();
    let mut server = console(
        "--headless --listen 127.0.0.1:0 --web 127.0.0.1:0",
        home.path(),
    );
    let port = server
        .sees("students in")
        .word_after("web on http://127.0.0.1:");
    let port = port.parse().unwrap();
    Page::open(port, json!({"token": "9b7e44d2c1a05f638e0d7a91bc52f604"})).sees("nimsum ada-2");
    Page::open(
        port,
        json!({"projector": "5d1c0a7be3f94c1e8a26b04f7d93e1c8"}),
    )
    .sees("Scan this");
}
