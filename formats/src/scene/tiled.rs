//! A Tiled map as a scene of one level.

use std::path::Path;

use super::budget::Budget;
use super::files::Files;
use super::model::{Block, Picture, Scene, SceneLayer, SceneLevel, Tool, World};
use super::tiled_objects::Objects;
use super::tiled_stored::{StoredLayer, StoredMap};
use super::tiled_tilesets::{Tilesets, image_file};
use super::tiled_xml;
use super::values::{checked_cell, color};
use crate::error::{Error, ErrorKind};
use crate::tile::TILED_FLIP_BITS;
use crate::tiled::{Syntax, from_json, tile_layers};

pub(super) fn read(text: &str, syntax: Syntax, path: &Path, files: &dyn Files) -> Result<Scene, Error> {
    let stored: StoredMap = match syntax {
        Syntax::Xml => tiled_xml::map(text)?,
        Syntax::Json => from_json(text, "a Tiled map")?,
    };
    if !matches!(stored.orientation.as_str(), "orthogonal" | "") {
        let name =
            if stored.orientation == "staggered" { "isometric (staggered)" } else { &stored.orientation };
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!("the map is {name:.40}, and only orthogonal maps can be read"),
        ));
    }
    let cell = checked_cell([stored.tilewidth, stored.tileheight])?;
    let budget = Budget::for_cells();
    let mut reader = LayerReader {
        path,
        cells: tile_layers(text, syntax, |count| budget.spend(count))?.into_iter(),
        objects: Objects::new(path, Tilesets::of_map(stored.tilesets, path, files)?),
        layers: Vec::new(),
    };
    reader.add(stored.layers, &SceneLayer { opacity: 1.0, cell, ..SceneLayer::default() })?;
    let level = SceneLevel {
        size: [stored.width.saturating_mul(cell[0]), stored.height.saturating_mul(cell[1])],
        is_infinite: stored.infinite,
        background: color(&stored.backgroundcolor),
        fields: stored.properties.fields,
        layers: reader.layers,
        ..SceneLevel::default()
    };
    Ok(Scene {
        tool: Tool::Tiled,
        cell,
        tilesets: reader.objects.tilesets.read,
        levels: vec![level],
        worlds: vec![World { name: String::new(), levels: vec![0] }],
        notes: reader.objects.tilesets.notes,
    })
}

struct LayerReader<'a> {
    path: &'a Path,
    /// Of each tile layer, in the order of the file.
    cells: std::vec::IntoIter<Vec<(crate::geometry::Rect, Vec<u32>)>>,
    objects: Objects<'a>,
    layers: Vec<SceneLayer>,
}

impl LayerReader<'_> {
    /// `group` has what the groups round these layers pass on to them.
    fn add(&mut self, layers: Vec<StoredLayer>, group: &SceneLayer) -> Result<(), Error> {
        for stored in layers {
            let names: usize = group.groups.iter().map(|name| size_of_val(name) + name.len()).sum();
            self.objects.memory.spend(size_of::<SceneLayer>() + names)?;
            let mut layer = SceneLayer {
                name: stored.name,
                groups: group.groups.clone(),
                class: stored.class,
                fields: stored.properties.fields,
                is_hidden: group.is_hidden || stored.visible == Some(false),
                is_locked: group.is_locked || stored.locked,
                opacity: group.opacity * stored.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
                offset: [group.offset[0] + stored.offsetx, group.offset[1] + stored.offsety],
                cell: group.cell,
                ..SceneLayer::default()
            };
            match stored.kind.as_str() {
                "group" => {
                    layer.groups.push(layer.name.clone());
                    self.add(stored.layers, &layer)?;
                    continue;
                }
                "tilelayer" => {
                    layer.is_of_cells = true;
                    for (area, mut cells) in self.cells.next().unwrap_or_default() {
                        // Tiled can leave flips on a cell that it has erased.
                        cells
                            .iter_mut()
                            .filter(|cell| **cell & !TILED_FLIP_BITS == 0)
                            .for_each(|cell| *cell = 0);
                        layer.blocks.push(Block { area, cells });
                    }
                }
                _ => {
                    let objects = stored.objects.into_iter().map(|object| self.objects.read(object));
                    layer.objects = objects.collect::<Result<_, _>>()?;
                    let image = image_file(self.path, stored.image, &stored.transparentcolor);
                    layer.picture = image.map(|image| Picture { image, part: None, scale: [1.0; 2] });
                }
            }
            self.layers.push(layer);
        }
        Ok(())
    }
}
