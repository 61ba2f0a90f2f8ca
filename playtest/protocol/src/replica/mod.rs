//! The client's end of the protocol: its copy of the game, kept up by the bytes that it is given. It
//! has no socket and takes the time as an argument, so tests drive it on virtual time.

mod frame;
mod kit_download;
mod prediction;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use formats::{MAX_OBJECTS, Map};
use glam::Vec2;
use level::Level;
use sim::packed::PackedLevel;
use sim::time::{SECONDS_PER_TICK, Tick};
use sim::{Entity, Input, PlayerId, Pose, Progress, Role, Sight, Status};

pub use frame::{Frame, NetStats};
pub use kit_download::{KitCache, KitDownload};
use prediction::Prediction;
use timeline::{ReceivedSnapshot, Timeline};

use crate::wire::{
    ClientMessage, InputDatagram, Malformed, MapStay, Secret, ServerMessage, Snapshot, Standings,
    TICKS_PER_SNAPSHOT, decode, delta, encode,
};

/// A server queue this long means that the client's clock runs fast, so it leaves out a tick now and then.
const CROWDED_QUEUE: u8 = 10;
const TICKS_BETWEEN_RESTS: u32 = 10;
/// Less than a pixel.
const NOTICEABLE_CORRECTION: f32 = 0.01;

#[derive(Clone, Copy)]
struct Welcome {
    player: PlayerId,
    ticket: Secret,
    is_host: bool,
    reveals_map: bool,
}

/// One connection's worth: a reconnection starts a new one, with the same kit.
#[derive(Default)]
pub struct Replica {
    welcome: Option<Welcome>,
    level: Option<Arc<Level>>,
    /// As the server sent it, to be made again if its kit comes after it.
    told_level: Option<Box<PackedLevel>>,
    kit: KitDownload,
    revision: u8,
    stay: MapStay,
    names: Arc<BTreeMap<PlayerId, String>>,
    progress: Arc<Progress>,
    /// As the server sent it. `progress` leaves out any room or thing that the level does not have just now.
    told_progress: Progress,
    status: Option<Status>,
    standings: Standings,
    timeline: Timeline,
    game_tick: Tick,
    is_paused: bool,
    bumpers: Vec<Entity>,
    prediction: Prediction,
    server_queue: u8,
    input: Input,
    ticks: u32,
    ticked_at: Duration,
    /// The newest snapshot's entities, unpacked only if a bot asks.
    sighted: (Option<Tick>, Vec<Entity>),
    pub net: NetStats,
}

impl Replica {
    pub fn new(kit: KitDownload) -> Replica {
        Replica { kit, ..Replica::default() }
    }

    /// Forgets all but what it has of the kit, for a new connection.
    pub fn start_again(&mut self) {
        self.kit.take_request();
        *self = Replica::new(std::mem::take(&mut self.kit));
    }

    /// To be sent as soon as there is one.
    pub fn take_kit_request(&mut self) -> Option<ClientMessage> {
        self.kit.take_request().map(ClientMessage::WantKit)
    }

    /// How much of the kit has come, while some is on its way.
    pub fn kit_percent(&self) -> Option<u8> {
        self.kit.percent()
    }

    /// What gets this character back after a dropped connection.
    pub fn ticket(&self) -> Option<Secret> {
        self.welcome.map(|welcome| welcome.ticket)
    }

    /// Whether it has all that a [`frame`](Replica::frame) needs.
    pub fn is_ready(&self) -> bool {
        self.welcome.is_some()
            && self.status.is_some()
            && self.timeline.newest().is_some()
            && self.kit.has_been_complete()
    }

