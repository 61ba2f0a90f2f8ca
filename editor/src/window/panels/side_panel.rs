//! The right panel: the minimap or the selected objects, and under it one of the pages.

use art::Art;
use egui::{Button, RichText, Ui, vec2};

use super::minimap::{self, Minimap};
use super::object_form;
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::pages::{self, Page};
use crate::window::panel::{self, Panel};
use crate::window::state::PageId;

const GAP: f32 = 2.0;

pub(super) struct SidePanel {
    minimap: Minimap,
    pages: Vec<Page>,
}

impl SidePanel {
    pub(super) fn new(art: &Art) -> SidePanel {
        SidePanel { minimap: Minimap::new(art), pages: pages::all() }
    }

    fn page_buttons(&self, cx: &Context, ui: &mut Ui, shown: PageId) {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = GAP;
        let offered: Vec<&Page> = self.pages.iter().filter(|page| page.is_offered(cx.state)).collect();
        // Each has a share of the width that goes by its title, and by this many letters' worth of margin.
        let share = |page: &Page| (page.title)(cx.state).len() as f32 + 2.0;
        let width = ui.available_width() - GAP * (offered.len() - 1) as f32;
        let whole: f32 = offered.iter().map(|page| share(page)).sum();
        for page in offered {
            let size = vec2(width * share(page) / whole, 26.0);
            let title = RichText::new((page.title)(cx.state)).size(12.5);
            if ui.add_sized(size, Button::selectable(shown == page.id, title)).clicked() {
                cx.send(Command::ShowPage(page.id));
            }
        }
    }
}

impl Panel for SidePanel {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some(shown) = cx.state.front().and(cx.state.page) else { return };
        let side = egui::Panel::right("pages").frame(panel::frame(ui, 10, 8));
        side.default_size(280.0).size_range(250.0..=480.0).show(ui, |ui| {
            match cx.state.map().filter(|map| !map.bench.selected_objects().is_empty()) {
                Some(map) => object_form::show(cx, ui, map, minimap::height(ui).max(130.0)),
                None => self.minimap.show(cx, ui),
            }
            ui.add_space(GAP);
            ui.horizontal(|ui| self.page_buttons(cx, ui, shown));
            ui.separator();
            if let Some(page) = self.pages.iter_mut().find(|page| page.id == shown) {
                // Otherwise the pages would share how far they are scrolled.
                ui.push_id(shown.0, |ui| page.panel.show(cx, ui));
            }
        });
    }
}
