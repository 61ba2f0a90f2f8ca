//! The protocol on a virtual clock.

mod bad_links;
#[path = "../support/corridor.rs"]
mod corridor;
mod objects;
#[path = "../../../sim/tests/support/scene.rs"]
mod scene;
mod trust;
mod wire;
