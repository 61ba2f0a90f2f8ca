//! A kit's species in encounters, shares, bosses, live edits and what is sent.

use std::sync::Arc;

use formats::{Encounter, Map, Pos};
use level::kit::{Kit, KitSource};
use level::layout::RoomId;
use level::{Level, ModeKind};
use sim::combat::wave;
use sim::packed::PackedLevel;
use sim::recording::{Playback, Recorder, Recording};
use sim::{GameCommand, GameEvent, Role};

use crate::table::*;

const BAT: &str = r#""bat": (like: "skeleton", health: 30, speed: 5)"#;

fn with_encounter(groups: &[(&str, u16)]) -> Map {
    let encounter =
        groups.iter().try_fold(Encounter::default(), |all, &(name, count)| all.with_species(name, count));
    let mut map = three_rooms();
    map.details_mut().rooms.entry(Pos::new(11, 3)).or_default().encounter = encounter.ok();
    map
}

fn first_wave(level: &Level, seed: u64) -> Vec<&str> {
    let placed = wave(level, RoomId(2), seed, 0);
    let mut names: Vec<_> =
        placed.iter().map(|enemy| level.rules.species[enemy.species].name.as_str()).collect();
    names.sort_unstable();
    names
}

#[test]
fn an_encounter_holds_a_kits_species_and_a_skeleton_for_one_that_it_lacks() {
    let map = with_encounter(&[("Bat", 2), ("slime", 1), ("wyrm", 1)]);
    assert_eq!(
        first_wave(&level_with_kit(map, ModeKind::Dungeon, "", kit(BAT)), 1),
        ["bat", "bat", "skeleton", "slime"]
    );
}

#[test]
fn a_new_species_joins_automatic_rooms_only_once_it_has_a_share() {
    let bats = |rules| {
        let level = level_with_kit(three_rooms(), ModeKind::Dungeon, rules, kit(BAT));
        (0..200).flat_map(|seed| first_wave(&level, seed)).filter(|&name| name == "bat").count()
    };
    assert_eq!(bats(""), 0);
    assert_near(bats("bat: (share: 13)") as f32, 200.0, 30.0);
}

#[test]
fn the_last_of_the_most_species_fights_as_itself() {
    let entries =
        (1..=240).map(|number| format!(r#""bat{number}": (like: "skeleton", share: 9, health: {number})"#));
    let kit = kit(&entries.collect::<Vec<_>>().join(","));
    let mut table = Table::on(level_with_kit(with_encounter(&[("bat240", 1)]), ModeKind::Dungeon, "", kit));
    table.put(ANN, 20, 10);
    assert!(!table.volleys(walk(0, 0), 200).is_empty());
    let species = table.enemy().species(&table.game.level().rules).unwrap();
    assert_eq!((species.name.as_str(), species.health), ("bat240", 240.0));
}

#[test]
fn the_boss_is_the_maps_choice_or_else_the_kits() {
    let text = format!(r#"(version: 1, boss: "bat", enemies: {{{BAT}}})"#);
    let kit = Arc::new(Kit::read(KitSource::of_text(text)).unwrap());
    for (chosen, risen) in [(None, "bat"), (Some("knight"), "knight"), (Some("wyrm"), "bat")] {
        let mut map = with_encounter(&[(risen, 1)]);
        map.details_mut().boss = chosen.map(str::to_owned);
        let mut table = Table::on(level_with_kit(map, ModeKind::Dungeon, "", kit.clone()));
        table.clear(20, 10);
        assert!(!table.events.contains(&GameEvent::Won), "one of its kind is no boss");
        table.put(ANN, 36, 10);
        table.wait(60);
        assert_eq!(
            (table.species_of(&table.boss().unwrap()), table.hud(ANN).boss_health),
            (risen, Some(1.0))
        );
        table.clear(36, 10);
        assert!(table.events.contains(&GameEvent::Won));
    }
}

fn reload(table: &mut Table, enemies: &str) {
    let level = level_with_kit(table.game.level().map.clone(), ModeKind::Dungeon, "", kit(enemies));
    table.game.apply(GameCommand::Edit { level, shift: Pos::ZERO });
    table.wait(1);
}

#[test]
fn a_reloaded_kit_changes_the_living_and_keeps_their_wounds() {
    let mut table = Table::facing(r#""it": (moves: "stand", health: 40)"#, 8, "");
    table.shoot();
    let id = table.enemy().id;
    reload(&mut table, r#""first": (), "it": (moves: "stand", health: 100, attacks: {"ring": (shots: 5)})"#);
    assert_eq!((table.enemy().id, table.species_of(&table.enemy()), table.enemy().health), (id, "it", 0.75));
    assert_eq!(table.volleys(walk(0, 0), 200)[0].1.len(), 5);
    table.shoot();
    assert_near(table.enemy().health, 0.65, 0.001);

    reload(&mut table, "");
    assert_eq!(
        table.all(Role::Enemy).iter().map(|it| table.species_of(it)).collect::<Vec<_>>(),
        ["skeleton"]
    );
}

#[test]
fn encounters_and_the_choice_of_boss_are_sent_whole() {
    let mut map = with_encounter(&[("bat", 2), ("knight", 1), ("giant rat", 3)]);
    map.details_mut().boss = Some("slime".to_owned());
    let level = level(map, ModeKind::Dungeon, "knight: (blades: 5), enemy: (level: 3)");
    let packed = PackedLevel::of(&level, None);
    let sent = packed.level_of(packed.unpack_map(None).unwrap(), &level.kit).unwrap();
    assert_eq!((sent.map.details(), &sent.rules), (level.map.details(), &level.rules));
}

#[test]
fn a_recording_shows_a_kits_species_and_its_own_shots() {
    let archer = r#""first": (), "it": (moves: "stand", attacks: {"spiral": (shot: "a.png")})"#;
    let (mut table, mut recorder, mut file) = (Table::facing(archer, 8, ""), Recorder::default(), Vec::new());
    recorder.level(table.game.level(), None);
    for tick in 1..=120 {
        table.wait(1);
        recorder.observe(&table.game);
        file.extend(recorder.chunk_due(tick).into_iter().flat_map(|chunk| chunk.encode()));
    }
    let moment = Playback::default().at(&Recording::decode(file).unwrap(), 50.0);
    let (rules, of_role) =
        (&moment.level.rules, |role| moment.entities.iter().find(|it| it.role == role).unwrap());
    assert_eq!(of_role(Role::Enemy).species(rules).unwrap().name, "it");
    assert_eq!(rules.species.shot_sprite(of_role(Role::Hazard).look).unwrap().image(), Some("a.png"));
}
