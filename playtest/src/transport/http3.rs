//! The little of HTTP/3 (RFC 9114, 9297) that opens and closes a WebTransport session.
//!
//! The port serves one thing, and a player is let in by the greeting that follows, so nothing in a request is of
//! use. Its headers are skipped unread, which keeps a header decoder out of strangers' reach.

use std::io;

use quinn_proto::VarInt;
use quinn_proto::coding::Codec;
use tokio::io::{AsyncRead, AsyncReadExt};

pub(super) const ALPN: &[u8] = b"h3";
pub(super) const NO_ERROR: VarInt = VarInt::from_u32(0x100);
/// What a session's streams begin with, before the session's id.
pub(super) const TWO_WAY_STREAM: u64 = 0x41;
pub(super) const ONE_WAY_STREAM: u64 = 0x54;

const CONTROL_STREAM: u64 = 0;
const DATA: u64 = 0;
const HEADERS: u64 = 1;
const SETTINGS: u64 = 4;
const CLOSE_SESSION: u64 = 0x2843;
const MAX_FRAME_BYTES: u64 = 16 << 10;

/// Each is set to 1. Browsers follow different drafts of WebTransport, and pass over what they do not know.
const ENABLED_SETTINGS: [u64; 5] = [
    0x08,        // extended CONNECT
    0x33,        // datagrams
    0xff_d277,   // datagrams, as drafted
    0x2b60_3742, // WebTransport, up to draft 6
    0xc671_706a, // the most sessions, from draft 7
];

pub(super) fn varints(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &number in numbers {
        VarInt::from_u64(number).expect("ids and lengths are far below 2^62").encode(&mut bytes);
    }
    bytes
}

/// A capsule has the same shape.
fn frame(kind: u64, payload: &[u8]) -> Vec<u8> {
    [&varints(&[kind, payload.len() as u64]), payload].concat()
}

/// All that the server says on its control stream.
pub(super) fn control_stream() -> Vec<u8> {
    let settings = ENABLED_SETTINGS.map(|setting| [setting, 1]).concat();
    [varints(&[CONTROL_STREAM]), frame(SETTINGS, &varints(&settings))].concat()
}

/// The answer that opens a session, in QPACK (RFC 9204) with no dynamic table.
pub(super) fn acceptance() -> Vec<u8> {
    const NO_TABLE: &[u8] = &[0, 0];
    const STATUS_200: &[u8] = &[0xc0 | 25];
    // A literal name of 7 + 21 bytes, and a value of 7.
    const DRAFT: &[u8] = b"\x27\x15sec-webtransport-http3-draft\x07draft02";
    frame(HEADERS, &[NO_TABLE, STATUS_200, DRAFT].concat())
}

pub(super) fn closing(code: u32) -> Vec<u8> {
    frame(DATA, &frame(CLOSE_SESSION, &code.to_be_bytes()))
}

pub(super) async fn read_varint(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<u64> {
    let first = stream.read_u8().await?;
    let mut number = u64::from(first & 0x3f);
    for _ in 1..1 << (first >> 6) {
        number = number << 8 | u64::from(stream.read_u8().await?);
    }
    Ok(number)
}

async fn read_frame(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<(u64, Vec<u8>)> {
    let (kind, length) = (read_varint(stream).await?, read_varint(stream).await?);
    if length > MAX_FRAME_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut payload = vec![0; length as usize];
    stream.read_exact(&mut payload).await?;
    Ok((kind, payload))
}

pub(super) async fn skip_request(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<()> {
    while read_frame(stream).await?.0 != HEADERS {}
    Ok(())
}

/// Waits for the code with which the browser closes its session. Frames and capsules of other kinds are passed over.
pub(super) async fn read_closing(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<u32> {
    let mut capsules = Vec::new();
    while capsules.len() as u64 <= MAX_FRAME_BYTES {
        if let (DATA, payload) = read_frame(stream).await? {
            capsules.extend(payload);
        }
        let mut rest = capsules.as_slice();
        let mut unread = rest.len();
        while let Ok((kind, payload)) = read_frame(&mut rest).await {
            if kind == CLOSE_SESSION {
                return payload.as_slice().read_u32().await;
            }
            unread = rest.len();
        }
        capsules.drain(..capsules.len() - unread);
    }
    Err(io::ErrorKind::InvalidData.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn numbers_are_read_as_in_the_examples_of_rfc_9000() {
        let bytes = b"\xc2\x19\x7c\x5e\xff\x14\xe8\x8c\x9d\x7f\x3e\x7d\x7b\xbd\x25\x40\x25";
        let mut stream = bytes.as_slice();
        for number in [151_288_809_941_952_652, 494_878_333, 15_293, 37, 37] {
            assert_eq!(read_varint(&mut stream).await.unwrap(), number);
        }
    }

    #[tokio::test]
    async fn a_closing_is_found_behind_unknown_kinds_and_across_frames() {
        let capsules = [frame(0x17, b"grease"), frame(CLOSE_SESSION, b"\0\0\0\x08and why")].concat();
        for cut in 0..capsules.len() {
            let (first, second) = capsules.split_at(cut);
            let stream = [frame(DATA, first), frame(0x21, b"grease"), frame(DATA, second)].concat();
            assert_eq!(read_closing(&mut stream.as_slice()).await.unwrap(), 8);
        }
    }

    #[tokio::test]
    async fn a_frame_that_claims_too_much_is_refused_unread() {
        let error = skip_request(&mut varints(&[HEADERS, 1 << 40]).as_slice()).await.unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    }
}
