//! The `enemies` section: inheriting, mistakes and limits.

use std::sync::Arc;

use level::Rules;
use level::kit::enemies::{Attack, Effect, Moves, Species};

use crate::{mistake, read};

fn kit_of(enemies: &str) -> String {
    format!("(version: 1, enemies: {{\n{enemies}\n}})")
}

#[track_caller]
pub(crate) fn rules_with(enemies: &str) -> Rules {
    Rules::of(Arc::new(read(&kit_of(enemies))))
}

#[track_caller]
fn species(enemies: &str, name: &str) -> Species {
    rules_with(enemies).species.named(name).unwrap().clone()
}

fn attack_names(species: &Species, health: f32) -> Vec<&str> {
    species.phase(health).attacks_in_use().map(|attack| attack.name.as_str()).collect()
}

#[test]
fn recordings_find_the_built_in_species_in_their_places() {
    let rules = rules_with(r#""bat": (), "slime": (health: 1)"#);
    let names: Vec<_> = rules.species.iter().map(|species| species.name.as_str()).collect();
    assert_eq!(names, ["skeleton", "slime", "dark_skeleton", "knight", "boss", "doppelganger", "bat"]);
}

#[test]
fn like_copies_all_but_the_label_the_share_and_being_hidden() {
    let enemies = r#""Giant Bat": (like: "skeleton", health: 30, speed: 5), "king": (like: "Boss")"#;
    let (bat, skeleton) = (species(enemies, "giant-bat"), species(enemies, "skeleton"));
    assert_eq!((bat.name.as_str(), bat.label.as_str(), bat.share), ("giant_bat", "Giant bat", 0));
    assert_eq!((bat.health, bat.phases[0].speed), (30.0, 5.0));
    assert_eq!((bat.sprite(), &bat.phases[0].attacks), (skeleton.sprite(), &skeleton.phases[0].attacks));
    let king = species(enemies, "king");
    assert_eq!((king.is_hidden, king.phases), (false, species(enemies, "boss").phases));
}

#[test]
fn a_built_in_enemy_can_be_changed_and_those_like_it_follow_in_any_order() {
    let enemies =
        r#""c": (like: "b"), "b": (like: "skeleton"), "skeleton": (health: 7), "knight": (like: "slime")"#;
    assert_eq!([species(enemies, "c").health, species(enemies, "skeleton").health], [7.0; 2]);
    let knight = species(enemies, "knight");
    assert!(matches!(knight.phases[0].moves, Moves::Hop(_)) && knight.share == 2);
}

#[test]
fn attacks_and_phases_are_inherited_by_name_and_field_by_field() {
    let king = species(
        r#""king": (
            like: "boss",
            attacks: {"bolt": None, "Club": (pattern: "blow")},
            phases: {"hurt": None, "angry": (at: 0.9, attacks: {"ring": (shots: 5)})},
        )"#,
        "king",
    );
    assert_eq!([attack_names(&king, 1.0), attack_names(&king, 0.9)], [vec!["club"], vec!["ring", "club"]]);
    let ring = &king.phase(0.9).attacks[0];
    assert!(matches!(ring, Attack { interval: 2.0, effect: Effect::Shots(volley), .. } if volley.shots == 5));
}

#[test]
fn size_scales_the_sprite_and_a_phase_may_change_it() {
    let text = kit_of(
        r#""bat": (sprite: "bat.png", size: 2, phases: {"mad": (at: 0.5, sprite: "mad.png")}, attacks: {"fan": (shot: "ball.png")})"#,
    );
    assert_eq!(Vec::from_iter(read(&text).image_names()), ["ball.png", "bat.png", "mad.png"]);
    let rules = Rules::of(Arc::new(read(&text)));
    let sprite = &rules.species.named("bat").unwrap().phase(0.4).sprite;
    assert_eq!((sprite.image(), sprite.scale), (Some("mad.png"), 2.0));
}

#[test]
fn a_mistake_has_its_place_and_what_was_meant() {
    for (enemies, said) in [
        (r#""a": (like: "skelton")"#, "2:13: there is no enemy `skelton`; did you mean `skeleton`?"),
        (r#""a": (helth: 3)"#, "2:7: there is no field `helth`; did you mean `health`?"),
        (
            r#""a": (moves: "chace")"#,
            "2:14: there is no choice for `moves` called `chace`; did you mean `chase`?",
        ),
        (r#""a": (speed: 99)"#, "2:14: expected a number from 0 to 30, but found `99`"),
        (r#""a": (size: 7)"#, "2:13: expected a number from 0.3 to 6, but found `7`"),
        (r#""a": (like: "b"), "b": (like: "a")"#, "2:31: `a` is in the end like itself"),
        (r#""a": (like: "a")"#, "2:13: `a` is in the end like itself"),
        (r#""a.b": ()"#, "2:1: expected a name of letters"),
        (r#""a b": (), "a_b": ()"#, "2:12: `a_b` is given twice"),
        (r#""any": ()"#, "2:1: `any` stands for any enemy"),
        (r#""skeleton": (attacks: {"arow": ()})"#, "2:24: there is no attack `arow`; did you mean `arrow`?"),
        (r#""a": (attacks: {"bite": ()})"#, "2:17: there is no attack `bite`; a new attack has a `pattern`"),
        (
            r#""a": (attacks: {"summon": (species: "slim")})"#,
            "2:37: there is no enemy `slim`; did you mean `slime`?",
        ),
        (r#""a": (phases: {"mad": (speed: 3)})"#, "2:16: there is no phase `mad`; a new phase says when"),
        (r#""a": (phases: {"mad": (below: 1, at: 1)})"#, "2:38: a phase has `below` or `at`, but not both"),
        (r#""boss": (phases: {"bolt": (at: 1)})"#, "2:19: `bolt` is the name of an attack already"),
        (
            r#""boss": (numbers: {"x": "bolt.sots"})"#,
            "2:25: there is no number `bolt.sots`; did you mean `bolt.shots`?",
        ),
        (
            r#""knight": (blades: 4)"#,
            r#"2:12: an enemy has no field `blades` of its own; write `attacks: {"blades": (shots: 4)}`"#,
        ),
        (
            r#""a": (attacks: {"ring": (shots: 30, interval: 0.1)})"#,
            "2:1: `a` fires 300 shots a second, and the most is 200",
        ),
    ] {
        let message = mistake(&kit_of(enemies));
        assert!(message.starts_with(said), "{enemies}: {message}");
    }
    assert_eq!(
        mistake(r#"(version: 1, boss: "bos")"#),
        "1:20: there is no enemy `bos`; did you mean `boss`?"
    );
}

#[test]
fn one_past_each_limit_is_refused() {
    let many = |count: usize, entry: &str| {
        (0..count).map(|index| format!("\"x{index}\": {entry},\n")).collect::<String>()
    };
    let of_species = |count| many(count, "(like: \"boss\")");
    let of_attacks = |count| format!("\"a\": (attacks: {{{}}})", many(count, "(pattern: \"blow\")"));
    let of_phases = |count| format!("\"a\": (phases: {{{}}})", many(count, "(at: 0.5)"));
    let limits: [(&dyn Fn(usize) -> String, usize); 3] =
        [(&of_species, 240), (&of_attacks, 12), (&of_phases, 8)];
    for (enemies, most) in limits {
        read(&kit_of(&enemies(most)));
        let message = mistake(&kit_of(&enemies(most + 1)));
        assert!(message.starts_with(&format!("{}:1: ", most + 2)), "{message}");
        assert!(message.contains(&format!("at most {most}")), "{message}");
    }
}
