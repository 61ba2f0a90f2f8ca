//! What a file's layers and tiles probably mean: by their names, classes and collision shapes, and where those
//! say nothing, by their colours.

use std::collections::BTreeSet;

use formats::scene::{SceneTile, Tool};
use formats::{Tile, Value};

use super::survey::{LayerUse, TileUse};
use super::words::{DECORATION, FLOOR, SOLID, SOLID_GROUND, kind_in, says};
use crate::import::{Source, TilePictures};
use crate::mapping::{LayerRule, Meaning, TileKey, tile_named};

const WALL: Meaning = Meaning::Tile(Tile::Wall);
const GROUND: Meaning = Meaning::Tile(Tile::Floor);
/// The share of a tile that collision shapes cover, from which it is a wall.
const SOLID_SHARE: f64 = 0.3;

/// Also says whether they rest on nothing but colours.
pub(super) fn layer_rules(source: &Source, layers: &[LayerUse]) -> (Vec<LayerRule>, bool) {
    // LDtk's tiles are only how its IntGrids look.
    let has_int_grids = source.scene.tool == Tool::Ldtk && layers.iter().any(|layer| layer.is_int_grid);
    let layers: Vec<&LayerUse> = layers.iter().filter(|layer| layer.is_int_grid == has_int_grids).collect();
    let told = |tile: &TileUse| told_meaning(source, tile);
    let is_named_solid = |layer: &LayerUse| says(&layer.name, SOLID) && !says(&layer.name, DECORATION);
    let tells_walls =
        |layer: &&LayerUse| is_named_solid(layer) || layer.tiles.iter().any(|it| told(it) == Some(WALL));
    let has_walls = layers.iter().any(tells_walls);
    let fullest = layers.iter().rev().max_by_key(|layer| layer.painted()).map(|layer| &layer.name);
    let is_by_colors = !has_walls && !has_int_grids;

    let (mut rules, mut pictures) = (Vec::new(), source.pictures());
    for layer in &layers {
        let is_fullest = Some(&layer.name) == fullest;
        let any = match kind_in(&layer.name).and_then(Meaning::named) {
            _ if is_named_solid(layer) => WALL,
            _ if says(&layer.name, FLOOR) && !says(&layer.name, DECORATION) => GROUND,
            Some(meaning) => meaning,
            None if is_fullest && has_int_grids && !layer.tiles.iter().any(|it| told(it) == Some(WALL)) => {
                WALL
            }
            None if is_fullest => GROUND,
            None => Meaning::Nothing,
        };
        let by_color =
            if is_by_colors && is_fullest { solid_looking(layer, &mut pictures) } else { BTreeSet::new() };
        let meaning =
            |tile: &TileUse| told(tile).or(by_color.contains(&(tile.tileset, tile.number)).then_some(WALL));
        rules.extend(rules_of(layer, &any, meaning, source));
    }
    // Ground goes under walls, in whichever order they are drawn.
    rules.sort_by_key(|rule| rule.any != GROUND);
    let gives_floor = |rule: &LayerRule| rule.any == GROUND || rule.tiles.values().any(|it| *it == GROUND);
    let has_floor = rules.iter().any(gives_floor)
        || layers.iter().flat_map(|layer| &layer.tiles).any(|tile| told(tile) == Some(GROUND));
    if let Some(first) = rules.first_mut().filter(|_| !has_floor) {
        first.empty = GROUND;
    }
    (rules, is_by_colors)
}

/// One rule, or one for each tileset if any tile is listed, because ids mean nothing in another tileset.
fn rules_of(
    layer: &LayerUse,
    any: &Meaning,
    meaning: impl Fn(&TileUse) -> Option<Meaning>,
    source: &Source,
) -> Vec<LayerRule> {
    let plain = LayerRule { any: any.clone(), ..LayerRule::of(&layer.name) };
    let exceptions: Vec<(&TileUse, Meaning)> = layer
        .tiles
        .iter()
        .filter_map(|tile| Some((tile, meaning(tile)?)))
        .filter(|(tile, meaning)| *meaning != plain.meaning(tile.number, &tile.class))
        .collect();
    if exceptions.is_empty() {
        let gives_tiles =
            *any != Meaning::Nothing || layer.tiles.iter().any(|it| tile_named(&it.class).is_some());
        return gives_tiles.then_some(plain).into_iter().collect();
    }
    let tilesets: BTreeSet<Option<usize>> = layer.tiles.iter().map(|tile| tile.tileset).collect();
    let rule = |tileset: Option<usize>| {
        let own = exceptions.iter().filter(|(tile, _)| tile.tileset == tileset);
        LayerRule {
            tileset: tileset.map(|index| source.scene.tilesets[index].name.clone()),
            tiles: own.map(|(tile, meaning)| (TileKey::Number(tile.number), meaning.clone())).collect(),
            ..plain.clone()
        }
    };
    tilesets.into_iter().map(rule).collect()
}

/// What the file itself says of a tile.
fn told_meaning(source: &Source, tile: &TileUse) -> Option<Meaning> {
    let by_name = |name: &str| match tile_named(name) {
        Some(tile) => Some(Meaning::Tile(tile)),
        None if says(name, SOLID) || says(name, SOLID_GROUND) => Some(WALL),
        None if says(name, FLOOR) => Some(GROUND),
        None => Meaning::named(kind_in(name)?),
    };
    let by_details = |details: &SceneTile| {
        let is_true = |value: &Value| *value == Value::Bool(true) || value.as_text() == Some("true");
        let by_flag =
            details.fields.iter().filter(|(_, value)| is_true(value)).find_map(|(name, _)| by_name(name));
        let solid_terrains = details.terrains.iter().filter(|name| by_name(name) == Some(WALL)).count();
        let is_solid =
            details.collision >= SOLID_SHARE || solid_terrains * 4 >= details.terrains.len().max(1);
        by_flag.or(is_solid.then_some(WALL))
    };
    by_name(&tile.class).or_else(|| by_details(source.scene.tilesets[tile.tileset?].tiles.get(&tile.number)?))
}

/// Tiles that are as blue as water, or far darker than most of the layer. If that is all of them, none.
fn solid_looking(layer: &LayerUse, pictures: &mut TilePictures) -> BTreeSet<(Option<usize>, u32)> {
    const MOST_LOOKED_AT: usize = 4096;
    let mut color = |tile: &TileUse| {
        let picture = pictures.picture(tile.tileset?, tile.number)?;
        let mut sums = [0.0; 3];
        for pixel in picture.pixels() {
            (0..3)
                .for_each(|channel| sums[channel] += f64::from(pixel[channel]) * f64::from(pixel[3]) / 255.0);
        }
        Some(sums.map(|sum| sum / f64::from(picture.width() * picture.height())))
    };
    let colors: Vec<_> =
        layer.tiles.iter().take(MOST_LOOKED_AT).filter_map(|it| Some((it, color(it)?))).collect();
    let brightness = |color: &[f64; 3]| color.iter().sum::<f64>();
    let usual = colors.iter().max_by_key(|(tile, _)| tile.count).map_or(0.0, |(_, color)| brightness(color));
    let looks_solid = |color @ &[red, green, blue]: &[f64; 3]| {
        blue > 1.9 * red && blue > 1.3 * green || brightness(color) < (0.8 * usual).min(150.0)
    };
    let solid: BTreeSet<_> = colors
        .iter()
        .filter(|(_, color)| looks_solid(color))
        .map(|(tile, _)| (tile.tileset, tile.number))
        .collect();
    if solid.len() == layer.tiles.len() { BTreeSet::new() } else { solid }
}
