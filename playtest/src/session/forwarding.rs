//! Asks the router, by UPnP, to pass a port on to the session for as long as that lasts.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use igd_next::{AddPortError, Gateway, PortMappingProtocol, SearchOptions};

/// Where routers listen for a search.
pub const ROUTERS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(239, 255, 255, 250)), 1900);
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// If the host is killed, the router forgets the mapping by itself within this time.
const LEASE: Duration = Duration::from_secs(600);
/// How long stopping waits for the router to remove the mapping.
const REMOVAL_TIME: Duration = Duration::from_secs(2);
/// The session's own port, and then those after it, in case another machine has it.
const PORTS_TRIED: u16 = 8;
const DESCRIPTION: &str = "Doppelforge play-test";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forwarding {
    Asking,
    /// The session can be reached at this address on the internet.
    Open(SocketAddr),
    Failed(ForwardingError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ForwardingError {
    #[error("no router answered; turn on UPnP in the router's settings, or forward the port there by hand")]
    NoRouter,
    #[error(
        "the router has the private address {0}, so another stands between it and the internet; use a VPN"
    )]
    BehindAnother(IpAddr),
    #[error("the router would not forward the port: {0}")]
    Refused(String),
}

/// Dropping it waits for the mapping to be removed.
pub(super) struct PortForward {
    state: Arc<Mutex<Forwarding>>,
    /// None once it has been told to.
    stop: Option<Sender<()>>,
    /// Closed when the thread is done.
    done: Receiver<()>,
}

impl PortForward {
    /// It begins once the `earlier` one is gone, whose removal could otherwise undo it.
    pub(super) fn start(
        session: SocketAddr,
        routers: SocketAddr,
        earlier: Option<PortForward>,
    ) -> io::Result<PortForward> {
        let state = Arc::new(Mutex::new(Forwarding::Asking));
        let ((stop, stopped), (working, done)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::clone(&state);
        thread::Builder::new().name("router".to_owned()).spawn(move || {
            let _working: Sender<()> = working;
            drop(earlier);
            let tell = |state| *shared.lock().unwrap_or_else(PoisonError::into_inner) = state;
            if let Err(error) =
                keep_open(session, routers, &stopped, |address| tell(Forwarding::Open(address)))
            {
                tell(Forwarding::Failed(error));
            }
        })?;
        Ok(PortForward { state, stop: Some(stop), done })
    }

    pub(super) fn state(&self) -> Option<Forwarding> {
        self.stop.as_ref().map(|_| self.state.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// Returns at once.
    pub(super) fn stop(&mut self) {
        self.stop = None;
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        self.stop();
        let _ = self.done.recv_timeout(REMOVAL_TIME);
    }
}

fn keep_open(
    session: SocketAddr,
    routers: SocketAddr,
    stopped: &Receiver<()>,
    opened: impl Fn(SocketAddr),
) -> Result<(), ForwardingError> {
    let mut options = SearchOptions::default();
    options.bind_addr = (session.ip(), 0).into();
    options.broadcast_address = routers;
    if !routers.ip().is_multicast() {
        // One that is asked by its own address is trusted there, even on loopback.
        options.allowed_gateway_ips.push(routers.ip());
    }
    options.timeout = Some(SEARCH_TIME);
    let router = igd_next::search_gateway(options).map_err(|_| ForwardingError::NoRouter)?;
    let public_ip = router.get_external_ip().map_err(refused)?;
    if is_private(public_ip) {
        return Err(ForwardingError::BehindAnother(public_ip));
    }
    if stopped.try_recv() == Err(TryRecvError::Disconnected) {
        return Ok(());
    }
    let port = map_a_free_port(&router, session).map_err(refused)?;
    opened((public_ip, port).into());
    let mut outcome = Ok(());
    // A third of the lease, so that one renewal may fail.
    while stopped.recv_timeout(LEASE / 3) == Err(RecvTimeoutError::Timeout) {
        let earlier = std::mem::replace(&mut outcome, map_port(&router, port, session).map_err(refused));
        if earlier.is_err() && outcome.is_err() {
            break;
        }
    }
    let _ = router.remove_port(PortMappingProtocol::UDP, port);
    outcome
}

fn map_a_free_port(router: &Gateway, session: SocketAddr) -> Result<u16, AddPortError> {
    for port in session.port()..=session.port().saturating_add(PORTS_TRIED - 1) {
        match map_port(router, port, session) {
            Err(AddPortError::PortInUse) => {}
            outcome => return outcome.map(|()| port),
        }
    }
    Err(AddPortError::PortInUse)
}

fn map_port(router: &Gateway, port: u16, session: SocketAddr) -> Result<(), AddPortError> {
    let map_for = |seconds| router.add_port(PortMappingProtocol::UDP, port, session, seconds, DESCRIPTION);
    match map_for(LEASE.as_secs() as u32) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => map_for(0),
        outcome => outcome,
    }
}

fn refused(error: impl ToString) -> ForwardingError {
    ForwardingError::Refused(sim::text::note(&error.to_string()))
}

/// 100.64.0.0/10 is what providers number their own networks from.
fn is_private(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return false };
    ip.is_private() || ip.is_unspecified() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
}
