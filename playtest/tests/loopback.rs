//! Real sessions: threads, QUIC and UDP.

#[path = "../protocol/tests/support/corridor.rs"]
mod corridor;
#[path = "loopback/finding.rs"]
mod finding;
#[path = "../protocol/tests/support/kits.rs"]
mod kits;
#[path = "support/relay.rs"]
mod relay;
#[path = "support/router.rs"]
mod router;

use std::collections::BTreeSet;
use std::net::UdpSocket;
use std::sync::atomic::Ordering;
use std::thread::sleep;
use std::time::{Duration, Instant};

use formats::{Pos, Tile};
use glam::Vec2;
use level::{Level, Setup};
use playtest::{Client, HostError, Hosting, Session, Swarm};
use protocol::joining::{ConnectionState, JoinError};
use protocol::replica::Frame;
use protocol::wire::{ClientMessage, Refusal};
use sim::Role;
use sim::recording::Recording;

use crate::corridor::{corridor, dungeon, walk};
use crate::kits::kit;
use crate::relay::Relay;

/// Bounds a test that has gone wrong; it is no speed target.
#[track_caller]
fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn frame_where(client: &Client, wanted: impl Fn(&Frame) -> bool) -> Frame {
    eventually(|| client.frame().filter(&wanted))
}

#[track_caller]
fn ending(client: &Client) -> JoinError {
    eventually(|| if let ConnectionState::Ended(error) = client.state() { Some(error) } else { None })
}

fn host(hosting: Hosting) -> Session {
    Session::start(dungeon(), &hosting).unwrap()
}

fn by_address(session: &Session) -> Client {
    Client::join(session.address().to_string().parse().unwrap(), "Stranger")
}

#[test]
fn two_players_get_the_map_see_each_other_move_and_see_an_edit() {
    let session = host(Hosting::default());
    let (ann, ben) = (Client::join(session.host_invite(), "Ann"), by_address(&session));
    let me = frame_where(&ann, |frame| frame.level.map == corridor() && frame.is_host).me;
    ann.hold(walk(1, 0));
    let frame = frame_where(&ben, |frame| {
        frame.entities.iter().any(|entity| entity.id == me.into() && entity.pos.x > 8.0)
    });
    assert_eq!((frame.names[&me].as_str(), frame.is_host), ("Ann", false));

    let mut map = corridor();
    map.set(Pos::new(30, 3), Tile::InnerWall);
    session.edit(map.clone(), Pos::ZERO, &Setup::default());
    frame_where(&ben, |frame| frame.level.map == map);
    drop(ann);
    frame_where(&ben, |frame| frame.names.len() == 1);
    assert_eq!(session.stop().peak_players, 2);
    assert_eq!(ending(&ben), Refusal::Stopped.into());
}

#[test]
fn a_friend_with_no_files_gets_the_kit_and_keeps_it_under_its_hashes_alone() {
    let home = tempfile::tempdir().unwrap();
    let cache = home.path().join("deep/cache");
    let first = kit("one", &[("../../escape.png", 1, 3_000_000), ("b.png", 2, 900)]);
    let setup = Setup { kit: first.clone(), ..Setup::default() };
    let session = Session::start(Level::playable(corridor(), &setup).unwrap(), &Hosting::default()).unwrap();
    let ann = Client::join_with_cache(session.invite(), "Ann", cache.clone());
    assert!(frame_where(&ann, |_| true).level.kit == first);

    let second = kit("two", &[("../../escape.png", 1, 3_000_000), ("b.png", 3, 900)]);
    session.edit(corridor(), Pos::ZERO, &Setup { kit: second.clone(), ..Setup::default() });
    frame_where(&ann, |frame| frame.level.kit == second);
    let names = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names(home.path()).collect::<Vec<_>>(), ["deep"]);
    assert_eq!(names(&cache).map(|name| name.len()).collect::<Vec<_>>(), [64; 5]);

    let again = Client::join_with_cache(session.invite(), "Ann", cache.clone());
    assert!(frame_where(&again, |_| true).level.kit == second);
    let bots =
        Swarm { invite: session.invite(), name: "Bot".into(), bots: 1, duration: Duration::from_secs(2) };
    let report = bots.run().unwrap();
    assert!(report.joined == 1 && report.bytes_per_second < 100_000.0, "{report:?}");
}

#[test]
fn a_port_in_use_and_a_server_that_is_not_there_get_plain_messages() {
    let squatter = UdpSocket::bind("127.0.0.1:0").unwrap();
    let bind = squatter.local_addr().unwrap();
    assert!(matches!(
        Session::start(dungeon(), &Hosting { bind, ..Hosting::default() }),
        Err(HostError::PortInUse(_))
    ));
    assert_eq!(
        ending(&Client::join(bind.to_string().parse().unwrap(), "")),
        JoinError::NoAnswer(bind.to_string())
    );
}

