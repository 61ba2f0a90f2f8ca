//! Turns a definition into the species that is played.

use strum::{VariantArray, VariantNames};

use super::definition::Definition;
use super::filled::{Common, Filled};
use super::property::PropertyValue;
use super::species::{
    Attack, Effect, FIRST_OWN_SHOT, Leap, Moves, Phase, ShotKind, Species, SpeciesId, Trigger, Volley,
};
use super::tables::{MOST_DAMAGE, MOST_HEALTH};
use crate::kit::sprite::SpriteDef;

/// What a definition refers to beyond itself.
#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub(super) common: &'a Common,
    /// Of every species, by id.
    pub(super) names: &'a [String],
    pub(super) shot_sprites: &'a [SpriteDef],
}

impl Builder<'_> {
    pub(super) fn species(self, definition: &Definition) -> Species {
        let manners = definition.through_phases(None, self.common);
        let own = &manners[0].0;
        let size = own.number("size");
        let attacks: Vec<_> = (definition.attack_names().into_iter())
            .map(|name| (name, definition.through_phases(Some(name), self.common)))
            .collect();
        let mut phases = Vec::new();
        for (index, part) in definition.phases().into_iter().enumerate() {
            let manner = &manners[index].0;
            let attack = |(name, states): &(&str, Vec<(Filled<'_>, bool)>)| {
                let (filled, is_in_use) = &states[index];
                Attack { name: (*name).to_owned(), is_in_use: *is_in_use, ..self.attack(filled, size) }
            };
            let attacks: Vec<_> = attacks.iter().map(attack).collect();
            let mut sprite = manner.value("sprite").as_sprite().expect("it holds a sprite").clone();
            sprite.scale *= size;
            phases.push(Phase {
                name: part.phase.clone(),
                from_health: part.threshold(),
                sprite,
                speed: manner.number("speed"),
                moves: moves(manner),
                blow_reach: longest_blow(&attacks, &[Trigger::Ready, Trigger::Start]),
                landing_reach: longest_blow(&attacks, &[Trigger::Landing]),
                death_reach: longest_blow(&attacks, &[Trigger::Death]),
                attacks,
            });
        }
        Species {
            id: self.id_of(&definition.name).expect("it is among the names"),
            name: definition.name.clone(),
            label: own.word("label"),
            is_hidden: own.flag("hidden"),
            share: own.number("share") as u32,
            health: self.grown(own.number("health"), self.common.health_growth, MOST_HEALTH),
            size,
            color: if let PropertyValue::Color(color) = own.value("color") { color } else { [0; 3] },
            phases,
        }
    }

    fn id_of(self, name: &str) -> Option<SpeciesId> {
        self.names.iter().position(|known| known == name).map(|index| SpeciesId(index as u8))
    }

    /// At the enemies' level. A number that would pass its limit stays as it is.
    fn grown(self, value: f32, growth: f32, most: f64) -> f32 {
        let next = |value: &f32| Some(value * (1.0 + growth)).filter(|&next| f64::from(next) <= most);
        std::iter::successors(Some(value), next).take(self.common.level as usize + 1).last().unwrap_or(value)
    }

    fn attack(self, filled: &Filled<'_>, size: f32) -> Attack {
        let when = chosen::<Trigger>(filled, "when");
        let damage = || self.grown(filled.number("damage"), self.common.damage_growth, MOST_DAMAGE);
        let (effect, range, repeats) = match filled.word("pattern").as_str() {
            "blow" => {
                // A large enemy strikes from its edge.
                let reach = filled.number("reach") + (size - 1.0).max(0.0) / 2.0;
                (Effect::Blow { reach, damage: damage() }, reach, 1)
            }
            "summon" => {
                let (species, count) = (self.id_of(&filled.word("species")), filled.number("count") as u32);
                (Effect::Summon { species, count }, f32::INFINITY, 1)
            }
            _ => {
                let volley = self.volley(filled, damage());
                (Effect::Shots(volley), volley.range, filled.number("volleys") as u32)
            }
        };
        let has_time_to_wind_up = matches!(when, Trigger::Ready | Trigger::Start);
        Attack {
            name: String::new(),
            is_in_use: true,
            when,
            interval: filled.number("interval"),
            needs_sight_within: filled.flag("needs_sight").then_some(range),
            windup_seconds: if has_time_to_wind_up { filled.number("windup_seconds") } else { 0.0 },
            times: Some(filled.number("times") as u32).filter(|&times| times > 0).unwrap_or(u32::MAX),
            repeats,
            repeat_seconds: filled.number("volley_seconds"),
            effect,
        }
    }

    fn volley(self, filled: &Filled<'_>, damage: f32) -> Volley {
        let angle = |name| filled.number(name).to_radians();
        let look = match filled.value("shot") {
            PropertyValue::Sprite(sprite) => {
                let place = self.shot_sprites.iter().position(|known| *known == *sprite);
                place.map(|place| usize::from(FIRST_OWN_SHOT) + place)
            }
            _ => ShotKind::NAMES.iter().position(|&name| name == filled.word("shot")),
        };
        Volley {
            shots: filled.number("shots") as u32,
            aim: chosen(filled, "aim"),
            arc: (filled.number("arc_degrees") < 360.0).then(|| angle("arc_degrees")),
            turn: angle("turn_degrees"),
            scatter: angle("scatter_degrees"),
            wobble: angle("wobble_degrees"),
            curl: angle("curl_degrees"),
            close_range: filled.number("close_range"),
            speed: filled.number("speed"),
            range: filled.number("range"),
            damage,
            look: look.unwrap_or_default() as u8,
        }
    }
}

fn moves(filled: &Filled<'_>) -> Moves {
    let leap = |seconds, speed| Leap {
        rest_seconds: filled.number("rest_seconds"),
        seconds: filled.number(seconds),
        speed: filled.number(speed),
    };
    match filled.word("moves").as_str() {
        "stand" => Moves::Stand,
        "chase" => Moves::Chase,
        "circle" => Moves::Circle { distance: filled.number("keep_away") },
        "hop" => Moves::Hop(leap("hop_seconds", "hop_speed")),
        "charge" => Moves::Charge {
            crouch_seconds: filled.number("crouch_seconds"),
            leap: leap("charge_seconds", "charge_speed"),
        },
        "patrol" => Moves::Patrol {
            heading: filled.number("patrol_degrees").to_radians(),
            length: filled.number("patrol_length"),
        },
        _ => Moves::KeepAway { distance: filled.number("keep_away") },
    }
}

fn longest_blow(attacks: &[Attack], triggers: &[Trigger]) -> f32 {
    let reach = |attack: &Attack| match attack.effect {
        Effect::Blow { reach, .. } if attack.is_in_use && triggers.contains(&attack.when) => reach,
        _ => 0.0,
    };
    attacks.iter().map(reach).fold(0.0, f32::max)
}

fn chosen<Choice: Copy + VariantArray + VariantNames>(filled: &Filled<'_>, name: &str) -> Choice {
    let word = filled.word(name);
    let place = <Choice as VariantNames>::VARIANTS.iter().position(|&known| known == word);
    <Choice as VariantArray>::VARIANTS[place.expect("it was read as one of these choices")]
}
