//! A running server, as its host holds it.

mod addresses;
mod announcer;
mod edits;
mod forwarding;
mod game_loop;
mod hosting;
mod network;
mod orders;
mod recording_file;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use formats::{Map, Pos};
use level::{Level, Setup};
use protocol::announcement::Announcement;
use protocol::hub::{HostOrder, Hub, HubSettings, PeerId, SessionOverview};
use protocol::invite::{DEFAULT_PORT, Invite};
use protocol::wire::Secret;
use quinn::{Endpoint, ServerConfig};
use sim::{Campaign, PlayerId};
use tokio::sync::watch;

use addresses::{as_others_see, broadcast_address, loopback_like};
use announcer::Announcer;
use edits::{Edit, MapEdit};
use forwarding::PortForward;
pub use forwarding::{Forwarding, ForwardingError, ROUTERS};
use game_loop::GameLoop;
pub use game_loop::SessionSummary;
pub use hosting::{HostError, Hosting};
use network::Acceptor;
use orders::{ToGame, ToNetwork};
pub use recording_file::RecordingFailure;
use recording_file::RecordingFile;

use crate::transport::{self, Certificates};

/// Dropping it stops the server and tells the players.
pub struct Session {
    address: SocketAddr,
    certificates: Arc<Certificates>,
    settings: HubSettings,
    config: ServerConfig,
    runtime: tokio::runtime::Handle,
    acceptor: Acceptor,
    /// A second socket that other machines can reach, while a private session is shared.
    shared: Option<Endpoint>,
    announcer: Option<Announcer>,
    forward: Option<PortForward>,
    edits: Sender<Edit>,
    overview: watch::Receiver<Arc<SessionOverview>>,
    earlier_recording: Option<PathBuf>,
    recording_failure: Arc<OnceLock<RecordingFailure>>,
    game_thread: Option<JoinHandle<SessionSummary>>,
    other_threads: Vec<JoinHandle<()>>,
}

impl Session {
    pub fn start(level: Level, hosting: &Hosting) -> Result<Session, HostError> {
        let runtime = transport::runtime().map_err(HostError::Start)?;
        let (config, certificates) = transport::tls::server().map_err(HostError::Start)?;
        let endpoint = listen(runtime.handle(), hosting.bind, &config)?;
        let address = endpoint.local_addr().map_err(HostError::Start)?;
        // Only once the port is ours, so that a failed start moves no recording.
        let (file, earlier_recording) = match &hosting.record {
            Some(path) => {
                let (file, earlier) =
                    RecordingFile::claim(path).map_err(|error| HostError::Record(path.clone(), error))?;
                (Some((file, path.clone())), earlier)
            }
            None => (None, None),
        };

        let settings = HubSettings {
            seed: hosting.seed,
            max_players: hosting.max_players.min(Hosting::MAX_PLAYERS).into(),
            teammates: hosting.teammates.min(Hosting::MAX_TEAMMATES),
            start_at: hosting.start_at,
            start_flags: hosting.start_flags.clone(),
            campaign: hosting.campaign.clone(),
            reveals_map: hosting.reveals_map,
            records: file.is_some(),
            guest_secret: Secret(random_bytes()?),
            host_secret: Secret(random_bytes()?),
            ticket_seed: random_bytes()?,
        };
        edits::prepare(&level);
        hosting.campaign.maps().iter().for_each(|map| edits::prepare(&map.level));
        let mut hub = Hub::new(Arc::new(level), settings.clone());
        hub.control(HostOrder::Share(!address.ip().is_loopback()));

        let (game, inbox) = mpsc::channel();
        let (network, orders) = tokio::sync::mpsc::unbounded_channel();
        let (edits, edits_inbox) = mpsc::channel();
        let (overview_sender, overview) = watch::channel(Arc::new(hub.overview()));
        let acceptor = Acceptor {
            game: game.clone(),
            network: network.clone(),
            max_players: settings.max_players,
            connections_made: Arc::default(),
        };
        let handle = runtime.handle().clone();
        handle.spawn(acceptor.clone().accept(endpoint.clone()));
        let mut other_threads =
            vec![spawn("network", move || runtime.block_on(network::route(orders, endpoint)))?];
        let (mut recording, recording_failure) = (None, Arc::new(OnceLock::new()));
        if let Some((file, path)) = file {
            let ((chunks, chunks_inbox), failure) = (mpsc::channel(), Arc::clone(&recording_failure));
            other_threads.push(spawn("recording", move || {
                if let Err(error) = file.write_all(&chunks_inbox) {
                    tracing::error!("the recording has stopped: {error}");
                    let _ = failure.set(RecordingFailure { path, cause: error.to_string() });
                }
            })?);
            recording = Some(chunks);
        }
        // Not joined: it ends with its channel, and holds nothing that must be finished.
        let campaign = hosting.campaign.clone();
        spawn("edits", move || edits::analyse_edits(campaign, &edits_inbox, &game))?;
        let game_loop = GameLoop { hub, inbox, network, overview: overview_sender, recording };
        let game_thread = Some(spawn("game", move || game_loop.run())?);
        Ok(Session {
            address,
            certificates,
            settings,
            config,
            runtime: handle,
            acceptor,
            shared: None,
            announcer: None,
            forward: None,
            edits,
            overview,
            earlier_recording,
            recording_failure,
            game_thread,
            other_threads,
        })
    }

