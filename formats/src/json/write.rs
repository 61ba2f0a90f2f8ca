//! Writing our JSON.

use std::collections::BTreeMap;

use super::stored::{FORMAT, StoredDoor, StoredNote, StoredObject, StoredRoom, StoredTileset, VERSION};
use crate::details::Details;
use crate::difficulty_target::DifficultyTarget;
use crate::encounter::Encounter;
use crate::export::stored_value::{ByName, StoredValue};
use crate::export::tilesets::NumberedTilesets;
use crate::export::{ExportContext, KitFacts, Survey};
use crate::json_text::{array, compact, object};
use crate::map::Map;
use crate::tile::Tile;
use crate::tiled::as_rows;

pub(crate) fn write(map: &Map, ExportContext { kit, survey, .. }: &ExportContext) -> String {
    let (details, tilesets) = (map.details(), NumberedTilesets::of(map, kit, 1));
    let rules = details.rules.iter().map(|(name, value)| (name, compact(&StoredValue(value.into()))));
    let tiles = map.tile_rows().flatten().map(|tile| tile.id().into());
    let layers = map.layers().iter().map(|layer| {
        object([
            ("name", compact(&layer.name)),
            ("hidden", compact(&layer.is_hidden)),
            ("locked", compact(&layer.is_locked)),
            ("cells", rows(tilesets.ids(layer, map.bounds()), map.width())),
        ])
    });
    let entries = [
        ("format", compact(&FORMAT)),
        ("version", compact(&VERSION)),
        ("name", compact(&details.name)),
        ("mode", compact(&details.mode)),
        ("kit", compact(&details.kit)),
        ("boss", compact(&details.boss)),
        ("seed", compact(&details.seed)),
        ("rules", object(rules)),
        ("width", compact(&map.width())),
        ("height", compact(&map.height())),
        ("tile_size", compact(&kit.cell)),
        ("kinds", kinds(details, kit)),
        ("objects", objects(details, survey)),
        ("rooms", rooms(details, survey)),
        ("doors", doors(survey)),
        ("notes", notes(details)),
        ("tile_names", compact(&Tile::ALL.map(Tile::name))),
        ("tiles", rows(tiles, map.width())),
        ("tilesets", listed(&tilesets)),
        ("layers", array(layers)),
    ];
    object(entries) + "\n"
}

fn rows(cells: impl Iterator<Item = u32>, width: i32) -> String {
    array(as_rows(cells, width).split(",\n").map(|row| format!("[{row}]")))
}

fn listed(tilesets: &NumberedTilesets) -> String {
    array(tilesets.0.iter().map(|(&name, tileset)| {
        let facts = &tileset.facts;
        compact(&StoredTileset {
            name: name.to_owned(),
            first_id: tileset.first_id,
            image: facts.image.clone(),
            columns: facts.columns,
            rows: facts.rows,
            margin: facts.margin,
            spacing: facts.spacing,
        })
    }))
}

/// Those in use that the kit knows.
fn kinds(details: &Details, kit: &KitFacts) -> String {
    let used: BTreeMap<_, _> =
        details.objects.values().filter_map(|object| kit.kinds.get_key_value(&object.kind)).collect();
    object(used.into_iter().map(|(name, fields)| (name.as_str(), compact(fields))))
}

fn objects(details: &Details, survey: &Survey) -> String {
    array(details.objects.iter().map(|(id, object)| {
        let fields = object.fields.iter().map(|(name, value)| (name.clone(), StoredValue(value.clone())));
        compact(&StoredObject {
            id: id.clone(),
            kind: object.kind.clone(),
            at: (object.at.x, object.at.y),
            room: survey.rooms_of_objects.get(id).copied(),
            fields: ByName(fields.collect()),
        })
    }))
}

fn rooms(details: &Details, survey: &Survey) -> String {
    let by_species = |encounter: Encounter| {
        ByName(encounter.iter().map(|(species, count)| (species.to_owned(), count)).collect())
    };
    array(survey.room_entries(details).iter().map(|entry| {
        let (room, set) = (entry.room.map(|(_, room)| room), entry.details.cloned().unwrap_or_default());
        compact(&StoredRoom {
            number: entry.room.map(|(number, _)| number),
            name: set.name,
            kind: room.map(|room| room.kind.to_owned()),
            at: (entry.anchor.x as i16, entry.anchor.y as i16),
            bounds: room.map(|room| room.bounds.into()),
            area: room.map(|room| room.area),
            neighbours: room.map(|room| room.neighbours.clone()).unwrap_or_default(),
            encounter: set.encounter.map(by_species),
            theme: set.theme,
            pinned: set.pinned,
            target: set.target.map(DifficultyTarget::health_bars),
            listed: entry.is_blank(),
        })
    }))
}

fn doors(survey: &Survey) -> String {
    array((1..).zip(&survey.doors).map(|(number, door)| {
        let tiles = door.tiles.iter().map(|pos| (pos.x, pos.y)).collect();
        compact(&StoredDoor { number, bounds: door.bounds.into(), tiles, rooms: &door.rooms })
    }))
}

fn notes(details: &Details) -> String {
    array(details.notes.iter().map(|(id, note)| {
        compact(&StoredNote {
            id: id.clone(),
            at: (note.at.x, note.at.y),
            text: note.text.clone(),
            author: note.author.clone(),
            done: note.is_done,
        })
    }))
}
