//! QUIC as both ends use it: sockets, settings, and messages on a stream.

mod congestion;
pub(crate) mod tls;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use protocol::wire::Refusal;
use quinn::{
    Connection, ConnectionError, Endpoint, EndpointConfig, RecvStream, SendStream, ServerConfig,
    TransportConfig,
};
use socket2::{Domain, Socket, Type};
use tokio::io::AsyncReadExt;

/// One step of the game, at either end.
pub(crate) const TICK: Duration = Duration::from_nanos(1_000_000_000 / sim::time::TICKS_PER_SECOND as u64);
/// How long either end waits for a sign of life, or for a handshake.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);
/// At the system's default, hundreds of simultaneous joins overflow the socket and take seconds.
const SERVER_SOCKET_BUFFER_BYTES: usize = 8 << 20;
/// quinn sizes its receive buffers by this, and nothing here needs more than the least that QUIC allows.
const MAX_UDP_PAYLOAD: u16 = 1200;

pub(crate) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Must be called inside the runtime that is to drive it.
pub(crate) fn endpoint(address: SocketAddr, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if server.is_some() {
        // The system may grant less, which only makes a rush of joins slower.
        let _ = socket.set_recv_buffer_size(SERVER_SOCKET_BUFFER_BYTES);
        let _ = socket.set_send_buffer_size(SERVER_SOCKET_BUFFER_BYTES);
    }
    socket.bind(&address.into())?;
    let mut config = EndpointConfig::default();
    config.max_udp_payload_size(MAX_UDP_PAYLOAD).map_err(io::Error::other)?;
    Endpoint::new(config, server, socket.into(), Arc::new(quinn::TokioRuntime))
}

/// `window` is how much the other end may send ahead on the stream.
fn settings(streams: u8, window: u32) -> Arc<TransportConfig> {
    let mut acks = quinn::AckFrequencyConfig::default();
    // Both ends send every 33 ms, so an acknowledgement that may wait longer never needs its own packet.
    acks.ack_eliciting_threshold(8u8.into()).max_ack_delay(Some(Duration::from_millis(50)));
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0u8.into())
        .stream_receive_window(window.into())
        .receive_window(window.into())
        .max_idle_timeout(PATIENCE.try_into().ok())
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acks))
        .datagram_receive_buffer_size(Some(64 << 10))
        // A datagram that has waited is worthless, so few are kept.
        .datagram_send_buffer_size(4 << 10)
        .congestion_controller_factory(Arc::new(congestion::FlooredFactory));
    Arc::new(config)
}

pub(crate) fn close(connection: &Connection, reason: Refusal) {
    connection.close(reason.code().into(), &[]);
}

/// The reason that the other end gave, if it closed on purpose.
pub(crate) fn reason_given(error: &ConnectionError) -> Option<Refusal> {
    match error {
        ConnectionError::ApplicationClosed(close) => Refusal::from_code(close.error_code.into_inner()),
        _ => None,
    }
}

pub(crate) async fn write_message(stream: &mut SendStream, message: Bytes) -> io::Result<()> {
    let length = Bytes::copy_from_slice(&(message.len() as u32).to_be_bytes());
    Ok(stream.write_all_chunks(&mut [length, message]).await?)
}

/// Memory is taken as the bytes come, not as the length claims. One over `limit` is `InvalidData`.
pub(crate) async fn read_message(stream: &mut RecvStream, limit: usize) -> io::Result<Bytes> {
    let length = stream.read_u32().await?;
    if length as usize > limit {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut message = Vec::new();
    let read = stream.take(length.into()).read_to_end(&mut message).await?;
    if read == length as usize { Ok(message.into()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
