//! All that a player can ask of the game.

use glam::Vec2;
use serde::{Deserialize, Serialize};

const AIM_STEPS_PER_TILE: f32 = 32.0;
/// Twelve bits an axis: 64 tiles each way.
const AIM_LIMIT: f32 = 2047.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Weapon {
    #[default]
    Bow,
    Sword,
    Boomerang,
}

impl Weapon {
    pub const ALL: [Weapon; 3] = [Weapon::Bow, Weapon::Sword, Weapon::Boomerang];

    /// The weapon that an [`Entity::item`](crate::entity::Entity::item) stands for.
    pub fn from_index(index: u8) -> Weapon {
        Weapon::ALL.get(usize::from(index)).copied().unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The keys and buttons held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// -1, 0 or 1 along x and y, as WASD gives them.
    pub walk: [i8; 2],
    /// From the player to the pointer, in tiles.
    pub aim: Vec2,
    pub attack: bool,
    /// Held to aim a slide, which starts when it is let go.
    pub slide: bool,
    /// The "use" button, for whatever the player stands by.
    pub interact: bool,
    pub weapon: Weapon,
}

impl Input {
    /// The form that is sent. Every `u64` is a legal input, so there is nothing to validate.
    ///
    /// Buttons that are seldom held go in the upper half, which MessagePack leaves out while it is zero.
    pub fn pack(self) -> u64 {
        let walk = |axis: i8| (axis.signum() + 1) as u32;
        // Shortening the whole vector keeps its direction.
        let steps = (self.aim * AIM_STEPS_PER_TILE).clamp_length_max(AIM_LIMIT);
        let aim = |steps: f32| (steps + 0.5f32.copysign(steps)) as i32 as u32 & 0xfff;
        let usual = walk(self.walk[0])
            | walk(self.walk[1]) << 2
            | u32::from(self.attack) << 4
            | u32::from(self.slide) << 5
            | (self.weapon as u32) << 6
            | aim(steps.x) << 8
            | aim(steps.y) << 20;
        u64::from(usual) | u64::from(self.interact) << 32
    }

    pub fn unpack(packed: u64) -> Input {
        let bits = packed as u32;
        let walk = |bits: u32| (bits & 3).min(2) as i8 - 1;
        let aim = |shifted_to_top: u32| (shifted_to_top as i32 >> 20) as f32 / AIM_STEPS_PER_TILE;
        Input {
            walk: [walk(bits), walk(bits >> 2)],
            aim: Vec2::new(aim(bits << 12), aim(bits)),
            attack: bits >> 4 & 1 == 1,
            slide: bits >> 5 & 1 == 1,
            interact: packed >> 32 & 1 == 1,
            weapon: Weapon::from_index(bits as u8 >> 6),
        }
    }

    /// The input as the server will see it.
    #[must_use]
    pub fn as_sent(self) -> Input {
        Input::unpack(self.pack())
    }

    /// The keys that walk nearest to `direction`.
    pub fn keys_for(direction: Vec2) -> [i8; 2] {
        /// The sine of half the angle between two of the eight ways.
        const HALFWAY: f32 = 0.3827;
        direction
            .normalize_or_zero()
            .to_array()
            .map(|part| i8::from(part > HALFWAY) - i8::from(part < -HALFWAY))
    }

    /// The direction of the walk, of length one or zero.
    pub fn heading(self) -> Vec2 {
        let [x, y] = self.walk.map(|axis| f32::from(axis.signum()));
        Vec2::new(x, y) * if x != 0.0 && y != 0.0 { std::f32::consts::FRAC_1_SQRT_2 } else { 1.0 }
    }
}

/// An answer to something that a mode asks. Only that mode knows what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub(crate) question: u8,
    pub(crate) picks: [u8; 8],
}

/// What only the host may do, to test one corner quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cheat {
    Invulnerable(bool),
    /// Kills every enemy of the room that the host is in.
    ClearRoom,
    /// Goes to this tile, or the nearest reachable one if it cannot be stood on.
    Teleport {
        x: i32,
        y: i32,
    },
}
