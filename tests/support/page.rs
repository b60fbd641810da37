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
    json!({"who": who, "size": [80, 24], "motion": "on"})
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub rows: Vec<Vec<String>>,
    /// The latest line of each kind.
    pub heard: serde_json::Map<String, Value>,
}

impl Page {
    pub fn silent(port: u16) -> Self {
        let (socket, _) = tungstenite::client(socket_request(port), connect(port)).unwrap();
        Self {
            socket,
            rows: Vec::new(),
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
        let lines = Vec::from_iter(self.rows.iter().map(|row| row.concat()));
        Vec::from_iter(lines.iter().flat_map(|line| line.split_whitespace())).join(" ")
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
        assert!(self.rows.is_empty() && !self.heard.contains_key("seat"));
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
        let index = |number: &Value| number.as_u64().unwrap() as usize;
        match kind {
            "clear" => self.rows = vec![vec![" ".into(); index(&value[0])]; index(&value[1])],
            "cells" => {
                for run in value.as_array().unwrap() {
                    let mut cells = Vec::new();
                    if let Some(narrow) = run[2].as_str() {
                        cells.extend(narrow.chars().map(String::from));
                    } else {
                        cells.push(run[2][0].as_str().unwrap().into());
                        cells.resize(index(&run[2][1]), String::new());
                    }
                    let row = &mut self.rows[index(&run[1])];
                    let (written, rest) = row[index(&run[0])..].split_at_mut(cells.len());
                    written.clone_from_slice(&cells);
                    if let Some(orphan) = rest.first_mut().filter(|cell| cell.is_empty()) {
                        orphan.push(' ');
                    }
                }
            }
            "query" => drop(self.socket.send(Message::text(r#""Reply""#))),
            _ => {}
        }
    }
}
