//! The rules of progress with no shortcut: every order of play, tile by tile.

use std::collections::{HashMap, HashSet};

use formats::Pos;
use level::Level;
use level::things::{Behaviour, ThingFlags, ThingIndex};

pub(super) type State = (Pos, ThingFlags);

pub(super) struct PlainSearch {
    pub(super) start: State,
    pub(super) reachable: HashSet<State>,
    pub(super) winning: HashSet<State>,
}

impl PlainSearch {
    /// `shunned` is a barrier that is never passed.
    pub(super) fn of(level: &Level, shunned: Option<ThingIndex>) -> PlainSearch {
        let start = arrive(level, level.layout.spawn().unwrap(), ThingFlags::default());
        let mut sources: HashMap<State, Vec<State>> = HashMap::from([(start.clone(), Vec::new())]);
        let (mut waiting, mut won) = (vec![start.clone()], Vec::new());
        while let Some(state) = waiting.pop() {
            if level.layout.room_at(state.0) == level.layout.boss_room() {
                won.push(state);
                continue;
            }
            for next in moves(level, &state, shunned) {
                sources
                    .entry(next)
                    .or_insert_with_key(|next| {
                        waiting.push(next.clone());
                        Vec::new()
                    })
                    .push(state.clone());
            }
        }
        let mut winning = HashSet::new();
        while let Some(state) = won.pop() {
            if winning.insert(state.clone()) {
                won.extend(sources[&state].iter().cloned());
            }
        }
        PlainSearch { start, reachable: sources.into_keys().collect(), winning }
    }
}

fn arrive(level: &Level, tile: Pos, mut flags: ThingFlags) -> State {
    let things = level.layout.things();
    for (index, thing) in things.iter() {
        if let Behaviour::Key { on_clear, .. } | Behaviour::Switch { on_clear, .. } = thing.behaviour
            && if on_clear { level.layout.room_at(tile) == thing.room } else { tile == thing.at }
        {
            things.activate(index, &mut flags);
        }
    }
    (tile, flags)
}

fn moves(level: &Level, (tile, flags): &State, shunned: Option<ThingIndex>) -> Vec<State> {
    let (things, mut moves) = (level.layout.things(), Vec::new());
    let activated = |thing| {
        let mut flags = flags.clone();
        things.activate(thing, &mut flags);
        flags
    };
    for (index, thing) in things.iter() {
        let hangs_beside = !level.map.tile(thing.at).is_walkable() && thing.at.neighbours().contains(tile);
        match thing.behaviour {
            Behaviour::Lever { .. } if hangs_beside || thing.at == *tile => {
                moves.push((*tile, activated(index)))
            }
            Behaviour::Switch { .. } if hangs_beside => moves.push((*tile, activated(index))),
            Behaviour::Teleporter { to: Some(to) } if thing.at == *tile => {
                moves.push(arrive(level, things[to].at, flags.clone()))
            }
            _ => {}
        }
    }
    for next in tile.neighbours().into_iter().filter(|&next| level.is_ground(next)) {
        let (left, met) = (things.barrier_at(*tile), things.barrier_at(next));
        let is_against =
            |barrier: ThingIndex| things[barrier].behaviour == Behaviour::OneWay { towards: *tile - next };
        match met {
            _ if left.into_iter().chain(met).any(is_against) || met.is_some() && met == shunned => {}
            Some(lock) if !things.is_open(lock, flags) && met != left => {
                moves.extend(things.has_key_for(lock, flags).then(|| arrive(level, next, activated(lock))));
            }
            _ => moves.push(arrive(level, next, flags.clone())),
        }
    }
    moves
}
