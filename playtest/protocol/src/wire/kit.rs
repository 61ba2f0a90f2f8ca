//! How a kit travels: the server lists its files by their hashes, the client asks for those that it lacks,
//! and they come in pieces.

use std::fmt;

use level::kit::syntax::MAX_TEXT_BYTES;
use level::kit::{KitSource, MAX_IMAGE_BYTES, MAX_IMAGES};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::codec::Malformed;
use super::limits::KIT_PIECE_BYTES;

/// Room for the longest name that a kit's text may give.
const MAX_NAME_BYTES: usize = 800;

/// A kit's text or one of its images, known by its contents alone. It prints as its SHA-256 in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KitFileId {
    #[serde(with = "serde_bytes")]
    hash: [u8; 32],
    length: u32,
}

impl KitFileId {
    pub fn of(contents: &[u8]) -> KitFileId {
        KitFileId { hash: Sha256::digest(contents).into(), length: contents.len() as u32 }
    }

    /// In bytes.
    pub fn length(self) -> usize {
        self.length as usize
    }
}

impl fmt::Display for KitFileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hash.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// The kit of the level that it comes with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KitOffer {
    /// Counts the session's kits.
    pub(crate) number: u32,
    pub(crate) text: KitFileId,
    pub(crate) images: Vec<(String, KitFileId)>,
    /// A short text that has just been changed, which spares every player a round trip.
    pub(crate) new_text: Option<String>,
}

impl KitOffer {
    pub(crate) fn of(number: u32, source: &KitSource) -> KitOffer {
        let images = source.images.iter().map(|(name, file)| (name.clone(), KitFileId::of(file))).collect();
        KitOffer { number, text: KitFileId::of(source.text.as_bytes()), images, new_text: None }
    }

    /// The text first.
    pub(crate) fn files(&self) -> impl Iterator<Item = KitFileId> {
        [self.text].into_iter().chain(self.images.iter().map(|&(_, file)| file))
    }

    /// Nothing is asked for, or kept, of a kit that claims more than a kit may have.
    pub(crate) fn check_limits(&self) -> Result<(), Malformed> {
        let image_bytes: u64 = self.images.iter().map(|(_, file)| u64::from(file.length)).sum();
        let is_within = self.text.length() <= MAX_TEXT_BYTES
            && self.new_text.as_ref().is_none_or(|text| text.len() <= KIT_PIECE_BYTES)
            && self.images.len() <= MAX_IMAGES
            && image_bytes <= MAX_IMAGE_BYTES as u64
            && self.images.iter().all(|(name, _)| name.len() <= MAX_NAME_BYTES);
        if is_within { Ok(()) } else { Err(Malformed) }
    }
}

/// The answer to an offer, from a client that lacks some of its files. It replaces any earlier one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KitRequest {
    pub(crate) number: u32,
    /// For each of the offer's files, in order.
    pub(crate) is_wanted: Vec<bool>,
    /// How much of the first wanted file has come already.
    pub(crate) pieces_had: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct KitPiece {
    pub(crate) file: KitFileId,
    pub(crate) index: u16,
    /// [`KIT_PIECE_BYTES`], or what is left of the file.
    #[serde(with = "serde_bytes")]
    pub(crate) bytes: Vec<u8>,
}
