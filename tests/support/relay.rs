//! Carries one loopback connection, and slows or fails as a network does.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// A slow link delivers so many bytes at a time.
const SLOW_PACKET: usize = 100;

/// The speed of a link in bytes a second, if it is limited. Its copies share one speed.
#[derive(Clone, Default)]
pub struct Throttle(Arc<Mutex<Option<u32>>>);

impl Throttle {
    pub fn set(&self, bytes_per_second: u32) {
        *self.0.lock().unwrap() = Some(bytes_per_second);
    }

    pub fn pass(&self, bytes: &[u8], mut deliver: impl FnMut(&[u8])) {
        let Some(speed) = *self.0.lock().unwrap() else {
            return deliver(bytes);
        };
        for packet in bytes.chunks(SLOW_PACKET) {
            thread::sleep(Duration::from_secs(packet.len() as u64) / speed);
            deliver(packet);
        }
    }
}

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
    /// On the way to the client. What waits for it is hidden in the system's buffers.
    pub throttle: Throttle,
    link: Arc<Mutex<Link>>,
}

impl Relay {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            port: listener.local_addr().unwrap().port(),
            throttle: Throttle::default(),
            link: Arc::new(Mutex::new(Link::Working)),
        };
        let link = relay.link.clone();
        let throttle = relay.throttle.clone();
        thread::spawn(move || {
            let (client, _) = listener.accept().unwrap();
            let server = TcpStream::connect(("127.0.0.1", server_port)).unwrap();
            client.set_nodelay(true).unwrap();
            server.set_nodelay(true).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| carry(&client, &server, &link, &Throttle::default()));
                carry(&server, &client, &link, &throttle);
            });
        });
        relay
    }

    pub fn set(&self, link: Link) {
        *self.link.lock().unwrap() = link;
    }
}

fn carry(mut from: &TcpStream, mut to: &TcpStream, link: &Mutex<Link>, throttle: &Throttle) {
    let mut chunk = [0; 16_384];
    while let Ok(length @ 1..) = from.read(&mut chunk) {
        let link = *link.lock().unwrap();
        match link {
            // If the far end has gone, the other direction finds out and closes both.
            Link::Working => throttle.pass(&chunk[..length], |part| {
                to.write_all(part).ok();
            }),
            Link::Silent => {}
            Link::Forgotten => break,
        }
    }
    from.shutdown(Shutdown::Both).ok();
    to.shutdown(Shutdown::Both).ok();
}
