//! Kits to send. The protocol does not look inside an image, so these are only bytes.

use std::sync::Arc;

use level::kit::{Kit, KitSource};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each image is a name, a seed for its contents, and a length.
pub(crate) fn kit(comment: &str, images: &[(&str, u64, usize)]) -> Arc<Kit> {
    let image = |&(name, seed, length): &(&str, u64, usize)| {
        let mut bytes = vec![0u8; length];
        ChaCha8Rng::seed_from_u64(seed).fill(bytes.as_mut_slice());
        (name.to_owned(), bytes.into())
    };
    let text = format!("// {comment}\n(version: 1)");
    Arc::new(Kit::read(KitSource { text, images: images.iter().map(image).collect() }).unwrap())
}