    pub fn on_message(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        match decode(bytes)? {
            ServerMessage::Welcome { player, ticket, is_host, reveals_map } => {
                self.welcome = Some(Welcome { player, ticket, is_host, reveals_map })
            }
            ServerMessage::Level { revision, stay, level, kit } => {
                kit.map_or(Ok(()), |offer| self.kit.on_offer(offer))?;
                let map =
                    level.unpack_map(self.level.as_ref().map(|level| &level.map)).map_err(|_| Malformed)?;
                self.prediction.shift(level::grid::offset_of(level.shift().unwrap_or_default()));
                (self.told_level, self.revision, self.stay) = (Some(level), revision, stay);
                self.make_level(map)?;
            }
            ServerMessage::KitPiece(piece) => {
                self.kit.on_piece(piece)?;
                if let Some(level) =
                    self.level.as_ref().filter(|level| !Arc::ptr_eq(&level.kit, self.kit.kit()))
                {
                    self.make_level(level.map.clone())?;
                }
            }
            ServerMessage::Roster { joined, left } => {
                let names = Arc::make_mut(&mut self.names);
                names.extend(joined.into_iter().map(|(player, name)| (player, sim::text::name(&name))));
                for player in left.iter() {
                    names.remove(player);
                }
            }
            ServerMessage::Progress(progress) => {
                self.told_progress =
                    Progress { flags: std::mem::take(&mut self.told_progress.flags), ..progress };
                self.settle_progress();
            }
            ServerMessage::Flips(things) => {
                if things.len() > MAX_OBJECTS || things.iter().any(|thing| thing.0 as usize >= MAX_OBJECTS) {
                    return Err(Malformed);
                }
                things.into_iter().for_each(|thing| self.told_progress.flags.flip(thing));
                self.settle_progress();
            }
            ServerMessage::Status(status) => self.status = Some(status),
            ServerMessage::Standings(standings) => self.standings = standings,
        }
        Ok(())
    }

    fn make_level(&mut self, map: Map) -> Result<(), Malformed> {
        let told = self.told_level.as_ref().ok_or(Malformed)?;
        let level = told.level_of(map, self.kit.kit()).map_err(|_| Malformed)?;
        self.prediction.body.room.take_if(|room| !level.layout.has_room(*room));
        self.level = Some(Arc::new(level));
        self.settle_progress();
        Ok(())
    }

    fn settle_progress(&mut self) {
        let mut progress = self.told_progress.clone();
        for rooms in [&mut progress.locked, &mut progress.fighting, &mut progress.cleared] {
            rooms.retain(|&room| self.level.as_ref().is_some_and(|level| level.layout.has_room(room)));
        }
        let exists =
            |&thing: &_| self.level.as_ref().is_some_and(|level| level.layout.things().get(thing).is_some());
        progress.flags = progress.flags.iter().filter(exists).collect();
        self.progress = Arc::new(progress);
    }

    pub fn on_datagram(&mut self, bytes: &[u8], now: Duration) -> Result<(), Malformed> {
        let snapshot: Snapshot = decode(bytes)?;
        let newest = self.timeline.newest().map(|received| received.clock);
        // Late, repeated, or about a level or a kit that is still on its way.
        let is_usable =
            newest < Some(snapshot.clock) && snapshot.revision == self.revision && self.kit.has_text();
        let Some(level) = self.level.as_ref().filter(|_| is_usable) else { return Ok(()) };
        let baseline_clock =
            (snapshot.baseline_age > 0).then(|| snapshot.clock.wrapping_sub(snapshot.baseline_age.into()));
        let baseline = baseline_clock.map(|clock| self.timeline.at(clock).ok_or(Malformed)).transpose()?;
        let mobility = snapshot.mobility.or(baseline.map(|received| received.mobility)).ok_or(Malformed)?;
        if !snapshot.body.is_sound(mobility, level) {
            return Err(Malformed);
        }
        let known = baseline.map_or(&[][..], |received| &received.entities);
        let entities = delta::apply(known, &snapshot.changes, snapshot.body.pos, snapshot.clock)?;

        let bumpers = entities.iter().filter(|known| known.role() == Role::Bumper);
        self.bumpers = bumpers.map(|known| known.entity(snapshot.clock, 0.0)).collect();
        let terrain = self.progress.terrain(level, &self.bumpers);
        let correction = self.prediction.reconcile(&snapshot, mobility, terrain);
        self.count(newest.map(|newest| snapshot.clock - newest), correction);
        self.timeline.push(
            ReceivedSnapshot { clock: snapshot.clock, mobility, entities },
            baseline_clock,
            now,
        );
        self.game_tick = snapshot.clock.saturating_sub(snapshot.ticks_paused);
        (self.is_paused, self.server_queue) = (snapshot.is_paused, snapshot.queued);
        Ok(())
    }

