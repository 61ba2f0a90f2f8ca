//! Players can walk out of the dungeon.

use formats::{Map, Patch, Pos, Rect, Tile};
use level::grid::{Connectivity, Regions};
use level::layout::Layout;

use super::floor_in_margin;
use crate::validation::problem::{Finding, Fix, MAX_LISTED};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};

pub(super) const RULE: Rule = Rule {
    name: "leak",
    severity: Severity::Error,
    applies: |_| true,
    summary: "A reachable tile shares a side with the void or lies on the map's edge.",
    explanation: "\
Infinite Doppelganger lets players walk into the void and off the map. Contact at a corner is fine,
because nobody fits through a diagonal gap. Each connected stretch of leaking tiles is one problem.

`validate --fix` turns the void beside each leaking tile into wall, and changes no other tile. A tile on
the map's edge has no void to wall, so the editor offers to grow the map first.",
};

#[derive(Default)]
struct Stretch {
    /// One more than can be listed, to show that there are more.
    tiles: Vec<Pos>,
    area: Rect,
    has_void_beside: bool,
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, .. } = subject;
    if layout.leaks().is_empty() {
        return Vec::new();
    }
    let regions = Regions::of(layout.leaks(), Connectivity::SidesAndCorners);
    let total = regions.count() as usize;
    let mut stretches: Vec<_> = (0..total.min(MAX_LISTED)).map(|_| Stretch::default()).collect();
    let mut rest = Stretch::default();
    for (strip, region) in regions.strips(map.bounds()) {
        let stretch = stretches.get_mut(region as usize).unwrap_or(&mut rest);
        stretch.area = stretch.area.union(strip);
        stretch.tiles.extend(strip.positions().take(MAX_LISTED + 1 - stretch.tiles.len()));
        stretch.has_void_beside =
            stretch.has_void_beside || walls_beside(map, strip.positions()).next().is_some();
    }
    let wall_all = |map: &Map, layout: &Layout| Some(wall(map, layout.leaks().positions()));
    let unlisted = Finding::unlisted(total - stretches.len()).map(|finding| {
        if rest.has_void_beside {
            finding.fix(Fix::offered("Wall every leak", wall_all).safe())
        } else {
            finding
        }
    });
    stretches.into_iter().map(|stretch| describe(subject, stretch)).chain(unlisted).collect()
}

fn describe(subject: &Subject, stretch: Stretch) -> Finding {
    let Subject { map, layout, .. } = subject;
    let (first, area) = (stretch.tiles[0], stretch.area);
    let room = [first].into_iter().chain(first.neighbours()).find_map(|pos| layout.room_at(pos));
    let place = room.map_or("the dungeon".to_owned(), |id| room_title(layout, id));
    let sides = [
        "open to the void on the left",
        "open to the void above",
        "open to the void below",
        "open to the void on the right",
    ];
    let open_side = first.neighbours().into_iter().zip(sides).find(|&(pos, _)| is_void(map, pos));
    let finding = Finding::new(format!("players can walk out of {place} at {}", subject.place(first)))
        .at(stretch.tiles)
        .area(area)
        .label(open_side.map_or("on the edge of the map", |(_, side)| side));
    if stretch.has_void_beside {
        let mend = move |map: &Map, layout: &Layout| wall_stretch(map, layout, first, area);
        finding.help("wall it in").fix(Fix::offered("Wall it", mend).safe())
    } else {
        finding
            .help("grow the map, so that there is room for a wall")
            .fix(Fix::offered("Grow the map and wall it", grow_and_wall))
    }
}

/// Walls the stretch that holds `first`, which lies within `area`.
fn wall_stretch(map: &Map, layout: &Layout, first: Pos, area: Rect) -> Option<Patch> {
    let regions = Regions::of(&layout.leaks().clone().within(area), Connectivity::SidesAndCorners);
    let stretch = regions.at(first)?;
    let strips = regions.strips(area).filter(|&(_, region)| region == stretch);
    Some(wall(map, strips.flat_map(|(strip, _)| strip.positions())))
}

fn is_void(map: &Map, pos: Pos) -> bool {
    map.tile(pos) == Tile::Void && map.bounds().contains(pos)
}

pub(super) fn walls_beside(map: &Map, tiles: impl Iterator<Item = Pos>) -> impl Iterator<Item = (Pos, Tile)> {
    tiles.flat_map(Pos::neighbours).filter(|&pos| is_void(map, pos)).map(|pos| (pos, Tile::Wall))
}

fn wall(map: &Map, leaks: impl Iterator<Item = Pos>) -> Patch {
    Patch::set_tiles(map, walls_beside(map, leaks))
}

fn grow_and_wall(map: &Map, layout: &Layout) -> Option<Patch> {
    let inner = map.bounds().grown(-1);
    let on_edge = || layout.leaks().positions().filter(|&pos| !inner.contains(pos));
    let frame = floor_in_margin::frame_around(map, on_edge());
    let mut grown = map.reframed(frame).ok()?;
    wall(&grown, on_edge().map(|pos| pos - frame.min)).apply(&mut grown).ok()?;
    Some(Patch::between(map, &grown, -frame.min))
}