    /// The address that it was started on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The line for friends. Until the session is shared it works on this machine only. After 13 days its part for
    /// browsers changes, and they need the new one.
    pub fn invite(&self) -> Invite {
        let address = match self.forwarding() {
            Some(Forwarding::Open(public)) => public,
            _ => self.local_address(),
        };
        Invite::new(address, self.certificates.fingerprints(SystemTime::now()), self.settings.guest_secret)
    }

    /// Where machines on the same network reach it.
    fn local_address(&self) -> SocketAddr {
        as_others_see(self.shared.as_ref().and_then(|it| it.local_addr().ok()).unwrap_or(self.address))
    }

    /// The invite so far lets nobody new in. Those who are playing stay, and can still reconnect.
    pub fn renew_invite(&mut self) -> Result<(), HostError> {
        self.settings.guest_secret = Secret(random_bytes()?);
        self.control(HostOrder::RenewInvite(self.settings.guest_secret));
        Ok(())
    }

    /// Lists the session in the join windows on its network, which listen on `port`. Whoever picks it there knocks.
    pub fn announce(&mut self, title: &str, port: u16) -> Result<(), HostError> {
        let (own, knock) = (self.local_address(), Secret(random_bytes()?));
        let everyone = broadcast_address(own.ip()).ok_or_else(|| {
            HostError::Announce(io::Error::other("that needs an IPv4 address on a local network"))
        })?;
        let (fingerprint, _) = self.certificates.fingerprints(SystemTime::now());
        let announcement =
            Announcement { title: title.to_owned(), players: 0, port: own.port(), fingerprint, knock };
        self.control(HostOrder::Announce(Some(knock)));
        let _inside = self.runtime.enter();
        let announcer = Announcer::start(
            announcement,
            (own.ip(), 0).into(),
            (everyone, port).into(),
            self.overview.clone(),
        );
        self.announcer = Some(announcer.map_err(HostError::Announce)?);
        Ok(())
    }

    pub fn stop_announcing(&mut self) {
        self.announcer = None;
        self.control(HostOrder::Announce(None));
    }

    pub fn is_announced(&self) -> bool {
        self.announcer.is_some()
    }

    pub fn answer_knock(&self, from: PeerId, lets_in: bool) {
        self.control(HostOrder::AnswerKnock { from, lets_in });
    }

    /// Asks whichever router answers at `routers` to forward the port. Once it does, the invite has its address.
    pub fn forward(&mut self, routers: SocketAddr) -> Result<(), HostError> {
        self.stop_forwarding();
        self.forward = Some(
            PortForward::start(self.local_address(), routers, self.forward.take())
                .map_err(HostError::Start)?,
        );
        Ok(())
    }

    pub fn stop_forwarding(&mut self) {
        self.forward.iter_mut().for_each(PortForward::stop);
    }

    pub fn forwarding(&self) -> Option<Forwarding> {
        self.forward.as_ref()?.state()
    }

