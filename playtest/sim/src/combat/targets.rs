//! Who attacks, who can be hit, and the blows between them.

use std::ops::Range;

use glam::Vec2;
use level::kit::enemies::SpeciesId;
use level::layout::RoomId;
use level::things::ThingIndex;

use super::aim::can_reach;
use crate::entity::EntityId;
use crate::movement::Obstacles;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Team {
    Players,
    Enemies,
}

impl Team {
    fn other(self) -> Team {
        if self == Team::Players { Team::Enemies } else { Team::Players }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) room: RoomId,
    pub(crate) team: Team,
    pub(crate) id: EntityId,
    pub(crate) pos: Vec2,
    pub(crate) velocity: Vec2,
    /// How much farther from its middle it is hit than a player is.
    pub(crate) bulk: f32,
    /// Attacks pass through it, as they do through a slide.
    pub(crate) is_dodging: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub(crate) victim: Target,
    pub(crate) attacker: EntityId,
    /// The attacker's, who may be dead by now. Players and turrets have none.
    pub(crate) species: Option<SpeciesId>,
    pub(crate) damage: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CrateBlow {
    pub(crate) victim: ThingIndex,
    pub(crate) attacker: EntityId,
    pub(crate) damage: f32,
}

/// Everyone who can be attacked, grouped by room so that an attack tests only its own.
#[derive(Default)]
pub(crate) struct Targets {
    all: Vec<Target>,
    /// Each room that anyone is in, in order, with where in `all` its players and its enemies are.
    rooms: Vec<(RoomId, [Range<usize>; 2])>,
}

impl Targets {
    pub(crate) fn replace(&mut self, targets: impl Iterator<Item = Target>) {
        self.all.clear();
        self.extend(targets);
    }

    pub(crate) fn extend(&mut self, targets: impl Iterator<Item = Target>) {
        self.all.extend(targets);
        self.all.sort_unstable_by_key(|target| (target.room, target.team, target.id));
        self.rooms.clear();
        let mut start = 0;
        for group in self.all.chunk_by(|a, b| a.room == b.room) {
            let players = group.iter().take_while(|target| target.team == Team::Players).count();
            self.rooms.push((group[0].room, [start..start + players, start + players..start + group.len()]));
            start += group.len();
        }
    }

    /// The rooms that anyone is in, in order.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = RoomId> {
        self.rooms.iter().map(|&(room, _)| room)
    }

    #[inline]
    pub(crate) fn of(&self, room: RoomId, team: Team) -> &[Target] {
        let index = self.rooms.binary_search_by_key(&room, |&(room, _)| room);
        index.map_or(&[], |index| &self.all[self.rooms[index].1[team as usize].clone()])
    }

    /// Those whom an attack by `team` at `pos` touches: near enough, with nothing between.
    #[inline]
    pub(super) fn within<'a>(
        &'a self,
        obstacles: Obstacles<'a>,
        (room, team): (Option<RoomId>, Team),
        pos: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &'a Target> {
        let rivals = room.map_or(&[][..], |room| self.of(room, team.other()));
        rivals.iter().filter(move |target| {
            let reach = (radius + target.bulk).max(radius / 2.0);
            target.pos.distance_squared(pos) <= reach * reach
                && !target.is_dodging
                && can_reach(obstacles, pos, target.pos)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wielder {
    pub(crate) id: EntityId,
    pub(crate) species: Option<SpeciesId>,
    pub(crate) team: Team,
    pub(crate) room: Option<RoomId>,
    pub(crate) pos: Vec2,
    pub(crate) facing: Vec2,
}
