//! Merging maps' frames and tiles.

use formats::{ArtLayer, Error, FilePos, Map, Pos, Rect, Transform};
use level::align::{drawn_bounds, shift_between};
use level::grid::{Connectivity, Mask, Regions};

use super::arbiter::Arbiter;
use super::versions::{Conflict, Side, Versions, three_way};
use super::{details, layers, notes, objects};
use crate::validation::MAX_LISTED;
use crate::words::{counted, tile_name};

#[derive(Clone, Debug)]
pub struct Merge {
    /// Holds the winner's version wherever there is a conflict.
    pub map: Map,
    pub conflicts: Vec<Conflict>,
    /// Places in conflict beyond those listed.
    pub unlisted: usize,
}

impl Merge {
    /// Fails only if the two sides' growth together makes the map too large, or gives it too many layers.
    pub fn of(versions: &Versions<&Map>, winner: Side) -> Result<Merge, Error> {
        let Some(first_base) = versions.bases.first() else {
            return Ok(Merge::of_two_new_maps(versions, winner));
        };
        // All are laid over each other in a frame that holds them, and cropped at the end.
        let shifted = versions.map(|&map| (map, shift_between(first_base, map)));
        let frames = shifted.map(|&(map, shift)| map.bounds().shifted(-shift));
        let whole = frames.iter().copied().fold(Rect::default(), Rect::union);
        let aligned = shifted.try_map(|&(map, shift)| map.reframed(whole.shifted(shift)))?;

        let (mut map, contested) = merged_tiles(&aligned, winner);
        let mut layer_conflicts = Vec::new();
        let contested_cells;
        (*map.layers_mut(), contested_cells) =
            layers::merged(&aligned, &mut Arbiter { winner, conflicts: &mut layer_conflicts });
        let frame =
            drawn_bounds(&map).into_iter().fold(merged_frame(&frames).shifted(-whole.min), Rect::union);
        let frame = if frame.is_empty() { map.bounds() } else { frame };
        let mut map = map.reframed(frame)?;
        ArtLayer::check_all(map.layers(), map.bounds())?;
        let (mut conflicts, mut unlisted) =
            tile_conflicts(&contested, &aligned, frame.min, map.file_pos(Pos::ZERO));
        conflicts.extend(layer_conflicts);
        conflicts.extend(
            contested_cells.into_iter().map(|cells| cells.conflict(frame.min, map.file_pos(Pos::ZERO))),
        );
        let cropped = aligned.try_map(|version| version.without_layers().reframed(frame))?;
        let mut arbiter = Arbiter { winner, conflicts: &mut conflicts };
        let mut details = details::merged(&cropped, &map, &mut arbiter);
        // Not from the cropped versions: an object that one side put where the other cropped must not vanish.
        let uncropped = shifted.map(|&(map, shift)| {
            map.details().clone().transformed(Transform::shift(-(shift + whole.min + frame.min)))
        });
        details.objects = objects::merged(&uncropped.map(|it| &it.objects), &map, &mut arbiter);
        details.notes = notes::merged(&uncropped.map(|it| &it.notes), &mut arbiter);
        *map.details_mut() = details;
        unlisted += conflicts.drain(conflicts.len().min(2 * MAX_LISTED)..).len();
        Ok(Merge { map, conflicts, unlisted })
    }

    fn of_two_new_maps(versions: &Versions<&Map>, winner: Side) -> Merge {
        let (map, is_conflict) = versions.merged(winner);
        let conflict = Conflict { area: None, message: "both sides added a different map".to_owned() };
        Merge { map: map.clone(), conflicts: Vec::from_iter(is_conflict.then_some(conflict)), unlisted: 0 }
    }
}

/// The merged map, and its tiles that were in conflict. All versions are in one frame.
fn merged_tiles(Versions { bases, ours, theirs }: &Versions<Map>, winner: Side) -> (Map, Mask) {
    let (mut map, mut contested) = (ours.clone(), Mask::empty(ours.width(), ours.height()));
    for x in (0..ours.width()).filter(|&x| bases.iter().any(|base| base.column(x) != theirs.column(x))) {
        for pos in Rect::new(Pos::new(x, 0), 1, ours.height()).positions() {
            let before = bases.iter().map(|base| base.tile(pos));
            let (tile, is_conflict) = three_way(before, ours.tile(pos), theirs.tile(pos), winner);
            map.set(pos, tile);
            if is_conflict {
                contested.insert(Rect::new(pos, 1, 1));
            }
        }
    }
    (map, contested)
}

/// Each edge goes where a side moved it; if both did, to the outer of the two places.
fn merged_frame(frames: &Versions<Rect>) -> Rect {
    let edge = |of: fn(&Rect) -> i32, outer: fn(i32, i32) -> i32| match frames.map(of).merged(Side::Ours) {
        (_, true) => outer(of(&frames.ours), of(&frames.theirs)),
        (edge, false) => edge,
    };
    Rect {
        min: Pos::new(edge(|frame| frame.min.x, i32::min), edge(|frame| frame.min.y, i32::min)),
        max: Pos::new(edge(|frame| frame.max.x, i32::max), edge(|frame| frame.max.y, i32::max)),
    }
}

/// One conflict for each connected place, and how many more places there are. The merged map begins at
/// `corner` of the versions' frame, which its file calls `file_origin`.
fn tile_conflicts(
    contested: &Mask,
    versions: &Versions<Map>,
    corner: Pos,
    file_origin: FilePos,
) -> (Vec<Conflict>, usize) {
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
        let [ours, theirs] = [&versions.ours, &versions.theirs].map(|map| tile_name(map.tile(first)));
        let sides = format!("ours has {ours}, theirs has {theirs}");
        let [first, from, to] =
            [first, area.min, area.max - Pos::new(1, 1)].map(|pos| file_origin + (pos - corner));
        let message = match tiles {
            1 => format!("the tile at {first}: {sides}"),
            _ => format!("{} from {from} to {to}: at {first} {sides}", counted(tiles, "tile")),
        };
        Conflict { area: Some(area.shifted(-corner)), message }
    };
    (places.into_iter().map(describe).collect(), unlisted)
}
