//! One use of the object tool. What it means follows from where it starts and where it is:
//!
//! | Starts on | A click | A drag |
//! | --- | --- | --- |
//! | an object | selects it | moves the selection, or links the object to the one that it is dropped on |
//! | nothing | places what is in hand | selects a box, or aims what is in hand if that has a direction |

use formats::{Details, MAX_OBJECTS, Map, Object, Pos, Rect, Tile, Value};
use level::things::{Field, FieldType, Footing, Kind, Kinds};

use super::changes::{self, Ids};
use super::hand::Hand;
use crate::editing::area::Area;
use crate::editing::doors::door_at;
use crate::editing::keys::Keys;
use crate::editing::step_names;
use crate::footing;
use crate::naming::noun;

/// A barrier jumps to a door from this many tiles away.
const DOOR_PULL: i32 = 2;

/// What letting go would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Select,
    Place(Object),
    /// With the reason that it cannot stand there.
    Refuse(Object, String),
    Move,
    Duplicate,
    /// From one tile to another.
    Link([Pos; 2]),
    Unlink([Pos; 2]),
}

/// The id of the object on a tile, or else of the nearest within `reach` tiles. Ground cover lies under all
/// else, and a barrier is on all of its door.
pub fn object_at<'a>(map: &'a Map, tile: Pos, reach: i32, kinds: &Kinds) -> Option<&'a str> {
    let around = Rect::new(tile, 1, 1).grown(reach);
    let near = map.details().objects.iter().filter(|(_, object)| around.contains(object.at));
    let near = near.filter(|(_, object)| object.at == tile || !kinds.is_ground_cover(object));
    let distance = |at: Pos| (at.x - tile.x).pow(2) + (at.y - tile.y).pow(2);
    let top = near.min_by_key(|(_, object)| (kinds.is_ground_cover(object), distance(object.at)));
    top.map(|(id, _)| id.as_str()).or_else(|| barrier_on(map, tile, kinds))
}

fn barrier_on<'a>(map: &'a Map, tile: Pos, kinds: &Kinds) -> Option<&'a str> {
    let door = (map.tile(tile) == Tile::Door).then(|| door_at(map, tile))?;
    let is_barrier =
        |object: &Object| door.contains(object.at) && kinds.of(object).is_some_and(Kind::is_barrier);
    map.details().objects.iter().find(|(_, object)| is_barrier(object)).map(|(id, _)| id.as_str())
}

#[derive(Debug)]
pub(crate) struct ObjectDrag {
    start: Pos,
    keys: Keys,
    /// By how many tiles the pointer may miss.
    slack: i32,
    hand: Hand,
    kinds: Kinds,
    in_hand: Option<Object>,
    grabbed: Option<String>,
    selected_before: Ids,
    pub(crate) intent: Intent,
    /// What is selected if it ends now.
    pub(crate) selected: Ids,
    /// The tiles to outline.
    pub(crate) footprint: Area,
}

impl ObjectDrag {
    pub(crate) fn begin(
        map: &Map,
        hand: &Hand,
        kinds: &Kinds,
        selected: &Ids,
        start: Pos,
        slack: i32,
        keys: Keys,
    ) -> ObjectDrag {
        let in_hand = hand.next(map.details());
        // A potion may be put on spikes, and a key under a crate.
        let goes_on_top = in_hand.as_ref().is_some_and(|object| !kinds.is_ground_cover(object));
        let is_grabbed = |id: &&str| !(goes_on_top && kinds.is_ground_cover(&map.details().objects[*id]));
        ObjectDrag {
            start,
            keys,
            slack,
            hand: hand.clone(),
            kinds: kinds.clone(),
            in_hand,
            grabbed: object_at(map, start, slack, kinds).filter(is_grabbed).map(str::to_owned),
            selected_before: selected.clone(),
            intent: Intent::Select,
            selected: selected.clone(),
            footprint: Area::default(),
        }
    }

    pub(crate) fn has_grabbed(&self) -> bool {
        self.grabbed.is_some()
    }

    /// Makes of `map`, which is as it was at the press, what it would be if the drag ended on this tile.
    pub(crate) fn reach(&mut self, end: Pos, map: &mut Map) {
        (self.intent, self.footprint) = (Intent::Select, Area::default());
        let is_aimed =
            |object: &Object| self.kinds.of(object).is_some_and(|kind| kind.field("towards").is_some());
        match (self.grabbed.clone(), self.in_hand.clone()) {
            (Some(id), _) if end == self.start => self.pick(Ids::from([id])),
            (Some(id), _) => {
                if self.link(&id, end, map).is_none() {
                    self.carry(id, end, map);
                }
            }
            (None, Some(object)) if end == self.start || is_aimed(&object) => self.place(object, end, map),
            (None, _) => {
                self.footprint = Rect::spanning(self.start, end).into();
                self.pick(changes::within(map.details(), &self.footprint));
            }
        }
    }

    /// Where an object goes if it is put on `tile`.
    fn snapped(&self, object: &Object, tile: Pos, map: &Map) -> Pos {
        let kind = self.kinds.of(object).filter(|kind| matches!(kind.footing, Footing::Door | Footing::Wall));
        kind.and_then(|kind| footing::nearest(Some(kind), tile, DOOR_PULL + self.slack, map, |_| true))
            .unwrap_or(tile)
    }

