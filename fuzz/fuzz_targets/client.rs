//! What a server sends.
#![no_main]

use doppelforge_fuzz::{Channel, Splice, Table};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Splice>)| drop(
    Table::new(input.0).play(Channel::ToClient, &input.1)
));
