//! How QUIC is tuned for a small, steady stream of datagrams.

use std::sync::Arc;
use std::time::Duration;

use protocol::wire::PATIENCE;
use quinn::{Side, TransportConfig};

/// `window` is how much the other end may send ahead on a stream. A server takes one stream that runs both ways,
/// and a client one that brings the kit. HTTP/3 needs another of the first kind from a browser, and three of the second.
pub(super) fn settings(side: Side, window: u32) -> Arc<TransportConfig> {
    let mut acks = quinn::AckFrequencyConfig::default();
    // Both ends send every 33 ms, so an acknowledgement that may wait longer never needs its own packet.
    acks.ack_eliciting_threshold(8u8.into()).max_ack_delay(Some(Duration::from_millis(50)));
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(if side.is_server() { 2u8 } else { 0 }.into())
        .max_concurrent_uni_streams(if side.is_server() { 3u8 } else { 1 }.into())
        .stream_receive_window(window.into())
        // Room for both streams, so that a kit never uses up what a message needs.
        .receive_window((2 * window).into())
        .max_idle_timeout(PATIENCE.try_into().ok())
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acks))
        .datagram_receive_buffer_size(Some(64 << 10))
        // A datagram that has waited is worthless, so few are kept.
        .datagram_send_buffer_size(4 << 10)
        .congestion_controller_factory(Arc::new(super::congestion::FlooredFactory));
    Arc::new(config)
}
