//! One result of the generator to choose from: a new map, or the open one with some of its rooms made again.

use std::collections::BTreeSet;

use formats::{Map, Patch, Pos, Rect, Tile};
use level::align::drawn_bounds;
use level::layout::MARGIN;
use level::proof::{Need, Progression};
use level::things::Behaviour;
use level::{Level, Setup};
use sim::generator::{
    CorridorStarts, GenerateError, Ground, Infill, MissionRequest, generate_mission, generate_within,
};

use super::clearing::Clearing;
use super::joining::Joining;
use super::loose_ends::{Piece, Role, pieces};
use super::scope::Scope;
use super::spares::Spares;
use crate::editing::delete_objects;
use crate::naming::noun;
use crate::validation::{Severity, Validator};

/// Every attempt analyses the whole map several times.
const MAX_TILES: i32 = 2048 * 2048;
const ATTEMPTS: u64 = 8;
/// The side of the square that suits one room. A map grows by enough for such a square for each.
const TILES_PER_ROOM_SIDE: u32 = 60;
const LEAST_GROWTH: i32 = 32;
/// Besides any error.
const UNWANTED_WARNINGS: [&str; 5] =
    ["bypassed-lock", "unobtainable", "unproven", "unreachable-room", "useless-door"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegenerateError {
    #[error(transparent)]
    Request(#[from] GenerateError),
    #[error("rooms are generated only in a dungeon, and this map is made for another mode")]
    NoDungeon,
    #[error("rooms are generated in maps of up to 2048 × 2048 tiles")]
    TooLarge,
    #[error(
        "there is no space for a room. It takes about 15 × 15 tiles, and rooms that are partly selected stay"
    )]
    NoSpace,
    #[error(
        "the new rooms could not be joined safely to those that stay. Try another seed, or give them more space"
    )]
    NotJoined,
}

/// An open map, and the part of it to make again.
#[derive(Clone, Debug)]
pub struct InPlace {
    pub map: Map,
    pub setup: Setup,
    pub scope: Scope,
}

pub struct Candidate {
    pub level: Level,
    /// From the open map, if it was made in one.
    pub patch: Option<Patch>,
    /// The new ones, which may be fewer than were asked for.
    pub rooms: u32,
    pub locks: u32,
    /// What it does to the rest of the map that the designer may not expect, as sentences.
    pub remarks: Vec<String>,
}

impl Candidate {
    pub fn new_map(request: &MissionRequest) -> Result<Candidate, RegenerateError> {
        let level = request.level_of(generate_mission(request)?);
        Ok(Candidate {
            level,
            patch: None,
            rooms: request.dungeon.rooms,
            locks: request.locks,
            remarks: Vec::new(),
        })
    }

    /// It has no error that the map did not have, so a safe map stays safe. The request's size is not used.
    pub fn in_place(request: &MissionRequest, open: &InPlace) -> Result<Candidate, RegenerateError> {
        let bounds = open.map.bounds();
        if bounds.width() * bounds.height() > MAX_TILES {
            return Err(RegenerateError::TooLarge);
        }
        let growth = growth(open, request.dungeon.rooms);
        let grown = open.map.reframed(bounds.grown(growth)).map_err(|_| RegenerateError::TooLarge)?;
        let (old, _) = Level::lenient(grown, &open.setup);
        if !old.mode.needs().chambers {
            return Err(RegenerateError::NoDungeon);
        }
        let home = bounds.shifted(Pos::new(growth, growth));
        let made = Site::cleared(&old, &open.scope, home).fill(request)?;

        let map = &made.level.map;
        let used = drawn_bounds(map).map_or(home, |drawn| drawn.grown(MARGIN).intersection(map.bounds()));
        let frame = home.union(used);
        let cropped = map.reframed(frame).map_err(|_| RegenerateError::TooLarge)?;
        let patch = Some(Patch::between(&open.map, &cropped, home.min - frame.min));
        Ok(Candidate { level: Level::lenient(cropped, &open.setup).0, patch, ..made })
    }
}

/// How far past each edge the new rooms may go.
fn growth(open: &InPlace, rooms: u32) -> i32 {
    let wanted = (TILES_PER_ROOM_SIDE.pow(2) * rooms).isqrt() as i32;
    match open.scope {
        Scope::WholeMap { may_grow: true } => {
            ((wanted - open.map.width().min(open.map.height())) / 2).max(LEAST_GROWTH)
        }
        Scope::WholeMap { may_grow: false } | Scope::Selection(_) => 0,
    }
}

/// A map that is ready for its new rooms.
struct Site<'a> {
    old: &'a Level,
    progression: Progression,
    /// With the spare objects still at their old places, so that no new one takes their names or ids.
    cleared: Map,
    ground: Ground,
    pieces: Vec<Piece>,
    spares: Spares,
}

