//! An LDtk project as a scene.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde_json::Value as Json;

use super::budget::Budget;
use super::files::Files;
use super::ldtk_stored::{
    Definitions, StoredEntity, StoredField, StoredLayer, StoredLevel, StoredProject, StoredWorld,
    TilesetDefinition,
};
use super::model::{
    Block, Fields, LooseTile, Picture, Scene, SceneLayer, SceneLevel, SceneObject, Tool, World,
};
use super::tileset::{ImageFile, SceneTileset, TileId};
use super::values::{checked_cell, color, from_json, in_named_file, plain_value};
use crate::art::Flips;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::map::checked_size;
use crate::object::Value;
use crate::text::decode_whole;

const MAX_TILESETS: usize = 256;
const IDS_IN_TILESET: u32 = 1 << 19;
const MAX_FIELD_BYTES: usize = 1 << 20;

pub(super) fn read(text: &str, path: &Path, files: &dyn Files) -> Result<Scene, Error> {
    let project: StoredProject = from_json(text, "an LDtk project")?;
    if !project.json_version.starts_with("1.") {
        let version = &project.json_version;
        let message = format!("the project is of LDtk {version:.20}, and only those of LDtk 1.x can be read");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    if project.defs.tilesets.len() > MAX_TILESETS {
        return Err(Error::new(ErrorKind::TooLarge, format!("the project has over {MAX_TILESETS} tilesets")));
    }
    let reader = LevelReader::new(&project.defs, path, files);
    let tilesets = project.defs.tilesets.iter().enumerate();
    let mut scene = Scene {
        tool: Tool::Ldtk,
        cell: checked_cell([project.default_grid_size; 2])?,
        tilesets: tilesets.map(|(index, definition)| tileset(definition, index, path)).collect(),
        levels: Vec::new(),
        worlds: Vec::new(),
        notes: Vec::new(),
    };
    let only_world = StoredWorld {
        identifier: "World".to_owned(),
        world_layout: project.world_layout,
        levels: project.levels,
    };
    for world in [only_world].into_iter().chain(project.worlds) {
        add_world(&mut scene, world, &reader)?;
    }
    if scene.levels.is_empty() {
        return Err(Error::damaged("the project has no level"));
    }
    Ok(scene)
}

/// Levels at different depths lie over each other, so each depth is a world of its own.
fn add_world(scene: &mut Scene, world: StoredWorld, reader: &LevelReader) -> Result<(), Error> {
    let is_linear = world.world_layout.is_some_and(|layout| layout.starts_with("Linear"));
    let mut by_depth: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
    for stored in world.levels {
        let (index, depth) = (scene.levels.len(), stored.world_depth);
        let mut level = reader.level(stored)?;
        if is_linear {
            level.origin = [0; 2];
            scene.worlds.push(World { name: level.name.clone(), levels: vec![index] });
        } else {
            by_depth.entry(depth).or_default().push(index);
        }
        scene.levels.push(level);
    }
    let has_depths = by_depth.len() > 1;
    for (depth, levels) in by_depth {
        let depth = if has_depths { format!("@{depth}") } else { String::new() };
        scene.worlds.push(World { name: format!("{:.200}{depth}", world.identifier), levels });
    }
    Ok(())
}

fn first_id(tileset_index: usize) -> u32 {
    1 + tileset_index as u32 * IDS_IN_TILESET
}

fn image_file(project: &Path, name: &str) -> ImageFile {
    ImageFile { named_in: project.to_owned(), name: name.to_owned(), clear_color: None }
}

fn tileset(definition: &TilesetDefinition, index: usize, project: &Path) -> SceneTileset {
    let mut tileset = SceneTileset {
        name: definition.identifier.clone(),
        first_id: first_id(index),
        image: definition.rel_path.as_deref().map(|name| image_file(project, name)),
        size: [definition.tile_grid_size; 2],
        margin: definition.padding,
        spacing: definition.spacing,
        columns: Some(definition.columns).filter(|&columns| columns > 0),
        ..SceneTileset::default()
    };
    for tag in definition.enum_tags.iter().rev() {
        for &number in tag.tile_ids.iter().filter(|&&number| number < IDS_IN_TILESET) {
            tileset.tiles.entry(number).or_default().class = format!("{:.60}", tag.enum_value_id);
        }
    }
    tileset
}

struct LevelReader<'a> {
    project: &'a Path,
    files: &'a dyn Files,
    bytes: Budget,
    cells: Budget,
    memory: Budget,
    first_ids: HashMap<i64, u32>,
    value_names: HashMap<i64, BTreeMap<u32, String>>,
}

