//! Bots replaying a map in the background after each edit, so that each room can show how hard it is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use level::layout::{Layout, RoomId};
use level::{Level, ModeKind};
use sim::Campaign;
use sim::bots::Persona;

use crate::analysis::Analysis;
use crate::coordinates::{DocumentPos, Origin};
use crate::editing::Version;
use crate::project::Limits;
use crate::study::{Study, StudyPlan};
use crate::worker::{CancelOnDrop, Repaint, Worker, WorkerFailure};

const RUNS: u32 = 16;
const SEED: u64 = 1;
const DELAY: Duration = Duration::from_millis(400);
/// A larger map takes bots minutes, and is left to `simulate`.
const MAX_TILES: i32 = 1024 * 1024;
const MAX_ROOMS: usize = 1000;
/// Runs differ by chance, so new game numbers or a new kit mark a room only if its change is this large.
const CHANCE: f32 = 0.2;

/// Why bots do not play this level in the editor, if they do not.
pub fn why_bots_cannot_play(level: &Level) -> Option<String> {
    if level.map.width() * level.map.height() > MAX_TILES || level.layout.rooms().len() > MAX_ROOMS {
        return Some("the map is too large to replay after every edit; use the simulate command".to_owned());
    }
    level.check_playable().err().map(|why| why.to_string())
}

#[derive(Clone, Copy)]
pub struct RoomDifficulty {
    /// The health bars that a visit costs.
    pub cost: f32,
    /// Since before the last edit, or the last few if they were all of this room.
    pub change: f32,
    is_edited: bool,
}

impl RoomDifficulty {
    /// Whether it shows as more than 0%.
    pub fn costs_anything(self) -> bool {
        self.cost >= 0.005
    }

    /// "35%", or "35% (+12)".
    pub fn text(self) -> String {
        let (cost, change) = (self.cost * 100.0, (self.change * 100.0).round());
        if change == 0.0 { format!("{cost:.0}%") } else { format!("{cost:.0}% ({change:+})") }
    }
}

/// What bots found on one version of a map.
pub struct Difficulties {
    pub study: Study,
    pub origin: Origin,
    pub rooms: BTreeMap<RoomId, RoomDifficulty>,
}

impl Difficulties {
    fn of(study: Study, origin: Origin, earlier: Option<&Difficulties>) -> Difficulties {
        let Level { layout, rules, .. } = &*study.level;
        let difficulty = |id: RoomId, cost: f32| {
            let change = earlier.and_then(|earlier| {
                let (old, was) = earlier.forerunner(layout, id, origin)?;
                let old_level = &earlier.study.level;
                let is_edited = !is_same_room((old_level, old), (&study.level, id));
                // Edits of one room in a row add up.
                let baseline = if is_edited && was.is_edited { was.cost - was.change } else { was.cost };
                let is_retuned = old_level.rules != *rules && (cost - baseline).abs() >= CHANCE;
                (is_edited || is_retuned).then_some((cost - baseline, is_edited))
            });
            let (change, is_edited) = change.unwrap_or_default();
            RoomDifficulty { cost, change, is_edited }
        };
        let rooms = study.total.rooms.iter().map(|(&id, room)| (id, difficulty(id, room.difficulty(rules))));
        Difficulties { rooms: rooms.collect(), study, origin }
    }

    pub(crate) fn at(&self, place: DocumentPos) -> Option<RoomDifficulty> {
        self.rooms.get(&self.study.level.layout.room_at(self.origin.pos(place))?).copied()
    }

    /// The room that had most of the floor of a later layout's room.
    fn forerunner(&self, later: &Layout, room: RoomId, origin: Origin) -> Option<(RoomId, RoomDifficulty)> {
        let floor = later.strips_of(room).map(|strip| strip.shifted(origin.shift_to(self.origin)));
        let overlaps = self.study.level.layout.overlaps(floor);
        let (room, _) = overlaps.into_iter().max_by_key(|&(_, tiles)| tiles)?;
        Some((room, *self.rooms.get(&room)?))
    }
}

/// Whether two rooms have the same floor, encounter and objects, wherever they lie.
fn is_same_room(one: (&Level, RoomId), other: (&Level, RoomId)) -> bool {
    let [one, other] = [one, other].map(|(level, id)| {
        let (layout, things) = (&level.layout, level.layout.things());
        let bounds = layout.room(id).bounds();
        let floor: Vec<_> = layout.strips_of(id).map(|strip| strip.shifted(-bounds.min)).collect();
        let inside = things.within(bounds).map(|thing| &things[thing]).filter(|thing| thing.room == Some(id));
        let objects: BTreeMap<_, _> = inside
            .filter_map(|thing| level.map.details().objects.get_key_value(&thing.id))
            .map(|(id, object)| (id, (&object.kind, object.at - bounds.min, &object.fields)))
            .collect();
        let boss = layout.boss().filter(|&(room, _)| room == id).map(|_| &level.map.details().boss);
        (floor, layout.encounter(id), objects, boss)
    });
    one == other
}

