//! The rules, one a file.

mod bad_override;
mod boss_unreachable;
mod crowded_chamber;
mod empty_chamber;
mod floor_in_margin;
mod late_wake;
mod leak;
mod multiple_boss_rooms;
mod multiple_spawns;
mod no_boss;
mod no_spawn;
mod reserved_tile;
mod spawn_in_boss_room;
mod stray_room_details;
mod too_cramped;
mod unknown_mode;
mod unreachable_room;
pub(super) mod unreadable;
mod useless_door;

use super::problem::Finding;
use super::subject::{Subject, landmark, room_title};
use super::{Fix, MAX_LISTED, Rule, Severity};

pub(super) const ALL: &[&Rule] = &[
    &unreadable::RULE,
    &unknown_mode::RULE,
    &bad_override::RULE,
    &no_spawn::RULE,
    &no_boss::RULE,
    &spawn_in_boss_room::RULE,
    &boss_unreachable::RULE,
    &leak::RULE,
    &too_cramped::RULE,
    &unreachable_room::RULE,
    &multiple_spawns::RULE,
    &multiple_boss_rooms::RULE,
    &useless_door::RULE,
    &floor_in_margin::RULE,
    &crowded_chamber::RULE,
    &stray_room_details::RULE,
    &empty_chamber::RULE,
    &late_wake::RULE,
    &reserved_tile::RULE,
];
