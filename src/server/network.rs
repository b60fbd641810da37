//! Listening sockets, and the addresses by which the room can reach them.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};

use if_addrs::{IfOperStatus, Interface};
use socket2::{Domain, Socket, Type};

const BACKLOG: i32 = 1_024;

/// How the interfaces of containers, virtual machines and VPNs begin their names, in lower case.
const VIRTUAL_PREFIXES: [&str; 19] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "lx",
    "cni",
    "podman",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
    "ppp",
];

pub struct Listener {
    /// The address as bound, so its port is never 0.
    pub address: SocketAddr,
    pub(super) socket: TcpListener,
}

impl Listener {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // On Windows this would let another program take the port.
        socket.set_reuse_address(cfg!(unix))?;
        if address.is_ipv6() {
            // Windows would keep IPv4 away from `[::]`.
            socket.set_only_v6(false)?;
        }
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        let socket = TcpListener::from(socket);
        Ok(Self {
            address: socket.local_addr()?,
            socket,
        })
    }
}

/// This computer's addresses on its networks, the likeliest first. Nothing is contacted to find them.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let is_up = |interface: &&Interface| {
        matches!(
            interface.oper_status,
            IfOperStatus::Up | IfOperStatus::Unknown
        )
    };
    let working = interfaces.iter().filter(is_up);
    ranked(working.map(|it| (it.ip(), it.is_p2p() || is_virtual(&it.name))))
}

fn is_virtual(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("vpn") || VIRTUAL_PREFIXES.iter().any(|it| name.starts_with(it))
}

/// Each address comes with whether its interface is virtual. A room's own network is most often a
/// private one, on a real interface.
fn ranked(addresses: impl Iterator<Item = (IpAddr, bool)>) -> Vec<IpAddr> {
    let is_link_local = |address: &IpAddr| match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    };
    let mut addresses =
        Vec::from_iter(addresses.filter(|(it, _)| !it.is_loopback() && !is_link_local(it)));
    addresses.sort_by_key(|&(address, is_virtual)| {
        let is_private = matches!(address, IpAddr::V4(address) if address.is_private());
        (is_virtual, address.is_ipv6(), !is_private)
    });
    addresses.into_iter().map(|(address, _)| address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_network_comes_before_any_vpn_and_no_link_local_address_is_given() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("eth1", "169.254.7.7"),
            ("wlan0", "fe80::1"),
            ("wg0", "10.8.0.2"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("School VPN", "10.9.0.2"),
            ("wlan0", "2001:db8::5"),
            ("Ethernet 3", "100.64.0.9"),
            ("Wi-Fi", "192.168.1.20"),
        ];
        let read = interfaces.map(|(name, address)| (address.parse().unwrap(), is_virtual(name)));
        assert_eq!(
            crate::text::join(ranked(read.into_iter()), " "),
            "192.168.1.20 100.64.0.9 2001:db8::5 10.8.0.2 172.20.0.1 10.9.0.2"
        );
    }
}
