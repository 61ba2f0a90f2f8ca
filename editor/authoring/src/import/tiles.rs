//! The tiles that a mapping's layers give.

use std::collections::{BTreeMap, HashMap};

use formats::scene::{Scene, SceneLayer, TileId};
use formats::{Error, ErrorKind, MAX_OBJECTS, Map, Object, Pos, Rect, Tile};
use level::kit::Kit;

use super::effort::Effort;
use super::frame::{Frame, PlacedLevel, tile_count};
use crate::mapping::{LayerRule, Mapping, Meaning};

pub(super) fn map_of_layers(
    scene: &Scene,
    frame: &Frame,
    mapping: &Mapping,
    effort: &mut Effort,
) -> Result<Map, Error> {
    let tiles = vec![Tile::Void; tile_count(frame.bounds) as usize];
    let mut canvas = Canvas { frame, tiles, objects: BTreeMap::new(), effort };
    for level in &frame.levels {
        for rule in &mapping.layers {
            canvas.apply(rule, level, scene)?;
        }
    }
    let Canvas { tiles, objects, .. } = canvas;
    let mut map = Map::from_fn(frame.bounds.width(), frame.bounds.height(), |pos| tiles[frame.index(pos)])?;
    map.set_places(frame.places());
    for (at, kind) in objects {
        let place = map.file_pos(at);
        map.details_mut().objects.insert(format!("{kind}@{},{}", place.x, place.y), Object::new(kind, at));
    }
    Ok(map)
}

pub(super) fn check_object_count(count: usize) -> Result<(), Error> {
    if count <= MAX_OBJECTS {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, format!("the map would have over {MAX_OBJECTS} objects")))
}

struct Canvas<'a> {
    frame: &'a Frame<'a>,
    tiles: Vec<Tile>,
    /// The kinds that cells stand for.
    objects: BTreeMap<Pos, String>,
    effort: &'a mut Effort,
}

impl Canvas<'_> {
    fn apply(&mut self, rule: &LayerRule, level: &PlacedLevel, scene: &Scene) -> Result<(), Error> {
        let layers: Vec<_> = level.level.layers.iter().filter(|layer| rule.is_for(layer)).collect();
        if layers.is_empty() {
            return Ok(());
        }
        let has_empty = rule.empty != Meaning::Nothing;
        self.effort.spend(if has_empty { tile_count(level.area) } else { 0 })?;
        let mut is_painted = vec![false; if has_empty { tile_count(level.area) as usize } else { 0 }];
        let in_level = |pos: Pos| pos - level.area.min;
        let index = |pos: Pos| (in_level(pos).y * level.area.width() + in_level(pos).x) as usize;
        for layer in layers {
            self.effort.spend(layer.blocks.iter().map(|block| block.cells.len() as u64).sum())?;
            let mut meanings: HashMap<u32, Meaning> = HashMap::new();
            for (area, cell) in painted_cells(layer, level) {
                let area = area.intersection(level.area);
                self.effort.spend(tile_count(area).max(1))?;
                let meaning = meanings.entry(cell).or_insert_with(|| meaning_of(cell, layer, rule, scene));
                for pos in area.positions() {
                    self.paint(pos, meaning)?;
                    if has_empty {
                        is_painted[index(pos)] = true;
                    }
                }
            }
        }
        if has_empty {
            for pos in level.area.positions().filter(|&pos| !is_painted[index(pos)]) {
                self.paint(pos, &rule.empty)?;
            }
        }
        Ok(())
    }

    fn paint(&mut self, pos: Pos, meaning: &Meaning) -> Result<(), Error> {
        let tile = &mut self.tiles[self.frame.index(pos)];
        match meaning {
            Meaning::Nothing => {}
            Meaning::Tile(given) => {
                *tile = *given;
                self.objects.remove(&pos);
            }
            Meaning::Object(kind) => {
                let is_barrier = Kit::built_in().kinds().named(kind).is_some_and(|kind| kind.is_barrier());
                *tile = if is_barrier { Tile::Door } else { Tile::Floor };
                // A door has one barrier, however wide it is.
                let is_beside_its_like =
                    || pos.surroundings().iter().any(|it| self.objects.get(it) == Some(kind));
                if !(is_barrier && is_beside_its_like()) {
                    self.objects.insert(pos, kind.clone());
                }
            }
        }
        check_object_count(self.objects.len())
    }
}

/// An IntGrid's tiles are only how its values look.
fn painted_cells(layer: &SceneLayer, level: &PlacedLevel) -> impl Iterator<Item = (Rect, u32)> {
    let loose = layer.loose_tiles.iter().filter(|_| layer.value_names.is_none());
    let loose = loose.map(|tile| (level.under_pixels(layer, tile.at.map(f64::from)), tile.tile.0));
    layer.cells().map(|(pos, cell)| (level.under_cell(layer, pos), cell)).chain(loose)
}

fn meaning_of(cell: u32, layer: &SceneLayer, rule: &LayerRule, scene: &Scene) -> Meaning {
    if let Some(names) = &layer.value_names {
        return rule.meaning(cell, names.get(&cell).map_or("", String::as_str));
    }
    let Some((index, number)) = scene.find_tile(TileId(cell)) else {
        return rule.meaning(TileId(cell).id() - 1, "");
    };
    let tileset = &scene.tilesets[index];
    if !rule.is_for_tileset(&tileset.name) {
        return Meaning::Nothing;
    }
    rule.meaning(number, tileset.tiles.get(&number).map_or("", |tile| &tile.class))
}
