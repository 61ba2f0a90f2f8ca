//! What all fights on a level share: this tick's targets, the shots in the air, and the blows that landed.

use glam::Vec2;
use level::Level;

use super::shot::Shot;
use super::targets::{Blow, CrateBlow, Targets};
use crate::entity::{Entity, EntityId};
use crate::movement::Obstacles;

/// With so many in the air, turrets and enemies hold their fire.
const MAX_SHOTS: usize = 2048;

#[derive(Default)]
pub(crate) struct CombatState {
    pub(crate) targets: Targets,
    pub(crate) blows: Vec<Blow>,
    pub(crate) crate_blows: Vec<CrateBlow>,
    pub(super) shots: Vec<Shot>,
}

impl CombatState {
    pub(crate) fn fly_shots(&mut self, obstacles: Obstacles<'_>) {
        let CombatState { targets, blows, crate_blows, shots } = self;
        shots.retain_mut(|shot| shot.fly(obstacles, targets, blows, crate_blows));
    }

    pub(super) fn has_room_for_shots(&self) -> bool {
        self.shots.len() < MAX_SHOTS
    }

    /// Fires a turret's bolt, unless the air is already thick with shots.
    pub(crate) fn fire_turret(&mut self, id: EntityId, level: &Level, muzzle: Vec2, direction: Vec2) {
        if self.has_room_for_shots() {
            self.shots.push(Shot::of_turret(id, level, muzzle, direction));
        }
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
