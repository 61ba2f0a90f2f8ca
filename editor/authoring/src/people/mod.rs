//! People beside bots: what recorded players lost in each room, and bots that are fitted to play as they did.

mod figures;
mod fit;

pub use figures::{HumanFigure, HumanFigures, People};
pub use fit::{Fit, FitError};
