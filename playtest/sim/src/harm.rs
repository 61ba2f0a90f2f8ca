//! What can wound a player.

use level::Rules;
use level::kit::enemies::SpeciesId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    Enemy(SpeciesId),
    Spikes,
    Turret,
}

impl Harm {
    /// The species' name in the kit, or the trap's kind.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Harm::Enemy(species) => &rules.species[species].name,
            Harm::Spikes => "spikes",
            Harm::Turret => "turret",
        }
    }

    pub fn is_a_trap(self) -> bool {
        !matches!(self, Harm::Enemy(_))
    }
}
