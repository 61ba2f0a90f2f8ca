//! The built-in kinds of object and their fields. The palette, the inspector, the validator and the manual are
//! all made from this table.

use formats::{Object, Value};

#[derive(Debug)]
pub struct Kind {
    /// As in files. It never changes.
    pub name: &'static str,
    /// The palette's heading.
    pub group: &'static str,
    pub summary: &'static str,
    pub footing: Footing,
    pub fields: &'static [Field],
}

/// Where a kind of object belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// On any tile of a door, and it holds for all of that door: a barrier.
    Door,
    /// Where a player can walk.
    Ground,
    /// The same, but it is painted like tiles.
    GroundCover,
    /// On the ground, or hung on a solid tile beside it.
    GroundOrWall,
    /// On the floor of a room.
    Room,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub help: &'static str,
    pub holds: FieldType,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldType {
    /// False unless it is set.
    Flag,
    Number {
        default: f64,
        least: f64,
        most: f64,
        is_whole: bool,
    },
    /// Empty unless it is set.
    Text,
    /// The first unless it is set.
    Choice(&'static [&'static str]),
    /// The id of an object of any kind.
    Link,
    /// The ids of gates.
    Gates,
}

const fn field(name: &'static str, holds: FieldType, help: &'static str) -> Field {
    Field { name, help, holds }
}

const fn number(default: f64, least: f64, most: f64) -> FieldType {
    FieldType::Number { default, least, most, is_whole: false }
}

const fn whole(default: f64, least: f64, most: f64) -> FieldType {
    FieldType::Number { default, least, most, is_whole: true }
}

const TOWARDS: FieldType = FieldType::Choice(&["east", "south", "west", "north"]);
const ON_CLEAR: Field =
    field("on_clear", FieldType::Flag, "It fires when a player is in its room and no enemy is left there");
const PHASE: Field = field("phase", number(0.0, 0.0, 60.0), "Seconds by which its rhythm is late");

pub const KINDS: &[Kind] = &[
    Kind {
        name: "key",
        group: "Keys and doors",
        summary: "Taken by stepping on it. A small key opens any one unnamed lock, and is spent",
        footing: Footing::Ground,
        fields: &[
            field("name", FieldType::Text, "A named key is kept, and opens every lock of that name"),
            ON_CLEAR,
        ],
    },
    Kind {
        name: "lock",
        group: "Keys and doors",
        summary: "Shuts a door until a player walks into it with its key, from either side",
        footing: Footing::Door,
        fields: &[field("name", FieldType::Text, "The key that it needs. With none, it takes a small key")],
    },
    Kind {
        name: "gate",
        group: "Keys and doors",
        summary: "Shuts a door. Switches and levers work it",
        footing: Footing::Door,
        fields: &[field("open", FieldType::Flag, "It starts open")],
    },
    Kind {
        name: "one-way",
        group: "Keys and doors",
        summary: "Lets players through a door in one direction",
        footing: Footing::Door,
        fields: &[field("towards", TOWARDS, "The way that players can go")],
    },
    Kind {
        name: "switch",
        group: "Keys and doors",
        summary: "Opens its gates, once, when it is stepped on or used on a wall",
        footing: Footing::GroundOrWall,
        fields: &[field("targets", FieldType::Gates, "The gates that it opens"), ON_CLEAR],
    },
    Kind {
        name: "lever",
        group: "Keys and doors",
        summary: "Each use flips its gates",
        footing: Footing::GroundOrWall,
        fields: &[field("targets", FieldType::Gates, "The gates that it flips")],
    },
    Kind {
        name: "teleporter",
        group: "Keys and doors",
        summary: "Using it moves the player to another object",
        footing: Footing::Ground,
        fields: &[field("to", FieldType::Link, "The object that it leads to")],
    },
    Kind {
        name: "exit",
        group: "Keys and doors",
        summary: "Using it ends the map. If there is a boss, it opens when that dies",
        footing: Footing::Ground,
        fields: &[field("to", FieldType::Text, "The next map's path, from this map's folder")],
    },
    Kind {
        name: "enemy",
        group: "Dangers",
        summary: "Stands where it is put. Its room then gets no automatic enemies",
        footing: Footing::Room,
        fields: &[
            field(
                "species",
                FieldType::Choice(&["skeleton", "slime", "dark_skeleton", "knight"]),
                "What it is",
            ),
            field("hold", FieldType::Flag, "It does not leave its place"),
            field("wave", whole(1.0, 0.0, 999.0), "It comes when the waves before it are dead"),
            field("ambush", FieldType::Flag, "It is hidden until a player is near"),
        ],
    },
    Kind {
        name: "spikes",
        group: "Dangers",
        summary: "Hurt whoever stands on them while they are up",
        footing: Footing::GroundCover,
        fields: &[
            field(
                "period",
                number(2.0, 0.0, 60.0),
                "Seconds from one rise to the next. With 0 they are always up",
            ),
            PHASE,
            field("damage", number(15.0, 0.0, 10_000.0), "The health that each stab takes"),
        ],
    },
    Kind {
        name: "turret",
        group: "Dangers",
        summary: "Fires along a line, and cannot be killed",
        footing: Footing::GroundOrWall,
        fields: &[
            field("towards", TOWARDS, "The way that it fires"),
            field("period", number(2.0, 0.2, 60.0), "Seconds between shots"),
            PHASE,
        ],
    },
    Kind {
        name: "pit",
        group: "Dangers",
        summary: "Stops walkers and slides, and lets shots pass",
        footing: Footing::GroundCover,
        fields: &[],
    },
    Kind {
        name: "crate",
        group: "Furnishings",
        summary: "Cover that stops walkers and shots until it is broken",
        footing: Footing::GroundCover,
        fields: &[field("health", number(30.0, 1.0, 1000.0), "The damage that breaks it")],
    },
    Kind {
        name: "potion",
        group: "Furnishings",
        summary: "Taken by a wounded player",
        footing: Footing::Ground,
        fields: &[field("heal", number(40.0, 1.0, 10_000.0), "The health that it gives back")],
    },
    Kind {
        name: "chest",
        group: "Furnishings",
        summary: "Opened by use, for treasure or for an upgrade that lasts the campaign",
        footing: Footing::Ground,
        fields: &[
            field("gives", FieldType::Choice(&["treasure", "health", "damage", "speed"]), "What is in it"),
            field("amount", whole(10.0, 0.0, 10_000.0), "Points of score, or the upgrade in per cent"),
        ],
    },
    Kind {
        name: "sign",
        group: "Furnishings",
        summary: "Shown to a player who comes near",
        footing: Footing::GroundOrWall,
        fields: &[field("text", FieldType::Text, "What it says")],
    },
];

