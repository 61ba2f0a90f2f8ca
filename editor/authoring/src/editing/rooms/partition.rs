//! Splitting a room with a wall and a door, and merging two rooms.

use formats::{Encounter, Object, Pos, RoomDetails, Tile};

use super::edit::{Attempt, Refusal, RoomEdit};
use super::geometry::{across, steps_between, times};
use super::link::Link;
use super::space::{MAX_ROOM_TILES, Plan, Space, is_marker, is_open, nouns};
use super::vacating::clear_stale_art;
use crate::editing::area::Area;
use crate::editing::draft::Draft;
use crate::editing::objects::changes;
use crate::editing::tools::door::span;
use crate::editing::tools::walls;
use crate::footing;
use crate::words::capitalised;

/// Rooms that face each other across more than this are merged only by way of their corridor.
const MAX_GAP: usize = 24;
const STEPS: [Pos; 2] = [Pos::new(1, 0), Pos::new(0, 1)];

/// The steps along which a wall could cross the room at a tile: the shorter way first.
pub(super) fn ways_across(room: &Space) -> [Pos; 2] {
    let frame = room.floor.bounds();
    if frame.width() < frame.height() { STEPS } else { [STEPS[1], STEPS[0]] }
}

/// Builds a wall through `tile`, with a door as near to that as it can be.
pub(super) fn split(plan: Plan, room: &Space, tile: Pos, along: Pos, door_width: i32) -> Attempt {
    let (map, inside, side) = (plan.map, room.inside(plan.map), across(along));
    let run: Area =
        span(tile, along, MAX_ROOM_TILES, |pos| inside.contains(pos)).into_iter().flatten().collect();
    let wall = run.filtered(|pos| room.floor.contains(pos));
    let refuse = |why: &str| Err(Refusal::new(why, wall.clone()));
    if wall.surroundings().positions().any(|pos| map.tile(pos) == Tile::Door) {
        return refuse("The wall would run into a door");
    }
    let is_in_the_way = plan.objects_on(&wall).any(|(_, object)| !plan.kinds.is_ground_cover(object));
    if is_in_the_way || wall.positions().any(|pos| is_marker(map.tile(pos))) {
        return refuse("Something stands where the wall would be");
    }
    let pits = plan.pits_on(&wall.grown(1));
    let is_ground = |pos: Pos| room.floor.contains(pos) && !pits.contains(pos);
    let passable = wall.filtered(|pos| [pos - side, pos, pos + side].into_iter().all(is_ground));
    let Some(center) = passable.nearest(tile) else { return refuse("Too close to the room's own wall") };
    let mut door = span(center, along, MAX_ROOM_TILES, |pos| passable.contains(pos)).unwrap_or_default();
    door.sort_by_key(|&pos| steps_between(pos, center));
    let door: Area = door.into_iter().take(door_width as usize).collect();

    let mut draft = Draft::of(map);
    draft.fill(&wall, Tile::Wall);
    draft.fill(&door, Tile::Door);
    if Space::beside(&draft.map, &door).len() < 2 {
        return refuse("Players could walk round a wall here");
    }
    let covers = plan.objects_on(&wall).map(|(id, _)| id.clone()).collect();
    changes::delete(draft.map.details_mut(), &covers, plan.kinds);
    clear_stale_art(map, &mut draft.map, &wall, &Area::default());
    let edit = RoomEdit::new(format!("Split {}", room.noun(map)), map, draft);
    Ok(RoomEdit { footprint: wall, ..edit })
}

/// The two rooms that a door, a corridor or a wall at this tile lies between.
pub(super) fn rooms_parted_at(plan: Plan, tile: Pos) -> Option<[Space; 2]> {
    let map = plan.map;
    if map.tile(tile).is_walkable() {
        let [first, second] = Link::at(plan, tile)?.ends.map(|end| end.room(map));
        return Some([first?, second?]);
    }
    STEPS.into_iter().find_map(|step| {
        let gap = span(tile, step, MAX_GAP, |pos| !map.tile(pos).is_walkable())?;
        let [first, second] = [gap[0] - step, gap[gap.len() - 1] + step].map(|pos| Space::at(map, pos));
        Some([first?, second?]).filter(|[first, second]| first != second)
    })
}

