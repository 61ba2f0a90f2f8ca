//! Keys and buttons, read by their place on the keyboard so that WASD works on any layout.

use std::collections::HashSet;

use egui::{Event, InputState, Key, PointerButton};
use glam::Vec2;
use sim::{Input, Weapon};

/// A trackpad sends a stream of scroll events for one flick.
const WHEEL_PAUSE_SECONDS: f64 = 0.2;

#[derive(Default)]
pub(crate) struct Controls {
    held: HashSet<Key>,
    pressed: Vec<Key>,
    weapon: Weapon,
    wheel_rests_until: f64,
}

impl Controls {
    /// Call once a frame. While the player types, keys are text and not controls.
    pub(crate) fn read(&mut self, input: &InputState, is_typing: bool) {
        self.pressed.clear();
        for event in &input.events {
            match *event {
                Event::Key { key, physical_key, pressed, repeat, .. } => {
                    let key = physical_key.unwrap_or(key);
                    if !pressed {
                        self.held.remove(&key);
                    } else if self.held.insert(key) && !repeat {
                        self.pressed.push(key);
                    }
                }
                // Keys let go in another window send no release.
                Event::WindowFocused(false) => self.held.clear(),
                Event::MouseWheel { delta, .. } if delta.y != 0.0 && input.time >= self.wheel_rests_until => {
                    self.cycle_weapon(if delta.y < 0.0 { 1 } else { Weapon::ALL.len() - 1 });
                    self.wheel_rests_until = input.time + WHEEL_PAUSE_SECONDS;
                }
                _ => {}
            }
        }
        if is_typing {
            self.held.clear();
            self.pressed.clear();
        }
        if let Some(index) = self.digits().last() {
            self.weapon = Weapon::ALL.get(index).copied().unwrap_or(self.weapon);
        }
        if self.was_pressed(Key::Q) {
            self.cycle_weapon(1);
        }
    }

    fn cycle_weapon(&mut self, steps: usize) {
        self.weapon = Weapon::ALL[(self.weapon as usize + steps) % Weapon::ALL.len()];
    }

    pub(crate) fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// The number keys pressed in this frame, in order, with 1 as 0.
    pub(crate) fn digits(&self) -> impl Iterator<Item = usize> {
        let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        self.pressed.iter().filter_map(move |key| digits.iter().position(|digit| digit == key))
    }

    /// What the player asks of the game. Buttons pressed on the interface are not for the game.
    pub(crate) fn input(&self, input: &InputState, aim: Vec2, points_at_world: bool) -> Input {
        let pointer = &input.pointer;
        // A click or a tap may begin and end within one frame.
        let down = |button| pointer.button_down(button) || pointer.button_pressed(button);
        let is_held = |key: Key| self.held.contains(&key) || self.was_pressed(key);
        let held = |keys: [Key; 2]| i8::from(keys.into_iter().any(is_held));
        Input {
            walk: [
                held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]),
                held([Key::S, Key::ArrowDown]) - held([Key::W, Key::ArrowUp]),
            ],
            aim,
            attack: points_at_world && down(PointerButton::Primary),
            slide: down(PointerButton::Secondary) || is_held(Key::Space),
            interact: is_held(Key::E),
            weapon: self.weapon,
        }
    }
}
