//! A kit's `enemies`. What the text says of a species is a `Definition`: sets of properties, which `like`, phases
//! and game numbers each lay over what was there. It is then built into a [`Species`], which has every value
//! filled in, so that play looks nothing up by name.

mod bestiary;
mod build;
mod definition;
mod editing;
mod filled;
mod limits;
mod property;
mod read;
mod section;
mod species;
mod tables;

pub use bestiary::Bestiary;
pub(crate) use definition::Definition;
pub use editing::EditableValue;
pub(crate) use filled::Common;
pub use limits::{MAX_OWN_SPECIES, MAX_SHOTS_A_SECOND, SUMMONS_BY_GENERATION};
pub use property::{Property, PropertyType, PropertyValue};
pub(crate) use section::Enemies;
pub use species::{
    Aim, Attack, Effect, FIRST_OWN_SHOT, Leap, Moves, Phase, ShotKind, Species, SpeciesId, Trigger, Volley,
    plain_name,
};
pub use tables::PATTERNS;
