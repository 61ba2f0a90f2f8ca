//! Rooms and links that have their places, and the search for a place for one more.

use formats::{Pos, Rect};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::doorways::DIRECTIONS;
use super::fitting::apart;
use super::ground::gap;
use super::link::{Axis, MAX_GAP, MIN_GAP, RoomLink};
use super::room::{Form, Room};

/// A link between two rooms, by their indices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Join {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) heading: Pos,
    pub(super) link: RoomLink,
    /// The link's, which every later try is held against.
    pub(super) footprint: Rect,
}

/// A place that a room could take, with the ways into it and out of it.
pub(super) struct Site {
    pub(super) room: Room,
    pub(super) joins: Vec<Join>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Placement {
    pub(super) rooms: Vec<Room>,
    /// In the order of the rooms that brought them.
    pub(super) joins: Vec<Join>,
    /// Of each room.
    bounds: Vec<Rect>,
}

impl Placement {
    pub(super) fn extent(&self) -> Rect {
        self.bounds.iter().fold(Rect::default(), |extent, &bounds| extent.union(bounds))
    }

    pub(super) fn add(&mut self, site: Site) {
        self.bounds.push(site.room.bounds());
        self.rooms.push(site.room);
        self.joins.extend(site.joins);
    }

    /// Takes back all but the first so many rooms.
    pub(super) fn truncate(&mut self, rooms: usize) {
        self.rooms.truncate(rooms);
        self.bounds.truncate(rooms);
        self.joins.retain(|join| join.from.max(join.to) < rooms);
    }

    pub(super) fn shift(&mut self, by: Pos) {
        self.rooms.iter_mut().for_each(|room| room.offset = room.offset + by);
        self.bounds.iter_mut().for_each(|bounds| *bounds = bounds.shifted(by));
        for join in &mut self.joins {
            (join.link, join.footprint) = (join.link.moved(by), join.footprint.shifted(by));
        }
    }

    /// The join by which a room was placed.
    pub(super) fn way_into(&self, room: usize) -> Option<&Join> {
        self.joins.iter().find(|join| join.to == room && join.from < room)
    }

    /// From a place to the nearest room.
    pub(super) fn gap_to(&self, pos: Pos) -> i32 {
        self.bounds.iter().map(|&bounds| gap(bounds, pos)).min().unwrap_or(0)
    }

    /// How many rooms lie within so many tiles.
    pub(super) fn crowd(&self, area: Rect, tiles: i32) -> i32 {
        self.bounds.iter().filter(|&&bounds| !apart(bounds, area.grown(tiles))).count() as i32
    }

    fn has_space_for(&self, area: Rect) -> bool {
        let (padded, walled) = (area.grown(MIN_GAP), area.grown(1));
        // The latest rooms are the likeliest to be in the way.
        self.bounds.iter().rev().all(|&bounds| apart(bounds, padded))
            && self.joins.iter().all(|join| apart(join.footprint, walled))
    }

    /// Puts a room a random way off from `parent`, if it fits there. The corridor is short unless it `may_stretch`.
    pub(super) fn site_beside(
        &self,
        parent: usize,
        heading: Pos,
        form: Form,
        may_stretch: bool,
        rng: &mut ChaCha8Rng,
    ) -> Option<Site> {
        let (beside, mut room, axis) = (&self.rooms[parent], Room::of(form), Axis::of(heading));
        let (near, far) = (beside.mouths(heading).choose(rng)?, room.mouths(-heading).choose(rng)?);
        let gap = rng.random_range(match (may_stretch, room.is_cave()) {
            (true, _) => MIN_GAP..=MAX_GAP,
            (false, true) => MIN_GAP..=6,
            (false, false) => 4..=9,
        });
        let [from, to] =
            [self.bounds[parent], room.bounds()].map(|it| [it.min, it.max].map(|end| axis.turned(end).x));
        let along = if axis.turned(heading).x > 0 { from[1] + gap - to[0] } else { from[0] - gap - to[1] };
        // Builders line their halls up; water does not.
        let is_aligned = !room.is_cave() && rng.random_ratio(if may_stretch { 1 } else { 3 }, 4);
        let leeway =
            [near, far].map(|mouth| mouth.leeway(axis.turned(mouth.reach).y)).into_iter().sum::<i32>();
        let stray = if is_aligned { 0 } else { rng.random_range(-leeway..=leeway) };
        room.offset = axis.turned(Pos::new(along, axis.turned(near.center - far.center).y + stray));
        if !self.has_space_for(room.bounds()) {
            return None;
        }
        let mut joins =
            beside.links_to(&room, heading).map(|link| join(parent, self.rooms.len(), heading, link));
        let way_in = joins.find(|join| self.is_free(join))?;
        drop(joins);
        Some(Site { room, joins: vec![way_in] })
    }

    /// A way from a site to a room that has its place, clear of the site's other ways.
    pub(super) fn way_from_site(&self, site: &Site, to: usize) -> Option<Join> {
        self.ways(&site.room, self.rooms.len(), to)
            .find(|way| site.joins.iter().all(|other| apart(other.footprint, way.footprint)))
    }

    fn ways<'a>(&'a self, room: &'a Room, from: usize, to: usize) -> impl Iterator<Item = Join> + 'a {
        let is_near = !apart(room.bounds().grown(MAX_GAP + 1), self.bounds[to]);
        let ways = DIRECTIONS.into_iter().filter(move |_| is_near).flat_map(move |heading| {
            room.links_to(&self.rooms[to], heading).map(move |link| join(from, to, heading, link))
        });
        ways.filter(|way| self.is_free(way))
    }

    fn is_free(&self, join: &Join) -> bool {
        let is_end = |room: usize| room == join.from || room == join.to;
        self.joins.iter().rev().all(|other| apart(other.footprint, join.footprint))
            && self
                .bounds
                .iter()
                .enumerate()
                .all(|(room, it)| is_end(room) || apart(it.grown(1), join.footprint))
    }
}

fn join(from: usize, to: usize, heading: Pos, link: RoomLink) -> Join {
    Join { from, to, heading, link, footprint: link.footprint() }
}
