//! Notes, as the map is edited round them.

use authoring::editing::{Area, NoteEdit};
use formats::{Note, Rect};

use super::*;

/// A room with a note at (5, 5), all of it selected.
fn annotated_room() -> Desk {
    let mut desk = Desk::empty(40, 20);
    desk.drag(Tool::Room, &[(4, 4), (8, 8)]);
    desk.bench.edit_notes(NoteEdit::Add(vec![Note::new("too dark", at(5, 5))])).unwrap();
    desk.bench.select(Area::from(Rect::new(at(3, 3), 7, 7)));
    desk
}

fn places(desk: &Desk) -> Vec<Pos> {
    let mut places: Vec<_> = desk.bench.map().details().notes.values().map(|note| note.at).collect();
    places.sort();
    places
}

#[test]
fn a_note_moves_with_its_tiles_but_is_neither_copied_nor_deleted_with_them() {
    let mut desk = annotated_room();
    desk.bench.nudge(at(10, 0), &desk.toolbox);
    assert_eq!(places(&desk), [at(15, 5)]);
    let copy = desk.bench.copy().unwrap();
    assert!(copy.details().notes.is_empty());
    desk.bench.delete_selection();
    desk.toolbox.take_stamp(copy);
    desk.drag(Tool::Stamp, &[(16, 6)]);
    assert_eq!((places(&desk), desk.bench.map().tile(at(15, 5))), (vec![at(15, 5)], Tile::Floor));
}

#[test]
fn each_note_is_ticked_off_and_deleted_by_itself_and_that_undoes() {
    let mut desk = annotated_room();
    let first = desk.bench.details().notes.keys().next().unwrap().clone();
    desk.bench.edit_notes(NoteEdit::Add(vec![Note::new("dull", at(6, 6))])).unwrap();
    desk.bench.edit_notes(NoteEdit::MarkDone(first.clone(), true)).unwrap();
    desk.bench.edit_notes(NoteEdit::DeleteDone).unwrap();
    assert_eq!(places(&desk), [at(6, 6)]);
    assert!(desk.bench.edit_notes(NoteEdit::Delete(first.clone())).is_err());
    desk.bench.undo();
    assert!(desk.bench.details().notes[&first].is_done);
}

#[test]
fn a_players_note_outlives_undo_and_the_stroke_under_way_and_leaves_redo_alone() {
    let mut desk = Desk::empty(20, 20);
    desk.paint(Tile::Wall, &[(-3, 2)]);
    desk.bench.undo();
    desk.bench.receive_note(Note::new("first", at(4, 4))).unwrap();
    assert!(desk.bench.document().is_modified());
    desk.bench.redo();
    assert_eq!(places(&desk), [at(4, 4) + desk.shift()]);
    desk.bench.undo();

    desk.bench.press(&desk.toolbox, at(1, 1), Keys::default());
    desk.bench.receive_note(Note::new("second", at(9, 9))).unwrap();
    desk.bench.drag(at(3, 1), Keys::default());
    desk.bench.release(&mut desk.toolbox);
    assert_eq!(desk.bench.map().tile(at(3, 1)), Tile::Wall);
    desk.bench.undo();
    assert_eq!((places(&desk), desk.bench.map().tile(at(3, 1))), (vec![at(4, 4), at(9, 9)], Tile::Void));
}
