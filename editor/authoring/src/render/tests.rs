//! What the pictures of small maps show.

use art::{Art, TileStyle, tile_color};
use formats::{Map, Pos, Rect, Tile};
use level::layout::{Layout, RoomKind};

use super::*;

fn map(rows: &[&str]) -> Map {
    Map::from_rows(rows).unwrap()
}

#[test]
fn a_picture_past_the_limit_is_refused_with_the_scale_that_fits() {
    let map = Map::new(4096, 4096).unwrap();
    let refusal =
        |scale| Picture::new(&map, map.bounds(), &Art::built_in(), TileStyle::Art, scale).err().unwrap();
    assert!(refusal(3).to_string().ends_with("the largest scale that fits is 2"));
    assert!(matches!(refusal(0), PictureError::Scale(0)));
    assert!(matches!(refusal(65), PictureError::Scale(65)));
}

#[test]
fn the_rooms_overlay_tints_each_floor_by_its_kind_and_leaves_walls_alone() {
    let map = map(&["", " #######", " #S.+.B#", " #######", "         "]);
    let mut picture = Picture::new(&map, map.bounds(), &Art::built_in(), TileStyle::Flat, 1).unwrap();
    picture.show_rooms(&Layout::of(&map));
    let image = picture.into_image();
    let tinted = |kind| colors::mix(tile_color(TileStyle::Flat, Tile::Floor), room_tint(kind), 0.3);
    assert_eq!([image[(3, 2)], image[(5, 2)]], [RoomKind::Start, RoomKind::Boss].map(tinted));
    assert_eq!(image[(3, 1)], tile_color(TileStyle::Flat, Tile::Wall));
}

#[test]
fn heat_grows_brighter_all_the_way() {
    let brightness = |step: u8| image::Pixel::to_luma(&heat(f32::from(step) / 10.0))[0];
    assert!((0..10).all(|step| brightness(step) < brightness(step + 1)));
}

/// The tiles that `mark` changes in a flat picture of the map.
fn marked(map: &Map, mark: impl FnOnce(&mut Picture, &level::Level)) -> Vec<Pos> {
    const SCALE: u32 = 16;
    let plain = || Picture::new(map, map.bounds(), &Art::built_in(), TileStyle::Flat, SCALE).unwrap();
    let mut picture = plain();
    mark(&mut picture, &level::Level::lenient(map.clone(), &level::Setup::default()).0);
    let (before, after) = (plain().into_image(), picture.into_image());
    let middle = |pos: &Pos| (pos.x as u32 * SCALE + SCALE / 2, pos.y as u32 * SCALE + SCALE / 2);
    map.bounds().positions().filter(|pos| before[middle(pos)] != after[middle(pos)]).collect()
}

#[test]
fn the_path_overlay_marks_the_way_between_the_spawn_and_the_boss() {
    let map = map(&["", " #####", " #S#B#", " #...#", " #####", "       "]);
    let way = marked(&map, |picture, level| picture.show_path(&level.layout));
    assert_eq!(way, [2, 3, 4].map(|x| Pos::new(x, 3)));
}

#[test]
fn the_enemies_overlay_shows_them_where_the_game_puts_them() {
    let mut map = Map::new(16, 16).unwrap();
    map.fill(Rect::new(Pos::new(2, 2), 12, 12), Tile::Floor);
    let mut expected = Vec::new();
    let shown = marked(&map, |picture, level| {
        picture.show_enemies(level, 7);
        expected = sim::combat::wave(level, level::layout::RoomId(1), 7, 0);
    });
    assert_eq!(shown, [expected[0].tile]);
}

#[test]
fn the_problems_overlay_marks_a_leak() {
    let map = map(&["", "", " #####", " #S..#", " ### #", "       ", ""]);
    let shown = marked(&map, |picture, level| {
        picture.show_problems(&crate::validation::Validator::default().check(level));
    });
    assert!(shown.contains(&Pos::new(4, 3)) && !shown.contains(&Pos::new(3, 3)), "{shown:?}");
}
