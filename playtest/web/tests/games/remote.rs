//! Joining a session over a stand-in for WebTransport, with a real hub at its far end.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use formats::{Pos, Tile};
use level::{Level, ModeKind};
use protocol::hub::{HostOrder, Hub, HubSettings, Inbound, Outbound, PeerId};
use protocol::invite::{BrowserFingerprint, Invite};
use protocol::joining::{ConnectionState, JoinError};
use protocol::replica::Frame;
use protocol::wire::{ECHO, Refusal, Secret};
use web::{RemoteGame, Transport, TransportEvent};

use crate::corridor::{corridor, dungeon, level, walk};
use crate::{FRAME, level_with_a_kit};

const SECRET: Secret = Secret([7; 16]);

struct Server {
    hub: Hub,
    peer: PeerId,
    is_greeted: bool,
    is_reachable: bool,
    events: VecDeque<TransportEvent>,
}

impl Server {
    fn receive(&mut self, inbound: Inbound) {
        if self.is_reachable {
            self.hub.receive(self.peer, inbound);
        }
    }

    /// Streams arrive in scraps that cut through lengths and messages.
    fn stream(&mut self, kind: fn(Vec<u8>) -> TransportEvent, message: &[u8]) {
        let bytes = [&(message.len() as u32).to_be_bytes(), message].concat();
        self.events.extend(bytes.chunks(3).map(|scrap| kind(scrap.to_vec())));
    }

    fn step(&mut self) {
        self.hub.step();
        for (peer, outbound) in self.hub.publish() {
            match outbound {
                _ if peer != self.peer || !self.is_reachable => {}
                Outbound::Datagram(bytes) => self.events.push_back(TransportEvent::Datagram(bytes.into())),
                Outbound::Message(bytes) => self.stream(TransportEvent::Messages, &bytes),
                Outbound::LazyMessage(bytes) => self.stream(TransportEvent::Messages, &bytes),
                Outbound::Kit(kit) => {
                    kit.messages().for_each(|piece| self.stream(TransportEvent::KitPieces, &piece))
                }
                Outbound::Close(reason) => self.events.push_back(TransportEvent::Closed(Some(reason.code()))),
            }
        }
    }
}

struct Link(Rc<RefCell<Server>>);

impl Transport for Link {
    fn open(&mut self, _: &str, _: &BrowserFingerprint) -> Result<(), String> {
        let server = &mut *self.0.borrow_mut();
        (server.peer, server.is_greeted) = (PeerId(server.peer.0 + 1), false);
        server.events.extend(server.is_reachable.then_some(TransportEvent::Opened));
        Ok(())
    }

    fn next_event(&mut self) -> Option<TransportEvent> {
        self.0.borrow_mut().events.pop_front()
    }

    fn write(&mut self, bytes: &[u8]) {
        let (server, bytes) = (&mut *self.0.borrow_mut(), Bytes::copy_from_slice(&bytes[4..]));
        match std::mem::replace(&mut server.is_greeted, true) {
            true => server.receive(Inbound::Message(bytes)),
            false => server.receive(Inbound::Greeting { bytes, is_local: false }),
        }
    }

    fn send_datagram(&mut self, bytes: &[u8]) {
        if bytes != ECHO {
            self.0.borrow_mut().receive(Inbound::Datagram(Bytes::copy_from_slice(bytes)));
        }
    }

    fn close(&mut self, code: u32) {
        let server = &mut *self.0.borrow_mut();
        server.events.clear();
        server.receive(Inbound::Closed(Refusal::from_code(code.into())));
    }
}

struct Page {
    game: RemoteGame<Link>,
    server: Rc<RefCell<Server>>,
    now: Duration,
}

fn invite() -> Invite {
    Invite::new("127.0.0.1:5555".parse().unwrap(), ([1; 16], [2; 32]), SECRET)
}

impl Page {
    fn join(level: Level, invite: &Invite) -> Page {
        let settings = HubSettings {
            seed: 1,
            max_players: 4,
            teammates: 0,
            start_at: None,
            start_flags: Default::default(),
            campaign: Default::default(),
            reveals_map: false,
            records: false,
            guest_secret: SECRET,
            host_secret: Secret([8; 16]),
            ticket_seed: [9; 32],
        };
        let (hub, events) = (Hub::new(Arc::new(level), settings), VecDeque::new());
        let server = Server { hub, peer: PeerId(0), is_greeted: false, is_reachable: true, events };
        let server = Rc::new(RefCell::new(server));
        Page { game: RemoteGame::new(Link(Rc::clone(&server)), invite, "Wen"), server, now: Duration::ZERO }
    }

