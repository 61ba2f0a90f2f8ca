//! Objects over the network.

use std::sync::Arc;

use formats::{Map, Object, Pos, Rect, Tile, Value};
use glam::Vec2;
use level::ModeKind;
use protocol::hub::HostOrder;
use sim::bots::{Bot, Persona};
use sim::{GameEvent, Input, Role};

use crate::corridor::{level, walk};
use crate::scene::{a, strip, targets};
use crate::wire::{Link, Wire};

const LOSSY: Link = Link { delay_ticks: 6, jitter_ticks: 3, loss: 0.1, duplication: 0.1 };

fn legend() -> Vec<(char, Object)> {
    vec![
        ('k', a("key")),
        ('L', a("lock")),
        ('s', a("switch").with("targets", targets("G"))),
        ('l', a("lever").with("targets", targets("G"))),
        ('G', a("gate")),
        ('>', a("one-way").with("towards", "east")),
        ('_', a("pit")),
        ('c', a("crate")),
        ('t', a("teleporter").with("to", "k")),
        ('x', a("exit")),
    ]
}

fn joined(map: Map) -> (Wire, usize) {
    let mut wire = Wire::new(level(map, ModeKind::Dungeon, ""), 8);
    let me = wire.join(LOSSY);
    wire.run(60);
    (wire, me)
}

#[test]
fn no_barrier_needs_a_correction_whether_it_opens_or_holds() {
    for (row, east, west) in
        [("S..kL..L..", 9, 3), ("S..sG.._..", 9, 3), ("S...>..G..", 9, 8), ("S...c..", 6, 3)]
    {
        let (mut wire, me) = joined(strip(row, &legend()));
        for (keys, column) in [(walk(1, 0), east), (walk(-1, 0), west)] {
            wire.ends[me].input = keys;
            wire.run(150);
            assert_eq!((wire.frame(me).pos.x as i32, wire.true_pos(me).x as i32), (column, column), "{row}");
        }
        assert_eq!(wire.frame(me).net.corrections, 0, "{row}");
    }
}

#[test]
fn objects_and_their_flags_reach_everyone_through_edits_latecomers_too() {
    let mut map = strip("S.kL.sG.c.", &legend());
    let (mut wire, early) = joined(map.clone());
    wire.ends[early].input = walk(1, 0);
    wire.run(120);
    map = map.reframed(Rect::new(Pos::new(-3, 0), 30, 7)).unwrap();
    let odd_fields = Value::List(vec![true.into(), 0.25.into(), "é".into()]);
    map.details_mut()
        .objects
        .insert("A".into(), Object::new("torch", Pos::new(-4, 90)).with("odd", odd_fields));
    map.details_mut().objects.remove("c");
    let edited = Arc::new(level(map.clone(), ModeKind::Dungeon, ""));
    wire.hub.control(HostOrder::Edit { level: edited, shift: Pos::new(3, 0) });
    let late = wire.join(LOSSY);
    wire.run(60);
    for client in [early, late] {
        let frame = wire.frame(client);
        let ids: Vec<_> =
            frame.progress.flags.iter().map(|thing| &frame.level.layout.things()[thing].id).collect();
        assert_eq!(ids, ["G", "L", "k", "s"]);
        assert_eq!(frame.level.map, map);
        assert!(frame.pos.x > 12.0);
    }
}

#[test]
fn a_bot_solves_a_puzzle_from_the_far_end_of_a_lossy_link() {
    for persona in Persona::ALL {
        let (mut wire, me) = joined(strip("S.l.G.c.t#.k.L.>.x", &legend()));
        let mut bot = Bot::new(persona, 1);
        let has_won = (0..3600).any(|_| {
            let end = &mut wire.ends[me];
            end.input = bot.decide(&end.replica.sight().unwrap()).input;
            wire.run(1);
            wire.hub.game().events().contains(&GameEvent::Won)
        });
        assert!(has_won, "{persona}");
    }
}

/// A hall of 100 by 60 tiles with 2,000 objects, of which 200 are turrets and 1,200 can be broken or taken.
fn crowded_hall() -> Map {
    let mut map = Map::new(104, 64).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.set(Pos::new(3, 30), Tile::Spawn);
    let kinds = ["crate", "spikes", "key", "turret", "sign", "crate", "spikes", "potion", "chest", "crate"];
    let tiles = map.bounds().grown(-2).positions().filter(|tile| (tile.x + tile.y) % 3 == 1);
    for (number, tile) in tiles.enumerate() {
        let object = Object::new(kinds[number % kinds.len()], tile)
            .with("phase", (number % 17) as f64 / 8.0)
            .with("towards", ["east", "south", "west", "north"][number / 10 % 4]);
        map.details_mut().objects.insert(format!("{:06x}", number * 7919), object);
    }
    map
}

#[test]
fn a_player_among_2000_objects_gets_under_8_kb_a_second_with_the_level_counted_in() {
    const SECONDS: usize = 30;
    let map = crowded_hall();
    assert_eq!(map.details().objects.len(), 2000);
    let mut wire = Wire::new(level(map, ModeKind::Dungeon, "player: (health: 100000)"), 8);
    let me = wire.join(LOSSY);
    for turn in 0..2 * SECONDS {
        let keys = walk(1, [0, 1, 0, -1][turn % 4]);
        wire.ends[me].input = Input { attack: true, aim: Vec2::X, weapon: sim::Weapon::Sword, ..keys };
        wire.run(30);
    }
    let (frame, end) = (wire.frame(me), &wire.ends[me]);
    let bolts = frame.entities.iter().filter(|entity| entity.role == Role::Hazard).count();
    let per_second = (end.snapshot_bytes + end.message_bytes) / SECONDS;
    println!("{per_second} bytes a second, {} in messages, with {bolts} bolts in view", end.message_bytes);
    assert!(bolts > 10 && frame.progress.flags.iter().count() > 50);
    assert!(per_second < 8000, "{per_second}");
}
