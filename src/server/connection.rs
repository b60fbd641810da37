//! A connection as the thread that runs its app has it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use if_addrs::Interface;
use socket2::{Domain, Socket, Type};
use tokio::sync::mpsc;

use super::client::Client;
use super::message::Farewell;
use super::shared::Shared;
use crate::class::Viewpoint;
use crate::play::Settings;
use crate::terminal::{Host, Inbox, Viewer, drive, now};
use crate::ui::{App, Context, Event, Files};

pub struct Connection {
    pub shared: Arc<Shared>,
    pub client: Arc<Client>,
    /// It holds one frame, so a slow client is sent fewer frames and never builds a queue.
    pub frames: mpsc::Sender<String>,
}

/// The terminal at the far end of a connection.
pub struct Remote {
    pub viewer: Viewer,
    pub inbox: Inbox,
}

impl Remote {
    pub fn run(&mut self, app: &mut App, host: &mut impl Host) -> io::Result<()> {
        drive(app, host, &mut self.viewer, &self.inbox)
    }
}

/// A context with the default settings and no saved work.
pub fn fresh_context(files: Box<dyn Files>) -> Context {
    Context::new(now(), rand::random(), Settings::default(), files)
}

impl Connection {
    pub fn write(&self, bytes: &str) -> io::Result<()> {
        self.frames
            .blocking_send(bytes.into())
            .map_err(io::Error::other)
    }

    pub fn is_cut_off(&self) -> bool {
        self.frames.is_closed() || self.client.is_dismissed()
    }

    /// The class, if it has changed since the last call.
    pub fn latest(&self, viewpoint: Viewpoint) -> Option<Event> {
        if !self.client.take_news() {
            return None;
        }
        let class = self.shared.hub.snapshot(viewpoint)?;
        // These screens show everyone's changes, some of which may still be on their way to the disk.
        if class.me.is_none() {
            self.shared.hub.save();
        }
        Some(Event::Class(class.into()))
    }

    pub fn close(&self, mut remote: Remote, farewell: Farewell) {
        self.shared.hub.leave(&self.client);
        self.shared.hub.save();
        remote
            .viewer
            .settle(&remote.inbox, |bytes| self.write(bytes))
            .ok();
        self.client.dismiss(farewell);
    }
}

const BACKLOG: i32 = 1_024;
/// How the interfaces of containers, virtual machines and tunnels are named.
const VIRTUAL_PREFIXES: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun"];

pub struct Listener {
    /// As bound, so its port is never 0.
    pub address: SocketAddr,
    pub(super) socket: TcpListener,
}

impl Listener {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // On Windows this would let another program take the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        let socket = TcpListener::from(socket);
        Ok(Self {
            address: socket.local_addr()?,
            socket,
        })
    }

    /// Where students can reach it, the likeliest first. Nothing is contacted to find that out.
    pub fn addresses(&self) -> Vec<IpAddr> {
        let listening = self.address.ip();
        if !listening.is_unspecified() {
            return vec![listening];
        }
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|interface| {
            let is_served = interface.ip().is_ipv4() || listening.is_ipv6();
            is_served && !interface.is_loopback()
        });
        if interfaces.is_empty() {
            return vec![Ipv4Addr::LOCALHOST.into()];
        }
        interfaces.sort_by_key(|interface| (is_virtual(interface), interface.ip().is_ipv6()));
        interfaces.iter().map(Interface::ip).collect()
    }

    pub fn is_local_only(&self) -> bool {
        self.addresses().iter().all(IpAddr::is_loopback)
    }
}

fn is_virtual(interface: &Interface) -> bool {
    VIRTUAL_PREFIXES
        .iter()
        .any(|prefix| interface.name.starts_with(prefix))
}
