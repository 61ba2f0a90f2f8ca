//! What draws a tile under a theme: the kit's tiles, and built-in cells for all that the theme leaves out.

use formats::{Flips, Map, Pos, Tile};

use crate::art::Art;
use crate::kit_tiles::KitTile;
use crate::look::{TileLook, has_built_in_torch, scatter};
use crate::room_themes::RoomThemes;

/// From the bottom up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct ThemedLook {
    /// The floor, or the void.
    pub(crate) ground: Option<KitTile>,
    pub(crate) cells: TileLook,
    /// What stands on the ground.
    pub(crate) top: Option<KitTile>,
    /// Whether the theme asks for a tile that is not there. The built-in art then shows through a placeholder.
    pub(crate) lacks_a_tile: bool,
}

impl ThemedLook {
    pub(crate) fn of(map: &Map, pos: Pos, art: &Art, themes: &RoomThemes) -> ThemedLook {
        let (tile_art, theme, tile) = (art.tile_art(), themes.at(map, pos), map.tile(pos));
        let built_in = || ThemedLook { cells: TileLook::of(map, pos), ..ThemedLook::default() };
        let Some(has_shadows) = tile_art.theme_or_default(theme).map(|theme| theme.has_shadows) else {
            return built_in();
        };
        let mut lacks_a_tile = false;
        let mut kit_tile = |class: Tile| {
            let (class_art, index) = tile_art.class(theme, class)?;
            let tileset = &tile_art.tilesets()[index];
            let found = art.tileset_image(tileset).and_then(|image| {
                let size = image.dimensions().into();
                let number = class_art.number_at(map, pos, scatter(pos), tileset.grid(size)[0]);
                tileset.corner(number, size).map(|_| KitTile {
                    tileset: index,
                    number,
                    flips: Flips::default(),
                })
            });
            lacks_a_tile |= found.is_none();
            found
        };
        let ground_class = if matches!(tile, Tile::Void | Tile::Wall) { Tile::Void } else { Tile::Floor };
        let ground = kit_tile(ground_class);
        let top = if tile == ground_class { None } else { kit_tile(tile) };
        let is_blocked = matches!(tile, Tile::Wall | Tile::InnerWall);
        let shadow =
            if has_shadows && !is_blocked { TileLook::shadow(map, pos) } else { TileLook::default() };
        let cells = match (tile, ground, top) {
            // The built-in void holds the outlines of built-in walls.
            (Tile::Void, ..) if ground.is_some() || tile_art.class(theme, Tile::Wall).is_some() => {
                TileLook::default()
            }
            (Tile::Wall, _, Some(_)) => TileLook::default(),
            (_, None, Some(_)) => TileLook::floor(map, pos),
            (Tile::Floor, Some(_), _) | (_, Some(_), Some(_)) => shadow,
            (Tile::Spawn | Tile::Boss | Tile::Reserved, Some(_), None) => shadow.with_marker(tile, pos),
            _ => TileLook::of(map, pos),
        };
        ThemedLook { ground, cells, top, lacks_a_tile }
    }
}

/// Whether the art hangs a torch on this tile, for the game to light.
pub fn has_torch(map: &Map, pos: Pos, art: &Art, themes: &RoomThemes) -> bool {
    let is_covered = || map.layers().iter().any(|layer| !layer.is_hidden && layer.cells.get(pos).is_some());
    has_built_in_torch(map, pos)
        && !is_covered()
        && art.tile_art().class(themes.at(map, pos), Tile::Wall).is_none()
}
