//! A kit as it is sent and recorded.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// The most images that a kit has, and the most bytes in all their files together.
pub const MAX_IMAGES: usize = 512;
pub const MAX_IMAGE_BYTES: usize = 16 << 20;

/// Image files, not decoded, by the names that the kit's text gives them. Any may be absent.
pub type KitImages = BTreeMap<String, Arc<[u8]>>;

#[derive(Clone, PartialEq, Eq)]
pub struct KitSource {
    pub text: String,
    pub images: KitImages,
}

impl KitSource {
    /// With no images.
    pub fn of_text(text: impl Into<String>) -> KitSource {
        KitSource { text: text.into(), images: KitImages::new() }
    }
}

impl fmt::Debug for KitSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KitSource").field("text", &self.text).field("images", &self.images.keys()).finish()
    }
}
