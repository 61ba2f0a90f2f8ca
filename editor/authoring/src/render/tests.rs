//! What the pictures of small maps show.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim::layout::{Layout, RoomKind};

use super::*;

fn map(rows: &[&str]) -> Map {
    Map::from_rows(rows).unwrap()
}

fn any_map() -> impl Strategy<Value = Map> {
    let tile = prop_oneof![Just(Tile::Wall), Just(Tile::Void), proptest::sample::select(&Tile::ALL[..])];
    proptest::collection::vec(tile, 9 * 7)
        .prop_map(|tiles| Map::from_fn(9, 7, |pos| tiles[(pos.x * 7 + pos.y) as usize]).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn redrawing_an_edit_and_its_neighbours_gives_the_whole_new_picture(mut map in any_map(), x in 0..9, y in 0..7, id in 0..8usize) {
        let renderer = Renderer::new(&Art::built_in(), Style::Art, 4);
        let mut image = renderer.draw(&map, map.bounds());
        map.set(Pos::new(x, y), Tile::ALL[id]);
        let dirty = Rect::new(Pos::new(x, y), 1, 1).grown(1);
        imageops::replace(&mut image, &renderer.draw(&map, dirty), (x as i64 - 1) * 4, (y as i64 - 1) * 4);
        prop_assert!(image == renderer.draw(&map, map.bounds()));
    }

    #[test]
    fn an_overview_of_an_overhanging_area_matches_the_map_padded_with_void(map in any_map(), x in -5..9, y in -5..9, step in 1..5u32) {
        let area = Rect::new(Pos::new(x, y), 11, 10);
        let padded = map.reframed(area).unwrap();
        prop_assert!(overview(&map, area, step, Style::Flat) == overview(&padded, padded.bounds(), step, Style::Flat));
    }
}

#[test]
fn x_runs_to_the_right_and_y_down() {
    let map = map(&["#.S", "+  "]);
    let image = Renderer::new(&Art::built_in(), Style::Flat, 2).draw(&map, map.bounds());
    assert_eq!(image.dimensions(), (6, 4));
    assert_eq!(image[(5, 1)], tile_color(Style::Flat, Tile::Spawn));
    assert_eq!(image[(1, 3)], tile_color(Style::Flat, Tile::Door));
}

#[test]
fn a_wall_has_an_outline_only_where_it_ends() {
    let map = map(&["##", "##"]);
    let image = Renderer::new(&Art::built_in(), Style::Art, 16).draw(&map, map.bounds());
    let outline = image[(0, 3)];
    let outlined: Vec<u32> = (0..32).filter(|&x| image[(x, 3)] == outline).collect();
    assert_eq!(outlined, [0, 31]);
}

#[test]
fn every_tile_looks_different_in_both_styles() {
    for style in [Style::Art, Style::Flat] {
        let swatches = Tile::ALL.map(|tile| swatch(&Art::built_in(), style, tile).into_raw());
        assert_eq!(std::collections::HashSet::from(swatches).len(), 8);
    }
}

#[test]
fn thin_walls_and_the_spawn_survive_zooming_out() {
    let map = map(&["...#....", "........", "......S#"]);
    let image = overview(&map, map.bounds(), 4, Style::Art);
    let shown: Vec<_> = image.pixels().copied().collect();
    assert_eq!(shown, [Tile::Wall, Tile::Spawn].map(|tile| tile_color(Style::Art, tile)));
}

#[test]
fn a_picture_past_the_limit_is_refused_with_the_scale_that_fits() {
    let map = Map::new(4096, 4096).unwrap();
    let refusal =
        |scale| Picture::new(&map, map.bounds(), &Art::built_in(), Style::Art, scale).err().unwrap();
    assert!(refusal(3).to_string().ends_with("the largest scale that fits is 2"));
    assert!(matches!(refusal(0), PictureError::Scale(0)));
    assert!(matches!(refusal(65), PictureError::Scale(65)));
}

#[test]
fn the_rooms_overlay_tints_each_floor_by_its_kind_and_leaves_walls_alone() {
    let map = map(&["", " #######", " #S.+.B#", " #######", "         "]);
    let mut picture = Picture::new(&map, map.bounds(), &Art::built_in(), Style::Flat, 1).unwrap();
    picture.show_rooms(&Layout::of(&map));
    let image = picture.into_image();
    let tinted = |kind| colors::mix(tile_color(Style::Flat, Tile::Floor), room_tint(kind), 0.3);
    assert_eq!([image[(3, 2)], image[(5, 2)]], [RoomKind::Start, RoomKind::Boss].map(tinted));
    assert_eq!(image[(3, 1)], tile_color(Style::Flat, Tile::Wall));
}

#[test]
fn heat_grows_brighter_all_the_way() {
    let brightness = |step: u8| image::Pixel::to_luma(&heat(f32::from(step) / 10.0))[0];
    assert!((0..10).all(|step| brightness(step) < brightness(step + 1)));
}

#[test]
fn content_bounds_leave_out_the_void() {
    assert_eq!(content_bounds(&map(&["", "   #", " .   ", ""])), Rect::new(Pos::new(1, 1), 3, 2));
}

/// The tiles that `mark` changes in a flat picture of the map.
fn marked(map: &Map, mark: impl FnOnce(&mut Picture, &sim::Level)) -> Vec<Pos> {
    const SCALE: u32 = 16;
    let plain = || Picture::new(map, map.bounds(), &Art::built_in(), Style::Flat, SCALE).unwrap();
    let mut picture = plain();
    mark(&mut picture, &sim::Level::lenient(map.clone(), &sim::Setup::default()).0);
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
        expected = sim::combat::wave(level, sim::layout::RoomId(1), 7, 0);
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
