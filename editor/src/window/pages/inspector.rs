//! The room inspector: a room's name and encounter, the map's own details, and the list of rooms.

use std::sync::{Arc, Weak};

use authoring::analysis::Analysis;
use authoring::editing::{DetailEdit, RoomKey};
use authoring::enemies::as_encounter;
use authoring::notice::Notice;
use authoring::open_map::OpenMap;
use authoring::words::{capitalised, counted, enemy_count, kind_and_number, room_name};
use egui::{ComboBox, ScrollArea, TextEdit, Ui};
use formats::Encounter;
use level::ModeKind;
use level::layout::RoomId;

use super::encounter_form::{boss_form, encounter_form};
use super::room_difficulty;
use crate::window::actions;
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::panel::Panel;
use crate::window::widgets::{list_row, section, select_all};

const MAX_NAME_CHARS: usize = 60;

#[derive(Default)]
pub(super) struct Inspector {
    /// What its area gives the room that was last inspected, in one analysis.
    by_area: Option<(Weak<Analysis>, RoomId, Encounter)>,
}

impl Panel for Inspector {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some((map, tab)) = cx.state.front() else { return };
        let Some(analysis) = map.analysis() else { return };
        let inspected = tab.inspected_room(map);
        match inspected {
            Some(room) => ui.push_id(room, |ui| self.room_form(cx, ui, map, analysis, room)).inner,
            None => map_form(cx, ui, map),
        }
        ui.separator();
        room_list(cx, ui, analysis, inspected);
    }
}

impl Inspector {
    fn room_form(
        &mut self,
        cx: &Context,
        ui: &mut Ui,
        map: &OpenMap,
        analysis: &Arc<Analysis>,
        room: RoomId,
    ) {
        let layout = &analysis.level.layout;
        let key = RoomKey::of(layout, analysis.origin, room);
        let details = map.bench.room_details(key);
        if let Some(name) = name_field(cx, ui, details.and_then(|room| room.name.as_ref()), "Room name") {
            cx.send(MapCommand::Type(DetailEdit::RoomName(key, name)));
        }
        let area = counted(layout.room(room).area() as usize, "tile");
        ui.weak(format!("{}  ·  {area}", kind_and_number(layout, room)));
        theme_choice(cx, ui, key, details.and_then(|room| room.theme.as_deref()));
        let mut pinned = details.is_some_and(|room| room.pinned);
        ui.horizontal(|ui| {
            let pin = ui.checkbox(&mut pinned, "Pinned");
            if pin.on_hover_text("It stays as it is when the map is balanced or generated again").changed() {
                cx.send(MapCommand::Type(DetailEdit::Pinned(key, pinned)));
            }
            if ui.button("Save as a prefab…").on_hover_text(actions::generate::SAVE_PREFAB.hint).clicked() {
                let dialog = actions::generate::prefab_dialog(map, room);
                cx.send(dialog.map_or_else(|why| Command::Tell(Notice::plain(why)), Command::Ask));
            }
        });
        let rules = &analysis.level.rules;
        if analysis.level.mode == ModeKind::Dungeon && layout.boss_room() == Some(room) {
            section(ui, "Boss");
            boss_form(cx, ui, rules, map.bench.details().boss.as_deref());
        }
        section(ui, "Encounter");
        let own = details.and_then(|room| room.encounter);
        let shown = own.unwrap_or_else(|| self.encounter_by_area(analysis, room));
        if let Some(edited) = encounter_form(cx, ui, rules, shown).filter(|&edited| Some(edited) != own) {
            cx.send(MapCommand::Type(DetailEdit::Encounter(key, Some(edited.into()))));
        }
        let placed = layout.things().enemies_in(room).len();
        if placed > 0 {
            ui.weak(format!("Besides {}.", counted(placed, "placed enemy")));
        }
        if own.is_none() {
            if placed == 0 {
                ui.weak("From its area and the seed, until changed.");
            }
        } else if ui.button("Go by the room's area again").clicked() {
            cx.send(MapCommand::Type(DetailEdit::Encounter(key, None)));
        }
        if layout.automatic_enemies(room) > 0 {
            cx.control(ui, actions::map::PLACE_ENEMIES, |ui| ui.button("Place them by hand"));
        }
        if analysis.level.mode.needs().chambers {
            room_difficulty::show(cx, ui, map, key, analysis.origin.document_pos(layout.central_tile(room)));
        }
    }

