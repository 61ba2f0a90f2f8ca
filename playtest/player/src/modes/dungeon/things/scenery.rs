//! Paints the things that are in view.

use std::collections::BTreeMap;

use art::{Cell, Color, Sprite, is_used, key_look, own_icon, thing_cells};
use egui::Color32;
use formats::Pos;
use glam::Vec2;
use level::grid::middle_of;
use level::things::{Behaviour, Rhythm, ThingIndex, Things};
use sim::things::{exits_are_open, spikes_at};
use sim::time::ticks;

use crate::brush::WorldBrush;
use crate::canvas::{PlacedSprite, color32};
use crate::effects::{Burst, Effects};
use crate::palette::{BLOOD, BONE, GOLD, VIOLET};
use crate::view::PlayerView;

const GATE_SECONDS: f32 = 0.45;
/// How long spikes show their tips before they rise.
const SPIKE_WARNING_SECONDS: f32 = 0.35;

#[derive(Default)]
pub(in crate::modes) struct Scenery {
    /// How far each gate in view has risen, from 0 to 1.
    gates: BTreeMap<ThingIndex, f32>,
}

impl Scenery {
    pub(in crate::modes) fn show(
        &mut self,
        brush: &WorldBrush<'_>,
        view: &PlayerView<'_>,
        effects: &mut Effects,
    ) {
        let things = view.things();
        // Glows reach the screen from just outside it.
        let area = brush.camera.visible().grown(2);
        let (ground, standing): (Vec<_>, Vec<_>) = things
            .within(area)
            .partition(|&index| matches!(things[index].behaviour, Behaviour::Pit | Behaviour::Spikes { .. }));
        for index in ground {
            paint_thing(brush, view, index, effects);
        }
        let earlier = std::mem::take(&mut self.gates);
        for (tile, index) in things.barriers_within(area) {
            if let Some(cells) = animated_icon(brush, view, index) {
                paint_cells(brush, &cells, middle_of(tile), 1.0);
            } else if matches!(things[index].behaviour, Behaviour::Gate { .. }) {
                let risen = gate_height(view, index, earlier.get(&index).copied());
                self.gates.insert(index, risen);
                paint_gate(brush, tile, risen);
            } else {
                paint_cells(
                    brush,
                    &thing_cells(&view.frame.level.kit, things, index, view.flags()),
                    middle_of(tile),
                    1.0,
                );
            }
        }
        for index in standing {
            paint_thing(brush, view, index, effects);
        }
    }
}

fn gate_height(view: &PlayerView<'_>, gate: ThingIndex, before: Option<f32>) -> f32 {
    let target = f32::from(view.things().is_open(gate, view.flags()));
    let step = view.seconds / GATE_SECONDS;
    before.map_or(target, |before| before + (target - before).clamp(-step, step))
}

fn paint_gate(brush: &WorldBrush<'_>, tile: Pos, risen: f32) {
    let is_moving = risen > 0.0 && risen < 1.0;
    let rattle = if is_moving { (brush.time * 70.0).sin() * 0.04 } else { 0.0 };
    let frame = Sprite::Gate.frame((risen * 2.0).round() as u32);
    brush.paint(brush.place(frame, middle_of(tile) + Vec2::X * rattle));
}

fn paint_thing(brush: &WorldBrush<'_>, view: &PlayerView<'_>, index: ThingIndex, effects: &mut Effects) {
    let (things, flags) = (view.things(), view.flags());
    let pos = middle_of(things[index].at);
    let own = animated_icon(brush, view, index);
    let cells = || own.clone().unwrap_or_else(|| thing_cells(&view.frame.level.kit, things, index, flags));
    let paint = |built_in| match &own {
        Some(cells) => paint_cells(brush, cells, pos, 1.0),
        None => brush.paint(brush.place(built_in, pos)),
    };
    let mut shine = |color, radius| {
        brush.glow(pos, radius, color, 0.26 + 0.05 * (brush.time * 3.0).sin());
        if effects.chance(3.0, view.seconds) {
            effects.burst(pos, color, Burst { count: 1, size: 0.14, ..Burst::MOTES });
        }
    };
    match &things[index].behaviour {
        // Barriers go by their doors, and enemies are entities.
        Behaviour::Lock { .. }
        | Behaviour::Gate { .. }
        | Behaviour::OneWay { .. }
        | Behaviour::Enemy { .. } => {}
        // With no icon it is only a mark for another game.
        Behaviour::Unknown if own.is_none() => {}
        Behaviour::Key { name, on_clear } if !flags.has(index) => {
            shine(key_color(things, name.as_deref()), 1.5);
            brush.shadow(pos, 0.3);
            let hover = Vec2::Y * (0.08 * (brush.time * 3.0).sin() - 0.25);
            // One that must be fought for is a ghost of itself.
            let opacity = if *on_clear { 0.55 } else { 1.0 };
            paint_cells(brush, &cells(), pos + hover, opacity);
        }
        Behaviour::Teleporter { .. } if things.destination(index, &view.frame.level.map).is_some() => {
            shine(VIOLET, 1.7);
            paint(Sprite::Teleporter.frame((brush.time * 8.0) as u32));
        }
        Behaviour::Exit { .. } if exits_are_open(&view.frame.level, &view.frame.progress) => {
            paint(Sprite::Exit.frame(0));
            shine(GOLD, 2.4);
        }
        Behaviour::Exit { .. } => paint(Sprite::Exit.frame(1)),
        Behaviour::Spikes { rhythm, .. } => {
            let frame = spikes_frame(view, *rhythm);
            paint(Sprite::Spikes.frame(frame));
            if frame == 0 {
                brush.glow(pos, 0.9, BLOOD, 0.2);
            }
        }
        _ => paint_cells(brush, &cells(), pos, 1.0),
    }
}

/// None unless its kind has an icon of its own. Spikes count as used while they are down, and an exit while
/// it is shut.
fn animated_icon(
    brush: &WorldBrush<'_>,
    view: &PlayerView<'_>,
    index: ThingIndex,
) -> Option<Vec<(Cell, Color)>> {
    let (level, things) = (&view.frame.level, view.things());
    let is_used = match things[index].behaviour {
        Behaviour::Spikes { rhythm, .. } => spikes_frame(view, rhythm) != 0,
        Behaviour::Exit { .. } => !exits_are_open(level, &view.frame.progress),
        _ => is_used(things, index, view.flags()),
    };
    own_icon(&level.kit, things, index, is_used, brush.time)
}

fn spikes_frame(view: &PlayerView<'_>, rhythm: Rhythm) -> u32 {
    // A step taken now reaches the server a round trip after the tick that is shown.
    let tick = view.frame.tick + ticks(view.frame.net.ping.as_secs_f32());
    let spikes = spikes_at(rhythm, tick, &view.frame.level.rules);
    match spikes.changes_in {
        _ if spikes.is_up => 0,
        Some(left) if left <= ticks(SPIKE_WARNING_SECONDS) => 1,
        _ => 2,
    }
}

fn paint_cells(brush: &WorldBrush<'_>, cells: &[(Cell, Color)], pos: Vec2, opacity: f32) {
    for &(cell, tint) in cells {
        brush.paint(PlacedSprite { tint: color32(tint).gamma_multiply(opacity), ..brush.place(cell, pos) });
    }
}

pub(super) fn key_color(things: &Things, name: Option<&str>) -> Color32 {
    name.map_or(BONE, |name| color32(key_look(things, name).color))
}
