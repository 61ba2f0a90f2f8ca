//! The creatures that duel, and the elements of their attacks.

use serde::{Deserialize, Serialize};

use crate::entity::{Entity, Role};

pub const ROUNDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    Fire,
    Water,
    Earth,
}

impl Element {
    pub fn beats(self, other: Element) -> bool {
        matches!(
            (self, other),
            (Element::Water, Element::Fire)
                | (Element::Fire, Element::Earth)
                | (Element::Earth, Element::Water)
        )
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The `look` of a duellist. Recordings store the discriminant, so add only at the end.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::FromRepr,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[repr(u8)]
pub enum Creature {
    Cinderpup,
    Tidewing,
    Mossback,
    Steamtoad,
    Magmole,
    Reedwisp,
}

impl Creature {
    pub const ALL: &[Creature] = <Creature as strum::VariantArray>::VARIANTS;

    /// The creature of a player or an opponent in a duel.
    pub fn of(entity: &Entity) -> Option<Creature> {
        Creature::from_repr(entity.look).filter(|_| matches!(entity.role, Role::Player | Role::Opponent))
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Every creature has every element, so that the order matters in every pairing.
    pub fn attacks(self) -> [Element; ROUNDS] {
        use Element::{Earth, Fire, Water};
        match self {
            Creature::Cinderpup => [Fire, Fire, Fire, Water, Earth],
            Creature::Tidewing => [Water, Water, Water, Earth, Fire],
            Creature::Mossback => [Earth, Earth, Earth, Fire, Water],
            Creature::Steamtoad => [Fire, Fire, Water, Water, Earth],
            Creature::Magmole => [Fire, Fire, Earth, Earth, Water],
            Creature::Reedwisp => [Water, Water, Earth, Earth, Fire],
        }
    }
}
