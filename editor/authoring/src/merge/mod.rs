//! Merging two versions of a map that come from a common one, tile by tile.

mod details;

use formats::{Error, Map, Pos, Rect, Tile};
use level::align::{content_bounds, shift_between};
use level::grid::{Connectivity, Mask, Regions};

use crate::validation::MAX_LISTED;
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

/// Something that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The tiles or the room concerned, in the merged map's coordinates.
    pub area: Option<Rect>,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Merge {
    /// Holds the winner's version wherever there is a conflict.
    pub map: Map,
    pub conflicts: Vec<Conflict>,
    /// Places in conflict beyond those listed.
    pub unlisted: usize,
}

impl Merge {
    /// Fails only if the two sides' growth together makes the map too large.
    pub fn of(base: &Map, ours: &Map, theirs: &Map, winner: Side) -> Result<Merge, Error> {
        let shifts = [Pos::ZERO, shift_between(base, ours), shift_between(base, theirs)];
        let versions = [(base, shifts[0]), (ours, shifts[1]), (theirs, shifts[2])];
        // All three are laid over each other in a frame that holds them, and cropped at the end.
        let frames = versions.map(|(map, shift)| map.bounds().shifted(-shift));
        let whole = frames.into_iter().fold(frames[0], Rect::union);
        let [base, ours, theirs] = versions.map(|(map, shift)| map.reframed(whole.shifted(shift)));
        let (base, ours, theirs) = (base?, ours?, theirs?);

        let (mut map, mut contested) = (ours.clone(), Mask::empty(whole.width(), whole.height()));
        for x in (0..whole.width()).filter(|&x| base.column(x) != theirs.column(x)) {
            for pos in Rect::new(Pos::new(x, 0), 1, whole.height()).positions() {
                let (tile, is_conflict) = three_way([&base, &ours, &theirs].map(|map| map.tile(pos)), winner);
                map.set(pos, tile);
                if is_conflict {
                    contested.insert(Rect::new(pos, 1, 1));
                }
            }
        }
        let mut frame = merged_frame(frames).shifted(-whole.min);
        if (0..map.width()).any(|x| map.column(x).iter().any(|&tile| tile != Tile::Void)) {
            frame = frame.union(content_bounds(&map));
        }
        let frame = if frame.is_empty() { map.bounds() } else { frame };
        let (mut conflicts, unlisted) = tile_conflicts(&contested, &ours, &theirs, frame.min);
        let [mut map, base, ours, theirs] =
            [map.reframed(frame)?, base.reframed(frame)?, ours.reframed(frame)?, theirs.reframed(frame)?];
        *map.details_mut() = details::merged([&base, &ours, &theirs], &map, winner, &mut conflicts);
        Ok(Merge { map, conflicts, unlisted })
    }
}

/// Of base, ours and theirs, the one that changed; and whether both did, in different ways.
fn three_way<T: PartialEq>([base, ours, theirs]: [T; 3], winner: Side) -> (T, bool) {
    let is_conflict = ours != base && theirs != base && ours != theirs;
    let takes_theirs = if is_conflict { winner == Side::Theirs } else { ours == base };
    (if takes_theirs { theirs } else { ours }, is_conflict)
}

/// Each edge goes where a side moved it; if both did, to the outer of the two places.
fn merged_frame(frames: [Rect; 3]) -> Rect {
    let edge = |of: fn(Rect) -> i32, outer: fn(i32, i32) -> i32| match three_way(frames.map(of), Side::Ours) {
        (_, true) => outer(of(frames[1]), of(frames[2])),
        (edge, false) => edge,
    };
    Rect {
        min: Pos::new(edge(|frame| frame.min.x, i32::min), edge(|frame| frame.min.y, i32::min)),
        max: Pos::new(edge(|frame| frame.max.x, i32::max), edge(|frame| frame.max.y, i32::max)),
    }
}

/// One conflict for each connected place, and how many more places there are.
fn tile_conflicts(contested: &Mask, ours: &Map, theirs: &Map, origin: Pos) -> (Vec<Conflict>, usize) {
    let regions = Regions::of(contested, Connectivity::SidesAndCorners);
    let mut places: Vec<(Pos, Rect, usize)> = Vec::new();
    for (strip, region) in
        regions.strips(contested.bounds()).filter(|&(_, region)| (region as usize) < MAX_LISTED)
    {
        if region as usize == places.len() {
            places.push((strip.min, strip, 0));
        }
        let (_, area, tiles) = &mut places[region as usize];
        (*area, *tiles) = (area.union(strip), *tiles + strip.height() as usize);
    }
    let unlisted = regions.count() as usize - places.len();
    let describe = |(first, area, tiles): (Pos, Rect, usize)| {
        let area = area.shifted(-origin);
        let sides = format!("ours has {}, theirs has {}", ours.tile(first).name(), theirs.tile(first).name());
        let message = match (tiles, first - origin) {
            (1, first) => format!("the tile at {first}: {sides}"),
            (_, first) => format!(
                "{} from {} to {}: at {first} {sides}",
                counted(tiles, "tile"),
                area.min,
                area.max - Pos::new(1, 1)
            ),
        };
        Conflict { area: Some(area), message }
    };
    (places.into_iter().map(describe).collect(), unlisted)
}
