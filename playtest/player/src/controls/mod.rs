//! What the player asks for, from a keyboard and mouse, a gamepad or a touch screen.

mod bindings;
mod pad;
mod reader;
mod touch;

pub(crate) use bindings::{Action, Bindings, Button};
pub use pad::{Pad, PadButton};
pub(crate) use reader::{Controls, Device};
pub(crate) use touch::{BUTTON_RADIUS, STICK_RADIUS, touch_buttons};
