//! What the page's scripts do for the game.

use std::time::Duration;

use protocol::invite::BrowserFingerprint;
use wasm_bindgen::prelude::wasm_bindgen;

use super::devices::PageDevices;
use crate::transport::{Transport, TransportEvent};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// The `page` of `page.js`.
    #[derive(Clone)]
    pub type Page;

    #[wasm_bindgen(method, getter)]
    pub(super) fn devices(this: &Page) -> PageDevices;

    #[wasm_bindgen(method, js_name = showPlaying)]
    pub(super) fn show_playing(this: &Page, title: &str, notes: usize);

    #[wasm_bindgen(method, js_name = isAsking)]
    pub(super) fn is_asking(this: &Page) -> bool;

    #[wasm_bindgen(method)]
    pub(super) fn leave(this: &Page);

    #[wasm_bindgen(method, js_name = rememberName)]
    pub(super) fn remember_name(this: &Page, name: &str);

    #[wasm_bindgen(method, js_name = newLink)]
    pub(super) fn new_link(this: &Page) -> Link;

    /// The `Link` of `link.js`.
    pub type Link;

    #[wasm_bindgen(method)]
    fn connect(this: &Link, address: &str, fingerprint: Vec<u8>) -> Option<String>;

    #[wasm_bindgen(method)]
    fn take(this: &Link) -> Option<LinkEvent>;

    #[wasm_bindgen(method, js_name = writeStream)]
    fn write_stream(this: &Link, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_name = writeDatagram)]
    fn write_datagram(this: &Link, bytes: Vec<u8>);

    #[wasm_bindgen(method)]
    fn disconnect(this: &Link, code: u32);

    type LinkEvent;

    #[wasm_bindgen(method, getter)]
    fn kind(this: &LinkEvent) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &LinkEvent) -> Vec<u8>;

    #[wasm_bindgen(method, getter)]
    fn code(this: &LinkEvent) -> Option<u32>;
}

/// Since the page was opened.
pub(super) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

impl Transport for Link {
    fn open(&mut self, address: &str, fingerprint: &BrowserFingerprint) -> Result<(), String> {
        self.connect(address, fingerprint.to_vec()).map_or(Ok(()), Err)
    }

    fn next_event(&mut self) -> Option<TransportEvent> {
        let event = self.take()?;
        Some(match event.kind().as_str() {
            "opened" => TransportEvent::Opened,
            "messages" => TransportEvent::Messages(event.bytes()),
            "kit" => TransportEvent::KitPieces(event.bytes()),
            "datagram" => TransportEvent::Datagram(event.bytes()),
            _ => TransportEvent::Closed(event.code()),
        })
    }

    // Both copy, because a browser sends later, when a view of this module's memory may hold something else.
    fn write(&mut self, bytes: &[u8]) {
        self.write_stream(bytes.to_vec());
    }

    fn send_datagram(&mut self, bytes: &[u8]) {
        self.write_datagram(bytes.to_vec());
    }

    fn close(&mut self, code: u32) {
        self.disconnect(code);
    }
}
