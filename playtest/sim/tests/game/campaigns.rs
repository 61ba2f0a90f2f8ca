//! Exits, the maps that they lead to, and starting in a given state.

use std::sync::Arc;

use formats::{Map, Object};
use glam::Vec2;
use level::ModeKind;
use sim::{Campaign, CampaignMap, Game, GameCommand, GameEvent};

use crate::scene::*;
use crate::table::*;

fn legend() -> [(char, Object); 6] {
    [
        ('x', a("exit").with("to", "next.ron")),
        ('h', a("chest").with("gives", "health").with("amount", 20.0)),
        ('t', a("chest").with("amount", 5.0)),
        ('k', a("key")),
        ('L', a("lock")),
        ('e', a("enemy")),
    ]
}

fn has_won(table: &Table) -> bool {
    table.events.contains(&GameEvent::Won)
}

fn use_at(table: &mut Table, x: i32) {
    table.put(ANN, x, 3);
    table.press_use(ANN, Vec2::Y);
}

fn linked(first: Map, second: Map) -> Table {
    let mut table = Table::dungeon(first, "dungeon: (results_seconds: 1)");
    let first = CampaignMap { level: Arc::clone(table.game.level()), exits: [("next.ron".into(), 1)].into() };
    let second = CampaignMap { level: level(second, ModeKind::Dungeon, ""), exits: Default::default() };
    table.game.apply(GameCommand::Campaign(Campaign::new(vec![first, second])));
    table
}

#[test]
fn with_no_boss_the_exit_wins_and_the_last_fight_does_not() {
    let mut table = Table::dungeon(strip("S.e.x", &legend()), DUMMIES);
    use_at(&mut table, 7);
    table.clear(4, 3);
    assert!(!has_won(&table));
    use_at(&mut table, 7);
    assert!(has_won(&table));
}

#[test]
fn exits_open_when_the_boss_dies() {
    let mut table = Table::dungeon(strip("Sx+..B", &legend()), DUMMIES);
    use_at(&mut table, 4);
    table.clear(6, 3);
    table.wait(200);
    assert!(!has_won(&table) && table.boss().is_none());
    use_at(&mut table, 4);
    assert!(has_won(&table));
}

#[test]
fn the_boss_s_death_wins_if_no_exit_can_be_reached() {
    let mut table = Table::dungeon(strip("xLS.+..B", &legend()), DUMMIES);
    table.clear(8, 3);
    table.wait(60);
    assert!(has_won(&table));
}

#[test]
fn the_party_takes_its_upgrades_and_score_to_the_next_map_and_leaves_its_keys() {
    let mut table = linked(strip("Sk.h.t.x", &legend()), strip("..S.L.x", &legend()));
    table.join(BEN);
    table.run(ANN, 1);
    [6, 8, 10].into_iter().for_each(|x| use_at(&mut table, x));
    assert_eq!((table.game.map_index(), table.score(ANN), table.hud(BEN).health), (1, 5, 120.0));
    assert_eq!((table.run(ANN, 1), has_won(&table)), (6, false));

    use_at(&mut table, 9);
    table.wait(601);
    assert!(has_won(&table) && table.game.is_at_home() && !table.is_flagged("k"));
    assert_eq!((table.game.map_index(), table.score(ANN), table.hud(BEN).health), (0, 0, 100.0));
}

#[test]
fn a_game_starts_and_restarts_with_the_flags_that_it_was_given() {
    let level = level(strip("kh#S.L.", &legend()), ModeKind::Dungeon, "");
    let flags = ["k", "h"].into_iter().filter_map(|id| level.layout.things().with_id(id)).collect();
    let mut table = Table { game: Game::new(level, 1), events: Vec::new() };
    table.game.apply(GameCommand::StartWith(flags));
    table.join(ANN);
    for _ in 0..2 {
        assert!(!table.is_flagged("L"));
        assert_eq!((table.run(ANN, 1), table.hud(ANN).health), (9, 120.0));
        table.game.apply(GameCommand::Restart);
    }
}
