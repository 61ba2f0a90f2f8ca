//! Writing down what our rules would work out, so that an engine needs none of them: the picture of every tile, and
//! every enemy.

use std::path::Path;

use art::{Art, BakedTiles};
use formats::{ArtLayer, ArtTile, Format, MAX_OBJECTS, Map, RoomDetails};
use level::kit::text_edit::with_value;
use level::kit::{EMPTY_KIT, Kit, KitSource, Tileset};
use level::{Level, Setup};

use super::art_folder::as_png;
use super::companions::Companions;
use super::kit_facts::{cell_for, tilesets_in};
use crate::enemies;
use crate::kits::{KitFault, LoadedKit};

/// Of the layer and of its tileset.
const NAME: &str = "baked";
/// It tells the tileset of an earlier baking from one of the user's that has the same name.
const IMAGE: &str = "baked-tiles.png";

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error("a .{} file holds only tiles, so nothing can be baked into it", .0.extension())]
    OnlyTiles(Format),
    #[error("{0}")]
    BrokenKit(Box<KitFault>),
    #[error("the kit has no room for the baked tileset: {0}")]
    FullKit(String),
    #[error("the map is drawn with more different tiles than one image can hold")]
    TooManyTiles,
    #[error("with its automatic enemies the map would have over {MAX_OBJECTS} objects")]
    TooManyEnemies,
    #[error(transparent)]
    Format(#[from] formats::Error),
}

/// The map with its tiles as an art layer under its others and its automatic enemies as objects. It names a copy of
/// its kit that has the new tileset, which is among the companions. `sheets` is the built-in art, or the user's own.
pub fn bake(
    map: &Map,
    kit: &LoadedKit,
    sheets: &Art,
    seed: u64,
    export: &Path,
) -> Result<(Map, Companions), BakeError> {
    let format = Format::of(export)?;
    if !format.holds_details() {
        return Err(BakeError::OnlyTiles(format));
    }
    if let Some(fault) = kit.fatal_error() {
        return Err(BakeError::BrokenKit(fault.clone().into()));
    }
    let mut baked = map.clone();
    place_enemies(&mut baked, kit, seed)?;
    let art = sheets.with_images(&kit.images);
    let with_tileset = add_layer(&mut baked, &kit.kit, &art)?;
    let mut companions = Companions::with_own_kit(&mut baked, &with_tileset, &art, export);
    companions.warnings.extend(kit.image_faults.iter().map(KitFault::brief));
    Ok((baked, companions))
}

fn place_enemies(map: &mut Map, kit: &LoadedKit, seed: u64) -> Result<(), BakeError> {
    let (level, _) = Level::lenient(map.clone(), &kit.setup(&Setup::default()));
    let (layout, details) = (&level.layout, map.details_mut());
    let rooms = layout.rooms().map(|(room, _)| room).filter(|_| level.mode.needs().chambers);
    for room in rooms.filter(|&room| layout.automatic_enemies(room) > 0) {
        if details.objects.len() + layout.automatic_enemies(room) as usize > MAX_OBJECTS {
            return Err(BakeError::TooManyEnemies);
        }
        // The same in every export, because games keep their saved state by ids.
        let mut ids = (1u64..).map(|number| format!("enemy-{room}-{number}"));
        for enemy in enemies::as_objects(&level, room, seed) {
            let id = ids.find(|id| !details.objects.contains_key(id)).unwrap_or_default();
            details.objects.insert(id, enemy);
        }
        // Or its enemies would come twice.
        if let Some((at, _)) = layout.details(room) {
            let stored = details.rooms.entry(at).or_default();
            stored.encounter = None;
            if *stored == RoomDetails::default() {
                details.rooms.remove(&at);
            }
        }
    }
    Ok(())
}

/// Gives the kit with the layer's tileset.
fn add_layer(map: &mut Map, kit: &Kit, art: &Art) -> Result<Kit, BakeError> {
    let tile_art = kit.tile_art();
    let is_usable = |name: &String| {
        tile_art.tileset_index(name).is_none_or(|index| tile_art.tilesets()[index].image == IMAGE)
    };
    let mut names = [NAME.to_owned()].into_iter().chain((2u64..).map(|number| format!("{NAME}-{number}")));
    let name = names.find(is_usable).unwrap_or_default();
    map.layers_mut().retain(|layer| layer.cells.tilesets().into_keys().ne([name.as_str()]));
    ArtLayer::check_count(map.layers().len() + 1, map.bounds())?;

    // A theme may draw on any of the tilesets.
    let in_layers = tilesets_in(map);
    let is_drawn = |tileset: &&Tileset| {
        !tile_art.themes().is_empty() || in_layers.iter().any(|name| name.eq_ignore_ascii_case(&tileset.name))
    };
    let side = cell_for(tile_art.tilesets().iter().filter(is_drawn));
    let tiles = BakedTiles::of(map, art, side).ok_or(BakeError::TooManyTiles)?;
    let (mut layer, first) = (ArtLayer::new(ArtLayer::free_name(NAME, map.layers())), ArtTile::new(&name, 0));
    layer.cells.paint(map.bounds(), |pos| first?.with_number(tiles.number_at(pos)));
    map.layers_mut().insert(0, layer);

    let tileset =
        Tileset { name, image: IMAGE.to_owned(), size: [side; 2], margin: 0, spacing: 0, columns: None };
    let text = if kit.is_built_in() { EMPTY_KIT } else { &kit.source().text };
    let mut images = kit.source().images.clone();
    images.insert(IMAGE.to_owned(), as_png(&tiles.image));
    with_value(text, &["tilesets", &tileset.name], &tileset.to_ron())
        .and_then(|text| Kit::read(KitSource { text, images }))
        .map_err(|error| BakeError::FullKit(error.to_string()))
}
