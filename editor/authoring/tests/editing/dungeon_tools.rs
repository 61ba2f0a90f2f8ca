//! Rooms, caves, corridors, doors, markers and the floor fill.

use level::layout::RoomKind;
use proptest::prelude::*;

use super::*;

#[test]
fn a_valid_eight_room_dungeon_takes_fewer_than_30_gestures() {
    let mut desk = Desk::empty(128, 96);
    let corners = [(5, 5), (35, 5), (65, 5), (95, 5), (95, 35), (65, 35), (35, 35), (5, 35)];
    for (x, y) in corners {
        desk.drag(Tool::Room, &[(x, y), (x + 17, y + 15)]);
    }
    for pair in corners.map(|(x, y)| (x + 8, y + 8)).windows(2) {
        desk.drag(Tool::Corridor, pair);
    }
    desk.paint(Tile::Spawn, &[(10, 10)]);
    desk.paint(Tile::Boss, &[(10, 40)]);

    let changes_of_tool = 4;
    assert_eq!(desk.steps() + changes_of_tool, 21);
    assert_eq!(desk.faults(), [""; 0]);
    let layout = Layout::of(desk.bench.map());
    assert_eq!(layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).count(), 8);
    assert_eq!(layout.doors().len(), 14);
}

#[test]
#[rustfmt::skip]
fn rooms_build_their_walls_and_join_where_they_overlap() {
    let mut desk = Desk::empty(10, 8);
    desk.drag(Tool::Room, &[(2, 2), (4, 3)]);
    desk.drag(Tool::Room, &[(7, 5), (4, 3)]);
    desk.looks_like(&[
        "          ",
        " #####    ",
        " #...#### ",
        " #......# ",
        " ###....# ",
        "   #....# ",
        "   ###### ",
        "          ",
    ]);
    desk.drag_with(CONTROL, Tool::Room, &[(5, 2), (7, 5)]);
    desk.looks_like(&[
        "          ",
        " #####    ",
        " #...#    ",
        " #...#    ",
        " ###.#    ",
        "   #.#    ",
        "   ###    ",
        "          ",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_corridor_gets_a_door_at_a_chamber_but_not_at_a_passage() {
    let mut desk = Desk::drawn(&[
        "              ",
        " ####    #### ",
        " #S.#    #..# ",
        " #..#    #..# ",
        " ####    #### ",
        "              ",
    ]);
    desk.toolbox.corridor_width = 1;
    desk.drag(Tool::Corridor, &[(3, 3), (10, 3)]);
    desk.looks_like(&[
        "              ",
        " ####    #### ",
        " #S.######..# ",
        " #..+.......# ",
        " ############ ",
        "              ",
    ]);
}

#[test]
fn a_corridor_leaves_a_pillar_standing() {
    let mut desk = Desk::empty(50, 20);
    desk.drag(Tool::Room, &[(3, 3), (18, 15)]);
    desk.paint(Tile::Wall, &[(12, 9)]);
    desk.drag(Tool::Corridor, &[(6, 9), (40, 9)]);
    assert_eq!([at(12, 9), at(19, 9)].map(|pos| desk.bench.map().tile(pos)), [Tile::Wall, Tile::Door]);
}

#[test]
#[rustfmt::skip]
fn one_click_spans_an_opening_or_breaks_through_a_shared_wall() {
    let mut desk = Desk::drawn(&[
        "###########",
        "#......#..#",
        "#......#..#",
        "#......#..#",
        "###########",
    ]);
    desk.toolbox.corridor_width = 1;
    desk.drag(Tool::Door, &[(3, 2)]);
    desk.drag(Tool::Door, &[(7, 2)]);
    desk.drag(Tool::Door, &[(5, 0)]);
    desk.looks_like(&[
        "###########",
        "#..+...#..#",
        "#..+...+..#",
        "#..+...#..#",
        "###########",
    ]);
    desk.drag_with(CONTROL, Tool::Door, &[(3, 1)]);
    assert_eq!(desk.bench.map().rows().nth(2).unwrap(), "#......+..#");
}

#[test]
fn placing_the_spawn_moves_the_old_one_unless_shift_is_held() {
    let mut desk = Desk::drawn(&["######", "#S..B#", "######"]);
    desk.paint(Tile::Spawn, &[(2, 1), (3, 1)]);
    desk.looks_like(&["######", "#..SB#", "######"]);
    desk.drag_with(SHIFT, Tool::Brush, &[(1, 1)]);
    desk.looks_like(&["######", "#S.SB#", "######"]);
}

#[test]
#[rustfmt::skip]
fn a_floor_fill_that_would_escape_shows_the_outer_gap_and_waits() {
    let mut desk = Desk::drawn(&[
        "                ",
        "                ",
        "                ",
        "   ##########   ",
        "   #   #    #   ",
        "   #            ",
        "   #   #        ",
        "   #   #    #   ",
        "   ##########   ",
        "                ",
        "                ",
        "                ",
    ]);
    let escape = desk.bench.fill_floor(at(5, 6), &desk.toolbox).unwrap();
    assert_eq!(escape.gaps, [at(12, 5), at(12, 6)].into_iter().collect());
    assert_eq!(desk.steps(), 0);
    desk.bench.fill_escaping(&escape, true);
    assert_eq!(desk.bench.map().rows().nth(5).unwrap(), "   #........#   ");
    assert_eq!(desk.steps(), 1);
}

#[test]
fn a_wall_round_the_whole_map_does_not_count_as_holding_a_fill_in() {
    let mut desk = Desk::empty(50, 50);
    desk.toolbox.filled = false;
    for corners in [[(0, 0), (49, 49)], [(1, 1), (48, 48)], [(20, 20), (30, 30)]] {
        desk.drag(Tool::Rectangle, &corners);
    }
    assert!(desk.bench.fill_floor(at(25, 25), &desk.toolbox).is_none());
    desk.bench.undo();
    desk.drag(Tool::Eraser, &[(30, 23)]);
    assert_eq!(
        desk.bench.fill_floor(at(25, 25), &desk.toolbox).unwrap().gaps,
        [at(30, 23)].into_iter().collect()
    );
}

#[test]
fn a_floor_fill_in_the_open_has_no_gap_and_spares_the_margin() {
    let mut desk = Desk::empty(6, 5);
    desk.toolbox.tile = Tile::Floor;
    let escape = desk.drag(Tool::Bucket, &[(2, 2)]).unwrap();
    assert!(escape.gaps.is_empty());
    desk.bench.fill_escaping(&escape, false);
    desk.looks_like(&["      ", "      ", "  ..  ", "      ", "      "]);
}

#[test]
fn a_name_stays_with_its_room_when_its_tile_is_covered_and_rooms_are_renumbered() {
    let mut desk = Desk::empty(40, 20);
    desk.drag(Tool::Room, &[(20, 3), (30, 12)]);
    desk.name_room(at(25, 8), "Crypt");
    desk.paint(Tile::InnerWall, &[(25, 8)]);
    desk.drag(Tool::Room, &[(-10, -5), (8, 8)]);
    let origin = desk.shift();
    assert_eq!(desk.name_at(at(21, 4) + origin).as_deref(), Some("Crypt"));
    assert_eq!(desk.name_at(at(5, 5) + origin), None);

    desk.drag_with(CONTROL, Tool::Room, &[(20 + origin.x, origin.y), (35 + origin.x, 15 + origin.y)]);
    assert!(desk.bench.map().details().rooms.is_empty());
}

proptest! {
    #![proptest_config(super::random_gestures::seeded(96))]

    #[test]
    fn dungeon_tools_never_leave_a_leak(
        strokes in prop::collection::vec((0..4_usize, any::<bool>(), 1..9, [(-5..45, -5..45), (-5..45, -5..45)]), 1..12),
    ) {
        let mut desk = Desk::empty(40, 40);
        for (tool, removes, size, path) in strokes {
            (desk.toolbox.corridor_width, desk.toolbox.cave_size, desk.toolbox.round_room) = (size, size, size % 2 == 0);
            desk.drag_with(if removes { CONTROL } else { Keys::default() }, Tool::ALL[tool], &path);
            let layout = Layout::of(desk.bench.map());
            prop_assert!(layout.leaks().is_empty() && layout.margin_floor().is_empty(), "{:?}", desk.bench.map());
        }
    }
}
