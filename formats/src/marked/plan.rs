//! A map as the other editor is to show it, ready to be spelt in any of their syntaxes.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Columns, Places, Shown};
use super::mark::{self, Mark, MarkedClass, MarkedLayer, MarkedTileset, TILE_LAYER};
use super::names::Names;
use super::records::{self, Record, Role};
use crate::art::ArtLayer;
use crate::export::tilesets::NumberedTilesets;
use crate::export::{ExportContext, FieldFacts, KindFacts, KitFacts};
use crate::geometry::Rect;
use crate::map::Map;
use crate::scene::Tool;
use crate::tile::Tile;
use crate::tiled::TILESET_NAME;

pub(super) struct Plan<'a> {
    pub(super) map: &'a Map,
    /// In pixels.
    pub(super) cell: u32,
    pub(super) numbered: NumberedTilesets<'a>,
    /// Their names as they are shown.
    pub(super) tilesets: BTreeMap<Sheet<'a>, String>,
    /// From the bottom up.
    pub(super) layers: Vec<PlannedLayer<'a>>,
    pub(super) classes: Vec<Class>,
    /// In the order of their layers.
    pub(super) things: Vec<Thing>,
    pub(super) map_class: Class,
    /// The map's own properties, with the mark.
    pub(super) settings: Thing,
}

/// A tileset, or for LDtk the copy of it whose tiles are flipped across their diagonals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sheet<'a> {
    pub(super) tileset: &'a str,
    pub(super) is_turned: bool,
}

pub(super) struct PlannedLayer<'a> {
    pub(super) shown: String,
    pub(super) art: &'a ArtLayer,
    /// For LDtk, the one whose tiles it holds.
    pub(super) sheet: Option<Sheet<'a>>,
}

pub(super) struct Class {
    pub(super) shown: String,
    pub(super) role: Role,
    pub(super) columns: Columns,
}

