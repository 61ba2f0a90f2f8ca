//! The generator's settings.

use authoring::generating::Replaced;
use authoring::generating::prefabs::UsablePrefabs;
use authoring::words::{capitalised, counted};
use egui::{Checkbox, DragValue, Slider, Ui};
use formats::MAX_SIDE;
use sim::generator::{DungeonRequest, DungeonStyle, ROOMS, most_locks};

/// More would be cut off by the dialog's edge.
const MOST_FAULTS_LISTED: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Choices {
    pub(super) dungeon: DungeonRequest,
    pub(super) locks: u32,
    pub(super) has_built_in_prefabs: bool,
    pub(super) has_own_prefabs: bool,
}

impl Choices {
    /// Asks for as much as is taken away, or on bare ground for as many rooms as suit it.
    pub(super) fn take_after(&mut self, replaced: Replaced, rooms_that_suit: u32) {
        let rooms = if replaced.rooms > 0 { replaced.rooms } else { rooms_that_suit };
        self.dungeon.rooms = rooms.clamp(1, *ROOMS.end());
        self.locks = replaced.locks;
    }

    /// `sheet` is how many seeds are shown at once.
    pub(super) fn form(&mut self, ui: &mut Ui, is_in_place: bool, own: Option<&UsablePrefabs>, sheet: u64) {
        let DungeonRequest { seed, rooms, size, style } = &mut self.dungeon;
        ui.horizontal_wrapped(|ui| {
            for choice in DungeonStyle::ALL {
                ui.selectable_value(style, choice, capitalised(choice.name()));
            }
            ui.separator();
            ui.spacing_mut().slider_width = (ui.available_width() / 2.0 - 125.0).clamp(40.0, 200.0);
            let fewest = if is_in_place { 1 } else { *ROOMS.start() };
            ui.add(Slider::new(rooms, fewest..=*ROOMS.end()).logarithmic(true).text("Rooms"));
            ui.separator();
            // In an open map, the start and the boss may be there already.
            let most = if is_in_place { *rooms } else { most_locks(*rooms) };
            self.locks = self.locks.min(most);
            ui.add(Slider::new(&mut self.locks, 0..=most).text("Locks")).on_hover_text(
                "Each bars the way and has its key before it. They come with shortcuts and rewards",
            );
        });
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Seed");
            ui.add(DragValue::new(seed).speed(0.1)).labelled_by(label.id);
            if ui.button("Show others").clicked() {
                *seed = seed.wrapping_add(sheet);
            }
            ui.separator();
            ui.checkbox(&mut self.has_built_in_prefabs, "Built-in prefabs")
                .on_hover_text("Rooms with traps, ambushes and treasure");
            own_prefabs_choice(ui, &mut self.has_own_prefabs, own);
            if !is_in_place {
                ui.separator();
                size_choice(ui, size);
            }
        });
    }
}

fn own_prefabs_choice(ui: &mut Ui, is_on: &mut bool, own: Option<&UsablePrefabs>) {
    let count = own.map_or(0, |own| own.prefabs.len());
    let label = if count > 0 { format!("My prefabs ({count})") } else { "My prefabs".to_owned() };
    ui.add_enabled(count > 0, Checkbox::new(is_on, label))
        .on_disabled_hover_text("Point at a room and choose Map > Save the room as a prefab");
    if let Some(faults) = own.map(|own| &own.faults).filter(|faults| !faults.is_empty()) {
        ui.colored_label(ui.visuals().warn_fg_color, format!("{} left out", counted(faults.len(), "file")))
            .on_hover_text(faults[..faults.len().min(MOST_FAULTS_LISTED)].join("\n"));
    }
}

fn size_choice(ui: &mut Ui, size: &mut Option<(i32, i32)>) {
    let mut is_fixed = size.is_some();
    if ui.checkbox(&mut is_fixed, "Fixed size").changed() {
        *size = is_fixed.then_some((256, 256));
    }
    if let Some((width, height)) = size {
        ui.add(DragValue::new(width).range(1..=MAX_SIDE)).accessible_name("Width");
        ui.label("×");
        ui.add(DragValue::new(height).range(1..=MAX_SIDE)).accessible_name("Height");
    }
}
