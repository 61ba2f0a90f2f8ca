//! The floor fill, finding the gap through which one would escape, and the wand.

use formats::{Map, Pos, Rect, Tile};
use level::grid::Distances;
use level::layout::MARGIN;

use super::door::span;
use crate::editing::area::Area;
use crate::editing::draft::Draft;

const MAX_GAP_WIDTH: usize = 12;
const MAX_GAPS: usize = 6;
/// How many narrow places on one way out are tried.
const MAX_TRIES: usize = 6;
/// Bounds the search for a way out, which on a huge empty map would otherwise cover all of it.
const MAX_SEARCHED_TILES: u32 = 300_000;

pub(crate) fn floor_fill_area(map: &Map, start: Pos) -> Area {
    Area::region(map, start, map.bounds().grown(-MARGIN), |tile| tile == Tile::Void)
}

/// Whatever the margin holds: the original game's maps have a wall all round it.
fn is_beside_margin(map: &Map, pos: Pos) -> bool {
    !map.bounds().grown(-MARGIN - 1).contains(pos)
}

fn escapes(map: &Map, start: Pos) -> bool {
    let filled = floor_fill_area(map, start).bounds();
    !filled.is_empty()
        && [filled.min, filled.max - Pos::new(1, 1)].iter().any(|&pos| is_beside_margin(map, pos))
}

/// A floor fill that would run out to the map's margin.
#[derive(Clone, Debug)]
pub struct EscapingFill {
    pub(crate) starts: Vec<Pos>,
    /// How many tiles it would flood.
    pub tiles: usize,
    /// The tiles whose walling would hold it in. Empty if it starts in the open.
    pub gaps: Area,
}

impl EscapingFill {
    pub(crate) fn find(map: &Map, starts: &[Pos]) -> Option<EscapingFill> {
        let first = *starts.iter().find(|&&start| escapes(map, start))?;
        let (mut walled, mut gaps) = (Draft::of(map), Area::default());
        for _ in 0..MAX_GAPS * starts.len() {
            let Some(&start) = starts.iter().find(|&&start| escapes(&walled.map, start)) else { break };
            let Some(gap) = find_gap(&walled.map, start) else { break };
            walled.fill(&gap, Tile::Wall);
            gaps = gaps.union(&gap);
        }
        if starts.iter().any(|&start| escapes(&walled.map, start)) {
            gaps = Area::default();
        }
        Some(EscapingFill { starts: starts.to_vec(), tiles: floor_fill_area(map, first).count(), gaps })
    }
}

/// Every way out passes through a gap, so this follows the shortest and looks at its narrow places. The
/// outermost that holds the fill in is the gap; if none does there are several, and the narrowest is one.
fn find_gap(map: &Map, start: Pos) -> Option<Area> {
    let is_void = |pos: Pos| map.tile(pos) == Tile::Void;
    let mut searched = 0;
    let (distances, exit) = Distances::until(map.bounds().grown(-MARGIN), [start], is_void, |pos, _| {
        searched += 1;
        searched > MAX_SEARCHED_TILES || is_beside_margin(map, pos)
    });
    let crossing = |pos: Pos| {
        let steps = [Pos::new(1, 0), Pos::new(0, 1), Pos::new(1, 1), Pos::new(1, -1)];
        let spans = steps.into_iter().filter_map(|step| span(pos, step, MAX_GAP_WIDTH, is_void));
        spans.filter(|tiles| !tiles.contains(&start)).min_by_key(Vec::len)
    };
    let inwards: Vec<_> = distances.walk_from(exit?).map(crossing).collect();
    let width = |index: usize| inwards.get(index).and_then(Option::as_ref).map_or(usize::MAX, Vec::len);
    let narrows =
        (0..inwards.len()).filter(|&at| width(at) < width(at.wrapping_sub(1)) && width(at) <= width(at + 1));
    let narrows: Vec<Area> = narrows.map(|at| inwards[at].iter().flatten().copied().collect()).collect();
    let holds = |gap: &&Area| {
        let mut walled = Draft::of(map);
        walled.fill(gap, Tile::Wall);
        !escapes(&walled.map, start)
    };
    narrows
        .iter()
        .take(MAX_TRIES)
        .find(holds)
        .or_else(|| narrows.iter().min_by_key(|gap| gap.count()))
        .cloned()
}

/// On floor, the wand takes the whole room: what stands in it, and its walls and doors.
pub(super) fn wand_area(map: &Map, pos: Pos) -> Option<Area> {
    (map.tile(pos) == Tile::Floor).then(|| {
        let inside = Area::region(map, pos, map.bounds(), |tile| {
            !matches!(tile, Tile::Void | Tile::Wall | Tile::Door)
        });
        let walls = inside.surroundings();
        let walls =
            walls.positions().filter(|&pos| map.tile(pos) != Tile::Void).map(|pos| Rect::new(pos, 1, 1));
        inside.strips().iter().copied().chain(walls).collect()
    })
}
