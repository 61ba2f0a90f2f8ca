//! A merge's conflicts, gathered into places that a designer settles one by one.
//!
//! The merge is made twice, once in each side's favour. All that merges by itself is the same in both, so what
//! differs is exactly what is in conflict, and settling a place is copying it from one of the two. Tiles, art and
//! objects that lie close together are one place, since half of each side's doorway is no doorway.

use std::collections::{BTreeMap, BTreeSet};

use formats::{ArtGrid, ArtLayer, Error, Map, Patch, Pos, Rect, RoomDetails};
use level::align::shift_between;
use level::grid::{Connectivity, Mask, Regions};
use level::layout::{Layout, RoomId};
use level::{Level, Setup};

use super::dispute::{Dispute, Part, SETTINGS};
use super::maps::Merge;
use super::versions::{Side, Versions};
use crate::diff::wording::{encounter_in_words, or_none, rule_names};
use crate::editing::Area;
use crate::naming::{noun, room_phrase, shortened};
use crate::validation::MAX_LISTED;
use crate::words::{capitalised, counted, tile_name};

/// Differences with up to twice so many tiles between them are one place.
const NEAR: i32 = 1;
const MAX_IN_WORDS: usize = 3;

pub struct Disputes {
    /// The merged map as each side would have it, in one frame.
    pub sides: [Level; 2],
    /// The places from left to right, then the details of the whole map.
    pub list: Vec<Dispute>,
}

impl Disputes {
    pub fn of(versions: &Versions<&Map>, setup: &Setup) -> Result<Disputes, Error> {
        let (ours, theirs) = (Merge::of(versions, Side::Ours)?.map, Merge::of(versions, Side::Theirs)?.map);
        let shift = shift_between(&ours, &theirs);
        let frame = ours.bounds().union(theirs.bounds().shifted(-shift));
        let maps = [ours.reframed(frame)?, theirs.reframed(frame.shifted(shift))?];
        let sides = maps.map(|map| Level::lenient(map, setup).0);
        let mut list: Vec<_> = places(&sides).into_iter().map(|place| place.dispute(&sides)).collect();
        list.extend(rooms(&sides));
        list.sort_by_key(|dispute| dispute.area.map(|area| area.min));
        list.extend(whole_map(&sides));
        Ok(Disputes { sides, list })
    }
}

#[derive(Default)]
struct Place {
    area: Rect,
    tiles: Vec<Rect>,
    /// By the name of their layer.
    cells: BTreeMap<String, Vec<Rect>>,
    objects: Vec<String>,
    notes: Vec<String>,
}

enum Difference<'a> {
    Tiles,
    Cell(&'a str),
    /// With where else it stands, if the sides have it on different tiles.
    Object(&'a str, Rect),
    Note(&'a str),
}

fn tile(pos: Pos) -> Rect {
    Rect::new(pos, 1, 1)
}

fn have_same_layers(ours: &Map, theirs: &Map) -> bool {
    let heading = |layer: &ArtLayer| layer.with_cells(ArtGrid::default());
    ours.layers().iter().map(heading).eq(theirs.layers().iter().map(heading))
}

fn differing<'a, K: Ord, V: PartialEq>(
    ours: &'a BTreeMap<K, V>,
    theirs: &'a BTreeMap<K, V>,
) -> BTreeSet<&'a K> {
    ours.keys().chain(theirs.keys()).filter(|key| ours.get(key) != theirs.get(key)).collect()
}

fn differences<'a>(ours: &'a Map, theirs: &'a Map) -> Vec<(Rect, Difference<'a>)> {
    let patch = Patch::between(ours, theirs, Pos::ZERO);
    let mut found: Vec<_> = patch.runs().map(|run| (run.area(), Difference::Tiles)).collect();
    if have_same_layers(ours, theirs) {
        for (own, other) in ours.layers().iter().zip(theirs.layers()) {
            let cells = own.cells.differences(&other.cells);
            found.extend(cells.map(|(pos, _)| (tile(pos), Difference::Cell(&own.name))));
        }
    }
    let sides = [ours.details(), theirs.details()];
    for id in differing(&sides[0].objects, &sides[1].objects) {
        let places: Vec<_> = sides.iter().filter_map(|side| Some(tile(side.objects.get(id)?.at))).collect();
        found.push((places[0], Difference::Object(id, places[places.len() - 1])));
    }
    for id in differing(&sides[0].notes, &sides[1].notes) {
        found
            .extend(sides.iter().find_map(|side| Some((tile(side.notes.get(id)?.at), Difference::Note(id)))));
    }
    found
}

