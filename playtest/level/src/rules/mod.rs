//! The game's numbers: the defaults of `assets/rules.ron` and of the kit's species, and overriding them by name.

mod combat;
mod modes;
mod number;
mod section;
mod species;
mod things;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use formats::RuleOverrides;

pub use combat::*;
pub use modes::*;
pub use number::{GameNumber, RuleError};
use section::RuleSlot;
pub use things::*;

use crate::kit::Kit;
use crate::kit::enemies::{Bestiary, Common};

const DEFAULTS: &str = include_str!("../../../../assets/rules.ron");

macro_rules! rules {
    ($($section:ident: $type:ty),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Rules {
            $(pub $section: $type,)*
            /// The kit's, with the numbers that have been [applied](Rules::apply).
            pub species: Bestiary,
            kit: Arc<Kit>,
        }

        impl Rules {
            fn zeroed() -> Rules {
                Rules { $($section: Default::default(),)* species: Bestiary::default(), kit: Kit::built_in() }
            }

            /// Every rule, under its dotted name.
            fn slots(&mut self) -> Vec<(String, RuleSlot<'_>)> {
                let sections = [$((stringify!($section), self.$section.slots())),*];
                let named = sections.into_iter().flat_map(|(section, slots)| {
                    slots.into_iter().map(move |slot| (format!("{section}.{}", slot.name), slot))
                });
                named.collect()
            }
        }
    };
}

rules! {
    player: PlayerRules,
    slide: SlideRules,
    bow: BowRules,
    sword: SwordRules,
    boomerang: BoomerangRules,
    shots: ShotRules,
    chamber: ChamberRules,
    enemy: EnemyRules,
    spikes: SpikeRules,
    turret: TurretRules,
    crates: CrateRules,
    ambush: AmbushRules,
    dungeon: DungeonRules,
    arena: ArenaRules,
    duel: DuelRules,
    endless: EndlessRules,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::of(Kit::built_in())
    }
}

impl Rules {
    /// The defaults of a game with this kit. A [`Level`](crate::Level) takes its kit from its rules.
    pub fn of(kit: Arc<Kit>) -> Rules {
        static WITHOUT_SPECIES: LazyLock<Rules> = LazyLock::new(|| {
            let mut rules = Rules::zeroed();
            rules.apply(
                &RuleOverrides::from_ron(DEFAULTS).expect("a test holds that the built-in rules parse"),
            );
            rules
        });
        Rules { species: kit.bestiary(WITHOUT_SPECIES.common()), kit, ..WITHOUT_SPECIES.clone() }
    }

    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    fn common(&self) -> Common {
        let EnemyRules { speed, keep_away, shot_speed, shot_range, shot_damage, level, .. } = self.enemy;
        let EndlessRules { health_growth, damage_growth, .. } = self.endless;
        Common { speed, keep_away, shot_speed, shot_range, shot_damage, level, health_growth, damage_growth }
    }

    /// Takes every override that is sound, and returns what is wrong with the others. Names may be in
    /// any letter case.
    pub fn apply(&mut self, overrides: &RuleOverrides) -> Vec<RuleError> {
        if overrides.is_empty() {
            return Vec::new();
        }
        let bestiary = self.species.clone();
        let (mut slots, mut definitions) = (self.slots(), bestiary.definitions().to_vec());
        let mut errors = Vec::new();
        for (name, value) in overrides.iter() {
            let outcome = set(&mut slots, name, value)
                .or_else(|| species::set(&mut definitions, &bestiary, name, value))
                .unwrap_or_else(|| Err(unknown(name, &slots, &bestiary, errors.len())));
            errors.extend(outcome.err());
        }
        self.species = bestiary.retuned(definitions, self.common());
        errors
    }

    /// The overrides that turn the kit's defaults into these rules.
    pub fn overrides(&self) -> RuleOverrides {
        let (mut overrides, mut defaults) = (RuleOverrides::default(), Rules::of(self.kit.clone()));
        let definitions = self.species.definitions().iter().zip(defaults.species.definitions());
        for (ours, default) in definitions.filter(|(ours, default)| !Arc::ptr_eq(ours, default)) {
            ours.numbers_changed_from(default)
                .into_iter()
                .for_each(|(name, value)| overrides.set(name, value.into()));
        }
        for ((name, ours), (_, default)) in self.clone().slots().into_iter().zip(defaults.slots()) {
            if ours.number.get() != default.number.get() {
                overrides.set(name, ours.number.get().into());
            }
        }
        overrides
    }

