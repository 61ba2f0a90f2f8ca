//! What the history calls its steps.

use authoring::editing::{Area, DetailEdit, RoomKey};
use formats::{Encounter, Object, Rect};
use level::layout::RoomId;

use super::*;

#[test]
fn each_step_is_named_for_what_it_was_done_to() {
    let mut map = Map::new(40, 20).unwrap();
    map.fill(Rect::new(at(3, 3), 7, 7), Tile::Wall);
    map.fill(Rect::new(at(4, 4), 5, 5), Tile::Floor);
    let key = map.details_mut().add_object(Object::new("key", at(5, 5)));
    let room = RoomKey::of(&Layout::of(&map), Origin::AS_OPENED, RoomId(1));
    let mut desk = Desk::of(map);
    for edit in [
        DetailEdit::RoomName(room, "Hall".into()),
        DetailEdit::RoomName(room, "Nave".into()),
        DetailEdit::Encounter(room, Some(Encounter::default().into())),
        DetailEdit::Field { ids: [key].into(), name: "name".into(), value: Some("red".into()) },
        DetailEdit::Number("player.health".into(), Some(5.0)),
    ] {
        desk.bench.type_detail(edit);
        desk.bench.finish_typing();
    }
    desk.drag(Tool::Objects, &[(5, 5), (7, 7)]);
    desk.bench.delete_selection();
    desk.bench.select(Area::from(Rect::new(at(3, 3), 7, 7)));
    desk.drag(Tool::Select, &[(5, 5), (20, 5)]);
    desk.bench.select(Area::from(Rect::new(at(18, 3), 2, 1)));
    desk.bench.cut_selection();
    assert_eq!(
        desk.bench.document().history().labels().collect::<Vec<_>>(),
        [
            "Name Hall",
            "Rename Hall to Nave",
            "Set the enemies of Nave",
            "Set name of small key",
            "Set player.health",
            "Move red key",
            "Delete red key",
            "Move Nave",
            "Cut 2 tiles"
        ]
    );
}
