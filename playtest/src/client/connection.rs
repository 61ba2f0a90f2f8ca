//! One connection to a server, from the handshake until it ends.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use bytes::Bytes;
use protocol::invite::Invite;
use protocol::joining::JoinError;
use protocol::replica::Replica;
use protocol::wire::{
    ClientMessage, Hello, LONGEST_CATCH_UP, MAX_KIT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES, PATIENCE,
    Refusal, Secret, TICK, encode,
};
use quinn::{Connection, ConnectionError, Endpoint, RecvStream, SendStream};
use sim::Input;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, timeout};

use crate::transport::{self, close, read_message, reason_given, tls, write_message};

/// Whoever plays through a connection: a person at a window, or a bot.
pub(super) trait InputSource {
    fn replica<T>(&mut self, with: impl FnOnce(&mut Replica) -> T) -> T;
    /// The input for this tick, and anything else to say.
    fn next_input(&mut self) -> (Input, Option<ClientMessage>);
}

/// A UDP socket towards one server. Clones share it.
#[derive(Clone)]
pub(super) struct Socket {
    endpoint: Endpoint,
    server: SocketAddr,
}

impl Socket {
    pub(super) async fn towards(invite: &Invite) -> Result<Socket, JoinError> {
        let found = tokio::net::lookup_host((invite.host.as_str(), invite.port)).await.ok();
        // Servers listen on IPv4 unless told otherwise, though `localhost` often lists IPv6 first.
        let server = found
            .and_then(|found| found.min_by_key(SocketAddr::is_ipv6))
            .ok_or_else(|| JoinError::UnknownHost(invite.host.clone()))?;
        let local: SocketAddr = match server {
            _ if server.ip().is_loopback() => (server.ip(), 0).into(),
            SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, 0).into(),
            SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, 0).into(),
        };
        Ok(Socket { endpoint: transport::endpoint(local, None)?, server })
    }
}

/// Dropping it tells the server that the player has left.
pub(super) struct ServerConnection {
    connection: Connection,
    send: SendStream,
    messages: mpsc::Receiver<Bytes>,
    kit_pieces: mpsc::Receiver<Bytes>,
    _endpoint: Endpoint,
}

impl ServerConnection {
    pub(super) async fn open(
        socket: Socket,
        invite: &Invite,
        name: &str,
        ticket: Option<Secret>,
    ) -> Result<ServerConnection, JoinError> {
        let Socket { endpoint, server } = socket;
        let config = tls::client(invite.keys.map(|(fingerprint, _)| fingerprint))?;
        let no_answer = || JoinError::NoAnswer(invite.address());
        let connecting =
            endpoint.connect_with(config, server, transport::PROTOCOL_NAME).map_err(|_| no_answer())?;
        let connection =
            timeout(PATIENCE, connecting).await.map_err(|_| no_answer())?.map_err(|error| match error {
                // Raised on this side, by a certificate that is not the invite's.
                ConnectionError::TransportError(_) if invite.keys.is_some() => Refusal::WrongInvite.into(),
                ConnectionError::ConnectionClosed(close)
                    if close.error_code == quinn::TransportErrorCode::CONNECTION_REFUSED =>
                {
                    Refusal::Full.into()
                }
                _ => no_answer(),
            })?;
        let (mut send, receive) = connection.open_bi().await.map_err(|_| JoinError::Lost)?;
        let hello =
            Hello { name: sim::text::name(name), secret: invite.keys.map(|(_, secret)| secret), ticket };
        write_message(&mut send, hello.greeting()).await.map_err(|_| JoinError::Lost)?;
        let (sender, messages) = mpsc::channel(4);
        tokio::spawn(read_messages(receive, MAX_SERVER_MESSAGE_BYTES, sender));
        let (sender, kit_pieces) = mpsc::channel(4);
        tokio::spawn(read_kit_pieces(connection.clone(), sender));
        Ok(ServerConnection { connection, send, messages, kit_pieces, _endpoint: endpoint })
    }

    /// Plays until the connection ends, and says why it did. Times are counted from `epoch`.
    pub(super) async fn play(&mut self, source: &mut impl InputSource, epoch: Instant) -> JoinError {
        let connection = &self.connection;
        let mut ticks = tokio::time::interval(TICK);
        // Late ticks are made up for, as the server makes up for late inputs.
        ticks.set_missed_tick_behavior(MissedTickBehavior::Burst);
        let mut meter = TrafficMeter::default();
        loop {
            let understood = tokio::select! {
                biased;
                Some(message) = self.messages.recv() => source.replica(|replica| replica.on_message(&message)),
                datagram = connection.read_datagram() => match datagram {
                    Ok(bytes) => source.replica(|replica| replica.on_datagram(&bytes, epoch.elapsed())),
                    Err(error) => return ending(&error),
                },
                due = ticks.tick() => {
                    if due.elapsed() > LONGEST_CATCH_UP {
                        ticks.reset();
                    }
                    let now = due.into_std().saturating_duration_since(epoch);
                    let (input, message) = source.next_input();
                    if let Some(datagram) = source.replica(|replica| replica.tick(input, now)) {
                        let _ = connection.send_datagram(datagram);
                    }
                    if let Some(message) = message {
                        let _ = write_message(&mut self.send, encode(&message)).await;
                    }
                    meter.read(connection, source, now);
                    Ok(())
                }
                Some(piece) = self.kit_pieces.recv() => source.replica(|replica| replica.on_message(&piece)),
            };
            if understood.is_err() {
                close(connection, Refusal::Malformed);
                return JoinError::Garbled;
            }
            if let Some(request) = source.replica(Replica::take_kit_request) {
                let _ = write_message(&mut self.send, encode(&request)).await;
            }
        }
    }

    /// The UDP payload received so far.
    pub(super) fn bytes_received(&self) -> u64 {
        self.connection.stats().udp_rx.bytes
    }
}

impl Drop for ServerConnection {
    fn drop(&mut self) {
        close(&self.connection, Refusal::Left);
    }
}

fn ending(error: &ConnectionError) -> JoinError {
    match reason_given(error) {
        None | Some(Refusal::Silent) => JoinError::Lost,
        Some(refusal) => refusal.into(),
    }
}

/// A task of its own, because a read that is cancelled halfway would lose its place in the stream.
async fn read_messages(mut stream: RecvStream, limit: usize, messages: mpsc::Sender<Bytes>) {
    while let Ok(message) = read_message(&mut stream, limit).await {
        if messages.send(message).await.is_err() {
            return;
        }
    }
}

async fn read_kit_pieces(connection: Connection, pieces: mpsc::Sender<Bytes>) {
    if let Ok(stream) = connection.accept_uni().await {
        read_messages(stream, MAX_KIT_MESSAGE_BYTES, pieces).await;
    }
}

/// Turns the connection's totals into rates, once a second.
#[derive(Default)]
struct TrafficMeter {
    last: Option<(Duration, u64, u64)>,
}

impl TrafficMeter {
    fn read(&mut self, connection: &Connection, source: &mut impl InputSource, now: Duration) {
        if self.last.is_some_and(|(then, ..)| now < then + Duration::from_secs(1)) {
            return;
        }
        let stats = connection.stats();
        let (received, sent) = (stats.udp_rx.bytes, stats.udp_tx.bytes);
        let (_, received_before, sent_before) =
            self.last.replace((now, received, sent)).unwrap_or((now, received, sent));
        source.replica(|replica| {
            replica.net.ping = stats.path.rtt;
            replica.net.bytes_in_per_second = received - received_before;
            replica.net.bytes_out_per_second = sent - sent_before;
        });
    }
}