    fn run(&mut self, seconds: u32) -> ConnectionState {
        for _ in 0..seconds * 60 {
            self.now += FRAME;
            self.game.keep_up(self.now);
            self.server.borrow_mut().step();
        }
        self.game.participant.state.clone()
    }

    fn frame(&self) -> Frame {
        self.game.participant.replica.frame(self.now).unwrap()
    }

    #[track_caller]
    fn is_told(&mut self, seconds: u32, words: &str) {
        let state = self.run(seconds);
        assert!(
            matches!(&state, ConnectionState::Ended(why) if why.to_string().contains(words)),
            "{state:?}"
        );
    }
}

#[test]
fn a_page_gets_the_kit_walks_with_prediction_sees_a_live_edit_and_leaves() {
    let mut page = Page::join(level_with_a_kit(), &invite());
    assert_eq!(page.run(1), ConnectionState::Playing);
    assert!(page.frame().level.kit == level_with_a_kit().kit);
    page.game.participant.hold(walk(1, 0));
    page.run(2);
    let frame = page.frame();
    assert!(
        frame.pos.x > 10.0 && frame.net.corrections == 0 && frame.net.bytes_in_per_second > 0,
        "{frame:?}"
    );

    let mut map = corridor();
    map.set(Pos::new(30, 3), Tile::InnerWall);
    let edited = Arc::new(level(map.clone(), ModeKind::Dungeon, ""));
    page.server.borrow_mut().hub.control(HostOrder::Edit { level: edited, shift: Pos::ZERO });
    page.run(1);
    assert!(page.frame().level.map == map);
    drop(page.game);
    assert!(page.server.borrow().hub.overview().players.is_empty());
}

#[test]
fn a_page_that_draws_five_frames_a_second_loses_no_input() {
    let mut page = Page::join(dungeon(), &invite());
    page.run(1);
    page.game.participant.hold(walk(1, 0));
    for tick in 1..=240 {
        page.now += FRAME;
        page.server.borrow_mut().step();
        if tick % 12 == 0 {
            page.game.keep_up(page.now);
        }
    }
    let frame = page.frame();
    assert!(frame.pos.x > 28.0 && frame.net.corrections == 0, "{} {:?}", frame.pos, frame.net);
}

#[test]
fn a_page_that_loses_its_connection_gets_its_character_back_or_gives_up_in_the_end() {
    let mut page = Page::join(dungeon(), &invite());
    page.game.participant.hold(walk(1, 0));
    page.run(2);
    page.game.participant.hold(walk(0, 0));
    let me = page.frame().me;
    page.server.borrow_mut().is_reachable = false;
    assert_eq!(page.run(8), ConnectionState::Reconnecting);
    page.server.borrow_mut().is_reachable = true;
    assert_eq!(page.run(8), ConnectionState::Playing);
    assert!(page.frame().me == me && page.frame().pos.x > 10.0);

    page.server.borrow_mut().is_reachable = false;
    assert_eq!(page.run(45), ConnectionState::Ended(JoinError::Lost));
}

#[test]
fn whatever_keeps_a_page_out_is_said_in_words() {
    Page::join(dungeon(), &"127.0.0.1".parse().unwrap()).is_told(1, "by address alone");
    Page::join(dungeon(), &Invite { browser_fingerprint: None, ..invite() }).is_told(1, "cut short");
    let other = Invite { keys: Some(([1; 16], Secret([0; 16]))), ..invite() };
    Page::join(dungeon(), &other).is_told(1, "not for this session");

    let mut unanswered = Page::join(dungeon(), &invite());
    unanswered.server.borrow_mut().is_reachable = false;
    unanswered.is_told(35, "no session at 127.0.0.1:5555 answers");

    let mut kicked = Page::join(dungeon(), &invite());
    kicked.run(1);
    let me = kicked.frame().me;
    kicked.server.borrow_mut().hub.control(HostOrder::Kick(me));
    kicked.is_told(2, "the host removed you");
}

#[test]
fn a_message_that_claims_too_much_ends_the_session_before_it_is_waited_for() {
    let mut page = Page::join(dungeon(), &invite());
    page.run(1);
    page.server.borrow_mut().events.push_back(TransportEvent::KitPieces(vec![0, 1, 0, 0]));
    assert_eq!(page.run(1), ConnectionState::Ended(JoinError::Garbled));
}
