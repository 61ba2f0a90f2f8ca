//! The things that a dungeon attends to in every tick, indexed so that the rest cost nothing.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Pos, Rect};
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, tile_at};
use level::things::{Behaviour, ThingIndex};

const CELL_SIDE: f32 = 16.0;

#[derive(Default)]
pub(super) struct ThingLookup {
    turrets_by_cell: BTreeMap<Pos, Vec<ThingIndex>>,
    has_exits: bool,
    has_areas: bool,
}

fn cell(point: Vec2) -> Pos {
    tile_at(point / CELL_SIDE)
}

impl ThingLookup {
    pub(super) fn of(level: &Level) -> ThingLookup {
        let mut lookup = ThingLookup::default();
        for (index, thing) in level.layout.things().iter() {
            match thing.behaviour {
                Behaviour::Turret { .. } => {
                    lookup.turrets_by_cell.entry(cell(middle_of(thing.at))).or_default().push(index);
                }
                Behaviour::Exit { .. } => lookup.has_exits = true,
                Behaviour::Lock { .. }
                | Behaviour::Gate { .. }
                | Behaviour::OneWay { .. }
                | Behaviour::Teleporter { .. } => lookup.has_areas = true,
                _ => {}
            }
        }
        lookup
    }

    pub(super) fn has_turrets(&self) -> bool {
        !self.turrets_by_cell.is_empty()
    }

    pub(super) fn has_exits(&self) -> bool {
        self.has_exits
    }

    /// Whether barriers or teleporters divide the map.
    pub(super) fn has_areas(&self) -> bool {
        self.has_areas
    }

    /// Every turret within `reach` of any of the points, and some that are a little farther, each once.
    pub(super) fn turrets_around(&self, points: &[Vec2], reach: f32) -> impl Iterator<Item = ThingIndex> {
        let around = |&point: &Vec2| Rect::spanning(cell(point - reach), cell(point + reach)).positions();
        let cells: BTreeSet<_> =
            points.iter().flat_map(around).filter(|cell| self.turrets_by_cell.contains_key(cell)).collect();
        cells.into_iter().flat_map(|cell| &self.turrets_by_cell[&cell]).copied()
    }
}
