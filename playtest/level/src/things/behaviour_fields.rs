//! What the game can do with an object: for each behaviour, where it must stand and the fields that it reads.
//! A kit's kinds start from these, as the built-in ones do.

use super::field::{Field, FieldType};
use super::kinds::{Footing, Kind};

fn flag(name: &str, help: &str) -> Field {
    Field::new(name, FieldType::Flag, help)
}

fn text(name: &str, help: &str) -> Field {
    Field::new(name, FieldType::Text, help)
}

fn number(name: &str, default: f64, [least, most]: [f64; 2], help: &str) -> Field {
    let holds = FieldType::Number { least, most, is_whole: false };
    Field { default: default.into(), ..Field::new(name, holds, help) }
}

fn whole(name: &str, default: f64, [least, most]: [f64; 2], help: &str) -> Field {
    let holds = FieldType::Number { least, most, is_whole: true };
    Field { default: default.into(), ..Field::new(name, holds, help) }
}

fn choice(name: &str, choices: &[&str], help: &str) -> Field {
    Field::new(name, FieldType::Choice(choices.iter().map(|&choice| choice.to_owned()).collect()), help)
}

fn towards(help: &str) -> Field {
    choice("towards", &["east", "south", "west", "north"], help)
}

fn gates(help: &str) -> Field {
    Field::new("targets", FieldType::Link { to: Some("gate".to_owned()), is_list: true }, help)
}

/// A kind for each behaviour, under the behaviour's name.
pub(crate) fn behaviours() -> Vec<Kind> {
    use Footing::{Door, Ground, GroundCover, GroundOrWall, Room};
    let on_clear = || flag("on_clear", "It fires when a player is in its room and no enemy is left there");
    let phase = || number("phase", 0.0, [0.0, 60.0], "Seconds by which its rhythm is late");
    let any_object = FieldType::Link { to: None, is_list: false };
    let table = [
        (
            "key",
            Ground,
            vec![text("name", "A named key is kept, and opens every lock of that name"), on_clear()],
        ),
        ("lock", Door, vec![text("name", "The key that it needs. With none, it takes a small key")]),
        ("gate", Door, vec![flag("open", "It starts open")]),
        ("one-way", Door, vec![towards("The way that players can go")]),
        ("switch", GroundOrWall, vec![gates("The gates that it opens"), on_clear()]),
        ("lever", GroundOrWall, vec![gates("The gates that it flips")]),
        ("teleporter", Ground, vec![Field::new("to", any_object, "The object that it leads to")]),
        ("exit", Ground, vec![text("to", "The next map's path, from this map's folder")]),
        (
            "enemy",
            Room,
            vec![
                Field::new("species", FieldType::Species, "What it is"),
                flag("hold", "It does not leave its place"),
                whole("wave", 1.0, [0.0, 999.0], "It comes when the waves before it are dead"),
                flag("ambush", "It is hidden until a player is near"),
            ],
        ),
        (
            "spikes",
            GroundCover,
            vec![
                number(
                    "period",
                    2.0,
                    [0.0, 60.0],
                    "Seconds from one rise to the next. With 0 they are always up",
                ),
                phase(),
                number("damage", 15.0, [0.0, 10_000.0], "The health that each stab takes"),
            ],
        ),
        (
            "turret",
            GroundOrWall,
            vec![
                towards("The way that it fires"),
                number("period", 2.0, [0.2, 60.0], "Seconds between shots"),
                phase(),
            ],
        ),
        ("pit", GroundCover, Vec::new()),
        (
            "crate",
            GroundCover,
            vec![
                number("health", 30.0, [1.0, 1000.0], "The damage that breaks it"),
                flag("looks_like_wall", "It is a secret wall"),
            ],
        ),
        ("potion", Ground, vec![number("heal", 40.0, [1.0, 10_000.0], "The health that it gives back")]),
        (
            "chest",
            Ground,
            vec![
                choice("gives", &["treasure", "health", "damage", "speed"], "What is in it"),
                whole("amount", 10.0, [0.0, 10_000.0], "Points of score, or the upgrade in per cent"),
            ],
        ),
        ("sign", GroundOrWall, vec![text("text", "What it says")]),
    ];
    let kind =
        |(name, footing, fields)| Kind { behaves_as: Some(name), footing, fields, ..Kind::plain(name) };
    table.into_iter().map(kind).collect()
}
