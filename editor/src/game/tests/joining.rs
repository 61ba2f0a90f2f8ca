//! From the form to a real session on loopback, and out again.

use std::time::{Duration, Instant};

use playtest::{Hosting, Session};

use super::*;
use crate::game::{GameWindow, Launch};

fn form() -> Harness<'static, GameWindow> {
    let window = GameWindow::new(Launch { invite: None, name: "Ada".into(), art: Art::built_in() });
    let mut harness = Harness::builder()
        .with_size([1280.0, 760.0])
        .build_ui_state(|ui, window: &mut GameWindow| window.show(ui), window);
    harness.run_steps(3);
    harness
}

fn submit(window: &mut Harness<'_, GameWindow>, invite: &str) {
    window.event(egui::Event::Text(invite.into()));
    press(window, Key::Enter);
}

#[track_caller]
fn wait_for(window: &mut Harness<'_, GameWindow>, text: &str) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !shows(window, text) {
        assert!(Instant::now() < deadline, "{text:?} never showed");
        std::thread::sleep(Duration::from_millis(10));
        window.step();
    }
}

#[test]
fn the_form_says_what_is_wrong_with_an_invite() {
    let mut window = form();
    submit(&mut window, "come and play!");
    assert!(shows(&window, "That is neither an invite"));
    assert!(window.state().visit.is_none());
}

#[test]
fn a_pasted_invite_joins_and_the_end_of_the_session_is_explained() {
    let level = Level::new(Map::from_rows(TWO_ROOMS).unwrap(), ModeKind::Dungeon, Rules::default());
    let session = Session::start(level, &Hosting::default()).unwrap();
    let mut window = form();
    submit(&mut window, &session.invite().to_string());
    wait_for(&mut window, "Ada (you)");
    assert_eq!(window.state().title, "Doppelforge play-test: Ada");
    drop(session);
    wait_for(&mut window, "Disconnected");
    assert_eq!(window.state().failure_to_join(), None);
    window.get_by_label("Join another").click();
    wait_for(&mut window, "Your name");
}
