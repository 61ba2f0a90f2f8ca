//! The whole session at a glance, for the host.

use std::sync::Arc;

use glam::Vec2;
use level::Level;
use sim::recording::Note;
use sim::{Entity, PlayerId, Progress};

use super::seat::Presence;
use super::state::{HubState, Knock};

#[derive(Clone, Debug)]
pub struct PlayerOverview {
    pub id: PlayerId,
    pub name: Arc<str>,
    pub pos: Vec2,
    pub score: u32,
    /// None for a teammate bot, and for a player who is away.
    pub ping_ms: Option<u32>,
    pub is_host: bool,
    /// Dropped, and expected back.
    pub is_away: bool,
}

impl PlayerOverview {
    pub fn is_teammate_bot(&self) -> bool {
        self.ping_ms.is_none() && !self.is_away
    }
}

#[derive(Clone, Debug)]
pub struct SessionOverview {
    /// The level in play. In a mode that moves on to other maps it may not be the host's.
    pub level: Arc<Level>,
    pub is_on_hosts_map: bool,
    pub is_paused: bool,
    pub players: Vec<PlayerOverview>,
    pub knocks: Vec<Knock>,
    pub entities: Vec<Entity>,
    pub progress: Progress,
    pub notes: Arc<Vec<Note>>,
}

impl SessionOverview {
    pub(super) fn of(state: &HubState, notes: Arc<Vec<Note>>) -> SessionOverview {
        let of_player = |player: &sim::Player| {
            let seat = state.seats.get(&player.id)?;
            let ping_ms = match seat.presence() {
                Some(Presence::Connected(peer)) => state.peers.get(&peer).map(|peer| peer.ping_ms),
                _ => None,
            };
            Some(PlayerOverview {
                id: player.id,
                name: Arc::clone(&seat.name),
                pos: player.body.pos,
                score: player.score,
                ping_ms,
                is_host: seat.is_host(),
                is_away: player.is_away,
            })
        };
        SessionOverview {
            level: Arc::clone(state.game.level()),
            is_on_hosts_map: state.game.is_at_home(),
            is_paused: state.is_paused,
            players: state.game.players().filter_map(of_player).collect(),
            knocks: state.knocks.clone(),
            entities: state.game.entities().to_vec(),
            progress: state.game.progress().clone(),
            notes,
        }
    }
}
