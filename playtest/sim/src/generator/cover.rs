//! What stands in a room: pillars and tombs in halls, rocks in caves.

use formats::{Map, Pos, Rect, Tile};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::link::Axis;
use super::outline::{RoomOutline, RoomShape};

/// Open floor around every piece of cover, which is why cover never cuts a room in two.
const CLEARANCE: i32 = 2;
const TILES_PER_ROCK: i32 = 150;

pub(super) fn furnish(map: &mut Map, outline: RoomOutline, rng: &mut ChaCha8Rng) {
    if outline.is_cave() { scatter_rocks(map, outline, rng) } else { build_pillars(map, outline, rng) }
}

fn is_open(map: &Map, area: Rect) -> bool {
    area.grown(CLEARANCE).positions().all(|pos| map.tile(pos) == Tile::Floor)
}

fn scatter_rocks(map: &mut Map, outline: RoomOutline, rng: &mut ChaCha8Rng) {
    let bounds = outline.bounds();
    let mut left = bounds.width() * bounds.height() / TILES_PER_ROCK;
    for _ in 0..left * 8 {
        let (x, y) = (bounds.min.x..bounds.max.x, bounds.min.y..bounds.max.y);
        let heart = Pos::new(rng.random_range(x), rng.random_range(y));
        let lumps = [(2, 1), (1, 2)].map(|(wide, tall)| {
            let mut corner = || Pos::new(rng.random_range(0..=wide), rng.random_range(0..=tall));
            Rect::spanning(heart - corner(), heart + corner())
        });
        if left > 0 && is_open(map, lumps[0].union(lumps[1])) {
            for lump in lumps {
                map.fill(lump, Tile::InnerWall);
            }
            left -= 1;
        }
    }
}

/// Draws one quarter of a pattern, lengthwise, and mirrors it, so that a hall is always symmetric.
fn build_pillars(map: &mut Map, outline: RoomOutline, rng: &mut ChaCha8Rng) {
    let axis = if outline.reach.x >= outline.reach.y { Axis::Across } else { Axis::Down };
    let Pos { x: long, y: short } = axis.turned(outline.reach);
    let block = |x, y, length, width| Rect::new(Pos::new(x, y), length, width);
    let thick = 1 + i32::from(short >= 9);
    let centrepiece = block(0, 0, 1 + long / 8, 1 + short / 8);
    let is_square_cornered = matches!(outline.shape, RoomShape::Box | RoomShape::Notched | RoomShape::Nave);
    let quarter: Vec<Rect> = match rng.random_range(0..3) {
        0 if is_square_cornered => {
            (2..long).step_by(3 + thick as usize).map(|x| block(x, short / 2, thick, thick)).collect()
        }
        1 if is_square_cornered && short >= 7 => {
            (2..long).step_by(6).map(|x| block(x, short / 2 - 1, 2, short / 3 + 1)).collect()
        }
        0 => vec![block(long / 2 + 1, 0, thick, thick), block(0, short / 2 + 1, thick, thick), centrepiece],
        1 => vec![centrepiece, block(long * 3 / 5, 0, 1, 2)],
        _ => vec![block(long * 2 / 5, short * 2 / 5, thick + 1, thick)],
    };
    for piece in quarter {
        // A piece on an axis merges with its own mirror image.
        let far = piece.max - Pos::new(1, 1);
        let near = Pos::new(
            if piece.min.x == 0 { -far.x } else { piece.min.x },
            if piece.min.y == 0 { -far.y } else { piece.min.y },
        );
        let images = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| {
            let placed = |pos: Pos| outline.center + axis.turned(Pos::new(pos.x * x, pos.y * y));
            Rect::spanning(placed(near), placed(far))
        });
        if images.iter().all(|&image| is_open(map, image)) {
            for image in images {
                map.fill(image, Tile::InnerWall);
            }
        }
    }
}
