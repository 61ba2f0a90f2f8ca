//! The tiles and the art of a marked file.

use std::collections::BTreeMap;

use super::mark::{Mark, TILE_LAYER};
use super::unread::Unread;
use crate::art::{ArtLayer, ArtTile, Flips};
use crate::error::{Error, ErrorKind};
use crate::geometry::{FilePos, Pos, Rect};
use crate::map::{EXPECTED_IDS, Map, checked_size};
use crate::scene::{Scene, SceneLayer, SceneLevel, TileId, Tool};
use crate::tile::Tile;
use crate::tiled::TILESET_NAME;

pub(super) struct Cells {
    pub(super) map: Map,
    /// Where its top left tile is in the file.
    pub(super) corner: Pos,
    /// Which of the file's tile layers holds the eight tiles.
    pub(super) tile_layer: usize,
}

enum Cell<'a> {
    Tile(Tile),
    Art(ArtTile<'a>),
}

struct Reader<'a> {
    scene: &'a Scene,
    /// For each of the scene's tilesets but our own, its name in the map and whether its tiles are turned.
    tilesets: Vec<Option<(String, bool)>>,
}

pub(super) fn read(
    scene: &Scene,
    level: &SceneLevel,
    mark: &Mark,
    unread: &mut Unread,
) -> Result<Cells, Error> {
    let reader = Reader::new(scene, mark);
    let layers: Vec<&SceneLayer> = level.layers.iter().filter(|it| it.is_of_cells).collect();
    let tile_layer = reader.tile_layer(&layers)?;
    let frame = frame(scene, level, &layers)?;
    let mut tiles = vec![Tile::Void; (frame.width() * frame.height()) as usize];
    let index_of = |pos: Pos| (pos.y * frame.width() + pos.x) as usize;
    let (mut art, mut parts) = (Vec::new(), BTreeMap::new());
    for (index, &layer) in layers.iter().enumerate() {
        let is_tile_layer = index == tile_layer;
        if !is_tile_layer && layer.value_names.is_some() {
            unread.insert("other IntGrids");
        }
        let place = (!is_tile_layer).then(|| place_for(layer, mark, &mut art, &mut parts));
        ArtLayer::check_count(art.len(), frame)?;
        reader.for_each(layer, is_tile_layer, |pos, cell| {
            let at = pos - frame.min;
            match (cell, place) {
                _ if !frame.contains(pos) => _ = unread.insert("tiles outside the level"),
                // It is easy to paint a wall with an art layer selected, and plain what is meant.
                (Cell::Tile(tile), _) => tiles[index_of(at)] = tile,
                (Cell::Art(tile), Some(place)) => {
                    let cells = &mut art[place].cells;
                    unread.extend(cells.get(at).map(|_| "tiles that lie under others of their layer"));
                    cells.set(at, Some(tile));
                }
                (Cell::Art(_), None) if scene.tool == Tool::Ldtk => {
                    _ = unread.insert("the IntGrid's own art")
                }
                (Cell::Art(tile), None) => {
                    let expected = format!("art belongs on another layer than {:?}", layer.name);
                    return Err(Error::not_a_tile(tile, pos, &expected));
                }
            }
            Ok(())
        })?;
    }
    let mut map = Map::from_fn(frame.width(), frame.height(), |pos| tiles[index_of(pos)])?;
    ArtLayer::check_all(&art, map.bounds())?;
    *map.layers_mut() = art;
    map.set_file_origin(level.is_infinite.then_some(FilePos::new(frame.min.x, frame.min.y)));
    Ok(Cells { map, corner: frame.min, tile_layer })
}

/// The level's stated size, and whatever is painted beyond that on an infinite map.
fn frame(scene: &Scene, level: &SceneLevel, layers: &[&SceneLayer]) -> Result<Rect, Error> {
    let [width, height] = [0, 1].map(|axis| level.size[axis].div_ceil(scene.cell[axis]).into());
    let (width, height) = checked_size(width, height)?;
    let stated = Rect::new(Pos::ZERO, width as i32, height as i32);
    let painted = layers.iter().filter(|_| level.is_infinite).flat_map(|layer| layer.cells());
    let frame = painted.fold(stated, |frame, (pos, _)| frame.union(Rect::new(pos, 1, 1)));
    checked_size(frame.width() as u64, frame.height() as u64)?;
    Ok(frame)
}

