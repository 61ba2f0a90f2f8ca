//! `simulate` on endless depths, arenas and duels, and fights that scale with the party.

use formats::{Map, Pos, Rect, Tile};
use serde_json::Value;

use crate::{Folder, dungeon};

fn simulated(folder: &Folder, options: &str) -> Value {
    folder.editor(&format!("simulate a.ron {options} --format json")).exits(0).json()["files"][0].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn endless(rules: &[(&str, f64)]) -> Map {
    let mut map = dungeon(&[]);
    map.details_mut().mode = Some("endless".to_owned());
    rules.iter().for_each(|&(name, value)| map.details_mut().rules.set(name, value));
    map
}

#[test]
fn endless_depths_cost_what_the_curve_says() {
    let folder = Folder::new();
    folder.save("a.ron", &endless(&[("endless.more_difficulty", 0.3), ("endless.more_rooms", 0.0)]));
    let results = simulated(&folder, "--depth 4 --runs 10 --report a.html");
    let depths = results["depths"].as_array().unwrap();
    assert_eq!(depths.iter().map(|depth| number(&depth["cleared"])).collect::<Vec<_>>(), [10.0; 4]);
    for (depth, target) in depths[1..].iter().zip([0.15, 0.45, 0.75]) {
        assert!((number(&depth["target"]) - target).abs() < 0.001);
        let [low, high] = [0, 1].map(|end| number(&depth["chambers"]["interval"][end]));
        assert!(high - low < 0.3 && (low - 0.05..high + 0.05).contains(&target), "{depth}");
    }
    assert!(String::from_utf8(folder.read("a.html")).unwrap().contains("Depth by depth"));
    let first_only = simulated(&folder, "--runs 10");
    assert_eq!(
        (&results["rooms"][0]["damage"], &results["rooms"][2]["damage"]),
        (&first_only["rooms"][0]["damage"], &first_only["rooms"][2]["damage"])
    );
}

#[test]
fn the_costs_that_come_with_the_game_are_those_that_bots_measure() {
    let folder = Folder::new();
    folder.save("a.ron", &endless(&[])).editor("balance a.ron --seed 2").exits(0).says("nothing to change");
}

#[test]
fn a_changed_enemy_takes_the_depths_off_their_curve_and_balancing_brings_them_back() {
    let (folder, check) = (Folder::new(), "simulate a.ron --depth 2 --runs 8 --target-tolerance 0.1");
    folder.save("a.ron", &endless(&[("enemy.shot_damage", 50.0), ("endless.first_difficulty", 0.3)]));
    folder.editor(check).exits(1).says("a chamber of depth 2");
    folder.editor("balance a.ron").exits(0).says("get new costs");
    folder.editor(check).exits(0);
}

#[test]
fn long_results_are_no_stuck_run_and_other_modes_have_no_depths() {
    let folder = Folder::new();
    folder.save("a.ron", &endless(&[("dungeon.results_seconds", 200.0), ("endless.first_rooms", 3.0)]));
    folder.editor("simulate a.ron --depth 2 --runs 1").exits(0).says("endless mode to depth 2");
    folder.editor("simulate a.ron --depth 2 --runs 1 --mode dungeon").exits(0).says("has no depths");
    folder.editor("simulate a.ron --depth 0").exits(2);
}

/// An open field, with these strips of floor south of it.
fn field(beyond: &[Rect]) -> Map {
    let mut map = Map::new(34, 40).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    for &floor in [Rect::new(Pos::new(2, 2), 30, 20)].iter().chain(beyond) {
        map.fill(floor, Tile::Floor);
    }
    map.details_mut().mode = Some("arena".to_owned());
    map
}

#[test]
fn an_open_arena_is_fair_and_all_used_and_its_players_soon_meet() {
    let folder = Folder::new();
    let contest = simulated(folder.save("a.ron", &field(&[])), "--runs 6")["contest"].take();
    let spawns = contest["spawns"].as_array().unwrap();
    assert_eq!(
        (spawns.len(), spawns.iter().map(|spawn| number(&spawn["starts"])).sum()),
        (9, 6.0 * 8.0 * 4.0)
    );
    assert!(spawns.iter().all(|spawn| spawn["fairness"] == "fair"), "{contest}");
    assert!(
        number(&contest["meeting_seconds"]) < 10.0 && number(&contest["unused"]["share"]) < 0.03,
        "{contest}"
    );
}

#[test]
fn a_far_cellar_is_a_bad_start_in_a_duel() {
    let (folder, cellar) = (Folder::new(), Rect::new(Pos::new(2, 30), 12, 8));
    // With no spawn, players appear on all floor, whether or not it leads anywhere.
    let mut map = field(&[cellar]);
    map.details_mut().rooms.entry(cellar.min).or_default().name = Some("<b>Cellar".to_owned());
    map.details_mut().rules.set("duel.opponents", 0.0);
    let contest =
        simulated(folder.save("a.ron", &map), "--mode duel --runs 12 --report a.html")["contest"].take();
    let spawns = contest["spawns"].as_array().unwrap();
    let spawn = spawns.iter().find(|spawn| spawn["name"] == "<b>Cellar").unwrap();
    assert_eq!(
        (&spawn["fairness"], &spawn["meeting_seconds"]),
        (&"handicapped".into(), &Value::Null),
        "{contest}"
    );
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    assert!(page.contains("handicapped spawn") && page.contains("&lt;b&gt;Cellar") && !page.contains("<b>"));
}

#[test]
fn ground_that_leads_nowhere_is_named_and_too_few_rounds_claim_nothing() {
    let (folder, dead_end) = (Folder::new(), Rect::new(Pos::new(3, 22), 2, 15));
    let mut map = field(&[dead_end]);
    map.details_mut().rules.set("duel.opponents", 0.0);
    let contest = simulated(folder.save("a.ron", &map), "--mode duel --runs 8")["contest"].take();
    let is_there = |patch: &Value| {
        dead_end.contains(Pos::new(number(&patch["tile"][0]) as i32, number(&patch["tile"][1]) as i32))
    };
    assert!(contest["unused"]["patches"].as_array().unwrap().iter().any(is_there), "{contest}");

    let mut vast = Map::new(300, 300).unwrap();
    vast.fill(vast.bounds().grown(-2), Tile::Floor);
    folder
        .save("a.ron", &vast)
        .editor("simulate a.ron --mode duel --runs 1")
        .exits(0)
        .says("too few to tell");
}

#[test]
fn a_new_dungeons_boss_lasts_about_as_long_against_three_as_against_one() {
    let folder = Folder::new();
    folder.editor("generate new.ron --seed 1 --rooms 3 --locks 1").exits(0);
    let mut map = Map::new(24, 24).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.set(Pos::new(4, 4), Tile::Spawn);
    map.set(Pos::new(12, 12), Tile::Boss);
    let speed_up = |map: &Map| {
        let ticks = |players| {
            number(&simulated(folder.save("a.ron", map), &format!("--runs 6 --players {players}"))["ticks"])
        };
        ticks(1) / ticks(3)
    };
    assert!(speed_up(&map) > 2.0);
    map.details_mut().rules = folder.load("new.ron").details().rules.clone();
    assert!((0.8..1.3).contains(&speed_up(&map)));
}
