//! One thing that a designer decides in a merge: a place, or a detail of the whole map.

use formats::{Details, Error, Map, Pos, Rect, Transform};
use level::align::drawn_bounds;

use crate::editing::Area;

/// Something that the two ways of settling a merge have differently.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Tiles(Area),
    /// Of the art layer with this name.
    Cells(String, Area),
    Object(String),
    Note(String),
    /// A room's details, which the sides may store under different tiles.
    Room(Vec<Pos>),
    Setting(&'static Setting),
    GameNumber(String),
    /// Which art layers there are, with all that is on them.
    Layers,
}

/// A detail of the whole map.
#[derive(Debug)]
pub(super) struct Setting {
    pub(super) title: &'static str,
    pub(super) read: fn(&Details) -> Option<String>,
    copy: fn(&mut Details, &Details),
}

pub(super) static SETTINGS: [Setting; 5] = [
    Setting {
        title: "The map's name",
        read: |it| it.name.clone(),
        copy: |to, from| to.name.clone_from(&from.name),
    },
    Setting {
        title: "The mode",
        read: |it| it.mode.clone(),
        copy: |to, from| to.mode.clone_from(&from.mode),
    },
    Setting { title: "The kit", read: |it| it.kit.clone(), copy: |to, from| to.kit.clone_from(&from.kit) },
    Setting {
        title: "The boss",
        read: |it| it.boss.clone(),
        copy: |to, from| to.boss.clone_from(&from.boss),
    },
    Setting {
        title: "The seed",
        read: |it| Some(it.seed?.to_string()),
        copy: |to, from| to.seed = from.seed,
    },
];

#[derive(Clone, Debug)]
pub struct Dispute {
    /// "12 tiles in the Nave".
    pub title: String,
    /// What ours and theirs have there, in words.
    pub sides: [String; 2],
    /// None for a detail of the whole map.
    pub area: Option<Rect>,
    pub(super) parts: Vec<Part>,
}

/// In each, `side` is one side's map, and its tiles are `shift` further on in `map`.
impl Dispute {
    /// The map with the side's version of this, and how far its tiles have moved if it has had to grow.
    pub(crate) fn settled(&self, map: &Map, side: &Map, shift: Pos) -> Result<(Map, Pos), Error> {
        let drawn = self.area.zip(drawn_bounds(side)).map(|(area, drawn)| area.intersection(drawn));
        let frame = drawn.map_or(map.bounds(), |area| map.bounds().union(area.shifted(shift)));
        let mut settled = map.reframed(frame)?;
        self.copy(&mut settled, side, shift - frame.min);
        Ok((settled, -frame.min))
    }

    /// Whether the map has the side's version of this.
    pub(crate) fn is_as(&self, map: &Map, side: &Map, shift: Pos) -> bool {
        self.parts.iter().all(|part| part.is_as(map, side, shift))
    }

    fn copy(&self, map: &mut Map, side: &Map, shift: Pos) {
        let source = side.details().clone().transformed(Transform::shift(shift));
        for part in &self.parts {
            let details = map.details_mut();
            match part {
                Part::Tiles(area) => area.positions().for_each(|pos| map.set(pos + shift, side.tile(pos))),
                Part::Cells(name, area) => {
                    let bounds = map.bounds();
                    let from = side.layers().iter().find(|layer| layer.name == *name);
                    let to = map.layers_mut().iter_mut().find(|layer| layer.name == *name);
                    let Some((from, to)) = from.zip(to) else { continue };
                    for pos in area.positions().filter(|&pos| bounds.contains(pos + shift)) {
                        to.cells.set(pos + shift, from.cells.get(pos));
                    }
                }
                Part::Object(id) => {
                    details.objects.remove(id);
                    details.objects.extend(source.objects.get(id).map(|object| (id.clone(), object.clone())));
                }
                Part::Note(id) => {
                    details.notes.remove(id);
                    details.notes.extend(source.notes.get(id).map(|note| (id.clone(), note.clone())));
                }
                Part::Room(anchors) => {
                    for at in anchors.iter().map(|&at| at + shift) {
                        details.rooms.remove(&at);
                        details.rooms.extend(source.rooms.get(&at).map(|room| (at, room.clone())));
                    }
                }
                Part::Setting(setting) => (setting.copy)(details, &source),
                Part::GameNumber(name) => match source.rules.get(name) {
                    Some(value) => details.rules.set(name, value),
                    None => _ = details.rules.remove(name),
                },
                Part::Layers => *map.layers_mut() = layers_on(map, side, shift),
            }
        }
    }
}

impl Part {
    fn is_as(&self, map: &Map, side: &Map, shift: Pos) -> bool {
        let (own, source) = (map.details(), side.details());
        match self {
            Part::Tiles(area) => area.positions().all(|pos| map.tile(pos + shift) == side.tile(pos)),
            Part::Cells(name, area) => {
                let [own, source] =
                    [map, side].map(|map| map.layers().iter().find(|layer| layer.name == *name));
                own.zip(source).is_some_and(|(own, source)| {
                    area.positions().all(|pos| own.cells.get(pos + shift) == source.cells.get(pos))
                })
            }
            Part::Object(id) => {
                own.objects.get(id).map(|it| (&it.kind, it.at, &it.fields))
                    == source.objects.get(id).map(|it| (&it.kind, it.at + shift, &it.fields))
            }
            Part::Note(id) => own.notes.get(id).map(|it| &it.text) == source.notes.get(id).map(|it| &it.text),
            Part::Room(anchors) => {
                anchors.iter().all(|&at| own.rooms.get(&(at + shift)) == source.rooms.get(&at))
            }
            Part::Setting(setting) => (setting.read)(own) == (setting.read)(source),
            Part::GameNumber(name) => own.rules.get(name) == source.rules.get(name),
            Part::Layers => map.layers() == layers_on(map, side, shift),
        }
    }
}

fn layers_on(map: &Map, side: &Map, shift: Pos) -> Vec<formats::ArtLayer> {
    let frame = map.bounds().shifted(-shift);
    side.layers().iter().map(|layer| layer.with_cells(layer.cells.reframed(frame))).collect()
}
