//! The SSH way into a class: the protocol, and nothing that another transport would share.

mod channel;
mod connection;
mod handler;
mod host_key;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::sync::Arc;

use host_key::HostKey;
use russh::keys::HashAlg;

use crate::server::{Listener, Server};

pub struct Ssh {
    pub listener: Listener,
    host_key: HostKey,
}

impl Ssh {
    /// Every class has the host key in `data_folder`.
    pub fn new(listener: Listener, data_folder: &Path) -> io::Result<Self> {
        let host_key = host_key::load_or_make(data_folder)?;
        Ok(Self { listener, host_key })
    }

    /// The likeliest first.
    pub fn join_commands(&self) -> Vec<String> {
        let port = self.listener.address.port();
        let command = |address| format!("ssh -p {port} NAME@{address}");
        self.listener.addresses().into_iter().map(command).collect()
    }

    pub fn fingerprint(&self) -> String {
        self.host_key.key.fingerprint(HashAlg::Sha256).to_string()
    }

    pub fn serve(self, server: &mut Server) -> io::Result<()> {
        let shared = server.shared.clone();
        if let Some(warning) = self.host_key.warning {
            shared.tell_teacher(warning);
        }
        let config = Arc::new(connection::config(self.host_key.key, &shared.limits));
        server.serve(self.listener, move |socket, peer| {
            connection::serve(shared.clone(), config.clone(), socket, peer)
        })
    }
}
