//! How hard each depth should be, and which enemies make it so.
//!
//! A running game has no time to have bots try a dungeon, so it reads between four figures that they have measured
//! beforehand, which are game numbers. A chamber's cost is taken to go by a power of the number of its enemies, and
//! to grow by a factor with each of their levels. That factor is smaller at high levels, where blows kill with damage
//! to spare. Chambers fill up first, and then their enemies gain levels.

use level::rules::EndlessRules;

/// Below these, measured figures are too close together to say how costs grow.
const LEAST_POWER: f32 = 0.5;
const LEAST_FACTOR: f32 = 1.02;
/// Where levels add nothing, chambers fill up to this.
const MOST_ENEMIES: f32 = 24.0;

/// What a depth's chambers hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Garrison {
    /// In the mean chamber.
    pub enemies: f32,
    /// Above those of the host's map.
    pub levels: u32,
}

impl Garrison {
    const PAIR: Garrison = Garrison { enemies: 2.0, levels: 0 };
    const CROWD: Garrison = Garrison { enemies: 6.0, levels: 0 };
    const TOUGH_CROWD: Garrison = Garrison { enemies: 6.0, levels: 5 };
    const DEADLY_CROWD: Garrison = Garrison { enemies: 6.0, levels: 12 };

    /// Those whose costs are game numbers, with each number's name and value.
    pub fn measured(rules: &EndlessRules) -> [(Garrison, &'static str, f32); 4] {
        [
            (Garrison::PAIR, "endless.pair_cost", rules.pair_cost),
            (Garrison::CROWD, "endless.crowd_cost", rules.crowd_cost),
            (Garrison::TOUGH_CROWD, "endless.tough_crowd_cost", rules.tough_crowd_cost),
            (Garrison::DEADLY_CROWD, "endless.deadly_crowd_cost", rules.deadly_crowd_cost),
        ]
    }

    /// The one that costs so many health bars.
    pub(super) fn costing(target: f32, rules: &EndlessRules) -> Garrison {
        let (pair, crowd) = (Garrison::PAIR.enemies, Garrison::CROWD.enemies);
        let power =
            (libm::logf(rules.crowd_cost / rules.pair_cost) / libm::logf(crowd / pair)).max(LEAST_POWER);
        let [_, plain, tough, deadly] =
            Garrison::measured(rules).map(|(own, _, cost)| (own.levels as f32, cost));
        let ((first_level, first_cost), (last_level, last_cost)) =
            if target <= rules.tough_crowd_cost { (plain, tough) } else { (tough, deadly) };
        let factor = libm::powf(last_cost / first_cost, 1.0 / (last_level - first_level));
        let more_levels = if factor < LEAST_FACTOR {
            0.0
        } else {
            (libm::logf(target / first_cost) / libm::logf(factor)).ceil().max(0.0)
        };
        let share_of_a_crowd = target / (first_cost * libm::powf(factor, more_levels));
        let enemies = crowd * libm::powf(share_of_a_crowd, 1.0 / power);
        Garrison { enemies: enemies.clamp(1.0, MOST_ENEMIES), levels: (first_level + more_levels) as u32 }
    }
}

/// The health bars that a chamber of this depth should cost. None on the host's map, or if the curve is off.
pub fn target_at(depth: u32, rules: &EndlessRules) -> Option<f32> {
    let steps = depth.checked_sub(2).filter(|_| rules.first_difficulty > 0.0)?;
    Some(rules.first_difficulty + rules.more_difficulty * steps as f32)
}
