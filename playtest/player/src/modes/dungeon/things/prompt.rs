//! The label over the player: what "use" would do, or why something close by does not give way.

use egui::{Align2, RichText};
use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::{middle_of, offset_of, tile_at};
use level::things::{Behaviour, ThingIndex};
use sim::status::DungeonStatus;
use sim::things::{exits_are_open, usable};

use super::wording::key_phrase;
use crate::canvas::Camera;
use crate::controls::Action;
use crate::hud::Hud;
use crate::palette::{BONE, GOLD};
use crate::view::PlayerView;

const HINT_TILES: f32 = 2.0;

struct Prompt {
    text: String,
    /// Whether the "use" key does what the text says.
    is_action: bool,
    /// The point that it is about, which it must not cover.
    subject: Vec2,
}

pub(in crate::modes) fn show_prompt(
    hud: &Hud<'_>,
    view: &PlayerView<'_>,
    status: &DungeonStatus,
    camera: &Camera,
) {
    let rejoin = || {
        let text = "Rejoin the party".to_owned();
        status.can_rejoin.then_some(Prompt { text, is_action: true, subject: view.frame.pos })
    };
    let Some(prompt) = action(view).or_else(rejoin).or_else(|| hint(view)) else { return };
    let top = (prompt.subject.y - 0.8).min(view.frame.pos.y - 1.4);
    let anchor = camera.to_screen(Vec2::new(prompt.subject.x, top));
    hud.plate_at("prompt", Align2::CENTER_BOTTOM, anchor, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            if prompt.is_action {
                hud.heading(ui, &hud.controls.name_of(Action::Use), 2.0, GOLD);
            }
            ui.label(RichText::new(prompt.text).color(BONE));
        });
    });
}

fn action(view: &PlayerView<'_>) -> Option<Prompt> {
    let frame = view.frame;
    let thing = &view.things()[usable(&frame.level, &frame.progress, &frame.body, view.me()?.facing)?];
    let text = match &thing.behaviour {
        Behaviour::Lever { .. } => "Pull the lever",
        Behaviour::Switch { .. } => "Press the switch",
        Behaviour::Teleporter { .. } => "Teleport",
        Behaviour::Exit { to: Some(_) } => "Take the stairs",
        Behaviour::Exit { to: None } => "Leave the dungeon",
        Behaviour::Chest { .. } => "Open the chest",
        Behaviour::Crate { .. } => "Kick the crate",
        _ => return None,
    };
    Some(Prompt { text: text.to_owned(), is_action: true, subject: middle_of(thing.at) })
}

fn hint(view: &PlayerView<'_>) -> Option<Prompt> {
    let (things, pos) = (view.things(), view.frame.pos);
    let around = Rect::new(tile_at(pos), 1, 1).grown(HINT_TILES as i32);
    let others = things.within(around).filter(|&index| !things[index].behaviour.is_barrier());
    let near = things.barriers_within(around).chain(others.map(|index| (things[index].at, index)));
    let distance = |tile: Pos| middle_of(tile).distance(pos);
    let hints = near
        .filter(|&(tile, _)| distance(tile) <= HINT_TILES)
        .filter_map(|(tile, index)| Some((tile, explanation(view, index, tile)?)));
    let (tile, text) = hints.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))?;
    Some(Prompt { text, is_action: false, subject: middle_of(tile) })
}

/// Why the thing on this tile does nothing just yet.
fn explanation(view: &PlayerView<'_>, index: ThingIndex, tile: Pos) -> Option<String> {
    let (frame, things, flags) = (view.frame, view.things(), view.flags());
    let is_past = |towards| {
        let is_in_door = things.barrier_at(tile_at(frame.pos)) == Some(index);
        let is_heading_back = view.input.heading().dot(offset_of(towards)) < 0.0;
        !is_in_door && is_heading_back && (frame.pos - middle_of(tile)).dot(offset_of(towards)) > 0.0
    };
    let text = match &things[index].behaviour {
        Behaviour::Lock { name } if !things.is_open(index, flags) => {
            let verb = if things.has_key_for(index, flags) { "Walk in to use" } else { "Locked: needs" };
            return Some(format!("{verb} {}", key_phrase(name.as_deref())));
        }
        Behaviour::Gate { .. } if !things.is_open(index, flags) => "A switch or a lever opens this gate",
        Behaviour::OneWay { towards } if is_past(*towards) => "No way back through here",
        Behaviour::Exit { .. } if !exits_are_open(&frame.level, &frame.progress) => {
            "Shut until the boss is dead"
        }
        Behaviour::Key { on_clear: true, .. } if !flags.has(index) => "Clear the room to win this key",
        Behaviour::Switch { on_clear: true, .. } if !flags.has(index) => "Clear the room to work this switch",
        _ => return None,
    };
    Some(text.to_owned())
}
