//! What a bot makes of an enemy. It goes by the species' definition, as a player would who had read it.

use glam::Vec2;
use level::Rules;
use level::kit::enemies::{Moves, Phase};

use crate::entity::{Entity, Pose, Role};

/// Room to spare beyond the reach of a blow.
const CLEARANCE: f32 = 0.8;

/// Whatever is within `radius` of it gets hurt.
pub(super) struct Threat {
    pub(super) velocity: Vec2,
    pub(super) radius: f32,
}

/// None for what cannot hurt in the next moment.
#[inline]
pub(super) fn threat_of(entity: &Entity, rules: &Rules) -> Option<Threat> {
    if entity.role == Role::Hazard {
        return Some(Threat { velocity: entity.velocity, radius: rules.shots.hit_radius });
    }
    let (phase, velocity) = (entity.phase(rules)?, entity.velocity);
    match (entity.pose, phase.moves) {
        (Pose::Hopping, _) => Some(Threat { velocity, radius: phase.landing_reach }),
        (Pose::Charging, _) => Some(Threat { velocity, radius: phase.landing_reach.max(phase.blow_reach) }),
        // Getting out of its lane is what a crouch leaves time for.
        (Pose::Crouching, Moves::Charge { leap, .. }) => {
            Some(Threat { velocity: entity.facing * leap.speed, radius: phase.landing_reach })
        }
        (Pose::Dead, _) => None,
        _ => (phase.blow_reach > 0.0).then_some(Threat { velocity, radius: phase.blow_reach }),
    }
}

/// The distance at which an enemy's blows miss, that of its death included.
pub(super) fn safe_distance(phase: &Phase) -> f32 {
    let reach = phase.blow_reach.max(phase.death_reach);
    if reach > 0.0 { reach + CLEARANCE } else { 0.0 }
}
