//! Carries one loopback connection, and fails as a network does.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Copy)]
pub enum Link {
    Working,
    /// Nothing arrives, as when a laptop is shut.
    Silent,
    /// The next byte closes the connection, as when a computer has restarted.
    Forgotten,
}

pub struct Relay {
    pub port: u16,
    link: Arc<Mutex<Link>>,
}

impl Relay {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            port: listener.local_addr().unwrap().port(),
            link: Arc::new(Mutex::new(Link::Working)),
        };
        let link = relay.link.clone();
        thread::spawn(move || {
            let (client, _) = listener.accept().unwrap();
            let server = TcpStream::connect(("127.0.0.1", server_port)).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| carry(&client, &server, &link));
                carry(&server, &client, &link);
            });
        });
        relay
    }

    pub fn set(&self, link: Link) {
        *self.link.lock().unwrap() = link;
    }
}

fn carry(mut from: &TcpStream, mut to: &TcpStream, link: &Mutex<Link>) {
    let mut chunk = [0; 16_384];
    while let Ok(length @ 1..) = from.read(&mut chunk) {
        let link = *link.lock().unwrap();
        match link {
            Link::Working if to.write_all(&chunk[..length]).is_ok() => {}
            Link::Silent => {}
            Link::Working | Link::Forgotten => break,
        }
    }
    from.shutdown(Shutdown::Both).ok();
    to.shutdown(Shutdown::Both).ok();
}
