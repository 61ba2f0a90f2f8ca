//! People's time in one room, while a recording is gone through.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use formats::{Encounter, Pos};
use level::Level;
use level::grid::offset_of;
use level::layout::RoomId;

use super::conduct::{AimLog, Conduct, is_in, living_enemies};
use crate::entity::{Entity, EntityId, PlayerId, Pose, Role};
use crate::recording::{Mark, Moment, Stage, TICKS_PER_FRAME};
use crate::time::{TICKS_PER_SECOND, Tick};

/// A look through the door of a room with no fight is no visit.
const SHORTEST_CROSSING: Tick = TICKS_PER_SECOND;

pub(super) struct Stay {
    /// On its stage's last map, so it outlasts the room numbers that live edits change.
    pub(super) tile: Pos,
    pub(super) is_a_fight: bool,
    began_at: Tick,
    contents: Contents,
    /// Teammates too.
    pub(super) party: BTreeSet<PlayerId>,
    people: BTreeSet<PlayerId>,
    aim: AimLog,
    /// An enemy that was in the room at the last frame.
    an_enemy: Option<EntityId>,
    /// A host who cannot be hurt says nothing about a room.
    was_shielded: bool,
}

/// The room's area and enemies.
type Contents = (u32, u32, Option<Encounter>);

fn contents(level: &Level, room: RoomId) -> Contents {
    (level.layout.room(room).area(), level.layout.enemies(room), level.layout.encounter(room))
}

/// The living players, each with its id.
pub(super) fn players(moment: &Moment) -> impl Iterator<Item = (PlayerId, &Entity)> {
    let living =
        moment.entities.iter().filter(|entity| entity.role == Role::Player && entity.pose != Pose::Dead);
    living.filter_map(|entity| Some((entity.id.player()?, entity)))
}

impl Stay {
    pub(super) fn begin(room: RoomId, tick: Tick, moment: &Moment) -> Stay {
        Stay {
            tile: moment.level.layout.central_tile(room) + moment.later_shift,
            is_a_fight: moment.locked.contains(&room),
            began_at: tick,
            contents: contents(&moment.level, room),
            party: BTreeSet::new(),
            people: BTreeSet::new(),
            aim: AimLog::default(),
            an_enemy: None,
            was_shielded: false,
        }
    }

    /// Its room after a live edit, unless the edit has made another room of it.
    pub(super) fn room_in(&self, moment: &Moment) -> Option<RoomId> {
        let room = moment.level.layout.room_at(self.tile - moment.later_shift)?;
        (contents(&moment.level, room) == self.contents).then_some(room)
    }

    /// Whether the game has been won or begun again since the last frame, after which the room may at once be locked
    /// for another fight. The slain lie for some frames, so an enemy that is simply gone was swept away.
    pub(super) fn is_cut_short(&self, tick: Tick, moment: &Moment, stage: &Stage) -> bool {
        let is_gone = |enemy| moment.entities.iter().all(|entity| entity.id != enemy);
        self.an_enemy.is_some_and(is_gone)
            || stage.wins.iter().any(|won_at| (self.began_at..tick).contains(won_at))
    }

    /// Takes in a frame, and says whether the stay goes on. A fight does while the dead are on their way back.
    pub(super) fn observe(&mut self, room: RoomId, moment: &Moment, bots: &BTreeSet<PlayerId>) -> bool {
        self.an_enemy = living_enemies(&moment.entities, &moment.level, room).next().map(|enemy| enemy.id);
        let mut has_a_person = false;
        for (id, player) in players(moment).filter(|(_, player)| is_in(&moment.level, room, player.pos)) {
            self.party.insert(id);
            if !bots.contains(&id) {
                has_a_person = true;
                self.people.insert(id);
                self.was_shielded |= player.pose == Pose::Shielded;
                self.aim.observe(player, &moment.entities, &moment.level, room);
            }
        }
        if self.is_a_fight { moment.locked.contains(&room) } else { has_a_person }
    }

    /// Whether a fight that ended at this frame was won, rather than left or begun again.
    pub(super) fn was_won(&self, room: RoomId, tick: Tick, moment: &Moment, stage: &Stage) -> bool {
        let has_just_fallen = |entity: &Entity| {
            entity.role == Role::Enemy && entity.pose == Pose::Dead && is_in(&moment.level, room, entity.pos)
        };
        (!moment.locked.contains(&room) && moment.entities.iter().any(has_just_fallen))
            || stage
                .wins
                .iter()
                .any(|won_at| self.span(tick.saturating_add(TICKS_PER_FRAME)).contains(won_at))
    }

    /// People came in at some time since the frame before the first.
    fn span(&self, end: Tick) -> RangeInclusive<Tick> {
        self.began_at.saturating_sub(TICKS_PER_FRAME - 1)..=end
    }

    /// None if it does not count as a visit. A fight that was not won counts only if somebody died in it.
    pub(super) fn conduct(
        &self,
        room: RoomId,
        tick: Tick,
        moment: &Moment,
        stage: &Stage,
    ) -> Option<Conduct> {
        let span = self.span(tick);
        let is_ours = |mark: &Mark| {
            span.contains(&mark.tick)
                && self.people.contains(&mark.player)
                && is_in(&moment.level, room, mark.pos - offset_of(moment.later_shift))
        };
        let wounds = &stage.wounds[stage.wounds.partition_point(|(mark, _)| mark.tick < *span.start())..];
        let wounds =
            wounds.iter().take_while(|(mark, _)| mark.tick <= tick).filter(|(mark, _)| is_ours(mark));
        let damage = wounds.fold(0.0, |sum, &(_, damage)| sum + damage.max(0.0));
        let counts = if self.is_a_fight {
            self.was_won(room, tick, moment, stage) || stage.deaths.iter().any(is_ours)
        } else {
            damage > 0.0 || tick - self.began_at >= SHORTEST_CROSSING
        };
        let cost = damage / self.people.len() as f32 / moment.level.rules.player.health;
        (counts && cost.is_finite() && !self.was_shielded).then(|| self.aim.at_a_cost_of(cost))
    }
}
