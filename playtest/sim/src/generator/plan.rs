//! Where the rooms go and which ones join: a way from the start to the boss, side rooms, and loops.

use formats::{Pos, Rect};
use level::layout::TILES_PER_ENEMY;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::fitting::{apart, sprawl};
use super::link::{Axis, MIN_GAP, RoomLink};
use super::outline::{RoomOutline, RoomShape};
use super::request::{DungeonRequest, DungeonStyle};

pub(super) const START_AREA: f32 = 110.0;
pub(super) const BOSS_AREA: f32 = 880.0;
/// Enemies in the first chamber and in the last. The halves keep rounding from losing one.
pub(super) const ENEMIES: (f32, f32) = (1.6, 6.5);
/// Places tried for each room, of which the best is taken.
const TRIES: u32 = 40;
/// A smaller dungeon has too few side rooms for both a loop and a dead end.
const ROOMS_FOR_A_LOOP: u32 = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct PlannedRoom {
    pub(super) outline: RoomOutline,
    /// Rooms walked through from the start.
    depth: u32,
    links: u32,
}

/// The first room is the boss's. The way back to the start follows it, then the side rooms.
#[derive(Clone, Debug)]
pub(super) struct FloorPlan {
    pub(super) rooms: Vec<PlannedRoom>,
    pub(super) links: Vec<RoomLink>,
    /// The start room's index, which is also the boss room's depth.
    pub(super) start: usize,
    extent: Rect,
    space: Rect,
}

/// A place that a room could take.
struct Site {
    outline: RoomOutline,
    parent: usize,
    link: RoomLink,
    /// A second room that it would join, closing a loop.
    other: Option<(usize, RoomLink)>,
}

/// How large the rooms are, and which are caves, by their depth.
struct Pacing {
    boss_depth: u32,
    squeeze: f32,
    style: DungeonStyle,
    starts_in_caves: bool,
}

impl Pacing {
    fn room(&self, depth: u32, on_the_way: bool, hall: RoomShape, rng: &mut ChaCha8Rng) -> RoomOutline {
        let progress = (depth.saturating_sub(1) as f32 / (self.boss_depth.max(3) - 2) as f32).min(1.0);
        let detour = if on_the_way { 1.0 } else { rng.random_range(0.35..0.9) };
        let enemies = ENEMIES.0 + (ENEMIES.1 - ENEMIES.0) * progress * detour * self.squeeze;
        let area = match depth {
            0 => START_AREA,
            _ if on_the_way && depth == self.boss_depth => BOSS_AREA * (0.1 + 0.9 * self.squeeze),
            _ => enemies * TILES_PER_ENEMY as f32,
        };
        let is_cave = match self.style {
            DungeonStyle::Halls => false,
            DungeonStyle::Caves => true,
            DungeonStyle::Mix => (depth * 2 <= self.boss_depth) == self.starts_in_caves,
        };
        RoomOutline::sized(if is_cave { RoomShape::Cave } else { hall }, area, rng)
    }
}

/// False if the rooms' floor and walls alone need more than the space, so that no plan need be tried.
pub(super) fn could_fit(rooms: u32, squeeze: f32, space: Rect) -> bool {
    let chamber = (ENEMIES.0 + (ENEMIES.1 - ENEMIES.0) * squeeze / 3.0) * TILES_PER_ENEMY as f32;
    let needed = (rooms - 2) as f32 * chamber * 1.6 + START_AREA + BOSS_AREA * squeeze;
    needed <= space.width() as f32 * space.height() as f32
}

impl FloorPlan {
    /// One try, which may run out of space.
    pub(super) fn draw(
        request: &DungeonRequest,
        squeeze: f32,
        space: Rect,
        rng: &mut ChaCha8Rng,
    ) -> Option<FloorPlan> {
        let rooms = request.rooms;
        let on_the_way = if rooms <= 4 { rooms } else { (rooms * 2 / 3).min(1 + (rooms * 4).isqrt()).max(4) };
        let boss_depth = on_the_way - 1;
        let pacing = Pacing { boss_depth, squeeze, style: request.style, starts_in_caves: rng.random() };
        // The largest rooms are the hardest to fit, so the way is laid from the boss backwards.
        let lair = pacing.room(boss_depth, true, RoomShape::any_hall(rng), rng);
        let mut plan = FloorPlan {
            rooms: vec![PlannedRoom { outline: lair, depth: boss_depth, links: 0 }],
            links: Vec::new(),
            start: boss_depth as usize,
            extent: lair.bounds(),
            space,
        };
        for depth in (0..boss_depth).rev() {
            plan.extend_the_way(depth, &pacing, rng)?;
        }
        let loops_wanted = (rooms as usize + 1) / 6;
        for _ in on_the_way..rooms {
            plan.add_side_room(plan.loops() < loops_wanted, &pacing, rng)?;
        }
        let has_dead_end = plan.rooms[plan.start + 1..].iter().any(|room| room.links == 1);
        (rooms < ROOMS_FOR_A_LOOP || (plan.loops() > 0 && has_dead_end)).then_some(plan)
    }

    /// The bounds of all the rooms.
    pub(super) fn extent(&self) -> Rect {
        self.extent
    }

