use level::ModeKind;
use level::grid::tile_at;
use sim::creature::Creature;
use sim::modes::duel::{order_attacks, pick_creature};
use sim::status::{BattlePhase, BattleVerdict, DuelStatus};
use sim::{GameCommand, PlayerId, Role, Status};

use crate::table::*;

const REVEAL_TICKS: u32 = 5 * 60 + 150;

fn enter(table: &mut Table, player: PlayerId) {
    table.join(player);
    table.game.apply(GameCommand::Choose(player, pick_creature(Creature::Cinderpup)));
    table.game.publish();
}

fn duel(side: i32, rules: &str) -> Table {
    let mut table = Table::new(hall(side, side), ModeKind::Duel, rules);
    enter(&mut table, ANN);
    enter(&mut table, BEN);
    table
}

/// Ann and Ben, both with fire, fire, fire, water and earth, face to face.
fn battle() -> Table {
    let mut table = duel(40, "duel: (opponents: 0)");
    table.put(ANN, 10, 10);
    table.put(BEN, 11, 11);
    table.wait(1);
    table
}

fn hud(table: &Table, player: PlayerId) -> DuelStatus {
    let Status::Duel(status) = table.status(player) else { panic!("not in a duel") };
    status
}

fn phase(table: &Table, player: PlayerId) -> Option<BattlePhase> {
    hud(table, player).battle.map(|battle| battle.phase)
}

fn order(table: &mut Table, player: PlayerId, picks: [u8; 5]) {
    table.game.apply(GameCommand::Choose(player, order_attacks(picks)));
    table.wait(1);
}

#[test]
fn a_player_is_not_in_the_world_until_it_has_picked_a_creature() {
    let mut table = Table::new(hall(40, 40), ModeKind::Duel, "");
    let start = table.pos(ANN);
    table.hold(ANN, walk(1, 0), 10);
    assert_eq!((table.all(Role::Player).len(), table.pos(ANN)), (0, start));
    for creature in [Creature::Magmole, Creature::Tidewing] {
        table.game.apply(GameCommand::Choose(ANN, pick_creature(creature)));
    }
    table.wait(1);
    assert_eq!(Creature::of(&table.all(Role::Player)[0]), Some(Creature::Magmole));
}

#[test]
fn cpus_come_with_the_first_human_stay_while_any_does_and_are_then_made_anew() {
    let mut table = duel(60, "");
    let places = |table: &Table| table.all(Role::Opponent).iter().map(|cpu| cpu.pos).collect::<Vec<_>>();
    let first = places(&table);
    table.game.apply(GameCommand::Join { player: PlayerId(9), is_human: false });
    table.game.apply(GameCommand::Leave(ANN));
    table.wait(60);
    assert_eq!((first.len(), places(&table)), (6, first.clone()));
    table.game.apply(GameCommand::Leave(BEN));
    table.wait(1);
    assert_eq!(places(&table), []);
    table.join(ANN);
    assert!(places(&table).len() == 6 && places(&table) != first);
}

#[test]
fn a_player_appears_a_fifth_of_the_map_from_everyone_or_is_told_otherwise() {
    let mut table = duel(50, "");
    let mut warned = 0;
    for player in (3..40).map(PlayerId) {
        enter(&mut table, player);
        let others = table.game.entities().iter().filter(|other| other.id != player.into());
        let gap = others.map(|other| other.pos.distance(table.pos(player))).fold(f32::MAX, f32::min);
        assert_eq!(gap < 10.0, hud(&table, player).appeared_in_danger);
        warned += u32::from(gap < 10.0);
    }
    assert!((1..37).contains(&warned));
}

#[test]
fn an_order_stays_secret_until_both_have_chosen() {
    let seen_by_ben = |picks| {
        let mut table = battle();
        order(&mut table, ANN, picks);
        (table.status(BEN), table.game.entities().to_vec())
    };
    assert_eq!(seen_by_ben([0, 1, 2, 3, 4]), seen_by_ben([4, 3, 2, 1, 0]));
}

