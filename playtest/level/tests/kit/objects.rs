//! A kit's kinds of object.

use formats::Value;
use level::kit::Kit;
use level::things::{FieldType, Footing};

use super::{mistake, read};

fn with_objects(objects: &str) -> String {
    format!("(version: 1, objects: {{\n{objects}\n}})")
}

#[test]
fn the_built_in_kit_has_a_kind_for_each_behaviour() {
    let kit = Kit::built_in();
    assert_eq!(kit.kinds().iter().len(), 16);
    assert!(kit.kinds().iter().all(|kind| kind.behaves_as == Some(&kind.name) && !kind.summary.is_empty()));
}

#[test]
fn a_kind_has_the_fields_of_its_behaviour_and_then_its_own() {
    let kit = read(&with_objects(
        r#""Crystal": (behaves_as: "Key", icon: "gem.png", fields: {
            "name": "crystal", "glows": true, "weight": 2.5, "lore": "",
            "charges": (type: "whole", min: 1, max: 9),
            "hue": (of: ["Sea green", "red"], default: "RED", required: true),
            "altar": (to: "altar"),
        }),
        "altar": ()"#,
    ));
    let crystal = kit.kinds().named(" CRYSTAL").unwrap();
    assert_eq!((crystal.behaves_as, crystal.footing), (Some("key"), Footing::Ground));
    let fields = crystal.fields.iter().map(|field| format!("{} = {}", field.name, field.default));
    let expected = r#"name = "crystal", on_clear = false, glows = true, weight = 2.5, lore = "", charges = 1, hue = "red", altar = """#;
    assert_eq!(Vec::from_iter(fields).join(", "), expected);
    assert_eq!(crystal.field("hue").unwrap().accept(&"sea_green".into()), Some(Value::from("Sea green")));
    let to_an_altar = FieldType::Link { to: Some("altar".to_owned()), is_list: false };
    assert_eq!(crystal.field("altar").unwrap().holds, to_an_altar);
    assert_eq!(kit.kinds().named("altar").unwrap().footing, Footing::Anywhere);
    assert!(kit.image_names().contains("gem.png"));
}

#[test]
fn a_built_in_kind_is_changed_for_this_kit_alone() {
    let kit = read(&with_objects(r#""potion": (per_map: (max: 3), fields: {"heal": (max: 25)})"#));
    let heal = |kit: &Kit| kit.kinds().named("potion").unwrap().field("heal").unwrap().default.clone();
    assert_eq!((heal(&kit), heal(&Kit::built_in())), (25.0.into(), 40.0.into()));
    assert_eq!(kit.kinds().iter().len(), 16);
}

#[test]
fn mistakes_say_where_they_are_and_what_would_do() {
    for (objects, expected) in [
        (r#""a": (behaves_as: "kye")"#, "2:19: there is no behaviour `kye`; did you mean `key`?"),
        (r#""key": (behaves_as: "pit")"#, "2:21: the built-in `key` cannot behave as something else"),
        (
            r#""a": (behaves_as: "key", stands: "wall")"#,
            "cannot stand there; choose from ground, floor, cover",
        ),
        (r#""a": (behaves_as: "key", fields: {"name": 3})"#, "2:43: expected text in quotes, but found `3`"),
        (r#""potion": (fields: {"heal": (type: "text")})"#, "`heal` has a type already"),
        (r#""potion": (fields: {"heal": (min: -5)})"#, "expected a number from 1 to 10000"),
        (r#""potoin": (per_room: (max: 1))"#, "there is no kind of object `potoin`; did you mean `potion`?"),
        (r#""a": (behaves_as: "key", fields: {"nmae": "gem"})"#, "has no field `nmae`; did you mean `name`?"),
        (r#""a": (fields: {"at": 1})"#, "every object has its own `at` already"),
        (r#""a": (fields: {"two words": 1})"#, "expected a field's name"),
        (r#""a": (fields: {"x": (required: true)})"#, "this field has no `type`"),
        (r#""a": (fields: {"x": (of: [])})"#, "expected at least one choice"),
        (r#""a": (fields: {"x": (type: "text", min: 1)})"#, "only a number has a `min` and a `max`"),
        (r#""a": (fields: {"x": (type: "whole", default: 1.5)})"#, "expected a whole number"),
        (r#""a": (fields: {"x": (to: "gtae")})"#, "did you mean `gate`?"),
        (r#""a": (per_map: (min: 3, max: 2))"#, "expected a whole number from 3 to"),
        (r#""a": (only_in: ["chambr"])"#, "did you mean `chamber`?"),
        (r#""\u{1b}[2J": ()"#, "expected a name of 1 to 40 characters"),
    ] {
        let said = mistake(&with_objects(objects));
        assert!(said.contains(expected), "{objects}: {said}");
    }
    read(&with_objects(r#""keg": (summary: "Ale"), "key": (fields: {"nave": (type: "text")})"#));
    let many = String::from_iter((0..501).map(|number| format!("\"k{number}\": (),")));
    assert!(mistake(&with_objects(&many)).ends_with("at most 500 kinds of object"));
}
