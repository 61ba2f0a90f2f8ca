//! Placing, linking and moving objects.

use authoring::editing::{DetailEdit, Hand, Intent, presets};
use authoring::naming::noun;
use formats::{Object, Value};

use super::*;

fn two_rooms() -> Desk {
    Desk::drawn(&[
        "                  ",
        "                  ",
        "  ##############  ",
        "  #.....+......#  ",
        "  #.S...+....B.#  ",
        "  #.....#......#  ",
        "  ##############  ",
        "                  ",
        "                  ",
    ])
}

impl Desk {
    fn hold(&mut self, label: &str) {
        self.toolbox.choose_preset(
            presets(&self.toolbox.kinds).into_iter().find(|preset| preset.label == label).unwrap(),
        );
    }

    fn place(&mut self, label: &str, clicks: &[(i32, i32)]) {
        self.hold(label);
        clicks.iter().for_each(|&tile| _ = self.drag(Tool::Objects, &[tile]));
        self.toolbox.hand = Hand::default();
    }

    fn object_on(&self, x: i32, y: i32) -> (&str, &Object) {
        let mut objects = self.bench.map().details().objects.iter();
        objects.find(|(_, object)| object.at == at(x, y)).map(|(id, object)| (id.as_str(), object)).unwrap()
    }

    /// From left to right.
    fn objects(&self) -> Vec<String> {
        let mut objects: Vec<_> = self.bench.map().details().objects.values().collect();
        objects.sort_by_key(|object| object.at);
        objects.into_iter().map(|object| format!("{} {}", noun(object), object.at)).collect()
    }

    fn targets_of(&self, x: i32, y: i32) -> Vec<Pos> {
        let (objects, from) = (&self.bench.map().details().objects, self.object_on(x, y).1);
        let links =
            ["targets", "to"].into_iter().filter_map(|field| from.field(field)).flat_map(Value::items);
        links.map(|id| objects[id.as_text().unwrap()].at).collect()
    }
}

#[test]
fn two_clicks_lock_a_door_and_place_its_key_and_the_next_pair_has_another_name() {
    let mut desk = two_rooms();
    desk.drag(Tool::Objects, &[(7, 4)]);
    desk.drag(Tool::Objects, &[(3, 3)]);
    assert_eq!(desk.objects(), ["red key (3, 3)", "red lock (8, 4)"]);
    assert_eq!(desk.faults(), [""; 0]);
    assert_eq!(noun(&desk.toolbox.hand.next(desk.bench.details()).unwrap()), "blue lock");
}

#[test]
fn undoing_the_first_of_a_pair_starts_the_pair_again() {
    let mut desk = two_rooms();
    desk.hold("Gate and lever");
    desk.drag(Tool::Objects, &[(8, 4)]);
    desk.bench.undo();
    desk.drag(Tool::Objects, &[(8, 3)]);
    desk.drag(Tool::Objects, &[(4, 2)]);
    assert_eq!(desk.targets_of(4, 2), [at(8, 3)]);
}

#[test]
fn an_object_is_refused_where_it_cannot_stand() {
    let mut desk = two_rooms();
    desk.place("Lock", &[(3, 3)]);
    desk.place("Potion", &[(2, 2), (0, 0)]);
    assert_eq!(desk.steps(), 0);
    desk.place("Lock", &[(8, 3)]);
    desk.hold("Gate");
    desk.bench.hover(&desk.toolbox, Some(at(7, 4)), Keys::default());
    assert!(
        matches!(desk.bench.gestures().intent(), Some(Intent::Refuse(_, why)) if why.ends_with("a door of its own"))
    );
}

#[test]
fn dragging_a_lever_onto_a_door_links_it_to_a_new_gate_and_doing_so_again_unlinks_it() {
    let mut desk = two_rooms();
    desk.place("Lever", &[(4, 2)]);
    desk.drag(Tool::Objects, &[(4, 2), (6, 3), (8, 3)]);
    assert_eq!(
        (desk.objects(), desk.targets_of(4, 2)),
        (vec!["lever (4, 2)".into(), "gate (8, 3)".into()], vec![at(8, 3)])
    );
    desk.drag(Tool::Objects, &[(4, 2), (8, 4)]);
    assert_eq!(desk.targets_of(4, 2), []);
}

#[test]
fn a_box_selects_and_copies_link_to_each_other() {
    let mut desk = two_rooms();
    desk.place("Teleporter pair", &[(3, 3), (3, 5)]);
    desk.drag(Tool::Objects, &[(2, 2), (5, 5)]);
    desk.drag(Tool::Objects, &[(3, 3), (5, 3)]);
    desk.bench.duplicate_selection(&desk.toolbox);
    desk.bench.nudge(at(1, 0), &desk.toolbox);
    desk.drag_with(CONTROL, Tool::Objects, &[(7, 3), (10, 3)]);
    for x in [5, 7, 10] {
        assert_eq!((desk.targets_of(x, 3), desk.targets_of(x, 5)), (vec![at(x, 5)], vec![at(x, 3)]));
    }
}

