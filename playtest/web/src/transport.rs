//! What a game in a page asks of WebTransport.

use protocol::invite::BrowserFingerprint;

#[derive(Clone, Debug)]
pub enum TransportEvent {
    /// The session and its two-way stream are ready.
    Opened,
    /// The next bytes of that stream, cut anywhere.
    Messages(Vec<u8>),
    /// The same of the stream that brings the kit.
    KitPieces(Vec<u8>),
    Datagram(Vec<u8>),
    /// With the server's code, if it gave one.
    Closed(Option<u32>),
}

/// One connection at a time. No method waits.
pub trait Transport {
    /// An error says in words why this page cannot even try.
    fn open(&mut self, address: &str, fingerprint: &BrowserFingerprint) -> Result<(), String>;

    /// A connection that this end has closed gives no more.
    fn next_event(&mut self) -> Option<TransportEvent>;

    fn write(&mut self, bytes: &[u8]);

    fn send_datagram(&mut self, bytes: &[u8]);

    fn close(&mut self, code: u32);
}
