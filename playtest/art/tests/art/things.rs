//! How placed things look.

use std::collections::HashSet;

use art::{Art, Sprite, key_look, thing_cells};
use formats::{Map, Object, Pos, Tile};
use level::kit::{Kit, KitSource};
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
        let cells =
            thing_cells(&Kit::built_in(), &things_of([object(&kind.name)]), ThingIndex(0), ThingFlags::NONE);
        let is_drawn = |cell| Art::built_in().cell(cell).pixels().any(|pixel| pixel[3] > 0);
        assert!(!cells.is_empty() && cells.iter().all(|&(cell, _)| is_drawn(cell)), "{}", kind.name);
    }
}

#[test]
fn whatever_play_can_change_looks_different_afterwards() {
    let flags = ThingFlags::from_iter([ThingIndex(0)]);
    for kind in ["key", "lock", "gate", "switch", "lever", "crate", "potion", "chest"] {
        let things = things_of([object(kind)]);
        let cells = |flags| thing_cells(&Kit::built_in(), &things, ThingIndex(0), flags);
        assert_ne!(cells(&flags), cells(ThingFlags::NONE), "{kind}");
    }
}

#[test]
fn a_pit_has_no_rim_towards_another() {
    let things = things_of([object("pit"), Object::new("pit", Pos::new(5, 4))]);
    let pixels =
        Art::built_in().cell(thing_cells(&Kit::built_in(), &things, ThingIndex(0), ThingFlags::NONE)[0].0);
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

#[test]
fn a_kind_with_an_icon_shows_it_and_once_used_its_used_frames_or_else_goes_or_fades() {
    let text = r#"(version: 1, objects: {
        "urn": (behaves_as: "crate", icon: (image: "tiles.png", size: 16, idle: [3], used: [4])),
        "gem": (behaves_as: "key", icon: "crown"),
        "rune": (behaves_as: "lever", icon: "fire"),
    })"#;
    let images = [("tiles.png".to_owned(), include_bytes!("../../../../assets/tiles.png").as_slice().into())];
    let kit =
        std::sync::Arc::new(Kit::read(KitSource { text: text.to_owned(), images: images.into() }).unwrap());
    let shown = |kind: &str, flags: &ThingFlags| {
        let mut map = formats::Map::from_rows(["..."]).unwrap();
        map.details_mut().add_object(formats::Object::new(kind, formats::Pos::ZERO));
        let level = level::Level::new(map, level::ModeKind::Dungeon, level::Rules::of(kit.clone()));
        thing_cells(&kit, level.layout.things(), ThingIndex(0), flags)
    };
    let (fresh, used) = (ThingFlags::NONE, &ThingFlags::from_iter([ThingIndex(0)]));
    assert_eq!([fresh, used].map(|flags| shown("urn", flags)[0].0.corner), [[48, 0], [64, 0]]);
    assert_eq!((shown("gem", fresh)[0].0, shown("gem", used).len()), (Sprite::Crown.frame(0), 0));
    assert!(shown("rune", used)[0].1[3] < shown("rune", fresh)[0].1[3]);
}
