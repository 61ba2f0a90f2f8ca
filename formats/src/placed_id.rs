//! Telling placed things apart.

use std::sync::atomic::{AtomicU64, Ordering};

/// The identity of a placed thing. It stays the same as the thing is moved, edited, undone and redone, for
/// as long as the map is in memory. Maps are compared without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlacedId(u64);

impl PlacedId {
    pub(crate) fn fresh() -> PlacedId {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        PlacedId(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
