//! Teaches a new player to walk, attack and slide, one at a time, each until it has been done.

use egui::{Align2, RichText};
use glam::Vec2;
use level::grid::tile_at;

use crate::canvas::Camera;
use crate::controls::{Action, Controls, Device};
use crate::hud::Hud;
use crate::palette::{BONE, DUST, GOLD};
use crate::view::PlayerView;

const WALKING_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Move,
    Attack,
    Slide,
}

const IN_ORDER: [Lesson; 3] = [Lesson::Move, Lesson::Attack, Lesson::Slide];

/// What the player has done so far, in any order.
#[derive(Default)]
pub(crate) struct Lessons {
    seconds_walked: f32,
    has_attacked: bool,
    has_slid: bool,
}

impl Lessons {
    pub(crate) fn watch(&mut self, view: &PlayerView<'_>) {
        self.seconds_walked += if view.input.walk == [0, 0] { 0.0 } else { view.seconds };
        self.has_attacked |= view.input.attack;
        self.has_slid |= view.frame.body.slide.is_some();
    }

    pub(crate) fn are_done(&self) -> bool {
        self.next().is_none()
    }

    fn next(&self) -> Option<Lesson> {
        let done = [self.seconds_walked >= WALKING_SECONDS, self.has_attacked, self.has_slid];
        IN_ORDER.into_iter().zip(done).find(|&(_, is_done)| !is_done).map(|(lesson, _)| lesson)
    }

    /// Under the player, and only in the start room, where nothing attacks. Says whether it has shown one.
    pub(crate) fn show(&self, hud: &Hud<'_>, view: &PlayerView<'_>, camera: &Camera) -> bool {
        let layout = &view.frame.level.layout;
        let tile = tile_at(view.frame.pos);
        let is_at_start = layout.spawn() == Some(tile)
            || layout.room_at(tile).is_some_and(|it| layout.start_room() == Some(it));
        let Some(lesson) = self.next().filter(|_| is_at_start) else {
            return false;
        };
        let (title, text) = words(lesson, hud.controls);
        hud.plate_at("lesson", Align2::CENTER_TOP, camera.to_screen(view.frame.pos + Vec2::Y * 1.6), |ui| {
            ui.horizontal(|ui| {
                hud.heading(ui, title, 2.0, GOLD);
                ui.colored_label(DUST, format!("{} of {}", lesson as usize + 1, IN_ORDER.len()));
            });
            ui.label(RichText::new(text).color(BONE));
        });
        true
    }
}

fn words(lesson: Lesson, controls: &Controls) -> (&'static str, String) {
    let [attack, slide] =
        [Action::Attack, Action::Slide].map(|it| controls.names_of(it).replace(", ", " or "));
    match (lesson, controls.device) {
        (Lesson::Move, Device::Touch) => ("Move", "Drag on the left half of the screen".to_owned()),
        (Lesson::Move, _) => ("Move", format!("Walk with {}", controls.name_of_walking())),
        (Lesson::Attack, Device::Touch) => ("Attack", "Drag on the right half to aim and shoot".to_owned()),
        (Lesson::Attack, Device::Pad) => ("Attack", format!("Aim with the right stick, and hold {attack}")),
        (Lesson::Attack, Device::Keyboard) => ("Attack", format!("Aim with the mouse, and hold {attack}")),
        (Lesson::Slide, Device::Touch) => {
            ("Slide", "Drag from Slide, and let go.\nNothing hurts you in a slide".to_owned())
        }
        (Lesson::Slide, _) => ("Slide", format!("Hold {slide}, and let go.\nNothing hurts you in a slide")),
    }
}
