//! What the pointer and the keys that modify it are doing.

use authoring::editing::Keys;
use egui::{PointerButton, Pos2};

#[derive(Default)]
pub(super) struct Pointer {
    pub(super) at: Option<Pos2>,
    pub(super) keys: Keys,
    pub(super) holds_space: bool,
    pub(super) pan: Option<Pan>,
}

/// A drag that moves the view.
pub(super) struct Pan {
    pub(super) button: PointerButton,
    /// In points.
    pub(super) travelled: f32,
}

impl Pointer {
    /// Whether a drag would move the view, or is doing so.
    pub(super) fn pans(&self) -> bool {
        self.pan.is_some() || self.holds_space
    }
}
