//! What play has shown about the map: the bots' verdict, recordings, and players' notes.

use authoring::project::Limits;
use authoring::words::capitalised;
use egui::{RichText, Ui};
use formats::{Pos, Rect};
use level::grid::tile_at;
use sim::bots::Persona;
use sim::recording::Note;

use crate::recordings::clock;
use crate::window::Editor;
use crate::window::actions::{Action, Overlay};
use crate::window::rehearsal::{Verdict, obstacle};
use crate::window::tab::Tab;
use crate::window::widgets::{list_row, section};

const HARDEST_LISTED: usize = 6;
const NOTES_LISTED: usize = 100;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (is_wanted, is_hosting) = (editor.settings.shows(Overlay::Difficulty), editor.is_hosting());
    let Some(tab) = editor.tabs.active_mut() else { return };
    notes(tab, ui);
    section(ui, "Bots");
    ui.horizontal(|ui| {
        for persona in Persona::ALL {
            ui.selectable_value(&mut tab.rehearsal.persona, persona, capitalised(persona.name()));
        }
        if tab.rehearsal.is_busy() || tab.filming.is_some() {
            ui.weak("playing…");
        }
    });
    match (tab.analysis().and_then(|analysis| obstacle(&analysis.level)), tab.rehearsal.verdict.clone()) {
        (Some(why), _) => _ = ui.weak(format!("{}.", capitalised(&why))),
        _ if !is_wanted => {
            _ = ui.weak("Turn on the difficulty overlay to have bots replay the map after each edit.")
        }
        (None, Some(verdict)) => summary(tab, &verdict, ui),
        (None, None) => {}
    }
    let last = tab.last_recording.clone().filter(|_| !is_hosting);
    editor.button_control(ui, Action::WatchBot);
    section(ui, "Recordings");
    if let Some(last) = last.filter(|_| ui.button("Watch the last session").clicked()) {
        editor.open_recordings(&[last]);
    }
    editor.button_control(ui, Action::OpenRecordings);
}

fn summary(tab: &mut Tab, verdict: &Verdict, ui: &mut Ui) {
    let Verdict { level, origin, tally, rooms } = verdict;
    let (time, deaths) = (clock(tally.minutes_per_run() as f32 * 60.0), tally.deaths_per_run());
    ui.label(format!(
        "Cleared {} of {} runs, in {time} with {deaths:.1} deaths on average.",
        tally.cleared(),
        tally.runs()
    ));
    let Limits { max_deaths, max_minutes } = tab.project.limits();
    for (limit, mean, unit) in
        [(max_deaths, deaths, "deaths"), (max_minutes, tally.minutes_per_run(), "minutes")]
    {
        if let Some(limit) = limit.filter(|&limit| mean > limit) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("Over the project's limit of {limit} {unit} a run."),
            );
        }
    }
    if let Some(stuck) = tally.stuck.first() {
        let text = RichText::new(format!("Stuck at {}: {}", stuck.tile, stuck.cause))
            .color(ui.visuals().warn_fg_color);
        if ui.add(egui::Button::new(text).wrap()).clicked() {
            tab.view.fly_to(Rect::new(stuck.tile, 1, 1), *origin);
        }
    }
    let mut hardest: Vec<_> = rooms.iter().filter(|(_, difficulty)| difficulty.cost >= 0.005).collect();
    hardest.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
    if !hardest.is_empty() {
        ui.weak("Health lost in a visit");
    }
    for (&room, difficulty) in hardest.into_iter().take(HARDEST_LISTED) {
        if list_row(ui, false, crate::window::analysis::title(&level.layout, room), &difficulty.text())
            .clicked()
        {
            tab.view.fly_to(level.layout.room(room).bounds(), *origin);
        }
    }
}

fn notes(tab: &mut Tab, ui: &mut Ui) {
    let recorded = tab.replay.iter().flat_map(|replay| {
        replay.reels.iter().flat_map(|reel| &reel.home().notes).map(|note| (note, replay.origin))
    });
    let live = tab.notes.iter().filter(|_| tab.replay.is_none()).map(|note| (note, Pos::ZERO));
    let notes: Vec<(&Note, Pos)> = live.chain(recorded).take(NOTES_LISTED).collect();
    if notes.is_empty() {
        return;
    }
    section(ui, "Notes from players");
    for (note, origin) in notes {
        if list_row(ui, false, &note.text, &note.author).on_hover_text(&note.text).clicked() {
            tab.view.fly_to(Rect::new(tile_at(note.pos), 1, 1), origin);
        }
    }
    if tab.replay.is_none()
        && ui.button("Clear the notes").on_hover_text("They stay in the recording").clicked()
    {
        tab.notes.clear();
    }
}
