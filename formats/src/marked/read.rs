//! Reading back a file that we wrote, perhaps after it was edited in Tiled or LDtk.

use std::path::Path;

use super::mark::{Mark, SIGN};
use super::records::{self, DERIVED, Record, Role};
use super::{read_cells, read_records, unread};
use crate::error::Error;
use crate::export::{KitFacts, Survey};
use crate::geometry::Rect;
use crate::map::Map;
use crate::object::Value;
use crate::scene::{self, NoFiles, OWN_MARK, SceneLevel};

pub(crate) struct WholeFile {
    pub(crate) map: Map,
    pub(crate) kit: KitFacts,
    /// That which it was written with, if that matters.
    pub(crate) title: Option<String>,
    /// What else it holds, in words.
    pub(crate) unread: Vec<String>,
    /// Which of its tile layers holds the eight tiles.
    pub(crate) tile_layer: usize,
    outlines: Vec<Outline>,
}

/// What a file shows of a room or a door, besides its details: its box, its kind and how many rooms it joins.
type Outline = (Rect, Option<Value>, usize);

/// None if it is not marked as ours. `extension` tells its syntax.
pub(crate) fn read(text: &str, extension: &str) -> Result<Option<WholeFile>, Error> {
    if !text.contains(SIGN) {
        return Ok(None);
    }
    let scene = scene::read(text.as_bytes(), &Path::new("map").with_extension(extension), &NoFiles)?;
    let Some((level, mark)) = marked_level(&scene.levels)? else { return Ok(None) };
    let mut unread = unread::in_scene(text, &scene, level, &mark);
    let read_cells::Cells { mut map, corner, tile_layer } =
        read_cells::read(&scene, level, &mark, &mut unread)?;
    let things = read_records::of_things(level, &mark, (scene.cell, corner), &mut unread)?;
    let outlines = outlines(&things);
    for record in things.into_iter().chain([read_records::of_map(level, &mark)]) {
        if !records::add_to(map.details_mut(), record)?.is_empty() {
            unread.insert("custom properties of the map, its rooms, doors or notes");
        }
    }
    let (kit, unread) = (mark.kit_facts(scene.cell[0]), unread.into_iter().map(str::to_owned).collect());
    Ok(Some(WholeFile { map, kit, title: mark.title, unread, tile_layer, outlines }))
}

fn marked_level(levels: &[SceneLevel]) -> Result<Option<(&SceneLevel, Mark)>, Error> {
    for level in levels {
        if let Some(mark) = level.fields.get(OWN_MARK).map(Mark::read).transpose()?.flatten() {
            return Ok(Some((level, mark)));
        }
    }
    Ok(None)
}

fn outlines(records: &[Record]) -> Vec<Outline> {
    let [number, kind, links @ ..] = DERIVED;
    let outline = |record: &Record| {
        let links = links.iter().filter_map(|&name| record.fields.get(name)).map(|it| it.items().len());
        (record.area, record.fields.get(kind).cloned(), links.sum())
    };
    let is_outline =
        |it: &&Record| matches!(it.role, Role::Room | Role::Door) && it.fields.contains_key(number);
    records.iter().filter(is_outline).map(outline).collect()
}

impl WholeFile {
    /// One that holds nothing else.
    pub(crate) fn of(map: Map, kit: KitFacts) -> WholeFile {
        WholeFile { map, kit, title: None, unread: Vec::new(), tile_layer: 0, outlines: Vec::new() }
    }

    /// Whether its rooms and doors are drawn as these are.
    pub(crate) fn shows(&self, survey: &Survey) -> bool {
        self.outlines == outlines(&records::of_outlines(self.map.details(), survey))
    }
}