pub(super) struct Thing {
    /// Its place in [`Plan::classes`].
    pub(super) class: usize,
    pub(super) key: String,
    pub(super) area: Rect,
    /// By the fields' own names.
    pub(super) fields: BTreeMap<String, Shown>,
    /// Its id and its exact values, under the names of their properties.
    pub(super) own: Vec<(&'static str, Shown)>,
}

impl<'a> Plan<'a> {
    pub(super) fn of(map: &'a Map, context: &ExportContext, tool: Tool) -> Plan<'a> {
        let mut mark = Mark::new();
        mark.title = (tool == Tool::Ldtk).then(|| context.title.clone());
        let numbered = NumberedTilesets::of(map, &context.kit, Tile::ALL.len() as u32 + 1);
        let layers = layers(map, tool, &mut mark);
        let tilesets = tilesets(&numbered, &layers, tool, &mut mark);

        let mut records = records::of_outlines(map.details(), &context.survey);
        records.extend(records::of_things(map.details()));
        let places: Places = (0..).zip(&records).map(|(place, it)| ((it.role, &*it.key), place)).collect();
        let (classes, class_places) = classes(&records, &places, &context.kit, tool, &mut mark);
        let thing = |record: &Record| {
            let class = class_places[&(record.role, record.kind.as_str())];
            let (fields, exact) = classes[class].columns.show(record, &places, &records);
            let id = record.role.has_id().then(|| (mark::ID, mark::escaped(&record.key)));
            let exact = (!exact.is_empty()).then(|| (crate::scene::OWN_MARK, mark::packed(&exact)));
            let own = id.into_iter().chain(exact).map(|(name, text)| (name, Shown::text(text))).collect();
            Thing { class, key: record.key.clone(), area: record.area, fields, own }
        };
        let things = records.iter().map(thing).collect();

        let record = records::of_map(map.details());
        let columns = Columns::of(tool, &Role::Map.fields(), &[&record], &places);
        let (fields, exact) = columns.show(&record, &places, &records);
        let map_class = Class { shown: String::new(), role: Role::Map, columns };
        (mark.map, mark.exact) = (map_class.marked(None, &KindFacts::new()), exact);
        let own = vec![(crate::scene::OWN_MARK, Shown::text(mark::packed(&mark)))];
        let settings = Thing { class: 0, key: record.key, area: record.area, fields, own };
        Plan { map, cell: context.kit.cell, numbered, tilesets, layers, classes, things, map_class, settings }
    }

    /// With their places in [`things`](Plan::things).
    pub(super) fn things_in(&self, role: Role) -> impl Iterator<Item = (usize, &Thing)> {
        self.things.iter().enumerate().filter(move |(_, thing)| self.classes[thing.class].role == role)
    }

    /// The left, top, width and height of a box of tiles.
    pub(super) fn pixels(&self, area: Rect) -> [i64; 4] {
        [area.min.x, area.min.y, area.width(), area.height()]
            .map(|tiles| i64::from(tiles) * i64::from(self.cell))
    }
}

impl Class {
    fn marked(&self, kind: Option<&str>, known: &KindFacts) -> MarkedClass {
        let mut marked = MarkedClass { role: self.role, ..MarkedClass::default() };
        marked.kind = kind.filter(|&kind| kind != self.shown).map(str::to_owned);
        for (name, column) in &self.columns.all {
            if column.shown != *name {
                marked.names.insert(column.shown.clone(), name.clone());
            }
            let holds = known.get(name).filter(|_| self.role.is_object()).map(|facts| facts.holds);
            if holds.is_some() || column.default.is_some() {
                let facts =
                    FieldFacts { holds: holds.unwrap_or(column.holds), default: column.default.clone() };
                marked.fields.insert(name.clone(), facts);
            }
        }
        marked
    }
}

/// With the place of each, by role and kind. LDtk gets all the kit's kinds, because only those can be placed there.
fn classes<'a>(
    records: &'a [Record],
    places: &Places,
    kit: &'a KitFacts,
    tool: Tool,
    mark: &mut Mark,
) -> (Vec<Class>, Places<'a>) {
    let offered = kit.kinds.keys().filter(|_| tool == Tool::Ldtk).map(|kind| (Role::Object, kind.as_str()));
    let always = [Role::Room, Role::Door, Role::Note].map(|role| (role, ""));
    let mut members: BTreeMap<_, Vec<&Record>> = offered.chain(always).map(|key| (key, Vec::new())).collect();
    for record in records {
        members.entry((record.role, &record.kind)).or_default().push(record);
    }
    let mut names = Names::besides(tool, &[]);
    let of_kinds = names.for_all(members.keys().filter(|(role, _)| role.is_object()).map(|&(_, kind)| kind));
    let (mut classes, mut class_places) = (Vec::new(), Places::new());
    for ((role, kind), members) in members {
        let (shown, known) = match role {
            Role::Object => (of_kinds[kind].clone(), kit.kinds.get(kind).cloned().unwrap_or_default()),
            _ => (names.next(role.noun()), role.fields()),
        };
        let class = Class { shown, role, columns: Columns::of(tool, &known, &members, places) };
        mark.classes.insert(class.shown.clone(), class.marked(role.is_object().then_some(kind), &known));
        class_places.insert((role, kind), classes.len());
        classes.push(class);
    }
    (classes, class_places)
}

fn layers<'a>(map: &'a Map, tool: Tool, mark: &mut Mark) -> Vec<PlannedLayer<'a>> {
    let of_things = Role::PLACED.map(Role::layer);
    let reserved: Vec<&str> = of_things.iter().map(String::as_str).chain([TILE_LAYER]).collect();
    let mut names = Names::besides(tool, &reserved);
    let first_names = names.for_all(map.layers().iter().map(|layer| layer.name.as_str()));
    let mut planned = Vec::new();
    for art in map.layers() {
        let mut sheets = BTreeSet::new();
        if tool == Tool::Ldtk {
            let tiles = art.cells.tiles_in(map.bounds());
            sheets.extend(
                tiles.map(|(_, tile)| Sheet { tileset: tile.tileset(), is_turned: tile.flips().diagonal }),
            );
        }
        let is_split = sheets.len() > 1;
        let mut parts = vec![(first_names[art.name.as_str()].clone(), sheets.pop_first())];
        parts.extend(
            sheets.into_iter().map(|it| (names.next(&format!("{} {}", art.name, it.name())), Some(it))),
        );
        for (shown, sheet) in parts {
            let locked = art.is_locked && tool == Tool::Ldtk;
            if is_split || locked || shown != art.name {
                mark.layers.insert(shown.clone(), MarkedLayer { name: art.name.clone(), locked });
            }
            planned.push(PlannedLayer { shown, art, sheet });
        }
    }
    planned
}

fn tilesets<'a>(
    numbered: &NumberedTilesets<'a>,
    layers: &[PlannedLayer<'a>],
    tool: Tool,
    mark: &mut Mark,
) -> BTreeMap<Sheet<'a>, String> {
    let mut names = Names::besides(tool, &[TILESET_NAME]);
    let upright = names.for_all(numbered.0.keys().copied());
    let mut shown: BTreeMap<_, _> =
        upright.into_iter().map(|(tileset, name)| (Sheet { tileset, is_turned: false }, name)).collect();
    for sheet in layers.iter().filter_map(|layer| layer.sheet) {
        shown.entry(sheet).or_insert_with(|| names.next(&sheet.name()));
    }
    for (sheet, name) in &shown {
        let facts = (!sheet.is_turned).then(|| numbered.0[sheet.tileset].facts.clone());
        mark.tilesets.insert(name.clone(), MarkedTileset { name: sheet.tileset.to_owned(), facts });
    }
    shown
}

impl Sheet<'_> {
    fn name(self) -> String {
        format!("{}{}", self.tileset, if self.is_turned { " turned" } else { "" })
    }
}
