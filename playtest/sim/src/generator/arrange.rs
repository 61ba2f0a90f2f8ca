//! Finding a place for every room of a mission.
//!
//! Rooms are placed in the order of play, each at the best of some dozens of random sites beside its parent. A room
//! that closes a ring must also face the ring's first room. When a room has no site, the last few are taken back,
//! and more of them the longer it has been since the layout got further, so it backs out of any pocket in the end.

use formats::Pos;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::casting::{Casting, Role};
use super::doorways::DIRECTIONS;
use super::mission::{Heading, Mission, Part};
use super::placement::{Placement, Site};
use super::room::Room;
use super::space::Space;

const TRIES: usize = 32;
/// Few sites face two rooms at once.
const TRIES_TO_CLOSE_A_RING: usize = 96;
/// Rooms this near to a site leave less space for the rooms that are to follow it.
const ELBOW_ROOM: i32 = 24;
/// A prefab's doors are fixed, and may never close a ring. After so many dead ends in a row, rooms may be dug instead.
const PATIENCE_WITH_PREFABS: u32 = 20;

/// None if it has met `patience` dead ends in a row.
pub(super) fn arrange(
    mission: &Mission,
    casting: &Casting,
    space: Space,
    patience: u32,
    rng: &mut ChaCha8Rng,
) -> Option<Placement> {
    let mut placed = Placement::default();
    let (mut furthest, mut dead_ends) = (0, 0);
    while placed.rooms.len() < mission.rooms.len() {
        let must_dig = dead_ends > PATIENCE_WITH_PREFABS && rng.random();
        let casting = &Casting { prefabs: if must_dig { &[] } else { casting.prefabs }, ..*casting };
        if let Some(site) = best_site(mission, casting, space, &placed, rng) {
            placed.add(site);
            if placed.rooms.len() > furthest {
                (furthest, dead_ends) = (placed.rooms.len(), 0);
            }
        } else if dead_ends < patience {
            dead_ends += 1;
            let taken_back = rng.random_range(1..=2 + dead_ends / 3) as usize;
            placed.truncate(placed.rooms.len().saturating_sub(taken_back));
        } else {
            return None;
        }
    }
    Some(placed)
}

fn best_site(
    mission: &Mission,
    casting: &Casting,
    space: Space,
    placed: &Placement,
    rng: &mut ChaCha8Rng,
) -> Option<Site> {
    let (index, extent) = (placed.rooms.len(), placed.extent());
    let wanted = mission.rooms[index];
    let progress = (index.saturating_sub(1) as f32 / (mission.rooms.len().max(4) - 3) as f32).min(1.0);
    let actors = casting.actors(Role { part: wanted.part, doors: wanted.doors, progress }, placed, rng);
    let appeal = space.appeal(placed, mission.steps_left(index));
    let Some(parent) = wanted.parent else {
        return actors.into_iter().find_map(|actor| {
            let sites = (0..space.tries_for_first_room()).filter_map(|_| {
                let room = Room { form: casting.form(actor, rng), offset: space.first_place(rng) };
                let site = Some(Site { room, joins: Vec::new() }).filter(|it| space.holds(it, extent))?;
                Some((rng.random_range(0..24) + appeal(site.room.bounds()), site))
            });
            sites.max_by_key(|(score, _)| *score).map(|(_, site)| site)
        });
    };
    let headings = headings(wanted.heading, parent, placed);
    let tries = if wanted.way_back.is_some() { TRIES_TO_CLOSE_A_RING } else { TRIES };
    let may_stretch = wanted.heading != Heading::Any;
    actors.into_iter().find_map(|actor| {
        let sites = (0..tries).filter_map(|_| {
            let (heading, form) = (*headings.choose(rng)?, casting.form(actor, rng));
            let mut site = placed.site_beside(parent, heading, form, may_stretch, rng)?;
            if let Some(way_back) = wanted.way_back {
                site.joins.push(placed.way_from_site(&site, way_back.to)?);
            }
            if !space.holds(&site, extent) {
                return None;
            }
            let bounds = site.room.bounds();
            let crowding = if wanted.part == Part::Trunk { 8 * placed.crowd(bounds, ELBOW_ROOM) } else { 0 };
            Some((rng.random_range(0..24) + appeal(bounds) - crowding, site))
        });
        sites.max_by_key(|(score, _)| *score).map(|(_, site)| site)
    })
}

fn headings(heading: Heading, parent: usize, placed: &Placement) -> Vec<Pos> {
    let Some(onwards) = placed.way_into(parent).map(|join| join.heading) else { return DIRECTIONS.to_vec() };
    let aside = Pos::new(onwards.y, onwards.x);
    match heading {
        Heading::Any => vec![onwards, aside, -aside],
        Heading::Straight => vec![onwards],
        Heading::TurnTo(room) => {
            let towards = placed.rooms[room].middle() - placed.rooms[parent].middle();
            match towards.x * aside.x + towards.y * aside.y {
                ..-8 => vec![-aside],
                -8..=8 => vec![aside, -aside],
                _ => vec![aside],
            }
        }
    }
}
