//! What is counted as people's visits in a recording.

use formats::{EnemyKind, Map, Object, Pos};
use sim::people::{Visit, visits};
use sim::recording::{Recorder, Recording};
use sim::{Cheat, GameCommand, GameEvent, Input, PlayerId};

use crate::table::*;

/// A table whose play is recorded.
struct Session {
    table: Table,
    recorder: Recorder,
}

impl Session {
    fn new(map: Map, rules: &str) -> Session {
        let mut session = Session { table: Table::dungeon(map, rules), recorder: Recorder::default() };
        session.recorder.level(session.table.game.level(), None);
        session.recorder.joined(ANN, "Ann");
        session
    }

    fn in_a_fight(rules: &str) -> Session {
        let mut session = Session::new(manned(three_rooms(), EnemyKind::Skeleton, 2), rules);
        session.table.put(ANN, 20, 10);
        session
    }

    fn hold(&mut self, input: Input, ticks: u32) {
        for _ in 0..ticks {
            self.table.hold(ANN, input, 1);
            self.recorder.observe(&self.table.game);
        }
    }

    fn wait(&mut self, ticks: u32) {
        self.hold(Input::default(), ticks);
    }

    fn win(&mut self) {
        self.table.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
        self.wait(120);
    }

    fn damage_to(&self, victim: PlayerId) -> f32 {
        let damage = |event: &GameEvent| match *event {
            GameEvent::Hurt { player, damage, .. } if player == victim => damage,
            _ => 0.0,
        };
        self.table.events.iter().map(damage).sum()
    }

    fn visits(&mut self) -> Vec<Visit> {
        visits(&Recording::decode(self.recorder.chunk().encode()).unwrap())
    }
}

#[test]
fn a_fight_is_one_visit_through_deaths_and_edits_elsewhere_and_costs_what_people_lost() {
    let mut session = Session::in_a_fight("player: (health: 30, respawn_seconds: 1)");
    session.wait(600);
    assert!(session.table.hud(ANN).deaths > 0);
    session.table.edit(|map| map.set(Pos::new(40, 4), formats::Tile::InnerWall));
    session.recorder.level(session.table.game.level(), Some(Pos::ZERO));
    session.table.put(ANN, 20, 10);
    session.wait(30);
    session.win();
    let [visit] = &session.visits()[..] else { panic!("not one visit") };
    assert!(visit.is_a_won_fight);
    assert_near(visit.conduct.cost, session.damage_to(ANN) / 30.0, 0.001);
}

#[test]
fn a_teammate_makes_the_party_larger_but_its_wounds_are_not_a_persons() {
    let mut session = Session::in_a_fight("player: (health: 1000)");
    session.table.join(BEN);
    session.recorder.joined(BEN, &sim::text::teammate_name(1));
    session.table.put(BEN, 25, 10);
    session.wait(600);
    session.win();
    let [visit] = &session.visits()[..] else { panic!("not one visit") };
    assert!(session.damage_to(BEN) > 0.0 && visit.trial.lineup().players == 2);
    assert_near(visit.conduct.cost, session.damage_to(ANN) / 1000.0, 0.001);
}

#[test]
fn a_fight_that_is_left_counts_only_if_somebody_died_and_a_shielded_hosts_never() {
    let mut glimpse = Session::in_a_fight("");
    glimpse.wait(60);
    assert!(glimpse.visits().is_empty());

    let mut defeat = Session::in_a_fight("player: (health: 10)");
    defeat.wait(600);
    assert!(
        matches!(&defeat.visits()[..], [Visit { is_a_won_fight: false, conduct, .. }] if conduct.cost == 1.0)
    );

    let mut shielded = Session::in_a_fight("");
    shielded.table.game.apply(GameCommand::Cheat(ANN, Cheat::Invulnerable(true)));
    shielded.wait(60);
    shielded.win();
    assert!(shielded.visits().is_empty());
}

#[test]
fn a_room_of_traps_is_visited_at_each_crossing() {
    let mut map = manned(three_rooms(), EnemyKind::Skeleton, 0);
    map.details_mut()
        .add_object(Object::new("spikes", Pos::new(14, 10)).with("period", 0.0).with("damage", 10.0));
    let mut session = Session::new(map, "");
    for way in [1, -1, 1, -1] {
        session.hold(walk(way, 0), 120);
    }
    let visits = session.visits();
    assert_eq!(visits.len(), 2);
    assert!(session.damage_to(ANN) > 0.0 && !visits[0].is_a_won_fight);
    assert_near(visits[0].conduct.cost + visits[1].conduct.cost, session.damage_to(ANN) / 100.0, 0.001);
}

#[test]
fn wounds_from_before_a_restart_are_not_those_of_the_next_visit() {
    let mut session = Session::in_a_fight("player: (health: 1000)");
    session.wait(300);
    assert!(session.damage_to(ANN) > 0.0);
    session.table.game.apply(GameCommand::Restart);
    session.wait(30);
    session.table.put(ANN, 20, 10);
    session.wait(12);
    session.win();
    assert!(matches!(&session.visits()[..], [visit] if visit.conduct.cost == 0.0));
}
