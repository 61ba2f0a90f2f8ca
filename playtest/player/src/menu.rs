//! The menu during play: the volume, the keys, and the way out.

use egui::{Button as UiButton, Event, Grid, Key, Slider, Ui};

use crate::controls::{Action, Bindings, Button, Device};
use crate::hud::Hud;
use crate::palette::{DUST, GOLD};
use crate::preferences::Preferences;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MenuChoice {
    KeepPlaying,
    Map,
    Note,
    Leave,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Menu {
    #[default]
    Main,
    Keys,
    /// For the button that this slot of an action is to have.
    Waiting(Action, usize),
    /// For the release of a mouse button that has just been bound, which is no click on what lies under it.
    Releasing,
}

impl Menu {
    pub(crate) fn takes_keys(self) -> bool {
        matches!(self, Menu::Waiting(..))
    }

    pub(crate) fn show(
        &mut self,
        hud: &Hud<'_>,
        preferences: &mut Preferences,
        is_paused: bool,
    ) -> Option<MenuChoice> {
        if *self == Menu::Main {
            return hud.dialog("menu", 260.0, |ui| {
                hud.heading(ui, "Menu", 3.0, GOLD);
                ui.colored_label(
                    DUST,
                    if is_paused { "The game is paused." } else { "The game goes on meanwhile." },
                );
                self.main(ui, hud, preferences)
            });
        }
        hud.dialog("keys", 400.0, |ui| self.keys(ui, hud, &mut preferences.bindings));
        None
    }

    fn main(&mut self, ui: &mut Ui, hud: &Hud<'_>, preferences: &mut Preferences) -> Option<MenuChoice> {
        let wide_button =
            |ui: &mut Ui, text: &str| ui.add_sized([200.0, 32.0], UiButton::new(text)).clicked();
        let mut choice = wide_button(ui, "Keep playing").then_some(MenuChoice::KeepPlaying);
        for (text, other) in [("The whole map", MenuChoice::Map), ("Pin a note", MenuChoice::Note)] {
            choice = choice.or(wide_button(ui, text).then_some(other));
        }
        if hud.controls.device != Device::Touch && wide_button(ui, "Change the keys") {
            *self = Menu::Keys;
        }
        ui.allocate_ui([200.0, 24.0].into(), |ui| {
            ui.spacing_mut().slider_width = 136.0;
            ui.add(
                Slider::new(&mut preferences.volume, 0..=100)
                    .step_by(5.0)
                    .show_value(false)
                    .trailing_fill(true)
                    .text("Volume"),
            );
        });
        choice.or(wide_button(ui, "Leave the game").then_some(MenuChoice::Leave))
    }

    fn keys(&mut self, ui: &mut Ui, hud: &Hud<'_>, bindings: &mut Bindings) {
        hud.heading(ui, "Keys", 3.0, GOLD);
        let (before, mut clicked) = (*self, None);
        ui.spacing_mut().button_padding.y = 3.0;
        Grid::new("bindings").spacing([8.0, 4.0]).show(ui, |ui| {
            for action in Action::rebindable() {
                ui.label(action.label());
                for (slot, button) in bindings.slots(action).into_iter().enumerate() {
                    let is_waiting = before == Menu::Waiting(action, slot);
                    let name = button.map_or("none".to_owned(), |button| button.to_string());
                    let text = if is_waiting { "Press a key".to_owned() } else { name };
                    let response = ui.add_sized([140.0, 24.0], UiButton::new(text).selected(is_waiting));
                    if response.clicked() {
                        // Or the key that is pressed next could click it again.
                        response.surrender_focus();
                        clicked = Some(Menu::Waiting(action, slot));
                    }
                }
                ui.end_row();
            }
        });
        let advice = "Esc leaves it as it is, and Delete empties it";
        ui.colored_label(DUST, if before.takes_keys() { advice } else { "Click one to change it" });
        let [resets, is_done] = ui.columns_const(|columns: &mut [Ui; 2]| {
            let [left, right] = columns;
            [(left, "The usual keys"), (right, "Done")]
                .map(|(ui, text)| ui.vertical_centered_justified(|ui| ui.button(text).clicked()).inner)
        });
        match before {
            Menu::Waiting(action, slot) => {
                let Some(button) = ui.input(|input| input.events.iter().find_map(pressed_button)) else {
                    return;
                };
                bindings.bind(
                    action,
                    slot,
                    Some(button).filter(|&it| !matches!(it, Button::Key(Key::Delete | Key::Backspace))),
                );
                *self = Menu::Releasing;
            }
            Menu::Releasing if ui.input(|input| input.pointer.any_down()) => {}
            Menu::Releasing => *self = Menu::Keys,
            _ if resets => *bindings = Bindings::default(),
            _ if is_done => *self = Menu::Main,
            _ => *self = clicked.unwrap_or(before),
        }
    }
}

fn pressed_button(event: &Event) -> Option<Button> {
    match *event {
        Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
            Some(Button::Key(physical_key.unwrap_or(key)))
        }
        Event::PointerButton { button, pressed: true, .. } => Some(Button::Mouse(button)),
        _ => None,
    }
}
