//! What chests have given the party, for the rest of the campaign.

use level::Rules;
use level::things::{Behaviour, Reward};
use serde::{Deserialize, Serialize};

/// The fastest that the rules allow. Faster, a player could pass through a door within one tick.
const TOP_SPEED: f32 = 30.0;

/// Whole percents on top of what the rules give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrades {
    pub health: u16,
    pub damage: u16,
    pub speed: u16,
}

impl Upgrades {
    /// With what a thing adds, if it is a chest.
    #[must_use]
    pub(crate) fn with(mut self, opened: &Behaviour) -> Upgrades {
        let &Behaviour::Chest { gives, amount } = opened else { return self };
        let percent = match gives {
            Reward::Health => &mut self.health,
            Reward::Damage => &mut self.damage,
            Reward::Speed => &mut self.speed,
            Reward::Treasure => return self,
        };
        *percent = percent.saturating_add(u16::try_from(amount).unwrap_or(u16::MAX));
        self
    }

    pub fn full_health(self, rules: &Rules) -> f32 {
        raised(rules.player.health, self.health)
    }

    pub(crate) fn walking_speed(self, rules: &Rules) -> f32 {
        raised(rules.player.speed, self.speed).min(TOP_SPEED)
    }

    pub(crate) fn strengthen(self, damage: f32) -> f32 {
        raised(damage, self.damage)
    }
}

fn raised(value: f32, percent: u16) -> f32 {
    value + value * f32::from(percent) / 100.0
}
