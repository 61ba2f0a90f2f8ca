//! The boss room is sealed off.

use std::collections::VecDeque;

use formats::{Map, Patch, Pos, Tile};
use level::layout::Layout;

use super::leak;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "boss-unreachable",
    severity: Severity::Error,
    applies: |needs| needs.boss,
    summary: "Players cannot walk from the spawn to the boss room.",
    explanation: "\
The map cannot be won. Players fit through a one-tile gap but never through a diagonal one, so look for
rooms that meet only at a corner.

The problem points at the gap where it is thinnest: the fewest solid tiles that part the players from the
boss. The editor offers to open it with a door.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let gap = thinnest_gap(subject.map, subject.layout);
    let (Some(&first), Some((room, _))) = (gap.first(), subject.layout.boss()) else { return Vec::new() };
    let (room, thickness) = (room_title(subject.layout, room), counted(gap.len(), "tile"));
    let first = subject.place(first);
    let message = format!("players cannot reach {room}; the gap is thinnest at {first}, {thickness} thick");
    let finding = Finding::new(message).at(gap).label("the way is blocked here");
    vec![finding.help("join the rooms with a door or a corridor").fix(Fix::offered("Open the gap", open))]
}

/// The fewest solid tiles that part the reachable ones from the boss room, from the players' side on.
fn thinnest_gap(map: &Map, layout: &Layout) -> Vec<Pos> {
    const UNSEEN: u8 = 0;
    const START: u8 = 5;
    let Some((room, _)) = layout.boss().filter(|&(room, _)| !layout.is_reachable(room)) else {
        return Vec::new();
    };
    let (bounds, start) = (map.bounds(), layout.central_tile(room));
    let index = |pos: Pos| (pos.x * bounds.max.y + pos.y) as usize;
    // For each tile, which of its neighbours it was reached from, counted from 1.
    let mut came_from = vec![UNSEEN; (map.width() * map.height()) as usize];
    came_from[index(start)] = START;
    // Walking is free, so all that can be walked to is searched before digging one tile further.
    let (mut walking, mut digging) = (VecDeque::from([start]), VecDeque::new());
    while let Some(pos) = walking.pop_front() {
        if layout.reachable().contains(pos) {
            let back = |pos: &Pos| pos.neighbours().get(usize::from(came_from[index(*pos)]) - 1).copied();
            return std::iter::successors(Some(pos), back)
                .filter(|&pos| !map.tile(pos).is_walkable())
                .collect();
        }
        for (next, way_back) in pos.neighbours().into_iter().zip([4, 3, 2, 1]) {
            if bounds.contains(next) && came_from[index(next)] == UNSEEN {
                came_from[index(next)] = way_back;
                if map.tile(next).is_walkable() { &mut walking } else { &mut digging }.push_back(next);
            }
        }
        if walking.is_empty() {
            std::mem::swap(&mut walking, &mut digging);
        }
    }
    Vec::new()
}

/// Digs a walled passage, with a door wherever it meets a room so that no two rooms become one.
fn open(map: &Map, layout: &Layout) -> Option<Patch> {
    let gap = thinnest_gap(map, layout);
    let dug = gap.iter().map(|&pos| {
        let meets_room = pos.neighbours().into_iter().any(|beside| map.tile(beside).is_walkable());
        (pos, if meets_room { Tile::Door } else { Tile::Floor })
    });
    Some(Patch::set_tiles(map, leak::walls_beside(map, gap.iter().copied()).chain(dug)))
}
