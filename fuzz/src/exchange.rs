//! A server and a client at play with no socket between them, whose traffic can be altered. Altering
//! real messages reaches much further into a decoder than making them up.

use std::sync::Arc;
use std::time::Duration;

use formats::{Map, Object, Pos, Tile, Value};
use level::kit::{Kit, KitSource};
use level::{Level, ModeKind, Rules};
use protocol::hub::{HostOrder, Hub, HubSettings, Inbound, Outbound, PeerId};
use protocol::replica::Replica;
use protocol::wire::{ClientMessage, Hello, Secret, encode};
use sim::bots::{Bot, Persona};
use sim::{Cheat, Input};

const TICKS: u32 = 24;
const PEER: PeerId = PeerId(1);
const HOST_SECRET: Secret = Secret([1; 16]);

/// Which message to alter, where, how many bytes to take out, and what to put in.
pub type Splice = (u8, u16, u8, Vec<u8>);

/// The `number`th message with its splices.
pub fn spliced(message: &[u8], number: u8, splices: &[Splice]) -> Vec<u8> {
    let mut bytes = message.to_vec();
    for (_, at, removed, added) in splices.iter().filter(|splice| splice.0 % 32 == number) {
        let at = usize::from(*at) % (bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + usize::from(*removed % 16)), added.iter().copied());
    }
    bytes
}

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    ToServer,
    ToClient,
}

pub struct Exchange {
    pub hub: Hub,
    replica: Replica,
    mode: ModeKind,
}

fn level(mode: ModeKind, pillar: Tile) -> Arc<Level> {
    let tile = |pos: Pos| match (pos.x, pos.y) {
        (4, 4) => Tile::Spawn,
        (30, 8) => Tile::Boss,
        (12, 12) => pillar,
        (8 | 24, 4) => Tile::Door,
        (8 | 24, _) => Tile::Wall,
        (2..34, 2..16) => Tile::Floor,
        _ => Tile::Wall,
    };
    let mut map = Map::from_fn(36, 18, tile).unwrap();
    // One object of each kind beside the start, with the gate on a door.
    for (number, kind) in (0..).zip(level::kit::Kit::built_in().kinds().iter()) {
        let at =
            if kind.name == "gate" { Pos::new(24, 4) } else { Pos::new(14 + number % 5, 6 + number / 5) };
        let object =
            Object::new(&kind.name, at).with("to", "key").with("targets", Value::List(vec!["gate".into()]));
        map.details_mut().objects.insert(kind.name.to_owned(), object);
    }
    if pillar != Tile::Floor {
        map.details_mut().objects.remove("crate");
    }
    // An edit changes the kit's text and one of its images.
    let images = [("kept.png", vec![7; 40]), ("repainted.png", vec![pillar.id(); 40])];
    let images = images.map(|(name, bytes)| (name.to_owned(), bytes.into())).into();
    let kit = Kit::read(KitSource { text: format!("// {pillar:?}\n(version: 1)"), images }).unwrap();
    Arc::new(Level::new(map, mode, Rules::of(Arc::new(kit))))
}

impl Exchange {
    pub fn new(mode: u8) -> Exchange {
        let mode = ModeKind::ALL[usize::from(mode) % ModeKind::ALL.len()];
        let settings = HubSettings {
            seed: 1,
            max_players: 2,
            teammates: 1,
            start_at: Some(Pos::new(16, 8)),
            start_flags: Default::default(),
            campaign: Default::default(),
            reveals_map: false,
            records: true,
            guest_secret: Secret([2; 16]),
            host_secret: HOST_SECRET,
            ticket_seed: [3; 32],
        };
        Exchange { hub: Hub::new(level(mode, Tile::Floor), settings), replica: Replica::default(), mode }
    }

    /// Joins, fetches the kit, walks, shoots, pins a note and is sent an edit.
    pub fn play(mut self, altered: Channel, splices: &[Splice]) -> Exchange {
        let mut count = 0u8;
        let mut carry = |channel, bytes: &[u8]| {
            count = count.saturating_add(u8::from(channel == altered));
            spliced(bytes, count.wrapping_sub(1), if channel == altered { splices } else { &[] })
        };
        let hello = Hello { name: "Host".to_owned(), secret: Some(HOST_SECRET), ticket: None };
        let bytes = carry(Channel::ToServer, &hello.greeting()).into();
        self.hub.receive(PEER, Inbound::Greeting { bytes, is_local: true });
        let mut bot = Bot::new(Persona::Explorer, 1);
        for tick in 0..TICKS {
            let now = Duration::from_millis(u64::from(tick) * 17);
            let decision = self.replica.sight().map(|sight| bot.decide(&sight));
            let (input, choice) =
                decision.map_or((Input::default(), None), |decision| (decision.input, decision.choice));
            if let Some(datagram) = self.replica.tick(input, now) {
                self.hub.receive(PEER, Inbound::Datagram(carry(Channel::ToServer, &datagram).into()));
            }
            let at = level::grid::middle_of(Pos::new(5, 5));
            let scripted = match tick {
                4 => Some(ClientMessage::Note { text: "Too dark".to_owned(), at }),
                16 => Some(ClientMessage::Cheat(Cheat::Teleport { x: 28, y: 8 })),
                _ => None,
            };
            let request = self.replica.take_kit_request();
            for message in [scripted, request, choice.map(ClientMessage::Choose)].into_iter().flatten() {
                self.hub.receive(PEER, Inbound::Message(carry(Channel::ToServer, &encode(&message)).into()));
            }
            if tick == 10 {
                self.hub
                    .control(HostOrder::Edit { level: level(self.mode, Tile::InnerWall), shift: Pos::ZERO });
            }
            self.hub.step();
            for (_, outbound) in self.hub.publish() {
                // A client that goes on after a malformed message must be as safe as one that leaves.
                let _ = match outbound {
                    Outbound::Datagram(bytes) => {
                        self.replica.on_datagram(&carry(Channel::ToClient, &bytes), now)
                    }
                    Outbound::Message(bytes) => self.replica.on_message(&carry(Channel::ToClient, &bytes)),
                    Outbound::LazyMessage(bytes) => {
                        self.replica.on_message(&carry(Channel::ToClient, &bytes))
                    }
                    Outbound::Kit(upload) => upload
                        .messages()
                        .try_for_each(|piece| self.replica.on_message(&carry(Channel::ToClient, &piece))),
                    Outbound::Close(_) => Ok(()),
                };
            }
            self.replica.frame(now);
        }
        assert!(!splices.is_empty() || self.replica.is_ready());
        self
    }
}
