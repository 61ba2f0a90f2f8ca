//! How a level plays: a function of level, seed and commands, with no I/O and no clock.
//! Internal to Doppelforge; its API may change in any release.

pub mod bots;
mod campaign;
pub mod combat;
pub mod creature;
mod entity;
mod game;
pub mod generator;
mod harm;
mod input;
pub mod modes;
pub mod movement;
pub mod packed;
pub mod people;
mod preview;
pub mod published;
pub mod rating;
pub mod recording;
mod run_hash;
pub mod sparring;
pub mod status;
pub mod text;
pub mod things;
pub mod time;
pub mod trial;
mod upgrades;
mod world;

pub use campaign::{Campaign, CampaignMap};
pub use entity::{Entity, EntityId, PlayerId, Pose, Role, VIEW_RADIUS};
pub use game::{Game, GameCommand, Sight};
pub use harm::Harm;
pub use input::{Cheat, Choice, Input, Weapon};
pub use preview::StartPreview;
pub use run_hash::run_hash;
pub use status::Status;
pub use upgrades::Upgrades;
pub use world::{GameEvent, Player, Progress};
