//! A room that someone has drawn, made ready for the generator to build with.

use std::sync::{Arc, LazyLock};

use formats::{Format, LoadOptions, Map, Object, Pos, Rect, Tile, Transform};
use level::grid::Distances;
use level::kit::Kit;
use level::layout::{Layout, MARGIN, RoomId, RoomKind};
use level::things::{Behaviour, Thing};
use level::{Level, Setup};

use super::cut::RoomCut;
use super::doorways::{self, DIRECTIONS, Doorway};

const MAX_ROOM_SIDE: i32 = 100;

macro_rules! built_in {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../../assets/prefabs/", $name, ".prefab.ron"))),*] };
}

const BUILT_IN: [&str; 12] = built_in![
    "archers-gallery",
    "barracks",
    "chapel",
    "cistern",
    "crossfire",
    "gatehouse",
    "gauntlet",
    "ossuary",
    "storeroom",
    "throne-room",
    "treasury",
    "wellspring"
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrefabError {
    #[error("it has no floor")]
    NoFloor,
    #[error("its room is {0} × {1} tiles, and a prefab is at most {MAX_ROOM_SIDE} a side")]
    TooLarge(i32, i32),
    #[error("it holds both a spawn and a boss")]
    SpawnAndBoss,
    #[error(
        "it has nowhere for a door: that takes a door in its outer wall, or three tiles of wall with clear floor before them"
    )]
    NoDoorway,
    #[error("pits cut one of its doors, or its spawn, off from the others")]
    Divided,
    #[error("it has no free floor on which a key could lie")]
    NoFreeFloor,
}

/// A prefab in one of its rotations and mirror images.
#[derive(Debug)]
pub(super) struct Stance {
    /// With its walls at the map's edge, and its doors walled up.
    pub(super) piece: Map,
    pub(super) doorways: Vec<Doorway>,
    /// Where a key or a reward goes.
    pub(super) spot: Pos,
}

#[derive(Clone, Debug)]
pub struct Prefab {
    pub(super) kind: RoomKind,
    pub(super) enemies: u32,
    /// How many of its four sides have a doorway.
    pub(super) sides: usize,
    pub(super) has_reward: bool,
    pub(super) stances: Vec<Arc<Stance>>,
    /// What of its map is not built with, in words.
    pub left_out: Vec<String>,
}

impl Prefab {
    pub fn built_in() -> &'static [Prefab] {
        static PREFABS: LazyLock<[Prefab; BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.map(|text| {
                let loaded = formats::decode(text.as_bytes(), Format::Ron, &LoadOptions::default());
                let map = loaded.expect("built-in prefabs are tested").into_map();
                Prefab::of(&map, &Kit::built_in()).expect("built-in prefabs are tested")
            })
        });
        &*PREFABS
    }

    /// A map of one room of a larger one, as a prefab's file holds it.
    pub fn cut_out(map: &Map, layout: &Layout, room: RoomId) -> Result<Map, PrefabError> {
        let bounds = layout.room(room).bounds();
        if bounds.width().max(bounds.height()) > MAX_ROOM_SIDE {
            return Err(too_large(bounds));
        }
        RoomCut::of(map, layout, room).piece(map, MARGIN).map_err(|_| too_large(bounds))
    }

    /// The map's largest room. `kit` says what its objects are.
    pub fn of(map: &Map, kit: &Arc<Kit>) -> Result<Prefab, PrefabError> {
        let (room, other_chambers) = largest_room(map)?;
        let Level { map, layout, .. } =
            Level::lenient(room, &Setup { kit: kit.clone(), ..Setup::default() }).0;
        let (id, room) = layout.rooms().max_by_key(|(_, room)| room.area()).ok_or(PrefabError::NoFloor)?;
        if room.kind() == RoomKind::Boss && room.touches_spawn() {
            return Err(PrefabError::SpawnAndBoss);
        }
        let things = || layout.things().iter().map(|(_, thing)| thing);
        let dropped: Vec<_> =
            things().filter(|thing| decides_progress(thing) || map.tile(thing.at) == Tile::Door).collect();
        let stance = first_stance(&map, &layout, &dropped)?;
        let faces = |facing: &Pos| stance.doorways.iter().any(|doorway| doorway.facing == *facing);
        let mut left_out: Vec<_> = dropped
            .iter()
            .filter(|thing| !is_key(thing))
            .map(|thing| format!("its {}", map.details().objects[&thing.id].kind))
            .chain((other_chambers > 0).then(|| "all but its largest room".to_owned()))
            .collect();
        left_out.sort();
        left_out.dedup();
        Ok(Prefab {
            kind: if room.kind() == RoomKind::Passage { RoomKind::Chamber } else { room.kind() },
            enemies: layout.enemies(id),
            sides: DIRECTIONS.into_iter().filter(faces).count(),
            has_reward: things()
                .any(|it| matches!(it.behaviour, Behaviour::Chest { .. } | Behaviour::Potion { .. })),
            stances: turns(&map).into_iter().map(|turn| Arc::new(stance.turned(turn))).collect(),
            left_out,
        })
    }
}

