//! What each depth of an endless run cost.

use level::ModeKind;

use crate::game::Game;
use crate::time::Tick;
use crate::world::GameEvent;

/// One run's play of one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DepthRun {
    pub depth: u32,
    pub(super) run: u32,
    pub is_cleared: bool,
    /// Up to the win.
    pub ticks: Tick,
    pub deaths: u32,
    chambers_cleared: u32,
    /// In health bars for each player.
    chambers_cost: f32,
    boss_cost: f32,
}

impl DepthRun {
    /// The health bars that a player lost in the mean chamber, if the party went through any and won.
    pub fn chamber_cost(&self) -> Option<f32> {
        (self.is_cleared && self.chambers_cleared > 0)
            .then(|| self.chambers_cost / self.chambers_cleared as f32)
    }

    pub fn boss_cost(&self) -> Option<f32> {
        self.is_cleared.then_some(self.boss_cost)
    }
}

/// Stays empty in other modes.
#[derive(Default)]
pub(super) struct DepthLog(pub(super) Vec<DepthRun>);

impl DepthLog {
    /// Called after every step.
    pub(super) fn observe(&mut self, game: &Game, run: u32) {
        let (level, depth) = (game.level(), game.depth());
        if level.mode == ModeKind::Endless && self.0.len() < depth as usize {
            self.0.push(DepthRun { depth, run, ..DepthRun::default() });
        }
        let Some(played) = self.0.last_mut().filter(|played| !played.is_cleared) else { return };
        let boss_room = level.layout.boss_room();
        let party_health = level.rules.player.health * game.players().len() as f32;
        played.ticks += 1;
        for event in game.events() {
            match *event {
                GameEvent::Hurt { damage, room: Some(room), .. } if Some(room) == boss_room => {
                    played.boss_cost += damage / party_health;
                }
                GameEvent::Hurt { damage, room: Some(room), .. } if level.layout.enemies(room) > 0 => {
                    played.chambers_cost += damage / party_health;
                }
                GameEvent::RoomCleared(room) if Some(room) != boss_room => played.chambers_cleared += 1,
                GameEvent::Died { .. } => played.deaths += 1,
                GameEvent::Won => played.is_cleared = true,
                _ => {}
            }
        }
    }

    /// Whether the results of a depth are being shown.
    pub(super) fn is_between_depths(&self) -> bool {
        self.0.last().is_some_and(|played| played.is_cleared)
    }
}
