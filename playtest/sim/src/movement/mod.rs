//! How a player moves. The server and the client's prediction call this same code.

mod body;
pub(crate) mod collision;
mod obstacles;
mod slide;
mod terrain;

pub use body::Body;
pub(crate) use obstacles::Obstacles;
pub use slide::Slide;
pub use terrain::{Mobility, PLAYER_HALF_SIDE, Terrain};
