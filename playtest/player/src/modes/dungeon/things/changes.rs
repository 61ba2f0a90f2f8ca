//! Notices what has happened to things since the last frame, and marks it with effects and news.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Color32;
use formats::Rect;
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, tile_at};
use level::things::{Behaviour, ThingFlags, ThingIndex};
use sim::time::Tick;
use sim::{EntityId, Role};

use super::notices::Notices;
use super::scenery::key_color;
use super::wording::{bearing, key_phrase, reward_phrase};
use crate::effects::{Burst, Effects};
use crate::palette::{DUST, GOLD, ICE, LEAF, VIOLET, WOOD};
use crate::sound::Sound;
use crate::view::PlayerView;

/// A player who moves farther in one frame has not walked.
const JUMP_TILES: f32 = 3.0;

#[derive(Default)]
pub(in crate::modes) struct ThingWatcher {
    last: Option<LastFrame>,
}

struct LastFrame {
    level: Arc<Level>,
    started_at: Option<Tick>,
    flags: ThingFlags,
    players: BTreeMap<EntityId, Vec2>,
}

impl ThingWatcher {
    pub(in crate::modes) fn update(
        &mut self,
        view: &PlayerView<'_>,
        effects: &mut Effects,
        notices: &mut Notices,
    ) {
        let players = view.frame.entities.iter().filter(|entity| entity.role == Role::Player);
        let now = LastFrame {
            level: Arc::clone(&view.frame.level),
            started_at: view.started_at(),
            flags: view.flags().clone(),
            players: players.map(|player| (player.id, player.pos)).collect(),
        };
        // An edit renumbers the things and a new game resets them, and neither is anybody's doing.
        let is_same_game =
            |last: &LastFrame| Arc::ptr_eq(&last.level, &now.level) && last.started_at == now.started_at;
        if let Some(last) = self.last.take().filter(is_same_game) {
            if last.flags != now.flags {
                let set = now.flags.iter().filter(|&thing| !last.flags.has(thing));
                let cleared = last.flags.iter().filter(|&thing| !now.flags.has(thing));
                for thing in set.chain(cleared).filter(|&thing| view.things().get(thing).is_some()) {
                    mark_change(view, thing, effects, notices);
                }
            }
            for (id, &to) in &now.players {
                if let Some(&from) = last.players.get(id).filter(|from| from.distance(to) > JUMP_TILES) {
                    mark_teleport(view, from, to, effects);
                }
            }
        }
        self.last = Some(now);
    }
}

fn mark_change(view: &PlayerView<'_>, index: ThingIndex, effects: &mut Effects, notices: &mut Notices) {
    let (things, flags) = (view.things(), view.flags());
    let (thing, pos) = (&things[index], middle_of(things[index].at));
    let burst_along_door = |effects: &mut Effects, color: Color32, burst| {
        for tile in view.frame.level.layout.door_at(thing.at).into_iter().flat_map(|door| door.tiles()) {
            effects.burst(middle_of(tile), color, burst);
        }
    };
    if let Some(sound) = sound_of(&thing.behaviour, flags.has(index)) {
        effects.sound(pos, sound);
    }
    match &thing.behaviour {
        Behaviour::Gate { .. } => {
            let verb = if things.is_open(index, flags) { "opens" } else { "shuts" };
            notices.announce(format!("A gate {verb} {}", bearing(pos - view.frame.pos)), ICE);
            burst_along_door(effects, DUST, Burst { count: 10, speed: 1.6, seconds: 0.8, ..Burst::PUFF });
            effects.ring(pos, ICE, 2.5);
            effects.shake(0.1);
        }
        Behaviour::Lever { .. } => effects.burst(pos, ICE, Burst::SPARKS),
        _ if !flags.has(index) => {}
        Behaviour::Key { name, .. } => {
            let color = key_color(things, name.as_deref());
            notices.announce(format!("Found {}", key_phrase(name.as_deref())), color);
            effects.ring(pos, color, 1.8);
            effects.burst(pos, color, Burst::MOTES);
        }
        Behaviour::Lock { name } => {
            let color = key_color(things, name.as_deref());
            notices.announce(format!("Unlocked with {}", key_phrase(name.as_deref())), color);
            burst_along_door(effects, WOOD, Burst::SPARKS);
            burst_along_door(effects, color, Burst::MOTES);
        }
        Behaviour::Switch { .. } => effects.ring(pos, ICE, 1.4),
        Behaviour::Crate { .. } => effects.burst(pos, WOOD, Burst { count: 18, speed: 3.2, ..Burst::BLAST }),
        Behaviour::Potion { .. } => effects.ring(pos, LEAF, 1.2),
        Behaviour::Chest { gives, amount } => {
            notices.announce(format!("Found {}", reward_phrase(*gives, *amount)), GOLD);
            effects.ring(pos, GOLD, 1.8);
            effects.burst(pos, GOLD, Burst { count: 36, speed: 2.0, ..Burst::MOTES });
        }
        _ => {}
    }
}

/// A potion is heard as the healing that it does.
fn sound_of(behaviour: &Behaviour, is_set: bool) -> Option<Sound> {
    match behaviour {
        Behaviour::Gate { .. } => Some(Sound::Gate),
        Behaviour::Lever { .. } => Some(Sound::Switch),
        _ if !is_set => None,
        Behaviour::Switch { .. } => Some(Sound::Switch),
        Behaviour::Key { .. } => Some(Sound::Key),
        Behaviour::Lock { .. } => Some(Sound::Unlock),
        Behaviour::Crate { .. } => Some(Sound::Smash),
        Behaviour::Chest { .. } => Some(Sound::Treasure),
        _ => None,
    }
}

/// Marks both ends of a jump, if a teleporter made it.
fn mark_teleport(view: &PlayerView<'_>, from: Vec2, to: Vec2, effects: &mut Effects) {
    let things = view.things();
    let beside = things.within(Rect::new(tile_at(from), 1, 1).grown(2));
    let mut destinations = beside.filter_map(|thing| things.destination(thing, &view.frame.level.map));
    if destinations.any(|tile| middle_of(tile).distance(to) < JUMP_TILES) {
        for end in [from, to] {
            effects.sound(end, Sound::Teleport);
            effects.ring(end, VIOLET, 2.2);
            effects.burst(end, VIOLET, Burst::BLAST);
        }
    }
}
