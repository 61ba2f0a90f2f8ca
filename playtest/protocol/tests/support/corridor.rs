//! The map that the tests of the protocol and of real sessions play on.

use formats::{Map, Pos, Rect, RuleOverrides, Tile};
use level::{Level, ModeKind, Setup};
use sim::Input;

/// A long start room with the spawn at (4, 6), a door at (60, 6), and a chamber behind it.
pub(crate) fn corridor() -> Map {
    let mut map = Map::new(90, 13).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.fill(Rect::new(Pos::new(60, 2), 1, 9), Tile::Wall);
    map.set(Pos::new(60, 6), Tile::Door);
    map.set(Pos::new(4, 6), Tile::Spawn);
    map
}

pub(crate) fn level(map: Map, mode: ModeKind, rules: &str) -> Level {
    Level::playable(
        map,
        &Setup {
            mode: Some(mode),
            rules: RuleOverrides::from_ron(&format!("({rules})")).unwrap(),
            ..Setup::default()
        },
    )
    .unwrap()
}

pub(crate) fn dungeon() -> Level {
    level(corridor(), ModeKind::Dungeon, "")
}

pub(crate) fn walk(x: i8, y: i8) -> Input {
    Input { walk: [x, y], ..Input::default() }
}
