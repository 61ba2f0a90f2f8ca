//! Bots against enemies that they have never met.

use formats::RuleOverrides;
use level::Rules;
use level::grid::tile_at;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::Role;
use sim::bots::Persona;
use sim::sparring::{AttackPicture, BoutOutcome, Sparring, SparringSummary};

use crate::table::*;

fn sparring(fields: &str, count: u32, persona: Persona) -> Sparring {
    let rules = Rules::of(kit(&format!(r#""it": ({fields}), "gnat": (health: 10, moves: "chase")"#)));
    Sparring::new(&rules, rules.species.named("it").unwrap(), count, persona)
}

fn summary(fields: &str, count: u32, persona: Persona) -> SparringSummary {
    sparring(fields, count, persona).summary(0..10)
}

#[test]
fn bots_beat_every_sort_of_enemy() {
    for (fields, count) in [
        (r#"like: "skeleton", health: 30, speed: 5"#, 3),
        (r#"moves: "chase", speed: 4.5, attacks: {"blow": ()}"#, 3),
        (r#"moves: "charge", attacks: {"blow": (when: "landing")}"#, 2),
        (r#"moves: "circle", speed: 5, keep_away: 6, attacks: {"burst": ()}"#, 1),
        (r#"moves: "patrol", patrol_degrees: 45, speed: 4, attacks: {"fan": ()}"#, 2),
        (r#"moves: "stand", size: 3, health: 200, attacks: {"spiral": ()}"#, 1),
        (r#"size: 0.3, speed: 4, keep_away: 15, attacks: {"aimed": ()}"#, 1),
        (r#"attacks: {"summon": (species: "gnat", interval: 2)}"#, 1),
        (r#"like: "slime", health: 40, attacks: {"summon": (when: "death", species: "it")}"#, 1),
    ] {
        for persona in [Persona::Rusher, Persona::Explorer] {
            let summary = summary(fields, count, persona);
            assert!(summary.wins >= 8, "{persona} against {fields}: {summary:?}");
        }
    }
}

#[test]
fn even_a_rusher_keeps_out_of_the_reach_that_a_definition_gives() {
    for attack in ["interval: 0.2, windup_seconds: 0", r#"when: "death""#] {
        let fields = format!(r#"moves: "stand", attacks: {{"blow": (reach: 4, damage: 100, {attack})}}"#);
        let summary = summary(&fields, 1, Persona::Rusher);
        assert!(summary.wins >= 9, "{attack}: {summary:?}");
    }
}

#[test]
fn a_summary_tells_the_harmless_the_deadly_and_the_unkillable_apart() {
    let harmless = summary("", 1, Persona::Explorer);
    assert_eq!((harmless.wins, harmless.damage_taken), (10, 0.0));
    let deadly =
        summary(r#"attacks: {"blow": (reach: 20, damage: 50, interval: 0.5)}"#, 1, Persona::Explorer);
    assert_eq!((deadly.losses, deadly.damage_taken), (10, 100.0));
    let unkillable = sparring("health: 1000000", 1, Persona::Explorer).summary([1]);
    assert_eq!((unkillable.wins, unkillable.losses, unkillable.seconds), (0, 0, 120.0));
}

#[test]
fn a_watched_bout_is_the_one_that_a_summary_counts() {
    let sparring = sparring(r#"like: "knight""#, 2, Persona::Novice);
    let mut bout = sparring.bout(4);
    assert_eq!(bout.step(), None);
    assert_eq!(bout.game().entities().len(), 3);
    let outcome = std::iter::repeat_with(|| bout.step()).flatten().next().unwrap();
    let summary = sparring.summary([4]);
    assert_eq!(
        (outcome == BoutOutcome::Won, bout.seconds(), bout.damage_taken()),
        (summary.wins == 1, summary.seconds, summary.damage_taken)
    );
}

#[test]
fn the_pictures_of_attacks_show_each_once_with_the_ways_of_its_shots() {
    let rules = Rules::default();
    let pictures = |name| AttackPicture::all_of(rules.species.named(name).unwrap());
    let boss = pictures("boss");
    let listed: Vec<_> =
        boss.iter().map(|it| (it.attack.as_str(), it.phase.as_deref(), it.paths.len())).collect();
    assert_eq!(listed, [("bolt", None, 1), ("ring", Some("angry"), 12)]);
    assert_near(boss[0].paths[0].last().unwrap().x, 13.5, 0.1);
    assert_eq!(pictures("slime")[0].blow_reach, Some(1.4));
    let blades = &pictures("knight")[0].paths;
    assert!(blades[0][30].y > 1.0 && blades[1][30].y < -1.0);
}

#[test]
fn whatever_its_game_numbers_an_enemy_stays_in_its_room_and_within_the_limits() {
    let attacks = r#""ring": (), "burst": (aim: "forwards"), "fan": (when: "landing"), "blow": (), "summon": (species: "it")"#;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for moves in ["keep_away", "chase", "circle", "hop", "charge", "patrol", "stand"] {
        let phases = r#""late": (at: 0.5, moves: "charge", attacks: {"spiral": (when: "death")})"#;
        let defaults = Rules::of(kit(&format!(
            r#""it": (moves: "{moves}", attacks: {{{attacks}}}, phases: {{{phases}}})"#
        )));
        let numbers: Vec<_> =
            defaults.numbers().into_iter().filter(|it| it.name.starts_with("it.")).collect();
        for seed in 0..6 {
            let (mut rules, mut overrides) = (defaults.clone(), RuleOverrides::default());
            for number in &numbers {
                let choices = [*number.allowed.start(), *number.allowed.end(), number.default];
                overrides.set(&number.name, choices[rng.random_range(0..3)]);
            }
            overrides.set("player.health", 100_000.0);
            assert_eq!(rules.apply(&overrides), []);
            let sparring = Sparring::new(&rules, rules.species.named("it").unwrap(), 2, Persona::Rusher);
            let mut bout = sparring.bout(seed);
            for _ in 0..200 {
                bout.step();
                let entities = bout.game().entities();
                assert!(entities.len() < 2048 + 300, "{overrides:?}");
                for entity in entities {
                    let is_sound = entity.pos.is_finite() && entity.velocity.is_finite();
                    let is_inside =
                        entity.role != Role::Enemy || sparring.level().is_ground(tile_at(entity.pos));
                    assert!(is_sound && is_inside, "{entity:?} with {overrides:?}");
                }
            }
        }
    }
}
