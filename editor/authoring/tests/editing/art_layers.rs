//! Painting art, the list of layers, and art in selections and stamps.

use std::collections::BTreeSet;

use authoring::editing::{LayerEdit, Pattern, piece};
use formats::Rect;

use super::*;

/// A block of a tileset that has four columns.
pub(super) fn block(x: i32, y: i32, width: i32, height: i32) -> Pattern {
    Pattern::of_tileset("cave", 4, Rect::new(at(x, y), width, height)).unwrap()
}

impl Desk {
    fn paint_art(&mut self, pattern: Pattern, tool: Tool, path: &[(i32, i32)]) {
        self.toolbox.choose_art(pattern);
        self.drag(tool, path);
    }

    fn edit_layers(&mut self, edit: LayerEdit) {
        self.bench.edit_layers(edit, &mut self.toolbox.art).unwrap();
    }

    fn layer_names(&self) -> Vec<&str> {
        self.bench.map().layers().iter().map(|layer| layer.name.as_str()).collect()
    }

    fn art(&self, layer: usize) -> Vec<String> {
        let map = self.bench.map();
        let word = |x, y| match map.layers()[layer].cells.get(at(x, y)) {
            Some(tile) => tile.to_string().replace("cave: ", ""),
            None => ".".to_owned(),
        };
        (0..map.height()).map(|y| Vec::from_iter((0..map.width()).map(|x| word(x, y))).join(" ")).collect()
    }
}

#[test]
fn the_first_stroke_makes_a_layer_in_one_step_and_leaves_the_tiles_alone() {
    let mut desk = Desk::drawn(&["S..", "..."]);
    desk.toolbox.choose_tile(Tile::Spawn);
    desk.paint_art(block(1, 1, 1, 1), Tool::Brush, &[(1, 0), (9, 0)]);
    assert_eq!(desk.art(0), [". 5 5", ". . ."]);
    desk.looks_like(&["S..", "..."]);
    desk.drag(Tool::Eraser, &[(2, 0)]);
    assert_eq!(desk.art(0), [". 5 .", ". . ."]);
    desk.bench.travel_to(0);
    assert!(desk.layer_names().is_empty());
}

#[test]
fn a_block_is_laid_whole_and_repeats_along_a_stroke() {
    let mut desk = Desk::empty(7, 3);
    desk.paint_art(block(0, 0, 2, 2), Tool::Brush, &[(1, 1), (2, 1), (3, 1)]);
    assert_eq!(desk.art(0), ["0 1 0 1 . . .", "4 5 4 5 . . .", ". . . . . . ."]);
    desk.drag(Tool::Rectangle, &[(6, 2), (4, 0)]);
    assert_eq!(desk.art(0), ["0 1 0 1 0 1 0", "4 5 4 5 4 5 4", ". . . . 0 1 0"]);
}

#[test]
fn a_turned_block_and_a_mirror_image_turn_their_tiles() {
    let mut desk = Desk::empty(6, 2);
    desk.toolbox.mirror_left_right = true;
    desk.paint_art(block(0, 0, 2, 1), Tool::Brush, &[(1, 0)]);
    assert_eq!(desk.art(0)[0], "0 1 . . 1h 0h");
    desk.toolbox.mirror_left_right = false;
    desk.paint_art(block(0, 0, 2, 1).turned(Transform::CLOCKWISE), Tool::Brush, &[(2, 1)]);
    assert_eq!(desk.art(0), ["0 1 0dh . 1h 0h", ". . 1dh . . ."]);
}

#[test]
fn random_variants_use_the_whole_block_are_previewed_truly_and_differ_each_time() {
    let mut desk = Desk::empty(12, 12);
    (desk.toolbox.art.is_random, desk.toolbox.brush_size) = (true, 30);
    desk.toolbox.choose_art(block(1, 0, 3, 1));
    desk.bench.hover(&desk.toolbox, Some(at(5, 5)), Keys::default());
    let previewed = desk.bench.previewed().map.clone();
    desk.drag(Tool::Brush, &[(5, 5)]);
    assert_eq!(desk.bench.map(), &previewed);
    let numbers: BTreeSet<_> = previewed.layers()[0].cells.tiles().map(|(_, tile)| tile.number()).collect();
    assert_eq!(numbers, [1, 2, 3].into());
    desk.drag(Tool::Brush, &[(5, 5)]);
    assert_ne!(desk.bench.map(), &previewed);
}

