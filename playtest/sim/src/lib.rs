//! Room analysis and the game itself: a function of map, rules, seed and inputs, with no I/O and no
//! clock. Internal to Doppelforge; its API may change in any release.

pub mod generator;
pub mod grid;
pub mod layout;
