//! What happened on one map of a recording, for overlays and statistics.

use std::collections::BTreeMap;

use formats::{Map, Pos};
use glam::Vec2;
use level::ModeKind;
use level::align::{likeness, shift_between};
use level::grid::offset_of;

use super::kit::RecordedKit;
use crate::entity::PlayerId;
use crate::time::Tick;

/// The share of drawn tiles that a map must have in common with the recorded one. Unrelated dungeons share
/// about 40% by chance, floor lying on floor, and hardly ever this much. A designer who goes on drawing can
/// still repaint three tiles in ten, or add two fifths, before the recording no longer counts.
const MIN_LIKENESS: f32 = 0.7;

/// A player at a place and time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: Tick,
    pub player: PlayerId,
    pub pos: Vec2,
}

/// Words that a player has pinned to a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub author: String,
    pub text: String,
    pub pos: Vec2,
    pub tick: Tick,
}

/// Play on one map, live edits included. Every place is given on the map as it was last.
#[derive(Clone, Debug)]
pub struct Stage {
    pub map: Map,
    pub mode: ModeKind,
    pub kit: RecordedKit,
    pub first_tick: Tick,
    /// Each living player's places, [`TICKS_PER_MARK`](Stage::TICKS_PER_MARK) apart.
    pub trails: BTreeMap<PlayerId, Vec<Mark>>,
    pub wounds: Vec<(Mark, f32)>,
    pub deaths: Vec<Mark>,
    pub wins: Vec<Tick>,
    pub notes: Vec<Note>,
    /// How far live edits have moved the map since the stage began.
    pub(super) shift: Pos,
}

impl Stage {
    pub(crate) const TICKS_PER_MARK: Tick = 12;

    pub(super) fn new(map: Map, mode: ModeKind, kit: RecordedKit, first_tick: Tick) -> Stage {
        let (trails, wounds, deaths, wins, notes) = Default::default();
        Stage { map, mode, kit, first_tick, trails, wounds, deaths, wins, notes, shift: Pos::ZERO }
    }

    /// Whether this was played on `map`, which may since have been edited, grown or cropped. If so, how far
    /// its places must move to lie on `map`.
    pub fn shift_onto(&self, map: &Map) -> Option<Pos> {
        let shift = shift_between(&self.map, map);
        (likeness(&self.map, map, shift) >= MIN_LIKENESS).then_some(shift)
    }

    /// The same play with its places on `map`, if [it was played there](Stage::shift_onto).
    pub fn laid_on(&self, map: &Map) -> Option<Stage> {
        let shift = self.shift_onto(map)?;
        let mut stage = Stage { map: map.clone(), shift: self.shift + shift, ..self.clone() };
        stage.move_places(shift);
        Some(stage)
    }

    /// While reading, places are kept as on the stage's first map, so that an edit costs nothing.
    pub(super) fn mark(&self, tick: Tick, player: u16, pos: impl Into<Vec2>) -> Mark {
        Mark { tick, player: PlayerId(player), pos: pos.into() - offset_of(self.shift) }
    }

    /// Moves every place from the stage's first map to its last.
    pub(super) fn finish(&mut self) {
        self.move_places(self.shift);
    }

    fn move_places(&mut self, shift: Pos) {
        let marks = self
            .trails
            .values_mut()
            .flatten()
            .chain(&mut self.deaths)
            .chain(self.wounds.iter_mut().map(|(mark, _)| mark));
        let places = marks.map(|mark| &mut mark.pos).chain(self.notes.iter_mut().map(|note| &mut note.pos));
        places.for_each(|pos| *pos += offset_of(shift));
    }
}
