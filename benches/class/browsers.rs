//! The same class twice, on servers of its own: over SSH, and from pages.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::common::{report, report_ratio};
use super::support::client::Window;
use super::support::page::{hello, socket_request, student};
use super::{FRAME_TIMEOUT, Seat, Server, Typist, all_type, p95};

const STUDENTS: usize = 300;
/// The classes take short turns, so that a busy spell of the machine slows both alike.
const TURNS: usize = 30;
const PRESSES_A_TURN: usize = 2;
const MOST: f64 = 1.5;

/// It paints nothing, as a [`Seat`] has no terminal.
struct PageSeat(WebSocketStream<TcpStream>);

impl PageSeat {
    /// It starts the classic game.
    async fn take(port: u16, name: &str) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        // The usual buffer is cleared at each read, which would be timed as the server's.
        let config = WebSocketConfig::default().read_buffer_size(4 << 10);
        let opened = client_async_with_config(socket_request(port), stream, Some(config));
        let mut seat = Self(opened.await.unwrap().0);
        seat.send(hello(student(name, "")).to_string()).await;
        while !seat.frame().await.unwrap().contains("Learn") {}
        seat.press("p").await.unwrap();
        seat
    }

    async fn send(&mut self, text: String) -> Option<()> {
        self.0.send(Message::text(text)).await.ok()
    }
}

impl Typist for PageSeat {
    async fn send_key(&mut self, key: &'static str) -> Option<()> {
        self.send(format!(r#"{{"Key":{{"Char":"{key}"}}}}"#)).await
    }

    async fn frame(&mut self) -> Option<String> {
        loop {
            let message = timeout(FRAME_TIMEOUT, self.0.next()).await.ok()??.ok()?;
            let text = message.into_text().ok()?;
            if text.contains(r#"{"query""#) {
                self.send(r#""Reply""#.into()).await?;
            }
            if text.contains(r#"{"document""#) {
                return Some(text.to_string());
            }
        }
    }
}

struct Class<T> {
    server: Server,
    /// The first seat pays for what all of them share, and is not counted.
    _first: T,
    megabytes_with_one: f64,
    seats: Vec<T>,
    times: Vec<Option<Duration>>,
}

impl<T: Typist> Class<T> {
    async fn seated(take: impl AsyncFn(&Server, String) -> T) -> Self {
        let server = Server::start();
        let first = take(&server, "first".into()).await;
        let megabytes_with_one = server.megabytes();
        let mut seats = Vec::new();
        for index in 0..STUDENTS {
            seats.push(take(&server, format!("student{index}")).await);
        }
        Self {
            server,
            _first: first,
            megabytes_with_one,
            seats,
            times: Vec::new(),
        }
    }

    async fn take_a_turn(&mut self) {
        let times = all_type(&mut self.seats, PRESSES_A_TURN).await;
        self.times.extend(times);
    }

    fn megabytes_a_seat(&self) -> f64 {
        (self.server.megabytes() - self.megabytes_with_one) / STUDENTS as f64
    }
}

pub async fn beside_ssh() {
    let mut ssh =
        Class::seated(async |server, name| Seat::take(server.port, name, Window::USUAL).await)
            .await;
    let mut web =
        Class::seated(async |server, name| PageSeat::take(server.web_port, &name).await).await;
    for _ in 0..TURNS {
        ssh.take_a_turn().await;
        web.take_a_turn().await;
    }
    let (ours, theirs) = (web.megabytes_a_seat(), ssh.megabytes_a_seat());
    let lost = web.times.iter().filter(|time| time.is_none()).count();
    let keys = format!("of {}", web.times.len());
    report("keys from 300 pages with no frame", lost as f64, 0.0, keys);
    report_ratio(
        "p95 key to frame, 300 pages / SSH",
        p95(web.times),
        p95(ssh.times),
        MOST,
    );
    let detail = format!("{ours:.3} MB and {theirs:.3} MB");
    report(
        "memory a seat, 300 pages / SSH",
        ours / theirs,
        MOST,
        detail,
    );
}