#[test]
fn a_shared_session_takes_its_invite_and_no_other() {
    let (mut session, other) = (host(Hosting::default()), host(Hosting::default()));
    let invite = session.share_on("127.0.0.1:0".parse().unwrap()).unwrap();
    let misdirected = other.invite().to_string().replace(&other.invite().address(), &invite.address());
    frame_where(&Client::join(invite, "Ann"), |frame| !frame.is_host);
    assert_eq!(ending(&by_address(&session)), Refusal::NeedsInvite.into());
    assert_eq!(ending(&Client::join(misdirected.parse().unwrap(), "")), Refusal::WrongInvite.into());
}

#[test]
fn a_full_server_says_so_and_a_kick_frees_the_seat() {
    let mut session = host(Hosting { max_players: 1, teammates: 1, ..Hosting::default() });
    let first = by_address(&session);
    let me = frame_where(&first, |frame| {
        frame.entities.iter().filter(|entity| entity.role == Role::Player).count() == 2
    })
    .me;
    assert_eq!(ending(&by_address(&session)), Refusal::Full.into());
    session.kick(me).unwrap();
    assert_eq!(ending(&first), Refusal::Kicked.into());
    frame_where(&by_address(&session), |frame| frame.me != me);
}

#[test]
fn stray_packets_at_the_port_disturb_nobody() {
    let session = host(Hosting::default());
    let player = by_address(&session);
    let before = frame_where(&player, |_| true).tick;
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    for first in 0..=255u8 {
        socket
            .send_to(
                &[&[first, 0, 0, 0, 1, 8][..], &vec![first; usize::from(first) * 5]].concat(),
                session.address(),
            )
            .unwrap();
    }
    frame_where(&player, |frame| frame.tick > before + 30);
    assert_eq!(player.state(), ConnectionState::Playing);
}

#[test]
fn a_dropped_player_reconnects_by_itself_and_gets_its_character_back() {
    let session = host(Hosting::default());
    let relay = Relay::to(session.address(), Duration::ZERO, 0);
    let player = Client::join(relay.reroute(&session.invite()), "Ann");
    player.hold(walk(1, 0));
    let me = frame_where(&player, |_| true).me;
    // The server's word, because the player's own frames run ahead of it.
    eventually(|| session.overview().players.iter().any(|player| player.pos.x > 10.0).then_some(()));
    player.hold(walk(0, 0));
    relay.loss_percent.store(100, Ordering::Relaxed);
    eventually(|| {
        (player.state() == ConnectionState::Reconnecting && session.overview().players[0].is_away)
            .then_some(())
    });
    relay.loss_percent.store(0, Ordering::Relaxed);
    eventually(|| (player.state() == ConnectionState::Playing).then_some(()));
    let after = frame_where(&player, |_| true);
    assert!(after.me == me && after.pos.x > 10.0 && session.overview().players.len() == 1);
}

#[test]
fn a_recording_is_readable_while_the_server_still_runs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.dfrec");
    let session =
        host(Hosting { record: Some(path.clone()), start_at: Some(Pos::new(30, 4)), ..Hosting::default() });
    let player = Client::join(session.invite(), "Ann");
    player.send(ClientMessage::Note { text: "dull here".into(), at: Vec2::new(31.0, 4.0) });
    let has_it_all =
        |recording: &Recording| recording.stages[0].notes.len() == 1 && recording.stages[0].trails.len() == 1;
    let recording = eventually(|| Recording::decode(std::fs::read(&path).unwrap()).ok().filter(has_it_all));
    assert_eq!(
        (&recording.stages[0].map, recording.stages[0].notes[0].author.as_str()),
        (&corridor(), "Ann")
    );
    assert_eq!(recording.stages[0].trails.values().next().unwrap()[0].pos, Vec2::new(30.5, 4.5));
}

fn four_bots(session: &Session, duration: Duration) -> Swarm {
    Swarm { invite: session.invite(), name: "Bot".into(), bots: 4, duration }
}

#[test]
fn network_bots_join_and_move_until_the_session_ends() {
    let session = host(Hosting::default());
    let swarm = four_bots(&session, Duration::from_secs(60));
    let running = std::thread::spawn(move || swarm.run().unwrap());
    let mut walked = BTreeSet::new();
    eventually(|| {
        let overview = session.overview();
        walked.extend(overview.players.iter().filter(|player| player.pos.x > 10.0).map(|player| player.id));
        (walked.len() == 4).then_some(())
    });
    drop(session);
    let report = running.join().unwrap();
    assert_eq!((report.joined, report.dropped, report.failure), (4, 4, Some(Refusal::Stopped.into())));
}

#[test]
fn network_bots_whose_time_is_up_leave_and_have_not_failed() {
    let session = host(Hosting::default());
    let report = four_bots(&session, Duration::from_millis(300)).run().unwrap();
    assert_eq!((report.dropped, report.failure), (0, None));
    // A bot that had vanished without a goodbye would be shown as away.
    eventually(|| {
        let overview = session.overview();
        assert!(overview.players.iter().all(|player| !player.is_away));
        overview.players.is_empty().then_some(())
    });
}
