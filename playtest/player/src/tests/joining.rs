//! From the form into a session, and out again.

use std::cell::RefCell;
use std::rc::Rc;

use protocol::announcement::{Announcement, NearbySession};
use protocol::joining::{ConnectionState, JoinError};
use protocol::wire::Secret;
use protocol::wire::{ClientMessage, Refusal};

use super::devices::Desk;
use super::*;
use crate::connection::{Connect, Connection};
use crate::window::GameWindow;

/// The far end of the window's connections, as a test sets it.
#[derive(Default)]
struct FakeSession {
    /// The address and the name of each attempt to join.
    joins: Vec<(String, String)>,
    state: ConnectionState,
    frame: Option<Frame>,
}

impl Connection for Rc<RefCell<FakeSession>> {
    fn state(&self) -> ConnectionState {
        self.borrow().state.clone()
    }

    fn frame(&mut self) -> Option<Frame> {
        self.borrow().frame.clone()
    }

    fn hold(&mut self, _: Input) {}

    fn send(&mut self, _: ClientMessage) {}
}

fn form() -> (Harness<'static, GameWindow>, Rc<RefCell<FakeSession>>) {
    let session = Rc::new(RefCell::new(FakeSession::default()));
    let far_end = Rc::clone(&session);
    let connect: Connect = Box::new(move |invite, name| {
        far_end.borrow_mut().joins.push((invite.address(), name.to_owned()));
        Box::new(Rc::clone(&far_end))
    });
    let window = GameWindow::new(connect, None, "Ada".into(), Art::built_in());
    let mut harness = Harness::builder()
        .with_size([1280.0, 760.0])
        .build_ui_state(|ui, window: &mut GameWindow| window.show(ui), window);
    harness.run_steps(3);
    (harness, session)
}

fn submit(window: &mut Harness<'_, GameWindow>, invite: &str) {
    window.event(egui::Event::Text(invite.into()));
    press(window, Key::Enter);
}

#[test]
fn the_form_says_what_is_wrong_with_an_invite() {
    let (mut window, session) = form();
    submit(&mut window, "come and play!");
    assert!(shows(&window, "That is neither an invite"));
    assert_eq!(session.borrow().joins, []);
}

#[test]
fn a_typed_address_joins_and_the_end_of_the_session_is_explained() {
    let frame = window(ModeKind::Dungeon, |_| {}).state().frame();
    let (mut window, session) = form();
    submit(&mut window, "127.0.0.1:7000");
    assert_eq!(session.borrow().joins, [("127.0.0.1:7000".to_owned(), "Ada".to_owned())]);
    assert!(shows(&window, "Joining"));

    session.borrow_mut().state = ConnectionState::Playing;
    session.borrow_mut().frame = Some(frame);
    window.run_steps(2);
    assert!(shows(&window, "Ada (you)"));
    assert_eq!(window.state().title(), "Doppelforge play-test: Ada");

    session.borrow_mut().state = ConnectionState::Ended(Refusal::Stopped.into());
    window.run_steps(2);
    assert!(shows(&window, "Disconnected") && shows(&window, "The host ended the session."));
    assert_eq!(window.state().failure_to_join(), None);
    window.get_by_label("Join another").click();
    window.run_steps(3);
    assert!(shows(&window, "Your name"));
}

#[test]
fn a_refusal_is_a_failure_to_join_and_can_be_tried_again() {
    let (mut window, session) = form();
    session.borrow_mut().state = ConnectionState::Ended(Refusal::Full.into());
    submit(&mut window, "127.0.0.1:7000");
    window.run_steps(2);
    assert_eq!(window.state().failure_to_join(), Some(JoinError::Refused(Refusal::Full)));
    window.get_by_label("Try again").click();
    window.run_steps(2);
    assert_eq!(session.borrow().joins.len(), 2);
}

#[test]
fn a_session_on_the_network_is_listed_and_picking_it_waits_for_its_host() {
    let (mut window, session) = form();
    assert!(!shows(&window, "on this network"));
    let announcement = Announcement {
        title: "Crypt".into(),
        players: 2,
        port: 7000,
        fingerprint: [1; 16],
        knock: Secret([2; 16]),
    };
    let nearby = vec![NearbySession { host: [127, 0, 0, 1].into(), announcement }];
    window.state_mut().set_devices(Box::new(Rc::new(RefCell::new(Desk { nearby, ..Desk::default() }))));
    window.run_steps(3);
    window.get_by_label("Crypt (2 playing) at 127.0.0.1").click();
    window.run_steps(3);
    assert_eq!(session.borrow().joins, [("127.0.0.1:7000".to_owned(), "Ada".to_owned())]);
    assert!(shows(&window, "Waiting for the host"));
}

#[test]
fn a_gamepad_works_the_screen_after_a_refusal() {
    let ((mut window, session), desk) = (form(), Rc::new(RefCell::new(Desk::default())));
    window.state_mut().set_devices(Box::new(Rc::clone(&desk)));
    session.borrow_mut().state = ConnectionState::Ended(Refusal::Full.into());
    submit(&mut window, "127.0.0.1:7000");
    for held in [vec![crate::PadButton::Down], vec![], vec![crate::PadButton::A], vec![]] {
        desk.borrow_mut().pad.held = held;
        window.run_steps(3);
    }
    assert_eq!(session.borrow().joins.len(), 2);
}