#[test]
fn the_bucket_stops_at_walls_and_at_other_art_unless_shift_is_down() {
    let mut desk = Desk::drawn(&["....#.", "....#."]);
    desk.paint_art(block(1, 0, 1, 1), Tool::Line, &[(1, 0), (1, 1)]);
    desk.paint_art(block(2, 0, 1, 1), Tool::Bucket, &[(3, 0)]);
    desk.paint_art(block(3, 0, 1, 1), Tool::Bucket, &[(1, 0)]);
    assert_eq!(desk.art(0), [". 3 2 2 . ."; 2]);
    desk.drag_with(SHIFT, Tool::Bucket, &[(0, 0)]);
    assert_eq!(desk.art(0), ["3 3 3 3 . ."; 2]);
}

#[test]
fn the_picker_takes_up_a_block_from_the_map() {
    let mut desk = Desk::empty(6, 1);
    desk.paint_art(block(0, 0, 3, 1), Tool::Brush, &[(1, 0)]);
    desk.drag(Tool::Picker, &[(1, 0), (2, 0)]);
    assert_eq!((desk.toolbox.tool, &desk.toolbox.art.pattern), (Tool::Brush, &Some(block(1, 0, 2, 1))));
}

#[test]
fn each_change_to_the_layers_is_one_step() {
    let mut desk = Desk::empty(2, 1);
    desk.paint_art(block(0, 0, 1, 1), Tool::Brush, &[(0, 0)]);
    let painted = desk.bench.map().clone();
    desk.edit_layers(LayerEdit::Add(1));
    desk.edit_layers(LayerEdit::Rename(1, " Ground ".to_owned()));
    desk.edit_layers(LayerEdit::Move { from: 1, to: 0 });
    assert_eq!(desk.layer_names(), ["Ground", "Art"]);
    desk.drag(Tool::Brush, &[(1, 0)]);
    assert_eq!([desk.art(0), desk.art(1)], [[". 0"], ["0 ."]]);
    let twin = desk.bench.edit_layers(LayerEdit::Rename(0, "Art".to_owned()), &mut desk.toolbox.art);
    assert!(twin.unwrap_err().to_string().contains("both named"));
    desk.edit_layers(LayerEdit::Delete(1));
    assert_eq!((desk.layer_names(), desk.steps()), (vec!["Ground"], 6));
    desk.bench.travel_to(1);
    assert_eq!(desk.bench.map(), &painted);
}

#[test]
fn a_locked_or_hidden_layer_is_not_painted() {
    for edit in [LayerEdit::Lock(1, true), LayerEdit::Hide(1, true)] {
        let mut desk = Desk::empty(2, 1);
        [LayerEdit::Add(0), LayerEdit::Add(1), edit].into_iter().for_each(|edit| desk.edit_layers(edit));
        desk.paint_art(block(0, 0, 1, 1), Tool::Brush, &[(0, 0)]);
        assert_eq!(desk.steps(), 3);
        assert!(desk.toolbox.art.hindrance(desk.bench.map()).unwrap().starts_with("Art 2 is "));
    }
}

#[test]
fn a_selection_takes_its_art_along_except_on_a_locked_layer() {
    let mut desk = Desk::drawn(&["##   ", "     "]);
    desk.paint_art(block(0, 0, 2, 1), Tool::Brush, &[(1, 0)]);
    desk.edit_layers(LayerEdit::Add(1));
    desk.drag(Tool::Brush, &[(1, 0)]);
    desk.edit_layers(LayerEdit::Lock(0, true));
    desk.drag(Tool::Select, &[(0, 0), (1, 0)]);
    desk.drag(Tool::Select, &[(0, 0), (2, 1)]);
    desk.bench.turn_selection(Transform::FLIP_LEFT_RIGHT, &desk.toolbox);
    assert_eq!([desk.art(0), desk.art(1)], [["0 1 . . .", ". . . . ."], [". . . . .", ". . 1h 0h ."]]);
    desk.bench.delete_selection();
    assert!(desk.bench.map().layers()[1].cells.is_empty());
}

#[test]
fn art_goes_through_the_clipboard_to_another_map_and_stays_through_a_crop() {
    let mut desk = Desk::empty(20, 20);
    desk.paint_art(block(0, 0, 3, 1), Tool::Brush, &[(10, 10)]);
    desk.edit_layers(LayerEdit::Lock(0, true));
    desk.drag(Tool::Select, &[(9, 10), (11, 10)]);
    desk.drag_with(CONTROL, Tool::Select, &[(10, 10)]);
    let mut other = Desk::empty(5, 1);
    other
        .toolbox
        .take_stamp(piece::from_text(&piece::to_text(&desk.bench.copy().unwrap()).unwrap()).unwrap());
    other.drag(Tool::Stamp, &[(2, 0)]);
    assert_eq!(other.art(0), [". 0 . 2 ."]);
    desk.crop();
    assert_eq!(desk.art(0)[2], ". . 0 1 2 . .");
}
