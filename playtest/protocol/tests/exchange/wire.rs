//! A hub and its clients joined by make-believe links, on a virtual clock.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use glam::Vec2;
use level::Level;
use protocol::hub::{Hub, HubSettings, Inbound, Outbound, PeerId};
use protocol::replica::{Frame, Replica};
use protocol::wire::{Hello, MAX_SNAPSHOT_BYTES, Refusal, Secret, encode};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::Input;

pub(crate) const GUEST: Secret = Secret([1; 16]);
pub(crate) const HOST: Secret = Secret([2; 16]);

/// What happens to datagrams, each way. Reliable messages are only delayed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) delay_ticks: u32,
    /// Extra delay of up to this much, which reorders.
    pub(crate) jitter_ticks: u32,
    pub(crate) loss: f64,
    pub(crate) duplication: f64,
}

#[derive(Default)]
pub(crate) struct End {
    pub(crate) replica: Replica,
    pub(crate) link: Link,
    pub(crate) input: Input,
    pub(crate) closed: Option<Refusal>,
    pub(crate) snapshot_bytes: usize,
    pub(crate) message_bytes: usize,
    /// What is left of the kit's upload, of which one piece comes each tick.
    pub(crate) kit_pieces: VecDeque<Bytes>,
    pub(crate) kit_bytes: usize,
}

enum Packet {
    Up(Bytes),
    Said(Bytes),
    Down(Outbound),
}

pub(crate) struct Wire {
    pub(crate) hub: Hub,
    pub(crate) ends: Vec<End>,
    in_flight: Vec<(u32, usize, Packet)>,
    tick: u32,
    rng: ChaCha8Rng,
}

impl Wire {
    pub(crate) fn new(level: Level, max_players: usize) -> Wire {
        let settings = HubSettings {
            seed: 1,
            max_players,
            teammates: 0,
            start_at: None,
            start_flags: Default::default(),
            campaign: Default::default(),
            reveals_map: false,
            records: false,
            guest_secret: GUEST,
            host_secret: HOST,
            ticket_seed: [3; 32],
        };
        Wire {
            hub: Hub::new(Arc::new(level), settings),
            ends: Vec::new(),
            in_flight: Vec::new(),
            tick: 0,
            rng: ChaCha8Rng::seed_from_u64(1),
        }
    }

    /// Returns the client's index, which is also its connection's number.
    pub(crate) fn greet(&mut self, bytes: Bytes, is_local: bool, link: Link) -> usize {
        self.ends.push(End { link, ..End::default() });
        self.send(self.ends.len() - 1, Inbound::Greeting { bytes, is_local });
        self.ends.len() - 1
    }

    pub(crate) fn join(&mut self, link: Link) -> usize {
        self.greet(Hello::default().greeting(), true, link)
    }

    /// Straight to the hub.
    pub(crate) fn send(&mut self, client: usize, inbound: Inbound) {
        self.hub.receive(PeerId(client as u64), inbound);
    }

    fn now(&self) -> Duration {
        Duration::from_secs(self.tick.into()) / 60
    }

    fn launch(&mut self, client: usize, packet: impl Fn() -> Packet) {
        let link = self.ends[client].link;
        for _ in 0..1 + u8::from(self.rng.random_bool(link.duplication)) {
            if !self.rng.random_bool(link.loss) {
                self.in_flight.push((
                    self.tick + link.delay_ticks + self.rng.random_range(0..=link.jitter_ticks),
                    client,
                    packet(),
                ));
            }
        }
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick += 1;
            for client in 0..self.ends.len() {
                let (now, end) = (self.now(), &mut self.ends[client]);
                if let Some(piece) = end.kit_pieces.pop_front() {
                    end.kit_bytes += piece.len();
                    end.replica.on_message(&piece).unwrap();
                }
                if let Some(request) = end.replica.take_kit_request() {
                    self.in_flight.push((
                        self.tick + end.link.delay_ticks,
                        client,
                        Packet::Said(encode(&request)),
                    ));
                }
                if let Some(datagram) = end.replica.tick(end.input, now) {
                    self.launch(client, || Packet::Up(datagram.clone()));
                }
            }
            self.deliver();
            self.hub.step();
            for (PeerId(client), outbound) in self.hub.publish() {
                let client = client as usize;
                if let Outbound::Datagram(bytes) = &outbound {
                    assert!(bytes.len() <= MAX_SNAPSHOT_BYTES);
                    self.ends[client].snapshot_bytes += bytes.len();
                    self.launch(client, || Packet::Down(outbound.clone()));
                } else {
                    self.ends[client].message_bytes += match &outbound {
                        Outbound::Message(bytes) => bytes.len(),
                        Outbound::LazyMessage(lazy) => lazy.len(),
                        _ => 0,
                    };
                    self.in_flight.push((
                        self.tick + self.ends[client].link.delay_ticks,
                        client,
                        Packet::Down(outbound),
                    ));
                }
            }
            self.deliver();
        }
    }

    fn deliver(&mut self) {
        let (tick, now) = (self.tick, self.now());
        for (_, client, packet) in self.in_flight.extract_if(.., |(due, ..)| *due <= tick).collect::<Vec<_>>()
        {
            let end = &mut self.ends[client];
            match packet {
                Packet::Up(bytes) => self.send(client, Inbound::Datagram(bytes)),
                Packet::Down(Outbound::Datagram(bytes)) => end.replica.on_datagram(&bytes, now).unwrap(),
                Packet::Down(Outbound::Message(bytes)) => end.replica.on_message(&bytes).unwrap(),
                Packet::Down(Outbound::LazyMessage(lazy)) => end.replica.on_message(&lazy).unwrap(),
                Packet::Said(bytes) => self.send(client, Inbound::Message(bytes)),
                Packet::Down(Outbound::Kit(upload)) => end.kit_pieces = upload.messages().collect(),
                Packet::Down(Outbound::Close(reason)) => end.closed = Some(reason),
            }
        }
    }

    pub(crate) fn frame(&self, client: usize) -> Frame {
        self.ends[client].replica.frame(self.now()).unwrap()
    }

    /// Where the server has a client's player.
    pub(crate) fn true_pos(&self, client: usize) -> Vec2 {
        self.hub.game().player(self.frame(client).me).unwrap().body.pos
    }
}
