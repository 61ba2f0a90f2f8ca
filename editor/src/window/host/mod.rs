//! Hosting a play-test: the server inside the editor, and the game window as a child process.

mod game_process;
mod relinking;
mod starting;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use authoring::coordinates::Origin;
use authoring::editing::{MapVersion, Version};
use authoring::open_map::{MapId, OpenMap};
use authoring::recordings::map_note;
use authoring::start::Start;
use authoring::worker::{Repaint, Worker};
use authoring::workspace::OpenMaps;
use formats::Map;
use level::Setup;
use playtest::{HostError, Hosting, ROUTERS, Session};
use protocol::announcement::ANNOUNCEMENT_PORT;
use protocol::hub::Knock;
use protocol::invite::Invite;
use sim::PlayerId;

use super::notices::Notices;
use super::places::Places;
use game_process::GameProcess;
use relinking::Relinker;
use starting::{Request, Started};

/// The map as the players have it.
struct SentMap {
    id: MapId,
    map: Map,
    version: Version,
    origin: Origin,
    setup: Setup,
}

impl SentMap {
    fn of(map: &OpenMap, current: &MapVersion) -> SentMap {
        let &MapVersion { version, origin, .. } = current;
        SentMap { id: map.id(), map: current.map.clone(), version, origin, setup: map.game.setup.clone() }
    }

    /// Players are not sent notes, and an edit would call back their boomerangs for nothing.
    fn differs_only_in_notes(&self, later: &SentMap) -> bool {
        let notes = &later.map.details().notes;
        if self.map.details().notes == *notes || (self.origin, &self.setup) != (later.origin, &later.setup) {
            return false;
        }
        let mut annotated = self.map.clone();
        annotated.details_mut().notes.clone_from(notes);
        annotated == later.map
    }
}

pub(super) struct HostedSession {
    game: Option<GameProcess>,
    pub(super) session: Session,
    sent: SentMap,
    /// Where friends on the same network reach it, once it is shared.
    pub(super) shared_at: Option<String>,
    notes_seen: usize,
    knocks_seen: Vec<Knock>,
    relinker: Relinker,
}

impl HostedSession {
    pub(super) fn map(&self) -> MapId {
        self.sent.id
    }

    /// That of the map that its entities stand on.
    pub(super) fn origin(&self) -> Origin {
        self.sent.origin
    }

    pub(super) fn share(&mut self) -> Result<Invite, HostError> {
        let invite = self.session.share()?;
        self.shared_at.get_or_insert_with(|| invite.address());
        Ok(invite)
    }

    /// With no title, it stops.
    pub(super) fn announce(&mut self, title: Option<String>) -> Result<(), HostError> {
        self.session.stop_announcing();
        let Some(title) = title else { return Ok(()) };
        self.share()?;
        self.session.announce(&title, ANNOUNCEMENT_PORT)
    }

    pub(super) fn forward(&mut self, is_on: bool) -> Result<(), HostError> {
        self.session.stop_forwarding();
        if is_on {
            self.share()?;
            self.session.forward(ROUTERS)?;
        }
        Ok(())
    }

    pub(super) fn kick(&mut self, player: PlayerId, notices: &mut Notices) -> Result<(), HostError> {
        let before = self.session.invite();
        self.session.kick(player)?;
        if self.session.is_shared() && self.session.invite() != before {
            notices.tell("The invite has changed, to keep them out. Copy it again for anyone yet to join");
        }
        Ok(())
    }

    fn tell_of_knocks(&mut self, notices: &mut Notices) {
        let overview = self.session.overview();
        for knock in overview.knocks.iter().filter(|knock| !self.knocks_seen.contains(knock)) {
            notices.tell(format!("{} asks to join. Answer on the Play-test page", knock.name));
        }
        self.knocks_seen.clone_from(&overview.knocks);
    }

    /// A stroke travels as it is painted; a shape waits until it is let go.
    fn send_edits(&mut self, map: &OpenMap, is_freehand: bool) {
        let current = if is_freehand { map.bench.drawn() } else { map.bench.committed() };
        if (current.version, &map.game.setup) != (self.sent.version, &self.sent.setup) {
            let sent = SentMap::of(map, &current);
            if !self.sent.differs_only_in_notes(&sent) {
                self.session.edit(sent.map.clone(), self.sent.origin.shift_to(sent.origin), &sent.setup);
            }
            self.sent = sent;
        }
    }

