//! What rounds of bots have shown about an arena or a duel.

use authoring::contest::Fairness;
use authoring::difficulty::ContestRuns;
use authoring::words::{capitalised, counted};
use egui::Ui;
use formats::{Pos, Rect};

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::list_row;

const PATCHES_LISTED: usize = 4;
/// The tiles on each side of a place that a click brings into view.
const SURROUNDINGS: i32 = 10;

pub(super) fn show(cx: &Context, ui: &mut Ui, ContestRuns { contest, origin }: &ContestRuns) {
    let place_row = |ui: &mut Ui, name: String, detail: &str, tile: Pos| {
        if list_row(ui, false, name, detail).clicked() {
            cx.send(MapCommand::FlyTo(origin.document_rect(Rect::new(tile, 1, 1).grown(SURROUNDINGS))));
        }
    };
    for finding in contest.findings() {
        ui.label(format!("{}.", capitalised(&finding)));
    }
    ui.weak(format!("From {}.", contest.settings()));
    let mut unfair = contest.spawns.iter().filter(|spawn| spawn.fairness != Fairness::Fair).peekable();
    if unfair.peek().is_some() {
        ui.weak("Chance of leading a rival, where 50% is fair");
    }
    for spawn in unfair {
        place_row(ui, spawn.name.clone(), &spawn.chance_in_words(), spawn.tile);
    }
    for patch in contest.unused.iter().flat_map(|unused| &unused.patches).take(PATCHES_LISTED) {
        let name = format!("Unused at {}", contest.level.map.place(patch.middle));
        place_row(ui, name, &counted(patch.tiles.len(), "tile"), patch.middle);
    }
}
