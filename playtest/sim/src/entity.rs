//! Things in the world as players see them: one shape for every mode, so that snapshots and recordings
//! need not know the modes.

use glam::Vec2;
use level::Rules;
use level::kit::enemies::{Phase, ShotKind, Species, SpeciesId};
use serde::{Deserialize, Serialize};

/// How far a player is told about things.
pub const VIEW_RADIUS: f32 = 22.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

/// Stays with an entity for life. A player's is its [`PlayerId`]; all others are higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u32);

impl EntityId {
    pub fn player(self) -> Option<PlayerId> {
        u16::try_from(self.0).ok().map(PlayerId)
    }
}

impl From<PlayerId> for EntityId {
    fn from(player: PlayerId) -> EntityId {
        EntityId(player.0.into())
    }
}

/// Hands out the ids of everything that is not a player.
#[derive(Debug, Default)]
pub(crate) struct EntityIds(u32);

impl EntityIds {
    pub(crate) fn next(&mut self) -> EntityId {
        self.0 = self.0.wrapping_add(1).max(1 << 16);
        EntityId(self.0)
    }
}

/// What an entity is to a player. Recordings store the discriminant, so add only at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, strum::VariantArray)]
#[repr(u8)]
pub enum Role {
    #[default]
    Player,
    /// Its `look` is a [`SpeciesId`].
    Enemy,
    /// A player's missile. Its `look` is a [`ShotKind`].
    Shot,
    /// An enemy's missile. Its `look` is a [`ShotKind`].
    Hazard,
    Pickup,
    /// Players bounce off it.
    Bumper,
    /// A harmless character that the computer plays.
    Opponent,
}

impl Role {
    pub const ALL: &[Role] = <Role as strum::VariantArray>::VARIANTS;
}

/// What a character is doing; walking shows in its velocity. Add only at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, strum::VariantArray)]
#[repr(u8)]
pub enum Pose {
    #[default]
    Ready,
    AimingSlide,
    Sliding,
    Hopping,
    /// A player waiting to return, or an enemy in the moment after its death.
    Dead,
    /// Taken up with something that the mode defines, such as a battle.
    Busy,
    /// Cannot be harmed or challenged.
    Shielded,
    /// An enemy that stands still, about to strike.
    WindingUp,
    /// An enemy about to charge the way that it faces.
    Crouching,
    Charging,
}

impl Pose {
    pub const ALL: &[Pose] = <Pose as strum::VariantArray>::VARIANTS;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entity {
    pub id: EntityId,
    pub role: Role,
    /// Which of its role it is: a species, a kind of shot, a creature, a colour.
    pub look: u8,
    /// What it holds, below 4: a [`Weapon`](crate::input::Weapon) where there is fighting.
    pub item: u8,
    pub pose: Pose,
    /// Counts attacks, modulo 4. A change means that one has begun.
    pub strikes: u8,
    pub pos: Vec2,
    /// Tiles a second.
    pub velocity: Vec2,
    /// Of length one, or zero for things that face nowhere.
    pub facing: Vec2,
    /// From 0 to 1; 0 for things that have none.
    pub health: f32,
    /// For round things whose size matters; else 0.
    pub radius: f32,
}

impl Entity {
    /// None for anything but an enemy.
    #[inline]
    pub fn species<'a>(&self, rules: &'a Rules) -> Option<&'a Species> {
        (self.role == Role::Enemy).then(|| rules.species.get(SpeciesId(self.look)))?
    }

    /// How an enemy looks and fights with the health that it has left.
    #[inline]
    pub fn phase<'a>(&self, rules: &'a Rules) -> Option<&'a Phase> {
        Some(self.species(rules)?.phase(self.health))
    }

    /// None for anything but a missile.
    pub fn shot_kind(&self) -> Option<ShotKind> {
        let is_missile = matches!(self.role, Role::Shot | Role::Hazard);
        is_missile.then(|| ShotKind::from_repr(self.look).unwrap_or(ShotKind::Own))
    }
}
