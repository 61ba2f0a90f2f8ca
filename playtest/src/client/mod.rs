//! Joining a session. The client plays on a thread of its own, so a slow window costs no inputs.

mod connection;
mod kit_folder;
mod swarm;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use protocol::invite::Invite;
use protocol::joining::{ConnectionState, JoinError};
use protocol::participant::Participant;
use protocol::replica::{Frame, KitDownload, Replica};
use protocol::wire::ClientMessage;
use sim::Input;
use tokio::sync::oneshot;

use connection::{InputSource, ServerConnection, Socket};
use kit_folder::KitFolder;
pub use swarm::{Swarm, SwarmReport};

use crate::transport;
use crate::transport::FAREWELL;

#[derive(Clone, Default)]
struct SharedClient(Arc<Mutex<Participant>>);

impl SharedClient {
    fn lock(&self) -> MutexGuard<'_, Participant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InputSource for SharedClient {
    fn replica<T>(&mut self, with: impl FnOnce(&mut Replica) -> T) -> T {
        with(&mut self.lock().replica)
    }

    fn next_input(&mut self) -> (Input, Option<ClientMessage>) {
        self.lock().next_input()
    }
}

/// A player's connection. Dropping it leaves the session.
pub struct Client {
    shared: SharedClient,
    epoch: Instant,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Client {
    /// Returns at once; [`state`](Client::state) says how the joining goes.
    pub fn join(invite: Invite, name: &str) -> Client {
        Client::start(invite, name, KitDownload::default())
    }

    /// The same, keeping kits' files in a folder so that they need not be sent again another day.
    pub fn join_with_cache(invite: Invite, name: &str, folder: PathBuf) -> Client {
        Client::start(invite, name, KitDownload::with_cache(KitFolder::new(folder)))
    }

    fn start(invite: Invite, name: &str, kit: KitDownload) -> Client {
        let (shared, epoch, name) = (SharedClient::default(), Instant::now(), name.to_owned());
        shared.lock().replica = Replica::new(kit);
        let (leave, left) = oneshot::channel::<()>();
        let mut source = shared.clone();
        let thread = thread::spawn(move || {
            let ending = transport::runtime().map_err(JoinError::from).and_then(|runtime| {
                let outcome = runtime.block_on(async {
                    let outcome = tokio::select! {
                        error = stay_connected(&invite, &name, &mut source, epoch) => Err(error),
                        _ = left => Ok(()),
                    };
                    tokio::time::sleep(FAREWELL).await;
                    outcome
                });
                // A name lookup that hangs must not hold up the window's closing.
                runtime.shutdown_background();
                outcome
            });
            if let Err(error) = ending {
                source.lock().state = ConnectionState::Ended(error);
            }
        });
        Client { shared, epoch, running: Some((leave, thread)) }
    }

    pub fn state(&self) -> ConnectionState {
        self.shared.lock().state.clone()
    }

    /// The world to draw now. None while connecting, and for a moment during a reconnection.
    pub fn frame(&self) -> Option<Frame> {
        self.shared.lock().replica.frame(self.epoch.elapsed())
    }

    /// What the player holds down from now on.
    pub fn hold(&self, input: Input) {
        self.shared.lock().hold(input);
    }

    /// The server ignores a cheat from anyone but the host.
    pub fn send(&self, message: ClientMessage) {
        self.shared.lock().send(message);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some((leave, thread)) = self.running.take() {
            drop(leave);
            let _ = thread.join();
        }
    }
}

/// Plays, and reconnects after a lost connection. Returns why it has given up.
async fn stay_connected(invite: &Invite, name: &str, shared: &mut SharedClient, epoch: Instant) -> JoinError {
    loop {
        let ticket = shared.lock().ticket();
        let opening =
            async { ServerConnection::open(Socket::towards(invite).await?, invite, name, ticket).await };
        let error = match opening.await {
            Ok(mut server) => server.play(shared, epoch).await,
            Err(error) => error,
        };
        if let Err(reason) = shared.lock().lose_connection(error, epoch.elapsed()) {
            return reason;
        }
        tokio::time::sleep(Participant::RETRY_AFTER).await;
    }
}
