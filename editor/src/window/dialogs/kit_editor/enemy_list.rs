//! The kit's enemies, and making a new one from the chosen one.

use egui::{Atom, Button, Key, ScrollArea, TextEdit, Ui, vec2};
use level::kit::Kit;
use level::kit::enemies::{Species, plain_name};
use level::kit::text_edit::in_quotes;

use super::subject::{Subject, set};
use crate::window::context::Context;
use crate::window::widgets::{main_button, section};

/// With more, the list can be searched.
const FEW: usize = 16;
const LONGEST_NAME: usize = 32;

pub(super) struct EnemyList {
    chosen: Option<String>,
    search: String,
    new_name: String,
    is_just_opened: bool,
}

impl EnemyList {
    pub(super) fn on(chosen: Option<String>) -> EnemyList {
        EnemyList { chosen, search: String::new(), new_name: String::new(), is_just_opened: true }
    }

    pub(super) fn chosen(&self) -> Option<&str> {
        self.chosen.as_deref()
    }

    pub(super) fn show(&mut self, cx: &Context, ui: &mut Ui, subject: &Subject, can_edit: bool) {
        ui.add_enabled_ui(can_edit, |ui| self.new_enemy(cx, ui, subject));
        let all = &subject.rules.species;
        if all.iter().len() > FEW {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search"))
                .accessible_name("Search the enemies");
        }
        let (built_in, search) =
            (level::Rules::of(Kit::built_in()).species, self.search.trim().to_lowercase());
        // Only its looks are the kit's, so there is nothing of it to fight.
        let listed = all.iter().filter(|species| species.id != all.doppelganger().id);
        let listed = listed.filter(|species| species.label.to_lowercase().contains(&search));
        let (theirs, own): (Vec<_>, Vec<_>) =
            listed.partition(|species| built_in.named(&species.name).is_some());
        ScrollArea::vertical().id_salt("enemies").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (title, group) in [("Your own", own), ("Built in", theirs)] {
                if !group.is_empty() {
                    section(ui, title);
                }
                if let Some(clicked) =
                    group.into_iter().filter(|species| row(cx, ui, subject, species)).last()
                {
                    self.chosen = Some(clicked.name.clone());
                }
            }
        });
    }

    fn new_enemy(&mut self, cx: &Context, ui: &mut Ui, subject: &Subject) {
        let like = subject.species();
        let field =
            TextEdit::singleline(&mut self.new_name).hint_text("Name a new enemy").char_limit(LONGEST_NAME);
        let field = ui.add(field.margin(vec2(6.0, 4.0))).accessible_name("Name of a new enemy");
        // With no enemy of its own, naming one is all that there is to begin with.
        if !ui.is_sizing_pass()
            && std::mem::take(&mut self.is_just_opened)
            && !subject.rules.species.is_written(like.id)
        {
            field.request_focus();
        }
        let name = plain_name(&self.new_name);
        let is_free = !name.is_empty() && subject.rules.species.named(&name).is_none();
        let button = main_button(&format!("Make it like {}", like.label)).truncate();
        let button = ui.add_enabled(is_free, button.min_size(vec2(ui.available_width(), 0.0)));
        let why_not =
            if name.is_empty() { "Type its name first" } else { "The kit has an enemy of that name" };
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if button.on_disabled_hover_text(why_not).clicked() || is_free && is_entered {
            set(
                cx,
                vec!["enemies".to_owned(), name.clone()],
                Some(format!("(\n    like: {},\n)", in_quotes(&like.name))),
            );
            (self.chosen, self.new_name, self.search) = (Some(name), String::new(), String::new());
        }
    }
}

/// Says whether it was clicked.
fn row(cx: &Context, ui: &mut Ui, subject: &Subject, species: &Species) -> bool {
    let icon = cx.sprites.icon(subject.rules.kit(), &species.phases[0].sprite, 24.0);
    let button =
        Button::selectable(species.id == subject.species().id, (icon, species.label.as_str(), Atom::grow()));
    ui.add(button.gap(7.0).truncate().min_size(vec2(ui.available_width(), 30.0))).clicked()
}
