//! A listening socket. It is bound before the class starts, because the port is part of how to join.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use if_addrs::Interface;
use socket2::{Domain, Socket, Type};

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
