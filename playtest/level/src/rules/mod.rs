//! The game's numbers: the defaults of `assets/rules.ron`, and overriding them by name.

mod combat;
mod modes;
mod section;
mod things;

use std::sync::{Arc, LazyLock};

use formats::RuleOverrides;

pub use combat::*;
pub use modes::*;
use section::RuleSlot;
pub use things::*;

use crate::kit::Kit;

const DEFAULTS: &str = include_str!("../../../../assets/rules.ron");

/// Why an override was not taken.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    #[error("there is no rule {name:?}; did you mean `{nearest}`?")]
    Unknown { name: String, nearest: String },
    #[error("`{name}` is {value}, but must be from {low} to {high}")]
    OutOfRange { name: String, value: f64, low: f32, high: f32 },
    #[error("`{name}` is {value}, but must be a whole number")]
    NotWhole { name: String, value: f64 },
}

macro_rules! rules {
    ($($section:ident: $type:ty),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Rules {
            $(pub $section: $type,)*
            kit: Arc<Kit>,
        }

        impl Rules {
            fn zeroed() -> Rules {
                Rules { $($section: Default::default(),)* kit: Kit::built_in() }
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
    skeleton: SkeletonRules,
    slime: SlimeRules,
    dark_skeleton: DarkSkeletonRules,
    knight: KnightRules,
    boss: BossRules,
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
        static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
            let mut rules = Rules::zeroed();
            rules.apply(
                &RuleOverrides::from_ron(DEFAULTS).expect("a test holds that the built-in rules parse"),
            );
            rules
        });
        BUILT_IN.clone()
    }
}

impl Rules {
    /// The defaults of a game with this kit. A [`Level`](crate::Level) takes its kit from its rules.
    pub fn of(kit: Arc<Kit>) -> Rules {
        Rules { kit, ..Rules::default() }
    }

    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    /// Takes every override that is sound, and returns what is wrong with the others. Names may be in
    /// any letter case.
    pub fn apply(&mut self, overrides: &RuleOverrides) -> Vec<RuleError> {
        if overrides.is_empty() {
            return Vec::new();
        }
        let mut slots = self.slots();
        overrides.iter().filter_map(|(name, value)| set(&mut slots, name, value).err()).collect()
    }

    /// The overrides that turn the kit's defaults into these rules.
    pub fn overrides(&self) -> RuleOverrides {
        let mut overrides = RuleOverrides::default();
        for ((name, ours), (_, default)) in
            self.clone().slots().into_iter().zip(Rules::of(self.kit.clone()).slots())
        {
            if ours.number.get() != default.number.get() {
                overrides.set(name, ours.number.get());
            }
        }
        overrides
    }
}

fn set(slots: &mut [(String, RuleSlot<'_>)], name: &str, value: f64) -> Result<(), RuleError> {
    let name = name.to_owned();
    let Some((_, slot)) = slots.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) else {
        let known = slots.iter().map(|(known, _)| known);
        let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, &name));
        return Err(RuleError::Unknown { nearest: nearest.cloned().unwrap_or_default(), name });
    };
    if !slot.allowed.contains(&(value as f32)) {
        return Err(RuleError::OutOfRange {
            name,
            value,
            low: *slot.allowed.start(),
            high: *slot.allowed.end(),
        });
    }
    if slot.number.set(value) { Ok(()) } else { Err(RuleError::NotWhole { name, value }) }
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
        assert_eq!((tuned.bow.interval, tuned.boss.summons, tuned.overrides().len()), (0.05, 7, 2));
        let mut rebuilt = Rules::default();
        assert_eq!(rebuilt.apply(&tuned.overrides()), []);
        assert_eq!(rebuilt, tuned);
    }
}
