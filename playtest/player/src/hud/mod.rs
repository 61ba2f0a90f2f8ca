//! What is shown over the world in every mode.

mod banner;
mod explored;
mod help;
mod landmarks;
mod minimap;
mod network;
mod standings;
mod style;
mod thumbs;
mod widgets;

pub(crate) use banner::Banner;
pub(crate) use help::HelpLine;
pub(crate) use minimap::Minimap;
pub(crate) use style::apply_style;
pub(crate) use widgets::{Hud, bar};
