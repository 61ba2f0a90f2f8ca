//! A running server, as its host holds it: who may join, how they find it, and what the host can order.

mod addresses;
mod announcer;
mod edits;
mod forwarding;
mod game_loop;
mod hosting;
mod network;
mod orders;
mod recording_file;
mod server;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use formats::{Map, Pos};
use level::{Level, Setup};
use protocol::announcement::Announcement;
use protocol::hub::{HostOrder, HubSettings, PeerId, SessionOverview};
use protocol::invite::{DEFAULT_PORT, Invite};
use protocol::wire::Secret;
use quinn::{Endpoint, ServerConfig};
use sim::{Campaign, PlayerId};

use addresses::{as_others_see, broadcast_address, loopback_like};
use announcer::Announcer;
use edits::{Edit, MapEdit};
use forwarding::PortForward;
pub use forwarding::{Forwarding, ForwardingError, ROUTERS};
pub use game_loop::SessionSummary;
pub use hosting::{HostError, Hosting};
pub use recording_file::RecordingFailure;
use recording_file::RecordingFile;
use server::Server;

use crate::transport::{self, Certificates};

/// Dropping it stops the server and tells the players.
pub struct Session {
    /// First, so that players are told before the router is waited for.
    server: Server,
    address: SocketAddr,
    certificates: Arc<Certificates>,
    config: ServerConfig,
    guest_secret: Secret,
    host_secret: Secret,
    announcer: Option<Announcer>,
    forward: Option<PortForward>,
    earlier_recording: Option<PathBuf>,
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
        let (guest_secret, host_secret) = (settings.guest_secret, settings.host_secret);
        Ok(Session {
            server: Server::start(level, settings, runtime, endpoint, file)?,
            address,
            certificates,
            config,
            guest_secret,
            host_secret,
            announcer: None,
            forward: None,
            earlier_recording,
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
        Invite::new(address, self.certificates.fingerprints(SystemTime::now()), self.guest_secret)
    }

    /// Where machines on the same network reach it.
    fn local_address(&self) -> SocketAddr {
        as_others_see(self.server.shared_address().unwrap_or(self.address))
    }

    /// The invite so far lets nobody new in. Those who are playing stay, and can still reconnect.
    pub fn renew_invite(&mut self) -> Result<(), HostError> {
        self.guest_secret = Secret(random_bytes()?);
        self.server.control(HostOrder::RenewInvite(self.guest_secret));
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
        self.server.control(HostOrder::Announce(Some(knock)));
        let _inside = self.server.runtime.enter();
        let announcer = Announcer::start(
            announcement,
            (own.ip(), 0).into(),
            (everyone, port).into(),
            self.server.overview.clone(),
        );
        self.announcer = Some(announcer.map_err(HostError::Announce)?);
        Ok(())
    }

    pub fn stop_announcing(&mut self) {
        self.announcer = None;
        self.server.control(HostOrder::Announce(None));
    }

    pub fn is_announced(&self) -> bool {
        self.announcer.is_some()
    }

    pub fn answer_knock(&self, from: PeerId, lets_in: bool) {
        self.server.control(HostOrder::AnswerKnock { from, lets_in });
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
            self.host_secret,
        )
    }

    /// Opens a private session to other machines, on the usual port if it is free.
    pub fn share(&mut self) -> Result<Invite, HostError> {
        self.share_on((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())
            .or_else(|_| self.share_on((Ipv4Addr::UNSPECIFIED, 0).into()))
    }

    pub fn share_on(&mut self, address: SocketAddr) -> Result<Invite, HostError> {
        if self.server.shared_address().is_none() {
            self.server.share_on(listen(&self.server.runtime, address, &self.config)?);
        }
        Ok(self.invite())
    }

    pub fn is_shared(&self) -> bool {
        self.server.shared_address().is_some() || !self.address.ip().is_loopback()
    }

    /// Sends everyone this map, whose contents have moved by `shift` since the last. It returns at once.
    /// As for [`Level::lenient`], unsound rules are passed over.
    pub fn edit(&self, map: Map, shift: Pos, setup: &Setup) {
        self.server.edit(Edit::Map(MapEdit { map, shift, setup: setup.clone() }));
    }

    /// Changes where exits lead, and the maps there. A party that is on one of those meets it as a live edit.
    pub fn relink(&self, campaign: Campaign) {
        self.server.edit(Edit::Campaign(campaign));
    }

    /// Kicking a person renews the invite, or they would come straight back.
    pub fn kick(&mut self, player: PlayerId) -> Result<(), HostError> {
        if !self.overview().players.iter().any(|it| it.id == player && it.is_teammate_bot()) {
            self.renew_invite()?;
        }
        self.server.control(HostOrder::Kick(player));
        Ok(())
    }

    pub fn pause(&self, is_paused: bool) {
        self.server.control(HostOrder::Pause(is_paused));
    }

    pub fn restart(&self) {
        self.server.control(HostOrder::Restart);
    }

    /// The session as it was at most two ticks ago.
    pub fn overview(&self) -> Arc<SessionOverview> {
        Arc::clone(&self.server.overview.borrow())
    }

    /// Where the file went that had the recording's name before.
    pub fn earlier_recording(&self) -> Option<&Path> {
        self.earlier_recording.as_deref()
    }

    /// Why the recording has stopped, if it has. The game goes on without it.
    pub fn recording_failure(&self) -> Option<&RecordingFailure> {
        self.server.recording_failure()
    }

    /// False only if the game's thread has crashed.
    pub fn is_running(&self) -> bool {
        self.server.is_running()
    }

    pub fn stop(mut self) -> SessionSummary {
        self.server.stop()
    }
}

fn random_bytes<const N: usize>() -> Result<[u8; N], HostError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| HostError::Start(io::Error::other(error.to_string())))?;
    Ok(bytes)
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