    fn encounter_by_area(&mut self, analysis: &Arc<Analysis>, room: RoomId) -> Encounter {
        self.by_area
            .take_if(|(known, known_room, _)| (known.as_ptr(), *known_room) != (Arc::as_ptr(analysis), room));
        let (.., encounter) = self.by_area.get_or_insert_with(|| {
            (Arc::downgrade(analysis), room, as_encounter(&analysis.level, room, analysis.seed))
        });
        *encounter
    }
}

/// Shown only if there is something to choose or to take away.
fn theme_choice(cx: &Context, ui: &mut Ui, room: RoomKey, own: Option<&str>) {
    let tile_art = cx.art.tile_art();
    if tile_art.themes().is_empty() && own.is_none() {
        return;
    }
    let default = format!("Default ({})", tile_art.default_theme().map_or("built-in", |theme| &theme.name));
    ComboBox::from_label("Theme").selected_text(own.unwrap_or(&default)).width(160.0).truncate().show_ui(
        ui,
        |ui| {
            for theme in
                [None].into_iter().chain(tile_art.themes().iter().map(|theme| Some(theme.name.as_str())))
            {
                if ui.selectable_label(theme == own, theme.unwrap_or(&default)).clicked() {
                    cx.send(MapCommand::Type(DetailEdit::Theme(room, theme.map(str::to_owned))));
                }
            }
        },
    );
}

fn map_form(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    let details = map.bench.details();
    if let Some(name) = name_field(cx, ui, details.name.as_ref(), "Map name") {
        cx.send(MapCommand::Type(DetailEdit::MapName(name)));
    }
    let current = details.mode.as_deref().unwrap_or(ModeKind::default().name());
    ComboBox::from_label("Made for this mode").selected_text(capitalised(current)).show_ui(ui, |ui| {
        for &mode in ModeKind::ALL {
            if ui.selectable_label(mode.name() == current, capitalised(mode.name())).clicked() {
                let mut game = map.game.clone();
                game.setup.mode = None;
                cx.send(MapCommand::Type(DetailEdit::Mode(
                    (mode != ModeKind::default()).then(|| mode.name().to_owned()),
                )));
                cx.send(MapCommand::ChooseGame(game));
            }
        }
    });
    ui.weak("Choose a room below, or point at one and press F2, to name it and set its enemies.");
}

/// Returns the name if it was changed.
fn name_field(cx: &Context, ui: &mut Ui, name: Option<&String>, label: &str) -> Option<String> {
    let mut text = name.cloned().unwrap_or_default();
    let field = TextEdit::singleline(&mut text)
        .hint_text(label)
        .char_limit(MAX_NAME_CHARS)
        .desired_width(f32::INFINITY);
    let response = ui.add(field.margin(egui::vec2(6.0, 4.0))).accessible_name(label);
    if cx.state.front().is_some_and(|(_, tab)| tab.wants_to_name) {
        response.request_focus();
        select_all(&response, &text);
        cx.send(MapCommand::BeganNaming);
    }
    response.changed().then_some(text)
}

fn room_list(cx: &Context, ui: &mut Ui, analysis: &Analysis, inspected: Option<RoomId>) {
    let (layout, origin) = (&analysis.level.layout, analysis.origin);
    if list_row(ui, inspected.is_none(), "The whole map", &analysis.room_count.to_string()).clicked() {
        cx.send(MapCommand::Inspect(None));
    }
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, ui.spacing().interact_size.y, layout.rooms().len(), |ui, rows| {
        for room in rows.map(|index| RoomId(index as u32 + 1)) {
            let enemies = if layout.enemies(room) > 0 { enemy_count(layout, room) } else { String::new() };
            if list_row(ui, inspected == Some(room), room_name(layout, room), &enemies).clicked() {
                cx.send(MapCommand::Inspect(Some(origin.document_pos(layout.central_tile(room)))));
                cx.send(MapCommand::FlyTo(origin.document_rect(layout.room(room).bounds())));
            }
        }
    });
}
