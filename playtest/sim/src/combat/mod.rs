//! Fighting: weapons, shots, enemies and the chambers that hold them.

mod aim;
mod arms;
mod brains;
mod chamber;
mod enemy;
mod roster;
mod shot;
mod species;
mod state;
mod targets;

pub(crate) use aim::lead;
pub(crate) use arms::Arms;
pub(crate) use brains::spawn_enemy;
pub(crate) use chamber::Chamber;
pub(crate) use enemy::{Brain, Enemy, EnemyBody, EnemyContext};
pub use roster::{Placement, wave};
pub use shot::ShotKind;
pub use species::Species;
pub(crate) use state::CombatState;
pub(crate) use targets::{Target, Team, Wielder};
