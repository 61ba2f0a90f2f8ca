//! What the server's game thread and its network thread ask of each other.

use protocol::hub::{HostOrder, Inbound, KitUpload, Outbound, PeerId};
use protocol::wire::Refusal;
use quinn::Connection;
use tokio::sync::{mpsc, watch};

use crate::transport::close;

pub(super) enum ToGame {
    Inbound(PeerId, Inbound),
    Host(HostOrder),
    Stop,
}

pub(super) enum ToNetwork {
    Opened(PeerId, PeerChannels),
    Closed(PeerId),
    Send(Vec<(PeerId, Outbound)>),
    Stop,
}

pub(super) struct PeerChannels {
    pub(super) connection: Connection,
    pub(super) stream: mpsc::Sender<Outbound>,
    pub(super) kit: watch::Sender<Option<KitUpload>>,
}

impl PeerChannels {
    pub(super) fn send(&self, outbound: Outbound) {
        match outbound {
            // A failure means that the connection is closing, which its own task reports.
            Outbound::Datagram(bytes) => _ = self.connection.send_datagram(bytes),
            Outbound::Kit(upload) => _ = self.kit.send_replace(Some(upload)),
            Outbound::Close(reason) => close(&self.connection, reason),
            message => {
                self.stream.try_send(message).unwrap_or_else(|_| close(&self.connection, Refusal::Silent))
            }
        }
    }
}
