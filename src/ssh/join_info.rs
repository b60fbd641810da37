//! The join commands. Addresses come from listing the interfaces; nothing is contacted.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;
use russh::keys::{HashAlg, PrivateKey};

use crate::class::{ClassName, Code, JoinInfo};

/// How the interfaces of containers, virtual machines and tunnels are named.
const VIRTUAL_PREFIXES: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun"];

pub fn describe(
    class: ClassName,
    listening: SocketAddr,
    code: Option<Code>,
    key: &PrivateKey,
) -> JoinInfo {
    let addresses = addresses(listening.ip());
    let port = listening.port();
    let command = |address| format!("ssh -p {port} NAME@{address}");
    let is_local_only = addresses.iter().all(IpAddr::is_loopback);
    JoinInfo {
        commands: addresses.iter().map(command).collect(),
        code,
        fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
        advice: is_local_only.then(|| local_only_advice(&class, listening)),
        class,
    }
}

fn local_only_advice(class: &ClassName, listening: SocketAddr) -> String {
    if listening.ip().is_loopback() {
        let command = class.command(&format!("--listen 0.0.0.0:{}", listening.port()));
        format!("Only this computer can join. To let the room in, run: {command}")
    } else {
        "This computer is not on a network, so nobody else can join.".into()
    }
}

/// Where students can reach the server, the likeliest first.
fn addresses(listening: IpAddr) -> Vec<IpAddr> {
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

fn is_virtual(interface: &Interface) -> bool {
    VIRTUAL_PREFIXES
        .iter()
        .any(|prefix| interface.name.starts_with(prefix))
}
