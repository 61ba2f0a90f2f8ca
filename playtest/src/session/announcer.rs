//! Tells the local network, once a second, that there is a session.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use protocol::announcement::Announcement;
use protocol::hub::SessionOverview;
use tokio::net::UdpSocket;
use tokio::sync::watch;
use tokio::task::AbortHandle;

const BETWEEN_ANNOUNCEMENTS: Duration = Duration::from_secs(1);

/// Dropping it ends the announcements.
pub(super) struct Announcer(AbortHandle);

impl Announcer {
    /// Must be called inside the runtime that is to drive it. Listeners take `from` for the host's address.
    pub(super) fn start(
        mut announcement: Announcement,
        from: SocketAddr,
        to: SocketAddr,
        overview: watch::Receiver<Arc<SessionOverview>>,
    ) -> io::Result<Announcer> {
        let socket = std::net::UdpSocket::bind(from)?;
        socket.set_broadcast(true)?;
        socket.set_nonblocking(true)?;
        let socket = UdpSocket::from_std(socket)?;
        let task = tokio::spawn(async move {
            loop {
                let people = overview.borrow().players.iter().filter(|it| !it.is_teammate_bot()).count();
                announcement.players = people as u16;
                // A network that is down for a moment only costs this one.
                let _ = socket.send_to(&announcement.encode(), to).await;
                tokio::time::sleep(BETWEEN_ANNOUNCEMENTS).await;
            }
        });
        Ok(Announcer(task.abort_handle()))
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        self.0.abort();
    }
}
