//! The form for one enemy, made from the properties that the kit's language gives it.

use std::collections::BTreeSet;

use authoring::words::in_words;
use egui::{Align, ComboBox, Label, Layout, Response, RichText, Ui};
use level::kit::enemies::{EditableValue, PATTERNS, PropertyType, PropertyValue, ShotKind};
use level::kit::text_edit::in_quotes;

use super::sprite_form;
use super::subject::{Subject, set};
use crate::window::context::Context;
use crate::window::icons;
use crate::window::widgets::{cell, icon_button, number_field, reset_button, typed_text};

const LABEL_WIDTH: f32 = 118.0;
const CONTROL_WIDTH: f32 = 170.0;
/// These wait under "More".
const SELDOM: &[&str] = &[
    "hidden",
    "color",
    "when",
    "needs_sight",
    "times",
    "aim",
    "volley_seconds",
    "scatter_degrees",
    "wobble_degrees",
    "curl_degrees",
    "close_range",
];
/// A phase shows these, and waits with the rest until it changes them.
const OF_A_PHASE: &[&str] = &["below", "at", "moves", "speed"];

pub(super) enum FormClick {
    /// For the sprite at this path.
    ChooseImage(Vec<String>),
}

pub(super) fn show(cx: &Context, ui: &mut Ui, subject: &Subject) -> Option<FormClick> {
    let mut click = None;
    for phase in subject.values.chunk_by(|a, b| a.phase == b.phase) {
        for part in phase.chunk_by(|a, b| a.attack == b.attack) {
            let id = (&part[0].phase, &part[0].attack);
            ui.push_id(id, |ui| {
                part_heading(cx, ui, subject, part);
                click = part_rows(cx, ui, subject, part).or(click.take());
            });
        }
        ui.push_id(&phase[0].phase, |ui| attack_menu(cx, ui, subject, &phase[0]));
    }
    ui.add_space(4.0);
    if ui.button("Add a phase").on_hover_text("It fights in another way once it is hurt").clicked() {
        add_phase(cx, subject);
    }
    click
}

/// The path of the enemy, phase or attack that a value belongs to.
fn owner_of(value: &EditableValue) -> Vec<String> {
    let mut path = value.path.clone();
    path.pop();
    path
}

fn part_heading(cx: &Context, ui: &mut Ui, subject: &Subject, part: &[EditableValue]) {
    let (first, species) = (&part[0], subject.species());
    let (title, size) = match (&first.phase, &first.attack) {
        (_, Some(attack)) => (format!("Attack: {attack}"), 13.5),
        (Some(phase), None) => (format!("Phase: {phase}"), 15.5),
        (None, None) => (species.label.clone(), 15.5),
    };
    let is_whole_enemy = first.phase.is_none() && first.attack.is_none();
    if !is_whole_enemy {
        ui.add_space(4.0);
        ui.separator();
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new(&title).size(size).strong());
        if is_whole_enemy && !subject.rules.species.is_written(species.id) {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(14.0);
            let help = if is_whole_enemy {
                "Remove it from the kit. A built-in enemy is as it was again"
            } else {
                "Remove"
            };
            if icon_button(ui, icons::CLOSE, &format!("Remove {title}"), 20.0, false)
                .on_hover_text(help)
                .clicked()
            {
                // What was inherited would come back if it were only left out.
                let is_own = is_whole_enemy || part.iter().any(|value| value.is_required);
                set(cx, owner_of(first), (!is_own).then(|| "None".to_owned()));
            }
        });
    });
}

fn part_rows(cx: &Context, ui: &mut Ui, subject: &Subject, part: &[EditableValue]) -> Option<FormClick> {
    let is_usual = |value: &&EditableValue| match (&value.phase, &value.attack) {
        (Some(_), None) => OF_A_PHASE.contains(&value.property.name),
        _ => !SELDOM.contains(&value.property.name),
    };
    let (usual, seldom): (Vec<_>, Vec<_>) = part.iter().partition(is_usual);
    let rows = |ui: &mut Ui, values: &[&EditableValue]| {
        values
            .iter()
            .filter_map(|value| ui.push_id(value.property.name, |ui| row(cx, ui, subject, value)).inner)
            .last()
    };
    let click = rows(ui, &usual);
    let more = egui::CollapsingHeader::new(RichText::new("More").weak());
    more.show_unindented(ui, |ui| rows(ui, &seldom)).body_returned.flatten().or(click)
}

fn row(cx: &Context, ui: &mut Ui, subject: &Subject, value: &EditableValue) -> Option<FormClick> {
    let is_sprite = value.property.holds == PropertyType::Sprite;
    let mut wants_image = false;
    ui.horizontal(|ui| {
        let label =
            if value.is_written { RichText::new(&value.label).strong() } else { RichText::new(&value.label) };
        let label =
            cell(ui, LABEL_WIDTH, |ui| ui.add(Label::new(label).truncate()).on_hover_text(help(value)));
        let mut edited = value.value.clone();
        cell(ui, CONTROL_WIDTH, |ui| match &mut edited {
            PropertyValue::Sprite(sprite) if is_sprite => {
                wants_image = sprite_form::picker(cx, ui, subject, sprite)
            }
            edited => _ = control(ui, subject, value.property.holds, edited).labelled_by(label.id),
        });
        if edited != value.value {
            set(cx, value.path.clone(), Some(as_ron(&edited)));
        }
        if value.is_written && !value.is_required && reset_button(ui, &value.label, &as_ron(&value.inherited))
        {
            set(cx, value.path.clone(), None);
        }
    });
    if let (PropertyValue::Sprite(sprite), true) = (&value.value, is_sprite) {
        let mut edited = sprite.clone();
        sprite_form::details(cx, ui, &mut edited, LABEL_WIDTH);
        if edited != *sprite {
            set(cx, value.path.clone(), Some(edited.to_ron()));
        }
    }
    wants_image.then(|| FormClick::ChooseImage(value.path.clone()))
}

