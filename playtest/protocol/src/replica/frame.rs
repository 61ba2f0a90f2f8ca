//! What a game window draws.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use level::Level;
use sim::movement::{Body, Mobility, Slide, Terrain};
use sim::time::{SECONDS_PER_TICK, Tick};
use sim::{Entity, PlayerId, Pose, Progress, Status};

use super::Replica;
use crate::wire::Standings;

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
    /// The game's tick, which the times in `status` are in.
    pub tick: Tick,
    pub is_paused: bool,
    pub me: PlayerId,
    pub is_host: bool,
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

impl Replica {
    /// The world at `now`; none until the map and the first snapshot have come.
    pub fn frame(&self, now: Duration) -> Option<Frame> {
        let (welcome, level, newest) = (self.welcome?, self.level.as_ref()?, self.timeline.newest()?);
        let (body, mobility) = (self.prediction.body, self.prediction.mobility);
        let pos =
            self.prediction.shown_at(now.saturating_sub(self.ticked_at).as_secs_f32() / SECONDS_PER_TICK);
        let mut entities = self.timeline.entities(now);
        entities.retain(|entity| entity.id != welcome.player.into());
        entities.extend(
            newest
                .find(welcome.player.0.into())
                .map(|me| self.as_predicted(me.entity(newest.clock, 0.0), pos)),
        );
        let terrain = Terrain { level, locked: &self.progress.locked, bumpers: &self.bumpers };
        let is_aiming = body.aiming_slide && body.slide.is_none();
        Some(Frame {
            level: Arc::clone(level),
            tick: self.game_tick,
            is_paused: self.is_paused,
            me: welcome.player,
            is_host: welcome.is_host,
            pos,
            body,
            mobility,
            slide_path: if is_aiming {
                Slide::path(&body, self.input.aim, mobility, terrain)
            } else {
                Vec::new()
            },
            entities,
            progress: Arc::clone(&self.progress),
            status: self.status?,
            names: Arc::clone(&self.names),
            standings: self.standings.clone(),
            net: self.net,
        })
    }

    /// The player's own entity with all that the client knows better than the server's last word.
    fn as_predicted(&self, told: Entity, pos: Vec2) -> Entity {
        let body = self.prediction.body;
        let otherwise =
            if matches!(told.pose, Pose::Sliding | Pose::AimingSlide) { Pose::Ready } else { told.pose };
        let facing = self.input.aim.normalize_or(told.facing);
        Entity { pos, velocity: body.velocity, facing, pose: body.pose().unwrap_or(otherwise), ..told }
    }
}
