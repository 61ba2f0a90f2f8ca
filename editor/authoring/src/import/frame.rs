//! Where a scene's levels, and the pixels in them, lie on the map that is made of them.

use formats::scene::{Scene, SceneLayer, SceneLevel};
use formats::{Error, ErrorKind, FilePos, MAX_SIDE, Places, Pos, Rect};

use crate::mapping::Mapping;

/// Floor this close to a map's edge is in no room.
const MARGIN: i32 = 2;
/// In cells. Far enough from overflow that sizes can be added to it.
const FARTHEST: f64 = (1 << 29) as f64;

pub(super) struct Frame<'a> {
    /// A tile's width and height in the scene's pixels.
    pub(super) cell: [f64; 2],
    pub(super) bounds: Rect,
    pub(super) levels: Vec<PlacedLevel<'a>>,
    /// The map's top left tile on the file's grid.
    origin: Pos,
}

pub(super) struct PlacedLevel<'a> {
    pub(super) level: &'a SceneLevel,
    /// Its tiles on the map.
    pub(super) area: Rect,
    /// Where its own (0, 0) is on the map, which for an infinite one is not its corner.
    zero: Pos,
    cell: [f64; 2],
}

impl<'a> Frame<'a> {
    pub(super) fn of(scene: &'a Scene, chosen: &[usize], mapping: &Mapping) -> Result<Frame<'a>, Error> {
        let levels = || chosen.iter().map(|&index| &scene.levels[index]);
        let is_mapped = |layer: &&SceneLayer| mapping.layers.iter().any(|rule| rule.is_for(layer));
        let finest = levels().flat_map(|level| &level.layers).filter(is_mapped).map(|layer| layer.cell).min();
        let cell = finest.unwrap_or(scene.cell).map(f64::from);

        let mut placed: Vec<_> = levels().map(|level| PlacedLevel::on_file_grid(level, cell)).collect();
        let has_margin = mapping.walls_the_edge || levels().any(|level| level.is_infinite);
        let whole = placed.iter().map(|level| level.area).fold(Rect::default(), Rect::union);
        if whole.is_empty() {
            return Err(Error::new(ErrorKind::Damaged, "the level has no cells"));
        }
        let whole = whole.grown(if has_margin { MARGIN } else { 0 });
        if whole.width().max(whole.height()) > MAX_SIDE {
            let (width, height) = (whole.width(), whole.height());
            let help = if placed.len() > 1 { "; choose one level with `--level`" } else { "" };
            let message =
                format!("the map is {width} × {height}; the limit is {MAX_SIDE} tiles a side{help}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        for level in &mut placed {
            (level.area, level.zero) = (level.area.shifted(-whole.min), level.zero - whole.min);
        }
        Ok(Frame { cell, bounds: whole.shifted(-whole.min), levels: placed, origin: whole.min })
    }

    pub(super) fn places(&self) -> Places {
        let named = self.levels.iter().filter(|placed| !placed.level.name.is_empty());
        let named =
            named.map(|placed| (format!("{:.200}", placed.level.name), placed.area.shifted(self.origin)));
        Places::among_levels(FilePos::new(self.origin.x, self.origin.y), named.collect())
    }

    /// A tile's place in a list of all of them, row by row.
    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.y * self.bounds.width() + pos.x) as usize
    }
}

impl<'a> PlacedLevel<'a> {
    fn on_file_grid(level: &'a SceneLevel, cell: [f64; 2]) -> PlacedLevel<'a> {
        let [x, y] = [0, 1].map(|axis| whole((level.origin[axis] as f64 / cell[axis]).round()));
        let [width, height] = [0, 1].map(|axis| whole((f64::from(level.size[axis]) / cell[axis]).ceil()));
        let zero = Pos::new(x, y);
        let mut placed = PlacedLevel { level, area: Rect::new(zero, width, height), zero, cell };
        if level.is_infinite {
            let cells = level.layers.iter().flat_map(|layer| layer.cells().map(move |(pos, _)| (layer, pos)));
            let drawn = cells.map(|(layer, pos)| placed.under_cell(layer, pos)).reduce(Rect::union);
            placed.area = drawn.unwrap_or(placed.area);
        }
        placed
    }

    /// A pixel of a layer as a point of the map, in tiles.
    pub(super) fn point(&self, layer: &SceneLayer, pixel: [f64; 2]) -> [f64; 2] {
        let zero = [self.zero.x, self.zero.y];
        [0, 1].map(|axis| f64::from(zero[axis]) + (pixel[axis] + layer.offset[axis]) / self.cell[axis])
    }

    /// The tiles whose middles lie in a layer's cell.
    pub(super) fn under_cell(&self, layer: &SceneLayer, pos: Pos) -> Rect {
        let [width, height] = layer.cell.map(f64::from);
        self.under_pixels(layer, [f64::from(pos.x) * width, f64::from(pos.y) * height])
    }

    /// The same for a cell that has its corner at any pixel.
    pub(super) fn under_pixels(&self, layer: &SceneLayer, [x, y]: [f64; 2]) -> Rect {
        let [width, height] = layer.cell.map(f64::from);
        middles_between(self.point(layer, [x, y]), self.point(layer, [x + width, y + height]))
    }
}

fn whole(value: f64) -> i32 {
    value.clamp(-FARTHEST, FARTHEST) as i32
}

pub(super) fn tile_at([x, y]: [f64; 2]) -> Pos {
    Pos::new(whole(x.floor()), whole(y.floor()))
}

/// The tiles whose middles lie between two points.
pub(super) fn middles_between(from: [f64; 2], to: [f64; 2]) -> Rect {
    let [min, max] = [from, to].map(|[x, y]| Pos::new(whole((x - 0.5).ceil()), whole((y - 0.5).ceil())));
    Rect::new(min, max.x - min.x, max.y - min.y)
}

pub(super) fn tile_count(area: Rect) -> u64 {
    if area.is_empty() { 0 } else { area.width() as u64 * area.height() as u64 }
}