    /// The line for the host's own game window. Its holder may use the host's cheats.
    pub fn host_invite(&self) -> Invite {
        let ip =
            if self.address.ip().is_unspecified() { loopback_like(self.address) } else { self.address.ip() };
        Invite::new(
            (ip, self.address.port()).into(),
            self.certificates.fingerprints(SystemTime::now()),
            self.settings.host_secret,
        )
    }

    /// Opens a private session to other machines, on the usual port if it is free.
    pub fn share(&mut self) -> Result<Invite, HostError> {
        self.share_on((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())
            .or_else(|_| self.share_on((Ipv4Addr::UNSPECIFIED, 0).into()))
    }

    pub fn share_on(&mut self, address: SocketAddr) -> Result<Invite, HostError> {
        if self.shared.is_none() {
            let endpoint = listen(&self.runtime, address, &self.config)?;
            self.control(HostOrder::Share(true));
            self.runtime.spawn(self.acceptor.clone().accept(endpoint.clone()));
            self.shared = Some(endpoint);
        }
        Ok(self.invite())
    }

    pub fn is_shared(&self) -> bool {
        self.shared.is_some() || !self.address.ip().is_loopback()
    }

    /// Sends everyone this map, whose contents have moved by `shift` since the last. It returns at once.
    /// As for [`Level::lenient`], unsound rules are passed over.
    pub fn edit(&self, map: Map, shift: Pos, setup: &Setup) {
        let _ = self.edits.send(Edit::Map(MapEdit { map, shift, setup: setup.clone() }));
    }

    /// Changes where exits lead, and the maps there. A party that is on one of those meets it as a live edit.
    pub fn relink(&self, campaign: Campaign) {
        let _ = self.edits.send(Edit::Campaign(campaign));
    }

    /// Kicking a person renews the invite, or they would come straight back.
    pub fn kick(&mut self, player: PlayerId) -> Result<(), HostError> {
        if !self.overview().players.iter().any(|it| it.id == player && it.is_teammate_bot()) {
            self.renew_invite()?;
        }
        self.control(HostOrder::Kick(player));
        Ok(())
    }

    pub fn pause(&self, is_paused: bool) {
        self.control(HostOrder::Pause(is_paused));
    }

    pub fn restart(&self) {
        self.control(HostOrder::Restart);
    }

    fn control(&self, order: HostOrder) {
        let _ = self.acceptor.game.send(ToGame::Host(order));
    }

    /// The session as it was at most two ticks ago.
    pub fn overview(&self) -> Arc<SessionOverview> {
        Arc::clone(&self.overview.borrow())
    }

    /// Where the file went that had the recording's name before.
    pub fn earlier_recording(&self) -> Option<&Path> {
        self.earlier_recording.as_deref()
    }

    /// Why the recording has stopped, if it has. The game goes on without it.
    pub fn recording_failure(&self) -> Option<&RecordingFailure> {
        self.recording_failure.get()
    }

    /// False only if the game's thread has crashed.
    pub fn is_running(&self) -> bool {
        self.game_thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub fn stop(mut self) -> SessionSummary {
        self.shut_down()
    }

    fn shut_down(&mut self) -> SessionSummary {
        let _ = self.acceptor.game.send(ToGame::Stop);
        let summary = self.game_thread.take().and_then(|thread| thread.join().ok());
        let _ = self.acceptor.network.send(ToNetwork::Stop(self.shared.take()));
        self.other_threads.drain(..).for_each(|thread| _ = thread.join());
        SessionSummary { recording_failure: self.recording_failure().cloned(), ..summary.unwrap_or_default() }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.shut_down();
    }
}

fn random_bytes<const N: usize>() -> Result<[u8; N], HostError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| HostError::Start(io::Error::other(error.to_string())))?;
    Ok(bytes)
}

fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, HostError> {
    thread::Builder::new().name(name.to_owned()).spawn(work).map_err(HostError::Start)
}

fn listen(
    runtime: &tokio::runtime::Handle,
    address: SocketAddr,
    config: &ServerConfig,
) -> Result<Endpoint, HostError> {
    let _inside = runtime.enter();
    transport::endpoint(address, Some(config.clone())).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => HostError::PortInUse(address),
        _ => HostError::Bind(address, error),
    })
}
