//! Putting a lock on a map that someone has drawn. `lock_sites` proposes, and the proof decides.

use formats::{Map, Object, Pos, Tile};
use level::Level;
use level::layout::RoomId;
use level::proof::{Need, Verdict};

use super::lock_sites::{LockSite, Survey};
use super::locks::unused_key_name;
use super::prefab::nearest;
use super::room_graph::middle_of;

/// With corridors. Each room of the way to the goal costs a search of them all.
const MAX_ROOMS: usize = 5000;
const SITES_TRIED: usize = 12;
const KEY_ROOMS_TRIED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LockError {
    #[error("this map's mode has no use for locks")]
    NoDungeon,
    #[error("a place for a lock is found on maps of up to {MAX_ROOMS} rooms and corridors")]
    TooManyRooms,
    #[error("a lock needs a way to bar, so the map needs a spawn, and a boss or an exit")]
    NoGoal,
    #[error("the map is not proved safe as it is, so a new lock could not be. Mend its problems first")]
    NotSafe,
    #[error("this door has a barrier already")]
    Barred,
    #[error("a lock on this door would shut nothing off, because there is a way round it")]
    WayRound,
    #[error("no room before this door is a safe place for its key")]
    NoKeyRoom,
    #[error("no door is left where a lock would matter and be safe")]
    NoSite,
}

pub struct AddedLock {
    pub level: Level,
    /// The ids of the locks. Where several doors lead into a room, one key opens them all.
    pub locks: Vec<String>,
    pub key: String,
}

fn with_map(level: &Level, map: Map) -> Level {
    Level::new(map, level.mode, level.rules.clone())
}

fn is_safe(level: &Level) -> bool {
    matches!(level.proof().verdict, Verdict::Safe)
}

/// Locks a door that every way to the goal passes, or else the door at this tile, and hides its key before it. The
/// result is proved safe.
pub fn add_lock_and_key(level: &Level, tile: Option<Pos>) -> Result<AddedLock, LockError> {
    if !level.mode.needs().chambers {
        return Err(LockError::NoDungeon);
    }
    if level.layout.rooms().len() > MAX_ROOMS {
        return Err(LockError::TooManyRooms);
    }
    match level.proof().verdict {
        Verdict::Safe => {}
        Verdict::NothingToProve => return Err(LockError::NoGoal),
        _ => return Err(LockError::NotSafe),
    }
    let survey = Survey::of(level).ok_or(LockError::NoSite)?;
    let Some(door) = tile.and_then(|tile| level.layout.door_at(tile)).map(middle_of) else {
        let needs_key = |keyless: &Level| matches!(keyless.proof().verdict, Verdict::Unwinnable(_));
        let mut sites = survey.sites().into_iter().take(SITES_TRIED);
        return sites.find_map(|site| lock(level, &site, needs_key)).ok_or(LockError::NoSite);
    };
    if level.layout.things().barrier_at(door).is_some() {
        return Err(LockError::Barred);
    }
    let site = survey.site_of(door).ok_or(LockError::WayRound)?;
    lock(level, &site, |_| true).ok_or(LockError::NoKeyRoom)
}

/// `matters` is given the level with the locks, but not yet the key.
fn lock(level: &Level, site: &LockSite, matters: impl Fn(&Level) -> bool) -> Option<AddedLock> {
    let (mut map, name) = (level.map.clone(), unused_key_name(level.map.details(), site.is_for_boss));
    let named = |kind: &str, at: Pos| Object::new(kind, at).with("name", name.as_str());
    let locks: Vec<_> =
        site.doors.iter().map(|&door| map.details_mut().add_object(named("lock", door))).collect();
    let keyless = Some(with_map(level, map)).filter(matters)?;
    let spots = site.key_rooms.iter().filter_map(|&room| Some((room, free_spot(&keyless, room)?)));
    spots.take(KEY_ROOMS_TRIED).find_map(|(room, spot)| {
        let (mut map, key) = (keyless.map.clone(), named("key", spot));
        let is_won = level.layout.enemies(room) > 0;
        let key = map.details_mut().add_object(if is_won { key.with("on_clear", true) } else { key });
        Some(with_map(level, map)).filter(is_safe).map(|level| AddedLock { level, locks: locks.clone(), key })
    })
}

/// The level with a lock or a gate, whose opener it has, on a door that every way to the goal passes.
pub fn rehang(level: &Level, id: &str, barrier: &Object, may_bar: impl Fn(Pos) -> bool) -> Option<Level> {
    let sites = Survey::of(level).filter(|_| level.layout.rooms().len() <= MAX_ROOMS)?.sites();
    let doors = sites.iter().filter(|site| site.doors.len() == 1).map(|site| site.doors[0]);
    doors.filter(|&door| may_bar(door)).take(SITES_TRIED).find_map(|door| {
        let (mut map, mut barrier) = (level.map.clone(), barrier.clone());
        barrier.at = door;
        map.details_mut().objects.insert(id.to_owned(), barrier);
        let level = Some(with_map(level, map)).filter(is_safe)?;
        let needs = level.puzzle().progression(&level.layout)?.needs;
        (needs.get(&level.layout.things().with_id(id)?) == Some(&Need::Needed)).then_some(level)
    })
}

/// The bare floor nearest to a room's middle that some order of play gets to, in the open if it can be.
pub fn free_spot(level: &Level, room: RoomId) -> Option<Pos> {
    let (layout, reach) = (&level.layout, level.puzzle().reach()?);
    let is_bare = |pos: Pos| level.map.tile(pos) == Tile::Floor && layout.things().at(pos).next().is_none();
    let fits = |pos: Pos| layout.room_at(pos) == Some(room) && is_bare(pos) && reach.has_tile(pos);
    let (bounds, middle) = (layout.room(room).bounds(), layout.central_tile(room));
    nearest(bounds, middle, |pos| fits(pos) && pos.surroundings().into_iter().all(is_bare))
        .or_else(|| nearest(bounds, middle, fits))
}
