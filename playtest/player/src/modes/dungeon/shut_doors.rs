//! The crossed swords that seal the doors of a room during a fight.

use std::collections::BTreeSet;

use art::LOCKED_DOOR;
use formats::{Pos, Tile};
use level::grid::middle_of;

use crate::brush::WorldBrush;
use crate::effects::{Burst, Effects};
use crate::palette::{BLOOD, DUST, GOLD};
use crate::sound::Sound;
use crate::view::PlayerView;

#[derive(Default)]
pub(super) struct ShutDoors {
    /// The door tiles on the screen that were locked in the last frame.
    locked: BTreeSet<Pos>,
    was_locked_in: bool,
}

impl ShutDoors {
    /// A waking room can be entered, so its doors look locked only once somebody fights in it.
    pub(super) fn show(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects) {
        let (level, fighting) = (&view.frame.level, &view.frame.progress.fighting);
        let is_locked = |&pos: &Pos| {
            let door = (level.map.tile(pos) == Tile::Door).then(|| level.layout.door_at(pos)).flatten();
            door.is_some_and(|door| door.rooms().iter().any(|room| fighting.binary_search(room).is_ok()))
        };
        // A lock or a gate that will still be shut after the fight keeps its own look.
        let things = view.things();
        let is_unbarred =
            |&pos: &Pos| things.barrier_at(pos).is_none_or(|barrier| things.is_open(barrier, view.flags()));
        let locked: BTreeSet<Pos> =
            brush.camera.visible().positions().filter(is_locked).filter(is_unbarred).collect();
        for &pos in &locked {
            brush.paint(brush.place(LOCKED_DOOR, middle_of(pos)));
        }
        for &pos in &locked {
            brush.glow(middle_of(pos), 1.6, BLOOD, 0.12 + 0.04 * (brush.time * 4.0).sin());
        }
        for &pos in locked.difference(&self.locked) {
            effects.burst(middle_of(pos), DUST, Burst::SPARKS);
            effects.sound(middle_of(pos), Sound::DoorsShut);
        }
        for &pos in self.locked.iter().filter(|pos| !is_locked(pos)) {
            effects.burst(middle_of(pos), GOLD, Burst::MOTES);
            effects.sound(middle_of(pos), Sound::DoorsOpen);
        }
        let is_locked_in = view.frame.body.room.is_some_and(|room| fighting.contains(&room));
        if is_locked_in && !self.was_locked_in {
            effects.shake(0.2);
        }
        *self = ShutDoors { locked, was_locked_in: is_locked_in };
    }
}
