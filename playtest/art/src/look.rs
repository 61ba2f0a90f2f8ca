//! Which cells of the tileset draw a tile, given its neighbours. `docs/art.md` shows the sheet's layout.

use formats::{Map, Pos, Tile};

use crate::cell::Cell;
use crate::sheets::Sheet;

// A cell's index is its row and its column, a hexadecimal digit each.
const PLAIN_FLOORS: u8 = 0x00;
const MOSSY_FLOORS: u8 = 0x10;
const LITTERED_FLOORS: u8 = 0x20;
const SHADOWS: u8 = 0x30;
const VOIDS: u8 = 0x40;
const WALLS: [u8; 2] = [0x50, 0x60];
const INNER_WALLS: u8 = 0x70;
const WALL_CORNERS: u8 = 0x80;
const INNER_WALL_CORNERS: u8 = 0x84;
const TORCH: u8 = 0x88;
const HANGINGS: u8 = 0x89;
const SPAWN: u8 = 0x90;
const BOSS_SPAWNER: u8 = 0x91;
const OPEN_DOOR: u8 = 0x92;
const CRATES: u8 = 0x94;
const BUTTRESSES: u8 = 0x98;

/// The game draws this over the doors of a locked room.
pub const LOCKED_DOOR: Cell = cell(0x93);

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;
/// In the sheet's order: each corner's offset, and the two sides that meet in it.
const CORNERS: [(Pos, u8); 4] = [
    (Pos::new(-1, -1), NORTH | WEST),
    (Pos::new(1, -1), NORTH | EAST),
    (Pos::new(-1, 1), SOUTH | WEST),
    (Pos::new(1, 1), SOUTH | EAST),
];

const fn cell(index: u8) -> Cell {
    Cell::of_sheet(Sheet::Tiles, index % 16, index / 16)
}

/// Up to five cells, packed a byte each with the top layer lowest, because it is hashed for every tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct TileLook(u64);

impl TileLook {
    pub(crate) fn of(map: &Map, pos: Pos) -> TileLook {
        let (tile, roll) = (map.tile(pos), scatter(pos));
        let sides = |kind: Tile| sides_with(map, pos, kind);
        // Adds a cell for each corner where two sides are `kind` but the tile between them is not.
        let with_corners = |look: TileLook, kind: Tile, first: u8| {
            let sides = sides(kind);
            let open = (first..)
                .zip(CORNERS)
                .filter(|&(_, (offset, both))| sides & both == both && map.tile(pos + offset) != kind);
            open.fold(look, |look, (index, _)| look.with(index))
        };
        let base = |index| TileLook::default().with(index);
        let shadow = || shadow_at(map, pos);
        match tile {
            Tile::Void => with_corners(base(VOIDS + sides(Tile::Wall)), Tile::Wall, BUTTRESSES),
            Tile::Wall => {
                let wall = with_corners(base(WALLS[roll as usize % 2] + sides(tile)), tile, WALL_CORNERS);
                ornament(map, pos).map_or(wall, |ornament| wall.with(ornament))
            }
            Tile::InnerWall => with_corners(base(INNER_WALLS + sides(tile)), tile, INNER_WALL_CORNERS),
            Tile::Door => base(OPEN_DOOR).with(shadow()),
            Tile::Spawn | Tile::Boss | Tile::Reserved => {
                base(PLAIN_FLOORS).with(shadow()).with_marker(tile, pos)
            }
            _ => TileLook::floor(map, pos),
        }
    }

    pub(crate) fn floor(map: &Map, pos: Pos) -> TileLook {
        let roll = scatter(pos);
        TileLook::default().with(floors(pos, roll) + (roll % 16) as u8).with(shadow_at(map, pos))
    }

    /// With no floor under it.
    pub(crate) fn shadow(map: &Map, pos: Pos) -> TileLook {
        TileLook::default().with(shadow_at(map, pos))
    }

    /// With the spawn, the boss spawner or a crate on top.
    pub(crate) fn with_marker(self, tile: Tile, pos: Pos) -> TileLook {
        self.with(match tile {
            Tile::Spawn => SPAWN,
            Tile::Boss => BOSS_SPAWNER,
            _ => CRATES + (scatter(pos) % 4) as u8,
        })
    }

    fn with(self, index: u8) -> TileLook {
        TileLook(self.0 << 8 | u64::from(index + 1))
    }

    /// From the bottom layer up.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.0.to_be_bytes().into_iter().filter_map(|layer| layer.checked_sub(1)).map(cell)
    }
}

/// The sum of the sides that have such a tile beside them.
fn sides_with(map: &Map, pos: Pos, kind: Tile) -> u8 {
    let sides = [(0, -1, NORTH), (1, 0, EAST), (0, 1, SOUTH), (-1, 0, WEST)];
    sides.into_iter().filter(|&(x, y, _)| map.tile(pos + Pos::new(x, y)) == kind).map(|(.., side)| side).sum()
}

fn shadow_at(map: &Map, pos: Pos) -> u8 {
    SHADOWS + (sides_with(map, pos, Tile::Wall) | sides_with(map, pos, Tile::InnerWall))
}

pub(crate) fn has_built_in_torch(map: &Map, pos: Pos) -> bool {
    map.tile(pos) == Tile::Wall && ornament(map, pos) == Some(TORCH)
}

/// Torches are evenly spaced, as builders would set them; other things hang anywhere.
fn ornament(map: &Map, wall: Pos) -> Option<u8> {
    if map.tile(wall + Pos::new(0, 1)) != Tile::Floor {
        return None;
    }
    let roll = scatter(wall) / 2 % 20;
    if wall.x % 6 == 0 { Some(TORCH) } else { (roll < 3).then(|| HANGINGS + roll as u8) }
}

/// Moss grows in round patches, at most one to each square of the map.
fn floors(pos: Pos, roll: u32) -> u8 {
    const SQUARE: i32 = 13;
    let patch = scatter(Pos::new(pos.x / SQUARE, pos.y / SQUARE));
    let x = pos.x % SQUARE - 4 - (patch % 5) as i32;
    let y = pos.y % SQUARE - 4 - (patch / 5 % 5) as i32;
    let reach = (patch / 25 % 24) as i32 - 6;
    if x * x + y * y + ((roll / 16 % 6) as i32) < reach {
        MOSSY_FLOORS
    } else if (roll / 128).is_multiple_of(31) {
        LITTERED_FLOORS
    } else {
        PLAIN_FLOORS
    }
}

/// A number that looks random but depends only on the place, so that every view of a map agrees.
pub fn scatter(pos: Pos) -> u32 {
    let mixed = (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca77);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 8
}
