//! The fields of the selected objects, as a form made from their kinds' definitions.

use std::collections::BTreeSet;

use authoring::editing::DetailEdit;
use authoring::naming::{Naming, noun};
use authoring::open_map::OpenMap;
use authoring::overlays::objects::cells_of;
use authoring::words::{capitalised, counted, in_words};
use egui::{Checkbox, ComboBox, Grid, Label, Response, RichText, ScrollArea, Sense, TextEdit, Ui};
use formats::{Object, Value};
use level::Rules;
use level::things::{Field, FieldType, Kinds, Things};

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::icons;
use crate::window::species_picker::{pick_species, species_label};
use crate::window::widgets::{explained, icon_button, number_field};

/// The form is made from the first so many of the selection, and changes all of it.
const MAX_COMPARED: usize = 2000;
const MIXED: &str = "mixed";
const MAX_LISTED: usize = 30;
const MAX_TEXT_CHARS: usize = 1000;

struct Form<'a> {
    cx: &'a Context<'a>,
    map: &'a OpenMap,
    kinds: &'a Kinds,
    ids: &'a BTreeSet<String>,
    objects: Vec<&'a Object>,
}

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap, height: f32) {
    let (ids, all) = (map.bench.selected_objects(), &map.bench.details().objects);
    let objects: Vec<_> = ids.iter().filter_map(|id| all.get(id)).take(MAX_COMPARED).collect();
    let form = Form { cx, map, kinds: &map.bench.kinds, ids, objects };
    let area = ScrollArea::vertical().id_salt(("object form", ids.first())).auto_shrink(false);
    area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
        if !form.objects.is_empty() {
            ui.horizontal(|ui| form.heading(ui));
            Grid::new("fields").num_columns(2).spacing([10.0, 5.0]).show(ui, |ui| form.fields(ui));
            form.links(ui);
            form.select_namesakes(ui);
        }
    });
}

