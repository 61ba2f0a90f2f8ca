//! Fighting: weapons, shots, enemies and the chambers that hold them.

mod aim;
mod arms;
mod brain;
mod chamber;
mod enemy;
mod gait;
mod roster;
mod shot;
mod state;
mod strike;
mod targets;
mod volley;

pub(crate) use aim::lead;
pub(crate) use arms::Arms;
pub(crate) use brain::spawn_enemy;
pub(crate) use chamber::Chamber;
pub(crate) use enemy::{Brain, Enemy, EnemyBody, EnemyContext};
pub(crate) use roster::draw_species;
pub use roster::{Placement, member_of, wave};
pub(crate) use state::CombatState;
pub(crate) use targets::{Target, Team, Wielder};
pub(crate) use volley::volley_paths;
