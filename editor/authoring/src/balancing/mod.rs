//! Choosing encounters so that rooms meet their targets. Each room is rated alone, so each is balanced alone.

mod depth_costs;
mod mix;
mod outcome;
mod search;
mod slope;
mod whole_map;

pub use depth_costs::{DepthCost, DepthCosts};
pub use outcome::{BalancedRoom, Shortfall};
pub use slope::Slope;
pub use whole_map::{Balance, CannotBalance};
