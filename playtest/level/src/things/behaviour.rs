//! An object's kind and fields, read into what the game acts on.

use formats::{Object, Pos, Value};
use serde::{Deserialize, Serialize};

use super::kinds::{Kind, Kinds};

/// An object's place among its map's objects, in the order of their ids. An edit may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingIndex(pub u32);

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rhythm {
    pub period: f32,
    pub phase: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reward {
    Treasure,
    Health,
    Damage,
    Speed,
}

/// Keys' and locks' names are trimmed and in lower case. Links that name nothing fitting are left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    Key {
        name: Option<String>,
        on_clear: bool,
    },
    Lock {
        name: Option<String>,
    },
    Gate {
        starts_open: bool,
    },
    OneWay {
        towards: Pos,
    },
    Switch {
        targets: Vec<ThingIndex>,
        on_clear: bool,
    },
    Lever {
        targets: Vec<ThingIndex>,
    },
    Teleporter {
        to: Option<ThingIndex>,
    },
    Exit {
        to: Option<String>,
    },
    Enemy {
        /// Its plain name, which the kit may lack.
        species: String,
        hold: bool,
        wave: u32,
        ambush: bool,
    },
    Spikes {
        rhythm: Rhythm,
        damage: f32,
    },
    Turret {
        towards: Pos,
        rhythm: Rhythm,
    },
    Pit,
    Crate {
        health: f32,
        looks_like_wall: bool,
    },
    Potion {
        heal: f32,
    },
    Chest {
        gives: Reward,
        amount: u32,
    },
    Sign {
        text: String,
    },
    /// A kind that belongs to the user's game. It does nothing here.
    Unknown,
}

impl Behaviour {
    /// `find` gives the object that has an id.
    pub(super) fn of<'a>(
        object: &Object,
        kinds: &Kinds,
        find: impl Fn(&str) -> Option<(ThingIndex, &'a Object)>,
    ) -> Behaviour {
        let Some(kind @ &Kind { behaves_as: Some(behaviour), .. }) = kinds.of(object) else {
            return Behaviour::Unknown;
        };
        let value = |name: &str| kind.field(name).expect("the kind has this field").value_on(object);
        let flag = |name| value(name) == Value::Bool(true);
        let number = |name| if let Value::Number(number) = value(name) { number as f32 } else { 0.0 };
        let text = |name| value(name).as_text().unwrap_or_default().to_owned();
        let filled = |name| Some(text(name).trim().to_owned()).filter(|text| !text.is_empty());
        let key_name = || filled("name").map(|name| name.to_lowercase());
        let towards = || value("towards").as_direction().expect("every choice is a direction");
        let rhythm = || Rhythm { period: number("period"), phase: number("phase") };
        let gates = || {
            let is_gate =
                |other: &Object| kinds.of(other).is_some_and(|kind| kind.behaves_as == Some("gate"));
            let targets = value("targets");
            let found = targets.items().iter().filter_map(|id| find(id.as_text()?));
            let mut gates: Vec<_> =
                found.filter(|(_, other)| is_gate(other)).map(|(index, _)| index).collect();
            gates.sort_unstable();
            gates.dedup();
            gates
        };
        match behaviour {
            "key" => Behaviour::Key { name: key_name(), on_clear: flag("on_clear") },
            "lock" => Behaviour::Lock { name: key_name() },
            "gate" => Behaviour::Gate { starts_open: flag("open") },
            "one-way" => Behaviour::OneWay { towards: towards() },
            "switch" => Behaviour::Switch { targets: gates(), on_clear: flag("on_clear") },
            "lever" => Behaviour::Lever { targets: gates() },
            "teleporter" => Behaviour::Teleporter { to: find(&text("to")).map(|(index, _)| index) },
            "exit" => Behaviour::Exit { to: filled("to") },
            "enemy" => Behaviour::Enemy {
                species: text("species"),
                hold: flag("hold"),
                wave: number("wave") as u32,
                ambush: flag("ambush"),
            },
            "spikes" => Behaviour::Spikes { rhythm: rhythm(), damage: number("damage") },
            "turret" => Behaviour::Turret { towards: towards(), rhythm: rhythm() },
            "pit" => Behaviour::Pit,
            "crate" => {
                Behaviour::Crate { health: number("health"), looks_like_wall: flag("looks_like_wall") }
            }
            "potion" => Behaviour::Potion { heal: number("heal") },
            "chest" => Behaviour::Chest {
                gives: text("gives").parse().expect("it is a choice"),
                amount: number("amount") as u32,
            },
            "sign" => Behaviour::Sign { text: text("text") },
            _ => Behaviour::Unknown,
        }
    }

    pub fn is_barrier(&self) -> bool {
        matches!(self, Behaviour::Lock { .. } | Behaviour::Gate { .. } | Behaviour::OneWay { .. })
    }

    /// The things that it works or leads to.
    pub fn links(&self) -> &[ThingIndex] {
        match self {
            Behaviour::Switch { targets, .. } | Behaviour::Lever { targets } => targets,
            Behaviour::Teleporter { to } => to.as_slice(),
            _ => &[],
        }
    }

    /// Whether it fires when its room is clear, rather than when it is stepped on or used.
    pub fn fires_on_clear(&self) -> bool {
        matches!(self, Behaviour::Key { on_clear: true, .. } | Behaviour::Switch { on_clear: true, .. })
    }
}
