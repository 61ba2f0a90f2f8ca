//! What all fights on a level share: this tick's targets, the shots in the air, and the blows that landed.

use glam::Vec2;
use level::Level;

use super::shot::Shot;
use super::targets::{Blow, Targets};
use crate::entity::Entity;

#[derive(Default)]
pub(crate) struct CombatState {
    pub(crate) targets: Targets,
    pub(crate) blows: Vec<Blow>,
    pub(super) shots: Vec<Shot>,
}

impl CombatState {
    pub(crate) fn fly_shots(&mut self, level: &Level) {
        let CombatState { targets, blows, shots } = self;
        shots.retain_mut(|shot| shot.fly(level, targets, blows));
    }

    pub(crate) fn clear_shots(&mut self) {
        self.shots.clear();
    }

    pub(crate) fn shots(&self) -> impl Iterator<Item = Entity> {
        self.shots.iter().map(Shot::entity)
    }

    /// Follows a live edit, which may have moved the map and renumbered its rooms.
    pub(crate) fn resettle(&mut self, level: &Level, shift: Vec2) {
        for shot in &mut self.shots {
            shot.resettle(level, shift);
        }
    }
}
