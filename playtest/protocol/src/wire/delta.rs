//! Entities in whole numbers, and their changes against a baseline that both ends have.
//!
//! Datagrams get lost, so a snapshot is never a change to the one before it. Its baseline is the newest
//! snapshot that the client has acknowledged. For each snapshot in flight the server keeps what the client will
//! know if it arrives, and whichever is acknowledged becomes the next baseline. A lost change therefore needs
//! no resending: it is still a difference, and goes out again until a snapshot that holds it is acknowledged.
//!
//! An entity that a snapshot leaves out is not frozen. Both ends move it along its last known velocity from
//! its `stamp`, in whole numbers so that they agree exactly, and the server speaks only when that guess drifts
//! from the truth. So a straight shot costs nothing after its first snapshot. A place is sent as the error of
//! the guess, and a new entity as a change to a blank at the viewer's feet, which keeps the numbers small.
//!
//! A delta is a run of LEB128 numbers, most of one byte: the gap to the id before, a mask of fields (0 if the
//! entity is gone), then those fields. It may tell of a state that is some ticks old, as long as that still passes
//! for the truth, which is how one change serves many clients.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec2;
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{Entity, EntityId, Pose, Role, Weapon};

use super::codec::Malformed;

const STEPS_PER_TILE: f32 = 32.0;
/// Of a velocity, in tiles a second.
const STEPS_PER_SPEED: f32 = 8.0;
const FACINGS: u8 = 64;
const FULL_HEALTH: f32 = 127.0;
/// More than any server sends, to bound what a client holds.
const MAX_ENTITIES: usize = 8192;

static DIRECTIONS: LazyLock<[Vec2; FACINGS as usize]> =
    LazyLock::new(|| std::array::from_fn(|step| Vec2::from_angle(step as f32 * TAU / f32::from(FACINGS))));

const GONE: u32 = 0;
const POS: u32 = 1;
const VELOCITY: u32 = 2;
/// How many ticks before the snapshot its stamp is.
const AGE: u32 = 4;
/// The bit of the first of [`WireEntity::traits`]; the others follow.
const FIRST_TRAIT: u32 = 8;
const TRAITS: usize = 6;
/// It counts from a blank, whatever the client has under that id.
const ANEW: u32 = FIRST_TRAIT << TRAITS;
/// A mask, an age, a place, a velocity and the traits, each as long as it can be.
const MAX_DELTA_BYTES: usize = 2 + 5 + 2 * 5 + 2 * 3 + 2 * TRAITS;

const _: () = assert!(Pose::ALL.len() <= 16 && Weapon::ALL.len() <= 4, "a pose and an item share a byte");

/// An entity as a client knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WireEntity {
    pub(crate) id: u32,
    /// The clock at which it was at `pos`.
    pub(crate) stamp: Tick,
    pos: [i32; 2],
    velocity: [i16; 2],
    /// Facing; pose, item and strikes; health; role; look; radius. The last two change
    /// the least, and their bits make a mask two bytes long.
    traits: [u8; TRAITS],
}

