//! Room analysis and the game itself: a function of map, rules, seed and inputs, with no I/O and no
//! clock. Internal to Doppelforge; its API may change in any release.

pub mod bots;
pub mod combat;
mod entity;
mod game;
pub mod generator;
pub mod grid;
mod input;
pub mod layout;
mod level;
pub mod modes;
pub mod movement;
pub mod packed;
pub mod recording;
pub mod rules;
pub mod text;
pub mod time;
pub mod trial;
mod world;

pub use entity::{Entity, EntityId, PlayerId, Pose, Role, VIEW_RADIUS};
pub use game::{Command, Game, Sight};
pub use input::{Cheat, Choice, Input, Weapon};
pub use level::{Level, LevelError, Setup};
pub use modes::{ModeKind, Status};
pub use rules::Rules;
pub use world::{Event, Player, Progress};
