//! The listening socket. It is bound before the class starts, because the port is part of how to
//! join.

use std::io;
use std::net::SocketAddr;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

const BACKLOG: u32 = 1_024;

pub struct Listener {
    /// As bound, so its port is never 0.
    pub address: SocketAddr,
    pub(super) socket: TcpListener,
    /// The runtime that the socket belongs to.
    pub(super) runtime: Runtime,
}

impl Listener {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        #[cfg(unix)]
        allow_many_sockets();
        #[cfg(unix)]
        outlive_file_size_limit()?;
        let runtime = Runtime::new()?;
        let bound = runtime.block_on(async { listen(address) });
        let socket = bound.map_err(|error| {
            let advice = format!(
                "cannot listen on {address}: {error}; choose another with 'nimsum serve --listen'"
            );
            io::Error::new(error.kind(), advice)
        })?;
        Ok(Self {
            address: socket.local_addr()?,
            socket,
            runtime,
        })
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// macOS starts a program with room for only 256.
#[cfg(unix)]
fn allow_many_sockets() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const OPEN_FILES: u64 = 4_096;

    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(OPEN_FILES);
    limit.current = limit.current.map(|current| current.max(wanted));
    setrlimit(Resource::Nofile, limit).ok();
}

/// Passing the limit is then an error, as a full disk is, and not the end of the program.
#[cfg(unix)]
fn outlive_file_size_limit() -> io::Result<()> {
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread).map(drop)
}
