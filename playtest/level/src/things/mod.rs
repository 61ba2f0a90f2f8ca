//! What a map's objects mean to the game. An [`Object`](formats::Object) is what a file stores, with fields of any
//! name; a [`Thing`] is one of a known kind, with its fields read and its links followed.

mod behaviour;
pub(crate) mod behaviour_fields;
pub(crate) mod field;
mod flags;
mod index;
pub(crate) mod kinds;

pub use behaviour::{Behaviour, Reward, Rhythm, ThingIndex};
pub use field::{Field, FieldType};
pub use flags::ThingFlags;
pub use index::{Thing, Things};
pub use kinds::{Footing, Kind, Kinds};
