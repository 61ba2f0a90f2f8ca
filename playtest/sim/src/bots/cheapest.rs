//! The cheapest way over tiles whose steps have a price and may be open in one direction only.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use formats::Pos;
use rustc_hash::FxHashMap;

/// The tiles from the cheapest goal back to `from`; none if there is no way. `price` is given the two ends of
/// a step, and answers with at least 1, or with none if the step cannot be taken.
pub(super) fn cheapest_way(
    from: Pos,
    price: impl Fn(Pos, Pos) -> Option<u32>,
    mut is_goal: impl FnMut(Pos) -> bool,
) -> Vec<Pos> {
    let mut costs = FxHashMap::from_iter([(from, 0u64)]);
    let mut frontier = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, tile))) = frontier.pop() {
        if cost > costs[&tile] {
            continue;
        }
        if is_goal(tile) {
            return retrace(tile, &costs, price);
        }
        for next in tile.neighbours() {
            let known = costs.get(&next).copied().unwrap_or(u64::MAX);
            if known > cost + 1
                && let Some(total) = price(tile, next).map(|price| cost + u64::from(price))
                && total < known
            {
                costs.insert(next, total);
                frontier.push(Reverse((total, next)));
            }
        }
    }
    Vec::new()
}

/// It takes turns in x and y where it can, which a bot walks as a diagonal.
fn retrace(goal: Pos, costs: &FxHashMap<Pos, u64>, price: impl Fn(Pos, Pos) -> Option<u32>) -> Vec<Pos> {
    let mut way = vec![goal];
    loop {
        let tile = way[way.len() - 1];
        let [left, up, down, right] = tile.neighbours();
        let choices = if way.len() % 2 == 0 { [left, right, up, down] } else { [up, down, left, right] };
        let cost_through = |before: Pos| Some(costs.get(&before)? + u64::from(price(before, tile)?));
        match choices.into_iter().find(|&before| cost_through(before) == Some(costs[&tile])) {
            Some(before) => way.push(before),
            None => return way,
        }
    }
}
