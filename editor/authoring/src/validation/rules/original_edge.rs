//! A wall on the last row or column, which crashes the original game's client.

use formats::{Map, Patch, Pos, Rect, Tile};
use level::layout::Layout;

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "original-edge",
    severity: Severity::Error,
    applies: |_| true,
    summary: "With `--game original`: players can see a wall in the last row or column.",
    explanation: "\
To draw tile 1 or 6, the published Infinite Doppelganger looks at the tiles to its right and below it. In the
last row or column that reads past the array, and the client dies. It draws 22 tiles to each side of a player
and 14 above and below, so a wall farther than that from every reachable tile does no harm.

`validate --game original --fix` adds a row or a column of void.",
};

/// How far from a player the original game draws.
const SIGHT: Pos = Pos::new(22, 14);

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let walls = seen_edge_walls(subject.map, subject.layout);
    let Some(&first) = walls.first() else { return Vec::new() };
    let message = format!(
        "the {} at {} is on the map's edge, and drawing it crashes the original game",
        if subject.map.tile(first) == Tile::Wall { "wall" } else { "obstacle" },
        subject.place(first)
    );
    let finding = Finding::new(message).at(walls).label("in the last row or column, and in players' sight");
    vec![finding.help("grow the map by a tile").fix(Fix::offered("Grow the map by a tile", grow).safe())]
}

/// In scan order.
fn seen_edge_walls(map: &Map, layout: &Layout) -> Vec<Pos> {
    let last = map.bounds().max - Pos::new(1, 1);
    let (across, down) = (Pos::new(1, 0), Pos::new(0, 1));
    let mut walls = seen_along(map, layout, Pos::new(0, last.y), across, SIGHT.x, SIGHT.y);
    walls.extend(seen_along(map, layout, Pos::new(last.x, 0), down, SIGHT.y, SIGHT.x));
    walls.sort();
    walls.dedup();
    walls
}

/// The walls of the edge that runs from `start` in steps of `along`, with a reachable tile no more than
/// `sideways` along the edge and `inwards` from it.
fn seen_along(map: &Map, layout: &Layout, start: Pos, along: Pos, sideways: i32, inwards: i32) -> Vec<Pos> {
    let edge = std::iter::successors(Some(start), |&pos| Some(pos + along));
    let edge: Vec<Pos> = edge.take_while(|&pos| map.bounds().contains(pos)).collect();
    let is_wall = |pos: Pos| matches!(map.tile(pos), Tile::Wall | Tile::Reserved);
    let depth = Pos::new(along.y * inwards, along.x * inwards);
    let in_sight = Rect::spanning(start - depth, map.bounds().max - Pos::new(1, 1));
    if !edge.iter().any(|&pos| is_wall(pos)) || !layout.reachable().meets(in_sight) {
        return Vec::new();
    }
    let faces_players = |&pos: &Pos| {
        Rect::spanning(pos - depth, pos).positions().any(|inside| layout.reachable().contains(inside))
    };
    let faces_players: Vec<bool> = edge.iter().map(faces_players).collect();
    let is_seen = |index: usize| {
        let nearby =
            index.saturating_sub(sideways as usize)..=(index + sideways as usize).min(edge.len() - 1);
        faces_players[nearby].contains(&true)
    };
    (0..edge.len()).filter(|&index| is_wall(edge[index]) && is_seen(index)).map(|index| edge[index]).collect()
}

fn grow(map: &Map, layout: &Layout) -> Option<Patch> {
    let with_neighbours = seen_edge_walls(map, layout).into_iter().map(|pos| Rect::new(pos, 2, 2));
    Patch::reframe(map, with_neighbours.fold(map.bounds(), Rect::union)).ok()
}
