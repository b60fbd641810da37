//! The page's protocol and guards, with no browser. Limits that are out of reach are made small.

#[allow(dead_code)]
#[path = "../../tests/support/page.rs"]
mod page;

use std::io::Write;
use std::time::Duration;

use page::{Page, connect, exchange, get, hello, rest_of, socket_request, student};
use serde_json::json;
use tokio_tungstenite::tungstenite;
use tokio_tungstenite::tungstenite::{Error, HandshakeError, Message};

use super::Web;
use super::http::FILES;
use super::websocket::LONGEST_MESSAGE;
use crate::server::{Disposal, Limits, Listener, Server, ServerOptions};

struct Serving {
    port: u16,
    server: Server,
}

impl Serving {
    fn new(limits: Limits) -> Self {
        let listener = Listener::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let port = listener.address.port();
        let hosts = vec!["nim.example".parse().unwrap()];
        let web = Web { listener, hosts };
        let mut options = ServerOptions::for_tests(limits);
        options.join_info.named_pages = vec!["https://nim.example".into()];
        options.join_info.web = Some(web.listener.address);
        let mut server = Server::start(options).unwrap();
        web.serve(&mut server).unwrap();
        Self { port, server }
    }

    fn usual() -> Self {
        Self::new(Limits::default())
    }

    fn projector(&self) -> Page {
        let link = self.server.shared.projector_link().unwrap();
        Page::open(
            self.port,
            serde_json::json!({"projector": link.split('=').nth(1)}),
        )
    }

    #[track_caller]
    fn seat(&self, name: &str) -> Page {
        Page::seated(self.port, name, "code")
    }
}

