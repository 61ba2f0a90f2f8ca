//! The corridor tool: finds a clean way between two places, and puts doors where it meets chambers.

use std::collections::HashMap;

use formats::{Map, Pos, Rect, Tile};
use level::grid::Distances;
use level::layout::MIN_CHAMBER_AREA;

use super::{shapes, walls};
use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// A block of wall smaller than this, with floor all round, is a pillar, and corridors leave it standing.
const MAX_PILLAR_AREA: usize = 40;

/// Of the ways with one or two square bends, the one that breaks the least wall; or the straight line.
pub(super) fn route(map: &Map, start: Pos, end: Pos, width: i32, straight: bool) -> Area {
    let nib = shapes::nib(width, false);
    if straight {
        return shapes::stroke(start, end, &nib);
    }
    let middle = Pos::new(start.x.midpoint(end.x), start.y.midpoint(end.y));
    let bends = [
        [Pos::new(end.x, start.y); 2],
        [Pos::new(start.x, end.y); 2],
        [Pos::new(middle.x, start.y), Pos::new(middle.x, end.y)],
        [Pos::new(start.x, middle.y), Pos::new(end.x, middle.y)],
    ];
    let reach = nib.bounds();
    let leg = |(from, to): (Pos, Pos)| {
        let line = Rect::spanning(from, to);
        Rect { min: line.min + reach.min, max: line.max + reach.max - Pos::new(1, 1) }
    };
    let routes = bends.map(|[a, b]| [(start, a), (a, b), (b, end)].into_iter().map(leg).collect::<Area>());
    let damage = |route: &Area| {
        let is_outer_wall = |pos: Pos| {
            map.tile(pos) == Tile::Wall
                && pos.surroundings().iter().any(|&beside| map.tile(beside).is_walkable())
        };
        route.within(map.bounds()).positions().filter(|&pos| is_outer_wall(pos)).count()
    };
    routes.into_iter().min_by_key(damage).unwrap_or_default()
}

pub(super) fn dig(draft: &mut Draft, route: &Area) {
    let before = draft.clone();
    let (mut chambers, mut pillars) = (Groups::default(), Groups::default());
    let mut is_chamber = |pos: Pos| {
        let is_marker = |pos: Pos| matches!(before.tile(pos), Tile::Spawn | Tile::Boss);
        let is_floor = |pos: Pos| before.tile(pos) == Tile::Floor;
        is_floor(pos)
            && chambers.judge(pos, MIN_CHAMBER_AREA as usize, is_floor, |room| {
                room.is_none_or(|tiles| tiles.iter().flat_map(|pos| pos.neighbours()).any(is_marker))
            })
    };
    let mut is_pillar = |pos: Pos| {
        pillars.judge(pos, MAX_PILLAR_AREA, |pos| !before.tile(pos).is_walkable(), |block| block.is_some())
    };
    let route = walls::inside_margin(draft, route);
    let is_dug = |&pos: &Pos| match before.tile(pos) {
        Tile::Wall => !is_pillar(pos),
        tile => tile == Tile::Void,
    };
    let dug: Area = route.positions().filter(is_dug).collect();
    for pos in dug.positions() {
        draft.set(
            pos,
            if pos.neighbours().into_iter().any(&mut is_chamber) { Tile::Door } else { Tile::Floor },
        );
    }
    walls::enclose(draft, &dug);
}

/// Remembers a verdict for each connected group of tiles, looking at no more of a group than it must.
#[derive(Default)]
struct Groups(HashMap<Pos, bool>);

impl Groups {
    /// `verdict` gets the tiles of the group at `start`, or none if it has `limit` or more.
    fn judge(
        &mut self,
        start: Pos,
        limit: usize,
        belongs: impl Fn(Pos) -> bool,
        verdict: impl FnOnce(Option<&[Pos]>) -> bool,
    ) -> bool {
        if let Some(&known) = self.0.get(&start) {
            return known;
        }
        let mut tiles = Vec::new();
        let nearby = Rect::new(start, 1, 1).grown(limit as i32);
        Distances::until(nearby, [start], belongs, |pos, _| {
            tiles.push(pos);
            tiles.len() >= limit
        });
        let verdict = verdict((tiles.len() < limit).then_some(&tiles));
        self.0.extend(tiles.into_iter().map(|pos| (pos, verdict)));
        verdict
    }
}
