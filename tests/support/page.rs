//! Stands in for the class's page, with no browser. It only ever connects to loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::handshake::client::Request;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const TIMEOUT: Duration = Duration::from_secs(30);

pub fn connect(port: u16) -> TcpStream {
    let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.set_nodelay(true).unwrap();
    socket
}

/// All that the server says until it hangs up.
pub fn rest_of(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = socket.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into()
}

pub fn exchange(port: u16, request: &[u8]) -> String {
    let mut socket = connect(port);
    // The server may have heard enough already.
    socket.write_all(request).ok();
    rest_of(socket)
}

pub fn get(port: u16, path: &str) -> String {
    let request = format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n");
    exchange(port, request.as_bytes())
}

pub fn socket_request(port: u16) -> Request {
    let mut request = format!("ws://127.0.0.1:{port}/ws")
        .into_client_request()
        .unwrap();
    let origin = format!("http://127.0.0.1:{port}").parse().unwrap();
    request.headers_mut().insert("Origin", origin);
    request
}

pub fn student(name: &str, code: &str) -> Value {
    json!({"student": {"name": name, "code": code}})
}

pub fn hello(who: Value) -> Value {
    json!({"who": who, "motion": "on"})
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub document: Value,
    /// The latest line of each kind.
    pub heard: serde_json::Map<String, Value>,
}

impl Page {
    pub fn silent(port: u16) -> Self {
        let (socket, _) = tungstenite::client(socket_request(port), connect(port)).unwrap();
        Self {
            socket,
            document: Value::Null,
            heard: Default::default(),
        }
    }

    pub fn open(port: u16, who: Value) -> Self {
        let mut page = Self::silent(port);
        page.send(hello(who));
        page
    }

    #[track_caller]
    pub fn seated(port: u16, name: &str, code: &str) -> Self {
        let mut page = Self::open(port, student(name, code));
        page.sees("Learn to win");
        page
    }

    /// Who it is, the next time.
    pub fn token(&self) -> Value {
        json!({"token": self.heard["seat"]["token"]})
    }

    pub fn send(&mut self, message: Value) -> &mut Self {
        self.socket
            .send(Message::text(message.to_string()))
            .unwrap();
        self
    }

    /// Keys by their names, or single characters.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            match key.chars().count() {
                1 => self.send(json!({"Key": {"Char": key}})),
                _ => self.send(json!({"Key": key})),
            };
        }
        self
    }

    pub fn words(&self) -> String {
        words_of(&self.document)
    }

    /// Taps the first control whose words start with `name`.
    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        let control = control_in(&self.document, name).expect("there is such a control");
        self.send(json!({"Tap": control}))
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let began = Instant::now();
        while !self.words().contains(text) {
            self.read(text, began);
        }
        self
    }

    /// Waits for a line of this kind that it has not given before.
    #[track_caller]
    pub fn hears(&mut self, kind: &str) -> Value {
        let began = Instant::now();
        loop {
            if let Some(value) = self.heard.remove(kind) {
                return value;
            }
            self.read(kind, began);
        }
    }

    #[track_caller]
    pub fn is_sent_away(&mut self, words: &str, comeback: &str) {
        let farewell = self.hears("farewell");
        assert!(
            farewell["words"].as_str().unwrap().contains(words),
            "{farewell}"
        );
        assert_eq!(farewell["comeback"], comeback);
    }

    #[track_caller]
    pub fn is_refused(&mut self, words: &str) {
        let refusal = self.hears("refusal");
        assert!(refusal.as_str().unwrap().contains(words), "{refusal}");
        assert!(self.document.is_null() && !self.heard.contains_key("seat"));
    }

    #[track_caller]
    fn read(&mut self, awaited: &str, since: Instant) {
        // Heartbeats keep the socket itself from timing out.
        assert!(
            since.elapsed() < TIMEOUT,
            "no {awaited:?} in {:?}",
            self.words()
        );
        let text = match self.socket.read() {
            Ok(Message::Text(text)) => text,
            Ok(_) => return,
            Err(error) => panic!(
                "{error}: no {awaited:?} in {:?} {:?}",
                self.words(),
                self.heard
            ),
        };
        for line in text.lines() {
            let line: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
            for (kind, value) in line {
                self.take(&kind, &value);
                self.heard.insert(kind, value);
            }
        }
    }

    fn take(&mut self, kind: &str, value: &Value) {
        match kind {
            "document" => self.document = value.clone(),
            "query" => drop(self.socket.send(Message::text(r#""Reply""#))),
            _ => {}
        }
    }
}

/// An element's children follow its tag and its attributes.
fn children(tree: &Value) -> &[Value] {
    tree.as_array().map_or(&[], |element| &element[2..])
}

fn words_of(tree: &Value) -> String {
    let inner = || Vec::from_iter(children(tree).iter().map(words_of)).join(" ");
    let words = tree.as_str().map_or_else(inner, String::from);
    Vec::from_iter(words.split_whitespace()).join(" ")
}

fn control_in(tree: &Value, name: &str) -> Option<u64> {
    match tree[1]["data-tap"].as_str() {
        Some(control) if words_of(tree).starts_with(name) => control.parse().ok(),
        _ => children(tree)
            .iter()
            .find_map(|child| control_in(child, name)),
    }
}
