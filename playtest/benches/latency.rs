//! How play feels over real sockets: walking on a bad link, and how soon an edit or a kit reaches players.
//!
//! `cargo bench -p doppelforge-playtest --bench latency -- [MAP]`

#[path = "../protocol/tests/support/kits.rs"]
mod kits;
#[path = "../tests/support/relay.rs"]
mod relay;

use std::sync::atomic::Ordering;
use std::thread::sleep;
use std::time::{Duration, Instant};

use formats::{Map, Pos, Tile};
use level::{Level, Setup};
use playtest::{Client, Hosting, Session};
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::{Cheat, Input};

use kits::kit;
use relay::Relay;

fn main() {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let map =
        formats::load(path.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/fortress.npy").into()))
            .unwrap()
            .into_map();
    walk_on_a_bad_link(&map);
    time_the_largest_kit(&map);
    time_live_edits(map);
}

fn host(map: &Map) -> Session {
    Session::start(Level::playable(map.clone(), &Setup::default()).unwrap(), &Hosting::default()).unwrap()
}

fn wait_for(client: &Client, wanted: impl Fn(&Frame) -> bool) -> Duration {
    let start = Instant::now();
    while !client.frame().is_some_and(|frame| wanted(&frame)) {
        assert!(start.elapsed() < Duration::from_secs(20), "{:?}", client.state());
        sleep(Duration::from_micros(500));
    }
    start.elapsed()
}

fn walk_on_a_bad_link(map: &Map) {
    let session = host(map);
    let relays = [(); 4].map(|()| Relay::to(session.address(), Duration::from_millis(150), 10));
    let clients = relays.each_ref().map(|relay| Client::join(relay.reroute(&session.host_invite()), ""));
    let joining: Duration = clients.iter().map(|client| wait_for(client, |_| true)).sum();
    // Dying is a correction too, but not one of walking.
    for client in clients.iter() {
        client.send(ClientMessage::Cheat(Cheat::Invulnerable(true)));
    }
    let mut was_dropped = false;
    for turn in 0..200 {
        for (index, client) in clients.iter().enumerate() {
            let heading = glam::Vec2::from_angle(((turn + index) * (turn + 3)) as f32);
            client.hold(Input { walk: Input::keys_for(heading), ..Input::default() });
            was_dropped |= turn > 0 && client.state() != ConnectionState::Playing;
        }
        sleep(Duration::from_millis(300));
    }
    let loss = relays[0].loss_percent.load(Ordering::Relaxed);
    println!(
        "150 ms round trip, {loss}% loss each way, 60 s: all in after {joining:.2?}, anyone dropped: {was_dropped}"
    );
    for net in clients.iter().map(|client| client.frame().unwrap().net) {
        println!(
            "  ping {:.0?}, {} snapshots, {} corrections, the largest {:.3} tiles",
            net.ping, net.snapshots, net.corrections, net.largest_correction
        );
    }
}

fn time_the_largest_kit(map: &Map) {
    let large = ("large.png", 1, level::kit::MAX_IMAGE_BYTES - 4000);
    let setup_with = |look| Setup { kit: kit("", &[large, ("small.png", look, 4000)]), ..Setup::default() };
    let level = Level::playable(map.clone(), &setup_with(0)).unwrap();
    let session = Session::start(level, &Hosting::default()).unwrap();
    let player = Client::join(session.invite(), "");
    println!("joining a session whose kit has 16 MiB of images: {:.1?}", wait_for(&player, |_| true));

    let (newcomer, mut longest_gap) = (Client::join(session.invite(), ""), Duration::ZERO);
    while newcomer.frame().is_none() {
        let seen = player.frame().unwrap().net.snapshots;
        longest_gap = longest_gap.max(wait_for(&player, |frame| frame.net.snapshots > seen));
    }
    println!("  the longest wait for a snapshot while another player fetches it: {longest_gap:.1?}");

    let repainted = setup_with(2);
    let is_repainted = |frame: &Frame| {
        frame.level.kit.source().images["small.png"] == repainted.kit.source().images["small.png"]
    };
    session.edit(map.clone(), Pos::ZERO, &repainted);
    println!(
        "  from a repaint of one small image to a client's frame: {:.1?}",
        wait_for(&player, is_repainted)
    );
}

fn time_live_edits(mut map: Map) {
    let started = Instant::now();
    let session = host(&map);
    let client = Client::join(session.invite(), "");
    wait_for(&client, |_| true);
    println!("from starting a server to a client's first frame: {:.1?}", started.elapsed());
    let edit = |tile: Tile| {
        sleep(Duration::from_millis(37));
        map.set(Pos::ZERO, tile);
        session.edit(map.clone(), Pos::ZERO, &Setup::default());
        wait_for(&client, |frame| frame.level.map.tile(Pos::ZERO) == tile)
    };
    let mut times: Vec<_> = [Tile::InnerWall, Tile::Wall].into_iter().cycle().take(100).map(edit).collect();
    times.sort_unstable();
    println!("from an edit to a client's frame, of 100: median {:.1?}, slowest {:.1?}", times[50], times[99]);
}
