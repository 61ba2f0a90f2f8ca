//! The browser's speakers, gamepads and storage, as `page/devices.js` offers them.

use glam::Vec2;
use player::sound::{Cue, SAMPLE_RATE};
use player::{Devices, Pad, PadButton};
use wasm_bindgen::prelude::wasm_bindgen;

/// By their numbers in the Gamepad API's standard layout.
const BUTTONS: [(usize, PadButton); 14] = [
    (0, PadButton::A),
    (1, PadButton::B),
    (2, PadButton::X),
    (3, PadButton::Y),
    (4, PadButton::LeftBumper),
    (5, PadButton::RightBumper),
    (6, PadButton::LeftTrigger),
    (7, PadButton::RightTrigger),
    (8, PadButton::Back),
    (9, PadButton::Start),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
];

#[wasm_bindgen]
extern "C" {
    pub type PageDevices;

    #[wasm_bindgen(method, js_name = lacksSound)]
    fn lacks_sound(this: &PageDevices, sound: usize) -> bool;

    #[wasm_bindgen(method, js_name = addSound)]
    fn add_sound(this: &PageDevices, sound: usize, samples: &[f32], rate: u32);

    #[wasm_bindgen(method, js_name = playSound)]
    fn play_sound(this: &PageDevices, sound: usize, gain: f32, pan: f32);

    #[wasm_bindgen(method, js_name = readPad)]
    fn read_pad(this: &PageDevices) -> Vec<f32>;

    #[wasm_bindgen(method, js_name = hasCoarsePointer)]
    fn has_coarse_pointer(this: &PageDevices) -> bool;

    #[wasm_bindgen(method)]
    fn kept(this: &PageDevices, key: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    fn keep(this: &PageDevices, key: &str, text: &str);
}

impl Devices for PageDevices {
    fn play(&mut self, cue: Cue) {
        let sound = cue.sound as usize;
        if self.lacks_sound(sound) {
            self.add_sound(sound, &cue.sound.samples(), SAMPLE_RATE);
        }
        self.play_sound(sound, cue.gain, cue.pan);
    }

    fn pad(&mut self) -> Pad {
        let [left_x, left_y, right_x, right_y, ref buttons @ ..] = self.read_pad()[..] else {
            return Pad::default();
        };
        let is_held = |number: usize| buttons.get(number).is_some_and(|&pressed| pressed > 0.0);
        Pad {
            left_stick: Vec2::new(left_x, left_y),
            right_stick: Vec2::new(right_x, right_y),
            held: BUTTONS
                .into_iter()
                .filter(|&(number, _)| is_held(number))
                .map(|(_, button)| button)
                .collect(),
        }
    }

    fn is_touch_screen(&self) -> bool {
        self.has_coarse_pointer()
    }

    fn kept_preferences(&self) -> Option<String> {
        self.kept("preferences")
    }

    fn keep_preferences(&mut self, text: &str) {
        self.keep("preferences", text);
    }
}
