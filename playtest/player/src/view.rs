//! All that is known while one frame is drawn.

use egui::Color32;
use glam::Vec2;
use level::things::{Behaviour, ThingFlags, Things};
use protocol::replica::Frame;
use sim::status::DungeonStatus;
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{Entity, Input, PlayerId, Status};

use crate::brush::WorldBrush;
use crate::canvas::player_color;

pub(crate) struct PlayerView<'a> {
    pub(crate) frame: &'a Frame,
    /// What the player holds down.
    pub(crate) input: Input,
    /// Seconds since the window opened.
    pub(crate) time: f32,
    /// Seconds since the last frame.
    pub(crate) seconds: f32,
}

impl<'a> PlayerView<'a> {
    pub(crate) fn things(&self) -> &'a Things {
        self.frame.level.layout.things()
    }

    pub(crate) fn flags(&self) -> &'a ThingFlags {
        &self.frame.progress.flags
    }

    pub(crate) fn has_exit(&self) -> bool {
        self.things().iter().any(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }))
    }

    /// In the modes that have one.
    pub(crate) fn dungeon(&self) -> Option<DungeonStatus> {
        match self.frame.status {
            Status::Dungeon(dungeon) => Some(dungeon),
            Status::Endless(endless) => Some(endless.dungeon),
            Status::Arena(_) | Status::Duel(_) => None,
        }
    }

    /// When the dungeon in play was begun.
    pub(crate) fn started_at(&self) -> Option<Tick> {
        self.dungeon().map(|dungeon| dungeon.started_at)
    }

    pub(crate) fn is_me(&self, entity: &Entity) -> bool {
        entity.id.player() == Some(self.frame.me)
    }

    pub(crate) fn me(&self) -> Option<&Entity> {
        self.frame.entities.iter().find(|entity| self.is_me(entity))
    }

    /// A name can come a moment after its player, and goes when the player does.
    pub(crate) fn name_of(&self, player: PlayerId) -> &str {
        self.frame.names.get(&player).map_or("Someone", String::as_str)
    }

    pub(crate) fn color_of(&self, player: PlayerId) -> Color32 {
        player_color(player.0.into())
    }

    /// Rounded up, for countdowns.
    pub(crate) fn seconds_until(&self, tick: Tick) -> u32 {
        tick.saturating_sub(self.frame.tick).div_ceil(TICKS_PER_SECOND)
    }

    /// Tags another player with its name, `height` tiles above it.
    pub(crate) fn paint_name(&self, brush: &WorldBrush<'_>, entity: &Entity, height: f32) {
        if let Some(player) = entity.id.player().filter(|&player| player != self.frame.me) {
            brush.tag(entity.pos - Vec2::Y * height, self.name_of(player), self.color_of(player));
        }
    }
}
