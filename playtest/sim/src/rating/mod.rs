//! How hard one room is, found by playing it alone.
//!
//! [`Approaches`] looks at a whole level once, for the order of play. A [`RoomTrial`] then cuts one room out, with
//! the ways into it and what a party would carry, and knows nothing else of the map. So its runs are the same
//! whatever is drawn elsewhere, and cost the same on a map of any size. A [`Rating`] gathers those runs.

mod approaches;
mod cut_out;
mod links;
mod order;
mod room_trial;
mod runs;

pub use approaches::Approaches;
pub use order::{Stop, order_of_play};
pub use room_trial::{Lineup, PARTIES, RoomTrial};
pub use runs::Rating;
