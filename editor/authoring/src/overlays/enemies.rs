//! What a game in the map's mode puts on it, placed by the game's own code.

use art::icon_cell;
use level::grid::middle_of;
use level::things::{Behaviour, Thing};
use sim::combat::wave;
use sim::{Entity, PlayerId};

use super::extent::Medium;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use super::{links, play};
use crate::analysis::Extras;
use crate::drawing::Drawing;

pub(super) const OVERLAY: Overlay = Overlay {
    name: "enemies",
    in_pictures: Some("Enemies, food and opponents, where they will stand in the map's mode"),
    in_window: Some(WindowSwitch {
        action: "show-enemies",
        label: "Enemies",
        keys: "Ctrl+6",
        hint: "Where enemies, food and opponents will stand, for the chosen seed and mode",
        icon: include_str!("../../../../assets/icons/enemies.svg"),
        is_on_at_first: true,
    }),
    needs: Extras { start_preview: true, ..Extras::NONE },
    draw,
};

const MAX_RANGES: usize = 400;
/// With fewer points a tile, a label covers most of its room, and enemies on top would make it unreadable. They show
/// through it, and it fades under the pointer.
const LEAST_POINTS_OVER_LABELS: f32 = 9.0;

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    if input.flags.is_some() {
        return;
    }
    let (analysis, extent) = (input.analysis, input.extent);
    // Where there are chambers, players arrive at the spawn, and it and the boss are marked already.
    if !input.has_fights() {
        play::entities(&analysis.start_preview.entities, &analysis.level.rules, |_| None, extent, drawing);
        for (number, &pos) in (1..).zip(&analysis.start_preview.arrivals) {
            let (entity, name) = (Entity { pos, ..Entity::default() }, format!("Player {number}"));
            play::player(&entity, PlayerId(number), Some(name), extent, drawing);
        }
    } else if extent.tiles_per_pixel() == 1 {
        let first_waves =
            input.rooms.iter().flat_map(|&(room, _)| wave(&analysis.level, room, analysis.seed, 0));
        let things = input.layout().things();
        let is_enemy = |thing| matches!(things[thing].behaviour, Behaviour::Enemy { .. });
        // Placed enemies are drawn with the other objects. In the window, all their ranges would hide the map.
        let has_range = |thing: &&Thing| {
            extent.medium == Medium::Picture
                || thing.room.is_some_and(|room| input.inspected_room == Some(room))
        };
        for thing in things.within(extent.area).map(|thing| &things[thing]).filter(has_range).take(MAX_RANGES)
        {
            drawing.ground.extend(links::ranges(thing, &analysis.level, 0.4));
        }
        let in_view = first_waves
            .filter(|enemy| extent.area.contains(enemy.tile) && !things.at(enemy.tile).any(is_enemy));
        let figures = in_view.take(extent.limit(600, 20_000)).map(|enemy| {
            let icon = icon_cell(&analysis.level.kit, analysis.level.rules.species[enemy.species].sprite());
            play::tinted_figure(icon, middle_of(enemy.tile), extent)
        });
        if extent.medium == Medium::Window && extent.points_per_tile < LEAST_POINTS_OVER_LABELS {
            drawing.ground.extend(figures);
        } else {
            drawing.add_figures(figures);
        }
    }
}
