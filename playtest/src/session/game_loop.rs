//! The server's game thread: it steps the hub 60 times a second, whatever arrives.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use protocol::hub::{Hub, SessionOverview};
use protocol::wire::{LONGEST_CATCH_UP, TICK};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::watch;

use super::orders::{ToGame, ToNetwork};
use super::recording_file::{RecordingFailure, ToRecording};

/// Far more than every honest client sends in a tick. A flood cannot keep the game from stepping.
const MAX_ORDERS_PER_TICK: usize = 20_000;

/// How a session went.
#[derive(Clone, Debug, Default)]
pub struct SessionSummary {
    pub ticks: u64,
    pub seconds: f64,
    pub peak_players: usize,
    /// The simulation step alone, without making snapshots.
    pub step_p50: Duration,
    pub step_p99: Duration,
    pub recording_failure: Option<RecordingFailure>,
}

pub(super) struct GameLoop {
    pub(super) hub: Hub,
    pub(super) inbox: Receiver<ToGame>,
    pub(super) network: UnboundedSender<ToNetwork>,
    pub(super) overview: watch::Sender<Arc<SessionOverview>>,
    pub(super) recording: Option<Sender<ToRecording>>,
}

impl GameLoop {
    pub(super) fn run(mut self) -> SessionSummary {
        let started = Instant::now();
        let (mut due, mut steps) = (started, Histogram::default());
        // The map is written at once, so that the file can be read however soon the server dies.
        self.record(true);
        loop {
            let before = Instant::now();
            self.hub.step();
            steps.add(before.elapsed());
            let batch = self.hub.publish();
            if !batch.is_empty() {
                let _ = self.network.send(ToNetwork::Send(batch));
            }
            self.record(false);
            if steps.total.is_multiple_of(2) {
                self.overview.send_replace(Arc::new(self.hub.overview()));
            }
            let now = Instant::now();
            due = if now > due + LONGEST_CATCH_UP { now } else { due + TICK };
            thread::sleep(due.saturating_duration_since(now));
            if !self.take_orders() {
                break;
            }
        }
        self.record(true);
        if let Some(file) = &self.recording {
            let _ = file.send(ToRecording::End);
        }
        SessionSummary {
            ticks: steps.total,
            seconds: started.elapsed().as_secs_f64(),
            peak_players: self.hub.peak_players(),
            step_p50: steps.percentile(50),
            step_p99: steps.percentile(99),
            recording_failure: None,
        }
    }

    /// Says whether to go on.
    fn take_orders(&mut self) -> bool {
        for order in self.inbox.try_iter().take(MAX_ORDERS_PER_TICK) {
            match order {
                ToGame::Inbound(peer, inbound) => self.hub.receive(peer, inbound),
                ToGame::Host(order) => self.hub.control(order),
                ToGame::Stop => return false,
            }
        }
        true
    }

    fn record(&mut self, at_once: bool) {
        if let (Some(file), Some(chunk)) = (&self.recording, self.hub.recorded(at_once)) {
            let _ = file.send(ToRecording::Chunk(chunk));
        }
    }
}

/// Counts by the microsecond, so that its memory does not grow with the session's length.
#[derive(Default)]
struct Histogram {
    counts: BTreeMap<u64, u64>,
    total: u64,
}

impl Histogram {
    fn add(&mut self, time: Duration) {
        *self.counts.entry((time.as_nanos() as u64).div_ceil(1000)).or_default() += 1;
        self.total += 1;
    }

    fn percentile(&self, percent: u64) -> Duration {
        let mut so_far = 0;
        let reached = self.counts.iter().find(|&(_, count)| {
            so_far += count;
            so_far * 100 >= self.total * percent
        });
        Duration::from_micros(reached.map_or(0, |(&micros, _)| micros))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_time_that_this_share_of_steps_kept_within() {
        let mut steps = Histogram::default();
        for micros in (1..=200).rev() {
            steps.add(Duration::from_micros(micros));
        }
        assert_eq!([50, 99].map(|percent| steps.percentile(percent).as_micros()), [100, 198]);
    }
}
