//! Live edits below the host's map in endless mode.

use std::sync::Arc;

use formats::Pos;
use level::ModeKind;
use protocol::hub::HostOrder;

use crate::corridor::{level, walk};
use crate::scene::{a, strip};
use crate::wire::{Link, Wire};

#[test]
fn new_numbers_reach_a_client_further_down_and_the_hosts_growing_map_does_not_move_it() {
    let map = strip("S.x", &[('x', a("exit"))]);
    let mut wire = Wire::new(level(map.clone(), ModeKind::Endless, "dungeon: (results_seconds: 1)"), 8);
    let me = wire.join(Link { delay_ticks: 3, jitter_ticks: 0, loss: 0.0, duplication: 0.0 });
    wire.run(60);
    for tick in 0..40 {
        wire.ends[me].input = sim::Input { interact: tick % 2 == 0, ..walk(1, 0) };
        wire.run(1);
    }
    wire.ends[me].input = walk(0, 0);
    wire.run(180);
    assert_eq!(wire.hub.game().depth(), 2);
    let before = wire.frame(me);

    let edited = Arc::new(level(map, ModeKind::Endless, "bow: (damage: 33)"));
    wire.hub.control(HostOrder::Edit { level: edited, shift: Pos::new(5, 0) });
    wire.run(60);
    let after = wire.frame(me);
    assert_eq!((after.level.rules.bow.damage, &after.level.map), (33.0, &before.level.map));
    assert!(after.pos.distance(before.pos) < 0.01);
}
