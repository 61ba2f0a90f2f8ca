//! Tiles pasted as text.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(authoring::editing::piece::from_text(text)));
