//! Which of this machine's addresses to put in an invite.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

pub(super) fn loopback_like(address: SocketAddr) -> IpAddr {
    if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() }
}

/// The address that friends on the same network most likely reach: not a container's bridge or a tunnel.
pub(super) fn lan_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|interface| {
        interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local()
    });
    let is_virtual = |name: &str| {
        ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet"].iter().any(|prefix| name.starts_with(prefix))
    };
    usable
        .min_by_key(|interface| (!interface.is_oper_up(), is_virtual(&interface.name), interface.is_p2p()))
        .map(|interface| interface.ip())
}
