//! Art layers and themes in the packed level that sessions send and recordings keep, and in live edits.

use formats::{ArtLayer, ArtTile, Flips, Map, Pos, Rect};
use glam::Vec2;
use level::{Level, Setup};
use sim::packed::PackedLevel;
use sim::{Input, Weapon};

use crate::table::{ANN, DUMMIES, Table, three_rooms};

fn packed(map: &Map, earlier: Option<(&Map, Pos)>) -> Vec<u8> {
    rmp_serde::to_vec(&PackedLevel::of(&Level::lenient(map.clone(), &Setup::default()).0, earlier)).unwrap()
}

fn unpacked(bytes: &[u8], earlier: Option<&Map>) -> Option<Map> {
    rmp_serde::from_slice::<PackedLevel>(bytes).ok()?.unpack_map(earlier).ok()
}

fn painted(side: i32) -> Map {
    let mut map = Map::new(side, side).unwrap();
    for name in ["Ground", "Props"] {
        let mut layer = ArtLayer::new(name);
        layer.cells.paint(map.bounds().grown(-1), |Pos { x, y }| {
            let tile = ArtTile::new(["cave", name][y as usize % 2], (x * y) as u32)?;
            Some(tile.with_flips(Flips::from_bits(x as u32)))
        });
        map.layers_mut().push(layer);
    }
    map.layers_mut()[1].is_hidden = true;
    map.details_mut().rooms.entry(Pos::new(3, 3)).or_default().theme = Some("moss".to_owned());
    map
}

#[test]
fn art_arrives_whole_and_an_edit_carries_only_its_blocks() {
    let (map, shift) = (painted(200), Pos::new(7, -3));
    let whole = packed(&map, None);
    assert_eq!(unpacked(&whole, None).as_ref(), Some(&map));

    let mut edited = map.reframed(Rect::new(-shift, 210, 190)).unwrap();
    edited.layers_mut().reverse();
    edited.layers_mut()[0].name = "Things".to_owned();
    edited.layers_mut()[1].cells.set(Pos::new(50, 50), None);
    let change = packed(&edited, Some((&map, shift)));
    assert_eq!(unpacked(&change, Some(&map)), Some(edited));
    assert!(change.len() < whole.len() / 20, "{} of {} bytes", change.len(), whole.len());
}

#[test]
fn damaged_art_is_refused_or_stays_on_the_map() {
    let bytes = packed(&painted(6), None);
    let damaged =
        (0..bytes.len()).flat_map(|index| [1, 0x40].map(|flip| (index, flip))).map(|(index, flip)| {
            let mut bytes = bytes.clone();
            bytes[index] ^= flip;
            unpacked(&bytes, None)
        });
    let accepted: Vec<_> = damaged.flatten().collect();
    assert!(accepted.len() < 2 * bytes.len());
    for map in accepted {
        assert!(map.layers().iter().all(|layer| map.bounds().union(layer.cells.bounds()) == map.bounds()));
    }
}

#[test]
fn painting_during_a_game_leaves_a_boomerang_in_the_air() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.hold(ANN, Input { weapon: Weapon::Boomerang, aim: Vec2::Y, attack: true, ..Input::default() }, 1);
    table.hold(ANN, Input::default(), 2);
    table.edit(|map| *map.layers_mut() = painted(9).layers().to_vec());
    assert_eq!((table.game.level().map.layers().len(), table.hud(ANN).has_boomerang), (2, false));
    table.edit(|map| map.details_mut().name = Some("Any other edit".to_owned()));
    assert!(table.hud(ANN).has_boomerang);
}
