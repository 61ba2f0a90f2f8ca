//! A map's placed things in the game. They are not entities: all that is shown of them follows from the level,
//! the party's flags and the tick.

mod changes;
mod inventory;
mod notices;
mod prompt;
mod scenery;
mod wording;

pub(super) use changes::ThingWatcher;
pub(super) use inventory::show_inventory;
pub(super) use notices::Notices;
pub(super) use prompt::show_prompt;
pub(super) use scenery::Scenery;
