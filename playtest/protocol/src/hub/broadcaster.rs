//! Telling clients what a tick has changed.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use formats::Pos;
use level::Level;
use level::things::ThingFlags;
use sim::movement::Mobility;
use sim::packed::PackedLevel;
use sim::time::Tick;
use sim::{PlayerId, Progress};

use super::index::EntityIndex;
use super::kit_upload::{KitUpload, OfferedKit};
use super::state::HubState;
use super::traffic::{LazyMessage, Outbound, PeerId};
use crate::wire::{
    KitOffer, KitRequest, MapStay, Secret, ServerMessage, Snapshot, Standings, TICKS_PER_SNAPSHOT, encode,
};

const TICKS_PER_STANDINGS: Tick = 30;
const LEADERBOARD_ROWS: usize = 10;

/// Knows what every admitted client has been told, and puts the rest in the outbox.
pub(super) struct Broadcaster {
    level: Arc<Level>,
    kit: Arc<OfferedKit>,
    revision: u8,
    stay: MapStay,
    /// The level for newcomers, packed once for all of them.
    whole_level: LazyMessage,
    /// With no flags.
    progress: Progress,
    flags: ThingFlags,
    /// One for the clients of even ticks and one for those of odd, so that a version is new in the tick that tells it.
    indices: [EntityIndex; TICKS_PER_SNAPSHOT as usize],
    reveals_map: bool,
}

impl Broadcaster {
    pub(super) fn new(level: Arc<Level>, reveals_map: bool) -> Broadcaster {
        let kit = OfferedKit::new(0, &level.kit);
        Broadcaster {
            whole_level: whole_level_message(&level, 0, MapStay::default(), &kit),
            kit,
            level,
            revision: 0,
            stay: MapStay::default(),
            progress: Progress::default(),
            flags: ThingFlags::default(),
            indices: Default::default(),
            reveals_map,
        }
    }

    pub(super) fn publish(&mut self, state: &mut HubState) {
        self.announce_level(state, None);
        if let Some(recorder) =
            state.recorder.as_mut().filter(|_| !state.is_paused && !state.peers.is_empty())
        {
            recorder.observe(&state.game);
        }
        if !state.joined.is_empty() || !state.left.is_empty() {
            let (joined, left) = (std::mem::take(&mut state.joined), std::mem::take(&mut state.left));
            state.broadcast(&Outbound::Message(encode(&ServerMessage::Roster { joined, left })));
        }
        self.announce_progress(state);
        if state.clock.is_multiple_of(TICKS_PER_STANDINGS) {
            send_standings(state);
        }
        self.send_snapshots(state);
    }

    fn announce_progress(&mut self, state: &mut HubState) {
        let Progress { locked, fighting, cleared, upgrades, .. } = state.game.progress();
        let told = &self.progress;
        if (locked, fighting, cleared, upgrades)
            != (&told.locked, &told.fighting, &told.cleared, &told.upgrades)
        {
            self.progress = Progress { flags: ThingFlags::default(), ..state.game.progress().clone() };
            state.broadcast(&Outbound::Message(encode(&ServerMessage::Progress(self.progress.clone()))));
        }
        let flags = &state.game.progress().flags;
        if *flags != self.flags {
            let either = flags.iter().chain(self.flags.iter());
            let flips = either.filter(|&thing| flags.has(thing) != self.flags.has(thing)).collect();
            self.flags.clone_from(flags);
            state.broadcast(&Outbound::Message(encode(&ServerMessage::Flips(flips))));
        }
    }

    pub(super) fn welcome(&self, state: &mut HubState, peer: PeerId, player: PlayerId, ticket: Secret) {
        let message = |message: ServerMessage| Outbound::Message(encode(&message));
        let joined = state.seats.iter().map(|(&player, seat)| (player, seat.name.to_string())).collect();
        let is_host = state.seats[&player].is_host();
        let messages = [
            message(ServerMessage::Welcome { player, ticket, is_host, reveals_map: self.reveals_map }),
            Outbound::LazyMessage(Arc::clone(&self.whole_level)),
            message(ServerMessage::Roster { joined, left: Vec::new() }),
            message(ServerMessage::Progress(self.progress.clone())),
        ];
        let flips =
            (!self.flags.is_empty()).then(|| message(ServerMessage::Flips(self.flags.iter().collect())));
        state.outbox.extend(messages.into_iter().chain(flips).map(|outbound| (peer, outbound)));
    }

