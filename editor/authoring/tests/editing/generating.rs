//! Generating rooms in a map that has some: in a selection, and round the pinned ones.

use authoring::editing::Area;
use authoring::generating::{Candidate, InPlace, RegenerateError, Replaced, Scope};
use authoring::validation::{Severity, Validator};
use formats::{ArtLayer, ArtTile, Map, Object, Pos, Rect, Tile};
use level::layout::{Layout, RoomId, RoomKind};
use level::proof::{Need, Verdict};
use level::{Level, Setup};
use sim::generator::{DungeonRequest, DungeonStyle, MissionRequest, generate_mission};

use crate::{Desk, at};

fn request(seed: u64, rooms: u32, locks: u32) -> MissionRequest {
    let dungeon = DungeonRequest { seed, rooms, size: None, style: DungeonStyle::ALL[seed as usize % 3] };
    MissionRequest { dungeon, locks, ..MissionRequest::default() }
}

fn make(map: &Map, scope: Scope, request: &MissionRequest) -> Result<Candidate, RegenerateError> {
    Candidate::in_place(request, &InPlace { map: map.clone(), setup: Setup::default(), scope })
}

fn selection(rect: Rect) -> Scope {
    Scope::Selection(Area::from(rect))
}

fn chambers(layout: &Layout) -> Vec<RoomId> {
    layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).map(|(id, _)| id).collect()
}

fn add_room(map: &mut Map, floor: Rect) {
    map.fill(floor.grown(1), Tile::Wall);
    map.fill(floor, Tile::Floor);
}

#[track_caller]
fn assert_playable(level: &Level) {
    let problems = Validator::default().check(level);
    let grave: Vec<_> =
        problems.iter().filter(|it| it.severity != Severity::Note).map(|it| &it.message).collect();
    assert!(grave.is_empty(), "{grave:?} in {:?}", level.map);
    assert!(matches!(level.proof().verdict, Verdict::Safe));
}

fn needed_locks(level: &Level) -> usize {
    let needs = level.puzzle().progression(&level.layout).unwrap().needs;
    needs.values().filter(|&&need| need == Need::Needed).count()
}

#[test]
fn pinned_rooms_keep_their_floor_and_objects_whichever_they_are() {
    for seed in 0..10 {
        let mut map = generate_mission(&request(seed, 8, 2)).unwrap();
        let layout = Layout::of(&map);
        let pinned: Vec<_> = chambers(&layout).into_iter().skip(seed as usize % 4).step_by(4).collect();
        for &room in &pinned {
            map.details_mut().rooms.entry(layout.central_tile(room)).or_default().pinned = true;
        }
        let scope = Scope::WholeMap { may_grow: true };
        let Replaced { rooms, pinned: kept, .. } = scope.replaced(&Layout::of(&map));
        assert_eq!((rooms, kept), (6, 2));

        let made = make(&map, scope, &request(seed + 100, 6, 2)).unwrap();
        assert_playable(&made.level);
        assert_eq!(chambers(&made.level.layout).len(), 8);
        let (new, shift) = (&made.level.map, made.patch.as_ref().unwrap().shift());
        for &room in &pinned {
            assert!(layout.tiles_of(room).all(|pos| new.tile(pos + shift) == Tile::Floor), "{new:?}");
            assert!(
                made.level
                    .layout
                    .is_pinned(made.level.layout.room_at(layout.central_tile(room) + shift).unwrap())
            );
            let inside = map.details().objects.iter().filter(|(_, it)| layout.room_at(it.at) == Some(room));
            inside.for_each(|(id, object)| assert_eq!(new.details().objects[id].at, object.at + shift));
        }

        let mut desk = Desk::of(map.clone());
        desk.bench.apply("Generate", made.patch.as_ref().unwrap()).unwrap();
        assert_eq!(desk.bench.map(), new);
        desk.bench.undo();
        assert_eq!(desk.bench.map(), &map);
    }
}

