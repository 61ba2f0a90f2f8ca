//! Listening for the sessions that hosts announce on the local network. It sends nothing.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use protocol::announcement::{Announcement, MAX_ANNOUNCEMENT_BYTES, NearbySession};
use socket2::{Domain, Socket, Type};

/// Three announcements may be lost before a session leaves the list.
const REMEMBERED_FOR: Duration = Duration::from_secs(4);
const MAX_SESSIONS: usize = 16;
/// So that a flood cannot hold up a frame.
const MAX_READS_AT_ONCE: usize = 256;

pub struct NearbySessions {
    socket: UdpSocket,
    /// In the order in which they were first heard, with when each last was.
    heard: Vec<(NearbySession, Instant)>,
    last_asked: Instant,
}

impl NearbySessions {
    pub fn listen(address: SocketAddr) -> io::Result<NearbySessions> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        // Several join windows may be open.
        socket.set_reuse_address(true)?;
        #[cfg(target_os = "macos")]
        socket.set_reuse_port(true)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        Ok(NearbySessions { socket: socket.into(), heard: Vec::new(), last_asked: Instant::now() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// It never waits.
    pub fn list(&mut self, now: Instant) -> Vec<NearbySession> {
        self.heard.retain(|&(_, heard_at)| now.saturating_duration_since(heard_at) < REMEMBERED_FOR);
        // What has piled up while nobody asked may be of sessions that are over.
        let is_stale =
            now.saturating_duration_since(std::mem::replace(&mut self.last_asked, now)) > REMEMBERED_FOR;
        let mut buffer = [0; MAX_ANNOUNCEMENT_BYTES];
        for _ in 0..MAX_READS_AT_ONCE {
            let Ok((length, from)) = self.socket.recv_from(&mut buffer) else { break };
            if let Some(announcement) = Announcement::decode(&buffer[..length]).filter(|_| !is_stale) {
                self.remember(NearbySession { host: from.ip(), announcement }, now);
            }
        }
        self.heard.iter().map(|(session, _)| session.clone()).collect()
    }

    fn remember(&mut self, session: NearbySession, now: Instant) {
        let place = |session: &NearbySession| (session.host, session.announcement.port);
        match self.heard.iter().position(|(known, _)| place(known) == place(&session)) {
            Some(index) => self.heard[index] = (session, now),
            None if self.heard.len() < MAX_SESSIONS => self.heard.push((session, now)),
            None => {}
        }
    }
}
