//! The objects that can be placed, in place of the tiles while the work in hand is on objects.

use std::sync::Arc;

use authoring::editing::{Hand, Preset, Tool, presets};
use authoring::overlays::objects::cells_of;
use egui::{Atom, Button, Key, RichText, ScrollArea, TextEdit, Ui, vec2};
use level::Rules;
use level::kit::Kit;
use level::things::{Kinds, Things};
use player::canvas::color32;

use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::widgets::{explained, list_row, section};

const ICON: f32 = 16.0;

pub(super) struct ObjectPalette {
    /// Those that the presets were made from.
    kinds: Option<Kinds>,
    presets: Vec<Preset>,
    search: String,
}

impl ObjectPalette {
    pub(super) fn new() -> ObjectPalette {
        ObjectPalette { kinds: None, presets: Vec::new(), search: String::new() }
    }

    pub(super) fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let kinds = &cx.state.toolbox.kinds;
        if !self.kinds.as_ref().is_some_and(|old| old.is_copy_of(kinds)) {
            let rules = Rules::of(kit_in_front(cx));
            self.presets = presets(kinds).into_iter().map(|preset| preset.described(&rules)).collect();
            self.kinds = Some(kinds.clone());
        }
        ui.add_space(6.0);
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search objects").desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Search objects");
        let mut found: Vec<_> = self.presets.iter().filter(|preset| preset.matches(&self.search)).collect();
        let typed = self.search.trim().to_lowercase();
        found.sort_by_key(|preset| !preset.label.to_lowercase().starts_with(&typed));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = found.first().copied().filter(|_| is_entered && !typed.is_empty());
        let mut toolbox = cx.state.toolbox.clone();

        ScrollArea::vertical().id_salt("objects").auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (1.0, vec2(4.0, 2.0));
            if found.is_empty() {
                ui.weak("No object matches.");
            } else if typed.is_empty()
                && list_row(ui, toolbox.hand.preset().is_none(), "Only select", "Esc").clicked()
            {
                (toolbox.tool, toolbox.hand) = (Tool::Objects, Hand::default());
            }
            for group in found.chunk_by(|a, b| a.group == b.group || !typed.is_empty()) {
                if typed.is_empty() {
                    section(ui, &group[0].group);
                }
                chosen = group.iter().copied().filter(|preset| row(cx, ui, preset)).last().or(chosen);
            }
        });
        if let Some(preset) = chosen {
            toolbox.choose_preset(preset.clone());
            self.search.clear();
        }
        if toolbox != cx.state.toolbox {
            cx.send(Command::SetToolbox(toolbox));
        }
    }
}

fn kit_in_front(cx: &Context) -> Arc<Kit> {
    cx.state.front().map_or_else(Kit::built_in, |(map, _)| map.kit().kit.clone())
}

/// Says whether it was clicked.
fn row(cx: &Context, ui: &mut Ui, preset: &Preset) -> bool {
    let is_chosen = cx.state.toolbox.hand.preset().is_some_and(|held| held.label == preset.label);
    let (cell, tint) = cells_of(&preset.object, &Things::default(), &kit_in_front(cx))[0];
    let icon = cx.sprites.image(cell, ICON).tint(color32(tint));
    let content = (icon, RichText::new(&preset.label).size(13.0), Atom::grow());
    let button = Button::selectable(is_chosen, content).gap(7.0);
    explained(ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0))), &preset.summary).clicked()
}
