//! Spikes and turrets.

use glam::Vec2;
use level::things::Rhythm;
use sim::things::spikes_at;
use sim::{GameEvent, Role};

use crate::scene::*;
use crate::table::*;

#[test]
fn spikes_wound_only_while_they_are_shown_up() {
    let spikes = a("spikes").with("period", 2.0).with("phase", 0.5).with("damage", 7.0);
    let mut table = Table::dungeon(strip("S^.", &[('^', spikes)]), "");
    table.put(ANN, 4, 3);
    let mut wounded_at = Vec::new();
    for _ in 0..300 {
        table.wait(1);
        let is_wounded = table.game.events().iter().any(|event| matches!(event, GameEvent::Hurt { .. }));
        wounded_at.extend(is_wounded.then_some(table.game.tick()));
    }
    assert_eq!((wounded_at, table.hud(ANN).health), (vec![30, 150, 270], 79.0));
    let state = |tick| spikes_at(Rhythm { period: 2.0, phase: 0.5 }, tick, &table.game.level().rules);
    assert_eq!(
        [29, 30, 77, 78].map(|tick| (state(tick).is_up, state(tick).changes_in.unwrap())),
        [(false, 1), (true, 48), (true, 1), (false, 72)]
    );
}

#[test]
fn spikes_with_no_period_wound_a_walk_and_spare_a_slide() {
    let mut table = Table::dungeon(strip("S.^^..", &[('^', a("spikes").with("period", 0.0))]), "");
    table.slide(ANN, Vec2::X * 5.0);
    assert_eq!((table.tile(ANN).x, table.hud(ANN).health), (8, 100.0));
    table.run(ANN, -1);
    assert_eq!(table.hud(ANN).health, 85.0);
}

#[test]
fn a_turret_in_a_wall_hits_only_what_is_on_its_line() {
    let map =
        scene(&["########", "T....S.#", "#......#", "########"], &[('T', a("turret").with("period", 1.0))]);
    let mut table = Table::dungeon(map, "");
    table.join(BEN);
    table.put(BEN, 5, 4);
    table.wait(175);
    assert_eq!([ANN, BEN].map(|player| table.hud(player).health), [80.0, 100.0]);
}

#[test]
fn a_turret_rests_while_nobody_is_near() {
    let row = format!("S{}T...", ".".repeat(40));
    let mut table = Table::dungeon(strip(&row, &[('T', a("turret").with("period", 0.2))]), "");
    table.wait(60);
    assert_eq!(table.all(Role::Hazard).len(), 0);
    table.put(ANN, 30, 3);
    table.wait(15);
    assert_eq!(table.all(Role::Hazard).len(), 1);
}

#[test]
fn a_crate_is_cover_from_a_turret_until_the_bolts_have_broken_it() {
    let legend = [('T', a("turret").with("period", 1.0)), ('c', a("crate").with("health", 30.0))];
    let mut table = Table::dungeon(strip("Tc.S", &legend), "");
    table.wait(230);
    assert_eq!((table.is_flagged("c"), table.hud(ANN).health), (true, 100.0));
    table.wait(60);
    assert_eq!(table.hud(ANN).health, 90.0);
}
