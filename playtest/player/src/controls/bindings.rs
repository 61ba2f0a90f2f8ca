//! Which keys and mouse buttons do what. Keys go by their place on the keyboard, so WASD works on any layout.

use std::fmt;

use egui::{Key, PointerButton};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Action {
    Up,
    Left,
    Down,
    Right,
    Attack,
    Slide,
    Use,
    NextWeapon,
    Map,
    Note,
    Help,
    Menu,
}

impl Action {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Action::Up => "Up",
            Action::Left => "Left",
            Action::Down => "Down",
            Action::Right => "Right",
            Action::Attack => "Attack",
            Action::Slide => "Slide",
            Action::Use => "Use",
            Action::NextWeapon => "Next weapon",
            Action::Map => "Map",
            Action::Note => "Note",
            Action::Help => "Help",
            Action::Menu => "Menu",
        }
    }

    /// The menu keeps its key, so that there is always a way back to the bindings.
    pub(crate) fn rebindable() -> impl Iterator<Item = Action> {
        Action::VARIANTS.iter().copied().filter(|&action| action != Action::Menu)
    }

    fn usual_buttons(self) -> Slots {
        let (key, mouse) = (|key| Some(Button::Key(key)), |button| Some(Button::Mouse(button)));
        match self {
            Action::Up => [key(Key::W), key(Key::ArrowUp)],
            Action::Left => [key(Key::A), key(Key::ArrowLeft)],
            Action::Down => [key(Key::S), key(Key::ArrowDown)],
            Action::Right => [key(Key::D), key(Key::ArrowRight)],
            Action::Attack => [mouse(PointerButton::Primary), None],
            Action::Slide => [mouse(PointerButton::Secondary), key(Key::Space)],
            Action::Use => [key(Key::E), None],
            Action::NextWeapon => [key(Key::Q), None],
            Action::Map => [key(Key::M), None],
            Action::Note => [key(Key::N), None],
            Action::Help => [key(Key::H), key(Key::F1)],
            Action::Menu => [key(Key::Escape), None],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Key(Key),
    Mouse(PointerButton),
}

const MOUSE_BUTTONS: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Left button"),
    (PointerButton::Secondary, "Right button"),
    (PointerButton::Middle, "Middle button"),
    (PointerButton::Extra1, "Back button"),
    (PointerButton::Extra2, "Forward button"),
];

impl Button {
    /// From what it displays as.
    pub(crate) fn named(name: &str) -> Option<Button> {
        let mouse = MOUSE_BUTTONS.iter().find(|(_, other)| other.eq_ignore_ascii_case(name));
        mouse.map(|&(button, _)| Button::Mouse(button)).or_else(|| Key::from_name(name).map(Button::Key))
    }

    /// Whether it has a meaning that cannot be changed.
    pub(crate) fn is_fixed(self) -> bool {
        use Key::{Enter, Escape, F3, F11, Num1, Num2, Num3, Num4, Num5, Num6};
        matches!(self, Button::Key(Escape | Enter | F3 | F11 | Num1 | Num2 | Num3 | Num4 | Num5 | Num6))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Button::Key(key) => key.name(),
            Button::Mouse(button) => MOUSE_BUTTONS[button as usize].1,
        })
    }
}

pub(crate) type Slots = [Option<Button>; 2];

/// No button has two actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bindings([Slots; Action::VARIANTS.len()]);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(std::array::from_fn(|index| Action::VARIANTS[index].usual_buttons()))
    }
}

impl Bindings {
    pub(crate) fn slots(&self, action: Action) -> Slots {
        self.0[action as usize]
    }

    pub(crate) fn buttons(&self, action: Action) -> impl Iterator<Item = Button> + use<> {
        self.slots(action).into_iter().flatten()
    }

    pub(crate) fn has(&self, button: Button) -> bool {
        self.0.as_flattened().contains(&Some(button))
    }

    /// An action that had this button gets the one that it replaces.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, button: Option<Button>) {
        if button.is_some_and(Button::is_fixed) {
            return;
        }
        let replaced = self.0[action as usize][slot];
        if let Some(other) = self.0.as_flattened_mut().iter_mut().find(|it| it.is_some() && **it == button) {
            *other = replaced;
        }
        self.0[action as usize][slot] = button;
    }
}
