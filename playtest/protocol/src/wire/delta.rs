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
//! A delta is a run of numbers, most of them one byte in MessagePack: the gap to the id before, a mask of
//! fields (0 if the entity is gone), then those fields.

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
/// The bit of the first of [`WireEntity::traits`]; the others follow.
const FIRST_TRAIT: u32 = 4;
const TRAITS: usize = 6;

const _: () = assert!(Pose::ALL.len() <= 16 && Weapon::ALL.len() <= 4, "a pose and an item share a byte");

/// An entity as a client knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WireEntity {
    pub(crate) id: u32,
    /// The clock at which it was at `pos`.
    pub(crate) stamp: Tick,
    pos: [i32; 2],
    velocity: [i16; 2],
    /// Facing; pose, item and strikes; health; role; look; radius. Radius is last because it is the
    /// rarest, and the last bit makes a mask two bytes long.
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
    pub(crate) fn blank(id: u32, viewer: Vec2, clock: Tick) -> WireEntity {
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

    /// The change that turns `self` into `truth`.
    #[inline(always)]
    pub(crate) fn change_to(&self, truth: &WireEntity) -> EntityDelta {
        let reckoned = self.reckoned(truth.stamp);
        let differing =
            |index: usize| u32::from(self.traits[index] != truth.traits[index]) * (FIRST_TRAIT << index);
        let mut mask = (0..truth.traits.len()).map(differing).sum::<u32>();
        mask |= if self.velocity == truth.velocity { 0 } else { VELOCITY };
        // An empty mask would read as gone.
        mask |= if reckoned == truth.pos && mask != GONE { 0 } else { POS };
        let mut change = EntityDelta::of(self.id, mask);
        (0..2).for_each(|axis| change.push_if(POS, zigzag(truth.pos[axis].wrapping_sub(reckoned[axis]))));
        for &speed in &truth.velocity {
            change.push_if(VELOCITY, zigzag(speed.into()));
        }
        (0..truth.traits.len())
            .for_each(|index| change.push_if(FIRST_TRAIT << index, truth.traits[index].into()));
        change
    }

    fn changed(
        mut self,
        mask: u32,
        clock: Tick,
        numbers: &mut impl Iterator<Item = u32>,
    ) -> Option<WireEntity> {
        (self.pos, self.stamp) = (self.reckoned(clock), clock);
        for axis in (0..2).filter(|_| mask & POS != 0) {
            self.pos[axis] = self.pos[axis].wrapping_add(unzigzag(numbers.next()?));
        }
        for axis in (0..2).filter(|_| mask & VELOCITY != 0) {
            self.velocity[axis] = unzigzag(numbers.next()?).try_into().ok()?;
        }
        for index in (0..self.traits.len()).filter(|&index| mask & FIRST_TRAIT << index != 0) {
            self.traits[index] = numbers.next()?.try_into().ok()?;
        }
        Some(self)
    }
}

/// Small numbers of either sign become small unsigned ones.
fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

/// The bytes that MessagePack takes for a number.
#[inline]
fn cost(number: u32) -> usize {
    1 + usize::from(number >= 0x80) + usize::from(number >= 0x100) + 2 * usize::from(number >= 0x1_0000)
}

/// One entity's mask and fields.
pub(crate) struct EntityDelta {
    id: u32,
    /// The mask, a place, a velocity and the traits, at most.
    numbers: [u32; 5 + TRAITS],
    count: u8,
    bytes: u8,
}

impl EntityDelta {
    pub(crate) fn gone(id: u32) -> EntityDelta {
        EntityDelta::of(id, GONE)
    }

    fn of(id: u32, mask: u32) -> EntityDelta {
        EntityDelta { id, numbers: [mask; _], count: 1, bytes: cost(mask) as u8 }
    }

    /// Adds a field if the mask has its `bit`. Without a branch, as which fields change is all but random.
    #[inline]
    fn push_if(&mut self, bit: u32, number: u32) {
        let is_wanted = u8::from(self.numbers[0] & bit != 0);
        self.numbers[usize::from(self.count)] = number;
        self.count += is_wanted;
        self.bytes += is_wanted * cost(number) as u8;
    }

    /// Without the gap to the id before.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes.into()
    }
}

/// Writes changes, which must come in the order of their ids.
pub(crate) struct DeltaWriter {
    numbers: Vec<u32>,
    bytes: usize,
    last_id: u32,
}

impl DeltaWriter {
    pub(crate) fn with_capacity(bytes: usize) -> DeltaWriter {
        DeltaWriter { numbers: Vec::with_capacity(bytes), bytes: 0, last_id: 0 }
    }

    /// Adds the change unless that would pass `most_bytes`, and says whether it did.
    pub(crate) fn push_within(&mut self, change: &EntityDelta, most_bytes: usize) -> bool {
        let gap = change.id - self.last_id;
        let bytes = self.bytes + cost(gap) + change.bytes();
        if bytes <= most_bytes {
            (self.bytes, self.last_id) = (bytes, change.id);
            self.numbers.push(gap);
            self.numbers.extend_from_slice(&change.numbers[..change.count.into()]);
        }
        bytes <= most_bytes
    }

    /// The numbers, and the bytes that they take.
    pub(crate) fn finish(self) -> (Vec<u32>, usize) {
        (self.numbers, self.bytes)
    }
}

/// The entities of a snapshot, in the order of their ids like those of its `baseline`.
pub(crate) fn apply(
    baseline: &[WireEntity],
    changes: &[u32],
    viewer: Vec2,
    clock: Tick,
) -> Result<Vec<WireEntity>, Malformed> {
    let (mut numbers, mut rest) = (changes.iter().copied(), baseline);
    let mut entities = Vec::with_capacity(baseline.len() + changes.len() / 4);
    let mut last_id = None;
    while let Some(gap) = numbers.next() {
        let id = last_id
            .map_or(Some(gap), |last: u32| last.checked_add(gap).filter(|_| gap > 0))
            .ok_or(Malformed)?;
        last_id = Some(id);
        let untouched;
        (untouched, rest) = rest.split_at(rest.iter().position(|known| known.id >= id).unwrap_or(rest.len()));
        entities.extend_from_slice(untouched);
        let is_known = rest.first().is_some_and(|known| known.id == id);
        let known = if is_known { rest.split_off_first().copied() } else { None };
        let mask = numbers.next().ok_or(Malformed)?;
        if mask != GONE {
            let known = known.unwrap_or_else(|| WireEntity::blank(id, viewer, clock));
            entities.push(known.changed(mask, clock, &mut numbers).ok_or(Malformed)?);
        }
    }
    entities.extend_from_slice(rest);
    if entities.len() > MAX_ENTITIES { Err(Malformed) } else { Ok(entities) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_role_arrives_with_every_look() {
        for &role in Role::ALL {
            for look in 0..=u8::MAX {
                let sent = Entity { id: EntityId(70_000), role, look, radius: 0.5, ..Entity::default() };
                let delta = WireEntity::blank(sent.id.0, Vec2::ZERO, 9).change_to(&WireEntity::of(&sent, 9));
                let mut writer = DeltaWriter::with_capacity(32);
                assert!(writer.push_within(&delta, 32));
                let received = apply(&[], &writer.finish().0, Vec2::ZERO, 9).unwrap();
                assert_eq!(received[0].entity(9, 0.0), sent);
            }
        }
    }
}
