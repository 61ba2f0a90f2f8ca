//! Tilesets and themes.

use std::collections::BTreeSet;

use formats::{Map, Pos, Tile};
use level::kit::Kit;

use crate::{mistake, read};

const COLUMNS: u32 = 20;

fn with_themes(themes: &str) -> String {
    let tilesets = r#"{"cave": (image: "cave.png", size: 32), "ice": (image: "ice.png", size: 32)}"#;
    format!("(version: 1, tilesets: {tilesets},\nthemes: {{{themes}}})")
}

fn with_walls(wall: &str) -> Kit {
    read(&with_themes(&format!(r#""stone": (tileset: "cave", wall: {wall})"#)))
}

fn number(kit: &Kit, map: &Map, pos: Pos, roll: u32) -> u32 {
    kit.tile_art().class(Some(0), map.tile(pos)).unwrap().0.number_at(map, pos, roll, COLUMNS)
}

/// The tile that draws a wall, for each way that its neighbours can be walls.
fn numbers_of_every_wall(kit: &Kit) -> BTreeSet<u32> {
    let middle = Pos::new(1, 1);
    let number_with = |walls: u32| {
        let mut map = Map::from_rows(["...", ".#.", "..."]).unwrap();
        let chosen = (0..).zip(middle.surroundings()).filter(|&(bit, _)| walls >> bit & 1 == 1);
        chosen.for_each(|(_, pos)| map.set(pos, Tile::Wall));
        number(kit, &map, middle, 0)
    };
    (0..256).map(number_with).collect()
}

#[test]
fn tiles_are_found_past_the_margin_and_the_spacing() {
    let kit =
        read(r#"(version: 1, tilesets: {"cave": (image: "a.png", size: (24, 16), margin: 3, spacing: 2)})"#);
    let (tileset, image) = (&kit.tile_art().tilesets()[0], [79, 54]);
    assert_eq!(tileset.grid(image), [3, 2]);
    assert_eq!([0, 5, 6].map(|number| tileset.corner(number, image)), [Some([3, 3]), Some([55, 21]), None]);
    assert_eq!(tileset.corner(0, [2, 2]), None);
    assert_eq!(Vec::from_iter(kit.image_names()), ["a.png"]);
}

#[test]
fn columns_keep_the_numbers_in_a_wider_or_narrower_image() {
    let kit = read(r#"(version: 1, tilesets: {"cave": (image: "a.png", size: 8, columns: 4)})"#);
    let tileset = &kit.tile_art().tilesets()[0];
    assert_eq!([tileset.corner(5, [80, 80]), tileset.corner(3, [24, 80])], [Some([8, 8]), None]);
}

#[test]
fn a_set_of_pieces_fills_its_block() {
    let block = |width| (0..4).flat_map(move |row| (0..width).map(move |column| 3 + row * COLUMNS + column));
    assert_eq!(numbers_of_every_wall(&with_walls("(pieces: 16, at: 3)")), block(4).collect());
    let blank = 3 + COLUMNS + 10;
    let expected = block(12).filter(|&number| number != blank).collect();
    assert_eq!(numbers_of_every_wall(&with_walls("(pieces: 47, at: 3)")), expected);
    let listed = format!("(pieces: {:?})", Vec::from_iter(100..147));
    assert_eq!(numbers_of_every_wall(&with_walls(&listed)), (100..147).collect());
}

#[test]
fn a_solid_block_of_wall_is_drawn_as_the_templates_draw_it() {
    let map = Map::from_rows(["###", "###", "###"]).unwrap();
    let rows = |kit: Kit| [0, 1, 2].map(|y| [0, 1, 2].map(|x| number(&kit, &map, Pos::new(x, y), 0)));
    assert_eq!(rows(with_walls("(pieces: 16)")), [[1, 2, 3], [21, 22, 23], [41, 42, 43]]);
    assert_eq!(rows(with_walls("(pieces: 47)")), [[8, 10, 11], [28, 49, 51], [68, 69, 71]]);
    assert_eq!(rows(with_walls("(pieces: 47, joins: [void])")), [[49; 3]; 3]);
}

#[test]
fn variants_are_chosen_by_their_weights() {
    let (kit, map) = (with_walls("{7: 6, 9: 3, 2: 1}"), Map::from_rows(["#"]).unwrap());
    let count = |wanted| (0..1000).filter(|&roll| number(&kit, &map, Pos::ZERO, roll) == wanted).count();
    assert_eq!([7, 9, 2].map(count), [600, 300, 100]);
}

#[test]
fn a_theme_takes_what_it_leaves_out_from_its_like_and_then_from_the_default() {
    let themes = r#""stone": (tileset: "cave", wall: 1, door: (at: 2, tileset: "cave")),
        "frost": (like: "Stone", tileset: "ice"), "rug": (tileset: "ice", floor: 3)"#;
    let kit = read(&with_themes(themes).replace("themes:", "default_theme: stone, themes:"));
    let tilesets_of = |theme| {
        let own = kit.tile_art().theme_index(theme);
        [Tile::Wall, Tile::InnerWall, Tile::Door, Tile::Floor]
            .map(|tile| Some(kit.tile_art().class(own, tile)?.1))
    };
    assert_eq!(tilesets_of("frost"), [Some(1), Some(1), Some(0), None]);
    assert_eq!(tilesets_of("rug"), [Some(0), Some(0), Some(0), Some(1)]);
}

#[test]
fn a_mistake_gives_its_place_and_what_was_meant() {
    for (theme, expected) in [
        ("(tileset: \"cav\")", "2:25: there is no tileset `cav`; did you mean `cave`?"),
        ("(tileset: ice, flor: 1)", "2:30: there is no field `flor`; did you mean `floor`?"),
        ("(floor: 1)", "2:15: `tileset` is missing here"),
        ("(like: a)", "2:22: there is no earlier theme `a`"),
        (
            "(tileset: ice, wall: (pieces: 48))",
            "2:45: expected 16, 47, or a list of so many tiles, but found `48`",
        ),
        ("(tileset: ice, wall: (pieces: [1, 2]))", "2:45: this lists 2 pieces, and not 16 or 47"),
        ("(tileset: ice, floor: {1: 0})", "2:41: expected a whole number from 1 to 10000, but found `0`"),
        ("(tileset: ice, floor: [])", "2:37: expected from 1 to 64 tiles, but found `[]`"),
    ] {
        assert_eq!(mistake(&with_themes(&format!("\"a\": {theme}"))), expected);
    }
    let with_tilesets = |tilesets: &str| mistake(&format!("(version: 1, tilesets: {{{tilesets}}})"));
    assert!(with_tilesets(r#""a": "a.png""#).ends_with(r#"write `(image: "a.png", size: 32)`"#));
    assert!(with_tilesets(r#""a b": ()"#).starts_with("1:25: a tileset's name"));
    let many: String = (0..65).map(|number| format!("\"{number}\": (image: \"a.png\", size: 1),")).collect();
    assert!(with_tilesets(&many).ends_with("a kit can have at most 64 tilesets"));
}
