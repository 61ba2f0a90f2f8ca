//! What a game window draws.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use level::Level;
use sim::movement::{Body, Mobility};
use sim::time::Tick;
use sim::{Entity, PlayerId, Progress, Status};

use crate::wire::{MapStay, Standings};

/// Counts for the whole connection. The transport fills in what only it knows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetStats {
    pub ping: Duration,
    /// The share of recent snapshots that never came, from 0 to 1.
    pub loss: f32,
    /// UDP payload over the last second.
    pub bytes_in_per_second: u64,
    pub bytes_out_per_second: u64,
    pub snapshots: u64,
    /// How often the server has moved the player from where it was predicted, and the most in tiles.
    pub corrections: u64,
    pub largest_correction: f32,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// Another `Arc` after each live edit.
    pub level: Arc<Level>,
    pub stay: MapStay,
    /// The game's tick, which the times in `status` are in.
    pub tick: Tick,
    pub is_paused: bool,
    pub me: PlayerId,
    pub is_host: bool,
    /// Whether the host lets players see the whole map from the start.
    pub reveals_map: bool,
    /// Where to draw the player and point the camera.
    pub pos: Vec2,
    /// Predicted, for the slide's cooldown and the room.
    pub body: Body,
    pub mobility: Mobility,
    /// The real path of the slide that is being aimed; else empty.
    pub slide_path: Vec<Vec2>,
    /// What is in view, the player included.
    pub entities: Vec<Entity>,
    pub progress: Arc<Progress>,
    pub status: Status,
    pub names: Arc<BTreeMap<PlayerId, String>>,
    pub standings: Standings,
    pub net: NetStats,
}