    /// Tells everyone of the game's level if it is another than before: as a change if it came of an edit.
    pub(super) fn announce_level(&mut self, state: &mut HubState, edit_shift: Option<Pos>) {
        let level = state.game.level();
        if Arc::ptr_eq(&self.level, level) {
            return;
        }
        if let Some(recorder) = &mut state.recorder {
            recorder.level(level, edit_shift);
        }
        let earlier = std::mem::replace(&mut self.level, Arc::clone(level));
        self.revision = self.revision.wrapping_add(1);
        self.stay = edit_shift.map_or(self.stay.next(), |shift| self.stay.edited(shift));
        let has_new_kit = earlier.kit != level.kit;
        if has_new_kit {
            self.kit = OfferedKit::new(self.kit.number.wrapping_add(1), &level.kit);
        }
        self.whole_level = whole_level_message(level, self.revision, self.stay, &self.kit);
        let message = match edit_shift {
            Some(shift) => {
                let (kit, earlier_kit) = (Arc::clone(&self.kit), Arc::clone(&earlier.kit));
                let offer = move || has_new_kit.then(|| kit.offer_after(&earlier_kit));
                level_message(level, self.revision, self.stay, Some((earlier.map.clone(), shift)), offer)
            }
            None => Arc::clone(&self.whole_level),
        };
        if has_new_kit || edit_shift.is_none() {
            state.peers.values_mut().for_each(|peer| peer.unanswered_kit_offers += 1);
        }
        state.broadcast(&Outbound::LazyMessage(message));
    }

    /// A request for an earlier kit is passed over: its sender is about to hear of this one, and asks again.
    pub(super) fn upload_kit(&self, state: &mut HubState, peer: PeerId, request: KitRequest) {
        if request.number == self.kit.number {
            state.outbox.push((peer, Outbound::Kit(KitUpload { offered: Arc::clone(&self.kit), request })));
        }
    }

    /// Half of the clients on even ticks and half on odd, which evens out the work.
    fn send_snapshots(&mut self, state: &mut HubState) {
        let (clock, is_paused) = (state.clock, state.is_paused);
        let is_due = |player: PlayerId| (clock + Tick::from(player.0)).is_multiple_of(TICKS_PER_SNAPSHOT);
        if !state.peers.values().any(|peer| is_due(peer.player)) {
            return;
        }
        let index = &mut self.indices[(clock % TICKS_PER_SNAPSHOT) as usize];
        index.refresh(state.game.entities(), clock, is_paused);
        for (&id, peer) in state.peers.iter_mut().filter(|(_, peer)| is_due(peer.player)) {
            let Some(sight) = state.game.sight(peer.player) else { continue };
            if peer.status.replace(sight.status) != Some(sight.status) {
                state.outbox.push((id, Outbound::Message(encode(&ServerMessage::Status(sight.status)))));
            }
            let mobility = if is_paused { Mobility::STILL } else { sight.mobility };
            let update = peer.interest.update(index, peer.player.into(), sight.body.pos, mobility);
            let snapshot = Snapshot {
                clock,
                baseline_age: update.baseline_age,
                revision: self.revision,
                ticks_paused: clock - sight.tick,
                is_paused,
                applied: peer.inputs.applied,
                queued: peer.inputs.queued(),
                body: sight.body,
                mobility: update.mobility,
                changes: update.changes,
            };
            state.outbox.push((id, Outbound::Datagram(encode(&snapshot))));
        }
    }
}

fn whole_level_message(
    level: &Arc<Level>,
    revision: u8,
    stay: MapStay,
    kit: &Arc<OfferedKit>,
) -> LazyMessage {
    let kit = Arc::clone(kit);
    level_message(level, revision, stay, None, move || Some(kit.offer().clone()))
}

fn level_message(
    level: &Arc<Level>,
    revision: u8,
    stay: MapStay,
    earlier: Option<(formats::Map, Pos)>,
    offer: impl FnOnce() -> Option<KitOffer> + Send + 'static,
) -> LazyMessage {
    let level = Arc::clone(level);
    Arc::new(LazyLock::new(Box::new(move || {
        let level = Box::new(PackedLevel::of(&level, earlier.as_ref().map(|(map, shift)| (map, *shift))));
        encode(&ServerMessage::Level { revision, stay, level, kit: offer() })
    })))
}

fn send_standings(state: &mut HubState) {
    let mut ranking: Vec<_> = state.game.players().map(|player| (player.id, player.score)).collect();
    ranking.sort_by_key(|&(_, score)| Reverse(score));
    let top = &ranking[..ranking.len().min(LEADERBOARD_ROWS)];
    for (&id, peer) in &mut state.peers {
        let score = state.game.player(peer.player).map_or(0, |player| player.score);
        let rank = 1 + ranking.partition_point(|&(_, other)| other > score) as u32;
        if (peer.standings.top.as_slice(), peer.standings.rank, peer.standings.score) != (top, rank, score) {
            peer.standings = Standings { top: top.to_vec(), rank, score };
            state
                .outbox
                .push((id, Outbound::Message(encode(&ServerMessage::Standings(peer.standings.clone())))));
        }
    }
}
