//! Where on a finished map a lock would matter, and where its key would make the best errand.
//!
//! A lock matters if every way to the goal passes it. So each room of the shortest way there is tried: if the goal
//! cannot be reached round it, the doors by which it is first entered can be locked, all with one key. The best site
//! halves the longest stretch that has no lock, and has its key well off the way, behind a fight.

use std::cmp::Reverse;

use formats::Pos;
use level::Level;
use level::layout::{Layout, RoomId, RoomKind};
use level::things::Behaviour;

use super::room_graph::{RoomGraph, Walk, Way};

/// With more, one lock would not read as one.
const MOST_DOORS: usize = 4;

pub(super) struct LockSite {
    pub(super) doors: Vec<Pos>,
    /// The best first.
    pub(super) key_rooms: Vec<RoomId>,
    pub(super) is_for_boss: bool,
    score: i32,
}

pub(super) struct Survey<'a> {
    layout: &'a Layout,
    graph: RoomGraph,
    start: RoomId,
    /// The shortest way from the start to the goal.
    trunk: Vec<Way>,
    /// Outwards from that way's rooms.
    detours: Walk,
}

impl<'a> Survey<'a> {
    /// None if no doors lead from a start to a goal.
    pub(super) fn of(level: &'a Level) -> Option<Survey<'a>> {
        let (graph, start) = (RoomGraph::of(level), level.layout.start_room()?);
        let all = graph.walk(&[start], |_| true);
        let goal = *all.rooms.iter().find(|room| graph.goals.contains(room))?;
        let mut trunk: Vec<Way> = all.ways_back(goal).collect();
        trunk.reverse();
        let detours = graph.walk(&trunk.iter().map(|way| way.from).collect::<Vec<_>>(), |_| true);
        Some(Survey { layout: &level.layout, graph, start, trunk, detours })
    }

    /// The best first.
    pub(super) fn sites(&self) -> Vec<LockSite> {
        let mut sites: Vec<_> = (0..self.trunk.len()).filter_map(|step| self.site_at(step)).collect();
        sites.sort_by_key(|site| Reverse(site.score));
        sites
    }

    /// For a door of the user's choosing, which need only shut something off.
    pub(super) fn site_of(&self, door: Pos) -> Option<LockSite> {
        let before = self.graph.walk(&[self.start], |way| way.free_door != Some(door));
        let all = self.graph.walk(&[self.start], |_| true);
        let shut_off: Vec<RoomId> = all.rooms.into_iter().filter(|&room| !before.has(room)).collect();
        let first_chamber = *shut_off.iter().find(|&&room| self.is_chamber(room)).or(shut_off.first())?;
        let key_rooms = self.key_rooms(&before, &[]).into_iter().map(|(_, room)| room).collect();
        Some(LockSite { doors: vec![door], key_rooms, is_for_boss: self.is_boss(first_chamber), score: 0 })
    }

    fn is_chamber(&self, room: RoomId) -> bool {
        self.layout.room(room).kind() != RoomKind::Passage
    }

    fn is_boss(&self, room: RoomId) -> bool {
        self.layout.room(room).kind() == RoomKind::Boss
    }

    fn site_at(&self, step: usize) -> Option<LockSite> {
        let barred = self.trunk[step].to;
        let before = self.graph.walk(&[self.start], |way| way.to != barred);
        if self.graph.goals.iter().any(|&goal| before.has(goal)) {
            return None;
        }
        let ways_in = before.rooms.iter().flat_map(|&room| self.graph.ways_from(room));
        let mut doors =
            ways_in.filter(|way| way.to == barred).map(|way| way.free_door).collect::<Option<Vec<_>>>()?;
        doors.sort_unstable();
        doors.dedup();

        // The chambers between this lock and those on either side of it.
        let (walked, ahead) = self.trunk.split_at(step);
        let since_lock = walked.iter().rev().take_while(|way| !way.is_locked).map(|way| way.from);
        let behind: Vec<RoomId> = since_lock.chain([self.trunk[step].from]).collect();
        let onwards = ahead.iter().take_while(|way| !way.is_locked).map(|way| way.to);
        let onwards: Vec<RoomId> = onwards.filter(|&room| self.is_chamber(room)).collect();
        let balance = behind.iter().filter(|&&room| self.is_chamber(room)).count().min(onwards.len());
        if balance == 0 || doors.len() > MOST_DOORS {
            return None;
        }
        let key_rooms = self.key_rooms(&before, &behind);
        let is_for_boss = self.is_boss(onwards[0]);
        // A lock at a corridor's far end has players walk up it in vain.
        let is_near_end = self.is_chamber(self.trunk[step].from);
        let score = key_rooms.first()?.0
            + balance.min(4) as i32
            + 3 * i32::from(is_for_boss)
            + i32::from(is_near_end)
            - 2 * doors.len() as i32;
        Some(LockSite {
            doors,
            key_rooms: key_rooms.into_iter().map(|(_, room)| room).collect(),
            is_for_boss,
            score,
        })
    }

    /// With their scores, the best first. A detour that leaves the way in one of the `recent` rooms needs no long
    /// walk back.
    fn key_rooms(&self, before: &Walk, recent: &[RoomId]) -> Vec<(i32, RoomId)> {
        let things = self.layout.things().iter().map(|(_, thing)| thing);
        let openers = things.filter(|thing| {
            matches!(
                thing.behaviour,
                Behaviour::Key { .. } | Behaviour::Switch { .. } | Behaviour::Lever { .. }
            )
        });
        let taken: Vec<RoomId> = openers.filter_map(|thing| thing.room).collect();
        let score = |room: RoomId| {
            let detour: Vec<Way> = self.detours.ways_back(room).collect();
            let depth = detour.iter().filter(|way| self.is_chamber(way.to)).count().min(3) as i32;
            let merits = [
                (!detour.is_empty(), 3),
                (self.graph.ways_from(room).len() == 1, 2),
                (self.layout.enemies(room) > 0, 2),
                (recent.contains(&detour.last().map_or(room, |way| way.from)), 3),
                (taken.contains(&room), -7),
                (self.layout.is_pinned(room), -4),
                (room == self.start, -4),
                (!self.is_chamber(room), -8),
            ];
            depth + merits.into_iter().filter(|&(applies, _)| applies).map(|(_, worth)| worth).sum::<i32>()
        };
        let rooms = before.rooms.iter().filter(|room| !self.graph.goals.contains(room));
        let mut scored: Vec<_> = rooms.map(|&room| (score(room), room)).collect();
        scored.sort_by_key(|&(score, _)| Reverse(score));
        scored
    }
}
