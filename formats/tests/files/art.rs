//! Art layers: in files, in patches, and as a map is turned and resized.

use formats::{
    ArtLayer, ArtTile, ErrorKind, Flips, Format, Map, Patch, Pos, Rect, SaveOptions, Tile, Transform,
};
use proptest::prelude::*;

use crate::{assert_refused, decode, encode, fixture_text, resaved, seeded};

const FIXTURE: &str = "version-2-art.ron";

fn painted() -> Map {
    decode(fixture_text(FIXTURE), Format::Ron).unwrap().into_map()
}

fn cell(map: &Map, layer: usize, x: i32, y: i32) -> String {
    map.layers()[layer].cells.get(Pos::new(x, y)).map_or(".".to_owned(), |tile| tile.to_string())
}

/// Large enough to cross blocks, with layers whose names often meet those of another such map.
fn any_painted_map() -> impl Strategy<Value = Map> {
    let stroke = ((0..70, 0..70, 1..40, 1..6), 0..3usize, 0..4u32, 0..8u32);
    let layer = (any::<[bool; 2]>(), prop::collection::vec(stroke, 0..6));
    let names = Just(vec!["Ground", "Props", "Décor", "Roof"]).prop_shuffle();
    (1..70, 1..70, names, prop::collection::vec(layer, 0..4)).prop_map(|(width, height, names, layers)| {
        let mut map = Map::new(width, height).unwrap();
        for (name, (flags, strokes)) in names.into_iter().zip(layers) {
            let mut layer = ArtLayer::new(name);
            [layer.is_hidden, layer.is_locked] = flags;
            for ((x, y, width, height), tileset, number, flips) in strokes {
                let tile = ArtTile::new(["cave", "7", "forêt.2"][tileset], number).unwrap();
                let area = Rect::new(Pos::new(x, y), width, height).intersection(map.bounds());
                layer.cells.paint(area, |_| Some(tile.with_flips(Flips::from_bits(flips))));
            }
            map.layers_mut().push(layer);
        }
        map
    })
}

#[test]
fn the_fixture_reads_as_written_and_is_written_as_it_reads() {
    let map = painted();
    let cells = [(1, 2), (3, 2), (9, 2), (10, 2), (4, 3), (5, 3), (7, 3)].map(|(x, y)| cell(&map, 0, x, y));
    assert_eq!(cells, [".", "cave: 5h", "cave: 7", ".", "cave: 0dh", "props: 12", "cave: 3dhv"]);
    assert!(map.layers()[0].is_locked && map.layers()[1].is_hidden);
    assert_eq!(map.layers()[0].cells.bounds(), Rect::new(Pos::new(2, 2), 8, 2));
    assert_eq!(map.details().rooms[&Pos::new(2, 2)].theme.as_deref(), Some("moss"));
    assert_eq!(String::from_utf8(encode(&map, Format::Ron)).unwrap(), fixture_text(FIXTURE));
}

#[test]
fn other_formats_say_that_they_would_lose_the_art() {
    let error = formats::encode(&painted(), Format::Npy, &SaveOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Lossy);
    assert!(error.message().ends_with("1 room theme, 2 art layers"), "{error}");
}

#[test]
fn painting_changes_one_line_of_a_file_laid_out_by_hand() {
    let by_hand = fixture_text(FIXTURE).replace("7*4\",", "7 7 7 7\", // the ledge").replace('\n', "\r\n");
    let saved = resaved(&by_hand, Format::Ron, |map| {
        map.layers_mut()[1].cells.set(Pos::ZERO, ArtTile::new("moss", 2));
    });
    assert_eq!(String::from_utf8(saved.unwrap()).unwrap(), by_hand.replace("props: 1\"", "moss: 2\""));
}

#[test]
fn a_bad_row_is_refused_at_the_word_at_fault() {
    let with_row = |row: &str| fixture_text(FIXTURE).replace("cave: . . 4 5h 6v . 7*4", row);
    for (row, cause, column) in [
        ("cave: 1 2x", "\"2x\" is not a cell", 26),
        (". 4", "name the tileset", 20),
        ("cave: . 4*12", "outside the map", 26),
        ("cave: 4*99999999999999999999999", "is not a cell", 24),
        ("cave: 131072", "numbered up to 131071", 24),
        ("a/b: 1", "a tileset's name", 18),
    ] {
        assert_eq!(assert_refused(with_row(row), Format::Ron, cause).line_and_column(), Some((22, column)));
    }
    assert_refused(with_row("\", \""), Format::Ron, "has 7 rows, and the map only 6");
    assert_refused(fixture_text(FIXTURE).replace("Sketch \\\"B\\\"", "Ground"), Format::Ron, "both named");
}

