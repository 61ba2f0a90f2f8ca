//! A spawn in a room's top left corner, where the original game can start a player inside the wall.

use formats::{Map, Patch, Pos, Tile};
use level::grid::Distances;
use level::layout::Layout;

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "original-spawn",
    severity: Severity::Error,
    applies: |_| true,
    summary: "With `--game original`: the spawn has solid tiles both to its left and above it.",
    explanation: "\
The published Infinite Doppelganger starts players on the spawn's top left corner, where rounding can leave
them stuck in the wall. `validate --game original --fix` moves the spawn inwards, within its room.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, .. } = subject;
    let Some(spawn) = layout.spawn().filter(|&spawn| is_cornered(map, spawn)) else { return Vec::new() };
    let message = format!(
        "the spawn at {} is in a corner, where the original game can start players inside the wall",
        subject.place(spawn)
    );
    let finding =
        Finding::new(message).at([spawn]).label("solid to the left and above").help("move it inwards");
    if move_inwards(map, layout).is_none() {
        return vec![finding];
    }
    vec![finding.fix(Fix::offered("Move the spawn inwards", move_inwards).safe())]
}

fn is_solid(map: &Map, pos: Pos) -> bool {
    matches!(map.tile(pos), Tile::Wall | Tile::Reserved | Tile::InnerWall)
}

fn is_cornered(map: &Map, pos: Pos) -> bool {
    is_solid(map, pos - Pos::new(1, 0)) && is_solid(map, pos - Pos::new(0, 1))
}

/// Swaps the spawn with the nearest floor of its room that is in the open, where it parts no floor from the
/// rest; in a room too narrow for that, with the nearest that is not in such a corner.
fn move_inwards(map: &Map, layout: &Layout) -> Option<Patch> {
    let (spawn, room) = (layout.spawn().filter(|&spawn| is_cornered(map, spawn))?, layout.start_room()?);
    let is_in_room = |pos: Pos| layout.room_at(pos) == Some(room);
    // The room's details must stay on its floor.
    let is_free = |pos: Pos| is_in_room(pos) && !map.details().rooms.contains_key(&pos);
    let nearest = |is_wanted: &dyn Fn(Pos) -> bool| {
        let passes = |pos: Pos| pos == spawn || is_in_room(pos);
        Distances::until(map.bounds(), [spawn], passes, |pos, _| is_free(pos) && is_wanted(pos)).1
    };
    let is_in_the_open =
        |pos: Pos| pos.surroundings().into_iter().all(|beside| beside == spawn || is_in_room(beside));
    let place = nearest(&is_in_the_open).or_else(|| nearest(&|pos| !is_cornered(map, pos)))?;
    Some(Patch::set_tiles(map, [(spawn, Tile::Floor), (place, Tile::Spawn)]))
}
