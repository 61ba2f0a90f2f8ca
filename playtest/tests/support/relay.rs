//! A bad network between one client and a server, both on loopback.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use protocol::invite::Invite;
use rand::{RngExt, SeedableRng};

/// Relays until it is dropped.
pub(crate) struct Relay {
    address: SocketAddr,
    server: SocketAddr,
    /// Of every hundred packets, each way.
    pub(crate) loss_percent: Arc<AtomicU32>,
}

impl Relay {
    pub(crate) fn to(server: SocketAddr, round_trip: Duration, loss_percent: u32) -> Relay {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        let relay = Relay {
            address: socket.local_addr().unwrap(),
            server,
            loss_percent: Arc::new(loss_percent.into()),
        };
        let loss = Arc::downgrade(&relay.loss_percent);
        thread::spawn(move || {
            let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
            let (mut client, mut in_flight, mut buffer) = (server, BinaryHeap::new(), [0; 2048]);
            while let Some(loss) = loss.upgrade().map(|loss| loss.load(Ordering::Relaxed)) {
                while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    client = if from == server { client } else { from };
                    let to = if from == server { client } else { server };
                    if !rng.random_ratio(loss, 100) {
                        in_flight.push(Reverse((
                            Instant::now() + round_trip / 2,
                            to,
                            buffer[..length].to_vec(),
                        )));
                    }
                }
                while in_flight.peek().is_some_and(|Reverse((due, ..))| *due <= Instant::now()) {
                    let Reverse((_, to, packet)) = in_flight.pop().unwrap();
                    let _ = socket.send_to(&packet, to);
                }
                thread::sleep(Duration::from_micros(500));
            }
        });
        relay
    }

    /// The same invite, by way of the relay.
    pub(crate) fn reroute(&self, invite: &Invite) -> Invite {
        invite.to_string().replace(&self.server.to_string(), &self.address.to_string()).parse().unwrap()
    }
}
