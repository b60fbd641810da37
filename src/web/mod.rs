//! The browser's way into a class: one page over HTTP, and its WebSocket.

mod hosts;
mod http;
#[cfg(test)]
mod tests;
mod throttle;
mod websocket;

use std::io;
use std::sync::Arc;

pub use hosts::WebHost;
#[cfg(fuzzing)]
pub use websocket::{FromPage, PageHello, Who, read};

use crate::server::{Listener, Server};

pub struct Web {
    pub listener: Listener,
    /// The names that the page may be reached by, besides addresses and `localhost`.
    pub hosts: Vec<WebHost>,
}

impl Web {
    /// The page's URL under each of its names.
    pub fn named_pages(&self) -> Vec<String> {
        let hosts = self.hosts.iter();
        hosts.map(|host| host.page(self.listener.address)).collect()
    }

    pub fn serve(self, server: &mut Server) -> io::Result<()> {
        let (shared, hosts) = (server.shared.clone(), Arc::<[WebHost]>::from(self.hosts));
        server.serve(self.listener, move |socket, peer| {
            http::serve(shared.clone(), hosts.clone(), socket, peer)
        })
    }
}