/// Past the most that can be listed, the rest are one place.
fn places([ours, theirs]: &[Level; 2]) -> Vec<Place> {
    let (found, bounds) = (differences(&ours.map, &theirs.map), ours.map.bounds());
    let mut near = Mask::empty(bounds.width(), bounds.height());
    found.iter().for_each(|(area, _)| near.insert(area.grown(NEAR).intersection(bounds)));
    let regions = Regions::of(&near, Connectivity::SidesAndCorners);
    let mut places = BTreeMap::<usize, Place>::new();
    for (area, difference) in found {
        // An object may have fallen off a cropped map.
        let region = bounds.contains(area.min).then(|| regions.at(area.min)).flatten();
        let place = places.entry(region.map_or(MAX_LISTED, |it| MAX_LISTED.min(it as usize))).or_default();
        place.area = place.area.union(area);
        match difference {
            Difference::Tiles => place.tiles.push(area),
            Difference::Cell(layer) => place.cells.entry(layer.to_owned()).or_default().push(area),
            Difference::Object(id, elsewhere) => {
                place.area = place.area.union(elsewhere);
                place.objects.push(id.to_owned());
            }
            Difference::Note(id) => place.notes.push(id.to_owned()),
        }
    }
    places.into_values().collect()
}

impl Place {
    fn dispute(self, sides: &[Level; 2]) -> Dispute {
        let tiles = Area::from_iter(self.tiles.iter().copied());
        let first_object =
            self.objects.first().and_then(|id| sides.iter().find_map(|it| it.map.details().objects.get(id)));
        let counts = [
            (tiles.count(), "tile"),
            (self.cells.values().map(Vec::len).sum(), "art cell"),
            (self.objects.len(), "object"),
            (self.notes.len(), "note"),
        ];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let what = counts.map(|(count, kind)| match first_object {
            Some(object) if (count, kind) == (1, "object") => format!("the {}", noun(object)),
            _ => counted(count, kind),
        });
        let Level { layout, map, .. } = &sides[0];
        let room = layout
            .overlaps(std::iter::once(self.area.grown(1).intersection(map.bounds())))
            .into_iter()
            .max_by_key(|&(_, tiles)| tiles);
        let whereabouts = match room {
            Some((room, _)) => format!("in {}", room_phrase(layout, room)),
            None => format!("at {}", map.file_pos(self.area.min)),
        };
        let title = capitalised(&format!("{} {whereabouts}", what.collect::<Vec<_>>().join(", ")));
        let words = [0, 1].map(|side| self.in_words(&tiles, &sides[side].map, &sides[1 - side].map));
        let mut parts = vec![Part::Tiles(tiles)];
        parts.extend(self.cells.into_iter().map(|(layer, cells)| Part::Cells(layer, Area::from_iter(cells))));
        parts.extend(self.objects.into_iter().map(Part::Object));
        parts.extend(self.notes.into_iter().map(Part::Note));
        Dispute { title, sides: words, area: Some(self.area), parts }
    }

    /// What `map` has here that the `other` has not.
    fn in_words(&self, tiles: &Area, map: &Map, other: &Map) -> String {
        let mut counts = BTreeMap::new();
        tiles.positions().for_each(|pos| *counts.entry(map.tile(pos)).or_insert(0) += 1);
        let is_one_kind = counts.len() == 1;
        let tiles = counts.into_iter().map(|(tile, count): (_, usize)| match is_one_kind {
            true => tile_name(tile).to_owned(),
            false => format!("{count} {}", tile_name(tile)),
        });
        let art = self.cells.iter().map(|(name, cells)| {
            let layer = map.layers().iter().find(|layer| layer.name == *name);
            format!("{}: {}", shortened(name), or_none(layer.and_then(|layer| layer.cells.get(cells[0].min))))
        });
        let objects = self.objects.iter().map(|id| object_in_words(id, map, other));
        let notes = self.notes.iter().map(|id| match map.details().notes.get(id) {
            Some(note) => format!("\"{}\"", shortened(&note.text)),
            None => "no note".to_owned(),
        });
        let mut words: Vec<_> = tiles.chain(objects).chain(notes).chain(art).take(MAX_IN_WORDS + 1).collect();
        if let Some(last) = words.get_mut(MAX_IN_WORDS) {
            "…".clone_into(last);
        }
        words.join(", ")
    }
}

