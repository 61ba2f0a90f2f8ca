//! Changing one value of a kit's text.

use level::kit::EMPTY_KIT;
use level::kit::text_edit::{value_at, with_value, without};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const KIT: &str = r#"// My kit
(
    version: 1,
    enemies: {
        // Fast and frail.
        "Bat": (like: "skeleton", health: 30 /* was 40 */, attacks: [(shots: 3), (shots: 5)]),
        "ogre": (
            like: "knight" // for now
        ),
    },
)
"#;

#[test]
fn a_value_is_replaced_and_nothing_else_moves() {
    assert_eq!(with_value(KIT, &["enemies", "bat", "health"], "12").unwrap(), KIT.replace("30", "12"));
    let second_attack = ["enemies", "bat", "attacks", "1", "shots"];
    assert_eq!(with_value(KIT, &second_attack, "7").unwrap(), KIT.replace("shots: 5", "shots: 7"));
}

#[test]
fn a_new_field_follows_the_layout_of_its_neighbours() {
    let on_one_line = with_value(KIT, &["enemies", "bat", "speed"], "5").unwrap();
    assert_eq!(on_one_line, KIT.replace("5)])", "5)], speed: 5)"));
    let on_its_own = with_value(KIT, &["enemies", "ogre", "speed"], "2").unwrap();
    assert_eq!(on_its_own, KIT.replace(" // for now\n", ", // for now\n            speed: 2,\n"));
}

#[test]
fn what_is_missing_on_the_way_is_made_with_the_files_own_line_ends() {
    let made = "(\n    version: 1,\n    enemies: {\n        \"bat\": (speed: 5),\n    },\n)\n";
    for line_end in ["\n", "\r\n"] {
        let edited = with_value(&EMPTY_KIT.replace('\n', line_end), &["enemies", "bat", "speed"], "5");
        assert_eq!(edited.unwrap(), made.replace('\n', line_end));
    }
    let deep = with_value(EMPTY_KIT, &["enemies", "bat", "attacks", "bite", "damage"], "5").unwrap();
    assert_eq!(deep, made.replace("speed: 5", r#"attacks: {"bite": (damage: 5)}"#));
}

#[test]
fn removing_what_was_added_gives_the_text_back() {
    for path in [&["enemies", "bat", "speed"][..], &["enemies", "imp"], &["objects"]] {
        assert_eq!(without(&with_value(KIT, path, "()").unwrap(), path).unwrap(), KIT);
    }
    assert_eq!(without(KIT, &["enemies", "imp", "speed"]).unwrap(), KIT);
}

#[test]
fn any_run_of_edits_keeps_every_other_value() {
    let paths: Vec<_> = ["bat", "ogre", "imp"]
        .iter()
        .flat_map(|enemy| ["like", "health", "speed", "attacks"].map(|field| ["enemies", enemy, field]))
        .collect();
    for seed in 0..40 {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut text = if seed % 2 == 0 { KIT.to_owned() } else { "\u{feff}(version: 1)".to_owned() };
        for number in 0..20 {
            let (path, value) = (paths.choose(&mut rng).unwrap(), number.to_string());
            let value = rng.random_bool(0.5).then_some(value.as_str());
            let edited =
                value.map_or_else(|| without(&text, path), |value| with_value(&text, path, value)).unwrap();
            for other in &paths {
                let expected = if other == path { value } else { value_at(&text, other) };
                assert_eq!(value_at(&edited, other), expected, "{edited}");
            }
            assert_eq!(value_at(&edited, &["version"]), Some("1"), "{edited}");
            text = edited;
        }
    }
}
