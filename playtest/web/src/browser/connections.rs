//! The two kinds of game, as the window reaches them. Each is shared with the page, which also has things to ask.

use std::cell::RefCell;
use std::rc::Rc;

use player::Connection;
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::Input;

use super::page::{Link, now};
use crate::remote::RemoteGame;
use crate::solo::SoloGame;

pub(super) type Solo = Rc<RefCell<SoloGame>>;
pub(super) type Remote = RefCell<RemoteGame<Link>>;

pub(super) struct SoloConnection(pub(super) Solo);

impl Connection for SoloConnection {
    fn state(&self) -> ConnectionState {
        self.0.borrow().participant.state.clone()
    }

    fn frame(&mut self) -> Option<Frame> {
        self.0.borrow().frame(now())
    }

    fn hold(&mut self, input: Input) {
        self.0.borrow_mut().participant.hold(input);
    }

    fn send(&mut self, message: ClientMessage) {
        self.0.borrow_mut().participant.send(message);
    }
}

pub(super) struct RemoteConnection(pub(super) Rc<Remote>);

impl Connection for RemoteConnection {
    fn state(&self) -> ConnectionState {
        self.0.borrow().participant.state.clone()
    }

    fn frame(&mut self) -> Option<Frame> {
        let (mut game, now) = (self.0.borrow_mut(), now());
        game.keep_up(now);
        game.participant.replica.frame(now)
    }

    fn hold(&mut self, input: Input) {
        self.0.borrow_mut().participant.hold(input);
    }

    fn send(&mut self, message: ClientMessage) {
        self.0.borrow_mut().participant.send(message);
    }
}