#[test]
fn the_page_is_small_and_all_of_it_is_served_from_here() {
    let class = Serving::usual();
    let mut bytes = 0;
    for file in FILES {
        let reply = get(class.port, file.path);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert!(head.starts_with("HTTP/1.1 200") && head.contains("default-src 'none'"));
        if file.path == "/" {
            assert!(body.contains("class code") && !body.contains('{'), "{body}");
        } else {
            assert_eq!(body, file.text);
        }
        for import in body.split("from \".").skip(1) {
            let path = import.split('"').next().unwrap();
            assert!(FILES.iter().any(|file| file.path == path), "{path}");
        }
        // Git may have checked it out with CR LF.
        bytes += body.replace('\r', "").len();
    }
    assert!(bytes < 80_000, "{bytes}");
    for path in ["/../Cargo.toml", "/tsconfig.json", "//"] {
        assert!(get(class.port, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_reload_gets_the_same_document() {
    let class = Serving::usual();
    let mut page = class.seat("山田 Zoe\u{308}");
    page.sees("nimsum 山田 Zoë");
    page.press("l")
        .sees("One small pile")
        .press("Esc t")
        .sees("Drills");
    page.press("Esc p Left").sees("Take 2 from pile 1?");
    let mut reloaded = Page::open(class.port, page.token());
    assert_eq!(reloaded.sees("Your move").document, page.document);
    page.is_sent_away("opened somewhere else", "asked");
}

#[test]
fn a_tap_an_edit_and_a_query_are_answered() {
    let class = Serving::usual();
    let mut page = class.seat("ada");
    page.tap("Learn to win").sees("One small pile");
    page.press("Esc g e /")
        .send(json!({"Edit": {"erased": 99, "typed": "kayles 7"}}));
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
    page.press("p").sees("Your move");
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
            .sees("Learn to win")
            .press("p")
            .sees("Your move");
        // Only a frame of motion asks for a receipt.
        page.heard.clear();
        page.press("Enter").sees("The computer took");
        assert_eq!(page.heard.contains_key("query"), motion == "on");
    }
}

#[test]
fn a_token_comes_only_with_a_seat_and_names_it_and_ends_with_a_quit() {
    let class = Serving::usual();
    let mut first = class.seat("ada");
    assert_eq!(first.heard["seat"]["name"], "ada");
    first.press("q y").is_sent_away("Goodbye", "never");
    Page::open(class.port, first.token()).is_refused("no longer has a seat");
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
        Page::open(class.port, json!({"projector": wrong}))
            .is_refused("projector link no longer works");
    }
    Page::open(class.port, json!({"token": key})).is_refused("no longer has a seat");
}

/// The status of a request for the socket, with these headers.
fn handshake(port: u16, host: &str, origin: Option<&str>) -> u16 {
    let mut request = socket_request(port);
    let headers = request.headers_mut();
    headers.insert("Host", host.parse().unwrap());
    headers.remove("Origin");
    if let Some(origin) = origin {
        headers.insert("Origin", origin.parse().unwrap());
    }
    match tungstenite::client(request, connect(port)) {
        Ok((_, reply)) => reply.status().as_u16(),
        Err(HandshakeError::Failure(Error::Http(reply))) => reply.status().as_u16(),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn another_sites_page_cannot_open_the_socket() {
    let class = Serving::usual();
    for (host, origin, status) in [
        ("10.0.0.5:8080", Some("http://10.0.0.5:8080"), 101),
        ("[::1]:8080", Some("http://[::1]:8080"), 101),
        ("localhost:1", Some("http://localhost:1"), 101),
        ("NIM.example", Some("https://nim.example"), 101),
        ("10.0.0.5:8080", Some("http://other.example"), 403),
        ("10.0.0.5:8080", Some("http://10.0.0.5:9090"), 403),
        (
            "10.0.0.5:8080",
            Some("http://10.0.0.5:8080.other.example"),
            403,
        ),
        ("10.0.0.5:8080", Some("null"), 403),
        ("10.0.0.5:8080", None, 403),
        ("rebound.example", Some("http://rebound.example"), 403),
        ("nim.example.other", Some("http://nim.example.other"), 403),
        ("a@10.0.0.5", Some("http://a@10.0.0.5"), 403),
    ] {
        assert_eq!(
            handshake(class.port, host, origin),
            status,
            "{host} {origin:?}"
        );
    }
    let rebound = exchange(
        class.port,
        b"GET / HTTP/1.1\r\nHost: rebound.example\r\n\r\n",
    );
    assert!(rebound.starts_with("HTTP/1.1 403") && rebound.contains("--web-host"));
}

#[test]
fn wrong_codes_bar_an_address_but_stale_tokens_do_not_and_a_token_still_opens_its_seat() {
    let class = Serving::new(Limits {
        wrong_codes_per_minute: 2,
        ..Limits::default()
    });
    for _ in 0..3 {
        Page::open(class.port, json!({"token": "stale"})).is_refused("no longer has a seat");
    }
    let ada = Page::seated(class.port, "ada", " CO-DE");
    for wrong in ["", "cod"] {
        let mut guesser = Page::open(class.port, student("eve", wrong));
        assert_eq!(
            guesser.hears("wrong"),
            "That is not the class code. Check it, and try again."
        );
        assert!(guesser.socket.read().unwrap().is_close());
    }
    for guess in ["code", "cod"] {
        Page::open(class.port, student("eve", guess)).is_refused("Too many wrong codes");
    }
    assert!(get(class.port, "/").starts_with("HTTP/1.1 200"));
    Page::open(class.port, ada.token()).sees("nimsum ada");
}

#[test]
fn a_seat_cannot_be_opened_without_end_and_nor_can_projectors() {
    let class = Serving::usual();
    let token = class.seat("ada").token();
    for _ in 1..20 {
        Page::open(class.port, token.clone()).sees("nimsum ada");
    }
    Page::open(class.port, token).is_sent_away("too often", "soon");

    let mut walls = Vec::from_iter((0..8).map(|_| class.projector()));
    for wall in &mut walls {
        wall.sees("Scan this");
    }
    class.projector().is_sent_away("Too many", "soon");
}

#[test]
fn a_full_class_says_so() {
    let class = Serving::new(Limits {
        seats: 1,
        ..Limits::default()
    });
    let _ada = class.seat("ada");
    Page::open(class.port, student("ben", "code")).is_refused("The class is full");
}

#[test]
fn connections_with_no_seat_are_capped_and_seats_do_not_count() {
    let class = Serving::new(Limits {
        waiting_per_address: 1,
        request_time: Duration::from_secs(60),
        ..Limits::default()
    });
    let mut ada = class.seat("ada");
    let _lingering = Page::silent(class.port);
    let refused = get(class.port, "/");
    assert!(refused.starts_with("HTTP/1.1 503") && refused.contains("Too many people"));
    ada.press("p").sees("Your move");
}

#[test]
fn half_open_requests_and_silent_sockets_are_closed() {
    let class = Serving::new(Limits {
        request_time: Duration::from_secs(1),
        ..Limits::default()
    });
    let mut ada = class.seat("ada");
    let starts = [
        "",
        "GET / HT",
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgr",
    ];
    let half_open = starts.map(|start| {
        let mut socket = connect(class.port);
        socket.write_all(start.as_bytes()).unwrap();
        socket
    });
    Page::silent(class.port).is_sent_away("too long", "soon");
    for socket in half_open {
        assert_eq!(rest_of(socket), "");
    }
    ada.press("p").sees("Your move");
}

#[test]
fn what_is_not_a_request_for_the_page_is_refused_without_a_wait() {
    let class = Serving::new(Limits {
        request_time: Duration::MAX,
        ..Limits::default()
    });
    let long = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(32 << 10));
    let tls_hello = b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03";
    for (request, status) in [
        (&tls_hello[..], "400"),
        (b"SSH-2.0-OpenSSH_9.2\r\n", "400"),
        (&long.as_bytes()[..32 << 10], "431"),
        (b"GET / HTTP/1.1\r\n\r\n", "403"),
        (
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n",
            "405",
        ),
        (
            b"GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n",
            "400",
        ),
    ] {
        let reply = exchange(class.port, request);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{reply}");
    }
}

#[test]
fn a_malformed_or_oversized_message_ends_only_its_connection_and_the_seat_is_kept() {
    let class = Serving::usual();
    let mut ben = class.seat("ben");
    let token = class.seat("ada").press("p").sees("Your move").token();
    let too_long = "a".repeat(LONGEST_MESSAGE);
    for bad in [
        Message::text("{"),
        Message::text("[".repeat(10_000)),
        Message::text(r#"{"Tap":1e99}"#),
        Message::text(r#"{"Key":{"Char":"ab"}}"#),
        Message::text(r#"{"Order":"Lock"}"#),
        Message::text(r#"{"Resize":[80,24]}"#),
        Message::text(json!({"Edit": {"erased": 0, "typed": too_long}}).to_string()),
        Message::binary(vec![0; 9]),
    ] {
        let mut first = Page::silent(class.port);
        first.socket.send(bad.clone()).unwrap();
        first.is_refused("reload");
        let mut later = Page::open(class.port, token.clone());
        later.sees("Your move").socket.send(bad).unwrap();
        later.is_sent_away("Goodbye", "soon");
    }
    ben.press("p").sees("Your move");
}

#[test]
fn a_flood_of_keys_is_cut_short_with_a_notice() {
    let class = Serving::new(Limits {
        key_burst: 20.0,
        keys_per_second: 1.0,
        ..Limits::default()
    });
    let (mut ada, mut ben) = (class.seat("ada"), class.seat("ben"));
    ada.press(&"Down ".repeat(500))
        .sees("Too many keys arrived at once");
    ben.press("p").sees("Your move");
}

#[test]
fn a_page_that_never_reads_loses_its_connection_though_it_claims_to_be_there() {
    let class = Serving::new(Limits {
        frozen_time: Duration::from_secs(6),
        ..Limits::default()
    });
    let mut frozen = class.seat("ada");
    let mut wall = class.projector();
    wall.sees("1 student here");
    frozen.press("g e");
    let token = frozen.token();
    let pestering = std::thread::spawn(move || {
        let whole_frame = Message::text(r#"{"Key":{"Ctrl":"l"}}"#);
        let mut messages = [whole_frame, Message::Pong(Default::default())]
            .into_iter()
            .cycle();
        while messages
            .next()
            .is_some_and(|it| frozen.socket.send(it).is_ok())
        {
            std::thread::sleep(Duration::from_millis(5));
        }
    });
    class.seat("ben").press("p").sees("Your move").press("q");
    wall.sees("0 students here");
    pestering.join().unwrap();
    Page::open(class.port, token).sees("Explore");
}

#[test]
fn a_name_is_only_ever_words() {
    let class = Serving::usual();
    let mut page = class.seat("<b>\"}\n{\u{1b}[2J</b>");
    page.sees("<b>\"}{[2J</b>");
}
