//! Cutting the ground into places: sets of tiles between which a player can walk, both ways, to no effect.
//!
//! Most of a map falls into a few large places. What stands apart is each barred door, each tile that fires a
//! key or a switch, each room that does so when it is clear, and the boss's room. A one-way door is cut into
//! its rows, since a player can cross it sideways but not backwards.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Map, Pos, Rect, Tile};

use crate::grid::{Connectivity, Mask, Regions};
use crate::layout::Layout;
use crate::things::Behaviour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlaceId(pub(super) u32);

impl PlaceId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(super) struct Places {
    /// Plain ground, the rooms that stand apart, and the doors of locks and gates; each with its first place.
    layers: Vec<(Regions, u32)>,
    /// The places that are listed tile by tile.
    small: BTreeMap<Pos, PlaceId>,
    /// The first tile of each place.
    pub(super) first_tiles: Vec<Pos>,
    /// The ground between barriers.
    pub(super) areas: Regions,
}

/// Whether stepping on its tile fires it.
pub(super) fn fires_when_stepped_on(behaviour: &Behaviour) -> bool {
    matches!(behaviour, Behaviour::Key { on_clear: false, .. } | Behaviour::Switch { on_clear: false, .. })
}

impl Places {
    pub(super) fn of(map: &Map, layout: &Layout) -> Places {
        let things = layout.things();
        let mask_of = |areas: &mut dyn Iterator<Item = Rect>| {
            let mut mask = Mask::empty(map.width(), map.height());
            areas.for_each(|area| mask.insert(area));
            mask
        };
        let walkable = Mask::of(map, Tile::is_walkable);
        let ground = things.pits().map(|pits| walkable.without(pits)).unwrap_or(walkable);
        let barred =
            mask_of(&mut things.barriers_within(map.bounds()).map(|(tile, _)| Rect::new(tile, 1, 1)));
        let unbarred = ground.without(&barred);

        let clearing = things.iter().filter(|(_, thing)| thing.behaviour.fires_on_clear());
        let rooms_apart: BTreeSet<_> =
            clearing.filter_map(|(_, thing)| thing.room).chain(layout.boss_room()).collect();
        let floor_apart = mask_of(&mut rooms_apart.iter().flat_map(|&room| layout.strips_of(room)));

        let mut places = Places {
            layers: Vec::new(),
            small: BTreeMap::new(),
            first_tiles: Vec::new(),
            areas: regions(&unbarred),
        };
        places.add_small_places(map, layout);
        let listed = mask_of(&mut places.small.keys().map(|&tile| Rect::new(tile, 1, 1)));
        let plain = unbarred.without(&floor_apart);
        for layer in [&plain, &unbarred.without(&plain), &ground.without(&unbarred)] {
            places.add_layer(regions(&layer.without(&listed)), map.bounds());
        }
        places
    }

    fn add_small_places(&mut self, map: &Map, layout: &Layout) {
        let things = layout.things();
        let triggers = things.iter().filter(|(_, thing)| fires_when_stepped_on(&thing.behaviour));
        let triggers: BTreeSet<Pos> = triggers.map(|(_, thing)| thing.at).collect();
        for &tile in triggers.iter().filter(|&&tile| things.is_ground(tile, map)) {
            self.add_small_place(tile);
        }
        for (tile, barrier) in things.barriers_within(map.bounds()) {
            let Behaviour::OneWay { towards } = things[barrier].behaviour else { continue };
            if things.is_ground(tile, map) && !triggers.contains(&tile) {
                // Tiles come in scan order, so this one of the same row has been seen.
                let beside = tile - Pos::new(towards.y.abs(), towards.x.abs());
                match self.small.get(&beside).filter(|_| !triggers.contains(&beside)) {
                    Some(&row) => _ = self.small.insert(tile, row),
                    None => self.add_small_place(tile),
                }
            }
        }
    }

    fn add_small_place(&mut self, tile: Pos) {
        self.small.insert(tile, PlaceId(self.first_tiles.len() as u32));
        self.first_tiles.push(tile);
    }

    fn add_layer(&mut self, regions: Regions, bounds: Rect) {
        let first = self.first_tiles.len() as u32;
        for (strip, region) in regions.strips(bounds) {
            if (first + region) as usize == self.first_tiles.len() {
                self.first_tiles.push(strip.min);
            }
        }
        self.layers.push((regions, first));
    }

    pub(super) fn at(&self, tile: Pos) -> Option<PlaceId> {
        let in_layer =
            self.layers.iter().find_map(|(regions, first)| Some(PlaceId(first + regions.at(tile)?)));
        in_layer.or_else(|| self.small.get(&tile).copied())
    }

    /// The places that have a tile in a rectangle one tile wide.
    pub(super) fn along(&self, strip: Rect) -> impl Iterator<Item = PlaceId> {
        let in_layers = self.layers.iter().flat_map(move |(regions, first)| {
            regions.strips(strip).map(move |(_, region)| PlaceId(first + region))
        });
        in_layers
            .chain(self.small.range(strip.min..Pos::new(strip.min.x, strip.max.y)).map(|(_, &place)| place))
    }

    /// Each pair of places that touch, both ways round, with the step from the first to the second.
    pub(super) fn contacts(&self, bounds: Rect) -> BTreeSet<(PlaceId, PlaceId, Pos)> {
        // Two plain places never touch, so every contact is found from the others.
        let apart = self.layers[1..].iter().flat_map(|(regions, first)| {
            regions.strips(bounds).map(move |(strip, region)| (strip, PlaceId(first + region)))
        });
        let small = self.small.iter().map(|(&tile, &place)| (Rect::new(tile, 1, 1), place));
        let mut contacts = BTreeSet::new();
        for (strip, place) in apart.chain(small) {
            for step in Pos::ZERO.neighbours() {
                for other in self.along(strip.shifted(step)).filter(|&other| other != place) {
                    contacts.extend([(place, other, step), (other, place, -step)]);
                }
            }
        }
        contacts
    }
}

fn regions(mask: &Mask) -> Regions {
    Regions::of(mask, Connectivity::Sides)
}
