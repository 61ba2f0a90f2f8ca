//! Bots replaying the map in the background, so that each room can show how hard it is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use authoring::editing::Worker;
use formats::Pos;
use level::layout::{Layout, RoomId};
use level::{Level, ModeKind};
use sim::bots::Persona;
use sim::trial::{Tally, Trial};

use super::analysis::Analysis;

const RUNS: u32 = 16;
const DELAY: Duration = Duration::from_millis(400);
/// A larger map takes bots minutes, and is left to `simulate`.
const MAX_TILES: i32 = 1024 * 1024;
const MAX_ROOMS: usize = 1000;
/// Runs differ by chance, so a room that was not edited shows a change only if it is this large.
const CHANCE: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Difficulty {
    /// The health bars that a visit costs.
    pub(super) cost: f32,
    /// Since before the last edit, or the last few if they were all of this room.
    pub(super) change: f32,
    is_edited: bool,
}

impl Difficulty {
    /// "35%", or "35% (+12)".
    pub(super) fn text(self) -> String {
        let (cost, change) = (self.cost * 100.0, (self.change * 100.0).round());
        if change == 0.0 { format!("{cost:.0}%") } else { format!("{cost:.0}% ({change:+})") }
    }
}

pub(super) struct Verdict {
    pub(super) level: Arc<Level>,
    pub(super) origin: Pos,
    pub(super) tally: Tally,
    pub(super) rooms: BTreeMap<RoomId, Difficulty>,
}

impl Verdict {
    /// Of the room at a place on a map with this origin.
    pub(super) fn difficulty_at(&self, pos: Pos, origin: Pos) -> Option<Difficulty> {
        self.rooms.get(&self.level.layout.room_at(pos - origin + self.origin)?).copied()
    }

    /// The room that had most of the floor of a later layout's room.
    fn forerunner(&self, later: &Layout, room: RoomId, origin: Pos) -> Option<(RoomId, Difficulty)> {
        let floor = later.strips_of(room).map(|strip| strip.shifted(self.origin - origin));
        let (room, _) = self.level.layout.overlaps(floor).into_iter().max_by_key(|&(_, tiles)| tiles)?;
        Some((room, *self.rooms.get(&room)?))
    }

    fn reach(trial: &Trial, origin: Pos, earlier: Option<&Verdict>, cancel: &AtomicBool) -> Option<Verdict> {
        let (tally, layout) = (trial.tally(0..RUNS, cancel)?, &trial.level.layout);
        let difficulty = |id: RoomId, cost: f32| {
            let change = earlier.and_then(|earlier| {
                let ((old, was), old_layout) =
                    (earlier.forerunner(layout, id, origin)?, &earlier.level.layout);
                let is_edited = (old_layout.room(old).area(), old_layout.encounter(old))
                    != (layout.room(id).area(), layout.encounter(id));
                // Edits of one room in a row add up.
                let baseline = if is_edited && was.is_edited { was.cost - was.change } else { was.cost };
                Some((cost - baseline, is_edited)).filter(|(change, _)| is_edited || change.abs() >= CHANCE)
            });
            let (change, is_edited) = change.unwrap_or_default();
            Difficulty { cost, change, is_edited }
        };
        let rooms =
            tally.rooms.iter().map(|(&id, room)| (id, difficulty(id, room.difficulty(&trial.level.rules))));
        Some(Verdict { rooms: rooms.collect(), level: trial.level.clone(), origin, tally })
    }
}

/// Tells a run to stop when it is dropped.
#[derive(Default)]
pub(super) struct Leash(pub(super) Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Asked {
    revision: u64,
    players: (ModeKind, Persona),
    _leash: Leash,
}

pub(super) struct Rehearsal {
    worker: Worker<Option<Verdict>>,
    asked: Option<Asked>,
    pub(super) persona: Persona,
    pub(super) verdict: Option<Arc<Verdict>>,
}

/// Why bots do not play this level, if they do not.
pub(super) fn obstacle(level: &Level) -> Option<String> {
    if level.map.width() * level.map.height() > MAX_TILES || level.layout.rooms().len() > MAX_ROOMS {
        return Some("the map is too large to replay after every edit; use the simulate command".to_owned());
    }
    level.check_playable().err().map(|why| why.to_string())
}

impl Rehearsal {
    pub(super) fn new(ctx: &egui::Context) -> Rehearsal {
        Rehearsal {
            worker: Worker::new(DELAY, super::waker(ctx)),
            asked: None,
            persona: Persona::Explorer,
            verdict: None,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// With no analysis, bots rest.
    pub(super) fn follow(&mut self, analysis: Option<&Analysis>) {
        self.verdict = self.worker.take().flatten().map(Arc::new).or(self.verdict.take());
        let Some(Analysis { level, origin, version, .. }) =
            analysis.filter(|it| obstacle(&it.level).is_none())
        else {
            (self.asked, self.verdict) = (None, None);
            return;
        };
        let (&(revision, gesture), players) = (version, (level.mode, self.persona));
        let is_comparable = self.asked.as_ref().is_some_and(|asked| asked.players == players);
        let is_current = is_comparable && self.asked.as_ref().is_some_and(|asked| asked.revision == revision);
        if !is_current && gesture == 0 {
            let leash = Leash::default();
            let (trial, origin, cancel) = (Trial::new(level.clone(), self.persona), *origin, leash.0.clone());
            let earlier = self.verdict.clone().filter(|_| is_comparable);
            self.asked = Some(Asked { revision, players, _leash: leash });
            self.worker.request(move || Verdict::reach(&trial, origin, earlier.as_deref(), &cancel));
        }
    }
}
