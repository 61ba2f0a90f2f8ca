//! What a join window hears from the local network.
#![no_main]

use protocol::announcement::Announcement;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(heard) = Announcement::decode(bytes) else { return };
    assert!(!heard.title.chars().any(char::is_control));
    assert_eq!(Announcement::decode(&heard.encode()), Some(heard));
});
