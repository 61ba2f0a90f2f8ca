//! Selecting, moving, turning, the clipboard and stamps.

use authoring::editing::piece;
use authoring::editing::stamps;

use super::*;

#[test]
fn a_nudged_selection_does_not_harm_what_it_passes_over() {
    let mut desk = Desk::drawn(&["#o%  "]);
    desk.drag_with(SHIFT, Tool::Select, &[(0, 0)]);
    (0..4).for_each(|_| desk.bench.nudge(at(1, 0), &desk.toolbox));
    desk.looks_like(&[" o% #"]);
}

#[test]
fn moving_a_pillar_leaves_floor_behind() {
    let mut desk = Desk::drawn(&["......", ".%....", "......"]);
    desk.drag(Tool::Wand, &[(1, 1)]);
    desk.drag(Tool::Wand, &[(1, 1), (4, 1)]);
    desk.looks_like(&["......", "....%.", "......"]);
}

#[test]
fn shift_adds_to_a_selection_and_control_takes_away() {
    let mut desk = Desk::drawn(&["######"]);
    desk.drag(Tool::Select, &[(0, 0), (2, 0)]);
    desk.drag_with(SHIFT, Tool::Select, &[(4, 0), (9, 3)]);
    desk.drag_with(CONTROL, Tool::Select, &[(1, 0)]);
    desk.bench.delete_selection();
    desk.looks_like(&[" # #  "]);
}

#[test]
fn pieces_flip_and_rotate() {
    let piece = Map::from_rows(["S..", "#oB"]).unwrap();
    let rows = |turn| piece.turned(turn).rows().collect::<Vec<_>>();
    assert_eq!(rows(Transform::FLIP_LEFT_RIGHT), ["..S", "Bo#"]);
    assert_eq!(rows(Transform::FLIP_UP_DOWN), ["#oB", "S.."]);
    assert_eq!(rows(Transform::CLOCKWISE), ["#S", "o.", "B."]);
    assert_eq!(rows(Transform::ANTICLOCKWISE), [".B", ".o", "S#"]);
}

#[test]
fn a_room_keeps_its_name_when_moved_rotated_and_pasted_into_another_map() {
    let mut desk = Desk::empty(60, 40);
    desk.drag(Tool::Room, &[(3, 10), (14, 14)]);
    desk.name_room(at(3, 10), "Crypt");
    desk.drag(Tool::Wand, &[(8, 12)]);
    desk.drag(Tool::Wand, &[(8, 12), (38, 22)]);
    desk.bench.turn_selection(Transform::CLOCKWISE, &desk.toolbox);
    assert_eq!(desk.name_at(at(39, 18)).as_deref(), Some("Crypt"));
    assert_eq!(desk.bench.map().tile(at(2, 9)), Tile::Void);

    let mut other = Desk::empty(30, 30);
    other
        .toolbox
        .take_stamp(piece::from_text(&piece::to_text(&desk.bench.copy().unwrap()).unwrap()).unwrap());
    other.drag(Tool::Stamp, &[(15, 15)]);
    assert_eq!(other.name_at(at(15, 15)).as_deref(), Some("Crypt"));
}

#[test]
fn a_room_keeps_its_identity_through_moves_and_undo_and_a_copy_gets_its_own() {
    let ids = |desk: &Desk| desk.bench.details().placed().map(|(id, _)| id).collect::<Vec<_>>();
    let mut desk = Desk::empty(60, 40);
    desk.drag(Tool::Room, &[(3, 10), (14, 14)]);
    desk.name_room(at(3, 10), "Crypt");
    let first = ids(&desk);
    desk.drag(Tool::Wand, &[(8, 12)]);
    desk.drag(Tool::Wand, &[(8, 12), (18, 22)]);
    desk.bench.turn_selection(Transform::CLOCKWISE, &desk.toolbox);
    desk.toolbox.take_stamp(desk.bench.copy().unwrap());
    desk.resize(70, 50, at(2, 2));
    desk.bench.undo();
    assert_eq!(ids(&desk), first);
    desk.drag(Tool::Stamp, &[(45, 20)]);
    assert!(matches!(ids(&desk)[..], [kept, copy] if kept == first[0] && copy != kept));
}

#[test]
fn part_of_a_room_is_copied_without_its_name() {
    let mut desk = Desk::empty(20, 20);
    desk.drag(Tool::Room, &[(3, 3), (14, 14)]);
    desk.name_room(at(5, 5), "Crypt");
    desk.drag(Tool::Select, &[(4, 4), (6, 6)]);
    assert!(desk.bench.copy().unwrap().details().rooms.is_empty());
}

#[test]
fn rows_copied_from_a_text_editor_can_be_pasted() {
    let expected = Map::from_rows(["#.", " S"]).unwrap();
    for text in ["#.\n S", "\u{feff}#.\r\n s\r\n", "    \"#.\",\n    \" S\",\n"] {
        assert_eq!(piece::from_text(text).unwrap(), expected);
    }
    assert!(piece::from_text("hello").is_err());
}

#[test]
fn saved_stamps_join_the_built_in_ones_and_never_replace_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let built_in = stamps::library(folder.path()).0.len();
    for row in ["#", "##"] {
        stamps::save(folder.path(), "../Guard post", &Map::from_rows([row]).unwrap()).unwrap();
    }
    std::fs::write(folder.path().join("broken.ron"), "(").unwrap();
    let (stamps, errors) = stamps::library(folder.path());
    let names: Vec<_> = stamps[built_in..].iter().map(|stamp| stamp.name.as_str()).collect();
    assert_eq!((names, errors.len()), (vec!["../Guard post"; 2], 1));
}
