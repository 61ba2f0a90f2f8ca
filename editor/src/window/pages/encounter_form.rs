//! A room's enemies by species, and the choice of the boss.

use authoring::editing::DetailEdit;
use egui::{DragValue, Event, Grid, Key, Label, Response, RichText, ScrollArea, Ui};
use formats::Encounter;
use level::Rules;
use level::kit::enemies::Species;

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::species_picker::{pick_species, species_icon, species_label};

const MAX_OF_A_KIND: u16 = 999;
/// With more species in the kit, only those in the room have a row.
const MOST_ALWAYS_SHOWN: usize = 8;
/// Leaves room for the list of rooms.
const MAX_HEIGHT: f32 = 250.0;
const LABEL_WIDTH: f32 = 92.0;

/// Returns the encounter if the user has set any of it, even to what it was.
pub(super) fn encounter_form(
    cx: &Context,
    ui: &mut Ui,
    rules: &Rules,
    shown: Encounter,
) -> Option<Encounter> {
    let (names, mut edited) = (rows_of(&shown, rules), None);
    let count_of = |name: &str| shown.iter().find(|&(other, _)| other == name).map_or(0, |(_, count)| count);
    ScrollArea::vertical().id_salt("encounter").max_height(MAX_HEIGHT).auto_shrink([false, true]).show(
        ui,
        |ui| {
            Grid::new("encounter").min_col_width(20.0).show(ui, |ui| {
                for &name in &names {
                    if let Some(count) = row(cx, ui, rules, name, count_of(name)) {
                        edited = edited.unwrap_or(shown).with_species(name, count).ok().or(edited);
                    }
                }
            });
        },
    );
    let has_row = |species: &Species| {
        names.iter().any(|name| rules.species.named(name).is_some_and(|it| it.id == species.id))
    };
    let mut others = rules.species.listed().filter(|species| !has_row(species)).peekable();
    if others.peek().is_some() {
        let fitting = others.filter(|species| shown.with_species(&species.name, 1).is_ok());
        let is_full = shown.with_species("another species", 1).is_err();
        let picker = pick_species(cx, ui, "Add a species", rules, fitting);
        if let Some(species) = picker.inner {
            edited = edited.unwrap_or(shown).with_species(&species.name, 1).ok().or(edited);
        }
        if is_full {
            ui.weak("It has as many of the kit's species as one encounter can hold.");
        }
    }
    edited
}

/// The names that get a row, as the encounter spells them.
fn rows_of<'a>(encounter: &'a Encounter, rules: &'a Rules) -> Vec<&'a str> {
    let id_of = |name: &str| rules.species.named(name).map(|species| species.id);
    let mut names: Vec<&str> = encounter.iter().map(|(name, _)| name).collect();
    if rules.species.listed().count() <= MOST_ALWAYS_SHOWN {
        let present: Vec<_> = names.iter().filter_map(|name| id_of(name)).collect();
        let absent = rules.species.listed().filter(|species| !present.contains(&species.id));
        names.extend(absent.map(|species| species.name.as_str()));
    }
    names.sort_by_key(|name| (id_of(name).is_none(), id_of(name)));
    names
}

/// Returns the count if the user has set it.
fn row(cx: &Context, ui: &mut Ui, rules: &Rules, name: &str, mut count: u16) -> Option<u16> {
    let (text, is_known) = (species_label(rules, name), rules.species.named(name).is_some());
    let noun = text.to_lowercase();
    ui.add(species_icon(cx, rules, name, 22.0).alt_text(&noun));
    let text =
        if is_known { RichText::new(text) } else { RichText::new(text).color(ui.visuals().error_fg_color) };
    let label = ui.scope(|ui| {
        ui.set_width(LABEL_WIDTH);
        ui.add(Label::new(text).truncate())
    });
    let label = if is_known { label.inner } else { label.inner.on_hover_text("The kit has no such enemy") };
    // By name, so that a drag does not pass to the row that takes the place of one brought down to 0.
    let controls = ui.push_id(name, |ui| {
        ui.horizontal(|ui| {
            let step =
                |ui: &mut Ui, sign, verb| ui.button(sign).accessible_name(format!("{verb} {noun}")).clicked();
            let has_removed = step(ui, "−", "Remove a");
            count = count.saturating_sub(has_removed.into());
            let range = 0..=MAX_OF_A_KIND.max(count);
            let field = ui.add(DragValue::new(&mut count).range(range).speed(0.1)).labelled_by(label.id);
            let has_added = step(ui, "+", "Add a") && count < MAX_OF_A_KIND;
            count += u16::from(has_added);
            has_removed || has_added || field.changed() || was_typed_in(&field)
        })
    });
    ui.end_row();
    controls.inner.inner.then_some(count)
}

/// A field reports no change when the number that it holds is typed again.
fn was_typed_in(field: &Response) -> bool {
    let is_typing = |event: &Event| {
        matches!(event, Event::Text(_) | Event::Paste(_) | Event::Key { key: Key::Enter, pressed: true, .. })
    };
    (field.has_focus() || field.lost_focus()) && field.ctx.input(|input| input.events.iter().any(is_typing))
}

/// `chosen` is the map's own choice.
pub(super) fn boss_form(cx: &Context, ui: &mut Ui, rules: &Rules, chosen: Option<&str>) {
    let (usual, doppelganger) = (rules.species.usual_boss(), rules.species.doppelganger().id);
    let name = chosen.unwrap_or(&usual.name);
    let mut offered: Vec<&Species> =
        rules.species.iter().filter(|species| species.id != doppelganger).collect();
    offered.sort_by_key(|species| (species.id != usual.id, !species.is_hidden));
    ui.push_id("boss", |ui| {
        ui.horizontal(|ui| {
            ui.add(species_icon(cx, rules, name, 22.0));
            let picker = pick_species(cx, ui, &species_label(rules, name), rules, offered.into_iter());
            picker.response.accessible_name("Boss");
            if let Some(species) = picker.inner {
                cx.send(MapCommand::Type(DetailEdit::Boss(
                    (species.id != usual.id).then(|| species.name.clone()),
                )));
            }
        })
    });
}