impl<'a> LevelReader<'a> {
    fn new(definitions: &Definitions, project: &'a Path, files: &'a dyn Files) -> LevelReader<'a> {
        let first_ids = definitions.tilesets.iter().enumerate().map(|(index, it)| (it.uid, first_id(index)));
        let value_names = definitions.layers.iter().map(|layer| {
            let values = layer.int_grid_values.iter();
            let name = |name: &Option<String>| format!("{:.60}", name.as_deref().unwrap_or_default());
            (layer.uid, values.map(|value| (value.value, name(&value.identifier))).collect())
        });
        LevelReader {
            project,
            files,
            bytes: Budget::for_named_files(),
            cells: Budget::for_cells(),
            memory: Budget::for_objects(),
            first_ids: first_ids.collect(),
            value_names: value_names.collect(),
        }
    }

    fn level(&self, stored: StoredLevel) -> Result<SceneLevel, Error> {
        let Some(name) = stored.external_rel_path.as_deref().filter(|_| stored.layer_instances.is_none())
        else {
            return self.whole_level(stored);
        };
        let (_, bytes) = self
            .files
            .read(self.project, name)
            .map_err(|fault| Error::new(ErrorKind::Io, format!("the level's file {name:?} {fault}")))?;
        self.bytes.spend(bytes.len())?;
        let read = || {
            let text = decode_whole(&bytes)?;
            let own: StoredLevel = from_json(&text, "an LDtk level")?;
            self.whole_level(StoredLevel { world_x: stored.world_x, world_y: stored.world_y, ..own })
        };
        read().map_err(|error| in_named_file(&error, "level's file", name))
    }

    fn whole_level(&self, stored: StoredLevel) -> Result<SceneLevel, Error> {
        let mut layers = Vec::new();
        if let Some((name, place)) = stored.bg_rel_path.zip(stored.picture_place) {
            let part = Some(place.crop_rect.map(|pixels| pixels as u32));
            layers.push(SceneLayer {
                name: "Background picture".to_owned(),
                opacity: 1.0,
                offset: place.top_left_px,
                cell: [1; 2],
                picture: Some(Picture { image: image_file(self.project, &name), part, scale: place.scale }),
                ..SceneLayer::default()
            });
        }
        for layer in stored.layer_instances.into_iter().flatten().rev() {
            layers.push(self.layer(layer, &stored.identifier)?);
        }
        Ok(SceneLevel {
            name: stored.identifier,
            origin: [stored.world_x.into(), stored.world_y.into()],
            size: [stored.px_wid, stored.px_hei],
            is_infinite: false,
            background: color(&stored.background),
            fields: fields(&stored.field_instances)?,
            layers,
        })
    }

    fn layer(&self, stored: StoredLayer, level: &str) -> Result<SceneLayer, Error> {
        let mut layer = SceneLayer {
            is_hidden: stored.visible == Some(false),
            is_of_cells: stored.kind != "Entities",
            opacity: stored.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: [stored.offset_x, stored.offset_y],
            cell: checked_cell([stored.grid_size; 2])?,
            objects: stored.entity_instances.into_iter().map(entity).collect::<Result<_, _>>()?,
            name: stored.name,
            ..SceneLayer::default()
        };
        if stored.kind == "IntGrid" {
            let (columns, rows) = checked_size(stored.columns.into(), stored.rows.into())?;
            let cells = stored.int_grid_csv;
            if cells.len() != columns * rows {
                return Err(Error::damaged(format!(
                    "the layer {:?} of {level} has {} cells, and its size is {columns} × {rows}",
                    layer.name,
                    cells.len()
                )));
            }
            self.cells.spend(cells.len())?;
            layer.blocks.push(Block { area: Rect::new(Pos::ZERO, columns as i32, rows as i32), cells });
            let names = stored.layer_def_uid.and_then(|uid| self.value_names.get(&uid));
            self.memory.spend(names.map_or(0, |names| names.len() * 100))?;
            layer.value_names = Some(names.cloned().unwrap_or_default());
        }
        if let Some(&first_id) = stored.tileset.and_then(|uid| self.first_ids.get(&uid)) {
            let tiles = stored.auto_layer_tiles.into_iter().chain(stored.grid_tiles);
            let loose = tiles.filter(|tile| tile.number < IDS_IN_TILESET).map(|tile| LooseTile {
                at: tile.px,
                tile: TileId::new(first_id + tile.number, Flips::from_bits(tile.flips & 3)),
                opacity: tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            });
            layer.loose_tiles = loose.collect();
        }
        Ok(layer)
    }
}

fn entity(stored: StoredEntity) -> Result<SceneObject, Error> {
    let size = [stored.width, stored.height];
    let links = stored.field_instances.iter().filter(|field| field.kind.contains("EntityRef"));
    Ok(SceneObject {
        id: stored.iid,
        class: stored.class,
        corner: [0, 1].map(|axis| stored.px[axis] - stored.pivot[axis] * size[axis]),
        size,
        pivot: stored.px,
        fields: fields(&stored.field_instances)?,
        links: links.map(|field| field.name.clone()).collect(),
        ..SceneObject::default()
    })
}

fn fields(stored: &[StoredField]) -> Result<Fields, Error> {
    let mut fields = Fields::new();
    for StoredField { name, value, .. } in stored {
        let Some(written) = value.map(|value| value.get()) else { continue };
        if written.len() > MAX_FIELD_BYTES {
            let message = format!("the field {name:?} is past the limit of {MAX_FIELD_BYTES} bytes");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let value = match from_json(written, "a field's value").map_err(|error| error.at(None))? {
            Json::Array(items) => Some(Value::List(items.iter().filter_map(item).collect())),
            single => item(&single),
        };
        fields.extend(value.map(|value| (name.clone(), value)));
    }
    Ok(fields)
}

/// A point is the text "x,y", and a tile its rectangle in pixels.
fn item(json: &Json) -> Option<Value> {
    let numbers = |keys: &[&str]| {
        let numbers: Option<Vec<String>> = keys.iter().map(|key| Some(json.get(key)?.to_string())).collect();
        numbers.map(|numbers| Value::Text(numbers.join(",")))
    };
    plain_value(json.get("entityIid").unwrap_or(json))
        .or_else(|| numbers(&["cx", "cy"]))
        .or_else(|| numbers(&["x", "y", "w", "h"]))
}
