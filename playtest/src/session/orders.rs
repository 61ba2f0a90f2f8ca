//! What the server's game thread and its network thread ask of each other.

use protocol::hub::{HostOrder, Inbound, KitUpload, Outbound, PeerId};
use protocol::wire::Refusal;
use quinn::Endpoint;
use tokio::sync::{mpsc, watch};

use crate::transport::PlayerLink;

pub(super) enum ToGame {
    Inbound(PeerId, Inbound),
    Host(HostOrder),
    Stop,
}

pub(super) enum ToNetwork {
    Opened(PeerId, PeerChannels),
    Closed(PeerId),
    Send(Vec<(PeerId, Outbound)>),
    /// With the socket of a shared session.
    Stop(Option<Endpoint>),
}

pub(super) struct PeerChannels {
    pub(super) link: PlayerLink,
    pub(super) stream: mpsc::Sender<Outbound>,
    pub(super) kit: watch::Sender<Option<KitUpload>>,
}

impl PeerChannels {
    pub(super) fn send(&self, outbound: Outbound) {
        match outbound {
            Outbound::Datagram(bytes) => self.link.send_datagram(bytes),
            Outbound::Kit(upload) => _ = self.kit.send_replace(Some(upload)),
            Outbound::Close(reason) => self.link.close(reason),
            message => self.stream.try_send(message).unwrap_or_else(|_| self.link.close(Refusal::Silent)),
        }
    }
}
