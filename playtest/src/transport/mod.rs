//! QUIC as both ends use it: sockets, settings, and messages on a stream.

mod certificates;
mod closing;
mod congestion;
mod http3;
mod player_link;
mod settings;
pub(crate) mod tls;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use protocol::wire::{LengthPrefix, length_prefix, length_within};
use quinn::{Endpoint, EndpointConfig, RecvStream, SendStream, ServerConfig};
use socket2::{Domain, Socket, Type};
use tokio::io::AsyncReadExt;

pub(crate) use certificates::{Certificates, PROTOCOL_NAME};
pub(crate) use closing::{close, reason_given};
pub(crate) use player_link::PlayerLink;

/// At the system's default, hundreds of simultaneous joins overflow a server's socket and take seconds. Bots share
/// sockets, and overflow theirs too.
const SOCKET_BUFFER_BYTES: usize = 8 << 20;
/// quinn sizes its receive buffers by this, and a client needs no more than the least that QUIC allows.
const CLIENT_UDP_PAYLOAD: u16 = 1200;
/// A browser's first packets are larger, and are sent before it can know the server's limit.
const SERVER_UDP_PAYLOAD: u16 = 1472;

pub(crate) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Must be called inside the runtime that is to drive it.
pub(crate) fn endpoint(address: SocketAddr, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    // The system may grant less, which only makes a rush of joins slower.
    let _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    let _ = socket.set_send_buffer_size(SOCKET_BUFFER_BYTES);
    if address.is_ipv6() && address.ip().is_unspecified() {
        // Windows and some Unixes would otherwise leave IPv4 out of `[::]`.
        let _ = socket.set_only_v6(false);
    }
    socket.bind(&address.into())?;
    let mut config = EndpointConfig::default();
    let payload = if server.is_some() { SERVER_UDP_PAYLOAD } else { CLIENT_UDP_PAYLOAD };
    config.max_udp_payload_size(payload).map_err(io::Error::other)?;
    Endpoint::new(config, server, socket.into(), Arc::new(quinn::TokioRuntime))
}

pub(crate) async fn write_message(stream: &mut SendStream, message: Bytes) -> io::Result<()> {
    let length = Bytes::copy_from_slice(&length_prefix(&message));
    Ok(stream.write_all_chunks(&mut [length, message]).await?)
}

/// Memory is taken as the bytes come, not as the length claims. One over `limit` is `InvalidData`.
pub(crate) async fn read_message(stream: &mut RecvStream, limit: usize) -> io::Result<Bytes> {
    let mut prefix = LengthPrefix::default();
    AsyncReadExt::read_exact(stream, &mut prefix).await?;
    let length = length_within(prefix, limit).map_err(|_| io::ErrorKind::InvalidData)?;
    let mut message = Vec::new();
    let read = stream.take(length as u64).read_to_end(&mut message).await?;
    if read == length { Ok(message.into()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// Time for the goodbye to leave the socket.
pub(crate) const FAREWELL: Duration = Duration::from_millis(20);
