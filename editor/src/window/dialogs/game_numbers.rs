//! Every number of the game, with its range and its default. What is changed is kept in the map.

use std::sync::Arc;

use authoring::editing::DetailEdit;
use authoring::open_map::OpenMap;
use authoring::words::{capitalised, counted};
use authoring::worker::{ByIdentity, Derived};
use egui::{Label, RichText, ScrollArea, TextEdit, Ui};
use formats::RuleOverrides;
use level::Rules;
use level::kit::Kit;
use level::rules::GameNumber;

use super::dialog::{Dialog, Outcome, buttons, heading};
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{cell, explained, number_field, reset_button};

const ROW_HEIGHT: f32 = 24.0;
const COLUMNS: [f32; 4] = [240.0, 90.0, 130.0, 70.0];

pub(super) struct GameNumbers {
    numbers: Derived<(ByIdentity<Kit>, RuleOverrides), Vec<GameNumber>>,
    search: String,
    shows_only_changed: bool,
}

impl GameNumbers {
    pub(super) fn new(cx: &Context) -> GameNumbers {
        let numbers = Derived::new("Listing the game numbers", &cx.state.repaint);
        GameNumbers { numbers, search: String::new(), shows_only_changed: false }
    }

    fn is_listed(&self, number: &GameNumber, own: &RuleOverrides) -> bool {
        let text = format!("{} {}", number.name.replace('_', " "), number.help).to_lowercase();
        let search = self.search.to_lowercase().replace('_', " ");
        search.split_whitespace().all(|word| text.contains(word))
            && (!self.shows_only_changed || given(own, number).is_some())
    }
}

impl Dialog for GameNumbers {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let Some(map) = cx.state.map() else { return Outcome::Close };
        heading(ui, "Game numbers", 600.0);
        ui.weak("In tiles and seconds. Changes are kept in this map, and reach a running game.");
        let (kit, own) = (Arc::clone(&map.kit().kit), &map.bench.details().rules);
        self.numbers.follow((ByIdentity(kit), own.clone()), |(ByIdentity(kit), own)| {
            let (mut rules, own) = (Rules::of(Arc::clone(kit)), own.clone());
            move || {
                rules.apply(&own);
                rules.numbers()
            }
        });
        ui.horizontal(|ui| {
            let search = TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .desired_width(COLUMNS[0] + COLUMNS[1]);
            ui.add(search).accessible_name("Search the numbers");
            ui.checkbox(&mut self.shows_only_changed, format!("Only the changed ({})", own.len()));
        });
        ui.horizontal(|ui| {
            for (title, width) in ["Number", "Value", "Range", "Default"].into_iter().zip(COLUMNS) {
                cell(ui, width, |ui| ui.weak(title));
            }
        });
        let all = self.numbers.latest().into_iter().flat_map(|numbers| numbers.iter());
        let listed: Vec<_> = all.filter(|number| self.is_listed(number, own)).collect();
        let height = (ui.ctx().content_rect().height() - 280.0).clamp(100.0, 480.0);
        let list = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
            for number in &listed[rows] {
                ui.push_id(&number.name, |ui| ui.horizontal(|ui| row(cx, ui, map, number)));
            }
        });
        ui.weak(self.numbers.failure().map_or_else(|| counted(listed.len(), "number"), ToString::to_string));
        match buttons(ui, &["Done", "Reset all"], true) {
            Some(0) if !ui.input(|input| input.key_pressed(egui::Key::Enter)) => return Outcome::Close,
            Some(1) => own.iter().for_each(|(name, _)| set(cx, name, None)),
            _ => {}
        }
        Outcome::Stay
    }
}

fn given(own: &RuleOverrides, number: &GameNumber) -> Option<f64> {
    own.iter().find(|(name, _)| name.eq_ignore_ascii_case(&number.name)).map(|(_, value)| value)
}

fn set(cx: &Context, name: &str, value: Option<f64>) {
    cx.send(MapCommand::Type(DetailEdit::Number(name.to_owned(), value)));
}

fn row(cx: &Context, ui: &mut Ui, map: &OpenMap, number: &GameNumber) {
    ui.set_height(ROW_HEIGHT);
    let own = given(&map.bench.details().rules, number);
    let name = RichText::new(capitalised(&number.name.replace('_', " ").replace('.', ": ")));
    let name = Label::new(if own.is_some() { name.strong() } else { name }).truncate();
    let label =
        cell(ui, COLUMNS[0], |ui| ui.add(name).on_hover_text(format!("{}\n{}", number.help, number.name)));
    let mut value = own.unwrap_or(number.value);
    let field =
        cell(ui, COLUMNS[1], |ui| ui.add(number_field(&mut value, number.allowed.clone(), number.is_whole)));
    if explained(field.labelled_by(label.id), number.help).changed() {
        set(cx, &number.name, (value != number.default).then_some(value));
    }
    cell(ui, COLUMNS[2], |ui| ui.weak(format!("{} to {}", number.allowed.start(), number.allowed.end())));
    cell(ui, COLUMNS[3], |ui| ui.weak(number.default.to_string()));
    if own.is_some() && reset_button(ui, &number.name, &number.default.to_string()) {
        set(cx, &number.name, None);
    }
}
