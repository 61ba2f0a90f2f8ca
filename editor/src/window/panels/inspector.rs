//! The room inspector: a room's name and encounter, the map's own details, and the list of rooms.

use art::Sprite;
use authoring::words::{capitalised, counted};
use egui::{ComboBox, DragValue, Grid, ScrollArea, TextEdit, Ui};
use formats::{Details, Encounter, EnemyKind, Pos, RoomDetails};
use level::ModeKind;
use level::layout::RoomId;
use player::canvas::Sprites;

use crate::window::analysis::{self, Analysis};
use crate::window::tab::Tab;
use crate::window::widgets::{list_row, section, select_all};

const MAX_NAME_CHARS: usize = 60;
const MAX_OF_A_KIND: u16 = 999;

#[derive(Default)]
pub(in crate::window) struct Inspector {
    /// What is being typed or dragged. It becomes one step of the history when that ends.
    pub(in crate::window) pending: Option<Details>,
    pub(in crate::window) wants_focus: bool,
}

impl Tab {
    pub(in crate::window) fn commit_typing(&mut self) {
        let Some(mut details) = self.inspector.pending.take() else { return };
        let tidy = |name: &mut Option<String>| {
            *name = name.take().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty())
        };
        tidy(&mut details.name);
        details.rooms.values_mut().for_each(|room| tidy(&mut room.name));
        details.rooms.retain(|_, room| *room != RoomDetails::default());
        let label =
            if details.rooms == self.bench.map().details().rooms { "Map details" } else { "Room details" };
        self.bench.edit_details(label, |old| *old = details);
    }

    fn details(&self) -> &Details {
        self.inspector.pending.as_ref().unwrap_or(self.bench.map().details())
    }

    fn details_mut(&mut self) -> &mut Details {
        self.inspector.pending.get_or_insert_with(|| self.bench.map().details().clone())
    }
}

pub(super) fn show(tab: &mut Tab, sprites: &Sprites, ui: &mut Ui) {
    let Some(analysis) = tab.analysis().cloned() else { return };
    // The analysis may be from before the map last grew.
    let shift = tab.bench.document().origin() - analysis.origin;
    match tab.inspected_room() {
        Some(room) => ui.push_id(room, |ui| room_form(tab, &analysis, room, shift, sprites, ui)).inner,
        None => map_form(tab, ui),
    }
    if !ui.ctx().text_edit_focused() && ui.ctx().dragged_id().is_none() {
        tab.commit_typing();
    }
    ui.separator();
    let (layout, inspected) = (&analysis.level.layout, tab.inspected_room());
    if list_row(ui, inspected.is_none(), "The whole map", &counted(layout.rooms().len(), "room")).clicked() {
        tab.inspect(Pos::new(-1, -1));
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        layout.rooms().len(),
        |ui, rows| {
            for room in rows.map(|index| RoomId(index as u32 + 1)) {
                let enemies =
                    if layout.enemies(room) > 0 { analysis::enemies(layout, room) } else { String::new() };
                if list_row(ui, inspected == Some(room), analysis::title(layout, room), &enemies).clicked() {
                    tab.inspect(layout.central_tile(room) + shift);
                    tab.view.fly_to(layout.room(room).bounds(), analysis.origin);
                }
            }
        },
    );
}

/// Returns the name if it was changed.
fn name_field(ui: &mut Ui, name: Option<&String>, label: &str, wants_focus: &mut bool) -> Option<String> {
    let mut text = name.cloned().unwrap_or_default();
    let field = TextEdit::singleline(&mut text)
        .hint_text(label)
        .char_limit(MAX_NAME_CHARS)
        .desired_width(f32::INFINITY);
    let response = ui.add(field.margin(egui::vec2(6.0, 4.0))).accessible_name(label);
    if std::mem::take(wants_focus) {
        response.request_focus();
        select_all(&response, &text);
    }
    response.changed().then_some(text)
}

fn map_form(tab: &mut Tab, ui: &mut Ui) {
    let Details { name, mode, .. } = tab.details().clone();
    if let Some(name) = name_field(ui, name.as_ref(), "Map name", &mut tab.inspector.wants_focus) {
        tab.details_mut().name = Some(name);
    }
    let current = mode.unwrap_or_else(|| ModeKind::default().name().to_owned());
    ComboBox::from_label("Made for this mode").selected_text(capitalised(&current)).show_ui(ui, |ui| {
        for &mode in ModeKind::ALL {
            if ui.selectable_label(mode.name() == current, capitalised(mode.name())).clicked() {
                tab.details_mut().mode = (mode != ModeKind::default()).then(|| mode.name().to_owned());
                tab.setup.mode = None;
            }
        }
    });
    ui.weak("Choose a room below, or point at one and press F2, to name it and set its enemies.");
}

fn room_form(tab: &mut Tab, analysis: &Analysis, room: RoomId, shift: Pos, sprites: &Sprites, ui: &mut Ui) {
    let layout = &analysis.level.layout;
    let anchor = layout.details(room).map_or_else(|| layout.central_tile(room), |(anchor, _)| anchor) + shift;
    let old = tab.details().rooms.get(&anchor).cloned().unwrap_or_default();
    let mut new = old.clone();
    new.name = name_field(ui, old.name.as_ref(), "Room name", &mut tab.inspector.wants_focus).or(new.name);
    ui.weak(format!(
        "{}  ·  {}",
        analysis::kind_and_number(layout, room),
        counted(layout.room(room).area() as usize, "tile")
    ));
    section(ui, "Encounter");
    let by_area = || {
        let enemies: Vec<_> = analysis.first_wave(room, tab.seed).collect();
        let count = |kind: EnemyKind| enemies.iter().filter(|enemy| enemy.0 == kind).count() as u16;
        EnemyKind::ALL.iter().fold(Encounter::default(), |encounter, &kind| encounter.with(kind, count(kind)))
    };
    let shown = old.encounter.unwrap_or_else(by_area);
    Grid::new("encounter").min_col_width(20.0).show(ui, |ui| {
        for &kind in EnemyKind::ALL {
            ui.add(sprites.image(Sprite::of_enemy_kind(kind).frame(0), 22.0).alt_text(kind.name()));
            let (label, mut count) = (ui.label(capitalised(kind.name())), shown.count(kind));
            ui.horizontal(|ui| {
                let step = |ui: &mut Ui, sign, name| {
                    ui.button(sign).accessible_name(format!("{name} {}", kind.name())).clicked()
                };
                count -= u16::from(step(ui, "−", "Remove a") && count > 0);
                let range = 0..=MAX_OF_A_KIND.max(count);
                ui.add(DragValue::new(&mut count).range(range).speed(0.1)).labelled_by(label.id);
                count += u16::from(step(ui, "+", "Add a") && count < MAX_OF_A_KIND);
            });
            if count != shown.count(kind) {
                new.encounter = Some(shown.with(kind, count));
            }
            ui.end_row();
        }
    });
    match old.encounter {
        Some(_) if ui.button("Go by the room's area again").clicked() => new.encounter = None,
        Some(_) => {}
        None => _ = ui.weak("From its area and the seed, until changed."),
    }
    if new != old {
        tab.details_mut().rooms.insert(anchor, new);
    }
}
