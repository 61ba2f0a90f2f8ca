//! Species' game numbers, and the values that a form can change.

use formats::RuleOverrides;
use level::Rules;
use level::kit::enemies::{EditableValue, Effect, PropertyValue};

use crate::enemies::rules_with;

const BAT: &str = r#""bat": (like: "skeleton", health: 30, speed: 5)"#;

fn apply(rules: &mut Rules, overrides: &str) -> Vec<String> {
    rules.apply(&RuleOverrides::from_ron(overrides).unwrap()).iter().map(ToString::to_string).collect()
}

#[test]
fn the_released_numbers_keep_their_names_and_defaults() {
    let released = RuleOverrides::from_ron(
        "(skeleton: (share: 5, health: 100, interval: 1),
        slime: (share: 4, health: 100, rest_seconds: 1.2, hop_seconds: 1.2, hop_speed: 4, landing_damage: 30,
            landing_radius: 1.4, shots: 4),
        dark_skeleton: (share: 2, health: 100, interval: 1.1, shots: 2, scatter_degrees: 20, wobble_degrees: 45),
        knight: (share: 2, health: 80, interval: 1, close_range: 6.8, blades: 2, spiral_degrees: 75),
        boss: (health: 500, interval: 0.2, ring_below: 0.6, first_summons_at: 0.8, last_summons_at: 0.1,
            ring_shots: 12, ring_interval: 2, summons: 2))",
    );
    let numbers = Rules::default().numbers();
    for (name, value) in released.unwrap().iter() {
        let listed = numbers.iter().find(|number| number.name == name);
        assert_eq!(listed.map(|number| number.default as f32), Some(value as f32), "{name}");
    }
}

#[test]
fn every_listed_number_can_be_set_to_both_ends_of_its_range_and_is_sent_so() {
    let defaults = rules_with(r#""turret": (like: "boss"), "player": ()"#);
    let numbers = defaults.numbers();
    for (index, number) in numbers.iter().enumerate() {
        assert!(numbers[..index].iter().all(|other| other.name != number.name), "{} twice", number.name);
        assert!(number.allowed.contains(&number.default) && !number.help.is_empty(), "{number:?}");
        for end in [number.allowed.start(), number.allowed.end()] {
            let (mut rules, mut rebuilt) = (defaults.clone(), defaults.clone());
            assert_eq!(apply(&mut rules, &format!("{{{:?}: {end}}}", number.name)), [""; 0]);
            assert_eq!(rebuilt.apply(&rules.overrides()), []);
            assert!(rebuilt == rules, "{}", number.name);
        }
    }
}

#[test]
fn a_kits_species_has_numbers_of_its_own() {
    let mut rules = rules_with(BAT);
    assert_eq!(
        apply(&mut rules, "(Bat: (health: 12, interval: 3, arrow: (shots: 2)), enemy: (speed: 1))"),
        [""; 0]
    );
    let [bat, skeleton] = ["bat", "skeleton"].map(|name| rules.species.named(name).unwrap());
    let facts = [bat, skeleton].map(|it| (it.health, it.phases[0].speed, it.phases[0].attacks[0].interval));
    assert_eq!(facts, [(12.0, 5.0, 3.0), (100.0, 1.0, 1.0)]);
    assert!(matches!(bat.phases[0].attacks[0].effect, Effect::Shots(volley) if volley.shots == 2));
    let health = rules.numbers().into_iter().find(|number| number.name == "bat.health").unwrap();
    assert_eq!((health.default, health.value), (30.0, 12.0));
}

#[test]
fn a_wrong_number_of_a_species_is_named() {
    assert_eq!(
        apply(&mut rules_with(BAT), "(bat: (helth: 1, size: 60), batt: (speed: 1))"),
        [
            "there is no rule \"bat.helth\"; did you mean `bat.health`?",
            "`bat.size` is 60, but must be from 0.3 to 6",
            "there is no rule \"batt.speed\"; did you mean `bat.speed`?",
        ]
    );
}

#[test]
fn levels_raise_every_species_health_and_damage_up_to_their_limits() {
    let mut rules = rules_with(BAT);
    apply(
        &mut rules,
        "(enemy: (level: 2), endless: (health_growth: 1, damage_growth: 0.5), boss: (health: 400000))",
    );
    let bat = rules.species.named("bat").unwrap();
    assert!(matches!(bat.phases[0].attacks[0].effect, Effect::Shots(volley) if volley.damage == 22.5));
    assert_eq!((bat.health, rules.species.usual_boss().health), (120.0, 800_000.0));
}

fn editable(enemies: &str, species: &str, path: &str) -> Option<EditableValue> {
    let rules = rules_with(enemies);
    let values = rules.species.editable_values(rules.species.named(species).unwrap().id);
    let is_at = |value: &EditableValue| value.path.join("/") == path;
    values.into_iter().find(is_at)
}

#[test]
fn an_editable_value_knows_its_path_and_what_it_would_inherit() {
    let enemies = r#""Big King": (like: "boss", speed: 5, phases: {"Angry": (attacks: {"ring": (shots: 5), "bolt": (shots: 2)})})"#;
    for (path, value, inherited, is_written) in [
        ("speed", 5.0, 2.0, true),
        ("health", 500.0, 500.0, false),
        ("attacks/bolt/interval", 0.2, 0.2, false),
        ("phases/Angry/below", 0.6, 0.6, false),
        ("phases/Angry/attacks/ring/shots", 5.0, 12.0, true),
        ("phases/Angry/attacks/bolt/shots", 2.0, 1.0, true),
        ("phases/Angry/attacks/bolt/interval", 0.2, 0.2, false),
    ] {
        let found = editable(enemies, "big_king", &format!("enemies/Big King/{path}")).expect(path);
        let expected = (PropertyValue::Number(value), PropertyValue::Number(inherited), is_written);
        assert_eq!((found.value, found.inherited, found.is_written), expected, "{path}");
    }
}

#[test]
fn only_values_that_make_a_difference_are_offered() {
    let is_offered = |species, path| editable("", species, &format!("enemies/{species}/{path}")).is_some();
    assert!(is_offered("slime", "hop_speed") && !is_offered("skeleton", "hop_speed"));
    assert!(is_offered("slime", "attacks/squash/reach") && !is_offered("slime", "attacks/splash/reach"));
    assert!(!is_offered("slime", "attacks/splash/interval") && !is_offered("boss", "phases/angry/at"));
}

#[test]
fn what_a_new_attack_or_phase_cannot_do_without_is_required() {
    let enemies = r#""a": (like: "boss", attacks: {"club": (pattern: "blow"), "bolt": (pattern: "fan")},
        phases: {"mad": (at: 0.5), "angry": (at: 0.7)})"#;
    let paths = ["attacks/club/pattern", "attacks/bolt/pattern", "phases/mad/at", "phases/angry/at"];
    let required =
        paths.map(|path| editable(enemies, "a", &format!("enemies/a/{path}")).unwrap().is_required);
    assert_eq!(required, [true, false, true, false]);
}
