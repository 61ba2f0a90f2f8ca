//! Many bots that each play over a connection of their own, to try a server under load.

use std::time::{Duration, Instant};

use protocol::invite::Invite;
use protocol::joining::JoinError;
use protocol::replica::{KitDownload, NetStats, Replica};
use protocol::wire::ClientMessage;
use sim::Input;
use sim::bots::{Bot, Persona};
use tokio::task::JoinSet;

use super::connection::{InputSource, ServerConnection, Socket};
use crate::transport;
use crate::transport::FAREWELL;

/// Spreads the handshakes, and with them the bots' ticks.
const BETWEEN_JOINS: Duration = Duration::from_micros(2100);

/// Each socket has megabytes of receive buffers, which a thousand bots could not all afford.
const BOTS_PER_SOCKET: u16 = 16;

#[derive(Clone, Debug)]
pub struct Swarm {
    pub invite: Invite,
    pub name: String,
    pub bots: u16,
    /// How long each bot plays.
    pub duration: Duration,
}

/// Rates are means over the bots that joined, each counted from its handshake.
#[derive(Clone, Debug, Default)]
pub struct SwarmReport {
    pub joined: usize,
    /// Joined, and lost the connection before the time was up.
    pub dropped: usize,
    pub snapshots_per_second: f64,
    /// UDP payload received.
    pub bytes_per_second: f64,
    /// Why the first bot that failed did.
    pub failure: Option<JoinError>,
}

struct BotPlayer {
    bot: Bot,
    replica: Replica,
    ticks_until_choice: u32,
}

impl InputSource for BotPlayer {
    fn replica<T>(&mut self, with: impl FnOnce(&mut Replica) -> T) -> T {
        with(&mut self.replica)
    }

    fn next_input(&mut self) -> (Input, Option<ClientMessage>) {
        let Some(sight) = self.replica.sight() else { return (Input::default(), None) };
        let decision = self.bot.decide(&sight);
        // A bot repeats its choice until it sees the effect, which takes a round trip.
        self.ticks_until_choice = self.ticks_until_choice.saturating_sub(1);
        let choice = decision
            .choice
            .filter(|_| self.ticks_until_choice == 0)
            .inspect(|_| self.ticks_until_choice = 15);
        (decision.input, choice.map(ClientMessage::Choose))
    }
}

#[derive(Default)]
struct BotOutcome {
    /// Its counts, the bytes that it received, and the seconds that it played.
    played: Option<(NetStats, u64, f64)>,
    failure: Option<JoinError>,
}

impl Swarm {
    /// Blocks until every bot has played its time or failed.
    pub fn run(&self) -> Result<SwarmReport, JoinError> {
        let outcomes = transport::runtime()?.block_on(async {
            let mut bots = JoinSet::new();
            for first in (0..self.bots).step_by(BOTS_PER_SOCKET.into()) {
                let socket = Socket::towards(&self.invite).await?;
                for number in (first..self.bots).take(BOTS_PER_SOCKET.into()) {
                    bots.spawn(self.clone().play(socket.clone(), number));
                }
            }
            let outcomes = bots.join_all().await;
            tokio::time::sleep(FAREWELL).await;
            Ok::<_, JoinError>(outcomes)
        })?;
        let mut report = SwarmReport::default();
        for BotOutcome { played, failure } in outcomes {
            if let Some((net, bytes, seconds)) = played {
                report.joined += 1;
                report.dropped += usize::from(failure.is_some());
                report.snapshots_per_second += net.snapshots as f64 / seconds;
                report.bytes_per_second += bytes as f64 / seconds;
            }
            report.failure = report.failure.or(failure);
        }
        report.snapshots_per_second /= report.joined.max(1) as f64;
        report.bytes_per_second /= report.joined.max(1) as f64;
        Ok(report)
    }

    async fn play(self, socket: Socket, number: u16) -> BotOutcome {
        tokio::time::sleep(BETWEEN_JOINS * number.into()).await;
        let name = format!("{} {}", self.name, number + 1);
        let mut server = match ServerConnection::open(socket, &self.invite, &name, None).await {
            Ok(server) => server,
            Err(error) => return BotOutcome { played: None, failure: Some(error) },
        };
        let persona = Persona::ALL[usize::from(number) % Persona::ALL.len()];
        let mut source = BotPlayer {
            bot: Bot::new(persona, number.into()),
            replica: Replica::new(KitDownload::without_images()),
            ticks_until_choice: 0,
        };
        let began = Instant::now();
        let failure = tokio::time::timeout(self.duration, server.play(&mut source, began)).await.ok();
        let played = source
            .replica
            .is_ready()
            .then(|| (source.replica.net, server.bytes_received(), began.elapsed().as_secs_f64()));
        BotOutcome { played, failure }
    }
}
