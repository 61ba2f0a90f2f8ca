//! Finding a session, being let in, and being kept out.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use playtest::{Client, Forwarding, ForwardingError, Hosting, NearbySessions, Session};
use protocol::joining::ConnectionState;
use protocol::wire::Refusal;

use crate::router::Router;
use crate::{ending, eventually, frame_where, host};

fn shared() -> Session {
    let mut session = host(Hosting::default());
    session.share_on("127.0.0.1:0".parse().unwrap()).unwrap();
    session
}

fn routers_answer(session: &Session) -> Forwarding {
    eventually(|| session.forwarding().filter(|state| *state != Forwarding::Asking))
}

#[test]
fn a_kicked_player_stays_out_and_the_others_play_on() {
    let mut session = shared();
    let old = session.invite();
    let (ann, ben) = (Client::join(old.clone(), "Ann"), Client::join(old.clone(), "Ben"));
    frame_where(&ann, |frame| frame.names.len() == 2);
    session.kick(frame_where(&ben, |_| true).me).unwrap();
    assert_eq!(ending(&ben), Refusal::Kicked.into());
    assert_eq!(ending(&Client::join(old, "Not Ben")), Refusal::WrongInvite.into());
    let _cleo = Client::join(session.invite(), "Cleo");
    frame_where(&ann, |frame| frame.names.values().eq(["Ann", "Cleo"]));
}

#[test]
fn an_announced_session_is_listed_and_admits_only_whom_its_host_lets_in() {
    let (mut session, mut nearby) =
        (shared(), NearbySessions::listen("127.0.0.1:0".parse().unwrap()).unwrap());
    session.announce("The Crypt", nearby.address().unwrap().port()).unwrap();
    let found = eventually(|| nearby.list(Instant::now()).pop());
    assert_eq!((found.announcement.title.as_str(), found.announcement.players), ("The Crypt", 0));
    assert_ne!(found.knock().keys, session.invite().keys);

    let knock = |name: &str| {
        let client = Client::join(found.knock(), name);
        let from = eventually(|| Some(session.overview().knocks.iter().find(|it| it.name == name)?.from));
        assert_eq!(client.state(), ConnectionState::Connecting);
        (client, from)
    };
    let ((ann, from_ann), (ben, from_ben), (cleo, _)) = (knock("Ann"), knock("Ben"), knock("Cleo"));
    session.answer_knock(from_ann, true);
    session.answer_knock(from_ben, false);
    frame_where(&ann, |frame| frame.names.values().eq(["Ann"]) && !frame.is_host);
    assert_eq!(ending(&ben), Refusal::Declined.into());
    eventually(|| nearby.list(Instant::now()).pop().filter(|it| it.announcement.players == 1));

    session.stop_announcing();
    assert_eq!(ending(&cleo), Refusal::Unanswered.into());
    assert_eq!(ending(&Client::join(found.knock(), "Dee")), Refusal::WrongInvite.into());
    assert_eq!(nearby.list(Instant::now() + Duration::from_secs(5)), []);
}

#[test]
fn a_forwarded_port_is_in_the_invite_and_is_removed_with_the_session() {
    for (takes_leases, lease) in [(true, 600), (false, 0)] {
        let (router, mut session) = (Router::start("203.0.113.7", takes_leases), shared());
        let port = session.invite().port;
        router.mappings.lock().unwrap().insert(port, "another machine's".to_owned());
        session.forward(router.address).unwrap();
        let public = format!("203.0.113.7:{}", port + 1);
        assert_eq!(routers_answer(&session), Forwarding::Open(public.parse().unwrap()));
        assert_eq!(session.invite().address(), public);
        assert_eq!(router.mappings.lock().unwrap()[&(port + 1)], format!("UDP 127.0.0.1:{port} {lease}"));
        drop(session);
        eventually(|| router.mappings.lock().unwrap().keys().eq([&port]).then_some(()));
    }
}

#[test]
fn a_router_that_cannot_help_is_explained_and_leaves_the_invite_alone() {
    let (router, mut session) = (Router::start("100.70.0.1", true), shared());
    let invite = session.invite();
    session.forward(router.address).unwrap();
    let behind = ForwardingError::BehindAnother("100.70.0.1".parse().unwrap());
    assert_eq!(routers_answer(&session), Forwarding::Failed(behind));
    assert!(router.mappings.lock().unwrap().is_empty());

    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    session.forward(silent.local_addr().unwrap()).unwrap();
    assert_eq!(routers_answer(&session), Forwarding::Failed(ForwardingError::NoRouter));
    assert_eq!(session.invite(), invite);
}
