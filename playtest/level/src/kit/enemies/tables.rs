//! Every property of a species, a phase and an attack. Reading, game numbers and the kit editor all follow these
//! tables, and a test holds that the manual does.

use strum::VariantNames;

use super::property::{ANY_SPECIES, Fallback, Property, PropertyType};
use super::species::{Aim, Trigger};

pub(super) const MOST_HEALTH: f64 = 1_000_000.0;
pub(super) const MOST_DAMAGE: f64 = 100_000.0;

const MOVES: &[&str] = &["keep_away", "chase", "circle", "hop", "charge", "patrol", "stand"];
pub const PATTERNS: &[&str] = &["aimed", "fan", "ring", "spiral", "burst", "blow", "summon"];
const SHOTS: &[&str] = &["aimed", "fan", "ring", "spiral", "burst"];

const fn property(
    name: &'static str,
    holds: PropertyType,
    default: Fallback,
    help: &'static str,
) -> Property {
    Property { name, holds, help, default, only_for: &[] }
}

const fn number(name: &'static str, [least, most]: [f64; 2], default: f32, help: &'static str) -> Property {
    property(name, PropertyType::Number { least, most, is_whole: false }, Fallback::Number(default), help)
}

const fn whole(name: &'static str, [least, most]: [f64; 2], default: f32, help: &'static str) -> Property {
    property(name, PropertyType::Number { least, most, is_whole: true }, Fallback::Number(default), help)
}

/// One whose default is the game number that all enemies share.
const fn common(name: &'static str, range: [f64; 2], help: &'static str) -> Property {
    Property { default: Fallback::Derived, ..number(name, range, 0.0, help) }
}

const fn choice(name: &'static str, choices: &'static [&'static str], help: &'static str) -> Property {
    property(name, PropertyType::Choice(choices), Fallback::Word(choices[0]), help)
}

impl Property {
    const fn only_for(self, only_for: &'static [&'static str]) -> Property {
        Property { only_for, ..self }
    }
}

/// `like` does not copy these, so that a new species turns up only where it is asked for.
pub(super) const IDENTITY: &[Property] = &[
    property("label", PropertyType::Text, Fallback::Derived, "Its name for people"),
    whole("share", [0.0, 1000.0], 0.0, "Its weight in rooms that have no encounter"),
    property(
        "hidden",
        PropertyType::Flag,
        Fallback::Flag(false),
        "Leaves it out of the lists of enemies to place",
    ),
];

const BODY: &[Property] = &[
    number("health", [1.0, MOST_HEALTH], 100.0, "The damage that kills it"),
    number("size", [0.3, 6.0], 1.0, "Tiles across, as it is drawn and hit"),
    property("color", PropertyType::Color, Fallback::Derived, "The colour of its sparks"),
];

/// A phase may change these.
const MANNER: &[Property] = &[
    property("sprite", PropertyType::Sprite, Fallback::Derived, "What it looks like"),
    choice("moves", MOVES, "How it moves"),
    common("speed", [0.0, 30.0], "Tiles a second on foot").only_for(&[
        "keep_away",
        "chase",
        "circle",
        "hop",
        "charge",
        "patrol",
    ]),
    common("keep_away", [0.0, 20.0], "The distance that it keeps from a player")
        .only_for(&["keep_away", "circle"]),
    number("rest_seconds", [0.1, 60.0], 1.2, "The time between two hops or charges")
        .only_for(&["hop", "charge"]),
    number("hop_seconds", [0.1, 10.0], 1.2, "The time in the air").only_for(&["hop"]),
    number("hop_speed", [0.0, 30.0], 4.0, "Tiles a second in the air, at most").only_for(&["hop"]),
    number("crouch_seconds", [0.0, 10.0], 0.6, "The warning before a charge").only_for(&["charge"]),
    number("charge_seconds", [0.1, 10.0], 0.8, "The longest that a charge lasts").only_for(&["charge"]),
    number("charge_speed", [1.0, 30.0], 11.0, "Tiles a second in a charge").only_for(&["charge"]),
    number("patrol_degrees", [0.0, 360.0], 0.0, "The way that it sets off: 0 is east and 90 south")
        .only_for(&["patrol"]),
    number("patrol_length", [1.0, 1000.0], 1000.0, "Tiles after which it turns back").only_for(&["patrol"]),
];

/// A phase has one of these.
const THRESHOLDS: &[Property] = &[
    number("below", [0.0, 1.0], 0.0, "The phase begins under this share of its health"),
    number("at", [0.0, 1.0], 0.0, "The phase begins at or under this share of its health"),
];

