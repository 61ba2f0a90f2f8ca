//! Editing whole rooms, corridors and doors, on any map: they are read from the tiles each time, and nothing is stored.
//!
//! `space` and `link` find them. Most edits then lift the links that they disturb, change the rooms, and dig each link
//! again: `sites` lists where its doors could be, `route` finds the cheapest way between two of those, and `digging`
//! lays it. A new corridor keeps a wall between itself and all else, so it joins only what the old one joined.
//! Whatever an edit does all the same, `judging` finds by comparing the map before and after.

mod comparison;
pub(super) mod connecting;
mod cutout;
mod digging;
pub(super) mod dividing;
pub(super) mod drag;
mod duplicating;
pub(super) mod edit;
mod fitting;
pub(crate) mod fix;
mod frontier;
pub(super) mod geometry;
pub(super) mod judging;
mod link;
pub(super) mod part;
mod partition;
pub(super) mod rejoining;
mod relocating;
pub(super) mod remark;
pub(super) mod removing;
mod reshape;
mod route;
mod sites;
mod sliding;
pub(super) mod space;
mod vacating;
mod zones;