fn nearest(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

impl WireEntity {
    pub(crate) fn of(entity: &Entity, clock: Tick) -> WireEntity {
        let facing = if entity.facing == Vec2::ZERO {
            0
        } else {
            1 + nearest(entity.facing.to_angle() / TAU * f32::from(FACINGS)).rem_euclid(FACINGS.into()) as u8
        };
        // Rounded up, so that nothing alive shows as dead.
        let health = (entity.health * FULL_HEALTH + 0.999) as u8;
        WireEntity {
            id: entity.id.0,
            stamp: clock,
            pos: (entity.pos * STEPS_PER_TILE).to_array().map(nearest),
            velocity: (entity.velocity * STEPS_PER_SPEED).to_array().map(|speed| nearest(speed) as i16),
            traits: [
                facing,
                (entity.pose as u8) << 4 | entity.item << 2 | entity.strikes,
                health,
                entity.role as u8,
                entity.look,
                nearest(entity.radius * STEPS_PER_TILE).min(255) as u8,
            ],
        }
    }

    /// What a new entity's first change is counted from: a blank at the viewer's feet.
    fn blank(id: u32, viewer: Vec2, clock: Tick) -> WireEntity {
        WireEntity {
            id,
            stamp: clock,
            pos: (viewer * STEPS_PER_TILE).to_array().map(nearest),
            ..WireEntity::default()
        }
    }

    pub(crate) fn role(&self) -> Role {
        Role::from_repr(self.traits[3]).unwrap_or(Role::Pickup)
    }

    /// The entity `ticks` after the clock showed `clock`.
    pub(crate) fn entity(&self, clock: Tick, ticks: f32) -> Entity {
        let [facing, action, health, _, look, radius] = self.traits;
        let velocity = Vec2::from(self.velocity.map(f32::from)) / STEPS_PER_SPEED;
        let seconds = (clock.wrapping_sub(self.stamp) as f32 + ticks) / TICKS_PER_SECOND as f32;
        Entity {
            id: EntityId(self.id),
            role: self.role(),
            look,
            item: action >> 2 & 3,
            pose: Pose::from_repr(action >> 4).unwrap_or_default(),
            strikes: action & 3,
            pos: Vec2::from(self.pos.map(|steps| steps as f32)) / STEPS_PER_TILE + velocity * seconds,
            velocity,
            facing: DIRECTIONS.get(usize::from(facing).wrapping_sub(1)).copied().unwrap_or_default(),
            health: (f32::from(health) / FULL_HEALTH).min(1.0),
            radius: f32::from(radius) / STEPS_PER_TILE,
        }
    }

    /// Where its velocity takes it by `clock`, in whole numbers so that both ends agree.
    #[inline]
    fn reckoned(&self, clock: Tick) -> [i32; 2] {
        const TICKS_PER_STEP: i64 = (TICKS_PER_SECOND as f32 * STEPS_PER_SPEED / STEPS_PER_TILE) as i64;
        let ticks = i64::from(clock.wrapping_sub(self.stamp));
        [0, 1].map(|axis| {
            self.pos[axis].wrapping_add((i64::from(self.velocity[axis]) * ticks / TICKS_PER_STEP) as i32)
        })
    }

    /// Whether a client that knows `self` is near enough to the `truth` to be told nothing.
    #[inline]
    pub(crate) fn passes_for(&self, truth: &WireEntity) -> bool {
        /// In steps: a sixteenth of a tile, and twice that for missiles.
        const DRIFT: u32 = 2;
        const SPEED_DRIFT: u16 = 8;
        if self.traits != truth.traits {
            return false;
        }
        if self.velocity == [0; 2] || truth.velocity == [0; 2] {
            return (self.pos, self.velocity) == (truth.pos, truth.velocity);
        }
        let drift = if matches!(self.role(), Role::Shot | Role::Hazard) { 2 * DRIFT } else { DRIFT };
        let pos = self.reckoned(truth.stamp);
        (0..2).all(|axis| {
            pos[axis].abs_diff(truth.pos[axis]) <= drift
                && self.velocity[axis].abs_diff(truth.velocity[axis]) <= SPEED_DRIFT
        })
    }

    /// The change that turns `self` into `next`, for a snapshot of this clock.
    #[inline]
    pub(crate) fn change_to(&self, next: &WireEntity, clock: Tick) -> EntityDelta {
        self.change_marked(0, next, clock)
    }

    /// The change that tells of it afresh.
    pub(crate) fn introduction(&self, viewer: Vec2, clock: Tick) -> EntityDelta {
        WireEntity::blank(self.id, viewer, clock).change_marked(ANEW, self, clock)
    }

    fn change_marked(&self, mut mask: u32, next: &WireEntity, clock: Tick) -> EntityDelta {
        let reckoned = self.reckoned(next.stamp);
        let differing =
            |index: usize| u32::from(self.traits[index] != next.traits[index]) * (FIRST_TRAIT << index);
        mask |= (0..TRAITS).map(differing).sum::<u32>();
        mask |= if self.velocity == next.velocity { 0 } else { VELOCITY };
        // A stamp matters only to what moves.
        let moves = self.velocity != [0; 2] || next.velocity != [0; 2];
        mask |= if moves && next.stamp != clock { AGE } else { 0 };
        // An empty mask would read as gone.
        mask |= if reckoned == next.pos && mask != GONE { 0 } else { POS };

        let mut change = EntityDelta::EMPTY;
        change.push(mask);
        if mask & AGE != 0 {
            change.push(clock.wrapping_sub(next.stamp));
        }
        for axis in (0..2).filter(|_| mask & POS != 0) {
            change.push(zigzag(next.pos[axis].wrapping_sub(reckoned[axis])));
        }
        for axis in (0..2).filter(|_| mask & VELOCITY != 0) {
            change.push(zigzag(next.velocity[axis].into()));
        }
        for index in (0..TRAITS).filter(|&index| mask & FIRST_TRAIT << index != 0) {
            change.push(next.traits[index].into());
        }
        change
    }

    #[inline]
    fn change(&mut self, mask: u32, clock: Tick, numbers: &mut &[u8]) -> Option<()> {
        let stamp = if mask & AGE == 0 { clock } else { clock.wrapping_sub(take_number(numbers)?) };
        (self.pos, self.stamp) = (self.reckoned(stamp), stamp);
        for axis in (0..2).filter(|_| mask & POS != 0) {
            self.pos[axis] = self.pos[axis].wrapping_add(unzigzag(take_number(numbers)?));
        }
        for axis in (0..2).filter(|_| mask & VELOCITY != 0) {
            self.velocity[axis] = unzigzag(take_number(numbers)?).try_into().ok()?;
        }
        for index in (0..TRAITS).filter(|&index| mask & FIRST_TRAIT << index != 0) {
            self.traits[index] = take_number(numbers)?.try_into().ok()?;
        }
        Some(())
    }
}

#[inline]
fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let (number, rest) = unsigned_varint::decode::u32(bytes).ok()?;
    *bytes = rest;
    Some(number)
}