#[test]
fn deleting_a_gate_unlinks_it_but_cutting_and_pasting_it_does_not() {
    let mut desk = two_rooms();
    desk.place("Gate and lever", &[(8, 3), (4, 2)]);
    desk.drag(Tool::Objects, &[(8, 4)]);
    let piece = desk.bench.copy().unwrap();
    desk.bench.cut_selection();
    desk.toolbox.take_stamp(piece);
    desk.drag(Tool::Stamp, &[(8, 4)]);
    assert_eq!(desk.targets_of(4, 2), [at(8, 4)]);
    desk.drag(Tool::Objects, &[(8, 4)]);
    desk.bench.delete_selection();
    assert_eq!((desk.objects().len(), desk.targets_of(4, 2)), (1, vec![]));
}

#[test]
fn ground_cover_is_painted_once_a_tile_and_only_on_floor() {
    let mut desk = two_rooms();
    desk.hold("Pit");
    desk.drag(Tool::Brush, &[(5, 1), (5, 4), (5, 3)]);
    desk.hold("Spikes");
    desk.drag(Tool::Rectangle, &[(5, 4), (6, 7)]);
    desk.drag_with(CONTROL, Tool::Brush, &[(6, 5)]);
    assert_eq!(desk.objects(), ["pit (5, 3)", "spikes (5, 4)", "spikes (5, 5)", "spikes (6, 4)"]);
    assert_eq!(
        desk.bench.map().rows().collect::<Vec<_>>(),
        two_rooms().bench.map().rows().collect::<Vec<_>>()
    );
}

#[test]
fn erased_tiles_take_their_objects_along_but_a_key_that_is_walled_in_stays() {
    let mut desk = two_rooms();
    desk.place("Small key", &[(3, 3), (5, 3)]);
    desk.place("Crate", &[(6, 3)]);
    desk.drag(Tool::Eraser, &[(3, 3)]);
    desk.paint(Tile::Wall, &[(5, 3), (6, 3)]);
    assert_eq!(desk.objects(), ["small key (5, 3)"]);
}

#[test]
fn objects_turn_with_their_tiles_even_if_their_direction_is_the_default() {
    let mut desk = two_rooms();
    desk.bench.edit_details("Add", |details| _ = details.add_object(Object::new("one-way", at(8, 4))));
    desk.place("Small key", &[(3, 3)]);
    desk.drag(Tool::Select, &[(2, 2), (15, 6)]);
    desk.bench.turn_selection(Transform::FLIP_LEFT_RIGHT, &desk.toolbox);
    assert_eq!(desk.objects(), ["one-way door (9, 4)", "small key (14, 3)"]);
    assert_eq!(desk.object_on(9, 4).1.field("towards"), Some(&"west".into()));
    desk.bench.turn_selection(Transform::CLOCKWISE, &desk.toolbox);
    assert_eq!(desk.faults(), [""; 0]);
}

#[test]
fn a_drag_aims_a_one_way_door() {
    let mut desk = two_rooms();
    desk.hold("One-way door");
    desk.drag(Tool::Objects, &[(8, 4), (5, 5)]);
    assert_eq!(desk.faults(), ["unwinnable", "unobtainable"]);
}

#[test]
fn a_field_is_set_on_all_that_are_selected_and_left_out_at_its_default() {
    let mut desk = two_rooms();
    desk.place("Potion", &[(3, 3), (5, 3)]);
    let ids = desk.bench.map().details().objects.keys().cloned().collect();
    for (heal, stored) in [(5.0, Some(&Value::Number(5.0))), (40.0, None)] {
        desk.bench.type_detail(DetailEdit::Field {
            ids: Clone::clone(&ids),
            name: "heal".into(),
            value: Some(heal.into()),
        });
        desk.bench.finish_typing();
        assert_eq!([3, 5].map(|x| desk.object_on(x, 3).1.field("heal")), [stored; 2]);
    }
}

#[test]
fn far_out_a_click_beside_an_object_takes_hold_of_it() {
    let mut desk = two_rooms();
    desk.place("Potion", &[(3, 3)]);
    desk.toolbox.slack = 2;
    desk.drag(Tool::Objects, &[(5, 4), (11, 3)]);
    assert_eq!(desk.objects(), ["potion (11, 3)"]);
}

#[test]
fn a_kits_own_links_are_dragged_copied_and_deleted_like_a_levers() {
    let kit = r#"(version: 1, objects: {"guard": (fields: {"post": (to: "flag")}), "flag": ()})"#;
    let kit = level::kit::Kit::read(level::kit::KitSource::of_text(kit)).unwrap();
    let mut desk = two_rooms();
    (desk.bench.kinds, desk.toolbox.kinds) = (kit.kinds().clone(), kit.kinds().clone());
    desk.place("Guard", &[(9, 3)]);
    desk.place("Flag", &[(10, 5)]);
    let post_of = |desk: &Desk, x| desk.object_on(x, 3).1.field("post").cloned();

    desk.drag(Tool::Objects, &[(9, 3), (10, 5)]);
    assert_eq!(post_of(&desk, 9), Some(desk.object_on(10, 5).0.into()));
    desk.bench.select_objects(desk.bench.map().details().objects.keys().cloned().collect());
    desk.bench.duplicate_selection(&desk.toolbox);
    assert_eq!(post_of(&desk, 11), Some(desk.object_on(12, 5).0.into()));
    desk.drag(Tool::Objects, &[(10, 5)]);
    desk.bench.delete_selection();
    assert_eq!((post_of(&desk, 9), post_of(&desk, 11).is_some()), (None, true));
}
