//! The panels round the map. Each is one file, and one line of [`all`].

mod menu_bar;
mod minimap;
mod object_form;
mod object_palette;
mod options_bar;
mod remarks;
mod room_options;
mod side_panel;
mod stamp_list;
mod status_bar;
mod tab_bar;
mod timeline;
mod toolbox;

use art::Art;

use super::canvas::KeyGraphPanel;
use super::panel::Panel;

/// From the outside in: each docks at an edge of the space that those before it have left.
pub(super) fn all(ctx: &egui::Context, art: &Art) -> Vec<Box<dyn Panel>> {
    vec![
        Box::<menu_bar::TopBar>::default(),
        Box::new(status_bar::show),
        Box::new(timeline::show_across_window),
        Box::new(toolbox::ToolPanel::new(ctx, art)),
        Box::new(side_panel::SidePanel::new(art)),
        Box::new(tab_bar::show),
        Box::new(options_bar::show),
        Box::new(timeline::show_under_map),
        Box::<KeyGraphPanel>::default(),
        Box::new(remarks::show),
    ]
}