/// Small numbers of either sign become small unsigned ones.
fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

/// One entity's mask and fields, as they are sent.
#[derive(Clone, Copy)]
pub(crate) struct EntityDelta {
    bytes: [u8; MAX_DELTA_BYTES],
    len: u8,
}

impl EntityDelta {
    const EMPTY: EntityDelta = EntityDelta { bytes: [0; _], len: 0 };
    pub(crate) const GONE: EntityDelta = EntityDelta { bytes: [GONE as u8; _], len: 1 };

    #[inline]
    fn push(&mut self, number: u32) {
        for &byte in unsigned_varint::encode::u32(number, &mut Default::default()) {
            self.bytes[self.len()] = byte;
            self.len += 1;
        }
    }

    /// Without the gap to the id before.
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }
}

/// Writes changes, which must come in the order of their ids.
pub(crate) struct DeltaWriter {
    bytes: Vec<u8>,
    most_bytes: usize,
    last_id: u32,
}

impl DeltaWriter {
    pub(crate) fn within(most_bytes: usize) -> DeltaWriter {
        DeltaWriter { bytes: Vec::with_capacity(most_bytes + MAX_DELTA_BYTES), most_bytes, last_id: 0 }
    }

    /// Adds the change if it fits, and says whether it did.
    #[inline]
    pub(crate) fn push(&mut self, id: u32, change: &EntityDelta) -> bool {
        let mut buffer = Default::default();
        let gap = unsigned_varint::encode::u32(id - self.last_id, &mut buffer);
        let end = self.bytes.len() + gap.len() + change.len();
        if end > self.most_bytes {
            return false;
        }
        self.last_id = id;
        gap.iter().for_each(|&byte| self.bytes.push(byte));
        // Copying a fixed length and cutting it short is quicker than copying a few bytes.
        self.bytes.extend_from_slice(&change.bytes);
        self.bytes.truncate(end);
        true
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// The entities of a snapshot, in the order of their ids like those of its `baseline`.
pub(crate) fn apply(
    baseline: &[WireEntity],
    mut changes: &[u8],
    viewer: Vec2,
    clock: Tick,
) -> Result<Vec<WireEntity>, Malformed> {
    let mut entities = Vec::with_capacity(baseline.len() + changes.len() / 8);
    let (mut baseline, mut last_id) = (baseline.iter().copied().peekable(), None);
    while !changes.is_empty() {
        let gap = take_number(&mut changes).ok_or(Malformed)?;
        let id = last_id
            .map_or(Some(gap), |last: u32| last.checked_add(gap).filter(|_| gap > 0))
            .ok_or(Malformed)?;
        last_id = Some(id);
        while let Some(untouched) = baseline.next_if(|known| known.id < id) {
            entities.push(untouched);
        }
        let known = baseline.next_if(|known| known.id == id);
        let mask = take_number(&mut changes).ok_or(Malformed)?;
        if mask != GONE {
            let before = if mask & ANEW == 0 { known } else { Some(WireEntity::blank(id, viewer, clock)) };
            entities.push_mut(before.ok_or(Malformed)?).change(mask, clock, &mut changes).ok_or(Malformed)?;
        }
    }
    entities.extend(baseline);
    if entities.len() > MAX_ENTITIES { Err(Malformed) } else { Ok(entities) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn received(baseline: &[WireEntity], id: u32, delta: EntityDelta, clock: Tick) -> Vec<WireEntity> {
        let mut writer = DeltaWriter::within(64);
        assert!(writer.push(id, &delta));
        apply(baseline, &writer.finish(), Vec2::ZERO, clock).unwrap()
    }

    #[test]
    fn every_role_arrives_with_every_look() {
        for &role in Role::ALL {
            for look in 0..=u8::MAX {
                let sent = Entity { id: EntityId(70_000), role, look, radius: 0.5, ..Entity::default() };
                let delta = WireEntity::of(&sent, 9).introduction(Vec2::ZERO, 9);
                assert_eq!(received(&[], sent.id.0, delta, 9)[0].entity(9, 0.0), sent);
            }
        }
    }

    #[test]
    fn a_state_that_is_told_late_puts_the_entity_where_telling_it_at_once_would() {
        let state = |stamp, x, speed| WireEntity {
            id: 3,
            stamp,
            pos: [x, 0],
            velocity: [speed, 0],
            ..Default::default()
        };
        for (speed_before, speed) in [(0, 0), (0, 37), (37, 0), (37, -21)] {
            let (before, next) = (state(10, 100, speed_before), state(25, 140, speed));
            for delta in [before.change_to(&next, 40), next.introduction(Vec2::ZERO, 40)] {
                assert_eq!(received(&[before], 3, delta, 40)[0].entity(50, 0.0), next.entity(50, 0.0));
            }
        }
    }

    #[test]
    fn the_longest_change_fits_its_buffer() {
        let farthest =
            WireEntity { id: 1, stamp: 1, pos: [i32::MIN; 2], velocity: [i16::MIN; 2], traits: [255; _] };
        let delta = farthest.introduction(Vec2::ZERO, 0);
        assert_eq!((delta.len(), received(&[], 1, delta, 0)), (MAX_DELTA_BYTES, vec![farthest]));
    }

    #[test]
    fn a_change_to_an_unknown_entity_is_refused() {
        assert_eq!(apply(&[], &[5, POS as u8, 2, 2], Vec2::ZERO, 9), Err(Malformed));
    }
}
