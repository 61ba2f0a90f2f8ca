//! How placed things look.

use std::collections::HashSet;

use art::{Art, Sprite, key_look, thing_cells};
use formats::{Map, Object, Pos, Tile};
use level::kit::Kit;
use level::layout::Layout;
use level::things::{ThingFlags, ThingIndex, Things};

/// The objects keep their order as things.
fn things_of(objects: impl IntoIterator<Item = Object>) -> Things {
    let mut map = Map::from_fn(9, 9, |_| Tile::Floor).unwrap();
    for (number, object) in objects.into_iter().enumerate() {
        map.details_mut().objects.insert(format!("{number:03}"), object);
    }
    Layout::of(&map).things().clone()
}

fn object(kind: &str) -> Object {
    Object::new(kind, Pos::new(4, 4))
}

fn keys(names: &[&str]) -> Things {
    things_of(names.iter().map(|&name| object("key").with("name", name)))
}

#[test]
fn every_kind_has_an_icon_of_its_own_and_is_drawn() {
    let mut icons = HashSet::from([Sprite::of_object_kind("dragon").frame(0)]);
    for kind in Kit::built_in().kinds().iter() {
        assert!(icons.insert(Sprite::of_object_kind(&kind.name).frame(0)), "{}", kind.name);
        let cells = thing_cells(&things_of([object(&kind.name)]), ThingIndex(0), ThingFlags::NONE);
        let is_drawn = |cell| Art::built_in().cell(cell).pixels().any(|pixel| pixel[3] > 0);
        assert!(!cells.is_empty() && cells.iter().all(|&(cell, _)| is_drawn(cell)), "{}", kind.name);
    }
}

#[test]
fn whatever_play_can_change_looks_different_afterwards() {
    let flags = ThingFlags::from_iter([ThingIndex(0)]);
    for kind in ["key", "lock", "gate", "switch", "lever", "crate", "potion", "chest"] {
        let things = things_of([object(kind)]);
        let cells = |flags| thing_cells(&things, ThingIndex(0), flags);
        assert_ne!(cells(&flags), cells(ThingFlags::NONE), "{kind}");
    }
}

#[test]
fn a_pit_has_no_rim_towards_another() {
    let things = things_of([object("pit"), Object::new("pit", Pos::new(5, 4))]);
    let pixels = Art::built_in().cell(thing_cells(&things, ThingIndex(0), ThingFlags::NONE)[0].0);
    let depths = pixels[(8, 11)];
    assert!(pixels[(15, 11)] == depths && pixels[(0, 11)] != depths);
}

#[test]
fn a_name_with_a_colour_in_it_gets_that_colour_whatever_else_is_on_the_map() {
    let things = keys(&["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "red", "red tower"]);
    let (red, tower) = (key_look(&things, " Red"), key_look(&things, "red tower"));
    let [r, g, b, _] = red.color.0;
    assert!(r / 2 > g && r / 2 > b);
    assert!(tower.color == red.color && tower.symbol != red.symbol);
}

#[test]
fn twelve_names_differ_in_symbol_and_a_hundred_in_look() {
    let looks = |count: u32| {
        let names: Vec<_> = (0..count).map(|number| format!("cell {number}")).collect();
        let things = keys(&names.iter().map(String::as_str).collect::<Vec<_>>());
        names.iter().map(|name| key_look(&things, name)).collect::<Vec<_>>()
    };
    let symbols: HashSet<_> = looks(12).iter().map(|look| look.symbol.frame(0)).collect();
    let pairs: HashSet<_> = looks(100).iter().map(|look| (look.color, look.symbol.frame(0))).collect();
    assert_eq!((symbols.len(), pairs.len()), (12, 100));
}
