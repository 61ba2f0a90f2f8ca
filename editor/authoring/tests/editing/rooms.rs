//! Taking hold of whole rooms, corridors and doors.

use authoring::editing::{Concern, Grip, PartKind, RoomMode};
use formats::{Encounter, EnemyKind, Object, Rect};
use level::layout::RoomKind;

use super::*;

const DOORS_ACROSS: &str = "has doors across it";

pub(super) fn bundled(name: &str) -> Map {
    formats::load(format!("{}/../../maps/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().into_map()
}

impl Desk {
    /// The start room, the Nave and the boss room in a row, with corridors along y = 24 and doors at x = 15, 29, 42
    /// and 55.
    fn three_rooms() -> Desk {
        let mut desk = Desk::empty(80, 60);
        for (left, right) in [(5, 14), (30, 41), (56, 67)] {
            desk.drag(Tool::Room, &[(left, 19), (right, 29)]);
        }
        desk.paint(Tile::Spawn, &[(8, 24)]);
        desk.paint(Tile::Boss, &[(62, 24)]);
        desk.drag(Tool::Corridor, &[(10, 24), (35, 24)]);
        desk.drag(Tool::Corridor, &[(35, 24), (60, 24)]);
        desk.name_room(at(35, 22), "Nave");
        desk
    }

    fn put(&mut self, id: &str, object: Object) {
        self.bench.edit_details("Place", |details| _ = details.objects.insert(id.to_owned(), object));
    }

    fn place_of(&self, id: &str) -> Pos {
        self.bench.map().details().objects[id].at
    }

    fn grab(&mut self, path: &[(i32, i32)]) {
        self.in_mode(RoomMode::Move, path);
    }

    fn in_mode(&mut self, mode: RoomMode, path: &[(i32, i32)]) {
        self.toolbox.room_mode = mode;
        self.drag(Tool::EditRooms, path);
    }

    fn concerns(&self) -> Vec<Concern> {
        self.bench.remarks().iter().map(|remark| remark.concern).collect()
    }

    fn accept_offer(&mut self) {
        self.bench.accept(self.bench.remarks().iter().find_map(|remark| remark.offer).unwrap());
    }

    fn tile(&self, x: i32, y: i32) -> Tile {
        self.bench.map().tile(at(x, y))
    }

    fn floor_at(&self, x: i32, y: i32) -> Rect {
        let layout = Layout::of(self.bench.map());
        layout.room(layout.room_at(at(x, y)).unwrap()).bounds()
    }

    fn last_step(&self) -> String {
        self.bench.document().history().labels().last().unwrap().to_owned()
    }

    #[track_caller]
    fn is_sound(&self) {
        let rows: Vec<_> = self.bench.map().rows().collect();
        assert!(self.faults().is_empty(), "{:?}\n{}", self.faults(), rows.join("\n"));
        let remarks: Vec<_> =
            self.bench.remarks().iter().filter(|it| !it.text.contains(DOORS_ACROSS)).collect();
        assert!(remarks.is_empty(), "{remarks:?}\n{}", rows.join("\n"));
    }
}

#[test]
fn a_room_with_two_corridors_moves_in_one_step_with_its_lock_objects_and_name() {
    let mut desk = Desk::three_rooms();
    desk.put("lock", Object::new("lock", at(42, 24)));
    desk.put("key", Object::new("key", at(33, 27)));
    let (before, steps) = (desk.bench.map().clone(), desk.steps());
    desk.grab(&[(35, 25), (36, 30), (37, 39)]);

    desk.is_sound();
    assert_eq!((desk.steps(), desk.last_step().as_str()), (steps + 1, "Move Nave"));
    assert_eq!([desk.place_of("lock"), desk.place_of("key")], [at(44, 38), at(35, 41)]);
    assert_eq!(desk.name_at(at(33, 34)).as_deref(), Some("Nave"));
    assert_eq!(
        [desk.tile(15, 24), desk.tile(55, 24), desk.tile(35, 19)],
        [Tile::Door, Tile::Door, Tile::Void]
    );
    assert_eq!(desk.bench.selected_part().unwrap().noun, "Nave");
    desk.bench.undo();
    assert_eq!(desk.bench.map(), &before);
}

#[test]
fn new_doors_across_a_corridor_are_explained_and_only_then() {
    let mut desk = Desk::three_rooms();
    for (path, has_new_doors) in
        [([(62, 22), (61, 22)], false), ([(61, 22), (70, 45)], true), ([(70, 45), (70, 44)], false)]
    {
        let doors = Layout::of(desk.bench.map()).doors().len();
        desk.grab(&path);
        assert_eq!(Layout::of(desk.bench.map()).doors().len() > doors, has_new_doors, "{path:?}");
        assert_eq!(
            desk.bench.remarks().iter().any(|it| it.text.contains(DOORS_ACROSS)),
            has_new_doors,
            "{path:?}"
        );
    }
}

#[test]
fn a_room_that_is_moved_back_has_the_corridors_that_it_had() {
    let mut desk = Desk::three_rooms();
    let before = desk.bench.map().clone();
    desk.grab(&[(35, 25), (35, 5)]);
    let shift = desk.shift();
    assert!(shift.y > 0, "the map grows for it");
    desk.grab(&[(35, 5 + shift.y), (35, 25 + shift.y)]);
    assert_eq!(desk.bench.map().reframed(before.bounds().shifted(shift)).unwrap(), before);
}

#[test]
fn every_room_of_the_bundled_maps_moves_each_way_and_leaves_no_problem() {
    for name in ["crypt.ron", "caverns.npy", "fortress.npy"] {
        let map = bundled(name);
        let layout = Layout::of(&map);
        let rooms = layout.rooms().filter(|(_, room)| room.area() > 100);
        for (index, (room, _)) in rooms.enumerate() {
            let (from, by) =
                (layout.central_tile(room), [at(3, 2), at(-2, 4), at(-4, -1), at(1, -3)][index % 4]);
            let mut desk = Desk::of(map.clone());
            desk.grab(&[from, from + by].map(|pos| (pos.x, pos.y)));
            if desk.concerns() == [Concern::Refused] {
                desk.grab(&[from, from + at(0, by.y.signum())].map(|pos| (pos.x, pos.y)));
            }
            assert_eq!(desk.steps(), 1, "{name} at {from}: {:?}", desk.bench.remarks());
            desk.is_sound();
        }
    }
}

#[test]
fn a_one_way_door_lets_players_through_from_the_same_side_however_its_room_turns() {
    let mut desk = Desk::three_rooms();
    desk.put("valve", Object::new("one-way", at(29, 24)));
    desk.grab(&[(35, 25)]);
    for turn in
        [Transform::CLOCKWISE, Transform::FLIP_UP_DOWN, Transform::CLOCKWISE, Transform::FLIP_LEFT_RIGHT]
    {
        desk.bench.turn_selection(turn, &desk.toolbox);
        desk.is_sound();
    }
    assert_eq!(desk.last_step(), "Flip Nave");
}

#[test]
fn what_lies_in_a_corridor_stays_in_it() {
    let mut desk = Desk::three_rooms();
    desk.put("potion", Object::new("potion", at(27, 24)));
    desk.put("sign", Object::new("sign", at(26, 22)).with("text", "Mind"));
    desk.grab(&[(35, 25), (35, 45)]);
    desk.is_sound();
    let layout = Layout::of(desk.bench.map());
    assert_eq!(layout.room(layout.room_at(desk.place_of("potion")).unwrap()).kind(), RoomKind::Passage);
    assert_eq!(desk.bench.map().tile(desk.place_of("sign")), Tile::Wall);
}

#[test]
fn a_corridor_makes_way_for_a_room_but_a_room_does_not() {
    let mut desk = Desk::three_rooms();
    desk.drag(Tool::Room, &[(20, 40), (24, 45)]);
    desk.drag(Tool::Corridor, &[(22, 42), (10, 27)]);
    desk.grab(&[(22, 42), (22, 24)]);
    desk.is_sound();
    assert_eq!(desk.floor_at(22, 24), Rect::new(at(20, 22), 5, 6));

    let steps = desk.steps();
    desk.grab(&[(22, 24), (35, 24)]);
    assert_eq!(desk.bench.remarks()[0].text, "No space here: it would overlap the Nave");
    assert_eq!(desk.steps(), steps);
}

#[test]
fn dragging_a_wall_resizes_the_room_and_keeps_its_doors_and_pillars() {
    let mut desk = Desk::three_rooms();
    desk.paint(Tile::InnerWall, &[(39, 21), (40, 21)]);
    desk.put("lock", Object::new("lock", at(42, 24)));
    desk.put("key", Object::new("key", at(41, 28)));
    desk.grab(&[(42, 27), (47, 27)]);
    desk.is_sound();
    assert_eq!((desk.floor_at(35, 25), desk.place_of("lock")), (Rect::new(at(30, 19), 17, 11), at(47, 24)));
    assert_eq!(desk.last_step(), "Resize Nave");

    desk.grab(&[(29, 18), (60, 60)]);
    desk.is_sound();
    assert_eq!(desk.floor_at(45, 28), Rect::new(at(44, 27), 3, 3));
    assert_eq!(desk.bench.map().tile(desk.place_of("key")), Tile::Floor);
}

#[test]
fn a_pit_from_wall_to_wall_still_reaches_both_when_its_room_widens() {
    let mut desk = Desk::three_rooms();
    (30..42).for_each(|x| desk.put(&format!("pit{x}"), Object::new("pit", at(x, 20))));
    desk.grab(&[(42, 27), (46, 27)]);
    let layout = Layout::of(desk.bench.map());
    assert!((30..46).all(|x| layout.things().is_pit(at(x, 20))));
}

#[test]
fn a_copy_has_no_doors_or_markers_and_says_that_it_has_no_way_in() {
    let mut desk = Desk::three_rooms();
    desk.name_room(at(6, 20), "Gate");
    desk.put("chest", Object::new("chest", at(7, 21)));
    desk.grab(&[(10, 22)]);
    desk.bench.duplicate_selection(&desk.toolbox);
    assert_eq!(
        (desk.faults(), desk.concerns()),
        (vec!["unobtainable", "unreachable-room"], vec![Concern::Aside])
    );
    assert_eq!(desk.bench.map().details().objects.len(), 2);
    let copy = desk.bench.selected_part().unwrap().clone();
    assert_eq!(copy.noun, "Gate copy");
    desk.drag_with(SHIFT, Tool::EditRooms, &[(copy.tile.x, copy.tile.y), (10, 26)]);
    desk.is_sound();
}

#[test]
fn deleting_a_room_leaves_the_map_as_if_it_had_never_been_drawn() {
    let mut desk = Desk::three_rooms();
    let before = desk.bench.map().clone();
    desk.drag(Tool::Room, &[(17, 42), (27, 52)]);
    desk.drag(Tool::Corridor, &[(25, 47), (62, 27)]);
    // This one joins a corridor, of which only its own branch must go.
    desk.drag(Tool::Corridor, &[(21, 45), (21, 24)]);
    desk.grab(&[(20, 50)]);
    desk.bench.delete_selection();
    assert_eq!(desk.bench.map().rows().collect::<Vec<_>>(), before.rows().collect::<Vec<_>>());
    desk.is_sound();
}

#[test]
fn deleting_a_room_says_what_it_cuts_off_and_takes_with_it() {
    let mut desk = Desk::three_rooms();
    desk.put("key", Object::new("key", at(33, 27)).with("name", "red"));
    desk.grab(&[(35, 25)]);
    desk.bench.delete_selection();
    let texts: Vec<_> = desk.bench.remarks().iter().map(|remark| remark.text.as_str()).collect();
    assert_eq!(texts, ["Players can no longer reach the boss room", "This removes the red key"]);
    assert_eq!(desk.faults(), ["boss-unreachable"]);
}

#[test]
fn a_click_splits_a_room_and_another_merges_it_again() {
    let mut desk = Desk::three_rooms();
    let before = desk.bench.map().clone();
    desk.in_mode(RoomMode::Split, &[(37, 27)]);
    desk.is_sound();
    assert_eq!([19, 25, 26, 28, 29].map(|y| desk.tile(37, y).symbol()), ['#', '#', '+', '+', '#']);
    desk.in_mode(RoomMode::Merge, &[(37, 20)]);
    assert_eq!(desk.bench.map(), &before);

    desk.in_mode(RoomMode::Split, &[(35, 24), (38, 24)]);
    assert_eq!(desk.bench.remarks()[0].text, "The wall would run into a door");
}

#[test]
fn merged_rooms_keep_the_enemies_of_both_and_a_lock_between_them_is_mourned() {
    let mut desk = Desk::three_rooms();
    desk.put("lock", Object::new("lock", at(29, 24)));
    desk.name_room(at(6, 20), "Gate");
    desk.bench.edit_details("Enemies", |details| {
        details
            .rooms
            .values_mut()
            .for_each(|room| room.encounter = Some(Encounter::default().with(EnemyKind::Slime, 2)));
    });
    desk.in_mode(RoomMode::Merge, &[(35, 25), (10, 25)]);
    assert_eq!(desk.concerns(), [Concern::WayRound, Concern::Loss, Concern::Aside]);
    assert_eq!(desk.floor_at(35, 25), Rect::new(at(5, 19), 37, 11));
    let rooms: Vec<_> = desk.bench.map().details().rooms.values().collect();
    assert_eq!(
        (rooms.len(), rooms[0].name.as_deref(), rooms[0].encounter.unwrap().total()),
        (1, Some("Nave"), 4)
    );
}

#[test]
fn a_door_is_dragged_along_its_wall_and_round_a_corner_with_its_lock() {
    let mut desk = Desk::three_rooms();
    desk.put("lock", Object::new("lock", at(42, 24)));
    desk.put("key", Object::new("key", at(33, 27)));
    desk.grab(&[(42, 24), (42, 20)]);
    desk.is_sound();
    assert_eq!(
        (desk.place_of("lock"), desk.tile(42, 24), desk.tile(55, 24)),
        (at(42, 20), Tile::Wall, Tile::Door)
    );
    desk.grab(&[(42, 20), (36, 18)]);
    desk.is_sound();
    assert_eq!(desk.place_of("lock"), at(36, 18));
}

#[test]
fn a_door_across_a_corridor_slides_along_it_but_not_past_a_key() {
    let mut desk = Desk::three_rooms();
    desk.drag(Tool::Door, &[(48, 24)]);
    desk.put("lock", Object::new("lock", at(48, 24)));
    desk.put("key", Object::new("key", at(46, 24)));
    desk.grab(&[(48, 24), (51, 24)]);
    desk.is_sound();
    assert_eq!((desk.place_of("lock"), desk.tile(48, 24)), (at(51, 24), Tile::Floor));
    desk.grab(&[(51, 24), (44, 24)]);
    assert_eq!((desk.place_of("lock"), desk.concerns()), (at(51, 24), vec![Concern::Refused]));
}

#[test]
fn a_corridor_is_dragged_sideways_with_its_doors_and_then_bends_to_follow() {
    let mut desk = Desk::three_rooms();
    desk.grab(&[(22, 24), (23, 27)]);
    desk.is_sound();
    assert_eq!(
        [15, 22, 29].map(|x| [desk.tile(x, 24), desk.tile(x, 28)].map(Tile::symbol)),
        [['#', '+'], [' ', '.'], ['#', '+']]
    );
    assert_eq!(desk.bench.selected_part().unwrap().kind, PartKind::Corridor);
    desk.grab(&[(22, 27), (22, 40)]);
    desk.is_sound();
    assert!(desk.tile(22, 40).is_walkable());
}

#[test]
fn a_corridor_goes_round_a_room_and_offers_to_mend_what_it_spoils() {
    let mut desk = Desk::three_rooms();
    desk.put("lock", Object::new("lock", at(42, 24)).with("name", "red"));
    desk.put("key", Object::new("key", at(33, 27)).with("name", "red"));
    let nave = |desk: &Desk| {
        desk.bench.map().reframed(Rect::new(at(29, 18), 14, 13)).unwrap().rows().collect::<Vec<_>>()
    };
    let before = nave(&desk);
    desk.drag(Tool::Corridor, &[(10, 22), (62, 22)]);
    assert_eq!(nave(&desk), before);
    assert_eq!(desk.concerns(), [Concern::WayRound, Concern::NewEnemies]);
    assert_eq!(desk.bench.remarks()[0].text, "This opens a way round the red lock at (42, 24)");

    desk.accept_offer();
    desk.accept_offer();
    desk.is_sound();
    let layout = Layout::of(desk.bench.map());
    assert_eq!(layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).count(), 3);
    assert!(
        desk.bench.map().details().rooms.values().all(|room| room.encounter.is_none()),
        "an array can hold it"
    );
}

#[test]
fn cutting_a_corridor_away_spares_the_rooms() {
    let mut desk = Desk::three_rooms();
    desk.drag_with(CONTROL, Tool::Corridor, &[(10, 24), (48, 24)]);
    assert_eq!(desk.floor_at(35, 24), Rect::new(at(30, 19), 12, 11));
    assert_eq!([12, 15, 22, 29, 35, 42].map(|x| desk.tile(x, 24).symbol()), ['.', '#', ' ', '#', '.', '#']);
    assert_eq!(desk.concerns(), [Concern::CutConnection]);
}

#[test]
fn a_corridor_that_grazes_a_room_leaves_its_wall_standing() {
    let mut desk = Desk::three_rooms();
    let doors = |desk: &Desk| {
        Layout::of(desk.bench.map()).doors().map(|door| door.tiles().count()).collect::<Vec<_>>()
    };
    desk.drag(Tool::Corridor, &[(22, 31), (50, 31)]);
    assert_eq!(doors(&desk), [3; 4]);
    // One that starts in the room and leaves along its wall gets a door of its own width.
    desk.drag(Tool::Corridor, &[(58, 19), (75, 19)]);
    assert!(doors(&desk).iter().all(|&tiles| tiles <= 3), "{:?}", doors(&desk));
    assert!(Layout::of(desk.bench.map()).reachable().contains(at(75, 19)));
}

#[test]
fn a_map_that_is_cut_from_rock_stays_rock() {
    let rooms = Desk::three_rooms().bench.map().clone();
    let solid = |pos: Pos| Some(rooms.tile(pos)).filter(|&tile| tile != Tile::Void).unwrap_or(Tile::Wall);
    let mut desk = Desk::of(Map::from_fn(rooms.width(), rooms.height(), solid).unwrap());
    desk.grab(&[(35, 25), (35, 40)]);
    desk.is_sound();
    assert!(desk.bench.map().rows().all(|row| !row.contains(' ')));
}

#[test]
fn art_goes_with_its_room() {
    let mut desk = Desk::three_rooms();
    desk.toolbox.choose_art(art_layers::block(0, 0, 1, 1));
    desk.drag(Tool::Rectangle, &[(31, 20), (32, 21)]);
    desk.grab(&[(35, 25), (35, 40)]);
    assert_eq!(desk.bench.map().layers()[0].cells.bounds(), Rect::new(at(31, 35), 2, 2));
}

#[test]
fn the_select_tool_takes_a_room_whole_with_a_click_and_then_drags_it() {
    let mut desk = Desk::three_rooms();
    desk.drag(Tool::Select, &[(8, 20)]);
    desk.drag(Tool::Select, &[(35, 25)]);
    assert_eq!(desk.bench.selection().bounds(), Rect::new(at(29, 18), 14, 13));
    desk.drag(Tool::Select, &[(35, 25), (35, 35)]);
    desk.is_sound();
    assert_eq!((desk.last_step().as_str(), desk.toolbox.tool), ("Move Nave", Tool::Select));
    desk.drag(Tool::Select, &[(70, 50)]);
    assert!(!desk.bench.has_selection());
}

#[test]
fn a_room_that_the_wand_tears_from_its_corridors_points_to_the_better_tool() {
    let mut desk = Desk::three_rooms();
    desk.drag(Tool::Wand, &[(35, 25)]);
    desk.drag(Tool::Wand, &[(35, 25), (35, 45)]);
    assert!(desk.bench.remarks()[0].text.contains("Edit rooms"));
}

#[test]
fn joining_what_was_cut_off_says_from_which_side_its_lock_is_met() {
    let mut desk = Desk::three_rooms();
    desk.put("lock", Object::new("lock", at(42, 24)).with("name", "red"));
    desk.grab(&[(22, 24)]);
    desk.bench.delete_selection();
    assert_eq!(desk.last_step(), "Delete corridor");
    desk.in_mode(RoomMode::Connect, &[(10, 20), (62, 20)]);
    let texts: Vec<_> = desk.bench.remarks().iter().map(|remark| remark.text.as_str()).collect();
    assert!(
        texts[0].starts_with("Players now come to the red lock at (42, 24) from the passage"),
        "{texts:?}"
    );
}

#[test]
fn a_floor_past_the_limits_is_not_taken_hold_of() {
    let open_field = |_| Tile::Floor;
    let strewn_with_doors = |Pos { x, y }| if x % 3 == 0 && y % 3 == 0 { Tile::Door } else { Tile::Floor };
    for map in [Map::from_fn(400, 400, open_field), Map::from_fn(60, 60, strewn_with_doors)] {
        let mut desk = Desk::of(map.unwrap());
        desk.grab(&[(20, 20), (25, 25)]);
        desk.bench.hover(&desk.toolbox, Some(at(20, 20)), Keys::default());
        assert_eq!((desk.steps(), desk.bench.gestures().room_drag().unwrap().grip), (0, Grip::TooLarge));
    }
}