/// The place of the art layer that this one is, or is a part of. `parts` has those that were split, by name.
fn place_for<'a>(
    layer: &SceneLayer,
    mark: &'a Mark,
    art: &mut Vec<ArtLayer>,
    parts: &mut BTreeMap<&'a str, usize>,
) -> usize {
    let marked = mark.layers.get(&layer.name);
    let place = marked.map_or(art.len(), |marked| *parts.entry(&marked.name).or_insert(art.len()));
    if place == art.len() {
        let name = marked.map_or(&layer.name, |marked| &marked.name);
        let is_fit = (1..=crate::art::MAX_LAYER_NAME_BYTES).contains(&name.len());
        let mut new = ArtLayer::new(match is_fit && art.iter().all(|other| other.name != *name) {
            true => name.clone(),
            false => ArtLayer::free_name(if name.is_empty() { "Layer" } else { name }, art),
        });
        new.is_hidden = layer.is_hidden;
        new.is_locked = layer.is_locked || marked.is_some_and(|marked| marked.locked);
        art.push(new);
    }
    place
}

impl<'a> Reader<'a> {
    fn new(scene: &'a Scene, mark: &Mark) -> Reader<'a> {
        let tilesets = scene.tilesets.iter().map(|tileset| match mark.tilesets.get(&tileset.name) {
            Some(marked) => Some((marked.name.clone(), marked.facts.is_none())),
            None if tileset.name == TILESET_NAME => None,
            None => {
                let name = tileset.name.replace(|it: char| !it.is_alphanumeric() && !"-.".contains(it), "_");
                Some((name[..name.floor_char_boundary(64)].to_owned(), false))
            }
        });
        Reader { scene, tilesets: tilesets.collect() }
    }

    /// The one of that name or, if it has been renamed, the lowest that could be it.
    fn tile_layer(&self, layers: &[&SceneLayer]) -> Result<usize, Error> {
        let could_be = |layer: &&SceneLayer| match self.scene.tool {
            Tool::Ldtk => layer.value_names.is_some(),
            Tool::Tiled => layer.cells().next().is_none_or(|(_, id)| {
                self.scene.find_tile(TileId(id)).is_some_and(|(tileset, _)| self.tilesets[tileset].is_none())
            }),
        };
        let by_name = layers.iter().position(|layer| layer.name == TILE_LAYER);
        by_name.or_else(|| layers.iter().position(could_be)).ok_or_else(|| {
            Error::damaged(format!(
                "the layer {TILE_LAYER:?}, which holds the walls and the floor, is missing"
            ))
        })
    }

    fn for_each(
        &self,
        layer: &SceneLayer,
        is_tile_layer: bool,
        mut visit: impl FnMut(Pos, Cell<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for (pos, id) in layer.cells() {
            match layer.value_names {
                None => visit(pos, self.cell(pos, TileId(id))?)?,
                Some(_) if is_tile_layer => visit(pos, Cell::Tile(tile(pos, id)?))?,
                Some(_) => break,
            }
        }
        for loose in &layer.loose_tiles {
            let [x, y] = [0, 1].map(|axis| loose.at[axis].div_euclid(self.scene.cell[axis] as i32));
            let pos = Pos::new(x.clamp(-1, crate::map::MAX_SIDE), y.clamp(-1, crate::map::MAX_SIDE));
            visit(pos, self.cell(pos, loose.tile)?)?;
        }
        Ok(())
    }

    fn cell(&self, pos: Pos, id: TileId) -> Result<Cell<'_>, Error> {
        let unfit = || {
            Error::new(ErrorKind::Damaged, format!("the tile at {pos} is in no tileset that a map can name"))
        };
        let (tileset, number) = self.scene.find_tile(id).ok_or_else(unfit)?;
        let Some((name, is_turned)) = &self.tilesets[tileset] else {
            return tile(pos, number).map(Cell::Tile);
        };
        let flips = Flips { diagonal: id.flips().diagonal || *is_turned, ..id.flips() };
        Ok(Cell::Art(ArtTile::new(name, number).ok_or_else(unfit)?.with_flips(flips)))
    }
}

fn tile(pos: Pos, id: u32) -> Result<Tile, Error> {
    u8::try_from(id).ok().and_then(Tile::from_id).ok_or_else(|| Error::not_a_tile(id, pos, EXPECTED_IDS))
}
