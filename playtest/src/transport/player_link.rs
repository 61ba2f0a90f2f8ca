//! The server's end of one player's connection. A desktop speaks plain QUIC. A browser has the same streams and
//! datagrams inside a WebTransport session, which puts its id before each, and is closed by a message of its own.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use protocol::wire::{ECHO, Refusal};
use quinn::crypto::rustls::HandshakeData;
use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::sync::watch;
use tokio::time::timeout;

use super::closing::{close, reason_given};
use super::http3;

/// How long either end has to hear why a browser's session was closed.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Cheap to copy.
#[derive(Clone)]
pub(crate) struct PlayerLink {
    connection: Connection,
    browser: Option<Arc<BrowserSession>>,
}

struct BrowserSession {
    id: u64,
    datagram_prefix: Vec<u8>,
    /// Why it has ended, as whichever end was first has said.
    ending: watch::Sender<Option<Refusal>>,
}

impl PlayerLink {
    pub(crate) async fn accept(connection: Connection) -> io::Result<PlayerLink> {
        let handshake = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
        if handshake.and_then(|data| data.protocol).as_deref() != Some(http3::ALPN) {
            return Ok(PlayerLink { connection, browser: None });
        }
        let mut control = connection.open_uni().await?;
        control.write_all(&http3::control_stream()).await?;
        let (mut answer, mut request) = connection.accept_bi().await?;
        http3::skip_request(&mut request).await?;
        answer.write_all(&http3::acceptance()).await?;
        let id = u64::from(answer.id());
        let datagram_prefix = http3::varints(&[id / 4]);
        let session = Arc::new(BrowserSession { id, datagram_prefix, ending: watch::Sender::new(None) });
        let link = PlayerLink { connection: connection.clone(), browser: Some(Arc::clone(&session)) };
        tokio::spawn(async move {
            session.last(&connection, request, answer).await;
            connection.close(http3::NO_ERROR, &[]);
            // HTTP/3 counts it as an error if this stream ends before the connection.
            drop(control);
        });
        Ok(link)
    }

    /// Whether it may be let into a private session with no invite. Any web page can make a browser knock.
    pub(crate) fn is_local(&self) -> bool {
        self.browser.is_none() && self.connection.remote_address().ip().to_canonical().is_loopback()
    }

    pub(crate) fn round_trip(&self) -> Duration {
        self.connection.rtt()
    }

    pub(crate) async fn accept_stream(&self) -> io::Result<(SendStream, RecvStream)> {
        let (send, mut receive) = self.connection.accept_bi().await?;
        if let Some(session) = &self.browser {
            for expected in [http3::TWO_WAY_STREAM, session.id] {
                if http3::read_varint(&mut receive).await? != expected {
                    return Err(io::ErrorKind::InvalidData.into());
                }
            }
        }
        Ok((send, receive))
    }

    pub(crate) async fn open_stream(&self) -> io::Result<SendStream> {
        let mut stream = self.connection.open_uni().await?;
        if let Some(session) = &self.browser {
            stream.write_all(&http3::varints(&[http3::ONE_WAY_STREAM, session.id])).await?;
        }
        Ok(stream)
    }

    /// A failure means that the connection is closing, which [`ending`](PlayerLink::ending) reports.
    pub(crate) fn send_datagram(&self, bytes: Bytes) {
        let _ = self.connection.send_datagram(match &self.browser {
            Some(session) => [session.datagram_prefix.as_slice(), &bytes].concat().into(),
            None => bytes,
        });
    }

    /// None once the connection has ended.
    pub(crate) async fn read_datagram(&self) -> Option<Bytes> {
        loop {
            let bytes = self.connection.read_datagram().await.ok()?;
            let Some(session) = &self.browser else { return Some(bytes) };
            match bytes.strip_prefix(session.datagram_prefix.as_slice()) {
                Some(ECHO) => self.send_datagram(Bytes::from_static(ECHO)),
                Some(payload) => return Some(bytes.slice_ref(payload)),
                None => {}
            }
        }
    }

    pub(crate) fn close(&self, reason: Refusal) {
        match &self.browser {
            Some(session) => session.end(reason),
            None => close(&self.connection, reason),
        }
    }

    /// Why its streams have stopped; none if the connection was lost. If the connection is still open, it is the
    /// stream that the client has broken.
    pub(crate) async fn ending(&self) -> Option<Refusal> {
        let Some(session) = &self.browser else {
            return self
                .connection
                .close_reason()
                .map_or(Some(Refusal::Malformed), |error| reason_given(&error));
        };
        // A browser resets its streams before it says why.
        timeout(CLOSING_TIME, session.ended()).await.ok().or(Some(Refusal::Malformed))
    }
}

impl BrowserSession {
    fn end(&self, reason: Refusal) {
        self.ending.send_modify(|ending| *ending = ending.or(Some(reason)));
    }

    async fn ended(&self) -> Refusal {
        let mut ending = self.ending.subscribe();
        ending.wait_for(Option::is_some).await.ok().and_then(|reason| *reason).unwrap_or(Refusal::Silent)
    }

    /// Returns when one end has closed the session, and the other has had time to hear of it.
    async fn last(&self, connection: &Connection, mut request: RecvStream, mut answer: SendStream) {
        tokio::select! {
            code = http3::read_closing(&mut request) => self.end(match (code, connection.close_reason()) {
                (Ok(code), _) => Refusal::from_code(code.into()).unwrap_or(Refusal::Left),
                (_, Some(ConnectionError::TimedOut | ConnectionError::Reset)) => Refusal::Silent,
                // As when its tab is closed.
                _ => Refusal::Left,
            }),
            reason = self.ended() => {
                let farewell = async {
                    let _ = answer.write_all(&http3::closing(reason.code())).await;
                    let _ = answer.finish();
                    connection.closed().await
                };
                let _ = timeout(CLOSING_TIME, farewell).await;
            }
        }
    }
}