fn plan(persona: Persona, limits: Limits) -> StudyPlan {
    StudyPlan {
        personas: vec![persona],
        runs: RUNS,
        players: 1,
        seed: SEED,
        limits,
        campaign: Campaign::default(),
        uses_every_core: false,
    }
}

/// The runs that were last asked for.
struct Request {
    version: Version,
    limits: Limits,
    /// Figures can be compared only while this stays the same.
    players: (ModeKind, Persona),
    _cancel: CancelOnDrop,
}

/// Keeps the difficulties of an open map up to date.
pub(crate) struct DifficultyEstimator {
    worker: Worker<Option<Difficulties>>,
    asked: Option<Request>,
    latest: Option<Arc<Difficulties>>,
}

impl DifficultyEstimator {
    pub(crate) fn new(repaint: &Repaint) -> DifficultyEstimator {
        let worker = Worker::gathering("Playing the map with bots", DELAY, repaint);
        DifficultyEstimator { worker, asked: None, latest: None }
    }

    pub(crate) fn latest(&self) -> Option<&Arc<Difficulties>> {
        self.latest.as_ref()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// With no analysis, bots rest. After a failure there are no figures until the next edit.
    pub(crate) fn follow(
        &mut self,
        analysis: Option<&Analysis>,
        persona: Persona,
        limits: Limits,
    ) -> Option<WorkerFailure> {
        let mut failure = None;
        match self.worker.take_newest() {
            Some(Ok(Some(found))) => self.latest = Some(Arc::new(found)),
            Some(Err(error)) => (self.latest, failure) = (None, Some(error)),
            Some(Ok(None)) | None => {}
        }
        match analysis.filter(|analysis| why_bots_cannot_play(&analysis.level).is_none()) {
            Some(analysis) if analysis.version.is_mid_gesture() => {}
            Some(analysis) => self.ask(analysis, persona, limits),
            None => (self.asked, self.latest) = (None, None),
        }
        failure
    }

    fn ask(&mut self, analysis: &Analysis, persona: Persona, limits: Limits) {
        let (level, origin, version) = (analysis.level.clone(), analysis.origin, analysis.version);
        let players = (level.mode, persona);
        let comparable = self.asked.as_ref().filter(|asked| asked.players == players);
        if comparable.is_some_and(|asked| (asked.version, asked.limits) == (version, limits)) {
            return;
        }
        let earlier = comparable.and(self.latest.clone());
        let plan = plan(persona, limits);
        let cancel = CancelOnDrop::default();
        let is_cancelled = cancel.flag();
        self.asked = Some(Request { version, limits, players, _cancel: cancel });
        self.worker.request(move || {
            let study = Study::run(&level, &plan, &is_cancelled, || ())?;
            Some(Difficulties::of(study, origin, earlier.as_deref()))
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use formats::{Encounter, EnemyKind, Map, Object, Pos, Rect, Tile};
    use level::Setup;

    use super::*;

    /// A start room, two chambers with a skeleton each and a boss room, in a row.
    fn dungeon() -> Map {
        let mut map = Map::new(42, 12).unwrap();
        map.fill(map.bounds().grown(-1), Tile::Wall);
        for left in [2, 12, 22, 32] {
            map.fill(Rect::new(Pos::new(left, 2), 8, 8), Tile::Floor);
        }
        for left in [10, 20, 30] {
            map.fill(Rect::new(Pos::new(left, 5), 2, 1), Tile::Door);
            map.details_mut().rooms.entry(Pos::new(left + 2, 2)).or_default().encounter =
                Some(Encounter::default().with(EnemyKind::Skeleton, 1));
        }
        map.set(Pos::new(4, 5), Tile::Spawn);
        map.set(Pos::new(37, 5), Tile::Boss);
        map
    }

    fn played(map: Map, earlier: Option<&Difficulties>) -> Difficulties {
        let level = Arc::new(Level::lenient(map, &Setup::default()).0);
        let plan = StudyPlan { runs: 1, ..plan(Persona::Rusher, Limits::default()) };
        let study = Study::run(&level, &plan, &AtomicBool::new(false), || ()).unwrap();
        Difficulties::of(study, Origin::AS_OPENED, earlier)
    }

    #[test]
    fn only_the_room_that_was_edited_shows_a_change_however_far_chance_moves_the_others() {
        let mut before = played(dungeon(), None);
        before.rooms.values_mut().for_each(|room| room.cost += 5.0);
        let edits: [fn(&mut Map); 2] = [
            |map| map.set(Pos::new(13, 8), Tile::InnerWall),
            |map| _ = map.details_mut().add_object(Object::new("enemy", Pos::new(15, 8))),
        ];
        for edit in edits {
            let mut map = dungeon();
            edit(&mut map);
            let rooms = played(map, Some(&before)).rooms;
            let marked: Vec<_> =
                rooms.iter().filter(|(_, room)| room.change != 0.0).map(|(id, _)| id.0).collect();
            assert_eq!((marked, rooms.len()), (vec![2], 4));
        }
    }
}
