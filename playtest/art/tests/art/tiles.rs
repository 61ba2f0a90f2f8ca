//! What the tiles of small maps look like.

use art::{Art, Renderer, TileStyle, overview, swatch, tile_color};
use formats::{Map, Pos, Rect, Tile};
use image::imageops;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn any_map() -> impl Strategy<Value = Map> {
    let tile = prop_oneof![Just(Tile::Wall), Just(Tile::Void), proptest::sample::select(&Tile::ALL[..])];
    proptest::collection::vec(tile, 9 * 7)
        .prop_map(|tiles| Map::from_fn(9, 7, |pos| tiles[(pos.x * 7 + pos.y) as usize]).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn redrawing_an_edit_and_its_neighbours_gives_the_whole_new_picture(mut map in any_map(), x in 0..9, y in 0..7, id in 0..8usize) {
        let mut renderer = Renderer::new(&Art::built_in(), TileStyle::Art, 4);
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
        prop_assert!(overview(&map, area, step, TileStyle::Flat) == overview(&padded, padded.bounds(), step, TileStyle::Flat));
    }
}

#[test]
fn x_runs_to_the_right_and_y_down() {
    let map = Map::from_rows(["#.S", "+  "]).unwrap();
    let image = Renderer::new(&Art::built_in(), TileStyle::Flat, 2).draw(&map, map.bounds());
    assert_eq!(image.dimensions(), (6, 4));
    assert_eq!(image[(5, 1)], tile_color(TileStyle::Flat, Tile::Spawn));
    assert_eq!(image[(1, 3)], tile_color(TileStyle::Flat, Tile::Door));
}

#[test]
fn a_wall_has_an_outline_only_where_it_ends() {
    let map = Map::from_rows(["##", "##"]).unwrap();
    let image = Renderer::new(&Art::built_in(), TileStyle::Art, 16).draw(&map, map.bounds());
    let outline = image[(0, 3)];
    let outlined: Vec<u32> = (0..32).filter(|&x| image[(x, 3)] == outline).collect();
    assert_eq!(outlined, [0, 31]);
}

#[test]
fn every_tile_looks_different_in_both_styles() {
    for style in [TileStyle::Art, TileStyle::Flat] {
        let swatches = Tile::ALL.map(|tile| swatch(&Art::built_in(), style, tile).into_raw());
        assert_eq!(std::collections::HashSet::from(swatches).len(), 8);
    }
}

#[test]
fn thin_walls_and_the_spawn_survive_zooming_out() {
    let map = Map::from_rows(["...#....", "........", "......S#"]).unwrap();
    let image = overview(&map, map.bounds(), 4, TileStyle::Art);
    let shown: Vec<_> = image.pixels().copied().collect();
    assert_eq!(shown, [Tile::Wall, Tile::Spawn].map(|tile| tile_color(TileStyle::Art, tile)));
}
