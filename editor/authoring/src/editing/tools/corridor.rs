//! The corridor tool: finds a clean way between two places, and puts doors where it enters rooms.

use formats::{Map, Pos, Rect, Tile};
use level::layout::{MARGIN, MIN_CHAMBER_AREA};

use super::shapes::{self, Mirror};
use super::toolbox::Toolbox;
use super::walls;
use crate::editing::area::Area;
use crate::editing::draft::Draft;
use crate::editing::keys::Keys;
use crate::editing::rooms::edit::RoomEdit;
use crate::editing::rooms::geometry::steps_between;
use crate::editing::rooms::space::{Plan, Space, is_open};
use crate::editing::rooms::{connecting, removing};

/// A block of wall smaller than this, with floor all round, is a pillar, and corridors leave it standing.
const MAX_PILLAR_AREA: usize = 40;

/// From room to room it goes round whatever is between. Anywhere else, or if there is no such way, it digs through.
pub(super) fn edit(
    map: &Map,
    toolbox: &Toolbox,
    mirror: Mirror,
    [start, end]: [Pos; 2],
    keys: Keys,
) -> RoomEdit {
    let (plan, width) = (Plan { map, kinds: &toolbox.kinds }, toolbox.corridor_width);
    let is_in_a_room = |pos: Pos| Space::at(map, pos).is_some_and(|space| !space.is_narrow(map, width));
    if !keys.shift && mirror.flips().count() == 1 && is_in_a_room(start) && is_in_a_room(end) {
        let edit = match keys.control {
            true => removing::disconnect(plan, start, end),
            false => connecting::connect(plan, start, end, width).ok(),
        };
        if let Some(edit) = edit {
            return edit;
        }
    }
    let route = mirror.area(route(map, start, end, width, keys.shift));
    if keys.control {
        return removing::cut_corridors(plan, &route, width);
    }
    let mut grown = Draft::of(map);
    let usable = map.bounds().grown(-MARGIN);
    if toolbox.grows_map && usable.union(route.bounds()) != usable {
        grown.grow_to(route.bounds().grown(MARGIN));
    }
    let (before, shift) = (grown.map, grown.shift);
    let ends: Vec<Pos> =
        [start, end].into_iter().flat_map(|pos| mirror.points(pos)).map(|pos| pos + shift).collect();
    let mut draft = Draft::of(&before);
    let dug =
        dig(&mut draft, &route.shifted(shift), &ends, if keys.shift { 2 * width } else { width }, width);
    let edit = RoomEdit::new("Corridor", &before, Draft::moved(draft.map, shift));
    let mut edit = edit.digging(dug, width);
    edit.footprint = route.shifted(shift);
    edit
}

/// Of the ways with one or two square bends, the one that breaks the least wall; or the straight line.
fn route(map: &Map, start: Pos, end: Pos, width: i32, straight: bool) -> Area {
    let nib = shapes::nib(width, false);
    if straight {
        return shapes::stroke(start, end, &nib);
    }
    let middle = Pos::new(start.x.midpoint(end.x), start.y.midpoint(end.y));
    let bends = [
        [Pos::new(end.x, start.y); 2],
        [Pos::new(start.x, end.y); 2],
        [Pos::new(middle.x, start.y), Pos::new(middle.x, end.y)],
        [Pos::new(start.x, middle.y), Pos::new(end.x, middle.y)],
    ];
    let reach = nib.bounds();
    let leg = |(from, to): (Pos, Pos)| {
        let line = Rect::spanning(from, to);
        Rect { min: line.min + reach.min, max: line.max + reach.max - Pos::new(1, 1) }
    };
    let routes = bends.map(|[a, b]| [(start, a), (a, b), (b, end)].into_iter().map(leg).collect::<Area>());
    let damage = |route: &Area| {
        let is_outer_wall = |pos: Pos| {
            map.tile(pos) == Tile::Wall
                && pos.surroundings().iter().any(|&beside| map.tile(beside).is_walkable())
        };
        route.within(map.bounds()).positions().filter(|&pos| is_outer_wall(pos)).count()
    };
    routes.into_iter().min_by_key(damage).unwrap_or_default()
}

/// Digs the route, but breaks a room's wall only where it goes in or out, with a door of at most `longest_door`
/// tiles. Gives the tiles that it dug.
fn dig(draft: &mut Draft, route: &Area, ends: &[Pos], longest_door: i32, width: i32) -> Area {
    let map = draft.map.clone();
    let is_pillar = |pos: Pos| {
        let nearby = Rect::new(pos, 1, 1).grown(MAX_PILLAR_AREA as i32);
        let is_solid = |pos: Pos| !map.tile(pos).is_walkable() && nearby.contains(pos);
        let is_by_the_void = pos.neighbours().iter().any(|&pos| map.tile(pos) == Tile::Void);
        !is_by_the_void && Area::flood(pos, false, MAX_PILLAR_AREA - 1, is_solid).is_some()
    };
    let solid = walls::inside_margin(draft, route).filtered(|pos| match map.tile(pos) {
        Tile::Wall => !is_pillar(pos),
        tile => tile == Tile::Void,
    });
    let beside = solid.sides().filtered(|pos| is_open(map.tile(pos)));
    let spaces = Space::all_in(&map, &beside);
    let too_large = spaces.iter().fold(beside, |rest, space| rest.without(&space.floor));
    let is_room =
        |space: &Space| space.floor.count() >= MIN_CHAMBER_AREA as usize || !space.is_narrow(&map, width);
    let mut rooms: Vec<Area> = spaces.into_iter().filter(is_room).map(|space| space.floor).collect();
    let has_huge_room = !too_large.is_empty();
    rooms.extend(has_huge_room.then_some(too_large));
    let in_walls: Vec<Area> =
        rooms.iter().map(|room| room.sides().filtered(|pos| solid.contains(pos))).collect();
    let mut dug = in_walls.iter().fold(solid.clone(), |rest, wall| rest.without(wall));
    draft.fill(&dug, Tile::Floor);

    for (room, wall) in rooms.iter().zip(&in_walls) {
        let leads_on = |pos: Pos| {
            let is_ground = solid.contains(pos) || map.tile(pos).is_walkable() && map.tile(pos) != Tile::Door;
            is_ground && !room.contains(pos) && !wall.contains(pos)
        };
        let openings = wall.filtered(|pos| pos.neighbours().into_iter().any(leads_on)).pieces(true);
        let end_here = ends.iter().find(|&&end| room.contains(end) || wall.contains(end));
        // A corridor that only brushes past meets the wall once.
        if openings.len() < 2 && end_here.is_none() && !has_huge_room {
            continue;
        }
        for opening in openings {
            let center = opening.nearest(*end_here.unwrap_or(&ends[0])).unwrap_or_default();
            let mut tiles: Vec<Pos> = opening.positions().collect();
            let frame = opening.bounds();
            if frame.width().max(frame.height()) > longest_door {
                tiles.sort_by_key(|&pos| steps_between(pos, center));
                tiles.truncate(width as usize);
            }
            let door: Area = tiles.into_iter().collect();
            draft.fill(&door, Tile::Door);
            dug = dug.union(&door);
        }
    }
    walls::enclose(draft, &dug);
    dug
}
