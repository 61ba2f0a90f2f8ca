//! Telling clients what a tick has changed.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use formats::Pos;
use level::Level;
use sim::movement::Mobility;
use sim::packed::PackedLevel;
use sim::time::Tick;
use sim::{PlayerId, Progress};

use super::index::EntityIndex;
use super::{Hub, LazyMessage, Outbound, PeerId};
use crate::wire::{Secret, ServerMessage, Snapshot, Standings, TICKS_PER_SNAPSHOT, encode};

const TICKS_PER_STANDINGS: Tick = 30;
const LEADERBOARD_ROWS: usize = 10;

/// What every admitted client has been told.
pub(super) struct Announced {
    level: Arc<Level>,
    revision: u8,
    /// The level for newcomers, packed once for all of them.
    whole_level: LazyMessage,
    progress: Progress,
    /// Changes to the roster that are yet to be told.
    pub(super) joined: Vec<(PlayerId, String)>,
    pub(super) left: Vec<PlayerId>,
    index: EntityIndex,
}

impl Announced {
    pub(super) fn new(level: Arc<Level>) -> Announced {
        let (progress, joined, left, index) = Default::default();
        Announced {
            whole_level: level_message(&level, 0, None),
            level,
            revision: 0,
            progress,
            joined,
            left,
            index,
        }
    }
}

fn level_message(level: &Arc<Level>, revision: u8, earlier: Option<(formats::Map, Pos)>) -> LazyMessage {
    let level = Arc::clone(level);
    Arc::new(LazyLock::new(Box::new(move || {
        let level = PackedLevel::of(&level, earlier.as_ref().map(|(map, shift)| (map, *shift)));
        encode(&ServerMessage::Level { revision, level })
    })))
}

impl Hub {
    /// All that is to be sent, in order, since the last call.
    pub fn publish(&mut self) -> Vec<(PeerId, Outbound)> {
        self.drop_the_silent();
        self.announce_level(None);
        if let Some(recorder) = self.recorder.as_mut().filter(|_| !self.is_paused && !self.peers.is_empty()) {
            recorder.observe(&self.game);
        }
        if !self.announced.joined.is_empty() || !self.announced.left.is_empty() {
            let (joined, left) =
                (std::mem::take(&mut self.announced.joined), std::mem::take(&mut self.announced.left));
            self.broadcast(&Outbound::Message(encode(&ServerMessage::Roster { joined, left })));
        }
        if self.announced.progress != *self.game.progress() {
            self.announced.progress.clone_from(self.game.progress());
            self.broadcast(&Outbound::Message(encode(&ServerMessage::Progress(
                self.announced.progress.clone(),
            ))));
        }
        if self.clock.is_multiple_of(TICKS_PER_STANDINGS) {
            self.send_standings();
        }
        self.send_snapshots();
        std::mem::take(&mut self.outbox)
    }

    fn broadcast(&mut self, outbound: &Outbound) {
        self.outbox.extend(self.peers.keys().map(|&peer| (peer, outbound.clone())));
    }

    pub(super) fn welcome(&mut self, peer: PeerId, player: PlayerId, ticket: Secret) {
        let message = |message: ServerMessage| Outbound::Message(encode(&message));
        let joined = self.seats.iter().map(|(&player, seat)| (player, seat.name.to_string())).collect();
        let messages = [
            message(ServerMessage::Welcome { player, ticket, is_host: self.seats[&player].is_host() }),
            Outbound::LazyMessage(Arc::clone(&self.announced.whole_level)),
            message(ServerMessage::Roster { joined, left: Vec::new() }),
            message(ServerMessage::Progress(self.announced.progress.clone())),
        ];
        self.outbox.extend(messages.map(|outbound| (peer, outbound)));
    }

    /// Tells everyone of the game's level if it is another than before: as a change if it came of an edit.
    pub(super) fn announce_level(&mut self, edit_shift: Option<Pos>) {
        let (announced, level) = (&mut self.announced, self.game.level());
        if Arc::ptr_eq(&announced.level, level) {
            return;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.level(level, edit_shift);
        }
        let earlier = std::mem::replace(&mut announced.level, Arc::clone(level));
        announced.revision = announced.revision.wrapping_add(1);
        announced.whole_level = level_message(level, announced.revision, None);
        let message = match edit_shift {
            Some(shift) => level_message(level, announced.revision, Some((earlier.map.clone(), shift))),
            None => Arc::clone(&announced.whole_level),
        };
        self.broadcast(&Outbound::LazyMessage(message));
    }

    fn send_standings(&mut self) {
        let mut ranking: Vec<_> = self.game.players().map(|player| (player.id, player.score)).collect();
        ranking.sort_by_key(|&(_, score)| Reverse(score));
        let top = &ranking[..ranking.len().min(LEADERBOARD_ROWS)];
        for (&id, peer) in &mut self.peers {
            let score = self.game.player(peer.player).map_or(0, |player| player.score);
            let rank = 1 + ranking.partition_point(|&(_, other)| other > score) as u32;
            if (peer.standings.top.as_slice(), peer.standings.rank, peer.standings.score)
                != (top, rank, score)
            {
                peer.standings = Standings { top: top.to_vec(), rank, score };
                self.outbox
                    .push((id, Outbound::Message(encode(&ServerMessage::Standings(peer.standings.clone())))));
            }
        }
    }

    /// Half of the clients on even ticks and half on odd, which evens out the work.
    fn send_snapshots(&mut self) {
        let (clock, is_paused) = (self.clock, self.is_paused);
        let is_due = |player: PlayerId| (clock + Tick::from(player.0)).is_multiple_of(TICKS_PER_SNAPSHOT);
        if !self.peers.values().any(|peer| is_due(peer.player)) {
            return;
        }
        self.announced.index.refresh(self.game.entities(), clock, is_paused);
        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| is_due(peer.player)) {
            let Some(sight) = self.game.sight(peer.player) else { continue };
            if peer.status.replace(sight.status) != Some(sight.status) {
                self.outbox.push((id, Outbound::Message(encode(&ServerMessage::Status(sight.status)))));
            }
            let mobility = if is_paused { Mobility::STILL } else { sight.mobility };
            let update =
                peer.interest.update(&self.announced.index, peer.player.into(), sight.body.pos, mobility);
            let snapshot = Snapshot {
                clock,
                baseline_age: update.baseline_age,
                revision: self.announced.revision,
                ticks_paused: clock - sight.tick,
                is_paused,
                applied: peer.inputs.applied,
                queued: peer.inputs.queued(),
                body: sight.body,
                mobility: update.mobility,
                changes: update.changes,
            };
            self.outbox.push((id, Outbound::Datagram(encode(&snapshot))));
        }
    }
}
