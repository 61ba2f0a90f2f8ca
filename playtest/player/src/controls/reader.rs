//! Turns a frame's events into actions, whichever device they come from.

use std::collections::HashSet;

use egui::{Context, Event, InputState, Key, Order, Pos2, TouchPhase};
use glam::Vec2;
use sim::{Input, Weapon};
use strum::VariantArray;

use super::bindings::{Action, Bindings, Button};
use super::pad::{Pad, buttons_of};
use super::touch::Fingers;

/// A trackpad sends a stream of scroll events for one flick.
const WHEEL_PAUSE_SECONDS: f64 = 0.2;
/// How far off a stick aims, in tiles.
const STICK_REACH: f32 = 5.0;
/// A stick that is let go keeps its aim this long, for the slide that starts then. After that, one faces the way one walks.
const AIM_LINGERS_SECONDS: f64 = 0.3;

/// The one that was used last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

#[derive(Default)]
pub(crate) struct Controls {
    pub(crate) bindings: Bindings,
    pub(crate) device: Device,
    pub(crate) fingers: Fingers,
    pad: Pad,
    held_keys: HashSet<Key>,
    pressed_keys: Vec<Key>,
    held: Vec<Action>,
    begun: Vec<Action>,
    weapon: Weapon,
    wheel_rests_until: f64,
    stick_aim: Option<Vec2>,
    aimed_until: f64,
}

impl Controls {
    /// Call once a frame. While the player types, keys are text and not controls.
    pub(crate) fn read(&mut self, ctx: &Context, pad: Pad, is_typing: bool, has_fights: bool) {
        ctx.input(|input| self.read_keys(input));
        self.read_touches(ctx, has_fights);
        if pad.is_in_use() {
            self.device = Device::Pad;
        }
        pad.work_dialogs(&self.pad, ctx);
        self.pad = pad;
        if is_typing {
            self.held_keys.clear();
            self.pressed_keys.clear();
        }
        self.find_actions(ctx);
        self.follow_sticks(ctx.time());
        if let Some(index) = self.digits().last() {
            self.weapon = Weapon::ALL.get(index).copied().unwrap_or(self.weapon);
        }
        if self.has_begun(Action::NextWeapon) {
            self.cycle_weapon(1);
        }
    }

    fn read_keys(&mut self, input: &InputState) {
        self.pressed_keys.clear();
        for event in &input.events {
            match *event {
                Event::Key { key, physical_key, pressed, repeat, .. } => {
                    let key = physical_key.unwrap_or(key);
                    if !pressed {
                        self.held_keys.remove(&key);
                    } else if self.held_keys.insert(key) && !repeat {
                        self.pressed_keys.push(key);
                    }
                }
                // Keys let go in another window send no release.
                Event::WindowFocused(false) => self.held_keys.clear(),
                Event::MouseWheel { delta, .. } if delta.y != 0.0 && input.time >= self.wheel_rests_until => {
                    self.cycle_weapon(if delta.y < 0.0 { 1 } else { Weapon::ALL.len() - 1 });
                    self.wheel_rests_until = input.time + WHEEL_PAUSE_SECONDS;
                }
                _ => {}
            }
        }
        // A finger also moves the pointer, and a phone's keyboard also sends keys.
        let has_keys = !self.pressed_keys.is_empty() && self.device != Device::Touch;
        if has_keys || input.pointer.any_pressed() && !input.any_touches() {
            self.device = Device::Keyboard;
        }
    }

