//! Everything a map editor does that needs no window: open maps, tools, validation, diffs, overlays and
//! studies of many runs. Internal to Doppelforge; its API may change in any release.

pub mod analysis;
pub mod campaign;
pub mod coordinates;
pub mod diff;
pub mod difficulty;
mod disk;
pub mod drawing;
pub mod editing;
pub mod enemies;
pub mod exits;
pub mod export;
pub mod footing;
pub mod import;
pub mod import_setup;
pub mod kits;
pub mod mapping;
pub mod merge;
pub mod naming;
pub mod notice;
pub mod open_map;
pub mod overlays;
pub mod overwrite;
mod png;
pub mod project;
pub mod project_folder;
pub mod reading;
pub mod recordings;
pub mod render;
pub mod room_count;
pub mod start;
pub mod study;
pub mod validation;
pub mod words;
pub mod worker;
pub mod workspace;
