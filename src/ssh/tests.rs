//! The guards whose real limits are too large to reach in a test, with small ones in their place.

#[allow(dead_code)]
#[path = "../../tests/support/client.rs"]
mod client;
#[allow(dead_code)]
#[path = "../../tests/support/display.rs"]
mod display;
#[allow(dead_code)]
#[path = "../../tests/support/relay.rs"]
mod relay;

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use client::{RUNTIME, Student, Trusting, connect, log_in};
use display::Person;
use relay::{Link, Relay};
use russh::client::{ChannelOpenHandle, Config, Handler, Msg, Session};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, kex};

use super::Ssh;
use crate::server::{Limits, Listener, Server, ServerOptions};
use crate::terminal::{Input, mailbox};
use crate::ui::{Event, Files};

const TIMEOUT: Duration = Duration::from_secs(30);

/// Stands in for a fault in one student's screen: it fails when their progress is opened.
struct FaultyFiles;

impl Files for FaultyFiles {
    fn text(&self, _path: &str) -> std::io::Result<String> {
        panic!("a deliberate fault")
    }
}

struct Serving {
    port: u16,
    server: Server,
}

fn serve(limits: Limits) -> Serving {
    serve_with(ServerOptions::for_tests(limits))
}

fn serve_with(options: ServerOptions) -> Serving {
    let listener = Listener::bind(([127, 0, 0, 1], 0).into()).unwrap();
    let port = listener.address.port();
    let mut server = Server::start(options).unwrap();
    let ssh = Ssh::new(listener, tempfile::tempdir().unwrap().path()).unwrap();
    ssh.serve(&mut server).unwrap();
    Serving { port, server }
}

fn seated(port: u16, name: &str) -> Student {
    let mut student = Student::join(port, name, "code");
    student.sees("Learn to win");
    student
}

/// All that the server says to a connection that never speaks.
fn silent_visit(port: u16) -> String {
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    let mut bytes = Vec::new();
    socket.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn a_full_class_says_so_and_goes_on() {
    let server = serve(Limits {
        seats: 1,
        ..Limits::default()
    });
    let mut ada = seated(server.port, "ada");
    Student::join(server.port, "ben", "code").is_sent_away("The class is full", 1);
    ada.press("enter").sees("Your move");
}

#[test]
fn connections_that_have_not_logged_in_are_capped_and_seats_do_not_count() {
    for limits in [
        Limits {
            waiting: 1,
            ..Limits::default()
        },
        Limits {
            waiting_per_address: 1,
            ..Limits::default()
        },
    ] {
        let server = serve(limits);
        let mut ada = seated(server.port, "ada");
        let _lingering = RUNTIME.block_on(connect(server.port)).unwrap();
        assert!(silent_visit(server.port).contains("too many people are logging in"));
        ada.press("enter").sees("Your move");
    }
}

#[test]
fn those_who_are_asked_for_a_seat_number_are_capped() {
    let server = serve(Limits {
        waiting: 1,
        ..Limits::default()
    });
    let _ada = seated(server.port, "ada");
    let mut first = Student::join(server.port, "ada.1", "code");
    first.sees("Tries left: 4");
    Student::join(server.port, "ada.2", "code").is_sent_away("Too many people are waiting", 0);
}

#[test]
fn logging_in_has_a_deadline() {
    let server = serve(Limits {
        login_time: Duration::from_secs(2),
        ..Limits::default()
    });
    let mut ada = seated(server.port, "ada");
    let dawdler = RUNTIME.block_on(log_in(server.port, "ben", "code"));
    assert_eq!(silent_visit(server.port), "SSH-2.0-nimsum\r\n");
    let closed = RUNTIME.block_on(async { tokio::time::timeout(TIMEOUT, dawdler).await });
    assert!(closed.is_ok());
    ada.press("enter").sees("Your move");
}

#[test]
fn guessing_codes_bars_the_address_for_a_while() {
    let server = serve(Limits {
        wrong_codes_per_minute: 2,
        ..Limits::default()
    });
    let mut ada = seated(server.port, "ada");
    let mut guesser = RUNTIME.block_on(connect(server.port)).unwrap();
    for guess in ["a", "b", "code"] {
        let reply = RUNTIME.block_on(guesser.authenticate_password("eve", guess));
        assert!(!reply.unwrap().success());
    }
    assert!(silent_visit(server.port).contains("too many wrong codes"));
    ada.press("enter").sees("Your move");
}

#[test]
fn an_idle_seat_is_closed_and_kept() {
    let server = serve(Limits {
        idle_time: Duration::from_secs(1),
        ..Limits::default()
    });
    let mut ada = Student::join(server.port, "ada", "code");
    let login = format!("ada.{}", ada.seat_number());
    ada.is_sent_away("Nothing happened", 0);
    seated(server.port, &login);
}

#[test]
fn a_crash_closes_only_that_students_screen_and_is_reported() {
    let (log, teacher) = mailbox();
    let server = serve_with(ServerOptions {
        log: Some(log),
        files: || Box::new(FaultyFiles),
        ..ServerOptions::for_tests(Limits::default())
    });
    let mut ada = seated(server.port, "ada");
    let mut ben = seated(server.port, "ben");
    let login = format!("ben.{}", ben.seat_number());
    ben.press("g s down graph:f enter")
        .is_sent_away("something went wrong", 0);
    let is_report =
        |input| matches!(input, Input::Event(Event::Notice(text)) if text.contains("closed ben's"));
    assert!(std::iter::from_fn(|| teacher.try_receive()).any(is_report));
    ada.press("enter").sees("Your move");
    seated(server.port, &login).press("p").sees("Your move");
}

#[test]
fn each_key_exchange_that_is_built_in_is_offered() {
    let server = serve(Limits::default());
    for name in [
        kex::MLKEM768X25519_SHA256,
        kex::CURVE25519,
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ] {
        let mut config = Config::default();
        config.preferred.kex = vec![name].into();
        let connecting =
            russh::client::connect(Arc::new(config), ("127.0.0.1", server.port), Trusting);
        let mut session = RUNTIME.block_on(connecting).unwrap();
        let reply = RUNTIME.block_on(session.authenticate_password("ada", "code"));
        assert!(reply.unwrap().success(), "{name:?}");
    }
}

/// Like libssh and libssh2, it never answers when the server opens a channel.
#[derive(Default)]
struct IgnoresChannels(Vec<ChannelOpenHandle>);

impl Handler for IgnoresChannels {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn server_channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.0.push(reply);
        Ok(())
    }
}