    /// Every game number, section by section and then species by species. It takes a while with a large kit, so
    /// keep the list.
    pub fn numbers(&self) -> Vec<GameNumber> {
        let defaults = Rules::of(self.kit.clone()).numbers_as_they_are();
        let defaults: BTreeMap<String, f64> = defaults.into_iter().map(|it| (it.name, it.value)).collect();
        let with_default = |number: GameNumber| GameNumber {
            default: defaults.get(&number.name).copied().unwrap_or(number.value),
            ..number
        };
        self.numbers_as_they_are().into_iter().map(with_default).collect()
    }

    fn numbers_as_they_are(&self) -> Vec<GameNumber> {
        let number = |(name, RuleSlot { help, allowed, number, .. }): (String, RuleSlot<'_>)| {
            GameNumber::new(name, help, allowed, number.is_whole(), number.get())
        };
        let fixed: Vec<GameNumber> = self.clone().slots().into_iter().map(number).collect();
        let doppelganger = &self.species.doppelganger().name;
        let definitions = self.species.definitions().iter().filter(|it| it.name() != doppelganger);
        // A species may be named as a section is, and the section's own numbers then come first.
        let of_species: Vec<GameNumber> = definitions
            .flat_map(|definition| species::numbers_of(definition, &self.species))
            .filter(|number| fixed.iter().all(|other| other.name != number.name))
            .collect();
        [fixed, of_species].concat()
    }
}

/// None if no section has a number of this name.
fn set(slots: &mut [(String, RuleSlot<'_>)], name: &str, value: f64) -> Option<Result<(), RuleError>> {
    let (_, slot) = slots.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let checked = number::check(name, value, slot.allowed.clone(), slot.number.is_whole());
    Some(checked.map(|()| slot.number.set(value as f32)))
}

fn unknown(
    name: &str,
    slots: &[(String, RuleSlot<'_>)],
    bestiary: &Bestiary,
    errors_so_far: usize,
) -> RuleError {
    /// A species may have thousands of numbers, and a stranger may send a thousand wrong names.
    const MOST_SEARCHES: usize = 20;
    let of_species =
        if errors_so_far < MOST_SEARCHES { species::names_near(name, bestiary) } else { Vec::new() };
    let known = slots.iter().map(|(known, _)| known).chain(&of_species);
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, name));
    RuleError::Unknown { nearest: nearest.cloned().unwrap_or_default(), name: name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(text: &str) -> Vec<String> {
        Rules::default()
            .apply(&RuleOverrides::from_ron(text).unwrap())
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    #[test]
    fn the_built_in_file_gives_every_rule_a_sound_value() {
        let file = RuleOverrides::from_ron(DEFAULTS).unwrap();
        assert_eq!(Rules::zeroed().apply(&file), []);
        assert_eq!(file.len(), Rules::zeroed().slots().len());
    }

    #[test]
    fn a_misspelt_or_absurd_value_is_named() {
        assert_eq!(
            errors("(player: (helth: 5))"),
            ["there is no rule \"player.helth\"; did you mean `player.health`?"]
        );
        assert_eq!(errors("(player: (speed: -1))"), ["`player.speed` is -1, but must be from 0.5 to 30"]);
        assert_eq!(errors("(boss: (summons: 1.5))"), ["`boss.summons` is 1.5, but must be a whole number"]);
    }

    #[test]
    fn overrides_rebuild_the_same_rules() {
        let mut tuned = Rules::default();
        assert_eq!(
            tuned.apply(&RuleOverrides::from_ron("(Bow: (Interval: 0.05), boss: (summons: 7))").unwrap()),
            []
        );
        assert_eq!(
            tuned.overrides().iter().map(|(name, _)| name).collect::<Vec<_>>(),
            ["boss.dying.last_call.count", "boss.hurt.first_call.count", "bow.interval"]
        );
        let mut rebuilt = Rules::default();
        assert_eq!(rebuilt.apply(&tuned.overrides()), []);
        assert_eq!(rebuilt, tuned);
    }
}
