//! Tiled's objects, with what they inherit from their templates and tiles.

use std::collections::HashMap;
use std::path::Path;

use super::budget::Budget;
use super::model::{SceneObject, Shape};
use super::tiled_stored::StoredObject;
use super::tiled_tilesets::Tilesets;
use super::tiled_xml;
use super::tileset::{SceneTileset, TileId, find_tile};
use super::values::memory_of;
use crate::error::{Error, ErrorKind};

pub(super) struct Objects<'a> {
    map: &'a Path,
    pub(super) tilesets: Tilesets<'a>,
    pub(super) memory: Budget,
    /// With their tiles as the map numbers them.
    templates: HashMap<String, StoredObject>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(map: &'a Path, tilesets: Tilesets<'a>) -> Objects<'a> {
        Objects { map, tilesets, memory: Budget::for_objects(), templates: HashMap::new() }
    }

    pub(super) fn read(&mut self, own: StoredObject) -> Result<SceneObject, Error> {
        let stored = match own.template.clone() {
            Some(name) => over_template(own, self.template(name)?.clone()),
            None => own,
        };
        let object = object(stored, &self.tilesets.read);
        let corners = if let Shape::Polygon(corners) = &object.shape { size_of_val(&corners[..]) } else { 0 };
        let words = object.class.len() + object.name.len();
        self.memory.spend(size_of::<SceneObject>() + 2 * memory_of(&object.fields) + words + corners)?;
        Ok(object)
    }

    fn template(&mut self, name: String) -> Result<&StoredObject, Error> {
        if !self.templates.contains_key(&name) {
            let template = self.read_template(&name)?;
            self.templates.insert(name.clone(), template);
        }
        Ok(&self.templates[&name])
    }

    fn read_template(&mut self, name: &str) -> Result<StoredObject, Error> {
        let file = self.tilesets.named_file("template", (self.map, name), tiled_xml::template_file)?;
        let (path, template) =
            file.map_err(|fault| Error::new(ErrorKind::Io, format!("the template {name:?} {fault}")))?;
        let mut object = template.object;
        // Tiled never writes this, and refusing it is what rules out a cycle.
        if object.template.is_some() {
            return Err(Error::damaged(format!("the template {name:?} is itself made from a template")));
        }
        if let Some((tile, tileset)) = object.gid.map(TileId).zip(template.tileset)
            && let Some(source) = &tileset.source
        {
            let number = tile.id().saturating_sub(tileset.firstgid);
            let id = self.tilesets.first_id_of(&path, source)?.saturating_add(number);
            object.gid = Some(TileId::new(id, tile.flips()).0);
        }
        // Only its being there counts, and each instance would get a copy.
        object.polyline.iter_mut().for_each(Vec::clear);
        Ok(object)
    }
}

fn over_template(own: StoredObject, template: StoredObject) -> StoredObject {
    let mut properties = template.properties;
    properties.fields.extend(own.properties.fields);
    properties.links.extend(own.properties.links);
    StoredObject {
        name: own.name.or(template.name),
        class: own.class.or(own.kind).filter(|class| !class.is_empty()).or(template.class).or(template.kind),
        kind: None,
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        visible: own.visible.or(template.visible),
        gid: own.gid.or(template.gid),
        ellipse: own.ellipse || template.ellipse,
        polygon: own.polygon.or(template.polygon),
        polyline: own.polyline.or(template.polyline),
        text: own.text.or(template.text),
        properties,
        ..own
    }
}

fn object(stored: StoredObject, tilesets: &[SceneTileset]) -> SceneObject {
    let tile = stored.gid.map(TileId).filter(|tile| tile.id() != 0);
    let found =
        tile.and_then(|tile| find_tile(tilesets, tile)).map(|(index, number)| (&tilesets[index], number));
    let of_tile = found.and_then(|(tileset, number)| tileset.tiles.get(&number));

    let tile_size = found.map_or([0; 2], |(tileset, number)| tileset.size_of(number));
    let side =
        |given: Option<f64>, axis: usize| given.filter(|&it| it > 0.0).unwrap_or(tile_size[axis].into());
    let size = [side(stored.width, 0), side(stored.height, 1)];
    let [across, down] = match tile {
        Some(_) => found.and_then(|(tileset, _)| tileset.alignment).unwrap_or([0.0, 1.0]),
        None => [0.0, 0.0],
    };
    let mut fields = of_tile.map(|tile| tile.fields.clone()).unwrap_or_default();
    fields.extend(stored.properties.fields);
    let own_class = stored.class.or(stored.kind).filter(|class| !class.is_empty());
    SceneObject {
        id: stored.id.to_string(),
        class: own_class.or_else(|| Some(of_tile?.class.clone())).unwrap_or_default(),
        name: stored.name.unwrap_or_default(),
        corner: [stored.x - across * size[0], stored.y - down * size[1]],
        size,
        pivot: [stored.x, stored.y],
        rotation: stored.rotation.unwrap_or(0.0),
        shape: match stored.polygon {
            Some(corners) => Shape::Polygon(corners.iter().map(|corner| [corner.x, corner.y]).collect()),
            None if stored.polyline.is_some() || stored.text.is_some() => Shape::Mark,
            None if stored.ellipse => Shape::Ellipse,
            None => Shape::Box,
        },
        is_hidden: stored.visible == Some(false),
        tile,
        fields,
        links: stored.properties.links,
    }
}
