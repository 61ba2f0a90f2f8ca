//! Everything a map editor does that needs no window: documents, tools, validation, diffs and pictures.
//! Internal to Doppelforge; its API may change in any release.

pub mod diff;
pub mod editing;
pub mod merge;
pub mod overwrite;
pub mod project;
pub mod render;
pub mod validation;
pub mod words;
