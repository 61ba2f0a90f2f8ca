//! The server's half of sending a kit. The game's thread only hands out references: hashing and cutting into
//! pieces are left to whichever thread sends.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use level::kit::Kit;

use crate::wire::{KIT_PIECE_BYTES, KitOffer, KitPiece, KitRequest, ServerMessage, encode};

pub(super) struct OfferedKit {
    pub(super) number: u32,
    pub(super) kit: Arc<Kit>,
    offer: OnceLock<KitOffer>,
}

impl OfferedKit {
    pub(super) fn new(number: u32, kit: &Arc<Kit>) -> Arc<OfferedKit> {
        Arc::new(OfferedKit { number, kit: Arc::clone(kit), offer: OnceLock::new() })
    }

    pub(super) fn offer(&self) -> &KitOffer {
        self.offer.get_or_init(|| KitOffer::of(self.number, self.kit.source()))
    }

    /// For players who have had `earlier`.
    pub(super) fn offer_after(&self, earlier: &Kit) -> KitOffer {
        let text = &self.kit.source().text;
        let is_worth_pushing = *text != earlier.source().text && text.len() <= KIT_PIECE_BYTES;
        KitOffer { new_text: is_worth_pushing.then(|| text.clone()), ..self.offer().clone() }
    }
}

/// The files that one client has asked for. They go on a stream of their own, and a later upload to the same
/// client takes the place of whatever is left of this one.
#[derive(Clone)]
pub struct KitUpload {
    pub(super) offered: Arc<OfferedKit>,
    pub(super) request: KitRequest,
}

impl KitUpload {
    /// Each is made when it is asked for.
    pub fn messages(&self) -> impl Iterator<Item = Bytes> + Send {
        let source = self.offered.kit.source();
        let contents = [source.text.as_bytes()].into_iter().chain(source.images.values().map(Arc::as_ref));
        let files = self.offered.offer().files().zip(contents).zip(&self.request.is_wanted);
        let pieces = files.filter(|(_, is_wanted)| **is_wanted).flat_map(|((file, contents), _)| {
            (0..).zip(contents.chunks(KIT_PIECE_BYTES)).map(move |(index, bytes)| (file, index, bytes))
        });
        pieces.skip(self.request.pieces_had.into()).map(|(file, index, bytes)| {
            encode(&ServerMessage::KitPiece(KitPiece { file, index, bytes: bytes.to_vec() }))
        })
    }
}