fn as_ron(value: &PropertyValue) -> String {
    match value {
        PropertyValue::Sprite(sprite) => sprite.to_ron(),
        plain => plain.to_ron().unwrap_or_default(),
    }
}

fn help(value: &EditableValue) -> String {
    match value.property.holds {
        PropertyType::Number { least, most, .. } => {
            format!("{}\nFrom {least} to {most}", value.property.help)
        }
        _ => value.property.help.to_owned(),
    }
}

fn control(ui: &mut Ui, subject: &Subject, holds: PropertyType, value: &mut PropertyValue) -> Response {
    match (holds, &mut *value) {
        (PropertyType::Number { least, most, is_whole }, PropertyValue::Number(number)) => {
            let mut wide = f64::from(*number);
            let response = ui.add(number_field(&mut wide, least..=most, is_whole));
            if response.changed() {
                *number = ((wide * 1000.0).round() / 1000.0) as f32;
            }
            response
        }
        (_, PropertyValue::Flag(flag)) => ui.add(egui::Checkbox::without_text(flag)),
        (_, PropertyValue::Color(color)) => ui.color_edit_button_srgb(color),
        (PropertyType::Choice(choices), _) => choice(ui, value, choices.iter().copied()),
        (PropertyType::Shot, _) => choice(ui, value, ShotKind::NAMES.iter().copied()),
        (PropertyType::Species, _) => {
            let names = subject.rules.species.listed().map(|species| species.name.as_str());
            choice(ui, value, ["any"].into_iter().chain(names))
        }
        (_, PropertyValue::Word(text)) => typed_text(ui, text, ""),
        (_, other) => ui.label(as_ron(other)),
    }
}

fn choice<'a>(ui: &mut Ui, value: &mut PropertyValue, choices: impl Iterator<Item = &'a str>) -> Response {
    let shown = if let PropertyValue::Word(word) = value {
        in_words(word)
    } else {
        "A picture of its own".to_owned()
    };
    let list = ComboBox::from_id_salt("choice").selected_text(shown).width(130.0).height(320.0);
    list.show_ui(ui, |ui| {
        choices.for_each(|choice| _ = ui.selectable_value(value, choice.into(), in_words(choice)))
    })
    .response
}

/// `first` is a value of the enemy's own, or of the phase that gets the attack.
fn attack_menu(cx: &Context, ui: &mut Ui, subject: &Subject, first: &EditableValue) {
    ui.add_space(2.0);
    let path_to = |attack: &str| [owner_of(first), vec!["attacks".to_owned(), attack.to_owned()]].concat();
    ui.menu_button(if first.phase.is_some() { "Add or change an attack" } else { "Add an attack" }, |ui| {
        for attack in attacks_from_before(subject, first) {
            for (verb, ron) in [("Change", "()"), ("Stop", "None")] {
                if ui.button(format!("{verb} {attack}")).clicked() {
                    set(cx, path_to(attack), Some(ron.to_owned()));
                    ui.close();
                }
            }
            ui.separator();
        }
        for &pattern in PATTERNS {
            if ui.button(in_words(pattern)).clicked() {
                set(
                    cx,
                    path_to(&free_name(subject, pattern)),
                    Some(format!("(pattern: {})", in_quotes(pattern))),
                );
                ui.close();
            }
        }
    });
}

/// Those that the enemy had before this phase, and that the phase does not show.
fn attacks_from_before<'a>(subject: &'a Subject, first: &EditableValue) -> BTreeSet<&'a str> {
    let is_shown = |attack: &&str| {
        subject.values.iter().any(|it| it.phase == first.phase && it.attack.as_deref() == Some(attack))
    };
    let earlier = subject.values.iter().take_while(|value| value.phase != first.phase);
    let earlier: BTreeSet<&str> = earlier.filter_map(|value| value.attack.as_deref()).collect();
    earlier.into_iter().filter(|attack| !is_shown(attack)).collect()
}

/// It begins at half of the health at which the last one does.
fn add_phase(cx: &Context, subject: &Subject) {
    let last = subject.species().phases.last().map_or(1.0, |phase| phase.from_health.min(1.0));
    set(
        cx,
        subject.path_to(&["phases", &free_name(subject, "angry")]),
        Some(format!("(below: {:.2})", last / 2.0)),
    );
}

fn free_name(subject: &Subject, name: &str) -> String {
    let is_taken = |name: &String| {
        subject
            .values
            .iter()
            .any(|it| [&it.phase, &it.attack].into_iter().flatten().any(|other| other == name))
    };
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
