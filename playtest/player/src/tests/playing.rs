//! The controls and the parts of the HUD that every mode has.

use egui::{Event, pos2};
use sim::{Cheat, Weapon};

use super::*;

fn dungeon() -> Window {
    window(ModeKind::Dungeon, |_| {})
}

#[test]
fn walking_goes_by_the_keys_place_and_not_its_letter() {
    let mut window = dungeon();
    let azerty = Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.event(azerty);
    window.step();
    assert_eq!(window.state().input.walk, [0, -1]);
}

#[test]
fn keys_are_let_go_when_the_window_loses_focus() {
    let mut window = dungeon();
    window.key_down(Key::D);
    window.step();
    assert_eq!(window.state().input.walk, [1, 0]);
    window.event(Event::WindowFocused(false));
    window.step();
    assert_eq!(window.state().input.walk, [0, 0]);
}

#[test]
fn the_left_button_attacks_towards_the_pointer_even_over_the_hud() {
    let mut window = dungeon();
    press(&mut window, Key::Num2);
    hold_button(&mut window, PointerButton::Primary, pos2(40.0, 40.0), true);
    let input = window.state().input;
    assert!(input.attack && input.aim.x < -15.0 && input.aim.y < -8.0, "{input:?}");
    assert_eq!(input.weapon, Weapon::Sword);
}

#[test]
fn letting_go_of_the_right_button_slides() {
    let mut window = dungeon();
    hold_button(&mut window, PointerButton::Secondary, pos2(720.0, 380.0), true);
    assert!(window.state().frame().body.aiming_slide);
    hold_button(&mut window, PointerButton::Secondary, pos2(720.0, 380.0), false);
    assert!(window.state().frame().body.slide.is_some());
}

#[test]
fn a_newcomer_sees_the_controls_until_it_has_walked_and_can_ask_again() {
    let mut window = dungeon();
    assert!(shows(&window, "W A S D"));
    window.key_down(Key::A);
    play_until(&mut window, "H for help");
    assert!(!shows(&window, "W A S D"));
    press(&mut window, Key::H);
    assert!(shows(&window, "W A S D"));
}

#[test]
fn only_the_host_has_cheat_keys() {
    let mut window = dungeon();
    press(&mut window, Key::I);
    press(&mut window, Key::I);
    assert_eq!(
        window.state().requests,
        [true, false].map(|on| PlayerRequest::Cheat(Cheat::Invulnerable(on)))
    );
    window.state_mut().is_host = false;
    [Key::I, Key::K, Key::T].into_iter().for_each(|key| press(&mut window, key));
    assert_eq!(window.state().requests.len(), 2);
    assert!(!shows(&window, "Host:"));
}

#[test]
fn a_note_is_pinned_where_the_player_stands_and_typing_it_moves_nobody() {
    let mut window = dungeon();
    let start = window.state().frame().pos;
    press(&mut window, Key::N);
    window.key_down(Key::D);
    window.event(Event::Text("dull room".into()));
    window.run_steps(2);
    window.key_up(Key::D);
    press(&mut window, Key::Enter);
    assert_eq!(window.state().requests, [PlayerRequest::Note("dull room".into(), start)]);
    assert_eq!(window.state().frame().pos, start);
}

#[test]
fn escape_drops_a_note_and_only_then_opens_the_menu() {
    let mut window = dungeon();
    press(&mut window, Key::N);
    window.event(Event::Text("never mind".into()));
    press(&mut window, Key::Escape);
    assert!(!shows(&window, "Leave the game"));
    press(&mut window, Key::Escape);
    window.get_by_label("Leave the game").click();
    window.step();
    assert_eq!(window.state().requests, [PlayerRequest::Leave]);
}

#[test]
fn f3_shows_the_network_figures() {
    let mut window = dungeon();
    assert!(!shows(&window, "Ping"));
    press(&mut window, Key::F3);
    assert!(shows(&window, "Ping") && shows(&window, "Loss") && shows(&window, "kB/s"));
}
