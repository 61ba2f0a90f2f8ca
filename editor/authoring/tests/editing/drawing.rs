//! The brush and the shapes, mirrors, previews and the map's frame.

use level::grid::{Connectivity, Mask, Regions};
use proptest::prelude::*;

use super::*;

fn pieces_of_wall(desk: &Desk) -> u32 {
    Regions::of(&Mask::of(desk.bench.map(), |tile| tile == Tile::Wall), Connectivity::Sides).count()
}

proptest! {
    #![proptest_config(super::random_gestures::seeded(128))]

    #[test]
    fn every_stroke_and_outline_is_joined_by_its_sides(
        tool in prop::sample::select(vec![Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Ellipse]),
        path in prop::collection::vec((0..60, 0..60), 2..5),
        size in 1..4,
    ) {
        let mut desk = Desk::empty(60, 60);
        (desk.toolbox.brush_size, desk.toolbox.round_brush, desk.toolbox.filled) = (size, true, false);
        desk.drag(tool, &path);
        prop_assert_eq!((pieces_of_wall(&desk), desk.steps()), (1, 1));
    }
}

#[test]
fn a_gesture_is_previewed_and_leaves_nothing_when_cancelled() {
    let mut desk = Desk::empty(4, 1);
    desk.bench.press(&desk.toolbox, at(0, 0), Keys::default());
    desk.bench.drag(at(2, 0), Keys::default());
    assert_eq!(desk.bench.drawn().map.rows().next().unwrap(), "### ");
    assert!(desk.bench.cancel());
    assert!(desk.bench.release(&mut desk.toolbox).is_none());
    desk.looks_like(&["    "]);
    assert!(!desk.bench.document().is_modified());
}

#[test]
fn shift_click_draws_a_line_from_the_last_stroke() {
    let mut desk = Desk::empty(5, 1);
    desk.paint(Tile::Floor, &[(0, 0)]);
    desk.drag_with(SHIFT, Tool::Brush, &[(3, 0)]);
    desk.looks_like(&[".... "]);
}

#[test]
fn the_bucket_stops_at_corners_and_the_picker_takes_a_tile() {
    let mut desk = Desk::drawn(&["..#", ".#.", "o.."]);
    desk.drag(Tool::Picker, &[(0, 2)]);
    desk.drag(Tool::Bucket, &[(0, 0)]);
    desk.drag(Tool::Eraser, &[(2, 2)]);
    desk.looks_like(&["oo#", "o#.", "o. "]);
}

#[test]
fn mirrors_draw_on_the_far_side_too() {
    let mut desk = Desk::empty(6, 3);
    (desk.toolbox.mirror_left_right, desk.toolbox.mirror_up_down) = (true, true);
    desk.paint(Tile::Wall, &[(1, 0)]);
    desk.looks_like(&[" #  # ", "      ", " #  # "]);
}

#[test]
fn drawing_past_the_edge_grows_the_map_but_an_overhanging_brush_does_not() {
    let mut desk = Desk::empty(6, 6);
    desk.toolbox.brush_size = 3;
    desk.paint(Tile::Wall, &[(0, 3)]);
    assert_eq!(desk.bench.map().width(), 6);
    desk.paint(Tile::Wall, &[(-2, 3)]);
    assert_eq!((desk.bench.map().width(), desk.shift()), (14, at(8, 0)));
    desk.bench.undo();
    assert_eq!((desk.bench.map().width(), desk.shift()), (6, at(0, 0)));
}

#[test]
fn a_map_at_the_size_limit_does_not_grow() {
    let mut desk = Desk::empty(formats::MAX_SIDE, 8);
    desk.paint(Tile::Wall, &[(0, 4), (-3, 4)]);
    assert_eq!((desk.bench.map().width(), desk.bench.map().tile(at(0, 4))), (formats::MAX_SIDE, Tile::Wall));
}

#[test]
fn resizing_keeps_the_anchored_corner_and_undoes() {
    let mut desk = Desk::drawn(&["#..", "..o"]);
    desk.resize(2, 3, at(2, 2));
    desk.looks_like(&["  ", "..", ".o"]);
    desk.bench.undo();
    desk.looks_like(&["#..", "..o"]);
}

#[test]
fn cropping_leaves_the_margin() {
    let mut desk = Desk::empty(30, 30);
    desk.paint(Tile::Floor, &[(12, 20)]);
    desk.crop();
    desk.looks_like(&["     ", "     ", "  .  ", "     ", "     "]);
}

#[test]
fn cropping_passes_over_a_wall_round_the_maps_edge() {
    let mut desk = Desk::empty(30, 30);
    desk.paint(Tile::Wall, &[(0, 0), (29, 0), (29, 29), (0, 29), (0, 0)]);
    desk.paint(Tile::Floor, &[(12, 20)]);
    assert_eq!(desk.bench.map().width(), 30);
    desk.crop();
    desk.looks_like(&["     ", "     ", "  .  ", "     ", "     "]);
}

#[test]
fn the_mirror_stays_put_when_drawing_grows_the_map() {
    let mut desk = Desk::empty(30, 30);
    desk.toolbox.grows_map = true;
    let axis = |desk: &Desk| desk.bench.mirror_sum().x - 2 * desk.shift().x;
    for x in [35, -5] {
        desk.paint(Tile::Floor, &[(x, 10)]);
        assert!(desk.bench.map().width() > 30 && axis(&desk) == 29);
    }
}
