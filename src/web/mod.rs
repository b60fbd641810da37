//! The browser's way into a class: one page over HTTP, and its WebSocket.

mod hosts;
mod http;
#[cfg(test)]
mod tests;
mod throttle;
mod websocket;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

pub use hosts::WebHost;
#[cfg(fuzzing)]
pub use websocket::{PageHello, Who, read};

use crate::server::{Listener, Server};

pub struct Web {
    pub listener: Listener,
    /// The names that the page may be reached by, besides addresses and `localhost`.
    pub hosts: Vec<WebHost>,
}

impl Web {
    /// Where the page is, the likeliest first.
    pub fn pages(&self) -> Vec<String> {
        let listening = self.listener.address;
        let mut pages = Vec::from_iter(self.hosts.iter().map(|host| host.page(listening)));
        for address in self.listener.addresses() {
            pages.push(format!(
                "http://{}",
                SocketAddr::new(address, listening.port())
            ));
        }
        pages
    }

    /// With a host name, a proxy on this computer may be letting the room in.
    pub fn is_local_only(&self) -> bool {
        self.hosts.is_empty() && self.listener.is_local_only()
    }

    pub fn serve(self, server: &mut Server) -> io::Result<()> {
        let (shared, hosts) = (server.shared.clone(), Arc::<[WebHost]>::from(self.hosts));
        server.serve(self.listener, move |socket, peer| {
            http::serve(shared.clone(), hosts.clone(), socket, peer)
        })
    }
}
