//! The client's half of sending a kit: gathering its files, and putting the kit together from them. The
//! server may be a stranger's, so a file counts only if it has the hash that was promised, and nothing that
//! the server says is ever used as a path.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use level::kit::{EMPTY_KIT, Kit, KitSource};

use crate::wire::{KIT_PIECE_BYTES, KitFileId, KitOffer, KitPiece, KitRequest, Malformed};

/// Where a player keeps kits' files between sessions. It may forget any, and what it gives back is checked.
pub trait KitCache: Send {
    fn get(&mut self, file: KitFileId) -> Option<Vec<u8>>;
    fn put(&mut self, file: KitFileId, contents: &[u8]);
}

pub struct KitDownload {
    cache: Option<Box<dyn KitCache>>,
    wants_images: bool,
    offer: Option<KitOffer>,
    /// Both only of the offer's files, so its limits bound them.
    whole: HashMap<KitFileId, Arc<[u8]>>,
    partial: HashMap<KitFileId, Vec<u8>>,
    is_request_due: bool,
    /// The newest that could be put together, and the file of its text.
    kit: (Arc<Kit>, KitFileId),
    has_been_complete: bool,
}

impl Default for KitDownload {
    fn default() -> KitDownload {
        KitDownload {
            cache: None,
            wants_images: true,
            offer: None,
            whole: HashMap::new(),
            partial: HashMap::new(),
            is_request_due: false,
            kit: (Kit::built_in(), KitFileId::of(EMPTY_KIT.as_bytes())),
            has_been_complete: false,
        }
    }
}

impl KitDownload {
    pub fn with_cache(cache: impl KitCache + 'static) -> KitDownload {
        KitDownload { cache: Some(Box::new(cache)), ..KitDownload::default() }
    }

    /// For a bot.
    pub fn without_images() -> KitDownload {
        KitDownload { wants_images: false, ..KitDownload::default() }
    }

    /// While the images of a new kit are on their way, it has those that it had under the same names.
    pub(super) fn kit(&self) -> &Arc<Kit> {
        &self.kit.0
    }

    /// Whether [`kit`](KitDownload::kit) plays as the server's does.
    pub(super) fn has_text(&self) -> bool {
        self.offer.as_ref().is_none_or(|offer| offer.text == self.kit.1)
    }

    pub(super) fn has_been_complete(&self) -> bool {
        self.has_been_complete
    }

    /// Of the bytes that are on their way; none if none are.
    pub(super) fn percent(&self) -> Option<u8> {
        let to_come: usize = self.partial.iter().map(|(file, had)| file.length() - had.len()).sum();
        let all: usize = self.offer.as_ref()?.files().map(KitFileId::length).sum();
        (to_come > 0).then(|| (100 - (to_come as u64 * 100).div_ceil(all as u64)) as u8)
    }

    pub(super) fn on_offer(&mut self, mut offer: KitOffer) -> Result<(), Malformed> {
        offer.check_limits()?;
        if !self.wants_images {
            offer.images.clear();
        }
        let files: HashSet<_> = offer.files().collect();
        self.whole.retain(|file, _| files.contains(file));
        self.partial.retain(|file, _| files.contains(file));
        if offer.text == self.kit.1 {
            self.whole.insert(offer.text, self.kit.0.source().text.as_bytes().into());
        }
        let pushed = offer.new_text.take().map(|text| (offer.text, text.into_bytes()));
        self.offer = Some(offer);
        pushed.map_or(Ok(()), |(file, text)| self.keep(file, text))?;
        for file in files {
            if self.whole.contains_key(&file) || self.partial.contains_key(&file) {
                continue;
            }
            let cached = if file.length() == 0 {
                Some(Vec::new())
            } else {
                self.cache.as_mut().and_then(|it| it.get(file))
            };
            match cached.filter(|contents| KitFileId::of(contents) == file) {
                Some(contents) => _ = self.whole.insert(file, contents.into()),
                None if file.length() == 0 => return Err(Malformed),
                None => _ = self.partial.insert(file, Vec::new()),
            }
        }
        self.is_request_due = true;
        self.put_together()
    }

    /// Pieces that an earlier request brought may be of no use by now, or may have come already.
    pub(super) fn on_piece(&mut self, KitPiece { file, index, bytes }: KitPiece) -> Result<(), Malformed> {
        let is_next = |had: &&mut Vec<u8>| had.len() == usize::from(index) * KIT_PIECE_BYTES;
        let Some(had) = self.partial.get_mut(&file).filter(is_next) else { return Ok(()) };
        if bytes.len() != KIT_PIECE_BYTES.min(file.length() - had.len()) {
            return Err(Malformed);
        }
        had.extend(bytes);
        if had.len() < file.length() {
            return Ok(());
        }
        let contents = std::mem::take(had);
        self.keep(file, contents)?;
        if self.partial.is_empty() || !self.has_text() { self.put_together() } else { Ok(()) }
    }

    fn keep(&mut self, file: KitFileId, contents: Vec<u8>) -> Result<(), Malformed> {
        if KitFileId::of(&contents) != file {
            return Err(Malformed);
        }
        if let Some(cache) = &mut self.cache {
            cache.put(file, &contents);
        }
        self.partial.remove(&file);
        self.whole.insert(file, contents.into());
        Ok(())
    }

    fn put_together(&mut self) -> Result<(), Malformed> {
        let Some((offer, text)) =
            self.offer.as_ref().and_then(|offer| Some((offer, self.whole.get(&offer.text)?)))
        else {
            return Ok(());
        };
        let earlier = &self.kit.0;
        let image = |(name, file): &(String, KitFileId)| {
            let contents = self.whole.get(file).or(earlier.source().images.get(name))?;
            Some((name.clone(), Arc::clone(contents)))
        };
        let images = offer.images.iter().filter_map(image).collect();
        if offer.text != self.kit.1 {
            let text = String::from_utf8(text.to_vec()).map_err(|_| Malformed)?;
            self.kit = (Arc::new(Kit::read(KitSource { text, images }).map_err(|_| Malformed)?), offer.text);
        } else if images != earlier.source().images {
            self.kit.0 = Arc::new(Kit::clone(earlier).with_images(images));
        }
        self.has_been_complete |= self.partial.is_empty();
        Ok(())
    }

    /// At most one for each offer.
    pub(super) fn take_request(&mut self) -> Option<KitRequest> {
        let is_due = std::mem::take(&mut self.is_request_due);
        let offer = self.offer.as_ref().filter(|_| is_due)?;
        let first = offer.files().find_map(|file| self.partial.get(&file))?;
        // Two names may have the same picture.
        let mut asked = HashSet::new();
        Some(KitRequest {
            number: offer.number,
            is_wanted: offer
                .files()
                .map(|file| self.partial.contains_key(&file) && asked.insert(file))
                .collect(),
            pieces_had: (first.len() / KIT_PIECE_BYTES) as u16,
        })
    }
}
