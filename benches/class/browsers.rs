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
const PRESSES: usize = 30;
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

struct Cost {
    p95: Duration,
    lost: usize,
    megabytes_a_seat: f64,
}

async fn cost_of<T: Typist>(take: impl AsyncFn(&Server, String) -> T) -> Cost {
    let server = Server::start();
    let _first = take(&server, "first".into()).await;
    let empty = server.megabytes();
    let mut seats = Vec::new();
    for index in 0..STUDENTS {
        seats.push(take(&server, format!("student{index}")).await);
    }
    let times = all_type(&mut seats, PRESSES).await;
    Cost {
        lost: times.iter().filter(|time| time.is_none()).count(),
        p95: p95(times),
        megabytes_a_seat: (server.megabytes() - empty) / STUDENTS as f64,
    }
}

pub async fn beside_ssh() {
    let ssh =
        cost_of(async |server, name| Seat::take(server.port, name, Window::USUAL).await).await;
    let web = cost_of(async |server, name| PageSeat::take(server.web_port, &name).await).await;
    let keys = format!("of {}", STUDENTS * PRESSES);
    report(
        "keys from 300 pages with no frame",
        web.lost as f64,
        0.0,
        keys,
    );
    report_ratio("p95 key to frame, 300 pages / SSH", web.p95, ssh.p95, MOST);
    let (ours, theirs) = (web.megabytes_a_seat, ssh.megabytes_a_seat);
    let detail = format!("{ours:.3} MB and {theirs:.3} MB");
    report(
        "memory a seat, 300 pages / SSH",
        ours / theirs,
        MOST,
        detail,
    );
}
