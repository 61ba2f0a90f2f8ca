//! What a session is started with.

use formats::Pos;
use level::things::ThingFlags;
use sim::Campaign;

use crate::wire::Secret;

#[derive(Clone)]
pub struct HubSettings {
    pub seed: u64,
    /// Teammates are not counted.
    pub max_players: usize,
    pub teammates: u16,
    pub start_at: Option<Pos>,
    pub start_flags: ThingFlags,
    pub campaign: Campaign,
    pub reveals_map: bool,
    pub records: bool,
    pub guest_secret: Secret,
    pub host_secret: Secret,
    /// Random bytes that nobody else may know. The tickets for reconnecting are drawn from them.
    pub ticket_seed: [u8; 32],
}
