//! An invite or an address. It is only parsed: nothing connects.
#![no_main]

use protocol::invite::Invite;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(invite) = text.parse::<Invite>() else { return };
    assert_eq!(invite.to_string().parse(), Ok(invite));
});
