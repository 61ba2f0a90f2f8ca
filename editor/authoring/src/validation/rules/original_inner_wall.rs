//! Tile 7, which the original game neither draws nor stops anyone with.

use formats::{Map, Patch, Pos, Tile};
use level::layout::Layout;

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "original-inner-wall",
    severity: Severity::Error,
    applies: |_| true,
    summary: "With `--game original`: the map has an inner wall, tile 7.",
    explanation: "\
The published Infinite Doppelganger ignores tile 7: it is invisible there, and players walk through it. The
obstacle that it draws and blocks is tile 6, which `validate --game original --fix` writes in its place.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Some(first) = inner_walls(subject.map).next() else { return Vec::new() };
    let count = (0..subject.map.width()).map(|x| count_in_column(subject.map, x)).sum();
    let message = format!(
        "the map has {} (tile 7), from {}, which the original game neither draws nor blocks",
        counted(count, "inner wall"),
        subject.place(first)
    );
    let replace = |map: &Map, _: &Layout| {
        Some(Patch::set_tiles(map, inner_walls(map).map(|pos| (pos, Tile::Reserved))))
    };
    let finding = Finding::new(message).at(inner_walls(subject.map)).label("players would walk through it");
    vec![finding.help("use tile 6 instead").fix(Fix::offered("Use tile 6 instead", replace).safe())]
}

/// Every `.npy` map is searched, so this is written to vectorise.
fn count_in_column(map: &Map, x: i32) -> usize {
    map.column(x).iter().map(|&tile| u16::from(tile == Tile::InnerWall)).sum::<u16>().into()
}

fn inner_walls(map: &Map) -> impl Iterator<Item = Pos> {
    let columns = (0..map.width()).filter(|&x| count_in_column(map, x) > 0);
    let places = columns.flat_map(|x| (0..map.height()).map(move |y| Pos::new(x, y)));
    places.filter(|&pos| map.tile(pos) == Tile::InnerWall)
}
