//! The inspector's part about how hard a room is, why, and how hard it should be.

use std::sync::Arc;

use authoring::coordinates::{DocumentPos, Origin};
use authoring::difficulty::RoomDifficulty;
use authoring::editing::{DetailEdit, RoomKey};
use authoring::open_map::OpenMap;
use authoring::words::{capitalised, causes, counted};
use egui::{DragValue, Ui};
use formats::DifficultyTarget;

use crate::window::actions::play;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::section;

/// For a room that has no figure to start from.
const FIRST_TARGET: f32 = 0.3;

/// `place` is a tile of the room.
pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap, key: RoomKey, place: DocumentPos) {
    section(ui, "Difficulty");
    let rated = map.bots.difficulties().and_then(|figures| Some((figures.at(place)?, figures.origin)));
    let estimate = rated.and_then(|(difficulty, _)| difficulty.estimate());
    ui.horizontal(|ui| target_form(cx, ui, map, key, estimate.map_or(FIRST_TARGET, |it| it.mean)));
    if let Some((difficulty, origin)) = rated {
        findings(cx, ui, difficulty, origin);
    }
    if let Some(people) = map.recorded_people.figures().and_then(|figures| figures.at(place)) {
        ui.label(format!("For people, {}", people.text()));
    }
}

fn target_form(cx: &Context, ui: &mut Ui, map: &OpenMap, key: RoomKey, suggested: f32) {
    let set = |health_bars: Option<f64>| {
        cx.send(MapCommand::Type(DetailEdit::Target(key, health_bars.map(DifficultyTarget::rounded))));
    };
    let target = map.bench.room_details(key).and_then(|room| room.target);
    let mut has_one = target.is_some();
    if ui.checkbox(&mut has_one, "Target").on_hover_text("The health that a visit should cost").changed() {
        set(has_one.then_some(suggested.into()));
    }
    let Some(mut percent) = target.map(|target| target.health_bars() * 100.0) else { return };
    let field = DragValue::new(&mut percent).range(0.0..=DifficultyTarget::MAX * 100.0).max_decimals(0);
    if ui.add(field.speed(0.5).suffix("%")).accessible_name("Target in percent").changed() {
        set(Some(percent / 100.0));
    }
    cx.control(ui, play::BALANCE, |ui| ui.button("Balance"));
}

fn findings(cx: &Context, ui: &mut Ui, difficulty: &RoomDifficulty, origin: Origin) {
    let RoomDifficulty { trial, rating, .. } = difficulty;
    let Some(figure) = difficulty.text() else { return };
    ui.label(format!("Damage {figure} in {}", counted(rating.runs() as usize, "run"))).on_hover_text(
        "The health that a bot loses here, with its 95% interval. Bots are not calibrated against people",
    );
    let harms = rating.harms();
    if !harms.is_empty() {
        ui.weak(capitalised(&causes(&harms, &trial.level().rules))).on_hover_text(
            "The warm patches on the map show where. Automatic enemies are drawn anew for each run",
        );
    }
    if rating.stuck_runs() > 0 {
        let runs = counted(rating.stuck_runs() as usize, "run");
        ui.colored_label(ui.visuals().warn_fg_color, format!("Bots got stuck in {runs}."));
    }
    ui.horizontal(|ui| {
        ui.label("Watch");
        for (label, run) in [("A typical run", rating.typical_run()), ("The worst", rating.worst_run())] {
            if let Some(run) = run
                && ui.button(label).clicked()
            {
                cx.send(MapCommand::FlyTo(
                    origin.document_rect(trial.level().map.bounds().shifted(trial.corner())),
                ));
                cx.send(MapCommand::WatchRun { trial: Arc::clone(trial), run, origin });
            }
        }
    });
}
