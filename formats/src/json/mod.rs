//! Our own JSON, for any engine. `docs/map.schema.json` is its schema.

mod read;
mod stored;
mod write;

pub use read::is_own_json;
pub(crate) use read::{is_ours, read};
pub(crate) use write::write;