#[test]
fn a_client_that_stops_answering_is_dropped_though_its_screen_is_at_rest() {
    let server = serve(Limits {
        frozen_time: Duration::from_secs(4),
        ..Limits::default()
    });
    let (ada, _channel) = RUNTIME.block_on(async {
        let handler = IgnoresChannels::default();
        let connecting =
            russh::client::connect(Arc::default(), ("127.0.0.1", server.port), handler);
        let mut session = connecting.await.unwrap();
        session.authenticate_password("ada", "code").await.unwrap();
        let mut channel = session.channel_open_session().await.unwrap();
        let terminal = channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]);
        terminal.await.unwrap();
        channel.request_shell(false).await.unwrap();
        while !matches!(
            channel.wait().await.unwrap(),
            russh::ChannelMsg::Data { .. }
        ) {}
        (session, channel)
    });
    let relay = Relay::to(server.port);
    let ben = seated(relay.port, "ben");
    relay.set(Link::Silent);
    ben.display().wait_until("the end", |seen| seen.is_closed);
    assert!(!ada.is_closed(), "a live client stays, whatever it is");
}

#[test]
fn a_seat_opens_to_its_number_while_a_connection_that_died_unnoticed_holds_it() {
    for link in [Link::Silent, Link::Forgotten] {
        let server = serve(Limits::default());
        let relay = Relay::to(server.port);
        let mut lost = seated(relay.port, "ada");
        let login = format!("ada.{}", lost.seat_number());
        relay.set(link);
        seated(server.port, &login);
    }
}

#[test]
fn with_no_console_someone_who_waits_is_told_how_to_go_on() {
    let server = serve(Limits::default());
    let _first = seated(server.port, "ada");
    Student::join(server.port, "ada", "code")
        .sees("console is closed")
        .sees("join under another name");
}

#[test]
fn a_class_stops_once_it_has_been_deserted_for_long_enough() {
    let deserted_time = Duration::from_millis(300);
    let limits = Limits {
        deserted_time,
        ..Limits::default()
    };
    // A class with work that it cannot save never stops by itself.
    let home = tempfile::tempdir().unwrap();
    let folder = crate::store::ClassFolder::of(Default::default(), home.path());
    folder.database().create().unwrap();
    let Serving { port, server } = serve_with(ServerOptions {
        folder: Some(folder),
        ..ServerOptions::for_tests(limits)
    });
    let ada = seated(port, "ada");
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(server.block_on(server.ending().unwrap())));
    assert!(ended.recv_timeout(3 * deserted_time).is_err());
    drop(ada);
    ended.recv_timeout(TIMEOUT).unwrap();
}

#[test]
fn a_solve_is_kept_for_a_student_who_drops_during_it() {
    let server = serve(Limits {
        solver_steps: u64::MAX,
        ..Limits::default()
    });
    let position = "g e / misere space octal:0.137 space 70 enter";
    let drop_during = |name: &str, position: &str| {
        let mut student = seated(server.port, name);
        let login = format!("{name}.{}", student.seat_number());
        student.press(position).sees("Solving");
        login
    };
    let ada = drop_during("ada", position);
    seated(server.port, "ben")
        .press(position)
        .sees("Explore · misere");
    let cy = drop_during("cy", &position.replace("70", "72"));
    for login in [cy, ada] {
        Student::join(server.port, &login, "code").sees("Explore · misere");
    }
}