    fn read_touches(&mut self, ctx: &Context, has_fights: bool) {
        self.fingers.begin_frame();
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            self.device = Device::Touch;
            match phase {
                TouchPhase::Start if is_on_dialog(ctx, pos) => {}
                TouchPhase::Start => self.fingers.press(id, pos, ctx.content_rect(), has_fights),
                _ => self.fingers.follow(id, phase, pos),
            }
        }
    }

    fn find_actions(&mut self, ctx: &Context) {
        let has_mouse = self.device == Device::Keyboard && Controls::pointer_in_world(ctx).is_some();
        // A click or a tap of a key may begin and end within one frame.
        let is_down = |button| match button {
            Button::Key(key) => self.held_keys.contains(&key) || self.was_pressed(key),
            Button::Mouse(button) => {
                has_mouse
                    && ctx.input(|it| it.pointer.button_down(button) || it.pointer.button_pressed(button))
            }
        };
        let is_held = |&action: &Action| {
            self.bindings.buttons(action).any(is_down) || self.pad.holds(action) || self.fingers.holds(action)
        };
        let held: Vec<Action> = Action::VARIANTS.iter().copied().filter(is_held).collect();
        let is_pressed_again = |action| {
            self.bindings.buttons(action).any(|it| matches!(it, Button::Key(key) if self.was_pressed(key)))
        };
        let is_new = |&action: &Action| !self.held.contains(&action) || is_pressed_again(action);
        self.begun = held.iter().copied().filter(is_new).collect();
        self.held = held;
    }

    fn follow_sticks(&mut self, time: f64) {
        let aim = self.pad.aim().or(self.fingers.aim());
        if aim.is_some() {
            self.aimed_until = time + AIM_LINGERS_SECONDS;
        }
        let facing = aim.or(self.walking_stick().filter(|_| time >= self.aimed_until));
        self.stick_aim = facing.map(|it| it.normalize_or_zero() * STICK_REACH).or(self.stick_aim);
    }

    fn walking_stick(&self) -> Option<Vec2> {
        self.pad.walk().or(self.fingers.walk())
    }

    fn cycle_weapon(&mut self, steps: usize) {
        self.weapon = Weapon::ALL[(self.weapon as usize + steps) % Weapon::ALL.len()];
    }

    /// Buttons that are pressed on a dialog are not for the game.
    pub(crate) fn pointer_in_world(ctx: &Context) -> Option<Pos2> {
        ctx.pointer_latest_pos().filter(|&pointer| !is_on_dialog(ctx, pointer))
    }

    pub(crate) fn has_begun(&self, action: Action) -> bool {
        self.begun.contains(&action)
    }

    pub(crate) fn was_pressed(&self, key: Key) -> bool {
        self.pressed_keys.contains(&key)
    }

    /// The number keys pressed in this frame, in order, with 1 as 0.
    pub(crate) fn digits(&self) -> impl Iterator<Item = usize> {
        let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        self.pressed_keys.iter().filter_map(move |key| digits.iter().position(|digit| digit == key))
    }

    /// What the player asks of the game. `pointer_aim` counts only with a mouse.
    pub(crate) fn input(&self, pointer_aim: Vec2) -> Input {
        let is_held = |action| self.held.contains(&action);
        let axis = |forwards, back| i8::from(is_held(forwards)) - i8::from(is_held(back));
        let keys = [axis(Action::Right, Action::Left), axis(Action::Down, Action::Up)];
        Input {
            walk: self.walking_stick().map_or(keys, Input::keys_for),
            aim: match self.device {
                Device::Keyboard => pointer_aim,
                Device::Pad | Device::Touch => self.stick_aim.unwrap_or(Vec2::X * STICK_REACH),
            },
            attack: is_held(Action::Attack),
            slide: is_held(Action::Slide),
            interact: is_held(Action::Use),
            weapon: self.weapon,
        }
    }

    /// What to press for it on the device in use: "Right button, Space".
    pub(crate) fn names_of(&self, action: Action) -> String {
        match self.device {
            Device::Keyboard => {
                Vec::from_iter(self.bindings.buttons(action).map(|button| button.to_string())).join(", ")
            }
            Device::Pad => buttons_of(action).1.to_owned(),
            Device::Touch => action.label().to_owned(),
        }
    }

    /// The first of those.
    pub(crate) fn name_of(&self, action: Action) -> String {
        self.names_of(action).split(", ").next().unwrap_or_default().to_owned()
    }

    pub(crate) fn name_of_walking(&self) -> String {
        match self.device {
            Device::Keyboard => {
                [Action::Up, Action::Left, Action::Down, Action::Right].map(|way| self.name_of(way)).join(" ")
            }
            Device::Pad => "Left stick".to_owned(),
            Device::Touch => "Left thumb".to_owned(),
        }
    }
}

fn is_on_dialog(ctx: &Context, pos: Pos2) -> bool {
    ctx.layer_id_at(pos).is_some_and(|layer| layer.order == Order::Foreground)
}
