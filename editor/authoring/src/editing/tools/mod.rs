//! The tools: what each would do to a draft, from press to release.

mod corridor;
pub(super) mod door;
mod fill;
mod gesture;
mod shapes;
pub(super) mod toolbox;
pub(super) mod walls;

pub use fill::EscapingFill;
pub(super) use fill::floor_fill_area;
pub(super) use gesture::Gesture;
pub(super) use shapes::Mirror;
pub use toolbox::{MAX_BRUSH_SIZE, RoomMode, Tool, Toolbox};
