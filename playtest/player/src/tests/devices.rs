//! Sound, gamepads, touch, rebinding and the first lessons.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Event, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use glam::Vec2;
use protocol::announcement::NearbySession;
use sim::Weapon;

use super::*;
use crate::controls::{Action, touch_buttons};
use crate::sound::{Cue, Sound};
use crate::{Devices, Pad, PadButton};

#[derive(Default)]
pub(super) struct Desk {
    pub(super) heard: Vec<Cue>,
    pub(super) pad: Pad,
    pub(super) kept: Option<String>,
    pub(super) nearby: Vec<NearbySession>,
}

type Shared = Rc<RefCell<Desk>>;

impl Devices for Shared {
    fn play(&mut self, cue: Cue) {
        self.borrow_mut().heard.push(cue);
    }

    fn pad(&mut self) -> Pad {
        self.borrow().pad.clone()
    }

    fn nearby_sessions(&mut self) -> Vec<NearbySession> {
        self.borrow().nearby.clone()
    }

    fn kept_preferences(&self) -> Option<String> {
        self.borrow().kept.clone()
    }

    fn keep_preferences(&mut self, text: &str) {
        self.borrow_mut().kept = Some(text.to_owned());
    }
}

fn at_desk(desk: &Shared, mode: ModeKind) -> Window {
    let mut window = window(mode, |_| {});
    window.state_mut().machine = Machine::with(Box::new(Rc::clone(desk)));
    window.run_steps(2);
    window
}

fn tap_pad(window: &mut Window, desk: &Shared, button: PadButton) {
    for held in [vec![button], Vec::new()] {
        desk.borrow_mut().pad.held = held;
        window.run_steps(2);
    }
}

fn touch(window: &mut Window, finger: u64, phase: TouchPhase, pos: Pos2) {
    window.event(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
    window.step();
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

#[test]
fn a_newcomer_is_taught_three_things_in_turn_and_never_again() {
    let desk = Shared::default();
    let mut window = at_desk(&desk, ModeKind::Dungeon);
    assert!(shows(&window, "Walk with W A S D") && !shows(&window, "The whole map"));
    window.key_down(Key::A);
    play_until(&mut window, "Aim with the mouse");
    window.key_up(Key::A);
    hold_button(&mut window, PointerButton::Primary, pos2(720.0, 380.0), true);
    play_until(&mut window, "Right button or Space");
    press(&mut window, Key::Space);
    window.run_steps(3);
    assert!(!shows(&window, "3 of 3"));
    assert!(!shows(&at_desk(&desk, ModeKind::Dungeon), "1 of 3"));
    assert!(!shows(&at_desk(&Shared::default(), ModeKind::Arena), "1 of 3"));
}

#[test]
fn what_the_player_does_is_heard_unless_the_volume_is_down() {
    let desk = Shared::default();
    let mut window = at_desk(&desk, ModeKind::Dungeon);
    hold_button(&mut window, PointerButton::Primary, pos2(720.0, 380.0), true);
    press(&mut window, Key::Num2);
    window.key_down(Key::D);
    window.run_steps(40);
    let heard: Vec<_> = desk.borrow_mut().heard.drain(..).map(|cue| cue.sound).collect();
    for sound in [Sound::Bow, Sound::Draw, Sound::Sword, Sound::Step, Sound::DoorsShut] {
        assert!(heard.contains(&sound), "{sound:?} is not in {heard:?}");
    }
    window.state_mut().machine.preferences.volume = 0;
    window.run_steps(20);
    assert_eq!(desk.borrow().heard, []);
}

#[test]
fn a_rebound_key_works_shows_in_the_help_beats_a_cheat_and_is_kept() {
    let desk = Shared::default();
    let mut window = at_desk(&desk, ModeKind::Dungeon);
    press(&mut window, Key::Escape);
    click(&mut window, "Change the keys");
    click(&mut window, "W");
    press(&mut window, Key::Escape);
    click(&mut window, "W");
    press(&mut window, Key::I);
    click(&mut window, "A");
    press(&mut window, Key::D);

    let mut window = at_desk(&desk, ModeKind::Dungeon);
    [Key::I, Key::D].into_iter().for_each(|key| window.key_down(key));
    press(&mut window, Key::H);
    assert_eq!((window.state().input.walk, window.state().requests.len()), ([-1, -1], 0));
    assert!(shows(&window, "I D S A") && !shows(&window, "invulnerable"));
}

#[test]
fn a_gamepad_walks_aims_attacks_and_works_the_menu() {
    let desk = Shared::default();
    let mut window = at_desk(&desk, ModeKind::Dungeon);
    let held = vec![PadButton::RightTrigger];
    desk.borrow_mut().pad = Pad { left_stick: Vec2::new(-0.7, 0.7), right_stick: Vec2::NEG_Y, held };
    window.step();
    let input = window.state().input;
    assert!(input.walk == [-1, 1] && input.attack && input.aim.normalize() == Vec2::NEG_Y, "{input:?}");
    desk.borrow_mut().pad = Pad { left_stick: Vec2::splat(0.1), ..Pad::default() };
    tap_pad(&mut window, &desk, PadButton::Y);
    assert_eq!((window.state().input.walk, window.state().input.weapon), ([0, 0], Weapon::Sword));

    tap_pad(&mut window, &desk, PadButton::Start);
    tap_pad(&mut window, &desk, PadButton::Down);
    assert!(shows(&window, "Keep playing"));
    tap_pad(&mut window, &desk, PadButton::A);
    assert!(!shows(&window, "Keep playing"));
}

#[test]
fn a_gamepad_picks_a_creature() {
    let desk = Shared::default();
    let mut window = at_desk(&desk, ModeKind::Duel);
    [PadButton::Right, PadButton::A].into_iter().for_each(|button| tap_pad(&mut window, &desk, button));
    assert!(matches!(window.state().requests[..], [PlayerRequest::Choose(_)]));
}

#[test]
fn two_thumbs_walk_and_attack_at_once_and_a_drag_from_the_button_slides() {
    let mut window = window(ModeKind::Dungeon, |_| {});
    for (finger, from, push) in
        [(1, pos2(200.0, 500.0), vec2(0.0, -40.0)), (2, pos2(900.0, 300.0), vec2(-40.0, 0.0))]
    {
        touch(&mut window, finger, TouchPhase::Start, from);
        touch(&mut window, finger, TouchPhase::Move, from + push);
    }
    let input = window.state().input;
    assert!(input.walk == [0, -1] && input.attack && input.aim.normalize() == Vec2::NEG_X, "{input:?}");
    [1, 2].into_iter().for_each(|finger| touch(&mut window, finger, TouchPhase::Cancel, Pos2::ZERO));

    let buttons = touch_buttons(window.ctx.content_rect(), true);
    let (_, slide) = buttons.into_iter().find(|&(action, _)| action == Action::Slide).unwrap();
    touch(&mut window, 3, TouchPhase::Start, slide);
    touch(&mut window, 3, TouchPhase::End, slide + vec2(0.0, 40.0));
    window.step();
    let input = window.state().input;
    assert!(window.state().frame().body.slide.is_some() && input.aim.y > 0.0 && !input.attack, "{input:?}");
}