/// Lays floor wherever the two face each other, and in place of the doors between them.
pub(super) fn merge(plan: Plan, [first, second]: &[Space; 2]) -> Attempt {
    let (map, mut links) = (plan.map, Link::all_of(plan, first));
    links.retain(|link| {
        link.ends[1].is_in(&second.floor) && Space::beside(map, &link.ends[0].door).len() == 2
    });
    // A narrow room may pass for a corridor, so that no link ends in it.
    let mut doors = first.doors(map);
    doors.retain(|door| {
        let beside = Space::beside(map, door);
        beside.len() == 2 && beside.contains(second)
    });
    let ways = links.iter().map(Link::tiles).chain(doors);
    let between = ways.fold(Area::default(), |all, way| all.union(&way));
    let both = first.floor.union(&second.floor).union(&between);
    let is_foreign = |pos: Pos| map.tile(pos).is_walkable() && !both.contains(pos);
    let mut gaps = Vec::new();
    for step in Pos::ZERO.neighbours() {
        for start in first.floor.shifted(step).without(&first.floor).positions() {
            let ray = (0..=MAX_GAP as i32).map(|count| start + times(step, count));
            let gap: Vec<Pos> =
                ray.take_while(|&pos| !is_open(map.tile(pos)) || between.contains(pos)).collect();
            let reaches = gap.last().is_some_and(|&last| second.floor.contains(last + step));
            if reaches && !gap.iter().flat_map(|pos| pos.surroundings()).any(is_foreign) {
                gaps.extend(gap);
            }
        }
    }
    let opened: Area = between.union(&gaps.into_iter().collect());
    if opened.is_empty() {
        return Err(Refusal::new(
            "These rooms neither face each other nor share a corridor",
            second.floor.clone(),
        ));
    }

    let mut draft = Draft::of(map);
    draft.fill(&opened, Tile::Floor);
    walls::enclose(&mut draft, &opened);
    let has_lost_its_place =
        |object: &Object| footing::fault(plan.kinds.of(object), object.at, &draft.map).is_some();
    let displaced = plan.objects_on(&opened).filter(|(_, object)| has_lost_its_place(object));
    let displaced = displaced.map(|(id, _)| id.clone()).collect();
    changes::delete(draft.map.details_mut(), &displaced, plan.kinds);
    clear_stale_art(map, &mut draft.map, &opened, &Area::default());
    let mut asides = Vec::new();
    let rooms = &mut draft.map.details_mut().rooms;
    rooms.retain(|&at, _| !both.contains(at));
    if let Some((at, kept)) = first.details(map).or(second.details(map)) {
        let other = second.details(map).filter(|&(other, _)| other != at).map(|(_, details)| details);
        let merged = other.map_or(kept.clone(), |other| merged_details(kept, other));
        let lost_name =
            other.and_then(|other| other.name.as_ref()).filter(|&name| Some(name) != merged.name.as_ref());
        asides.extend(
            lost_name.map(|_| {
                format!("{} is now part of {}", capitalised(&second.phrase(map)), first.phrase(map))
            }),
        );
        rooms.insert(at, merged);
    }
    let edit = RoomEdit::new(format!("Merge {}", nouns(map, [first, second], "and")), map, draft);
    Ok(RoomEdit { footprint: both.union(&opened), selects: Some(first.central_tile()), asides, ..edit })
}

/// The first's, with the other's where it has none, and the enemies of both.
fn merged_details(first: &RoomDetails, other: &RoomDetails) -> RoomDetails {
    let add = |all: Encounter, (species, count): (&str, u16)| {
        let so_far = all.iter().find(|&(name, _)| name == species).map_or(0, |(_, count)| count);
        all.with_species(species, so_far.saturating_add(count)).unwrap_or(all)
    };
    let mut merged = first.clone();
    merged.name = merged.name.or(other.name.clone());
    merged.pinned |= other.pinned;
    merged.target = merged.target.or(other.target);
    merged.theme = merged.theme.or(other.theme.clone());
    if let Some(encounter) = other.encounter {
        merged.encounter = Some(encounter.iter().fold(first.encounter.unwrap_or_default(), add));
    }
    merged
}
