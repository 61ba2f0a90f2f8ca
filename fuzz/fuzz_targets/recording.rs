//! A recording, altered both inside its compressed chunk and as a file.
#![no_main]

use std::io::Read;
use std::sync::LazyLock;

use doppelforge_fuzz::{Channel, Exchange, Splice, spliced};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use level::ModeKind;
use sim::recording::{Playback, Recording};

/// For each mode, the file's header (a line and a version byte) and its one chunk unpacked.
static ORIGINALS: LazyLock<Vec<(Vec<u8>, Vec<u8>)>> = LazyLock::new(|| {
    let record = |mode| {
        let file = Exchange::new(mode).play(Channel::ToServer, &[]).hub.recorded(true).unwrap().encode();
        let (header, chunk) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 2);
        (header.to_vec(), all_of(ZlibDecoder::new(&chunk[4..])))
    };
    (0..ModeKind::ALL.len() as u8).map(record).collect()
});

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Splice>)| {
    let ((header, entries), splices) = (&ORIGINALS[usize::from(input.0) % ORIGINALS.len()], &input.1);
    let chunk = all_of(ZlibEncoder::new(spliced(entries, 0, splices).as_slice(), Compression::none()));
    let file = [header.as_slice(), &(chunk.len() as u32).to_le_bytes(), &chunk].concat();
    let Ok(recording) = Recording::decode(spliced(&file, 1, splices)) else {
        return assert!(!splices.is_empty());
    };
    let mut playback = Playback::default();
    for share in [0.0, 1.0, 0.5, 0.51, 0.2] {
        playback.at(&recording, share * recording.ticks as f32);
    }
});
