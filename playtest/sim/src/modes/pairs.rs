//! Finding the points that are near each other without trying every pair.

use glam::Vec2;

/// The pairs of indices whose points are at most `reach` apart, nearest first, and then by index so that
/// ties fall the same way every time.
pub(super) fn close_pairs(points: &[Vec2], reach: f32) -> Vec<(usize, usize)> {
    /// In a heap of hundreds, a point is paired with only this many; the rest wait for a later tick.
    const MOST_PARTNERS: usize = 16;
    let mut by_x: Vec<_> = points.iter().copied().enumerate().collect();
    by_x.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x));
    let mut pairs = Vec::new();
    for (rank, &(index, point)) in by_x.iter().enumerate() {
        let beside = by_x[rank + 1..].iter().take_while(|(_, other)| other.x - point.x <= reach);
        let close =
            beside.filter(|(_, other)| point.distance_squared(*other) <= reach * reach).take(MOST_PARTNERS);
        pairs.extend(
            close.map(|&(other, at)| {
                (point.distance_squared(at).to_bits(), index.min(other), index.max(other))
            }),
        );
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, first, second)| (first, second)).collect()
}
