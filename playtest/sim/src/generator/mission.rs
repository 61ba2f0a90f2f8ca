//! What a player must do, before any room has a place: which rooms there are, how they join, and what is locked.
//!
//! A mission is a chain of chapters. Each is a few rooms with one key, and ends at the only lock which that key
//! opens. So every key comes before its lock and every lock is on the way to the boss. A chapter's rings stay within
//! it or lead back, one way, to the chapter before, so nothing leads round a lock and no room is left for good.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// A larger dungeon with few locks has chapters that end in an open door.
const ROOMS_PER_CHAPTER: usize = 6;
const SMALL_RING: usize = 4;
const LARGE_RING: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Start,
    /// On the straightest way from the start to the boss.
    Trunk,
    /// Off that way, but with a way on.
    Detour,
    DeadEnd,
    Boss,
}

/// Which way a room lies from its parent, compared with the way that the parent was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Any,
    Straight,
    /// At a right angle, towards this room if there is a choice.
    TurnTo(usize),
}

/// The link that closes a ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct WayBack {
    pub(super) to: usize,
    pub(super) is_one_way: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MissionRoom {
    pub(super) part: Part,
    /// The room that it is first entered from, which comes before it.
    pub(super) parent: Option<usize>,
    pub(super) heading: Heading,
    pub(super) way_back: Option<WayBack>,
    pub(super) doors: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MissionLock {
    pub(super) key_room: usize,
    /// The room whose way in it bars.
    pub(super) barred_room: usize,
    /// Whether players can get to it before they open the lock before it.
    pub(super) is_met_early: bool,
}

/// The rooms and the locks are in an order of play.
#[derive(Clone, Debug, Default)]
pub(super) struct Mission {
    pub(super) rooms: Vec<MissionRoom>,
    pub(super) locks: Vec<MissionLock>,
}

/// How a chapter turned out.
struct Chapter {
    key_room: usize,
    /// The room that the next chapter is entered from.
    way_on: usize,
}

impl Mission {
    /// With any locks, there must be two more rooms than those.
    pub(super) fn draw(rooms: usize, locks: usize, rng: &mut ChaCha8Rng) -> Mission {
        let chapters = locks.max(rooms / ROOMS_PER_CHAPTER).max(1);
        let sizes = if rooms > 1 { chapter_sizes(rooms - 1, chapters, rng) } else { Vec::new() };
        let mut mission = Mission::default();
        let mut entrance = mission.add(None, Heading::Any);
        for (index, &size) in sizes.iter().enumerate() {
            // Spreads the locks evenly, with the last on the boss's door.
            let is_locked = (index + 1) * locks / sizes.len() > mission.locks.len();
            let Chapter { key_room, way_on } = mission.add_chapter(entrance, size, is_locked, rng);
            let is_met_early = way_on < entrance;
            entrance = mission.add(Some(way_on), Heading::Any);
            if is_locked {
                mission.locks.push(MissionLock { key_room, barred_room: entrance, is_met_early });
            }
        }
        mission.assign_parts();
        mission
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        self.rooms.iter().map(|room| room.part).collect()
    }

    /// For a map that may have a start and a goal of its own. A corridor to either takes a door.
    pub(super) fn recast(&mut self, has_start: bool, last: Part) {
        let end = self.rooms.len() - 1;
        self.rooms[0].part = Part::Trunk;
        self.rooms[end].part = last;
        self.rooms[end].doors += usize::from(last == Part::Trunk);
        if has_start {
            self.rooms[0].part = Part::Start;
        } else {
            self.rooms[0].doors += 1;
        }
    }

    /// How many more steps the straightest way to the last room has after this one. None if it is off that way.
    pub(super) fn steps_left(&self, room: usize) -> Option<usize> {
        let back_from_last = std::iter::successors(Some(self.rooms.len() - 1), |&it| self.rooms[it].parent);
        back_from_last.take_while(|&it| it >= room).position(|it| it == room)
    }

    fn add(&mut self, parent: Option<usize>, heading: Heading) -> usize {
        parent.into_iter().for_each(|parent| self.rooms[parent].doors += 1);
        let doors = usize::from(parent.is_some());
        self.rooms.push(MissionRoom { part: Part::DeadEnd, parent, heading, way_back: None, doors });
        self.rooms.len() - 1
    }

    /// Adds to `entrance` until the chapter has `size` rooms.
    fn add_chapter(
        &mut self,
        entrance: usize,
        size: usize,
        is_locked: bool,
        rng: &mut ChaCha8Rng,
    ) -> Chapter {
        let ways_back = || self.rooms.iter().filter_map(|room| room.way_back);
        let shortcuts = ways_back().filter(|way| way.is_one_way).count();
        let wants_shortcut = shortcuts * 2 <= ways_back().count();
        let ring = if size >= LARGE_RING && rng.random() { LARGE_RING } else { SMALL_RING };
        // A hall that has only its way in and the last lock has two walls left, for a way back and the next lock.
        // With an open door in that lock's place, players could skip the chapter.
        let hall = self.rooms[entrance].parent.filter(|&hall| is_locked && self.rooms[hall].doors == 2);
        let mut chapter = match hall {
            Some(hall) if size >= SMALL_RING - 1 && wants_shortcut && rng.random_ratio(2, 3) => {
                Chapter { key_room: self.add_ring(hall, entrance, ring, true), way_on: hall }
            }
            _ if size >= SMALL_RING => {
                let second = self.add(Some(entrance), Heading::Any);
                let last = self.add_ring(entrance, second, ring, wants_shortcut);
                // A circuit comes back to the lock. A loop is two routes to it, of which one has the key.
                let way_on = if wants_shortcut { entrance } else { entrance + ring / 2 };
                Chapter { key_room: last, way_on }
            }
            _ if size >= 2 => Chapter { key_room: self.add(Some(entrance), Heading::Any), way_on: entrance },
            _ => Chapter { key_room: entrance, way_on: entrance },
        };
        let mut has_dead_end = false;
        while self.rooms.len() < entrance + size {
            let has_wall_to_spare =
                |&room: &usize| self.rooms[room].doors + usize::from(room == chapter.way_on) < 3;
            let hosts: Vec<_> = (entrance..self.rooms.len()).filter(has_wall_to_spare).collect();
            let may_go_on = chapter.way_on >= entrance && has_dead_end;
            match hosts.choose(rng) {
                Some(&host) if !may_go_on || rng.random_ratio(1, 3) => {
                    has_dead_end = true;
                    self.add(Some(host), Heading::Any);
                }
                _ => chapter.way_on = self.add(Some(chapter.way_on), Heading::Any),
            }
        }
        chapter
    }

    /// Goes on from the ring's first two rooms round a rectangle and back to the first. Gives the last room.
    fn add_ring(&mut self, first: usize, second: usize, size: usize, is_one_way: bool) -> usize {
        let turn = Heading::TurnTo(first);
        let headings: &[Heading] = if size == SMALL_RING {
            &[turn, turn]
        } else {
            &[Heading::Straight, turn, turn, Heading::Straight]
        };
        let last = headings.iter().fold(second, |parent, &heading| self.add(Some(parent), heading));
        self.rooms[last].way_back = Some(WayBack { to: first, is_one_way });
        self.rooms[last].doors += 1;
        self.rooms[first].doors += 1;
        last
    }

    fn assign_parts(&mut self) {
        self.rooms.iter_mut().filter(|room| room.doors > 1).for_each(|room| room.part = Part::Detour);
        let boss = self.rooms.len() - 1;
        let mut room = boss;
        while let Some(parent) = self.rooms[room].parent {
            self.rooms[parent].part = Part::Trunk;
            room = parent;
        }
        (self.rooms[0].part, self.rooms[boss].part) = (Part::Start, Part::Boss);
    }
}

/// Shares out the rooms. One chapter gets enough for a ring before any other gets a second room.
fn chapter_sizes(rooms: usize, chapters: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut sizes = vec![1; chapters];
    // The start holds no key.
    sizes[0] = rooms.min(2);
    let spare = |sizes: &[usize]| rooms - sizes.iter().sum::<usize>();
    let mut any_chapter = || rng.random_range(0..chapters);
    let fits_a_ring = |&chapter: &usize| spare(&sizes) + sizes[chapter] >= SMALL_RING;
    if let Some(chapter) = [any_chapter(), 0].into_iter().find(fits_a_ring) {
        sizes[chapter] = SMALL_RING;
    }
    for _ in 0..spare(&sizes) {
        let smallest = std::iter::repeat_with(&mut any_chapter).take(4).min_by_key(|&chapter| sizes[chapter]);
        sizes[smallest.unwrap_or_default()] += 1;
    }
    sizes
}
