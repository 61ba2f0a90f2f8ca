//! A browser's request stream.
#![no_main]

// The module is private to its crate, and needs nothing else of it.
#[path = "../../playtest/src/transport/http3.rs"]
#[allow(dead_code, reason = "only its readers take input")]
mod http3;

use std::pin::pin;
use std::task::{Context, Waker};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut stream = bytes;
    let session = pin!(async {
        http3::skip_request(&mut stream).await?;
        http3::read_closing(&mut stream).await
    });
    assert!(session.poll(&mut Context::from_waker(Waker::noop())).is_ready());
});