#[test]
fn any_one_room_can_be_made_again_and_the_locks_still_work() {
    let map = generate_mission(&request(3, 9, 3)).unwrap();
    let layout = Layout::of(&map);
    for room in chambers(&layout) {
        let made = make(&map, selection(layout.room(room).bounds().grown(2)), &request(3, 1, 0)).unwrap();
        assert_playable(&made.level);
        assert_eq!((needed_locks(&made.level), &made.remarks[..]), (3, &[][..]), "{:?}", made.level.map);
        for other in chambers(&layout).into_iter().filter(|&other| other != room) {
            assert!(layout.tiles_of(other).all(|pos| made.level.map.tile(pos) == Tile::Floor));
        }
    }
}

#[test]
fn a_selection_on_an_empty_map_gets_a_whole_dungeon_that_stays_inside_it() {
    let (map, area) = (Map::new(160, 120).unwrap(), Rect::new(at(20, 10), 120, 90));
    let made = make(&map, selection(area), &request(1, 6, 1)).unwrap();
    assert_playable(&made.level);
    assert_eq!((made.rooms, needed_locks(&made.level)), (6, 1));
    assert!(map.bounds().positions().all(|pos| area.contains(pos) || made.level.map.tile(pos) == Tile::Void));
}

#[test]
fn the_locks_of_a_selection_lie_between_a_start_and_a_boss_that_were_apart() {
    let mut map = Map::new(170, 90).unwrap();
    for (corner, marker) in [(at(4, 40), Tile::Spawn), (at(150, 38), Tile::Boss)] {
        add_room(&mut map, Rect::new(corner, 13, 13));
        map.set(corner + at(6, 6), marker);
    }
    let made = make(&map, selection(Rect::new(at(20, 3), 127, 84)), &request(2, 6, 2)).unwrap();
    assert_playable(&made.level);
    assert_eq!(needed_locks(&made.level), 2);
}

#[test]
fn a_wing_is_tiles_alone_unless_it_has_locks_and_leaves_the_way_to_the_boss_alone() {
    let old = generate_mission(&request(6, 4, 0)).unwrap();
    let map = old.reframed(Rect::new(Pos::ZERO, old.width(), old.height() + 70)).unwrap();
    let area = Rect::new(at(0, old.height()), old.width(), 70);
    for locks in [0, 1] {
        let made = make(&map, selection(area), &request(6, 3, locks)).unwrap();
        assert_playable(&made.level);
        assert_eq!(chambers(&made.level.layout).len() as u32, 4 + made.rooms);
        assert_eq!((made.level.map.details().objects.is_empty(), needed_locks(&made.level)), (locks == 0, 0));
    }
}

#[test]
fn an_exit_moves_to_the_last_new_room_and_old_art_goes_with_its_room() {
    let mut map = Map::new(120, 90).unwrap();
    add_room(&mut map, Rect::new(at(10, 10), 12, 12));
    map.set(at(12, 12), Tile::Spawn);
    let exit = map.details_mut().add_object(Object::new("exit", at(20, 20)));
    let mut rug = ArtLayer::new("Rugs");
    rug.cells.set(at(15, 15), ArtTile::new("rugs", 1));
    map.layers_mut().push(rug);
    let made = make(&map, Scope::WholeMap { may_grow: false }, &request(0, 4, 1)).unwrap();
    assert_playable(&made.level);
    let new = &made.level.map;
    assert!(made.level.layout.boss().is_none() && new.details().objects.contains_key(&exit));
    assert_eq!(
        (new.bounds(), new.layers()[0].cells.count(), needed_locks(&made.level)),
        (map.bounds(), 0, 1)
    );
}

#[test]
fn a_selection_too_small_for_a_room_says_so() {
    let refusal = make(&Map::new(60, 60).unwrap(), selection(Rect::new(at(5, 5), 8, 40)), &request(1, 3, 0));
    assert_eq!(refusal.err(), Some(RegenerateError::NoSpace));
}
