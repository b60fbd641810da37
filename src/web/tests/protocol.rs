//! What a page that behaves is sent.

use std::time::Duration;

use serde_json::json;

use super::page::{get, hello, student};
use super::*;
use crate::server::Disposal;
use crate::web::requests::FILES;

#[test]
fn the_page_is_small_and_all_of_it_is_served_from_here() {
    let class = Serving::usual();
    let mut bytes = 0;
    for file in FILES {
        let reply = get(class.port, file.path);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert!(head.starts_with("HTTP/1.1 200") && head.contains("default-src 'none'"));
        assert_eq!(body, file.text);
        for import in body.split("from \".").skip(1) {
            let path = import.split('"').next().unwrap();
            assert!(FILES.iter().any(|file| file.path == path), "{path}");
        }
        // Git may have checked it out with CR LF.
        bytes += body.replace('\r', "").len();
    }
    assert!(bytes < 50_000, "{bytes}");
    for path in ["/../Cargo.toml", "/tsconfig.json", "//"] {
        assert!(get(class.port, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn changes_add_up_to_the_whole_frame_that_a_reload_gets() {
    let class = Serving::usual();
    let mut page = class.seat("山田 Zoe\u{308}");
    page.sees("nimsum 山田 Zoë");
    page.press("l")
        .sees("One small pile")
        .press("Esc d")
        .sees("Drills");
    page.press("Esc 1 Left").sees("Take 2 from pile 1?");
    let mut reloaded = Page::open(class.port, page.token());
    assert_eq!(reloaded.sees("Your move").rows, page.rows);
    assert_eq!(reloaded.heard["pad"], page.heard["pad"]);
    page.is_sent_away("opened somewhere else", "asked");
}

#[test]
fn the_window_is_drawn_at_its_size_up_to_the_limit() {
    let class = Serving::usual();
    let mut page = class.seat("ada");
    assert_eq!(page.hears("clear"), json!([80, 24]));
    for (asked, drawn) in [
        ([45, 37], [45, 37]),
        ([0, 0], [80, 24]),
        ([9_999; 2], [500, 200]),
    ] {
        assert_eq!(
            page.send(json!({"Resize": asked})).hears("clear"),
            json!(drawn)
        );
    }
    page.press("e / 3 1 Enter").sees("Explore · nim 31");
}

#[test]
fn a_tap_a_paste_and_a_query_are_answered() {
    let class = Serving::usual();
    let mut page = class.seat("ada");
    let is_the_ladder = |row: &Vec<String>| row.concat().contains("The ladder");
    let row = page.rows.iter().position(is_the_ladder).unwrap();
    page.send(json!({"Tap": [12, row]})).sees("One small pile");
    page.press("Esc e /").send(json!({"Paste": "kayles 7\n"}));
    page.press("Enter").sees("Explore · kayles 7");
    page.heard.clear();
    assert_eq!(page.send(json!("Query")).hears("query"), true);
}

#[test]
fn a_quiet_page_hears_heartbeats_and_keeps_its_seat_by_answering_pings() {
    let class = Serving::new(Limits {
        heartbeat: Duration::from_millis(100),
        frozen_time: Duration::from_secs(6),
        ..Limits::default()
    });
    let mut page = class.seat("ada");
    for _ in 0..65 {
        page.hears("beat");
    }
    page.press("1").sees("Your move");
}

#[test]
fn each_farewell_says_whether_to_come_back() {
    let class = Serving::usual();
    class
        .seat("ada")
        .press("q y")
        .is_sent_away("give your seat number", "never");
    let mut ben = class.seat("ben");
    let stopping = std::thread::spawn(|| class.server.stop(Disposal::Keep));
    ben.is_sent_away("The class has ended", "soon");
    assert!(stopping.join().unwrap().is_err(), "it has nowhere to save");

    let class = Serving::new(Limits {
        idle_time: Duration::from_millis(300),
        ..Limits::default()
    });
    let mut idle = Page::open(class.port, student("ada", "code"));
    idle.is_sent_away("Nothing happened here", "asked");
}

#[test]
fn a_page_that_asks_for_no_motion_is_sent_no_frames_between() {
    let class = Serving::usual();
    for motion in ["on", "off"] {
        let mut page = Page::silent(class.port);
        let mut hello = hello(student(motion, "code"));
        hello["motion"] = json!(motion);
        page.send(hello)
            .sees("The ladder")
            .press("1")
            .sees("Your move");
        // Only a frame of motion asks for a receipt.
        page.heard.clear();
        page.press("Enter").sees("The computer chose");
        assert_eq!(page.heard.contains_key("query"), motion == "on");
    }
}

#[test]
fn a_token_comes_only_with_a_seat_and_names_it_and_ends_with_a_quit() {
    let class = Serving::usual();
    let mut first = class.seat("ada");
    assert_eq!(first.heard["seat"]["name"], "ada");
    first.press("q y").is_sent_away("Goodbye", "never");
    Page::open(class.port, first.token()).is_refused("no seat");
    let mut asked = Page::open(class.port, student("ada", "code"));
    assert!(!asked.sees("seat number").heard.contains_key("seat"));
}

#[test]
fn only_its_own_key_opens_the_projector() {
    let class = Serving::usual();
    let link = class.server.shared.projector_link().unwrap();
    let key = link
        .strip_prefix("https://nim.example/#projector=")
        .unwrap();
    let ada = class.seat("ada");
    let mut wall = Page::open(class.port, json!({"projector": key}));
    wall.sees("Scan this").sees("1 student here");
    for wrong in [ada.token()["token"].clone(), json!("code"), json!("")] {
        Page::open(class.port, json!({"projector": wrong})).is_refused("not the projector's link");
    }
    Page::open(class.port, json!({"token": key})).is_refused("no seat");
}
