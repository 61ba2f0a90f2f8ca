//! A species as it is played: every value filled in, in tiles, seconds and radians.

use strum::{VariantArray, VariantNames};

use crate::kit::sprite::SpriteDef;

/// A species' place in its [`Bestiary`](super::Bestiary), and the `look` of its entities. Recordings store it, so
/// the built-in kit adds species only at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpeciesId(pub u8);

/// The `look` of a shot that has the first of a kit's own pictures.
pub const FIRST_OWN_SHOT: u8 = 16;

/// The one spelling of a name that may be written in any letter case, and with spaces or hyphens.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    pub id: SpeciesId,
    /// As in maps and game numbers: `dark_skeleton`.
    pub name: String,
    /// For people: "Dark skeleton".
    pub label: String,
    /// Left out of the lists from which enemies are placed.
    pub is_hidden: bool,
    /// Its weight among automatic enemies.
    pub share: u32,
    pub health: f32,
    /// Tiles across.
    pub size: f32,
    /// Of its sparks.
    pub color: [u8; 3],
    /// How it begins, and then each phase in the order in which they come.
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    /// None for how it begins.
    pub name: Option<String>,
    /// The greatest share of its health at which it has come this far.
    pub from_health: f32,
    /// Its scale includes the species' size.
    pub sprite: SpriteDef,
    pub speed: f32,
    pub moves: Moves,
    /// Every attack of the species, in the same order in each phase.
    pub attacks: Vec<Attack>,
    /// How far its blows reach when it strikes on foot, and as it lands or dies. 0 if it has none.
    pub blow_reach: f32,
    pub landing_reach: f32,
    pub death_reach: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    Stand,
    Chase,
    KeepAway { distance: f32 },
    Circle { distance: f32 },
    Patrol { heading: f32, length: f32 },
    Hop(Leap),
    Charge { crouch_seconds: f32, leap: Leap },
}

/// A hop or a charge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub rest_seconds: f32,
    pub seconds: f32,
    pub speed: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub name: String,
    /// Whether it is used in this phase.
    pub is_in_use: bool,
    pub when: Trigger,
    pub interval: f32,
    /// It waits until it sees its target within this distance.
    pub needs_sight_within: Option<f32>,
    pub windup_seconds: f32,
    /// How often in a life.
    pub times: u32,
    /// Its effect comes so many times, so far apart.
    pub repeats: u32,
    pub repeat_seconds: f32,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Trigger {
    /// Whenever its interval has passed.
    Ready,
    /// At the end of a hop or a charge.
    Landing,
    /// Once, as the fight or the attack's phase begins.
    Start,
    Death,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Shots(Volley),
    /// The reach is from its middle.
    Blow {
        reach: f32,
        damage: f32,
    },
    /// With no species, they are drawn by their shares.
    Summon {
        species: Option<SpeciesId>,
        count: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    pub shots: u32,
    pub aim: Aim,
    /// From the first shot to the last. With none, they are spread evenly all round.
    pub arc: Option<f32>,
    /// Added to the aim after each volley.
    pub turn: f32,
    pub scatter: f32,
    pub wobble: f32,
    pub curl: f32,
    /// At a target that is nearer, one straight shot is fired instead.
    pub close_range: f32,
    pub speed: f32,
    pub range: f32,
    pub damage: f32,
    /// A [`ShotKind`], or from [`FIRST_OWN_SHOT`] on, one of the kit's own pictures.
    pub look: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Aim {
    Target,
    /// Where a target that keeps going will be.
    Ahead,
    /// The way that it is moving.
    Forwards,
    East,
    South,
    West,
    North,
}

/// The `look` of a missile. Recordings store the discriminant, so add only before `Own`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum ShotKind {
    Arrow,
    Boomerang,
    SlimeBall,
    DarkBolt,
    Blade,
    BossBolt,
    TurretBolt,
    /// This and every later `look` is one of the kit's own pictures.
    Own = FIRST_OWN_SHOT,
}

impl ShotKind {
    /// Those that a kit may name, in the order of their looks.
    pub const NAMES: &[&str] = &["arrow", "boomerang", "slime_ball", "dark_bolt", "blade", "fire_bolt"];
}

impl Species {
    /// How it fights with this share of its health left.
    #[inline]
    pub fn phase(&self, health: f32) -> &Phase {
        let begun = self.phases[1..].iter().take_while(|phase| health <= phase.from_health).count();
        &self.phases[begun]
    }

    /// How it looks unhurt. A phase may have another sprite.
    pub fn sprite(&self) -> &SpriteDef {
        &self.phase(1.0).sprite
    }

    /// How much farther from its middle it is hit than an enemy of the usual size. Negative for a small one.
    #[inline]
    pub fn bulk(&self) -> f32 {
        (self.size - 1.0) / 2.0
    }

    /// The farthest that any of its shots or blows goes.
    pub fn reach(&self) -> f32 {
        let attacks = self.phases.iter().flat_map(Phase::attacks_in_use);
        let reach = |attack: &Attack| match attack.effect {
            Effect::Shots(volley) => volley.range,
            Effect::Blow { reach, .. } => reach,
            Effect::Summon { .. } => 0.0,
        };
        attacks.map(reach).fold(0.0, f32::max)
    }
}

impl Phase {
    pub fn attacks_in_use(&self) -> impl Iterator<Item = &Attack> {
        self.attacks.iter().filter(|attack| attack.is_in_use)
    }

    /// How many shots it goes on firing, at most.
    pub fn shots_a_second(&self) -> f32 {
        let rate = |attack: &Attack| {
            let Effect::Shots(volley) = attack.effect else { return None };
            let period = match (attack.when, self.moves) {
                (Trigger::Ready, _) => attack.interval,
                (Trigger::Landing, Moves::Hop(leap) | Moves::Charge { leap, .. }) => leap.rest_seconds,
                _ => return None,
            };
            let duration = attack.windup_seconds + (attack.repeats - 1) as f32 * attack.repeat_seconds;
            Some((volley.shots * attack.repeats) as f32 / period.max(duration))
        };
        self.attacks_in_use().filter_map(rate).sum()
    }
}