#[test]
fn a_larger_map_may_have_fewer_layers() {
    let error = painted().reframed(Rect::new(Pos::ZERO, 8192, 8192)).unwrap_err();
    assert_eq!(error.message(), "2 art layers are too many; the limit on a 8192 × 8192 map is 1");
    let layers: String = (0..33).map(|number| format!("(name: \"{number}\"),")).collect();
    assert_refused(format!("(version: 2, tiles: [\"#\"], layers: [{layers}])"), Format::Ron, "is 32");
}

#[test]
fn a_tile_turns_with_its_map_as_tiled_would_turn_it() {
    let turned = painted().turned(Transform::CLOCKWISE);
    assert_eq!([cell(&turned, 0, 3, 2), cell(&turned, 0, 2, 4)], ["cave: 4dh", "cave: 0hv"]);
}

#[test]
fn a_patch_holds_only_the_cells_that_change_and_knows_when_those_have() {
    let mut map = Map::new(256, 256).unwrap();
    let mut layer = ArtLayer::new("Ground");
    layer.cells.paint(map.bounds(), |pos| ArtTile::new("cave", (pos.x + pos.y) as u32));
    let bare = map.clone();
    map.layers_mut().push(layer);
    assert!(Patch::between(&bare, &map, Pos::ZERO).memory() > 256 * 256 * 8);

    let dabbed = |map: &Map, x: i32| {
        let mut map = map.clone();
        map.layers_mut()[0].cells.set(Pos::new(x, 9), None);
        map
    };
    let mut renamed = dabbed(&map, 5);
    renamed.layers_mut()[0].name = "Soil".to_owned();
    assert!(Patch::between(&map, &renamed, Pos::ZERO).memory() < 1000);

    let (patch, mut other) = (Patch::between(&map, &dabbed(&map, 5), Pos::ZERO), dabbed(&map, 6));
    other.set(Pos::ZERO, Tile::Wall);
    patch.apply(&mut other).unwrap();
    assert_eq!(other.layers(), dabbed(&dabbed(&map, 5), 6).layers());
    assert_eq!(patch.apply(&mut other).unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn a_cell_can_be_painted_from_ever_more_tilesets() {
    let mut layer = ArtLayer::new("Ground");
    layer.cells.set(Pos::new(1, 1), ArtTile::new("first", 1));
    for number in 0..4200 {
        layer.cells.set(Pos::ZERO, ArtTile::new(&format!("set{number}"), 2));
    }
    let tiles: Vec<_> = layer.cells.tiles().map(|(_, tile)| tile.to_string()).collect();
    assert_eq!(tiles, ["set4199: 2", "first: 1"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_art_comes_back_from_its_file(map in any_painted_map()) {
        prop_assert_eq!(decode(encode(&map, Format::Ron), Format::Ron).unwrap().into_map(), map);
    }

    #[test]
    fn a_patch_leads_from_any_art_to_any_other_and_back(
        before in any_painted_map(), after in any_painted_map(), (x, y) in (-40..40, -40..40), moves in any::<bool>(),
    ) {
        let patch = Patch::between(&before, &after, if moves { Pos::new(x, y) } else { Pos::ZERO });
        let mut map = before.clone();
        patch.apply(&mut map).unwrap();
        prop_assert_eq!(&map, &after);
        patch.inverse().apply(&mut map).unwrap();
        prop_assert_eq!(map, before);
    }

    #[test]
    fn art_stays_on_its_tiles_in_any_frame(map in any_painted_map(), (x, y) in (-40..40, -40..40)) {
        let frame = Rect::new(Pos::new(x, y), 50, 45);
        let framed = map.reframed(frame).unwrap();
        for (old, new) in map.layers().iter().zip(framed.layers()) {
            prop_assert!(frame.positions().all(|pos| old.cells.get(pos) == new.cells.get(pos - frame.min)));
            prop_assert_eq!(new.cells.count(), old.cells.tiles_in(frame).count());
        }
    }

    #[test]
    fn turns_of_art_add_up(map in any_painted_map()) {
        let [first, second] = [Transform::CLOCKWISE, Transform::FLIP_UP_DOWN];
        prop_assert_eq!(map.turned(first).turned(second), map.turned(first.then(second)));
        prop_assert_eq!(map.turned(first).turned(Transform::ANTICLOCKWISE), map);
    }
}

#[test]
fn a_layer_or_a_theme_alone_makes_a_map_version_2() {
    let is_version_2 = |map: &Map| encode(map, Format::Ron).starts_with(b"(\n    version: 2,");
    let [plain, mut layered, mut themed] = [(); 3].map(|()| Map::new(3, 3).unwrap());
    layered.layers_mut().push(ArtLayer::new("Ground"));
    themed.details_mut().rooms.entry(Pos::new(1, 1)).or_default().theme = Some("moss".to_owned());
    assert_eq!([&plain, &layered, &themed].map(is_version_2), [false, true, true]);
}
