//! Whichever gamepad was used last.

use gilrs::{Axis, Button, GamepadId, Gilrs};
use glam::Vec2;
use player::{Pad, PadButton};

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::South, PadButton::A),
    (Button::East, PadButton::B),
    (Button::West, PadButton::X),
    (Button::North, PadButton::Y),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Back),
    (Button::Start, PadButton::Start),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

pub(super) struct Gamepads {
    system: Option<Gilrs>,
    in_use: Option<GamepadId>,
}

impl Gamepads {
    pub(super) fn open() -> Gamepads {
        Gamepads { system: Gilrs::new().ok(), in_use: None }
    }

    pub(super) fn read(&mut self) -> Pad {
        let Some(system) = &mut self.system else { return Pad::default() };
        while let Some(event) = system.next_event() {
            self.in_use = Some(event.id);
        }
        let Some(pad) = self.in_use.and_then(|id| system.connected_gamepad(id)) else {
            return Pad::default();
        };
        // The library's y runs upwards.
        let stick = |x, y| Vec2::new(pad.value(x), -pad.value(y));
        Pad {
            left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
            right_stick: stick(Axis::RightStickX, Axis::RightStickY),
            held: BUTTONS
                .into_iter()
                .filter(|&(theirs, _)| pad.is_pressed(theirs))
                .map(|(_, ours)| ours)
                .collect(),
        }
    }
}
