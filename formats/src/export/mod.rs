//! What a file for an engine says of a map that the map itself does not know: its rooms and doors, its tilesets'
//! images, and the types of its objects' fields. This is not part of the crate's API, and may change in any release.
#![allow(missing_docs)]

mod context;
mod kit_facts;
pub(crate) mod stored_value;
mod survey;
pub(crate) mod tilesets;

pub use context::ExportContext;
pub(crate) use kit_facts::MAX_CELL;
pub use kit_facts::{FieldFacts, Holds, KindFacts, KitFacts, TilesetFacts};
pub use survey::{Survey, SurveyedDoor, SurveyedRoom};
