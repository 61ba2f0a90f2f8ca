//! People's figures, fitted bots, an arena's results, and the numbers of a new map.

use formats::Rect;
use sim::bots::Reflexes;

use super::play_test::{chapel, recorded};
use super::*;

#[test]
fn recordings_give_a_room_its_human_figure_and_the_bots_can_be_fitted_to_them() {
    let home = Home::new();
    formats::save(&chapel(), home.path("a.ron")).unwrap();
    let (bytes, _) = recorded(&chapel(), Reflexes { reaction: 26, aim_error_degrees: 20 }, 5);
    std::fs::write(home.path("a.dfrec"), bytes).unwrap();
    let mut window = home.open(&[&home.path("a.ron")]);
    window.drop_file(home.path("a.dfrec"));
    window.wait_for("Back to editing");
    window.click("Back to editing");
    window.wait_for(", 5 visits");
    assert!(window.shows("not calibrated against people"));

    window.click("Fit the bots to them");
    window.wait_for("fitted to 5 fights");
    assert!(!window.shows("not calibrated against people"));
    window.click("Rusher");
    assert!(window.shows("not calibrated against people"));

    window.drag(&[(14, 4)]);
    window.wait_for("5 earlier visits");
    window.click("Forget them");
    assert!(!window.shows("earlier visits"));
}

#[test]
fn an_arena_says_whether_its_spawns_are_fair_and_when_players_meet() {
    let (home, mut map) = (Home::new(), Map::new(20, 20).unwrap());
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(Rect::new(Pos::new(2, 2), 16, 16), Tile::Floor);
    map.details_mut().mode = Some("arena".to_owned());
    formats::save(&map, home.path("a.ron")).unwrap();
    let mut window = home.open(&[&home.path("a.ron")]);
    window.click("Play-test");
    window.wait_for("Half of the players meet another after 0:0");
    assert!(window.shows("spawn area") && !window.shows("Cleared"));
}

#[test]
fn a_new_maps_fights_scale_with_the_party_and_an_opened_ones_do_not() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    assert!(window.bench().map().details().rules.is_empty());
    window.press(Modifiers::COMMAND, Key::N);
    assert!(window.bench().map().details().rules.get("enemy.health_per_player").unwrap() > 0.0);
    assert!(!window.bench().document().is_modified());
}
