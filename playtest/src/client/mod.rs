//! Joining a session. The client plays on a thread of its own, so a slow window costs no inputs.

mod connection;
mod kit_folder;
mod swarm;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use protocol::invite::Invite;
use protocol::joining::{ConnectionState, JoinError};
use protocol::replica::{Frame, KitDownload, Replica};
use protocol::wire::ClientMessage;
use sim::Input;
use tokio::sync::oneshot;

use connection::{InputSource, ServerConnection, Socket};
use kit_folder::KitFolder;
pub use swarm::{Swarm, SwarmReport};

use crate::transport;
use crate::transport::FAREWELL;

/// As long as the server keeps a dropped player's character.
const RECONNECTING_FOR: Duration = Duration::from_secs(30);
/// Well under the server's limit, so that leaning on a key cannot get a player dropped.
const TICKS_BETWEEN_MESSAGES: u32 = 8;
const MAX_UNSAID: usize = 8;

#[derive(Default)]
struct ClientData {
    replica: Replica,
    state: ConnectionState,
    held: Input,
    /// The buttons pressed since the last tick, so that a click shorter than a tick still counts.
    pressed: Input,
    unsaid: Vec<ClientMessage>,
    ticks_until_message: u32,
}

#[derive(Clone, Default)]
struct SharedClient(Arc<Mutex<ClientData>>);

impl SharedClient {
    fn lock(&self) -> MutexGuard<'_, ClientData> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InputSource for SharedClient {
    fn replica<T>(&mut self, with: impl FnOnce(&mut Replica) -> T) -> T {
        with(&mut self.lock().replica)
    }

    fn next_input(&mut self) -> (Input, Option<ClientMessage>) {
        let shared = &mut *self.lock();
        if shared.replica.is_ready() {
            shared.state = ConnectionState::Playing;
        } else if let Some(percent) =
            shared.replica.kit_percent().filter(|_| shared.state != ConnectionState::Reconnecting)
        {
            shared.state = ConnectionState::FetchingKit(percent);
        }
        let (held, pressed) = (shared.held, std::mem::take(&mut shared.pressed));
        shared.ticks_until_message = shared.ticks_until_message.saturating_sub(1);
        let message = (shared.ticks_until_message == 0 && !shared.unsaid.is_empty()).then(|| {
            shared.ticks_until_message = TICKS_BETWEEN_MESSAGES;
            shared.unsaid.remove(0)
        });
        let input = Input {
            attack: held.attack || pressed.attack,
            slide: held.slide || pressed.slide,
            interact: held.interact || pressed.interact,
            ..held
        };
        (input, message)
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
        let shared = &mut *self.shared.lock();
        shared.pressed.attack |= input.attack && !shared.held.attack;
        shared.pressed.slide |= input.slide && !shared.held.slide;
        shared.pressed.interact |= input.interact && !shared.held.interact;
        shared.held = input;
    }

    /// The server ignores a cheat from anyone but the host.
    pub fn send(&self, message: ClientMessage) {
        let unsaid = &mut self.shared.lock().unsaid;
        if unsaid.len() < MAX_UNSAID {
            unsaid.push(message);
        }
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
    let (mut ticket, mut lost_at) = (None, Instant::now());
    loop {
        let opening =
            async { ServerConnection::open(Socket::towards(invite).await?, invite, name, ticket).await };
        let error = match opening.await {
            Ok(mut server) => {
                shared.lock().replica.start_again();
                let error = server.play(shared, epoch).await;
                if let Some(renewed) = shared.lock().replica.ticket() {
                    (ticket, lost_at) = (Some(renewed), Instant::now());
                }
                error
            }
            Err(error) => error,
        };
        if ticket.is_none() || matches!(error, JoinError::Refused(_) | JoinError::Garbled) {
            return error;
        }
        if lost_at.elapsed() > RECONNECTING_FOR {
            return JoinError::Lost;
        }
        shared.lock().state = ConnectionState::Reconnecting;
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}