    fn pick(&mut self, picked: Ids) {
        self.selected = match self.keys {
            Keys { control: true, .. } => &self.selected_before - &picked,
            Keys { shift: true, .. } => &self.selected_before | &picked,
            _ => picked,
        };
    }

    fn place(&mut self, mut object: Object, end: Pos, map: &mut Map) {
        let (kinds, kind) = (&self.kinds, self.kinds.of(&object));
        object.at = self.snapped(&object, self.start, map);
        if kind.is_some_and(|kind| kind.field("towards").is_some()) {
            let towards = aim(&object, end - self.start, map);
            changes::set_field(&mut object, "towards", towards, kinds);
        }
        self.footprint = Rect::new(object.at, 1, 1).into();
        let is_barrier = kind.is_some_and(Kind::is_barrier);
        let fault = match footing::fault(kind, object.at, map) {
            Some(_) if is_barrier => Some("goes on a door. The Door tool makes one".to_owned()),
            Some(_) => Some(format!("goes {}", footing::place_for(kind))),
            None if is_barrier && barrier_on(map, object.at, kinds).is_some() => {
                Some("needs a door of its own".to_owned())
            }
            None => (map.details().objects.len() >= MAX_OBJECTS)
                .then(|| "is one more than a map can hold".to_owned()),
        };
        self.intent = match fault {
            Some(fault) => Intent::Refuse(object.clone(), format!("The {} {fault}", noun(&object))),
            None => {
                self.selected = Ids::from([self.hand.put_down(object.clone(), map.details_mut())]);
                Intent::Place(object)
            }
        };
    }

    /// None if the object cannot be linked to anything at `end`. A bare door is given a gate.
    fn link(&mut self, id: &str, end: Pos, map: &mut Map) -> Option<()> {
        let is_alone = !self.selected_before.contains(id) || self.selected_before.len() == 1;
        let (kinds, object) = (&self.kinds, &map.details().objects[id]);
        let kind = kinds.of(object).filter(|_| is_alone && !self.keys.control)?;
        let (field, target) = match object_at(map, end, self.slack, kinds) {
            Some(target) if target == id => return None,
            Some(target) => (link_to(object, kind, target, map, kinds)?, target.to_owned()),
            None if map.tile(end) == Tile::Door => {
                let takes_gates = |field: &&Field| matches!(&field.holds, FieldType::Link { to: Some(to), .. } if to == "gate");
                (
                    kind.link_fields().find(takes_gates)?,
                    map.details_mut().add_object(Object::new("gate", end)),
                )
            }
            None => return None,
        };
        let objects = &mut map.details_mut().objects;
        let ends = [objects[id].at, objects[&target].at];
        let is_linked = changes::toggle_link(objects.get_mut(id)?, field, &target, kinds);
        self.intent = if is_linked { Intent::Link(ends) } else { Intent::Unlink(ends) };
        self.selected = Ids::from([id.to_owned()]);
        Some(())
    }

    fn carry(&mut self, id: String, end: Pos, map: &mut Map) {
        let object = &map.details().objects[&id];
        let carried =
            if self.selected_before.contains(&id) { self.selected_before.clone() } else { [id].into() };
        let offset =
            if carried.len() == 1 { self.snapped(object, end, map) - object.at } else { end - self.start };
        (self.intent, self.selected) = if self.keys.control {
            (Intent::Duplicate, changes::duplicate(map, &carried, Some(offset)))
        } else {
            changes::shift(map, &carried, offset);
            (Intent::Move, carried)
        };
    }

    /// Its name in the history.
    pub(crate) fn label(&self, details: &Details) -> String {
        let verb = match &self.intent {
            Intent::Place(object) => return format!("Place {}", noun(object)),
            Intent::Move | Intent::Select | Intent::Refuse(..) => "Move",
            Intent::Duplicate => "Duplicate",
            Intent::Link(_) => "Link",
            Intent::Unlink(_) => "Unlink",
        };
        step_names::of_objects(verb, details, &self.selected)
    }
}

/// Of the link fields that can take `target`: the one that has it already, or else one that is empty, or else the first.
fn link_to<'a>(object: &Object, kind: &'a Kind, target: &str, map: &Map, kinds: &Kinds) -> Option<&'a Field> {
    let other = &map.details().objects[target];
    let takes_any = |field: &Field| matches!(field.holds, FieldType::Link { to: None, .. });
    let fitting = kind.link_fields().filter(|field| kinds.fits(field, other));
    // An object is dragged over spikes to be put there, not to be linked to them.
    let fitting = fitting.filter(|field| !(takes_any(field) && kinds.is_ground_cover(other)));
    fitting.min_by_key(|field| {
        (field.ids_on(object).all(|id| id != target), field.is_given_by(object), takes_any(field))
    })
}

/// The way that it was dragged. With no drag it keeps its direction, or else faces open ground.
fn aim(object: &Object, dragged: Pos, map: &Map) -> Option<Value> {
    let steps = [Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(0, -1)];
    let is_open = |step: &Pos| map.tile(object.at + *step) == Tile::Floor;
    let own = object.field("towards").and_then(Value::as_direction);
    Value::of_direction(match dragged {
        Pos::ZERO => own.into_iter().chain(steps).find(is_open).unwrap_or(steps[0]),
        Pos { x, y } if x.abs() >= y.abs() => Pos::new(x.signum(), 0),
        Pos { y, .. } => Pos::new(0, y.signum()),
    })
}