const ATTACK: &[Property] = &[
    choice("pattern", PATTERNS, "What kind of attack it is"),
    choice("when", Trigger::VARIANTS, "What sets it off"),
    number("interval", [0.05, 60.0], 1.0, "Seconds from one use to the next"),
    property(
        "needs_sight",
        PropertyType::Flag,
        Fallback::Flag(true),
        "It waits until it sees a player in range",
    ),
    number("windup_seconds", [0.0, 10.0], 0.0, "It stands still for so long first, as a warning"),
    whole("times", [0.0, 1000.0], 0.0, "How often it is used in a life. 0 is no limit"),
    common("damage", [0.0, MOST_DAMAGE], "The health that each hit takes")
        .only_for(&["aimed", "fan", "ring", "spiral", "burst", "blow"]),
    whole("shots", [0.0, 64.0], 1.0, "Shots in a volley").only_for(SHOTS),
    property("shot", PropertyType::Shot, Fallback::Word("fire_bolt"), "What a shot looks like")
        .only_for(SHOTS),
    common("speed", [1.0, 60.0], "A shot's tiles a second").only_for(SHOTS),
    common("range", [1.0, 60.0], "Tiles that a shot flies").only_for(SHOTS),
    choice("aim", Aim::VARIANTS, "Where the volley points").only_for(SHOTS),
    number("arc_degrees", [0.0, 360.0], 0.0, "From the first shot to the last. 360 is all round")
        .only_for(SHOTS),
    number("turn_degrees", [-180.0, 180.0], 0.0, "Each volley is turned so far from the last")
        .only_for(SHOTS),
    whole("volleys", [1.0, 16.0], 1.0, "Volleys in a row").only_for(SHOTS),
    number("volley_seconds", [0.05, 5.0], 0.12, "The time between volleys in a row").only_for(SHOTS),
    number("scatter_degrees", [0.0, 180.0], 0.0, "Each shot is off by up to this, at random").only_for(SHOTS),
    number("wobble_degrees", [0.0, 90.0], 0.0, "Shots swing so far to either side").only_for(SHOTS),
    number("curl_degrees", [0.0, 180.0], 0.0, "Shots start so far out, in pairs, and curl in")
        .only_for(SHOTS),
    number("close_range", [0.0, 60.0], 0.0, "Nearer than this, it fires one straight shot instead")
        .only_for(SHOTS),
    number("reach", [0.0, 20.0], 1.4, "Tiles round it that the blow hurts").only_for(&["blow"]),
    property("species", PropertyType::Species, Fallback::Word(ANY_SPECIES), "Whom it summons")
        .only_for(&["summon"]),
    whole("count", [0.0, 32.0], 2.0, "How many it summons at once").only_for(&["summon"]),
];

/// The patterns of shots differ only in these defaults.
pub(super) const PATTERN_DEFAULTS: &[(&str, &str, Fallback)] = &[
    ("fan", "shots", Fallback::Number(3.0)),
    ("fan", "arc_degrees", Fallback::Number(40.0)),
    ("fan", "interval", Fallback::Number(1.5)),
    ("ring", "shots", Fallback::Number(8.0)),
    ("ring", "arc_degrees", Fallback::Number(360.0)),
    ("ring", "interval", Fallback::Number(2.0)),
    ("ring", "needs_sight", Fallback::Flag(false)),
    ("spiral", "shots", Fallback::Number(2.0)),
    ("spiral", "arc_degrees", Fallback::Number(360.0)),
    ("spiral", "turn_degrees", Fallback::Number(25.0)),
    ("spiral", "aim", Fallback::Word("east")),
    ("spiral", "interval", Fallback::Number(0.25)),
    ("spiral", "needs_sight", Fallback::Flag(false)),
    ("burst", "volleys", Fallback::Number(3.0)),
    ("burst", "interval", Fallback::Number(2.0)),
    ("blow", "damage", Fallback::Number(20.0)),
    ("blow", "windup_seconds", Fallback::Number(0.35)),
    ("summon", "interval", Fallback::Number(8.0)),
    ("summon", "needs_sight", Fallback::Flag(false)),
];

pub(super) fn is_threshold(name: &str) -> bool {
    THRESHOLDS.iter().any(|threshold| threshold.name == name)
}

/// The parts of a definition that have properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PartKind {
    Species,
    Phase,
    Attack,
}

impl PartKind {
    pub(super) fn properties(self) -> impl Iterator<Item = &'static Property> {
        let tables: &[&[Property]] = match self {
            PartKind::Species => &[IDENTITY, BODY, MANNER],
            PartKind::Phase => &[THRESHOLDS, MANNER],
            PartKind::Attack => &[ATTACK],
        };
        tables.iter().copied().flatten()
    }

    pub(super) fn property(self, name: &str) -> Option<&'static Property> {
        self.properties().find(|property| property.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_property_and_choice() {
        let manual = include_str!("../../../../../docs/kits.md");
        for property in [PartKind::Species, PartKind::Phase, PartKind::Attack]
            .map(PartKind::properties)
            .into_iter()
            .flatten()
        {
            let choices = if let PropertyType::Choice(choices) = property.holds { choices } else { &[] };
            for word in choices.iter().chain([&property.name]) {
                assert!(manual.contains(&format!("`{word}`")), "docs/kits.md lacks `{word}`");
            }
        }
    }
}
