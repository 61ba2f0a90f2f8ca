//! The order in which a map opens up, as a designer thinks of it: zones, and the barriers between them.

use std::collections::{BTreeMap, BTreeSet};

use formats::Pos;

use super::graph::{Direction, Edge, Graph};
use super::pieces::Role;
use super::places::{PlaceId, Places};
use super::quest::Quest;
use super::search::way_to_goal;
use super::state::State;
use crate::layout::{Layout, RoomId};
use crate::things::ThingIndex;

/// Whether every way to the goal passes a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Needed,
    Optional,
    /// The goal cannot be reached, or the search ran out of its budget.
    Unknown,
}

/// The ground between barriers.
#[derive(Clone, Debug, Default)]
pub struct Zone {
    /// How many rounds of keys, switches and levers come before it. None if it never opens.
    pub stage: Option<u32>,
    pub tile: Pos,
    pub rooms: Vec<RoomId>,
    /// The keys, switches and levers in it.
    pub openers: Vec<ThingIndex>,
    pub has_start: bool,
    pub has_goal: bool,
}

/// A barrier or a teleporter between two zones, by their indices. A two-way one leads from the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub thing: ThingIndex,
    pub from: usize,
    pub to: usize,
    pub is_one_way: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Progression {
    pub zones: Vec<Zone>,
    pub passages: Vec<Passage>,
    /// Of each lock and gate that holds for a door.
    pub needs: BTreeMap<ThingIndex, Need>,
    /// Of each room that ever opens.
    pub stages: BTreeMap<RoomId, u32>,
}

pub(super) fn progression(start: &State, places: &Places, layout: &Layout, quest: &Quest) -> Progression {
    let (graph, stages) = (quest.graph, stages(start, quest));
    let mut zone_of_area = BTreeMap::new();
    let mut progression = Progression { needs: needs(start, quest), ..Progression::default() };
    let in_play = quest.graph.flood([start.place], Direction::Forwards, quest.budget, |_| true);
    let mut zone_of = vec![None; graph.places.len()];
    for &id in &in_play.members {
        let (place, tile) = (&graph[id], places.first_tiles[id.index()]);
        let Some(area) = places.areas.at(tile) else { continue };
        let index = *zone_of_area.entry(area).or_insert_with(|| {
            progression.zones.push(Zone { tile, ..Zone::default() });
            progression.zones.len() - 1
        });
        zone_of[id.index()] = Some(index);
        let zone = &mut progression.zones[index];
        zone.stage = zone.stage.into_iter().chain(stages[id.index()]).min();
        zone.openers.extend(place.fires.iter().chain(&place.usable).map(|&piece| graph[piece].thing));
        zone.has_start |= id == start.place;
        zone.has_goal |= quest.is_goal(id);
    }
    for (room, _) in layout.rooms() {
        let parts: BTreeSet<_> = layout.strips_of(room).flat_map(|strip| places.along(strip)).collect();
        progression
            .stages
            .extend(parts.iter().filter_map(|part| stages[part.index()]).min().map(|stage| (room, stage)));
        for zone in parts.iter().filter_map(|part| zone_of[part.index()]).collect::<BTreeSet<_>>() {
            progression.zones[zone].rooms.push(room);
        }
    }
    for zone in &mut progression.zones {
        zone.openers.sort_unstable();
        zone.openers.dedup();
    }
    progression.passages = passages(graph, &zone_of);
    progression
}

/// The stage at which each place first opens. A stage opens every barrier that what has been found so far could
/// open; small keys count only while more have been found than locks have been opened.
fn stages(start: &State, quest: &Quest) -> Vec<Option<u32>> {
    let (graph, mut state) = (quest.graph, start.clone());
    let mut stages = vec![None; graph.places.len()];
    for stage in (0..).take_while(|_| quest.budget.check().is_ok()) {
        let reached = quest.flood([start.place], |edge| edge.needs.is_none_or(|barrier| state.has(barrier)));
        let before = state.clone();
        for &place in &reached.members {
            stages[place.index()].get_or_insert(stage);
            for &piece in graph[place].fires.iter().chain(&graph[place].usable) {
                match graph[piece].role {
                    Role::Lever => graph[piece].targets.iter().for_each(|&gate| state.set(gate)),
                    _ => graph.fire(piece, &mut state),
                }
            }
        }
        let edges = reached
            .members
            .iter()
            .flat_map(|&place| graph.edges_from(place))
            .filter(|(_, edge)| quest.allows(edge));
        let affordable: Vec<&Edge> =
            edges.map(|(_, edge)| edge).filter(|edge| graph.can_take(edge, &state)).collect();
        // Any one of them could be the first to be opened, but they cannot all be paid for twice.
        let paid_for = affordable.iter().filter_map(|edge| edge.needs).any(|lock| !state.has(lock));
        affordable.iter().filter_map(|edge| edge.needs).for_each(|lock| state.set(lock));
        state.small_keys -= u32::from(paid_for);
        if state == before {
            break;
        }
    }
    stages
}

fn needs(start: &State, quest: &Quest) -> BTreeMap<ThingIndex, Need> {
    let is_winnable = matches!(way_to_goal(start, quest), Ok(Some(_)));
    let barriers: BTreeSet<_> = quest.graph.edges.iter().filter_map(|edge| edge.needs).collect();
    let need = |thing: ThingIndex| match is_winnable
        .then(|| way_to_goal(start, &Quest { shunned: Some(thing), ..*quest }))
    {
        Some(Ok(Some(_))) => Need::Optional,
        Some(Ok(None)) => Need::Needed,
        Some(Err(_)) | None => Need::Unknown,
    };
    barriers.into_iter().map(|barrier| quest.graph[barrier].thing).map(|thing| (thing, need(thing))).collect()
}

fn passages(graph: &Graph, zone_of: &[Option<usize>]) -> Vec<Passage> {
    let zone = |place: PlaceId| zone_of[place.index()];
    // For each barrier, the zones that lead into its door and those that its door leads to.
    let mut sides: BTreeMap<ThingIndex, (bool, [BTreeSet<usize>; 2])> = BTreeMap::new();
    let mut passages = Vec::new();
    for edge in &graph.edges {
        if let Some(thing) = edge.teleporter {
            let ends = zone(edge.from).zip(zone(edge.to)).filter(|(from, to)| from != to);
            passages.extend(ends.map(|(from, to)| Passage { thing, from, to, is_one_way: true }));
            continue;
        }
        for (side, door, outside) in [(0, &graph[edge.to], edge.from), (1, &graph[edge.from], edge.to)] {
            if let Some((barrier, zone)) = door.barrier.zip(zone(outside)) {
                sides.entry(barrier).or_insert_with(|| (door.is_one_way, Default::default())).1[side]
                    .insert(zone);
            }
        }
    }
    for (thing, (is_one_way, [before, after])) in sides {
        let Some(&from) = before.first() else { continue };
        passages.extend(after.into_iter().filter(|&to| to != from).map(|to| Passage {
            thing,
            from,
            to,
            is_one_way,
        }));
    }
    passages
}
