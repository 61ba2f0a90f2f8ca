//! The rules, one a file.

mod bad_override;
mod boss_unreachable;
mod broken_link;
mod bypassed_lock;
mod crowded_chamber;
mod empty_chamber;
mod enemy_out_of_reach;
mod floor_in_margin;
mod gap;
mod late_wake;
mod leak;
mod misplaced_object;
mod missing_field;
mod multiple_boss_rooms;
mod multiple_spawns;
mod no_boss;
mod no_spawn;
mod object_count;
mod original_edge;
pub(super) mod original_game;
mod original_inner_wall;
mod original_spawn;
mod reserved_tile;
mod soft_lock;
mod spawn_in_boss_room;
mod stray_room_details;
mod too_cramped;
mod unknown_art;
mod unknown_mode;
mod unknown_object;
mod unknown_species;
mod unobtainable;
mod unproven;
mod unreachable_room;
mod unwinnable;
mod useless_door;

use super::rule::Rule;
use super::subject::Check;

pub(super) const CHECKS: &[(&Rule, Check)] = &[
    (&unknown_mode::RULE, unknown_mode::check),
    (&bad_override::RULE, bad_override::check),
    (&unknown_species::RULE, unknown_species::check),
    (&no_spawn::RULE, no_spawn::check),
    (&no_boss::RULE, no_boss::check),
    (&spawn_in_boss_room::RULE, spawn_in_boss_room::check),
    (&boss_unreachable::RULE, boss_unreachable::check),
    (&misplaced_object::RULE, misplaced_object::check),
    (&broken_link::RULE, broken_link::check),
    (&missing_field::RULE, missing_field::check),
    (&object_count::RULE, object_count::check),
    (&unwinnable::RULE, unwinnable::check),
    (&soft_lock::RULE, soft_lock::check),
    (&leak::RULE, leak::check),
    (&too_cramped::RULE, too_cramped::check),
    (&original_inner_wall::RULE, original_inner_wall::check),
    (&original_edge::RULE, original_edge::check),
    (&original_spawn::RULE, original_spawn::check),
    (&unproven::RULE, unproven::check),
    (&bypassed_lock::RULE, bypassed_lock::check),
    (&unobtainable::RULE, unobtainable::check),
    (&enemy_out_of_reach::RULE, enemy_out_of_reach::check),
    (&unreachable_room::RULE, unreachable_room::check),
    (&multiple_spawns::RULE, multiple_spawns::check),
    (&multiple_boss_rooms::RULE, multiple_boss_rooms::check),
    (&useless_door::RULE, useless_door::check),
    (&floor_in_margin::RULE, floor_in_margin::check),
    (&crowded_chamber::RULE, crowded_chamber::check),
    (&stray_room_details::RULE, stray_room_details::check),
    (&unknown_object::RULE, unknown_object::check),
    (&unknown_art::RULE, unknown_art::check),
    (&empty_chamber::RULE, empty_chamber::check),
    (&late_wake::RULE, late_wake::check),
    (&reserved_tile::RULE, reserved_tile::check),
    (&original_game::RULE, original_game::check),
];

pub(super) fn needs_the_proof(rule: &Rule) -> bool {
    [unwinnable::RULE, soft_lock::RULE, unproven::RULE, unobtainable::RULE].contains(rule)
}

/// The others might blame a map for what its kit would have explained.
pub(super) fn holds_with_any_kit(rule: &Rule) -> bool {
    [unknown_mode::RULE, no_spawn::RULE, multiple_spawns::RULE, leak::RULE, floor_in_margin::RULE]
        .contains(rule)
}

pub(super) fn is_need_of_original(rule: &Rule) -> bool {
    original_game::NEEDS.iter().any(|&(need, _)| need == rule)
}

impl Rule {
    pub fn all() -> impl Iterator<Item = &'static Rule> {
        [&Rule::UNREADABLE, &Rule::BAD_KIT].into_iter().chain(CHECKS.iter().map(|&(rule, _)| rule))
    }

    pub fn named(name: &str) -> Result<&'static Rule, String> {
        let wanted = name.trim().to_ascii_lowercase().replace('_', "-");
        Rule::all().find(|rule| rule.name == wanted).ok_or_else(|| {
            let names: Vec<_> = Rule::all().map(|rule| rule.name).collect();
            format!("there is no rule {name:?}; the rules are {}", names.join(", "))
        })
    }

    /// As [`Rule::named`], for a rule whose level is to be changed.
    pub fn adjustable(name: &str) -> Result<&'static Rule, String> {
        let rule = Rule::named(name)?;
        if *rule == Rule::UNREADABLE {
            return Err(format!("`{}` is always an error, because nothing else was checked", rule.name));
        }
        if *rule == Rule::BAD_KIT {
            return Err(format!("`{}` is always an error, because most rules need the kit", rule.name));
        }
        Ok(rule)
    }
}
