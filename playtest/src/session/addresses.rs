//! Which of this machine's addresses to put in an invite.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The address at which others find a socket that is bound to this one.
pub(super) fn as_others_see(mut bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        bound.set_ip(lan_address().unwrap_or(loopback_like(bound)));
    }
    bound
}

/// What reaches every machine on the network of one of this machine's addresses. Loopback has only itself.
pub(super) fn broadcast_address(own: IpAddr) -> Option<IpAddr> {
    if own.is_loopback() {
        return Some(own);
    }
    if_addrs::get_if_addrs().ok()?.into_iter().find_map(|interface| match interface.addr {
        if_addrs::IfAddr::V4(address) if address.ip == own => Some((address.ip | !address.netmask).into()),
        _ => None,
    })
}

pub(super) fn loopback_like(address: SocketAddr) -> IpAddr {
    if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() }
}

/// The address that friends on the same network most likely reach: not a container's bridge or a tunnel.
fn lan_address() -> Option<IpAddr> {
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
