//! The protocol on a virtual clock.

mod bad_links;
#[path = "../support/corridor.rs"]
mod corridor;
mod trust;
mod wire;
