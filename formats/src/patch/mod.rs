//! An invertible change to a map.

mod details;
mod layers;

use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::map::Map;
use crate::tile::{Tile, same_tiles};
use details::{DetailsPatch, Stale};
use layers::LayersPatch;

/// A stroke changes few tiles of each column that it crosses, so this many are compared at a time.
const STRETCH: usize = 128;

/// Tiles in one column that all change from one tile to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    x: u16,
    top: u16,
    bottom: u16,
    before: Tile,
    after: Tile,
}

impl Run {
    /// The tiles that change: a rectangle one tile wide.
    pub fn area(self) -> Rect {
        Rect::new(Pos::new(self.x.into(), self.top.into()), 1, (self.bottom - self.top).into())
    }

    /// What they were.
    pub fn before(self) -> Tile {
        self.before
    }

    /// What they become.
    pub fn after(self) -> Tile {
        self.after
    }
}

/// One change to a map's frame, tiles, art and details, which can be undone.
///
/// The way to make any patch is to clone a map, which is cheap, change the clone, and compare:
///
/// ```
/// use formats::{Map, Patch, Pos, Tile};
///
/// let before = Map::new(8, 8)?;
/// let mut map = before.clone();
/// map.set(Pos::new(3, 4), Tile::Floor);
/// let patch = Patch::between(&before, &map, Pos::ZERO);
/// patch.inverse().apply(&mut map)?;
/// assert_eq!(map, before);
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    size_before: Pos,
    size_after: Pos,
    shift: Pos,
    /// Tiles that leave the frame, in the old map's coordinates, as changes to void.
    dropped: Vec<Run>,
    /// Tiles that enter the frame, in the new map's coordinates, as changes from void.
    added: Vec<Run>,
    /// Changes where the two frames overlap, in the new map's coordinates.
    changed: Vec<Run>,
    details: DetailsPatch,
    layers: LayersPatch,
}

impl Patch {
    /// The change from `before` to `after`, where the tile that was at `pos` is now at `pos + shift`.
    /// The shift is zero unless the map grew or was cropped at its left or top.
    pub fn between(before: &Map, after: &Map, shift: Pos) -> Patch {
        let kept_after = after.bounds().intersection(Rect::new(shift, before.width(), before.height()));
        let kept_before = Rect { min: kept_after.min - shift, max: kept_after.max - shift };
        let mut changed = Vec::new();
        if !kept_after.is_empty() {
            for x in kept_after.min.x..kept_after.max.x {
                let old = &before.column(x - shift.x)[kept_before.min.y as usize..kept_before.max.y as usize];
                let new = &after.column(x)[kept_after.min.y as usize..kept_after.max.y as usize];
                if std::ptr::eq(old, new) {
                    continue;
                }
                let stretches =
                    (kept_after.min.y..).step_by(STRETCH).zip(old.chunks(STRETCH).zip(new.chunks(STRETCH)));
                for (y, (old, new)) in stretches.filter(|(_, (old, new))| !same_tiles(old, new)) {
                    push_runs(&mut changed, Pos::new(x, y), old.iter().copied().zip(new.iter().copied()));
                }
            }
        }
        Patch {
            size_before: before.bounds().max,
            size_after: after.bounds().max,
            shift,
            dropped: reversed(&runs_outside(before, kept_before), Pos::ZERO),
            added: runs_outside(after, kept_after),
            changed,
            details: DetailsPatch::between(before.details(), after.details(), shift),
            layers: LayersPatch::between(before.layers(), after.layers(), shift),
        }
    }

    /// As [`between`](Patch::between), for maps of one size whose tiles are known to differ only inside `areas`.
    /// It looks at no others, so its cost is that of the edit. The areas may overlap.
    pub fn within(before: &Map, after: &Map, areas: impl IntoIterator<Item = Rect>) -> Patch {
        if before.bounds() != after.bounds() {
            return Patch::between(before, after, Pos::ZERO);
        }
        let areas =
            areas.into_iter().map(|area| area.intersection(after.bounds())).filter(|area| !area.is_empty());
        let mut strips: Vec<_> = areas
            .flat_map(|area| (area.min.x..area.max.x).map(move |x| (Pos::new(x, area.min.y), area.max.y)))
            .collect();
        strips.sort_unstable();
        let (mut changed, mut seen_up_to) = (Vec::new(), Pos::ZERO);
        for (top, bottom) in strips {
            let top = top.max(seen_up_to);
            if top.y < bottom {
                let [old, new] =
                    [before, after].map(|map| &map.column(top.x)[top.y as usize..bottom as usize]);
                push_runs(&mut changed, top, old.iter().copied().zip(new.iter().copied()));
                seen_up_to = Pos::new(top.x, bottom);
            }
        }
        let (size, details) =
            (after.bounds().max, DetailsPatch::between(before.details(), after.details(), Pos::ZERO));
        Patch {
            size_before: size,
            size_after: size,
            shift: Pos::ZERO,
            dropped: Vec::new(),
            added: Vec::new(),
            changed,
            details,
            layers: LayersPatch::between(before.layers(), after.layers(), Pos::ZERO),
        }
    }

