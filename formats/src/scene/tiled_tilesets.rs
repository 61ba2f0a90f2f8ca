//! The tilesets of a Tiled map, whether in the map or in files of their own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::budget::Budget;
use super::files::{FileFault, Files};
use super::tiled_stored::{StoredLayer, StoredTile, StoredTiles, StoredTileset};
use super::tiled_xml;
use super::tileset::{ImageFile, SceneTile, SceneTileset};
use super::values::{color, in_named_file};
use crate::error::{Error, ErrorKind};
use crate::text::decode_whole;
use crate::tiled::from_json;

const MAX_TILESETS: usize = 256;
/// The ids kept for the tileset before one that only a template names.
const IDS_APART: u32 = 1 << 19;

pub(super) struct Tilesets<'a> {
    files: &'a dyn Files,
    bytes: Budget,
    /// By their first ids.
    pub(super) read: Vec<SceneTileset>,
    first_ids: HashMap<PathBuf, u32>,
    pub(super) notes: Vec<String>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn of_map(
        mut stored: Vec<StoredTileset>,
        map: &Path,
        files: &'a dyn Files,
    ) -> Result<Tilesets<'a>, Error> {
        let (read, first_ids, notes) = Default::default();
        let mut tilesets = Tilesets { files, bytes: Budget::for_named_files(), read, first_ids, notes };
        stored.sort_by_key(|tileset| tileset.firstgid);
        for tileset in stored {
            let first_id = tileset.firstgid;
            match &tileset.source {
                Some(source) => {
                    let file = tilesets.tileset_file(map, source)?;
                    tilesets.add_file(file, source, first_id)?;
                }
                None => tilesets.add(tileset_in(map, tileset), first_id)?,
            }
        }
        Ok(tilesets)
    }

    /// The first id of the tileset that a template names, which the map need not have.
    pub(super) fn first_id_of(&mut self, template: &Path, source: &str) -> Result<u32, Error> {
        let file = self.tileset_file(template, source)?;
        if let Some(&known) = file.as_ref().and_then(|(path, _)| self.first_ids.get(&identity(path))) {
            return Ok(known);
        }
        let first_id = self.read.last().map_or(1, |last| last.first_id.saturating_add(IDS_APART));
        self.add_file(file, source, first_id)?;
        Ok(first_id)
    }

    /// A tileset or a template in either syntax, with its path.
    pub(super) fn named_file<T: DeserializeOwned>(
        &self,
        noun: &str,
        (named_in, name): (&Path, &str),
        from_xml: fn(&str) -> Result<T, Error>,
    ) -> Result<Result<(PathBuf, T), FileFault>, Error> {
        let (path, bytes) = match self.files.read(named_in, name) {
            Ok(file) => file,
            Err(fault) => return Ok(Err(fault)),
        };
        self.bytes.spend(bytes.len())?;
        let parse = || match decode_whole(&bytes)? {
            text if text.trim_start().starts_with('<') => from_xml(&text),
            text => from_json(&text, &format!("a Tiled {noun}")),
        };
        Ok(Ok((path, parse().map_err(|error| in_named_file(&error, noun, name))?)))
    }

    /// None if it is missing.
    fn tileset_file(&self, named_in: &Path, name: &str) -> Result<Option<(PathBuf, StoredTileset)>, Error> {
        match self.named_file("tileset", (named_in, name), tiled_xml::tileset_file)? {
            Ok(file) => Ok(Some(file)),
            Err(FileFault::Missing) => Ok(None),
            Err(fault) => Err(Error::new(ErrorKind::Io, format!("the tileset {name:?} {fault}"))),
        }
    }

    fn add_file(
        &mut self,
        file: Option<(PathBuf, StoredTileset)>,
        name: &str,
        first_id: u32,
    ) -> Result<(), Error> {
        let Some((path, stored)) = file else {
            self.notes
                .push(format!("the tileset {name:?} does not exist, so its tiles have no art or classes"));
            let stem = Path::new(name).file_stem().unwrap_or_default();
            return self
                .add(SceneTileset { name: stem.display().to_string(), ..Default::default() }, first_id);
        };
        self.first_ids.insert(identity(&path), first_id);
        self.add(tileset_in(&path, stored), first_id)
    }

    fn add(&mut self, tileset: SceneTileset, first_id: u32) -> Result<(), Error> {
        if self.read.len() == MAX_TILESETS {
            return Err(Error::new(ErrorKind::TooLarge, format!("the map has over {MAX_TILESETS} tilesets")));
        }
        self.read.push(SceneTileset { first_id, ..tileset });
        Ok(())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// None if no image is named.
pub(super) fn image_file(named_in: &Path, name: String, clear_color: &str) -> Option<ImageFile> {
    (!name.is_empty()).then(|| ImageFile {
        named_in: named_in.to_owned(),
        name,
        clear_color: color(clear_color),
    })
}

fn tileset_in(file: &Path, stored: StoredTileset) -> SceneTileset {
    let size = [stored.tilewidth, stored.tileheight];
    let listed = match stored.tiles {
        StoredTiles::Listed(tiles) => tiles,
        StoredTiles::ByNumber(tiles) => tiles
            .into_iter()
            .filter_map(|(id, tile)| Some(StoredTile { id: id.parse().ok()?, ..tile }))
            .collect(),
    };
    let mut tiles: BTreeMap<u32, SceneTile> =
        listed.into_iter().map(|tile| (tile.id, tile_in(file, tile, size))).collect();
    for set in &stored.wangsets {
        for tile in &set.wangtiles {
            let colors =
                tile.wangid.iter().take(8).filter_map(|&color| set.colors.get(color.checked_sub(1)?));
            tiles
                .entry(tile.tileid)
                .or_default()
                .terrains
                .extend(colors.map(|it| format!("{:.40}", it.name)));
        }
    }
    SceneTileset {
        name: stored.name,
        first_id: 0,
        image: image_file(file, stored.image, &stored.transparentcolor),
        size,
        margin: stored.margin,
        spacing: stored.spacing,
        columns: Some(stored.columns).filter(|&columns| columns > 0),
        offset: [stored.tileoffset.x as i32, stored.tileoffset.y as i32],
        is_scaled_to_cells: stored.tilerendersize == "grid",
        alignment: alignment(&stored.objectalignment),
        tiles,
    }
}

/// From such as `topleft`, `right` and `center`.
fn alignment(name: &str) -> Option<[f64; 2]> {
    let share = |start: &str, end: &str| match (name.contains(start), name.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    (!matches!(name, "" | "unspecified")).then(|| [share("left", "right"), share("top", "bottom")])
}

fn tile_in(file: &Path, stored: StoredTile, usual_size: [u32; 2]) -> SceneTile {
    let own_size = [stored.width.unwrap_or(stored.imagewidth), stored.height.unwrap_or(stored.imageheight)];
    let has_own_size = !own_size.contains(&0);
    let size = if has_own_size { own_size } else { usual_size };
    SceneTile {
        class: stored.class.or(stored.kind).unwrap_or_default(),
        fields: stored.properties.fields,
        collision: stored.objectgroup.map_or(0.0, |shapes| covered_share(&shapes, size)),
        terrains: Vec::new(),
        image: image_file(file, stored.image, ""),
        part: has_own_size.then_some([stored.x, stored.y, own_size[0], own_size[1]]),
    }
}

fn covered_share(shapes: &StoredLayer, [width, height]: [u32; 2]) -> f64 {
    let areas = shapes.objects.iter().map(|shape| match &shape.polygon {
        Some(corners) => {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.map(|(from, to)| from.x * to.y - to.x * from.y).sum::<f64>().abs() / 2.0
        }
        None => shape.width.unwrap_or(0.0) * shape.height.unwrap_or(0.0),
    });
    (areas.sum::<f64>() / (f64::from(width) * f64::from(height)).max(1.0)).min(1.0)
}