impl Stance {
    fn turned(&self, turn: Transform) -> Stance {
        let into_place = turn.then(Transform::shift(-turn.rect(self.piece.bounds()).min));
        let doorway =
            |it: &Doorway| Doorway { step: into_place.pos(it.step), facing: turn.direction(it.facing) };
        Stance {
            piece: self.piece.turned(turn),
            doorways: self.doorways.iter().map(doorway).collect(),
            spot: into_place.pos(self.spot),
        }
    }
}

fn too_large(bounds: Rect) -> PrefabError {
    PrefabError::TooLarge(bounds.width(), bounds.height())
}

/// It alone on a map with a margin, and how many other chambers there were.
fn largest_room(map: &Map) -> Result<(Map, usize), PrefabError> {
    let padded = map.reframed(map.bounds().grown(MARGIN)).map_err(|_| too_large(map.bounds()))?;
    let layout = Layout::of(&padded);
    let (id, _) = layout.rooms().max_by_key(|(_, room)| room.area()).ok_or(PrefabError::NoFloor)?;
    let piece = Prefab::cut_out(&padded, &layout, id)?;
    let others = layout.rooms().filter(|&(other, room)| other != id && room.kind() != RoomKind::Passage);
    Ok((piece, others.count()))
}

/// The mission alone decides progress, or its locks might not matter and its proof not hold.
fn decides_progress(thing: &Thing) -> bool {
    use Behaviour::{Exit, Key, Lever, Switch, Teleporter};
    thing.behaviour.is_barrier()
        || matches!(
            thing.behaviour,
            Key { .. } | Switch { .. } | Lever { .. } | Teleporter { .. } | Exit { .. }
        )
}

fn is_key(thing: &Thing) -> bool {
    matches!(thing.behaviour, Behaviour::Key { .. })
}

/// Art is drawn to be seen one way up, so it is only mirrored.
fn turns(map: &Map) -> Vec<Transform> {
    let quarter_turns =
        std::iter::successors(Some(Transform::IDENTITY), |turn| Some(turn.then(Transform::CLOCKWISE)));
    let rotations = quarter_turns.take(if map.layers().is_empty() { 4 } else { 1 });
    rotations.flat_map(|turn| [turn, turn.then(Transform::FLIP_LEFT_RIGHT)]).collect()
}

/// The room as it was drawn, without its margin.
fn first_stance(map: &Map, layout: &Layout, dropped: &[&Thing]) -> Result<Stance, PrefabError> {
    let margin = Pos::new(MARGIN, MARGIN);
    let mut piece = map.reframed(map.bounds().grown(-MARGIN)).map_err(|_| PrefabError::NoFloor)?;
    dropped.iter().for_each(|thing| _ = piece.details_mut().objects.remove(&thing.id));
    let is_ground =
        |pos: Pos| layout.things().is_ground(pos + margin, map) && map.tile(pos + margin) != Tile::Door;
    let objects: Vec<Object> = piece.details().objects.values().cloned().collect();
    let is_clear =
        |pos: Pos| map.tile(pos + margin) == Tile::Floor && objects.iter().all(|object| object.at != pos);

    let drawn = layout.doors().filter_map(|door| Doorway::of(door, map, |pos| is_ground(pos - margin)));
    let drawn = drawn.map(|doorway| Doorway { step: doorway.step - margin, ..doorway });
    let mut doorways: Vec<_> = drawn.filter(|doorway| doorway.has_way_out(&piece)).collect();
    let is_drawn = !doorways.is_empty();
    layout.doors().flat_map(|door| door.tiles()).for_each(|pos| piece.set(pos - margin, Tile::Wall));
    if !is_drawn {
        doorways = doorways::in_bare_walls(&piece, is_clear);
    }
    let spawn = layout.spawn().map(|spawn| spawn - margin);
    let first = spawn.or(doorways.first().map(|it| it.step)).ok_or(PrefabError::NoDoorway)?;
    let walk = Distances::from(piece.bounds(), [first], is_ground);
    let count = doorways.len();
    doorways.retain(|doorway| walk.get(doorway.step).is_some());
    match doorways.len() {
        left if left < count && is_drawn => return Err(PrefabError::Divided),
        0 => return Err(PrefabError::NoDoorway),
        _ => {}
    }

    let middle = Pos::new(piece.width() / 2, piece.height() / 2);
    let wanted = dropped.iter().find(|thing| is_key(thing)).map_or(middle, |key| key.at - margin);
    let spot = nearest(piece.bounds(), wanted, |pos| walk.get(pos).is_some() && is_clear(pos));
    Ok(Stance { piece, doorways, spot: spot.ok_or(PrefabError::NoFreeFloor)? })
}

/// The tile of `area` that fits and is nearest to `wanted`, as the crow flies.
pub(super) fn nearest(area: Rect, wanted: Pos, fits: impl Fn(Pos) -> bool) -> Option<Pos> {
    area.positions()
        .filter(|&pos| fits(pos))
        .min_by_key(|pos| (pos.x - wanted.x).pow(2) + (pos.y - wanted.y).pow(2))
}