impl Kind {
    /// In any letter case.
    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
    }

    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }
}

impl Field {
    pub fn default_value(&self) -> Value {
        match self.holds {
            FieldType::Flag => false.into(),
            FieldType::Number { default, .. } => default.into(),
            FieldType::Text | FieldType::Link => "".into(),
            FieldType::Choice(choices) => choices[0].into(),
            FieldType::Gates => Value::List(Vec::new()),
        }
    }

    /// The value in its plain form, if this field can hold it. One id may stand for a list of one.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        match (self.holds, value) {
            (FieldType::Flag, Value::Bool(_)) | (FieldType::Text | FieldType::Link, Value::Text(_)) => {
                Some(value.clone())
            }
            (FieldType::Number { least, most, is_whole, .. }, &Value::Number(number)) => {
                ((least..=most).contains(&number) && (!is_whole || number.fract() == 0.0))
                    .then(|| value.clone())
            }
            (FieldType::Choice(choices), Value::Text(text)) => {
                let text = text.trim().replace([' ', '-'], "_");
                choices.iter().find(|choice| choice.eq_ignore_ascii_case(&text)).map(|&choice| choice.into())
            }
            (FieldType::Gates, _) => value
                .items()
                .iter()
                .all(|id| id.as_text().is_some())
                .then(|| Value::List(value.items().to_vec())),
            _ => None,
        }
    }

    /// What the game goes by: the object's own value if that is acceptable, and else the default.
    pub fn value_on(&self, object: &Object) -> Value {
        object.field(self.name).and_then(|value| self.accept(value)).unwrap_or_else(|| self.default_value())
    }

    /// What it can hold, in words.
    pub fn expectation(&self) -> String {
        match self.holds {
            FieldType::Flag => "true or false".to_owned(),
            FieldType::Number { least, most, is_whole, .. } => {
                format!("a {}number from {least} to {most}", if is_whole { "whole " } else { "" })
            }
            FieldType::Text => "text".to_owned(),
            FieldType::Choice(choices) => format!("one of {}", choices.join(", ")),
            FieldType::Link => "an object's id".to_owned(),
            FieldType::Gates => "a list of gates' ids".to_owned(),
        }
    }
}