    /// The change that sets these tiles. Places outside the map are ignored.
    pub fn set_tiles(map: &Map, tiles: impl IntoIterator<Item = (Pos, Tile)>) -> Patch {
        let mut after = map.clone();
        for (pos, tile) in tiles {
            after.set(pos, tile);
        }
        Patch::between(map, &after, Pos::ZERO)
    }

    /// The change that crops or grows a map to `frame`, as [`Map::reframed`] does.
    pub fn reframe(map: &Map, frame: Rect) -> Result<Patch, Error> {
        Ok(Patch::between(map, &map.reframed(frame)?, -frame.min))
    }

    /// The patch that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Patch {
        Patch {
            size_before: self.size_after,
            size_after: self.size_before,
            shift: -self.shift,
            dropped: reversed(&self.added, Pos::ZERO),
            added: reversed(&self.dropped, Pos::ZERO),
            changed: reversed(&self.changed, -self.shift),
            details: self.details.inverse(self.shift),
            layers: self.layers.inverse(self.shift),
        }
    }

    /// Changes the map. If it is not of the size, or lacks the tiles or details, that the patch starts
    /// from, it is left as it was. Tiles and details that the patch does not change may be anything.
    pub fn apply(&self, map: &mut Map) -> Result<(), Error> {
        let mismatch = || Error::new(ErrorKind::Mismatch, "the map has changed since this edit was made");
        let finds = |map: &Map, run: &Run| {
            map.column(run.x.into())[run.top.into()..run.bottom.into()].iter().all(|&tile| tile == run.before)
        };
        if map.bounds().max != self.size_before || !self.dropped.iter().all(|run| finds(map, run)) {
            return Err(mismatch());
        }
        let layers = self.layers.applied_to(map.layers(), self.shift).map_err(|Stale| mismatch())?;
        let mut after =
            map.without_layers().reframed(Rect::new(-self.shift, self.size_after.x, self.size_after.y))?;
        for run in self.runs() {
            if !finds(&after, &run) {
                return Err(mismatch());
            }
            after.fill(run.area(), run.after);
        }
        if !self.details.is_empty() {
            self.details.apply(after.details_mut()).map_err(|Stale| mismatch())?;
        }
        let bounds = after.bounds();
        *after.layers_mut() = layers;
        if self.reframes() {
            after.layers_mut().iter_mut().for_each(|layer| layer.cells = layer.cells.reframed(bounds));
        }
        *map = after;
        Ok(())
    }

    /// Whether applying it changes nothing.
    pub fn is_empty(&self) -> bool {
        !self.reframes() && self.changed.is_empty() && self.details.is_empty() && self.layers.is_empty()
    }

    /// Whether it changes the map's size or moves its contents.
    pub fn reframes(&self) -> bool {
        self.size_before != self.size_after || self.shift != Pos::ZERO
    }

    /// About how many bytes it takes, tiles, art and details together.
    pub fn memory(&self) -> usize {
        let runs = self.dropped.capacity() + self.added.capacity() + self.changed.capacity();
        size_of::<Patch>() + runs * size_of::<Run>() + self.details.memory() + self.layers.memory()
    }

    /// How far the map's contents move.
    pub fn shift(&self) -> Pos {
        self.shift
    }

    /// The tiles that it sets, in the coordinates of the changed map.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.changed.iter().chain(&self.added).copied()
    }
}

/// Adds the differences among `(before, after)` pairs that go down from `start`.
fn push_runs(runs: &mut Vec<Run>, start: Pos, pairs: impl Iterator<Item = (Tile, Tile)>) {
    let x = start.x as u16;
    for (y, (before, after)) in (start.y as u16..).zip(pairs).filter(|(_, pair)| pair.0 != pair.1) {
        match runs.last_mut() {
            Some(run) if (run.x, run.bottom, run.before, run.after) == (x, y, before, after) => {
                run.bottom += 1
            }
            _ => runs.push(Run { x, top: y, bottom: y + 1, before, after }),
        }
    }
}

/// The tiles of `map` that are not in `kept`, as changes from void.
fn runs_outside(map: &Map, kept: Rect) -> Vec<Run> {
    let mut runs = Vec::new();
    for x in 0..map.width() {
        let crosses = kept.contains(Pos::new(x, kept.min.y));
        let (above, below) = if crosses { (kept.min.y, kept.max.y) } else { (0, 0) };
        for (top, bottom) in [(0, above), (below, map.height())] {
            let tiles = &map.column(x)[top as usize..bottom as usize];
            push_runs(&mut runs, Pos::new(x, top), tiles.iter().map(|&tile| (Tile::Void, tile)));
        }
    }
    runs
}

fn reversed(runs: &[Run], offset: Pos) -> Vec<Run> {
    let moved = |value: u16, by: i32| (i32::from(value) + by) as u16;
    runs.iter()
        .map(|run| Run {
            x: moved(run.x, offset.x),
            top: moved(run.top, offset.y),
            bottom: moved(run.bottom, offset.y),
            before: run.after,
            after: run.before,
        })
        .collect()
}