    fn count(&mut self, ticks_since_last: Option<Tick>, correction: Option<f32>) {
        /// Loss is averaged over about two seconds.
        const MEMORY: f32 = 1.0 - 1.0 / 60.0;
        let missed =
            ticks_since_last.map_or(0, |ticks| (ticks / TICKS_PER_SNAPSHOT).saturating_sub(1)).min(600);
        self.net.loss = (1.0 - (1.0 - self.net.loss) * MEMORY.powi(missed as i32)) * MEMORY;
        self.net.snapshots += 1;
        if let Some(tiles) =
            correction.filter(|&tiles| tiles > NOTICEABLE_CORRECTION && ticks_since_last.is_some())
        {
            self.net.corrections += 1;
            self.net.largest_correction = self.net.largest_correction.max(tiles);
        }
    }

    /// Called 60 times a second. Moves the player, and returns a datagram if one is due: every other
    /// tick, and at once when a key changes.
    pub fn tick(&mut self, input: Input, now: Duration) -> Option<Bytes> {
        self.welcome?;
        let (input, before) = (input.as_sent(), self.input);
        (self.ticks, self.ticked_at) = (self.ticks.wrapping_add(1), now);
        let is_new = Input { aim: before.aim, ..input } != before;
        let rests =
            self.server_queue > CROWDED_QUEUE && self.ticks.is_multiple_of(TICKS_BETWEEN_RESTS) && !is_new;
        match self.level.as_ref().filter(|_| self.timeline.newest().is_some() && !rests) {
            Some(level) => self.prediction.step(input, self.progress.terrain(level, &self.bumpers)),
            None => self.prediction.rest(),
        }
        self.input = input;
        (is_new || self.ticks.is_multiple_of(2)).then(|| {
            let decoded = self.timeline.newest().map(|received| received.clock);
            encode(&InputDatagram {
                decoded,
                newest: self.prediction.newest,
                packed: self.prediction.undelivered(),
            })
        })
    }

    /// The world at `now`; none until the map, its kit and the first snapshot have come.
    pub fn frame(&self, now: Duration) -> Option<Frame> {
        self.is_ready().then_some(())?;
        let (welcome, level, newest) = (self.welcome?, self.level.as_ref()?, self.timeline.newest()?);
        let (body, mobility) = (self.prediction.body, self.prediction.mobility);
        let pos =
            self.prediction.shown_at(now.saturating_sub(self.ticked_at).as_secs_f32() / SECONDS_PER_TICK);
        let mut entities = self.timeline.entities(now);
        entities.retain(|entity| entity.id != welcome.player.into());
        entities.extend(
            newest
                .find(welcome.player.0.into())
                .map(|me| self.as_predicted(me.entity(newest.clock, 0.0), pos)),
        );
        let terrain = self.progress.terrain(level, &self.bumpers);
        let is_aiming = body.aiming_slide && body.slide.is_none();
        Some(Frame {
            level: Arc::clone(level),
            stay: self.stay,
            tick: self.game_tick,
            is_paused: self.is_paused,
            me: welcome.player,
            is_host: welcome.is_host,
            reveals_map: welcome.reveals_map,
            pos,
            body,
            mobility,
            slide_path: if is_aiming {
                body.slide_path(self.input.aim, mobility, terrain)
            } else {
                Vec::new()
            },
            entities,
            progress: Arc::clone(&self.progress),
            status: self.status?,
            names: Arc::clone(&self.names),
            standings: self.standings.clone(),
            net: self.net,
        })
    }

    /// The player's own entity with all that the client knows better than the server's last word.
    fn as_predicted(&self, told: Entity, pos: Vec2) -> Entity {
        let body = self.prediction.body;
        let otherwise =
            if matches!(told.pose, Pose::Sliding | Pose::AimingSlide) { Pose::Ready } else { told.pose };
        let facing = self.input.aim.normalize_or(told.facing);
        Entity { pos, velocity: body.velocity, facing, pose: body.pose().unwrap_or(otherwise), ..told }
    }

    /// What a bot decides from: the newest snapshot, and the player where it is predicted.
    pub fn sight(&mut self) -> Option<Sight<'_>> {
        let newest = self.timeline.newest()?;
        if self.sighted.0.replace(newest.clock) != Some(newest.clock) {
            self.sighted.1.clear();
            self.sighted.1.extend(newest.entities.iter().map(|known| known.entity(newest.clock, 0.0)));
        }
        Some(Sight {
            tick: self.game_tick,
            level: self.level.as_ref()?,
            me: self.welcome?.player,
            body: self.prediction.body,
            mobility: self.prediction.mobility,
            entities: &self.sighted.1,
            progress: &self.progress,
            status: self.status?,
        })
    }
}
