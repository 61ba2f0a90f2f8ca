//! Connecting a room that has stayed to one that the generator has made.

use formats::{Map, Pos, Tile};
use level::things::Kinds;

use super::geometry::middle;
use super::link::{End, Link, Reluctance};
use super::space::{Plan, USUAL_CORRIDOR_WIDTH};
use super::{digging, dividing};
use crate::editing::draft::Draft;

/// The door is a part of its room's design, so it moves only to spare a very long way round.
const TO_MOVE_THE_DOOR: Reluctance = Reluctance { to_leave: 0, per_tile: 40 };

/// The map with a corridor between the rooms at two tiles, and the middle of its door in the first. That is where
/// the room's `old_door` was, if it can be.
pub(crate) fn corridor_from_door(
    map: &Map,
    kinds: &Kinds,
    from: Pos,
    old_door: Option<Pos>,
    to: Pos,
) -> Option<(Map, Pos)> {
    let width = USUAL_CORRIDOR_WIDTH;
    let start = match old_door {
        Some(aim) => End { aim, reluctance: TO_MOVE_THE_DOOR, ..End::near(from, width) },
        None => End::near(from, width),
    };
    let route =
        digging::find(Plan { map, kinds }, &Link::new([start, End::near(to, width)], width), None, &[])?;
    let mut draft = Draft::of(map);
    digging::dig(&mut draft, &route);
    if let Some(tile) = route.floor.positions().find(|&pos| draft.tile(pos) == Tile::Floor) {
        dividing::divide(&mut draft, tile, width, dividing::passage_limit(width));
    }
    Some((draft.map, middle(route.sites[0].door)))
}
