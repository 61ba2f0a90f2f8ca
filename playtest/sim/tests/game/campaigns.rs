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

/// Each map's exits lead to the next.
fn chain(maps: &[(&str, &Map)]) -> Campaign {
    let linked = |(next, &(name, map)): (usize, &(&str, &Map))| CampaignMap {
        name: name.to_owned(),
        level: level(map.clone(), ModeKind::Dungeon, ""),
        exits: [("next.ron".into(), next)].into(),
    };
    Campaign::new((1..).zip(maps).map(linked).collect())
}

fn linked(first: Map, second: Map) -> Table {
    let campaign = chain(&[("first", &first), ("second", &second)]);
    let mut table = Table::dungeon(first, "dungeon: (results_seconds: 1)");
    table.game.apply(GameCommand::Campaign(campaign));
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

#[test]
fn a_campaign_that_is_loaded_again_changes_the_map_in_play_and_where_its_exits_lead() {
    let [hall, cellar, wider_cellar, crypt] =
        ["S.x", "S..x", "S..x..", "S...x"].map(|row| strip(row, &legend()));
    let mut table = linked(hall.clone(), cellar.clone());
    use_at(&mut table, 5);
    let mut campaign = chain(&[("first", &hall), ("second", &cellar)]);
    let mut reload = |table: &mut Table, maps: &[(&str, &Map)]| {
        campaign = campaign.updated(&chain(maps));
        table.game.apply(GameCommand::Campaign(campaign.clone()));
    };

    reload(&mut table, &[("first", &hall), ("third", &crypt), ("second", &wider_cellar)]);
    let in_play = Arc::clone(table.game.level());
    assert_eq!((table.game.map_index(), &in_play.map), (1, &wider_cellar));
    reload(&mut table, &[("first", &hall), ("second", &wider_cellar), ("third", &crypt)]);
    reload(&mut table, &[]);
    assert!(Arc::ptr_eq(&in_play, table.game.level()));
    use_at(&mut table, 6);
    assert_eq!(table.game.level().map, crypt);

    table.game.apply(GameCommand::Restart);
    use_at(&mut table, 5);
    assert!(has_won(&table) && table.game.is_at_home());
}
