//! A session's threads, from their start to their end, and the channels that lead to them.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use level::Level;
use protocol::hub::{HostOrder, Hub, HubSettings, SessionOverview};
use quinn::Endpoint;
use tokio::runtime::{Handle, Runtime};
use tokio::sync::watch;

use super::edits::{self, Edit};
use super::game_loop::{GameLoop, SessionSummary};
use super::hosting::HostError;
use super::network::{self, Acceptor};
use super::orders::{ToGame, ToNetwork};
use super::recording_file::{RecordingFailure, RecordingFile};

/// Dropping it stops the threads and tells the players.
pub(super) struct Server {
    /// The network thread's.
    pub(super) runtime: Handle,
    pub(super) overview: watch::Receiver<Arc<SessionOverview>>,
    acceptor: Acceptor,
    /// A second socket that other machines can reach, while a private session is shared.
    shared: Option<Endpoint>,
    edits: Sender<Edit>,
    recording_failure: Arc<OnceLock<RecordingFailure>>,
    game_thread: Option<JoinHandle<SessionSummary>>,
    other_threads: Vec<JoinHandle<()>>,
}

impl Server {
    /// `endpoint` is one of `runtime`'s.
    pub(super) fn start(
        level: Level,
        settings: HubSettings,
        runtime: Runtime,
        endpoint: Endpoint,
        record_to: Option<(RecordingFile, PathBuf)>,
    ) -> Result<Server, HostError> {
        let (campaign, max_players) = (settings.campaign.clone(), settings.max_players);
        edits::prepare(&level);
        campaign.maps().iter().for_each(|map| edits::prepare(&map.level));
        let mut hub = Hub::new(Arc::new(level), settings);
        let address = endpoint.local_addr().map_err(HostError::Start)?;
        hub.control(HostOrder::Share(!address.ip().is_loopback()));

        let (game, inbox) = mpsc::channel();
        let (network, orders) = tokio::sync::mpsc::unbounded_channel();
        let (edits, edits_inbox) = mpsc::channel();
        let (overview_sender, overview) = watch::channel(Arc::new(hub.overview()));
        let acceptor = Acceptor {
            game: game.clone(),
            network: network.clone(),
            max_players,
            connections_made: Arc::default(),
        };
        let handle = runtime.handle().clone();
        handle.spawn(acceptor.clone().accept(endpoint.clone()));
        let mut other_threads =
            vec![spawn("network", move || runtime.block_on(network::route(orders, endpoint)))?];
        let (mut recording, recording_failure) = (None, Arc::new(OnceLock::new()));
        if let Some((file, path)) = record_to {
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
        spawn("edits", move || edits::analyse_edits(campaign, &edits_inbox, &game))?;
        let game_loop = GameLoop { hub, inbox, network, overview: overview_sender, recording };
        Ok(Server {
            runtime: handle,
            overview,
            acceptor,
            shared: None,
            edits,
            recording_failure,
            game_thread: Some(spawn("game", move || game_loop.run())?),
            other_threads,
        })
    }

    /// Takes players on a second socket too.
    pub(super) fn share_on(&mut self, endpoint: Endpoint) {
        self.control(HostOrder::Share(true));
        self.runtime.spawn(self.acceptor.clone().accept(endpoint.clone()));
        self.shared = Some(endpoint);
    }

    /// Of that second socket.
    pub(super) fn shared_address(&self) -> Option<SocketAddr> {
        self.shared.as_ref()?.local_addr().ok()
    }

    pub(super) fn control(&self, order: HostOrder) {
        let _ = self.acceptor.game.send(ToGame::Host(order));
    }

    pub(super) fn edit(&self, edit: Edit) {
        let _ = self.edits.send(edit);
    }

    pub(super) fn recording_failure(&self) -> Option<&RecordingFailure> {
        self.recording_failure.get()
    }

    pub(super) fn is_running(&self) -> bool {
        self.game_thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub(super) fn stop(&mut self) -> SessionSummary {
        let _ = self.acceptor.game.send(ToGame::Stop);
        let summary = self.game_thread.take().and_then(|thread| thread.join().ok());
        let _ = self.acceptor.network.send(ToNetwork::Stop(self.shared.take()));
        self.other_threads.drain(..).for_each(|thread| _ = thread.join());
        SessionSummary { recording_failure: self.recording_failure().cloned(), ..summary.unwrap_or_default() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, HostError> {
    thread::Builder::new().name(name.to_owned()).spawn(work).map_err(HostError::Start)
}
