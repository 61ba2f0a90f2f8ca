//! Editing objects: what can be placed, what a press or a drag on one means, and the changes themselves.

pub(super) mod changes;
mod drag;
pub(super) mod hand;
mod presets;

pub(super) use drag::ObjectDrag;
pub use drag::{Intent, object_at};
pub use hand::Hand;
pub use presets::{Preset, presets};