    pub(super) fn moved(mut self, by: Pos) -> FloorPlan {
        self.links.iter_mut().for_each(|link| *link = link.moved(by));
        self.rooms.iter_mut().for_each(|room| room.outline = room.outline.moved(by));
        self.extent = Rect { min: self.extent.min + by, max: self.extent.max + by };
        self
    }

    fn loops(&self) -> usize {
        self.links.len() + 1 - self.rooms.len()
    }

    fn extend_the_way(&mut self, depth: u32, pacing: &Pacing, rng: &mut ChaCha8Rng) -> Option<()> {
        let parent = self.rooms.len() - 1;
        // Chosen once, or the plain box would nearly always win by taking the least space.
        let hall = RoomShape::any_hall(rng);
        let sites = (0..TRIES).filter_map(|_| {
            let site = self.site_beside(parent, pacing.room(depth, true, hall, rng), rng)?;
            // Leading away from the boss keeps the way from curling up and shutting itself in.
            let from_boss = site.outline.center.x.abs() + site.outline.center.y.abs();
            Some((
                from_boss * 2 / 3 - sprawl(self.extent, site.outline.bounds()) + rng.random_range(0..24),
                site,
            ))
        });
        let (_, site) = sites.max_by_key(|(score, _)| *score)?;
        self.add(site, depth);
        Some(())
    }

    fn add_side_room(&mut self, wants_loop: bool, pacing: &Pacing, rng: &mut ChaCha8Rng) -> Option<()> {
        let hall = RoomShape::any_hall(rng);
        let sites = (0..TRIES * 2 + self.rooms.len() as u32).filter_map(|_| {
            let parent = rng.random_range(1..self.rooms.len() as u32) as usize;
            let depth = self.rooms[parent].depth + 1;
            let mut site = self.site_beside(parent, pacing.room(depth, false, hall, rng), rng)?;
            site.other = wants_loop.then(|| self.second_link(&site, depth)).flatten();
            let merit = match site.other {
                Some(_) => 60,
                None if parent < self.start => 10,
                None if parent == self.start => -20,
                None => 0,
            };
            Some((merit - sprawl(self.extent, site.outline.bounds()) + rng.random_range(0..16), site))
        });
        let (_, site) = sites.max_by_key(|(score, _)| *score)?;
        let depth = self.rooms[site.parent].depth + 1;
        self.add(site, depth);
        Some(())
    }

    /// Puts `outline` on a random side of a room, if it fits there.
    fn site_beside(&self, parent: usize, mut outline: RoomOutline, rng: &mut ChaCha8Rng) -> Option<Site> {
        let beside = self.rooms[parent].outline;
        let axis = if rng.random() { Axis::Across } else { Axis::Down };
        let (near, far) = (axis.turned(beside.reach), axis.turned(outline.reach));
        let gap = if outline.is_cave() { rng.random_range(MIN_GAP..7) } else { rng.random_range(4..10) };
        let along = (near.x + gap + far.x + 1) * if rng.random() { 1 } else { -1 };
        // Builders line their halls up; water does not.
        let is_aligned = !outline.is_cave() && rng.random_ratio(3, 4);
        let leeway = if is_aligned { 0 } else { beside.leeway(near.y) + outline.leeway(far.y) };
        outline.center = beside.center + axis.turned(Pos::new(along, rng.random_range(-leeway..=leeway)));

        let extent = self.extent.union(outline.bounds());
        let fits = extent.width() <= self.space.width()
            && extent.height() <= self.space.height()
            && self.rooms.iter().all(|room| apart(room.outline.bounds(), outline.bounds().grown(MIN_GAP)))
            && self.links.iter().all(|link| apart(link.footprint(), outline.bounds().grown(1)));
        let link = fits.then(|| RoomLink::between(beside, outline)).flatten()?;
        self.is_free(link).then_some(Site { outline, parent, link, other: None })
    }

    /// Only rooms of nearly the same depth are joined, so no loop is a short cut that skips the pacing.
    fn second_link(&self, site: &Site, depth: u32) -> Option<(usize, RoomLink)> {
        let others = self.rooms.iter().enumerate().skip(1);
        others.filter(|&(index, room)| index != site.parent && room.depth.abs_diff(depth) <= 1).find_map(
            |(index, room)| {
                let link = RoomLink::between(room.outline, site.outline)?;
                (self.is_free(link) && apart(link.footprint(), site.link.footprint()))
                    .then_some((index, link))
            },
        )
    }

    fn is_free(&self, link: RoomLink) -> bool {
        let footprint = link.footprint();
        let is_end = |room: &&PlannedRoom| link.ends.iter().any(|end| end.center == room.outline.center);
        let mut others = self.rooms.iter().filter(|room| !is_end(room));
        others.all(|room| apart(room.outline.bounds().grown(1), footprint))
            && self.links.iter().all(|other| apart(other.footprint(), footprint))
    }

    fn add(&mut self, site: Site, depth: u32) {
        let mut room = PlannedRoom { outline: site.outline, depth, links: 0 };
        for (other, link) in [(site.parent, site.link)].into_iter().chain(site.other) {
            self.rooms[other].links += 1;
            room.links += 1;
            self.links.push(link);
        }
        self.extent = self.extent.union(site.outline.bounds());
        self.rooms.push(room);
    }
}