#[test]
fn most_rounds_won_takes_the_battle_and_equal_rounds_draw() {
    // Against fire, fire, fire, water, earth.
    for (picks, wanted) in [
        ([3, 0, 1, 4, 2], BattleVerdict::Won),
        ([4, 0, 1, 2, 3], BattleVerdict::Lost),
        ([0, 1, 2, 3, 4], BattleVerdict::Draw),
    ] {
        let mut table = battle();
        order(&mut table, ANN, [0, 0, 0, 0, 0]);
        order(&mut table, ANN, picks);
        order(&mut table, BEN, [0, 1, 2, 3, 4]);
        assert!(
            matches!(phase(&table, ANN), Some(BattlePhase::Revealing { verdict, .. }) if verdict == wanted),
            "{picks:?}"
        );
        table.wait(REVEAL_TICKS);
        assert_eq!(
            (table.score(ANN), table.score(BEN)),
            ((wanted == BattleVerdict::Won).into(), (wanted == BattleVerdict::Lost).into())
        );
    }
}

#[test]
fn leaving_or_not_choosing_in_twenty_seconds_forfeits() {
    let mut table = battle();
    table.game.apply(GameCommand::Leave(BEN));
    assert!(matches!(phase(&table, ANN), Some(BattlePhase::Forfeited { verdict: BattleVerdict::Won, .. })));
    table.wait(150);
    assert_eq!((phase(&table, ANN), table.score(ANN)), (None, 1));

    let mut table = battle();
    order(&mut table, BEN, [0, 1, 2, 3, 4]);
    table.wait(1198);
    assert!(matches!(phase(&table, ANN), Some(BattlePhase::Ordering { rival_is_ready: true, .. })));
    table.wait(1);
    assert!(matches!(phase(&table, ANN), Some(BattlePhase::Forfeited { verdict: BattleVerdict::Lost, .. })));
}

#[test]
fn after_a_battle_nobody_is_challenged_for_five_seconds_nor_by_the_rival_until_they_part() {
    let mut table = battle();
    [ANN, BEN].into_iter().for_each(|player| order(&mut table, player, [0, 1, 2, 3, 4]));
    table.wait(REVEAL_TICKS + 600);
    assert_eq!(phase(&table, ANN), None);
    table.put(ANN, 20, 20);
    table.wait(1);
    table.put(ANN, 10, 10);
    table.wait(1);
    [ANN, BEN].into_iter().for_each(|player| order(&mut table, player, [0, 1, 2, 3, 4]));
    assert!(phase(&table, ANN).is_some());
    table.wait(REVEAL_TICKS);
    enter(&mut table, PlayerId(3));
    table.put(PlayerId(3), 9, 10);
    table.wait(299);
    assert_eq!(phase(&table, ANN), None);
    table.wait(1);
    assert_eq!(hud(&table, ANN).battle.unwrap().rival, PlayerId(3).into());
}

#[test]
fn of_two_who_reach_one_cpu_in_the_same_tick_the_nearer_battles_it() {
    let mut table = duel(60, "duel: (opponents: 1)");
    let cpu = table.all(Role::Opponent)[0];
    let post = tile_at(cpu.pos);
    table.edit(|map| map.fill(formats::Rect::spanning(post, post).grown(1), formats::Tile::Floor));
    table.put(ANN, post.x - 1, post.y - 1);
    table.put(BEN, post.x + 1, post.y);
    table.wait(1);
    assert_eq!(
        (hud(&table, ANN).battle, hud(&table, BEN).battle.map(|battle| battle.rival)),
        (None, Some(cpu.id))
    );
    order(&mut table, BEN, [0, 1, 2, 3, 4]);
    assert!(matches!(phase(&table, BEN), Some(BattlePhase::Revealing { .. })), "a CPU chooses by itself");
}

#[test]
fn a_cramped_map_is_reported() {
    assert!(sim::modes::lack_of_space(&level(hall(10, 10), ModeKind::Duel, "")).is_some());
    assert_eq!(sim::modes::lack_of_space(&level(hall(30, 30), ModeKind::Duel, "")), None);
}
