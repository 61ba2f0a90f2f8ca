//! The ground that players hardly ever cross.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use formats::{Pos, Rect};
use level::Level;
use level::grid::{Connectivity, Mask, Regions};

use super::spawn_area::most_central;

/// Ground is unused if it gets less than this share of the mean tile's steps.
const QUIET: f32 = 0.15;
/// With fewer steps on the mean tile, chance alone would leave patches.
const LEAST_STEPS_PER_TILE: f32 = 4.0;
/// Every room has a corner that is smaller.
const SMALLEST_PATCH: usize = 8;

pub struct UnusedPatch {
    pub tiles: Vec<Pos>,
    /// One of them.
    pub middle: Pos,
}

pub struct UnusedGround {
    /// The largest first.
    pub patches: Vec<UnusedPatch>,
    /// Of all that can be walked on.
    pub share: f32,
}

impl UnusedGround {
    /// None if there were too few steps for so much ground.
    pub(super) fn of(level: &Level, steps: &HashMap<Pos, u32>) -> Option<UnusedGround> {
        let ground = level.layout.reachable();
        let mean =
            steps.values().map(|&steps| u64::from(steps)).sum::<u64>() as f32 / ground.count().max(1) as f32;
        if mean < LEAST_STEPS_PER_TILE {
            return None;
        }
        // With its neighbours, since players pass a tile that they never tread on, as along a wall.
        let is_quiet = |&tile: &Pos| {
            let around = Rect::new(tile, 1, 1).grown(1).positions().filter(|&near| ground.contains(near));
            let counts: Vec<_> = around.map(|near| steps.get(&near).copied().unwrap_or(0) as f32).collect();
            counts.iter().sum::<f32>() < QUIET * mean * counts.len() as f32
        };
        let mut quiet = Mask::empty(level.map.width(), level.map.height());
        ground.positions().filter(is_quiet).for_each(|tile| quiet.insert(Rect::new(tile, 1, 1)));
        let (regions, mut by_region) =
            (Regions::of(&quiet, Connectivity::Sides), BTreeMap::<_, Vec<_>>::new());
        quiet.positions().for_each(|tile| by_region.entry(regions.at(tile)).or_default().push(tile));
        let large = by_region.into_values().filter(|tiles| tiles.len() >= SMALLEST_PATCH);
        let mut patches: Vec<_> =
            large.map(|tiles| UnusedPatch { middle: most_central(&tiles), tiles }).collect();
        patches.sort_by_key(|patch| Reverse(patch.tiles.len()));
        let unused: usize = patches.iter().map(|patch| patch.tiles.len()).sum();
        Some(UnusedGround { patches, share: unused as f32 / ground.count() as f32 })
    }
}
