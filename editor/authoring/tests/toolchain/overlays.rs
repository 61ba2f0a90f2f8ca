//! What overlays draw, and what a picture makes of it.

use art::{Art, Sprite, TileStyle};
use authoring::analysis::{Analysis, AnalysisOptions};
use authoring::drawing::{Drawing, Shape};
use authoring::overlays::{self, Extent, Medium, OverlayInput};
use authoring::render::{Picture, paint};
use formats::{Map, Object, Pos, Rect, Tile};
use level::grid::tile_at;
use level::kit::enemies::SpeciesId;
use level::layout::RoomId;

const SCALE: u32 = 16;
const SEED: u64 = 7;

fn drawn(map: &Map, overlay: &str, medium: Medium) -> (Drawing, Analysis) {
    let is_chosen = |name: &str| name == overlay;
    let options =
        AnalysisOptions { seed: SEED, extras: overlays::extras_for(is_chosen), ..Default::default() };
    let analysis = Analysis::of(map.clone(), &options);
    let extent = Extent { area: map.bounds(), points_per_tile: SCALE as f32, medium };
    (overlays::draw(&OverlayInput::new(&analysis, extent), is_chosen), analysis)
}

/// The tiles whose middles a drawing changes in a flat picture of the map.
fn marked(map: &Map, drawing: &Drawing) -> Vec<Pos> {
    let plain = || Picture::new(map, map.bounds(), &Art::built_in(), TileStyle::Flat, SCALE).unwrap();
    let mut picture = plain();
    paint(&mut picture, drawing);
    let (before, after) = (plain().into_image(), picture.into_image());
    let middle = |pos: &Pos| (pos.x as u32 * SCALE + SCALE / 2, pos.y as u32 * SCALE + SCALE / 2);
    map.bounds().positions().filter(|pos| before[middle(pos)] != after[middle(pos)]).collect()
}

fn hall() -> Map {
    let mut map = Map::new(16, 16).unwrap();
    map.fill(Rect::new(Pos::new(2, 2), 12, 12), Tile::Floor);
    map
}

#[test]
fn the_rooms_overlay_tints_each_floor_by_its_kind_and_leaves_walls_alone() {
    let map = Map::from_rows(["", " #######", " #S.+.B#", " #######", "         "]).unwrap();
    let (drawing, _) = drawn(&map, "rooms", Medium::Picture);
    assert_eq!(marked(&map, &drawing), [Pos::new(3, 2), Pos::new(5, 2)]);
    let wash = drawing.wash.unwrap().image;
    assert_ne!(wash[(3, 2)], wash[(5, 2)]);
}

#[test]
fn the_path_overlay_marks_the_way_between_the_spawn_and_the_boss() {
    let map = Map::from_rows(["", " #####", " #S#B#", " #...#", " #####", "       "]).unwrap();
    let way = [(2, 2), (2, 3), (3, 3), (4, 2), (4, 3)].map(|(x, y)| Pos::new(x, y));
    assert_eq!(marked(&map, &drawn(&map, "path", Medium::Picture).0), way);
}

#[test]
fn the_problems_overlay_marks_a_leak() {
    let map = Map::from_rows(["", "", " #####", " #S..#", " ### #", "       ", ""]).unwrap();
    let shown = marked(&map, &drawn(&map, "problems", Medium::Picture).0);
    assert!(shown.contains(&Pos::new(4, 3)) && !shown.contains(&Pos::new(3, 3)), "{shown:?}");
}

#[test]
fn enemies_stand_where_the_game_puts_them_in_the_window_and_in_pictures() {
    for medium in [Medium::Window, Medium::Picture] {
        let (drawing, analysis) = drawn(&hall(), "enemies", medium);
        let enemy = sim::combat::wave(&analysis.level, RoomId(1), SEED, 0)[0];
        let [Shape::Sprite { cell, center, .. }] = drawing.signs[..] else { panic!("{:?}", drawing.signs) };
        assert_eq!((cell, tile_at(center.at)), (icon_of(enemy.species), enemy.tile));
        assert!(marked(&hall(), &drawing).contains(&enemy.tile));
    }
}

#[test]
fn an_arena_shows_its_food_and_no_dungeon_enemies() {
    let mut map = hall();
    map.details_mut().mode = Some("arena".to_owned());
    let (drawing, analysis) = drawn(&map, "enemies", Medium::Picture);
    let shows = |sprite: Sprite| {
        drawing
            .ground
            .iter()
            .any(|shape| matches!(shape, Shape::Sprite { cell, .. } if *cell == sprite.frame(cell.column())))
    };
    let enemy = sim::combat::wave(&analysis.level, RoomId(1), SEED, 0)[0];
    let is_enemy =
        |shape: &Shape| matches!(shape, Shape::Sprite { cell, .. } if *cell == icon_of(enemy.species));
    assert!(shows(Sprite::Food) && !drawing.ground.iter().chain(&drawing.signs).any(is_enemy));
    let labels = drawn(&map, "rooms", Medium::Picture).0.labels;
    assert_eq!(labels[0].lines.iter().map(|line| &line.text).collect::<Vec<_>>(), ["Chamber 1"]);
}

fn icon_of(species: SpeciesId) -> art::Cell {
    [Sprite::Skeleton, Sprite::Slime, Sprite::DarkSkeleton, Sprite::Knight][usize::from(species.0)].frame(0)
}

#[test]
fn a_rooms_label_keeps_clear_of_its_enemies() {
    let mut map = Map::new(34, 28).unwrap();
    map.fill(map.bounds().grown(-2), Tile::Floor);
    for seed in 0..20 {
        let analysis = Analysis::of(map.clone(), &AnalysisOptions { seed, ..Default::default() });
        let extent = Extent { area: map.bounds(), points_per_tile: SCALE as f32, medium: Medium::Window };
        let drawing = overlays::draw(&OverlayInput::new(&analysis, extent), |name| name == "rooms");
        let plate = Rect::new(tile_at(drawing.labels[0].center.at) - Pos::new(4, 2), 9, 5);
        let enemies = sim::combat::wave(&analysis.level, RoomId(1), seed, 0);
        assert!(enemies.len() > 4 && !enemies.iter().any(|enemy| plate.contains(enemy.tile)), "seed {seed}");
    }
}

#[test]
fn from_afar_a_crowd_of_objects_is_thinned_in_the_window_with_its_key_on_top() {
    let mut map = Map::from_fn(44, 44, |_| Tile::Floor).unwrap();
    let key = Pos::new(21, 21);
    for at in map.bounds().grown(-2).positions() {
        map.details_mut().add_object(Object::new(if at == key { "key" } else { "potion" }, at));
    }
    let analysis = Analysis::of(map.clone(), &AnalysisOptions::default());
    let shown = |points_per_tile, medium| {
        let extent = Extent { area: map.bounds(), points_per_tile, medium };
        let shapes = overlays::draw(&OverlayInput::new(&analysis, extent), |_| false).ground.into_iter();
        let tile_of =
            |shape| if let Shape::Sprite { center, .. } = shape { Some(tile_at(center.at)) } else { None };
        let mut tiles: Vec<_> = shapes.filter_map(tile_of).collect();
        tiles.dedup();
        tiles
    };
    let from_afar = shown(4.0, Medium::Window);
    assert_eq!((from_afar.len(), from_afar.last()), (11 * 11, Some(&key)));
    assert_eq!(shown(4.0, Medium::Picture).len(), 40 * 40);
    assert!(shown(16.0, Medium::Window).len() >= 1500);
}
