//! One room as a map of its own, which holds all that matters to a fight there and nothing else.

use formats::{Encounter, Map, Object, Pos, Rect, Tile};
use level::grid::{Distances, Mask};
use level::layout::{MARGIN, RoomId};
use level::things::{Behaviour, ThingIndex};
use level::{Level, ModeKind, Rules};

/// The id of the exit that ends the crossing of a room with no fight.
const FAR_SIDE: &str = "the far side";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CutOut {
    map: Map,
    /// A tile of the room's floor.
    anchor: Pos,
    /// The floor that pits keep players from.
    cut_off: Vec<Pos>,
}

impl CutOut {
    /// Where the cut-out's first tile lies on the whole map.
    pub(super) fn corner(level: &Level, room: RoomId) -> Pos {
        level.layout.room(room).bounds().grown(MARGIN).min
    }

    /// `things` are those of the room.
    pub(super) fn of(level: &Level, room: RoomId, things: &[ThingIndex]) -> CutOut {
        let (layout, corner) = (&level.layout, CutOut::corner(level, room));
        let mut map = tiles_of(level, room);
        let anchor = layout.room(room).first_tile() - corner;
        let details = map.details_mut();
        details.boss.clone_from(&level.map.details().boss);
        let stays_empty = (layout.automatic_enemies(room) == 0).then(Encounter::default);
        details.rooms.entry(anchor).or_default().encounter = stays_empty.or(layout.encounter(room));
        for thing in things.iter().map(|&index| &layout.things()[index]) {
            if has_a_part_in_fights(&thing.behaviour) {
                let mut object = level.map.details().objects[&thing.id].clone();
                object.at = object.at - corner;
                details.objects.insert(thing.id.clone(), object);
            }
        }
        let has_pits = things.iter().any(|&index| layout.things()[index].behaviour == Behaviour::Pit);
        let floor = has_pits.then(|| layout.tiles_of(room)).into_iter().flatten();
        let cut_off = floor.filter(|&tile| layout.is_reachable(room) && !layout.reachable().contains(tile));
        CutOut { map, anchor, cut_off: cut_off.map(|tile| tile - corner).collect() }
    }

    pub(super) fn set_encounter(&mut self, encounter: Encounter) {
        self.map.details_mut().rooms.entry(self.anchor).or_default().encounter = Some(encounter);
    }

    /// Takes away the walls that stand free of those round the room.
    pub(super) fn clear_cover(&mut self) {
        let bounds = self.map.bounds();
        let outer_walls = Distances::from(bounds, [bounds.min], |tile| self.map.tile(tile) != Tile::Floor);
        for tile in bounds.positions().filter(|&tile| outer_walls.get(tile).is_none()) {
            if self.map.tile(tile) == Tile::Wall {
                self.map.set(tile, Tile::Floor);
            }
        }
    }

    /// It as a level, and the room's number there. If it has no fight, an exit at `far_side` gives bots a goal.
    pub(super) fn level(&self, mode: ModeKind, rules: &Rules, far_side: Option<Pos>) -> (Level, RoomId) {
        let mut level = Level::new(self.map.clone(), mode, rules.clone());
        let room = level.layout.room_at(self.anchor).expect("the anchor is floor, and clear of the margin");
        if let Some(tile) = far_side.filter(|_| !level.layout.has_a_fight(room)) {
            let mut map = level.map;
            map.details_mut().objects.insert(FAR_SIDE.to_owned(), Object::new("exit", tile));
            level = Level::new(map, mode, rules.clone());
        }
        let mut cut_off = Mask::empty(self.map.width(), self.map.height());
        self.cut_off.iter().for_each(|&tile| cut_off.insert(Rect::new(tile, 1, 1)));
        level.layout.cut_off(&cut_off);
        (level, room)
    }
}

fn has_a_part_in_fights(behaviour: &Behaviour) -> bool {
    matches!(
        behaviour,
        Behaviour::Enemy { .. }
            | Behaviour::Spikes { .. }
            | Behaviour::Turret { .. }
            | Behaviour::Pit
            | Behaviour::Crate { .. }
            | Behaviour::Potion { .. }
    )
}

/// The room's floor and the doors and markers beside it, in solid wall. Nothing passes a wall or a door during a
/// fight, so neither the kind of wall nor what lies beyond can matter.
fn tiles_of(level: &Level, room: RoomId) -> Map {
    let frame = level.layout.room(room).bounds().grown(MARGIN);
    let mut map = Map::new(frame.width(), frame.height()).expect("a room and its margin lie on a map");
    map.fill(map.bounds(), Tile::Wall);
    let has_the_boss = level.layout.boss_room() == Some(room);
    for strip in level.layout.strips_of(room) {
        map.fill(strip.shifted(-frame.min), Tile::Floor);
        for pos in strip.grown(1).positions() {
            let is_beside_floor = || pos.neighbours().into_iter().any(|next| strip.contains(next));
            match level.map.tile(pos) {
                tile @ (Tile::Door | Tile::Spawn) => map.set(pos - frame.min, tile),
                Tile::Boss if has_the_boss => map.set(pos - frame.min, Tile::Boss),
                // Alone on its map, this marker would raise a boss that the whole map raises elsewhere.
                Tile::Boss if is_beside_floor() => map.set(pos - frame.min, Tile::Floor),
                _ => {}
            }
        }
    }
    map
}