impl Form<'_> {
    fn set(&self, name: &str, value: Option<Value>) {
        self.cx.send(MapCommand::Type(DetailEdit::Field {
            ids: self.ids.clone(),
            name: name.to_owned(),
            value,
        }));
    }

    fn heading(&self, ui: &mut Ui) {
        let (first, no_things) = (self.objects[0], Things::default());
        let things = self.map.analysis().map_or(&no_things, |analysis| analysis.level.layout.things());
        let (cell, tint) = cells_of(first, things, &self.map.kit().kit)[0];
        ui.add(self.cx.sprites.image(cell, 24.0).tint(player::canvas::color32(tint)));
        let is_one_kind = self.objects.iter().all(|object| object.kind == first.kind);
        let title = match self.ids.len() {
            1 => capitalised(&noun(first)),
            count => counted(count, if is_one_kind { &first.kind } else { "object" }),
        };
        let title = ui.add(Label::new(RichText::new(title).strong()).truncate());
        if let Some(kind) = self.kinds.of(first).filter(|_| is_one_kind) {
            explained(title, &kind.summary);
        }
        if let Some(id) = self.ids.first().filter(|_| self.ids.len() == 1) {
            let place = self.map.bench.map().place(first.at);
            ui.add(Label::new(RichText::new(format!("{place}  id {id}")).small().weak()).truncate());
        }
    }

    /// Those that every selected object has.
    fn shared_fields(&self) -> impl Iterator<Item = &Field> {
        let is_shared = |field: &&Field| {
            let own = |object: &Object| Some(&self.kinds.of(object)?.field(&field.name)?.holds);
            self.objects.iter().all(|object| own(object) == Some(&field.holds))
        };
        self.kinds.of(self.objects[0]).into_iter().flat_map(|kind| &kind.fields).filter(is_shared)
    }

    /// A field's name, in red while it is required and missing.
    fn label(&self, ui: &mut Ui, field: &Field) -> Response {
        let label = RichText::new(in_words(&field.name));
        if field.is_required && !self.objects.iter().all(|object| field.is_given_by(object)) {
            let label = ui.add(Label::new(label.color(ui.visuals().error_fg_color)).sense(Sense::click()));
            let can_confirm =
                matches!(field.holds, FieldType::Flag | FieldType::Number { .. } | FieldType::Choice(_));
            if can_confirm && label.clicked() {
                self.set(&field.name, Some(field.value_on(self.objects[0])));
            }
            return label.on_hover_text(if can_confirm {
                "The kit requires this. Change it, or click here to keep the value shown"
            } else {
                "The kit requires this"
            });
        }
        explained(ui.label(label), &field.help)
    }

    fn fields(&self, ui: &mut Ui) {
        for field in self.shared_fields().filter(|field| !field.is_link()) {
            let mut value = field.value_on(self.objects[0]);
            let is_mixed = self.objects.iter().any(|object| field.value_on(object) != value);
            let label = self.label(ui, field);
            let control = ui.push_id(&field.name, |ui| match field.holds {
                FieldType::Species => self.species_control(ui, &mut value, is_mixed),
                _ => control(ui, &field.holds, &mut value, is_mixed),
            });
            let control = control.inner;
            if explained(control.labelled_by(label.id), &field.help).changed() {
                self.set(&field.name, Some(value));
            }
            ui.end_row();
        }
        let kind = self.kinds.of(self.objects[0]);
        let is_own = |name: &String| kind.is_none_or(|kind| kind.field(name).is_none());
        let is_shared = |name: &String| self.objects.iter().all(|object| object.fields.contains_key(name));
        let own_fields = self.objects[0].fields.iter().filter(|(name, _)| is_own(name) && is_shared(name));
        own_fields.take(MAX_LISTED).for_each(|(name, value)| self.own_field(ui, name, value.clone()));
    }

    fn species_control(&self, ui: &mut Ui, value: &mut Value, is_mixed: bool) -> Response {
        let rules = Rules::of(self.map.kit().kit.clone());
        let shown = if is_mixed {
            MIXED.to_owned()
        } else {
            species_label(&rules, value.as_text().unwrap_or_default())
        };
        let mut picker = pick_species(self.cx, ui, &shown, &rules, rules.species.listed());
        if let Some(species) = picker.inner {
            *value = species.name.as_str().into();
            picker.response.mark_changed();
        }
        picker.response
    }

    /// One that belongs to the user's game. Its value says what it holds.
    fn own_field(&self, ui: &mut Ui, name: &str, mut value: Value) {
        let label = ui.label(RichText::new(format!("{name:.20}")).italics());
        let holds = match value {
            Value::Bool(_) => Some(FieldType::Flag),
            Value::Number(_) => Some(FieldType::Number { least: f64::MIN, most: f64::MAX, is_whole: false }),
            Value::Text(_) => Some(FieldType::Text),
            _ => None,
        };
        let is_mixed = self.objects.iter().any(|object| object.fields.get(name) != Some(&value));
        ui.push_id(name, |ui| {
            ui.horizontal(|ui| {
                if icon_button(ui, icons::CLOSE, &format!("Remove {name}"), 18.0, false).clicked() {
                    self.set(name, None);
                }
                match holds.map(|holds| control(ui, &holds, &mut value, is_mixed).labelled_by(label.id)) {
                    Some(control) if control.changed() => self.set(name, Some(value)),
                    Some(_) => {}
                    None => _ = ui.add(Label::new(value.to_string()).truncate()),
                }
            })
        });
        ui.end_row();
    }

    fn links(&self, ui: &mut Ui) {
        let fields: Vec<_> =
            self.shared_fields().filter(|field| field.is_link() && self.ids.len() == 1).collect();
        for &field in &fields {
            if fields.len() > 1 || field.is_required {
                self.label(ui, field);
            }
            ui.push_id(&field.name, |ui| self.link(ui, field));
        }
    }

    fn link(&self, ui: &mut Ui, field: &Field) {
        for target in field.ids_on(self.objects[0]).take(MAX_LISTED) {
            let title = self.map.analysis().and_then(|analysis| {
                Some(Naming::of(&analysis.level).located(analysis.level.layout.things().with_id(target)?))
            });
            ui.horizontal(|ui| {
                if icon_button(ui, icons::CLOSE, "Unlink", 18.0, false).on_hover_text("Unlink").clicked() {
                    let mut unlinked = self.objects[0].clone();
                    unlinked.unlink(&field.name, |id| id == target);
                    self.set(&field.name, unlinked.field(&field.name).cloned());
                }
                ui.add(
                    Label::new(capitalised(&title.unwrap_or_else(|| format!("nothing, as {target:?}"))))
                        .truncate(),
                );
            });
        }
        let target = match &field.holds {
            FieldType::Link { to: Some(kind), .. } if kind == "gate" => "a gate or a door".to_owned(),
            FieldType::Link { to: Some(kind), .. } => format!("any {kind}"),
            _ => "another object".to_owned(),
        };
        ui.label(RichText::new(format!("Drag it onto {target} to link the two.")).size(12.5).weak());
    }

    /// Selected together, a key and its locks are renamed together.
    fn select_namesakes(&self, ui: &mut Ui) {
        let name_of = |object: &Object| {
            let field =
                self.kinds.of(object).filter(|kind| kind.is_a("key") || kind.is_a("lock"))?.field("name")?;
            Some(field.value_on(object).as_text()?.trim().to_lowercase()).filter(|name| !name.is_empty())
        };
        let Some(name) = name_of(self.objects[0]).filter(|_| self.ids.len() == 1) else { return };
        if ui.button("Select its keys and locks").on_hover_text("To rename or delete them together").clicked()
        {
            let all = self.map.bench.details().objects.iter();
            let namesakes = all.filter(|(_, object)| name_of(object).as_ref() == Some(&name));
            self.cx.send(MapCommand::SelectObjects(namesakes.map(|(id, _)| id.clone()).collect()));
        }
    }
}

/// `is_mixed` says that the selected objects differ, and `value` is only the first one's.
fn control(ui: &mut Ui, holds: &FieldType, value: &mut Value, is_mixed: bool) -> Response {
    match (holds, value) {
        (&FieldType::Number { least, most, is_whole }, Value::Number(number)) => {
            let drag = number_field(number, least..=most, is_whole);
            ui.add(if is_mixed { drag.suffix(format!(" ({MIXED})")) } else { drag })
        }
        (FieldType::Choice(choices), Value::Text(text)) => {
            let (before, shown) = (text.clone(), if is_mixed { MIXED.to_owned() } else { in_words(text) });
            let mut chosen = ComboBox::from_id_salt("choice").selected_text(shown).show_ui(ui, |ui| {
                let is_clicked = |choice: &&String| {
                    ui.selectable_label(!is_mixed && **choice == before, in_words(choice)).clicked()
                };
                choices.iter().filter(is_clicked).last()
            });
            if let Some(choice) = chosen.inner.flatten() {
                choice.clone_into(text);
                chosen.response.mark_changed();
            }
            chosen.response
        }
        (_, Value::Bool(flag)) => ui.add(Checkbox::without_text(flag).indeterminate(is_mixed)),
        (_, Value::Text(text)) => {
            if is_mixed {
                text.clear();
            }
            let field = TextEdit::singleline(text).hint_text(if is_mixed { MIXED } else { "" });
            ui.add(field.char_limit(MAX_TEXT_CHARS).desired_width(f32::INFINITY))
        }
        (_, other) => ui.label(other.to_string()),
    }
}
