//! Themes and art layers, drawn from a kit's tilesets.

use std::io::Cursor;

use art::{Art, Renderer, RoomThemes, TileStyle, has_torch, tile_color, tile_resolution};
use formats::{ArtLayer, ArtTile, Flips, Map, Pos, Rect, Tile, Transform};
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use level::kit::{Kit, KitSource};

use crate::kit_images::png;

const SIDE: u32 = 32;

/// `cave` has tiles whose pixels say where in its image they are. `glass` is half clear blue, and then wholly clear.
fn art_with(more: &str) -> Art {
    let mut glass = Cursor::new(Vec::new());
    let pixel = |x, _| if x < 8 { Rgba([0, 0, 255, 128]) } else { Rgba([255, 255, 255, 0]) };
    RgbaImage::from_fn(16, 8, pixel).write_to(&mut glass, ImageFormat::Png).unwrap();
    let tilesets = r#"{"cave": (image: "cave.png", size: 32, margin: 1, spacing: 2),
        "glass": (image: "glass.png", size: 8), "lost": (image: "lost.png", size: 8)}"#;
    let text = format!("(version: 1, tilesets: {tilesets}, {more})");
    let images = [("cave.png", png(136, 68)), ("glass.png", glass.into_inner())];
    let images = images.map(|(name, file)| (name.to_owned(), file.into())).into();
    Art::built_in().with_kit(&Kit::read(KitSource { text, images }).unwrap())
}

fn drawn(art: &Art, map: &Map) -> RgbaImage {
    Renderer::new(art, TileStyle::Art, SIDE).draw(map, map.bounds())
}

/// Which tile of `cave` shows at each place of a row, going by its top left pixel.
fn numbers_in_row(image: &RgbaImage, y: u32) -> String {
    let number = |x: u32| match image[(x * SIDE, y * SIDE)].0 {
        [left, top, 0, _] => (left / 34 + 4 * (top / 34)).to_string(),
        _ => "-".to_owned(),
    };
    (0..image.width() / SIDE).map(number).collect()
}

fn painted(mut map: Map, tiles: &[(&str, u32)]) -> Map {
    for &(tileset, number) in tiles {
        let mut layer = ArtLayer::new(tileset);
        layer.cells.set(Pos::ZERO, ArtTile::new(tileset, number));
        map.layers_mut().push(layer);
    }
    map
}

fn one_floor() -> Map {
    Map::from_rows(["."]).unwrap()
}

#[test]
fn a_tile_of_32_pixels_is_drawn_pixel_for_pixel() {
    let art = art_with("");
    assert_eq!(tile_resolution(art.tile_art()), 32);
    let expected = RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba([x as u8 + 69, y as u8 + 35, 0, 255]));
    assert!(drawn(&art, &painted(one_floor(), &[("cave", 6)])) == expected);
}

#[test]
fn a_turned_map_gives_the_turned_picture() {
    let art = art_with("");
    for bits in 0..8 {
        let mut map = painted(one_floor(), &[("cave", 1)]);
        let tile = ArtTile::new("cave", 1).map(|tile| tile.with_flips(Flips::from_bits(bits)));
        map.layers_mut()[0].cells.set(Pos::ZERO, tile);
        let picture = drawn(&art, &map);
        assert!(drawn(&art, &map.turned(Transform::CLOCKWISE)) == imageops::rotate90(&picture));
        assert!(drawn(&art, &map.turned(Transform::FLIP_UP_DOWN)) == imageops::flip_vertical(&picture));
    }
}

#[test]
fn layers_blend_in_order_unless_hidden_or_flat() {
    let (art, mut map) = (art_with(""), painted(one_floor(), &[("cave", 0), ("glass", 0)]));
    assert_eq!(drawn(&art, &map)[(19, 9)], Rgba([10, 5, 128, 255]));
    let from_afar =
        Renderer::new(&art, TileStyle::Art, 1).draw_from_afar(&map, Rect::new(Pos::ZERO, 2, 2), 2);
    assert_eq!(from_afar[(0, 0)], Rgba([8, 8, 128, 255]));
    let flat = Renderer::new(&art, TileStyle::Flat, 4).draw(&map, map.bounds());
    assert_eq!(flat[(0, 0)], tile_color(TileStyle::Flat, Tile::Floor));
    map.layers_mut()[1].is_hidden = true;
    assert_eq!(drawn(&art, &map)[(19, 9)], Rgba([20, 10, 0, 255]));
    assert!(drawn(&art, &painted(one_floor(), &[("glass", 1)])) == drawn(&art, &one_floor()));
}

#[test]
fn whatever_is_missing_is_one_placeholder_over_the_built_in_tile() {
    let art = art_with("");
    let placeholder = drawn(&art, &painted(one_floor(), &[("unheard-of", 0)]));
    assert!(placeholder != drawn(&art, &one_floor()));
    for tile in [("lost", 0), ("cave", 8), ("cave", ArtTile::MAX_NUMBER)] {
        assert!(drawn(&art, &painted(one_floor(), &[tile])) == placeholder, "{tile:?}");
    }
    let themed = art_with(r#"themes: {"a": (tileset: lost, floor: 0)}, default_theme: a"#);
    assert!(drawn(&themed, &one_floor()) == placeholder);
}

#[test]
fn a_rooms_theme_covers_its_floor_and_what_is_beside_it() {
    let themes = r#"themes: {"stone": (tileset: cave, floor: 0, wall: 1, door: 2), "moss": (tileset: cave, floor: 4, wall: 5)}"#;
    let mut map =
        Map::from_rows(["", " ########## ", " #.%.+..#.# ", " #...#..#.# ", " ########## ", ""]).unwrap();
    map.details_mut().rooms.entry(Pos::new(2, 3)).or_default().theme = Some("Moss".to_owned());
    map.details_mut().rooms.entry(Pos::new(9, 3)).or_default().theme = Some("unheard-of".to_owned());
    let image = drawn(&art_with(&format!("{themes}, default_theme: stone")), &map);
    assert_eq!([1, 2].map(|y| numbers_in_row(&image, y)), ["-5555111111-", "-5454200101-"]);

    let art = art_with(themes);
    assert_eq!(numbers_in_row(&drawn(&art, &map), 2), "-5454-------");
    let is_lit = |art: &Art| has_torch(&map, Pos::new(6, 1), art, &RoomThemes::of(&map, art.tile_art()));
    assert!(is_lit(&art) && !is_lit(&art_with(&format!("{themes}, default_theme: stone"))));
}

#[test]
fn a_torch_under_an_art_layer_gives_no_light() {
    let (art, torch) = (art_with(""), Pos::new(6, 1));
    let mut map = Map::from_rows(["", " ########## ", " #........# ", " ########## ", ""]).unwrap();
    let is_lit = |map: &Map| has_torch(map, torch, &art, &RoomThemes::of(map, art.tile_art()));
    assert!(is_lit(&map));
    let mut layer = formats::ArtLayer::new("Walls");
    layer.cells.set(torch, formats::ArtTile::new("cave", 0));
    map.layers_mut().push(layer);
    assert!(!is_lit(&map));
}