impl Site<'_> {
    /// `home` is the map before it was grown.
    fn cleared<'a>(old: &'a Level, scope: &Scope, home: Rect) -> Site<'a> {
        let within_rim = old.map.bounds().grown(-1);
        let (region, home) = match scope {
            Scope::Selection(area) => {
                (area.strips().iter().map(|it| it.intersection(within_rim)).collect(), area.bounds())
            }
            Scope::WholeMap { .. } => (vec![home], home),
        };
        let clearing = Clearing::of(old, &region, &scope.doomed_rooms(&old.layout));
        let progression = old.puzzle().progression(&old.layout).unwrap_or_default();
        let pieces = pieces(old, &progression.stages, &clearing, home);
        let Clearing { map: mut cleared, mut removed, .. } = clearing;
        let kept_on_doors =
            pieces.iter().flat_map(|piece| &piece.ends).filter_map(|end| end.barrier.as_ref());
        kept_on_doors.for_each(|id| _ = removed.remove(id));
        let spares = Spares::among(&removed, old.layout.things(), &progression.stages);
        spares.ids().for_each(|id| _ = removed.remove(id));
        delete_objects(cleared.details_mut(), &removed, old.kit.kinds());

        let inner = old.map.bounds().grown(-MARGIN);
        let is_selected =
            |pos: Pos| if let Scope::Selection(area) = scope { area.contains(pos) } else { true };
        // A tile between the walls leaves space for a corridor with a door at each end.
        let is_clear = |pos: Pos| {
            cleared.tile(pos) == Tile::Void
                && pos.surroundings().into_iter().all(|it| cleared.tile(it) == Tile::Void)
        };
        let bounds = if matches!(scope, Scope::Selection(_)) { home.intersection(inner) } else { inner };
        let ground = Ground::new(bounds, home, |pos| is_selected(pos) && is_clear(pos));
        Site { old, progression, cleared, ground, pieces, spares }
    }

    fn fill(&self, request: &MissionRequest) -> Result<Candidate, RegenerateError> {
        let faults_before = faults(self.old);
        let mut request = request.clone();
        request.locks = request.locks.saturating_sub(self.spares.barriers.len() as u32);
        for attempt in 0..ATTEMPTS {
            let choice = request.dungeon.seed.wrapping_add(attempt);
            let main_ends: Vec<usize> = self.pieces.iter().map(|piece| piece.main_end(choice)).collect();
            let approaches = self.approaches(&main_ends);
            let infill = generate_within(&request, &self.cleared, &self.ground, &approaches)
                .ok_or(RegenerateError::NoSpace)?;
            request.dungeon.rooms = infill.rooms.len() as u32;
            let made = self.join(infill, &main_ends, approaches.needs_boss);
            if let Some(made) = made.filter(|made| has_none_but(&faults(&made.level), &faults_before)) {
                return Ok(made);
            }
            // Far from the seeds of the results that are shown beside this one.
            request.dungeon.seed = request.dungeon.seed.wrapping_add(1 << 32);
        }
        Err(RegenerateError::NotJoined)
    }

    fn approaches(&self, main_ends: &[usize]) -> CorridorStarts {
        let fronts = |role: Role| {
            let pieces = self.pieces.iter().zip(main_ends).filter(move |(piece, _)| piece.role == role);
            pieces.map(|(piece, &end)| piece.ends[end].front)
        };
        let layout = &self.old.layout;
        let has_exit =
            layout.things().iter().any(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }));
        CorridorStarts {
            entry: fronts(Role::Start).next(),
            exit: fronts(Role::Goal).next(),
            others: fronts(Role::Other).collect(),
            needs_boss: layout
                .boss()
                .map_or(!has_exit, |(_, marker)| self.cleared.tile(marker) != Tile::Boss),
        }
    }

    fn join(&self, infill: Infill, main_ends: &[usize], last_is_boss: bool) -> Option<Candidate> {
        let Infill { mut map, rooms, mut locks } = infill;
        let on_doors =
            self.pieces.iter().flat_map(|piece| &piece.ends).filter_map(|end| end.barrier.as_ref());
        self.spares.ids().chain(on_doors).for_each(|id| _ = map.details_mut().objects.remove(id));
        let mut joining = Joining { old: self.old, map, rooms, has_locks: locks > 0, joined: Vec::new() };
        for (piece, &end) in self.pieces.iter().zip(main_ends) {
            joining.join_piece(piece.role, &piece.ends[end], last_is_boss)?;
        }
        self.spares.exits.iter().try_for_each(|id| joining.place_exit(id))?;
        self.spares.finds.iter().try_for_each(|id| joining.place_find(id))?;
        for (piece, &main_end) in self.pieces.iter().zip(main_ends) {
            let others = piece.ends.iter().enumerate().filter(|&(index, _)| index != main_end);
            others.for_each(|(_, end)| joining.join_loop(end));
        }
        let mut remarks = Vec::new();
        for id in &self.spares.barriers {
            if joining.place_barrier(id, &self.cleared) {
                locks += 1;
            } else {
                let barrier = noun(&self.old.map.details().objects[id]);
                remarks.push(format!("The {barrier} is gone, but what opened it stays."));
            }
        }
        let level = joining.level();
        let avoidable = needed_locks(self.old, &self.progression)
            .difference(&needed_locks(&level, &level.puzzle().progression(&level.layout).unwrap_or_default()))
            .filter(|&id| self.cleared.details().objects.contains_key(id))
            .filter_map(|id| level.map.details().objects.get(id))
            .map(|lock| format!("The {} no longer bars the way to the goal.", noun(lock)))
            .collect::<Vec<_>>();
        remarks.extend(avoidable);
        Some(Candidate { rooms: joining.rooms.len() as u32, level, patch: None, locks, remarks })
    }
}

/// The ids of those that every way to the goal passes.
fn needed_locks(level: &Level, progression: &Progression) -> BTreeSet<String> {
    let needed = progression.needs.iter().filter(|&(_, &need)| need == Need::Needed);
    needed.map(|(&lock, _)| level.layout.things()[lock].id.clone()).collect()
}

/// The rule of each problem that would spoil a result.
fn faults(level: &Level) -> Vec<&'static str> {
    let problems = Validator::default().check(level).into_iter();
    let grave =
        problems.filter(|it| it.severity == Severity::Error || UNWANTED_WARNINGS.contains(&it.rule.name));
    grave.map(|problem| problem.rule.name).collect()
}

fn has_none_but(faults: &[&str], allowed: &[&str]) -> bool {
    let count = |list: &[&str], rule: &str| list.iter().filter(|&&other| other == rule).count();
    faults.iter().all(|rule| count(faults, rule) <= count(allowed, rule))
}
