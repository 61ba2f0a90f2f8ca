//! Finding the visits in a recording. As for bots, a visit is one fight, or one crossing of a room that has a trap or
//! a target and no fight.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use formats::Pos;
use level::grid::tile_at;
use level::layout::RoomId;

use super::conduct::Conduct;
use super::stay::{Stay, players};
use crate::bots::Persona;
use crate::entity::PlayerId;
use crate::rating::{Approaches, Lineup, RoomTrial};
use crate::recording::{Moment, Recording, every_moment};
use crate::text::is_a_bots_name;
use crate::time::Tick;
use crate::trial::PLAYERS;

/// Of one recording. Those after are passed over.
const MAX_VISITS: usize = 2000;

#[derive(Clone, Debug)]
pub struct Visit {
    /// Its place among the recording's stages.
    pub stage: usize,
    /// A tile of the room, on that stage's map.
    pub tile: Pos,
    /// The room as it then was, for a party as large.
    pub trial: Arc<RoomTrial>,
    /// Of the people, without their teammates.
    pub conduct: Conduct,
    pub is_a_won_fight: bool,
}

pub fn visits(recording: &Recording) -> Vec<Visit> {
    let named_as_bots = recording.names.iter().filter(|(_, name)| is_a_bots_name(name));
    let bots: BTreeSet<PlayerId> = named_as_bots.map(|(&id, _)| id).collect();
    let (mut visits, mut survey) = (Vec::new(), None::<Survey>);
    for (tick, moment) in every_moment(recording) {
        let stage = recording.stages.partition_point(|stage| stage.first_tick <= tick).saturating_sub(1);
        if let Some(finished) = survey.take_if(|survey| survey.stage != stage) {
            visits.extend(finished.close(recording));
        }
        let survey = survey.get_or_insert_with(|| Survey::new(stage, tick, moment.clone()));
        survey.advance_to(tick, moment);
        survey.begin_stays(&bots);
        visits.extend(survey.end_stays(&bots, recording));
        if visits.len() >= MAX_VISITS {
            break;
        }
    }
    visits.extend(survey.into_iter().flat_map(|survey| survey.close(recording)));
    visits
}

/// Who is in which room of one stage.
struct Survey {
    stage: usize,
    tick: Tick,
    moment: Moment,
    stays: BTreeMap<RoomId, Stay>,
    /// Of the moment's level. Trials go by the room and the size of the party.
    approaches: OnceCell<Approaches>,
    trials: BTreeMap<(RoomId, u16), Arc<RoomTrial>>,
}

impl Survey {
    fn new(stage: usize, tick: Tick, moment: Moment) -> Survey {
        Survey {
            stage,
            tick,
            moment,
            stays: BTreeMap::new(),
            approaches: OnceCell::new(),
            trials: BTreeMap::new(),
        }
    }

    fn approaches(&self) -> &Approaches {
        self.approaches.get_or_init(|| Approaches::of(&self.moment.level))
    }

    fn advance_to(&mut self, tick: Tick, moment: Moment) {
        if !Arc::ptr_eq(&moment.level, &self.moment.level) {
            let stays = std::mem::take(&mut self.stays).into_values();
            self.stays = stays.filter_map(|stay| Some((stay.room_in(&moment)?, stay))).collect();
            (self.approaches, self.trials) = Default::default();
        }
        (self.tick, self.moment) = (tick, moment);
    }

    fn begin_stays(&mut self, bots: &BTreeSet<PlayerId>) {
        let (level, layout) = (&self.moment.level, &self.moment.level.layout);
        if !level.mode.needs().chambers {
            return;
        }
        let people = players(&self.moment).filter(|(id, _)| !bots.contains(id));
        for room in people.filter_map(|(_, person)| layout.room_at(tile_at(person.pos))) {
            let has_a_fight = layout.has_a_fight(room);
            let may_have_a_trap = !layout.things().is_empty() || layout.target(room).is_some();
            let begins = !self.stays.contains_key(&room)
                && if has_a_fight {
                    self.moment.locked.contains(&room)
                } else {
                    may_have_a_trap && self.approaches().is_rated(room)
                };
            if begins {
                self.stays.insert(room, Stay::begin(room, self.tick, &self.moment));
            }
        }
    }

    fn end_stays(&mut self, bots: &BTreeSet<PlayerId>, recording: &Recording) -> Vec<Visit> {
        let has_ended = |&room: &RoomId, stay: &mut Stay| {
            stay.is_cut_short(self.tick, &self.moment, &recording.stages[self.stage])
                || !stay.observe(room, &self.moment, bots)
        };
        let ended: Vec<_> = self.stays.extract_if(.., has_ended).collect();
        ended.into_iter().filter_map(|(room, stay)| self.visit(room, &stay, recording)).collect()
    }

    fn close(mut self, recording: &Recording) -> Vec<Visit> {
        let stays = std::mem::take(&mut self.stays);
        stays.into_iter().filter_map(|(room, stay)| self.visit(room, &stay, recording)).collect()
    }

    fn visit(&mut self, room: RoomId, stay: &Stay, recording: &Recording) -> Option<Visit> {
        let stage = &recording.stages[self.stage];
        let conduct = stay.conduct(room, self.tick, &self.moment, stage)?;
        let players = stay.party.len().min(usize::from(*PLAYERS.end())) as u16;
        if !self.trials.contains_key(&(room, players)) {
            let lineup = Lineup { players, ..Lineup::one(Persona::Explorer) };
            self.trials.insert((room, players), Arc::new(RoomTrial::new(self.approaches(), room, lineup)));
        }
        Some(Visit {
            stage: self.stage,
            tile: stay.tile,
            trial: Arc::clone(&self.trials[&(room, players)]),
            conduct,
            is_a_won_fight: stay.is_a_fight && stay.was_won(room, self.tick, &self.moment, stage),
        })
    }
}
