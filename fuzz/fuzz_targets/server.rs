//! What a client sends.
#![no_main]

use doppelforge_fuzz::{Channel, Exchange, Splice};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Splice>)| drop(
    Exchange::new(input.0).play(Channel::ToServer, &input.1)
));
