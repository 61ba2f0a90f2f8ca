//! A recording's kits. Each is stored as its difference from the one before, so a reload adds only what changed.

use std::sync::Arc;

use level::kit::syntax::MAX_TEXT_BYTES;
use level::kit::{EMPTY_KIT, Kit, KitImages, KitSource, MAX_IMAGE_BYTES, MAX_IMAGES};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// About what an image's name and its place in the list take in memory.
const BYTES_PER_NAME: usize = 128;

/// A `None` stands for what the kit before had. Before the first comes the built-in kit.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredKit {
    text: Option<String>,
    images: Vec<(String, Option<ByteBuf>)>,
}

impl StoredKit {
    pub(super) fn of(kit: &KitSource, earlier: &KitSource) -> StoredKit {
        let image = |(name, file): (&String, &Arc<[u8]>)| {
            (name.clone(), (earlier.images.get(name) != Some(file)).then(|| ByteBuf::from(file.to_vec())))
        };
        let text = (kit.text != earlier.text).then(|| kit.text.clone());
        StoredKit { text, images: kit.images.iter().map(image).collect() }
    }

    /// About the memory that unpacking it adds.
    pub(super) fn weight(&self) -> usize {
        let of_image = |(name, file): &(String, Option<ByteBuf>)| {
            BYTES_PER_NAME + name.len() + file.as_ref().map_or(0, |file| file.len())
        };
        self.text.as_ref().map_or(0, String::len) + self.images.iter().map(of_image).sum::<usize>()
    }

    /// None if it is damaged, or is more than a kit may be.
    pub(super) fn unpack(self, earlier: &RecordedKit) -> Option<RecordedKit> {
        if self.images.len() > MAX_IMAGES
            || self.text.as_ref().is_some_and(|text| text.len() > MAX_TEXT_BYTES)
        {
            return None;
        }
        let image = |(name, file): (String, Option<ByteBuf>)| {
            let file =
                file.map(|file| file.into_vec().into()).or_else(|| earlier.images.get(&name).cloned())?;
            Some((name, file))
        };
        let images: KitImages = self.images.into_iter().map(image).collect::<Option<_>>()?;
        let is_within = images.values().map(|file| file.len()).sum::<usize>() <= MAX_IMAGE_BYTES;
        let text = self.text.map_or_else(|| Arc::clone(&earlier.text), Arc::from);
        is_within.then(|| RecordedKit { text, images: Arc::new(images) })
    }
}

/// A kit whose text is read only if it is shown. Cheap to copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedKit {
    text: Arc<str>,
    images: Arc<KitImages>,
}

impl Default for RecordedKit {
    fn default() -> RecordedKit {
        RecordedKit { text: EMPTY_KIT.into(), images: Arc::default() }
    }
}

impl RecordedKit {
    /// The built-in kit if this release cannot read it, so that the play can still be watched.
    pub fn read(&self) -> Arc<Kit> {
        let source = KitSource { text: self.text.to_string(), images: KitImages::clone(&self.images) };
        Kit::read(source).map_or_else(|_| Kit::built_in(), Arc::new)
    }
}
