//! The figures that F3 shows. A browser keeps QUIC's own to itself, so bytes are counted without their packets,
//! and the ping is the time that an echo takes.

use std::time::Duration;

use protocol::replica::NetStats;

#[derive(Default)]
pub(crate) struct TrafficMeter {
    pub(crate) received: usize,
    pub(crate) sent: usize,
    second_began: Duration,
}

impl TrafficMeter {
    /// Says whether a second has ended, at which an echo is to be sent.
    pub(crate) fn read(&mut self, net: &mut NetStats, now: Duration) -> bool {
        let has_ended = now >= self.second_began + Duration::from_secs(1);
        if has_ended {
            (net.bytes_in_per_second, net.bytes_out_per_second) = (self.received as u64, self.sent as u64);
            *self = TrafficMeter { second_began: now, ..TrafficMeter::default() };
        }
        has_ended
    }

    pub(crate) fn on_echo(&self, net: &mut NetStats, now: Duration) {
        net.ping = now.saturating_sub(self.second_began);
    }
}
