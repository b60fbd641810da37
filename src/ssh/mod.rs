//! The SSH way into a class: the protocol, and nothing that another transport would share.

mod channel;
mod connection;
mod greeting;
mod handler;
mod host_key;
mod join_info;
mod probe;
#[cfg(test)]
mod tests;

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use crate::server::{Listener, Options, Server, Shared};

/// Starts a class that students join with ssh. Every class has the host key in `data_folder`.
pub fn start(
    address: SocketAddr,
    data_folder: Option<&Path>,
    options: Options,
) -> io::Result<Server> {
    let listener = Listener::bind(address)?;
    let host_key = host_key::load_or_make(data_folder)?;
    let class = options.folder.name.clone();
    let join_info =
        join_info::describe(class, listener.address, options.code.clone(), &host_key.key);
    let shared = Arc::new(Shared::new(options, join_info));
    if let Some(warning) = host_key.warning {
        shared.tell_teacher(warning);
    }
    let config = Arc::new(connection::config(host_key.key, &shared.limits));
    let server = Server::start(listener, shared.clone(), move |socket, peer| {
        connection::serve(shared.clone(), config.clone(), socket, peer)
    });
    Ok(server)
}