fn object_in_words(id: &str, map: &Map, other: &Map) -> String {
    match [map, other].map(|map| map.details().objects.get(id)) {
        [Some(own), Some(rival)] => {
            let fields = differing(&own.fields, &rival.fields)
                .into_iter()
                .map(|name| format!(", {} {}", shortened(name), shortened(&or_none(own.fields.get(name)))));
            let place = (own.at != rival.at).then(|| format!(" at {}", map.file_pos(own.at)));
            format!("{}{}", noun(own), place.into_iter().chain(fields).collect::<String>())
        }
        [Some(own), None] => noun(own),
        [None, rival] => format!("no {}", or_none(rival.map(noun))),
    }
}

/// One for each room whose details differ, wherever in it they are stored.
fn rooms(sides: &[Level; 2]) -> Vec<Dispute> {
    let entries = sides.each_ref().map(|side| &side.map.details().rooms);
    let layout: &Layout = &sides[0].layout;
    let mut anchors = BTreeMap::<Result<RoomId, Pos>, Vec<Pos>>::new();
    for &at in differing(entries[0], entries[1]) {
        let floor_of_theirs =
            sides[1].layout.room_at(at).into_iter().flat_map(|id| sides[1].layout.tiles_of(id));
        let room = [at].into_iter().chain(floor_of_theirs).find_map(|pos| layout.room_at(pos));
        anchors.entry(room.ok_or(at)).or_default().push(at);
    }
    let dispute = |(room, anchors): (Result<RoomId, Pos>, Vec<Pos>)| {
        let [ours, theirs] = entries.map(|rooms| anchors.iter().find_map(|at| rooms.get(at)));
        let (name, area) = match room {
            Ok(id) => (room_phrase(layout, id), layout.room(id).bounds()),
            Err(at) => (format!("the room at {}", sides[0].map.file_pos(at)), tile(at)),
        };
        // The same details under another tile follow the tiles, as they do in any edit.
        (ours != theirs).then(|| Dispute {
            title: format!("The details of {name}"),
            sides: [room_in_words(ours, theirs), room_in_words(theirs, ours)],
            area: Some(area),
            parts: vec![Part::Room(anchors)],
        })
    };
    anchors.into_iter().filter_map(dispute).collect()
}

fn room_in_words(own: Option<&RoomDetails>, rival: Option<&RoomDetails>) -> String {
    let facts = |room: Option<&RoomDetails>| {
        let room = room.cloned().unwrap_or_default();
        [
            room.name.map_or("no name".to_owned(), |name| format!("\"{}\"", shortened(&name))),
            room.encounter.map_or("enemies by area".to_owned(), encounter_in_words),
            format!("theme {}", shortened(&or_none(room.theme))),
            room.target.map_or("no target".to_owned(), |target| format!("target {target}")),
            if room.pinned { "pinned" } else { "not pinned" }.to_owned(),
        ]
    };
    let differing = facts(own).into_iter().zip(facts(rival)).filter(|(own, rival)| own != rival);
    differing.map(|(own, _)| own).collect::<Vec<_>>().join(", ")
}

fn whole_map(sides: &[Level; 2]) -> Vec<Dispute> {
    let maps = sides.each_ref().map(|side| &side.map);
    let details = maps.map(Map::details);
    let dispute = |title: String, values: [Option<String>; 2], part| Dispute {
        title,
        sides: values.map(|value| shortened(&or_none(value))),
        area: None,
        parts: vec![part],
    };
    let settings = SETTINGS.iter().map(|it| (it.title.to_owned(), details.map(it.read), Part::Setting(it)));
    let numbers = rule_names(details).into_iter().map(|name| {
        let values = details.map(|details| Some(details.rules.get(name)?.to_string()));
        (format!("The game number {}", shortened(name)), values, Part::GameNumber(name.to_owned()))
    });
    let differing = settings.chain(numbers).filter(|(_, [ours, theirs], _)| ours != theirs);
    let mut disputes: Vec<_> = differing.map(|(title, values, part)| dispute(title, values, part)).collect();
    if !have_same_layers(maps[0], maps[1]) {
        let names = |map: &Map| {
            map.layers().iter().map(|it| it.name.clone()).reduce(|all, next| format!("{all}, {next}"))
        };
        disputes.push(dispute("The art layers".to_owned(), maps.map(names), Part::Layers));
    }
    disputes
}
