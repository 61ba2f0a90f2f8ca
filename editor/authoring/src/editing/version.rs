//! Telling one state of a map that is being edited from another, without comparing tiles.

use formats::Map;

use crate::coordinates::Origin;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    /// Rises with every change, undo and redo.
    pub(super) revision: u64,
    /// Changes with every move of a gesture that is drawing.
    pub(super) gesture: Option<u64>,
}

impl Version {
    /// Whether it shows a gesture that has not ended.
    pub fn is_mid_gesture(self) -> bool {
        self.gesture.is_some()
    }
}

/// The document's map, or what a gesture would make of it.
#[derive(Clone, Copy)]
pub struct MapVersion<'a> {
    pub map: &'a Map,
    pub origin: Origin,
    pub version: Version,
}