    fn take_notes(&mut self, map: &mut OpenMap, notices: &mut Notices) {
        let overview = self.session.overview();
        for note in overview.notes.iter().skip(self.notes_seen) {
            if overview.is_on_hosts_map {
                notices.tell(format!("{} pinned a note: {}", note.author, note.text));
                let shift = self.sent.origin.shift_to(map.bench.document().origin());
                notices.report(map.bench.receive_note(map_note(note, shift)));
            } else {
                notices.warn(format!(
                    "{} pinned a note on another map, so only the recording has it: {}",
                    note.author, note.text
                ));
            }
        }
        self.notes_seen = overview.notes.len();
    }

    fn is_wanted(&mut self, notices: &mut Notices) -> bool {
        if let Some(status) = self.game.as_mut().and_then(GameProcess::exit_status) {
            self.game = None;
            if !status.success() {
                notices.warn(format!("The game window closed with {status}"));
            }
        }
        self.session.is_running() && (self.game.is_some() || self.session.is_shared())
    }
}

pub(super) struct Host {
    /// Bots that join the next session.
    pub(super) teammates: u16,
    /// Whether its players see the whole map from the start.
    pub(super) reveals_map: bool,
    pub(super) running: Option<HostedSession>,
    starter: Worker<anyhow::Result<(Started, SentMap)>>,
    /// Whether the session that is being started is still wanted.
    is_starting: bool,
    repaint: Repaint,
}

impl Host {
    pub(super) fn new(repaint: &Repaint) -> Host {
        Host {
            teammates: 0,
            reveals_map: false,
            running: None,
            is_starting: false,
            repaint: repaint.clone(),
            starter: Worker::at_full_priority("Starting the session", repaint),
        }
    }

    pub(super) fn is_starting(&self) -> bool {
        self.is_starting
    }

    /// The files of the maps and kits that the session's exits lead to.
    pub(super) fn linked_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.running.iter().flat_map(|hosted| &hosted.relinker.sources)
    }

    pub(super) fn stop(&mut self) {
        self.running = None;
        self.is_starting = false;
    }

    /// Starts a session on the map as it is, in place of any other, once the map is known to be playable.
    pub(super) fn play(&mut self, map: &OpenMap, start: Start, places: &Places) -> anyhow::Result<()> {
        // Friends stay connected: their session starts again rather than being replaced.
        if let Some(hosted) =
            self.running.as_mut().filter(|it| it.map() == map.id() && it.session.is_shared())
        {
            ensure!(
                start == Start::Spawn,
                "A shared session starts at the spawn; teleport in the game instead"
            );
            hosted.session.restart();
            if hosted.game.is_none() {
                hosted.game = Some(GameProcess::open(places, &hosted.session)?);
            }
            return Ok(());
        }
        let current = map.bench.committed();
        let sent = SentMap::of(map, &current);
        let (teammates, reveals_map) = (self.teammates, self.reveals_map);
        let request = Request {
            map: current.map.clone(),
            file: map.path().map(Path::to_owned),
            name: map.name(),
            setup: map.game.setup.clone(),
            kits: map.kits().clone(),
            start,
            hosting: Hosting { teammates, reveals_map, seed: map.seed(), ..Hosting::default() },
        };
        let recordings = places.recordings();
        self.is_starting = true;
        self.starter.request(move || Ok((starting::start(request, &recordings)?, sent)));
        Ok(())
    }

    /// Opens the game window on a session that has started, and says whether one has.
    pub(super) fn take_started(
        &mut self,
        maps: &mut OpenMaps,
        places: &Places,
        notices: &mut Notices,
    ) -> anyhow::Result<bool> {
        let Some(outcome) = self.starter.take().filter(|_| std::mem::take(&mut self.is_starting)) else {
            return Ok(false);
        };
        let (Started { session, recording }, sent) = outcome??;
        let Some(map) = maps.get_mut(sent.id) else { return Ok(false) };
        self.running = None;
        let game = Some(GameProcess::open(places, &session)?);
        map.playtests.last_recording = recording.inspect_err(|why| notices.warn(why)).ok();
        map.playtests.replay = None;
        let relinker = Relinker::new(&self.repaint);
        self.running = Some(HostedSession {
            game,
            session,
            sent,
            shared_at: None,
            notes_seen: 0,
            knocks_seen: Vec::new(),
            relinker,
        });
        Ok(true)
    }

    /// Sends edits to the players, takes in their notes, and ends a session that nobody needs.
    pub(super) fn keep_up(&mut self, maps: &mut OpenMaps, is_freehand: bool, notices: &mut Notices) {
        self.running.take_if(|hosted| {
            let Some(map) = maps.get_mut(hosted.map()) else { return true };
            hosted.send_edits(map, is_freehand);
            hosted.relinker.follow(map, &hosted.session, notices);
            hosted.take_notes(map, notices);
            hosted.tell_of_knocks(notices);
            !hosted.is_wanted(notices)
        });
    }
}
