//! Every generated dungeon is valid, has the rooms asked for, and is paced.

use formats::Tile;
use level::grid::Distances;
use level::layout::{Layout, RoomKind};
use proptest::prelude::*;
use sim::generator::{DungeonRequest, DungeonStyle, GenerateError, generate};

use crate::{assert_sound, cases, requests};

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_dungeon_is_sound_and_has_the_rooms_asked_for(request in requests(2..32)) {
        let map = generate(&request).unwrap();
        assert_sound(&map, request.rooms);
        let layout = Layout::of(&map);
        prop_assert!(layout.rooms().all(|(id, room)| room.kind() != RoomKind::Chamber || layout.enemies(id) > 0));
    }

    #[test]
    fn a_size_is_met_or_a_size_that_works_is_named(
        request in requests(2..14), size in (1..170, 1..170)
    ) {
        let (size, map) = match generate(&DungeonRequest { size: Some(size), ..request }) {
            Err(GenerateError::TooSmall { enough, .. }) => {
                (enough, generate(&DungeonRequest { size: Some(enough), ..request }).unwrap())
            }
            made => (size, made.unwrap()),
        };
        prop_assert_eq!((map.width(), map.height()), size);
        assert_sound(&map, request.rooms);
    }

    #[test]
    fn seven_rooms_or_more_have_a_loop_and_a_dead_end(request in requests(7..24)) {
        let layout = Layout::of(&generate(&request).unwrap());
        prop_assert!(layout.doors().len() >= layout.rooms().len(), "a tree has fewer doors than rooms");
        let doors_of = |id| layout.doors().filter(|door| door.rooms().contains(&id)).count();
        prop_assert!(layout.rooms().any(|(id, room)| room.kind() == RoomKind::Chamber && doors_of(id) == 1));
    }

    #[test]
    fn the_last_chamber_before_the_boss_has_more_enemies_than_the_first(request in requests(7..24)) {
        let map = generate(&request).unwrap();
        let layout = Layout::of(&map);
        let walk = Distances::from(map.bounds(), layout.spawn(), |pos| map.tile(pos).is_walkable());
        let back_from_boss = walk.walk_from(layout.boss().unwrap().1).filter_map(|pos| layout.room_at(pos));
        let enemies: Vec<_> = back_from_boss.map(|id| layout.enemies(id)).filter(|&count| count > 0).collect();
        prop_assert!(enemies[0] >= enemies[enemies.len() - 1] + 3, "{map:?}");
    }
}

#[test]
fn the_largest_dungeon_is_sound() {
    for style in DungeonStyle::ALL {
        assert_sound(
            &generate(&DungeonRequest { rooms: 200, style, ..DungeonRequest::default() }).unwrap(),
            200,
        );
    }
}

#[test]
fn the_seed_alone_decides_the_dungeon() {
    let made = |seed| generate(&DungeonRequest { seed, ..DungeonRequest::default() }).unwrap();
    assert_eq!(made(7), made(7));
    assert_ne!(made(7), made(8));
}

#[test]
fn a_dungeon_fits_every_format_because_it_is_tiles_alone() {
    let map = generate(&DungeonRequest::default()).unwrap();
    assert!(formats::Format::Npy.losses(&map).is_empty());
    assert!(map.bounds().positions().all(|pos| map.tile(pos) != Tile::Reserved));
}

#[test]
fn an_impossible_request_says_why() {
    let refusal = |rooms, size| {
        generate(&DungeonRequest { rooms, size, ..DungeonRequest::default() }).unwrap_err().to_string()
    };
    assert_eq!(refusal(1, None), "a dungeon has 2 to 200 rooms, counting the start and the boss, not 1");
    assert!(refusal(201, None).ends_with("not 201"));
    assert_eq!(refusal(9, Some((9000, 0))), "a map is 1 to 8192 tiles a side, not 9000 × 0");
    assert!(refusal(20, Some((40, 30))).starts_with("20 rooms do not fit in 40 × 30 tiles; a size of"));
}
