//! The View menu's actions, besides the overlays' switches.

use egui::{Theme, ThemePreference, Vec2};

use crate::window::action::{Action, Does};
use crate::window::dialog_queue::DialogRequest;
use crate::window::icons::icon;
use crate::window::settings::{self, SCALES};
use crate::window::state::{PageId, State};

const ZOOM_STEP: f32 = 1.5;
const PAN_POINTS: f32 = 64.0;

fn zoom(state: &mut State, factor: f32) {
    state.with_front(|_, tab| tab.viewport.zoom_by(factor));
}

fn pan(state: &mut State, towards: Vec2) {
    state.with_front(|_, tab| tab.viewport.pan(-towards * PAN_POINTS));
}

fn switch_theme(state: &mut State) {
    let is_dark = state.egui.theme() == Theme::Dark;
    state.settings.theme = if is_dark { ThemePreference::Light } else { ThemePreference::Dark };
}

fn change_scale(state: &mut State, tenths: f32) {
    let scale = ((state.settings.scale * 10.0).round() + tenths) / 10.0;
    state.settings.scale = scale.clamp(*SCALES.start(), *SCALES.end());
}

pub(in crate::window) const FLAT_COLORS: Action =
    Action::that("show-flat", "Flat colours", "T", Does::Show(settings::FLAT_COLORS))
        .hint("One colour a tile, in place of the art")
        .icon(icon!("flat"));

pub(in crate::window) const ZOOM_IN: Action =
    Action::new("zoom-in", "Zoom in", "= Plus", |state| zoom(state, ZOOM_STEP));

pub(in crate::window) const ZOOM_OUT: Action =
    Action::new("zoom-out", "Zoom out", "-", |state| zoom(state, 1.0 / ZOOM_STEP));

pub(in crate::window) const FIT: Action =
    Action::new("fit", "Fit the map", "Home Ctrl+0", |state| state.with_front(|map, tab| tab.fit(map)));

pub(in crate::window) const PAN_LEFT: Action =
    Action::new("pan-left", "Pan left", "Left", |state| pan(state, Vec2::LEFT));

pub(in crate::window) const PAN_RIGHT: Action =
    Action::new("pan-right", "Pan right", "Right", |state| pan(state, Vec2::RIGHT));

pub(in crate::window) const PAN_UP: Action =
    Action::new("pan-up", "Pan up", "Up", |state| pan(state, Vec2::UP));

pub(in crate::window) const PAN_DOWN: Action =
    Action::new("pan-down", "Pan down", "Down", |state| pan(state, Vec2::DOWN));

pub(in crate::window) const NEXT_MAP: Action =
    Action::new("next-tab", "Next map", "Ctrl+Tab Ctrl+PageDown", |state| state.workspace.maps.cycle(1));

pub(in crate::window) const PREVIOUS_MAP: Action =
    Action::new("previous-tab", "Previous map", "Ctrl+Shift+Tab Ctrl+PageUp", |state| {
        state.workspace.maps.cycle(-1)
    });

pub(in crate::window) const SIDE_PANEL: Action = Action::that(
    "side-panel",
    "Minimap and pages",
    "F4",
    Does::Switch {
        is_on: |state| state.page.is_some(),
        flip: |state| state.page = state.page.xor(Some(PageId::PROBLEMS)),
    },
)
.hint("Hide them to give the map more room");

pub(in crate::window) const SWITCH_THEME: Action =
    Action::new("switch-theme", "Switch between light and dark", "", switch_theme).even_with_no_map();

pub(in crate::window) const SCALE_UP: Action =
    Action::new("scale-up", "Larger interface", "Ctrl+=", |state| change_scale(state, 1.0))
        .even_with_no_map();

pub(in crate::window) const SCALE_DOWN: Action =
    Action::new("scale-down", "Smaller interface", "Ctrl+-", |state| change_scale(state, -1.0))
        .even_with_no_map();

pub(in crate::window) const PALETTE: Action =
    Action::new("palette", "Command palette…", "Ctrl+P Ctrl+Shift+P Ctrl+K", |state| {
        state.dialogs.push(DialogRequest::Palette)
    })
    .even_with_no_map()
    .even_while_typing();
