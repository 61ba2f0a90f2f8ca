//! What changed between two versions of a map, in a designer's terms.

mod layers;
mod notes;
mod objects;
mod picture;
mod rooms;
pub(crate) mod wording;

use std::borrow::Borrow;
use std::collections::BTreeMap;

use formats::{Map, Patch, Places, Pos, Rect, Tile};
use level::align::shift_between;
use level::{Level, Setup};

pub use layers::LayerChange;
pub use objects::ObjectChange;
pub use picture::before_and_after;
pub use rooms::RoomChange;
use wording::{change, rule_names};

use crate::validation::{Problem, Validator};

#[derive(Clone, Debug)]
pub struct Diff {
    /// From the old map to the new. Its runs are the changed tiles, in the new map's coordinates.
    pub patch: Patch,
    /// How many tiles went from the one to the other, the commonest first. Cropped tiles become void.
    pub tiles: Vec<(Tile, Tile, usize)>,
    /// Around all changed tiles, in the new map's coordinates.
    pub area: Rect,
    /// What the new map's file calls its top left tile.
    pub places: Places,
    /// Changes to the size, the name, the mode, the kit, the seed, the rules, the spawn, the boss and the notes, in words.
    pub details: Vec<String>,
    pub rooms: Vec<RoomChange>,
    /// Whether more rooms changed than are listed.
    pub has_unlisted_rooms: bool,
    pub objects: Vec<ObjectChange>,
    pub has_unlisted_objects: bool,
    pub layers: Vec<LayerChange>,
    /// Before and after.
    pub enemies: [u64; 2],
    pub new_problems: Vec<Problem>,
    pub mended_problems: Vec<Problem>,
}

impl Diff {
    pub fn between(before: &Level, after: &Level, validator: &Validator) -> Diff {
        Diff::of_levels([before, after], [before, after].map(|level| validator.check(level)))
    }

    /// The same for maps that are yet to be analysed. It holds as little at once as it can, for the largest.
    pub fn of_maps(before: &Map, after: &Map, setup: &Setup, validator: &Validator) -> Diff {
        let [(old, old_problems), (new, problems)] = [before, after].map(|map| {
            let mut level = Level::lenient(map.clone(), setup).0;
            let problems = validator.check(&level);
            level.layout.free_doors();
            (level, problems)
        });
        Diff::of_levels([old, new], [old_problems, problems])
    }

    /// Levels that it is given to own are freed before the patch is made, which can be as large as they are.
    fn of_levels(levels: [impl Borrow<Level>; 2], [old_problems, problems]: [Vec<Problem>; 2]) -> Diff {
        let [before, after] = levels.each_ref().map(|level| level.borrow());
        let (old_map, map) = (before.map.clone(), after.map.clone());
        let shift = shift_between(&old_map, &map);
        let details = detail_changes(before, after, shift);
        let (rooms, has_unlisted_rooms) = rooms::changes(&before.layout, after, shift);
        let (objects, has_unlisted_objects) = objects::changes(before, after, shift);
        let enemies = [before, after].map(|level| total_enemies(&level.layout));
        drop(levels);
        let patch = Patch::between(&old_map, &map, shift);
        let (tiles, area) = tally(&patch, map.bounds());
        Diff {
            patch,
            tiles,
            area,
            places: map.places().clone(),
            details,
            rooms,
            has_unlisted_rooms,
            objects,
            has_unlisted_objects,
            layers: layers::changes(&old_map, &map, shift),
            enemies,
            new_problems: missing_from(&problems, &old_problems, -shift),
            mended_problems: missing_from(&old_problems, &problems, shift),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.patch.is_empty()
    }

    pub fn changed_tiles(&self) -> usize {
        self.tiles.iter().map(|&(_, _, count)| count).sum()
    }
}

pub fn total_enemies(layout: &level::layout::Layout) -> u64 {
    layout.rooms().map(|(id, _)| u64::from(layout.enemies(id))).sum()
}

fn tally(patch: &Patch, bounds: Rect) -> (Vec<(Tile, Tile, usize)>, Rect) {
    let (mut counts, mut area) = (BTreeMap::new(), Rect::default());
    let mut count = |tiles: Rect, before, after| {
        *counts.entry((before, after)).or_default() += tiles.height() as usize;
        area = area.union(tiles);
    };
    patch.runs().for_each(|run| count(run.area(), run.before(), run.after()));
    if patch.reframes() {
        let undone = patch.inverse();
        let old_tiles = undone.runs().map(|run| (run.area().shifted(patch.shift()), run.after()));
        old_tiles
            .filter(|(tiles, _)| !bounds.contains(tiles.min))
            .for_each(|(tiles, old)| count(tiles, old, Tile::Void));
    }
    let mut tiles: Vec<_> =
        counts.into_iter().map(|((before, after), count)| (before, after, count)).collect();
    tiles.sort_by_key(|&(_, _, count)| std::cmp::Reverse(count));
    (tiles, area)
}

/// A problem is the same one if its rule is and its place overlaps, since rooms are renumbered.
fn missing_from(problems: &[Problem], others: &[Problem], shift: Pos) -> Vec<Problem> {
    let is_same = |problem: &Problem, other: &Problem| {
        problem.rule == other.rule
            && match (problem.area, other.area) {
                (Some(area), Some(other)) => !area.shifted(shift).intersection(other).is_empty(),
                (None, None) => problem.message == other.message,
                _ => false,
            }
    };
    problems.iter().filter(|problem| !others.iter().any(|other| is_same(problem, other))).cloned().collect()
}

fn detail_changes(before: &Level, after: &Level, shift: Pos) -> Vec<String> {
    let (old, new) = (before.map.details(), after.map.details());
    let size = |level: &Level| Some(format!("{} × {}", level.map.width(), level.map.height()));
    let quoted = |text: &Option<String>| text.as_ref().map(|text| format!("{text:?}"));
    let mut changes = Vec::new();
    // An infinite map has no size of its own, and stays where it is drawn.
    if before.map.file_origin().zip(after.map.file_origin()).is_none() {
        changes.extend(change("size", size(before), size(after)));
        changes.extend((shift != Pos::ZERO).then(|| format!("everything moved by {shift}")));
    }
    changes.extend(change("name", quoted(&old.name), quoted(&new.name)));
    changes.extend(change("mode", quoted(&old.mode), quoted(&new.mode)));
    changes.extend(change("kit", quoted(&old.kit), quoted(&new.kit)));
    changes.extend(change("choice of boss", quoted(&old.boss), quoted(&new.boss)));
    changes.extend(change("seed", old.seed, new.seed));
    let boss = |level: &Level| level.layout.boss().map(|(_, spawner)| spawner);
    for (what, from, to) in
        [("spawn", before.layout.spawn(), after.layout.spawn()), ("boss", boss(before), boss(after))]
    {
        let (old_place, place) =
            (from.map(|pos| before.map.file_pos(pos)), to.map(|pos| after.map.file_pos(pos)));
        changes.extend(change(what, old_place, place).filter(|_| from.map(|pos| pos + shift) != to));
    }
    for name in rule_names([old, new]) {
        changes.extend(change(&format!("rule {name}"), old.rules.get(name), new.rules.get(name)));
    }
    changes.extend(notes::changes(&before.map, &after.map, shift));
    changes
}
