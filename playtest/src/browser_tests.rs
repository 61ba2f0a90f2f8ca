//! A session as a browser reaches it. The bytes are spelt out, so that they owe nothing to the server's own code;
//! `playtest/web/browser/test.py` has the real browsers.

use bytes::Bytes;
use formats::Map;
use level::{Level, Setup};
use protocol::replica::Replica;
use protocol::wire::{ECHO, Hello, MAX_SERVER_MESSAGE_BYTES, Refusal, Secret};
use quinn::{Connection, RecvStream, SendStream};
use tokio::time::{Duration, sleep, timeout};

use crate::session::{Hosting, Session};
use crate::transport::{self, read_message, tls, write_message};

/// Bounds a test that has gone wrong.
const PATIENCE: Duration = Duration::from_secs(30);

struct Browser {
    connection: Connection,
    request: SendStream,
    answer: RecvStream,
    _says: SendStream,
    hears: RecvStream,
}

impl Browser {
    async fn knock(session: &Session, secret: Option<Secret>) -> Browser {
        let endpoint = transport::endpoint("127.0.0.1:0".parse().unwrap(), None).unwrap();
        let pinned = session.invite().browser_fingerprint.unwrap().first_chunk().copied();
        let config = tls::client_speaking(b"h3", pinned).unwrap();
        let connection = endpoint.connect_with(config, session.address(), "any").unwrap().await.unwrap();
        let (mut request, mut answer) = connection.open_bi().await.unwrap();
        // Headers with only `:method CONNECT`.
        request.write_all(b"\x01\x03\0\0\xcf").await.unwrap();
        let mut accepted = [0; 43];
        answer.read_exact(&mut accepted).await.unwrap();
        assert_eq!(accepted[..5], *b"\x01\x29\0\0\xd9");
        let (mut says, hears) = connection.open_bi().await.unwrap();
        says.write_all(b"\x40\x41\0").await.unwrap();
        write_message(&mut says, Hello { name: "Wen".into(), secret, ticket: None }.greeting())
            .await
            .unwrap();
        Browser { connection, request, answer, _says: says, hears }
    }

    async fn join(session: &Session) -> Browser {
        let browser = Browser::knock(session, session.invite().keys.map(|(_, secret)| secret)).await;
        until(|| session.overview().players.len() == 1).await;
        browser
    }

    async fn refusal(&mut self) -> Refusal {
        let closing = self.answer.read_to_end(100).await.unwrap();
        let code = closing.strip_prefix(b"\0\x07\x68\x43\x04").unwrap();
        Refusal::from_code(u32::from_be_bytes(code.try_into().unwrap()).into()).unwrap()
    }
}

async fn until(is_done: impl Fn() -> bool) {
    while !is_done() {
        sleep(Duration::from_millis(5)).await;
    }
}

fn in_a_private_session(test: impl AsyncFnOnce(Session)) {
    let map = Map::from_rows(["       ", " ##### ", " #.S.# ", " ##### ", "       "]).unwrap();
    let session =
        Session::start(Level::playable(map, &Setup::default()).unwrap(), &Hosting::default()).unwrap();
    transport::runtime().unwrap().block_on(async { timeout(PATIENCE, test(session)).await }).unwrap();
}

#[test]
fn a_page_on_this_machine_is_not_let_into_a_private_session_without_its_invite() {
    in_a_private_session(async |session| {
        assert_eq!(Browser::knock(&session, None).await.refusal().await, Refusal::NeedsInvite);
        assert_eq!(
            Browser::knock(&session, Some(Secret([0; 16]))).await.refusal().await,
            Refusal::WrongInvite
        );
        assert_eq!(session.stop().peak_players, 0);
    });
}

#[test]
fn a_browser_gets_the_game_and_its_echo_and_hears_that_the_session_has_ended() {
    in_a_private_session(async |session| {
        let (mut browser, mut replica, mut is_echoed) =
            (Browser::join(&session).await, Replica::default(), false);
        let (messages, mut heard) = tokio::sync::mpsc::unbounded_channel();
        let Browser { connection, hears, .. } = &mut browser;
        let reading = async {
            while let Ok(message) = read_message(hears, MAX_SERVER_MESSAGE_BYTES).await {
                messages.send(message).unwrap();
            }
        };
        let playing = async {
            while !replica.is_ready() || !is_echoed {
                connection.send_datagram(Bytes::from_static(b"\0\xc1")).unwrap();
                while let Ok(message) = heard.try_recv() {
                    replica.on_message(&message).unwrap();
                }
                match connection.read_datagram().await.unwrap().strip_prefix(b"\0").unwrap() {
                    ECHO => is_echoed = true,
                    snapshot => replica.on_datagram(snapshot, Duration::ZERO).unwrap(),
                }
            }
        };
        tokio::select! {
            () = reading => panic!("the stream has ended"),
            () = playing => {}
        }
        let stopping = tokio::task::spawn_blocking(|| session.stop());
        assert_eq!(browser.refusal().await, Refusal::Stopped);
        assert_eq!(stopping.await.unwrap().peak_players, 1);
    });
}

#[test]
fn a_browser_that_gives_up_for_silence_keeps_its_seat_and_one_that_leaves_does_not() {
    for (code, seats_kept) in [(Refusal::Silent.code(), 1), (Refusal::Left.code(), 0)] {
        in_a_private_session(async |session| {
            let mut browser = Browser::join(&session).await;
            browser
                .request
                .write_all(&[&b"\0\x07\x68\x43\x04"[..], &code.to_be_bytes()].concat())
                .await
                .unwrap();
            until(|| session.overview().players.iter().all(|player| player.is_away)).await;
            assert_eq!(session.overview().players.len(), seats_kept);
        });
    }
}
