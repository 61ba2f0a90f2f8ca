//! `editor balance`, `simulate --by-room`, and targets in CI.

use formats::{DifficultyTarget, Encounter, EnemyKind, Map, Object, Pos, Rect, RoomDetails, Tile};
use serde_json::Value;

use crate::Folder;

const CHAMBERS: [Pos; 3] = [Pos::new(13, 2), Pos::new(24, 2), Pos::new(35, 2)];
/// Its fights are the shortest.
const BOT: &str = "--persona rusher";

/// A start room, and three chambers in a row that have no enemies.
fn chambers() -> Map {
    let mut map = Map::new(47, 14).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(Rect::new(Pos::new(2, 2), 10, 10), Tile::Floor);
    map.set(Pos::new(4, 6), Tile::Spawn);
    for corner in CHAMBERS {
        map.fill(Rect::new(corner, 10, 10), Tile::Floor);
        map.set(corner + Pos::new(-1, 4), Tile::Door);
    }
    map
}

fn room(map: &mut Map, chamber: usize) -> &mut RoomDetails {
    map.details_mut().rooms.entry(CHAMBERS[chamber]).or_default()
}

fn of(kind: EnemyKind, count: u16) -> Option<Encounter> {
    Some(Encounter::default().with(kind, count))
}

fn rooms(folder: &Folder, options: &str) -> Vec<Value> {
    let results = folder.editor(&format!("simulate a.ron {BOT} {options} --format json")).exits(0).json();
    results["files"][0]["rooms"].as_array().unwrap()[1..].to_vec()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn by_room_a_figure_is_narrow_has_its_causes_and_ignores_other_rooms() {
    let (folder, mut map) = (Folder::new(), chambers());
    room(&mut map, 0).encounter = of(EnemyKind::Skeleton, 1);
    room(&mut map, 1).encounter = of(EnemyKind::Knight, 2);
    let before = rooms(folder.save("a.ron", &map), "--by-room");
    let [low, high] = [0, 1].map(|end| number(&before[1]["interval"][end]));
    assert!((low..high).contains(&number(&before[1]["difficulty"])) && high - low <= 0.1001);
    assert_eq!(before[1]["causes"], serde_json::json!([{ "kind": "enemy", "name": "knight", "share": 1.0 }]));
    assert_eq!([&before[1]["target"], &before[2]["difficulty"], &before[2]["interval"]], [&Value::Null; 3]);

    room(&mut map, 0).encounter = of(EnemyKind::Skeleton, 2);
    let after = rooms(folder.save("a.ron", &map), "--by-room");
    assert!(after[0] != before[0] && after[1] == before[1]);
    folder.editor("simulate a.ron --by-room --mode arena").exits(2).says("no fights");
}

#[test]
fn the_report_has_a_curve_for_each_size_of_party() {
    let (folder, mut map) = (Folder::new(), chambers());
    room(&mut map, 0).encounter = of(EnemyKind::Skeleton, 1);
    folder.save("a.ron", &map).editor(&format!("simulate a.ron {BOT} --by-room --report a.html")).exits(0);
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    for text in ["in the order of play", "rusher in room 2: 0.", "4 players in room 2: 0.", "skeleton 100%"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_curve_is_met_on_other_dice_with_each_rooms_species_kept_and_a_second_time_changes_nothing() {
    let (folder, mut map) = (Folder::new(), chambers());
    room(&mut map, 2).encounter = of(EnemyKind::Knight, 1);
    folder
        .save("a.ron", &map)
        .editor(&format!("balance a.ron --curve 0.2..0.6 {BOT}"))
        .exits(0)
        .says("wrote a.ron");
    for (room, target) in rooms(&folder, "--runs 100 --seed 77").iter().zip([0.2, 0.4, 0.6]) {
        assert_eq!(room["target"], target);
        assert!((number(&room["difficulty"]) - target).abs() < 0.1, "{room}");
    }
    let last = room(&mut folder.load("a.ron"), 2).encounter.unwrap();
    assert!(last.total() > 1 && u32::from(last.count(EnemyKind::Knight)) * 2 > last.total(), "{last:?}");

    let saved = folder.read("a.ron");
    folder.editor(&format!("balance a.ron --curve 0.1..0.3 {BOT}")).exits(0).says("nothing to change");
    assert_eq!(folder.read("a.ron"), saved);
    folder.save("old.ron", &map).editor("diff old.ron a.ron").says("target none → 0.6");
}

#[test]
fn pinned_rooms_and_placed_enemies_stay_and_each_missed_target_says_why() {
    let (folder, mut map) = (Folder::new(), chambers());
    let pinned = room(&mut map, 0);
    (pinned.pinned, pinned.encounter) = (true, of(EnemyKind::Skeleton, 1));
    for x in 3..7 {
        map.details_mut().add_object(Object::new("enemy", CHAMBERS[1] + Pos::new(x, 8)));
    }
    map.set(CHAMBERS[2] + Pos::new(-1, 4), Tile::Wall);
    for (chamber, health_bars) in [0.9, 0.01, 0.5].into_iter().enumerate() {
        room(&mut map, chamber).target = DifficultyTarget::new(health_bars).ok();
    }
    folder
        .save("a.ron", &map)
        .editor(&format!("balance a.ron {BOT}"))
        .exits(1)
        .says("room 2 (Chamber 2) cannot meet its target of 0.9: it is pinned")
        .says(
            "room 3 (Chamber 3) cannot meet its target of 0.01: what is placed there costs more by itself (skeleton 100%)",
        )
        .says("room 4 (Chamber 4) cannot meet its target of 0.5: no way leads there");
    assert_eq!(folder.load("a.ron"), map);
}

#[test]
fn a_room_whose_fight_cannot_be_won_is_not_emptied() {
    let (folder, mut map) = (Folder::new(), chambers());
    let first = room(&mut map, 0);
    (first.target, first.encounter) = (DifficultyTarget::new(0.3).ok(), of(EnemyKind::Skeleton, 1));
    for weapon in ["bow", "sword", "boomerang"] {
        map.details_mut().rules.set(format!("{weapon}.damage"), 0.0);
    }
    folder.save("a.ron", &map).editor("balance a.ron").exits(1).says("bots cannot finish a fight there");
    assert_eq!(folder.load("a.ron"), map);
}

#[test]
fn what_cannot_be_balanced_is_refused_at_once() {
    let folder = Folder::new();
    folder.save("a.ron", &chambers()).save("a.npy", &chambers());
    folder.editor("balance a.ron").exits(2).says("no room has a target");
    folder.editor("balance a.npy --curve 0.2..0.7").exits(2).says("use a .ron file");
    folder.editor("balance a.ron --curve 0.2..0.7 --mode duel").exits(2).says("no fights");
    for (curve, help) in [("0.5", "such as 0.2..0.7"), ("20..70", "0.35 for 35%"), ("0.7..0.2", "rises")] {
        folder.editor(&format!("balance a.ron --curve {curve}")).exits(2).says(help);
    }
    assert_eq!(folder.load("a.ron"), chambers());
}

#[test]
fn a_room_far_off_its_target_fails_only_where_a_tolerance_is_set() {
    let (folder, mut map) = (Folder::new(), chambers());
    let first = room(&mut map, 0);
    (first.target, first.encounter) = (DifficultyTarget::new(0.8).ok(), of(EnemyKind::Skeleton, 1));
    folder.save("a.ron", &map).editor("simulate a.ron --runs 8").exits(0).says("0.80");
    folder.write("doppelforge.ron", "(version: 2, simulate: (target_tolerance: 0.1))");
    folder.editor("simulate a.ron --runs 8").exits(1).says("more than 0.1 off its target of 0.8");
    let results = folder.editor("simulate a.ron --by-room --format json").exits(1).json();
    assert_eq!(results["files"][0]["off_target"], serde_json::json!([2]));
    folder.editor("simulate a.ron --runs 8 --target-tolerance 0.9").exits(0);
}

#[test]
fn a_room_that_cannot_be_made_hard_enough_is_filled_and_says_so() {
    let (folder, mut map) = (Folder::new(), chambers());
    room(&mut map, 0).target = DifficultyTarget::new(3.0).ok();
    map.details_mut().rules.set("chamber.max_living", 2.0);
    let run = folder.save("a.ron", &map).editor(&format!("balance a.ron {BOT}"));
    run.exits(1).says("too easy with the 2 enemies that fit. Try traps");
    assert_eq!(room(&mut folder.load("a.ron"), 0).encounter.unwrap().total(), 2);
}

#[test]
fn a_generated_dungeon_is_balanced_along_its_locks_and_keeps_its_tiles() {
    let folder = Folder::new();
    folder.editor("generate plain.ron --seed 3 --rooms 5 --locks 1").exits(0);
    folder.editor("generate a.ron --seed 3 --rooms 5 --locks 1 --difficulty 0.1..0.3").exits(0).says("0.30");
    folder.editor("simulate a.ron --by-room --seed 9 --target-tolerance 0.06").exits(0);
    let (mut balanced, plain) = (folder.load("a.ron"), folder.load("plain.ron"));
    let targets = balanced.details().rooms.values().filter_map(|room| room.target);
    let mut targets: Vec<_> = targets.map(DifficultyTarget::health_bars).collect();
    targets.sort_by(f64::total_cmp);
    assert_eq!(targets, [0.1, 0.2, 0.3]);
    balanced.details_mut().rooms.clone_from(&plain.details().rooms);
    assert_eq!(balanced, plain);
    folder.editor("generate a.npy --difficulty 0.1..0.3").exits(2).says("use a .ron file");
}
