//! A gamepad with the usual layout. Its buttons are named as on an Xbox pad.

use egui::{Context, Event, FocusDirection, Key, Modifiers};
use glam::Vec2;

use super::bindings::Action;

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Back,
    Start,
    Up,
    Down,
    Left,
    Right,
}

/// What is held at one moment. A stick's axes run from -1 to 1, rightwards and downwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad {
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    pub held: Vec<PadButton>,
}

impl Pad {
    pub(super) fn walk(&self) -> Option<Vec2> {
        pushed(self.left_stick)
    }

    pub(super) fn aim(&self) -> Option<Vec2> {
        pushed(self.right_stick)
    }

    pub(super) fn is_in_use(&self) -> bool {
        !self.held.is_empty() || self.walk().or(self.aim()).is_some()
    }

    pub(super) fn holds(&self, action: Action) -> bool {
        buttons_of(action).0.iter().any(|button| self.held.contains(button))
    }

    /// Moves the focus among a dialog's buttons with the cross, and presses one with A.
    pub(super) fn work_dialogs(&self, before: &Pad, ctx: &Context) {
        for button in self.held.iter().filter(|button| !before.held.contains(button)) {
            let has_focus = ctx.memory(|memory| memory.focused().is_some());
            let direction = match button {
                PadButton::Up | PadButton::Left => FocusDirection::Previous,
                PadButton::Down | PadButton::Right => FocusDirection::Next,
                PadButton::A if has_focus => {
                    let (key, modifiers) = (Key::Enter, Modifiers::NONE);
                    let enter =
                        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
                    ctx.input_mut(|input| input.events.push(enter));
                    continue;
                }
                _ => continue,
            };
            ctx.memory_mut(|memory| memory.move_focus(direction));
        }
    }
}

fn pushed(stick: Vec2) -> Option<Vec2> {
    (stick.length() > DEAD_ZONE).then_some(stick)
}

/// With their name in the help.
pub(super) fn buttons_of(action: Action) -> (&'static [PadButton], &'static str) {
    match action {
        Action::Attack => (&[PadButton::RightTrigger, PadButton::X], "RT, X"),
        Action::Slide => (&[PadButton::LeftTrigger, PadButton::B], "LT, B"),
        Action::Use => (&[PadButton::A], "A"),
        Action::NextWeapon => (&[PadButton::RightBumper, PadButton::Y], "RB, Y"),
        Action::Map => (&[PadButton::Back], "Back"),
        Action::Help => (&[PadButton::LeftBumper], "LB"),
        Action::Menu => (&[PadButton::Start], "Start"),
        Action::Up | Action::Left | Action::Down | Action::Right | Action::Note => (&[], ""),
    }
}
