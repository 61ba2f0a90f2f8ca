//! The server's network thread: it carries bytes between QUIC connections and the game's thread.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use protocol::hub::{Inbound, KitUpload, Outbound, PeerId};
use protocol::wire::{MAX_CLIENT_MESSAGE_BYTES, PATIENCE, Refusal};
use quinn::{Endpoint, Incoming, RecvStream, SendStream};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::watch;
use tokio::time::timeout;

use super::orders::{PeerChannels, ToGame, ToNetwork};
use crate::transport::{PlayerLink, close, read_message, write_message};

/// Connections beyond the players' own, such as those that are still shaking hands.
const SPARE_CONNECTIONS: usize = 256;
/// With more than this many, a newcomer must first prove that its address is its own.
const UNPROVEN_CONNECTIONS: usize = 32;
/// A client that leaves this many messages unread is dropped, rather than kept up with for ever.
const MAX_UNSENT_MESSAGES: usize = 1024;

/// What the tasks of one session share.
#[derive(Clone)]
pub(super) struct Acceptor {
    pub(super) game: Sender<ToGame>,
    pub(super) network: UnboundedSender<ToNetwork>,
    pub(super) max_players: usize,
    pub(super) connections_made: Arc<AtomicU64>,
}

/// Runs until told to stop, and then tells every client so.
pub(super) async fn route(mut inbox: UnboundedReceiver<ToNetwork>, endpoint: Endpoint) {
    let (mut routes, mut endpoints) = (HashMap::new(), vec![endpoint]);
    while let Some(order) = inbox.recv().await {
        match order {
            ToNetwork::Opened(peer, route) => _ = routes.insert(peer, route),
            ToNetwork::Closed(peer) => _ = routes.remove(&peer),
            ToNetwork::Send(batch) => {
                for (peer, outbound) in batch {
                    if let Some(route) = routes.get(&peer) {
                        route.send(outbound);
                    }
                }
            }
            ToNetwork::Stop(shared) => {
                endpoints.extend(shared);
                break;
            }
        }
    }
    routes.values().for_each(|route| route.link.close(Refusal::Stopped));
    // Long enough for the farewells to leave; waiting out QUIC's draining period would only delay the exit. A
    // browser's travels on a stream, so it must go before its connection is closed.
    let farewell = Duration::from_millis(if routes.is_empty() { 0 } else { 50 });
    tokio::time::sleep(farewell).await;
    endpoints.iter().for_each(|endpoint| endpoint.close(Refusal::Stopped.code().into(), &[]));
    tokio::task::yield_now().await;
}

impl Acceptor {
    pub(super) async fn accept(self, endpoint: Endpoint) {
        while let Some(incoming) = endpoint.accept().await {
            let open = endpoint.open_connections();
            if open >= self.max_players + SPARE_CONNECTIONS {
                incoming.refuse();
            } else if open >= UNPROVEN_CONNECTIONS && !incoming.remote_address_validated() {
                let _ = incoming.retry();
            } else {
                tokio::spawn(self.clone().attend(incoming));
            }
        }
    }

    async fn attend(self, incoming: Incoming) {
        let Ok(Ok(connection)) = timeout(PATIENCE, incoming).await else { return };
        let greeted = timeout(PATIENCE, async {
            let link = PlayerLink::accept(connection.clone()).await?;
            let (send, mut receive) = link.accept_stream().await?;
            let greeting = read_message(&mut receive, MAX_CLIENT_MESSAGE_BYTES).await?;
            io::Result::Ok((link, send, receive, greeting))
        });
        let Ok(Ok((link, send, receive, bytes))) = greeted.await else {
            return close(&connection, Refusal::Malformed);
        };

        let peer = PeerId(self.connections_made.fetch_add(1, Ordering::Relaxed));
        let tell = |inbound| _ = self.game.send(ToGame::Inbound(peer, inbound));
        let (stream, unsent) = mpsc::channel(MAX_UNSENT_MESSAGES);
        let (kit, uploads) = watch::channel(None);
        let _ = self.network.send(ToNetwork::Opened(peer, PeerChannels { link: link.clone(), stream, kit }));
        tell(Inbound::Greeting { bytes, is_local: link.is_local() });
        // A task of its own, because datagrams come so often that they should wake nothing else.
        tokio::spawn(read_datagrams(link.clone(), peer, self.game.clone()));
        tokio::select! {
            () = read_messages(receive, tell) => {}
            _ = write_messages(send, unsent) => {}
            _ = upload_kits(&link, uploads) => {}
            () = report_ping(&link, tell) => {}
        }
        let reason = link.ending().await;
        link.close(Refusal::Malformed);
        tell(Inbound::Closed(reason));
        let _ = self.network.send(ToNetwork::Closed(peer));
    }
}

async fn read_datagrams(link: PlayerLink, peer: PeerId, game: Sender<ToGame>) {
    while let Some(bytes) = link.read_datagram().await {
        let _ = game.send(ToGame::Inbound(peer, Inbound::Datagram(bytes)));
    }
}

async fn read_messages(mut stream: RecvStream, tell: impl Fn(Inbound)) {
    while let Ok(bytes) = read_message(&mut stream, MAX_CLIENT_MESSAGE_BYTES).await {
        tell(Inbound::Message(bytes));
    }
}

async fn write_messages(mut stream: SendStream, mut unsent: mpsc::Receiver<Outbound>) -> io::Result<()> {
    while let Some(outbound) = unsent.recv().await {
        match outbound {
            Outbound::Message(bytes) => write_message(&mut stream, bytes).await?,
            Outbound::LazyMessage(lazy) => {
                let bytes = match LazyLock::get(&lazy) {
                    Some(packed) => packed.clone(),
                    None => tokio::task::spawn_blocking(move || LazyLock::force(&lazy).clone()).await?,
                };
                write_message(&mut stream, bytes).await?;
            }
            Outbound::Datagram(_) | Outbound::Kit(_) | Outbound::Close(_) => {}
        }
    }
    Ok(())
}

/// On a stream of its own, which gives way to the messages' stream as that does to datagrams.
async fn upload_kits(link: &PlayerLink, mut uploads: watch::Receiver<Option<KitUpload>>) -> io::Result<()> {
    uploads.changed().await.map_err(io::Error::other)?;
    let mut stream = link.open_stream().await?;
    stream.set_priority(-1)?;
    loop {
        let Some(upload) = uploads.borrow_and_update().clone() else { return Ok(()) };
        for message in upload.messages() {
            write_message(&mut stream, message).await?;
            // Every other player's snapshots go through this thread.
            tokio::task::yield_now().await;
            if uploads.has_changed().unwrap_or(true) {
                break;
            }
        }
        uploads.changed().await.map_err(io::Error::other)?;
    }
}

async fn report_ping(link: &PlayerLink, tell: impl Fn(Inbound)) {
    loop {
        tell(Inbound::Ping { ms: link.round_trip().as_millis() as u32 });
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
