//! Where duellists appear: well away from everyone else.

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::{TilePicker, middle_of};
use rand::Rng;

/// Below this a newcomer could be challenged before it has looked around.
const SAFE_CHALLENGE_DISTANCES: f32 = 2.0;
/// Room to walk round a duellist without challenging it.
const TILES_PER_DUELLIST: u32 = 25;

pub(super) struct SpawnGround {
    tiles: TilePicker,
    /// A share of the playable area's longer side.
    safe_distance: f32,
    tries: u32,
}

impl SpawnGround {
    pub(super) fn of(level: &Level) -> SpawnGround {
        let (tiles, rules) = (TilePicker::of_mask(level.layout.reachable()), &level.rules.duel);
        let size = tiles.bounds().width().max(tiles.bounds().height());
        SpawnGround { tiles, safe_distance: size as f32 * rules.safe_share, tries: rules.spawn_tries }
    }

    pub(super) fn is_safe(&self, pos: Vec2, others: &[Vec2]) -> bool {
        gap(pos, others) >= self.safe_distance
    }

    /// The first try that is safe, or else the farthest from the others.
    pub(super) fn spot(&self, others: &[Vec2], rng: &mut impl Rng) -> Option<Pos> {
        let mut failed = Vec::new();
        for _ in 0..self.tries {
            let tile = self.tiles.pick(rng)?;
            if self.is_safe(middle_of(tile), others) {
                return Some(tile);
            }
            failed.push(tile);
        }
        failed.into_iter().max_by_key(|&tile| gap(middle_of(tile), others).to_bits())
    }
}

fn gap(pos: Vec2, others: &[Vec2]) -> f32 {
    others.iter().map(|other| other.distance(pos)).fold(f32::MAX, f32::min)
}

pub(crate) fn lack_of_space(level: &Level) -> Option<String> {
    let (ground, rules) = (SpawnGround::of(level), &level.rules.duel);
    let (tiles, needed) = (ground.tiles.tiles(), (rules.opponents + 2) * TILES_PER_DUELLIST);
    let least = rules.challenge_distance * SAFE_CHALLENGE_DISTANCES;
    if tiles < needed {
        Some(format!(
            "{} opponents and two players need {needed} tiles to walk on, and this map has {tiles}",
            rules.opponents
        ))
    } else {
        let apart = ground.safe_distance;
        (apart < least).then(|| {
            format!("duellists appear only {apart:.1} tiles apart, and a safe spawn needs {least:.1}")
        })
    }
}
