//! The protocol on a virtual clock.

mod bad_links;
#[path = "../support/corridor.rs"]
mod corridor;
mod depths;
#[path = "../support/kits.rs"]
mod kits;
mod objects;
#[path = "../../../sim/tests/support/scene.rs"]
mod scene;
mod sending_kits;
mod trust;
mod wire;
