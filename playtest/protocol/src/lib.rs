//! The play-test protocol. [`hub::Hub`] and [`replica::Replica`] are its two ends: they take bytes and give
//! bytes, and have no socket, thread or clock. Internal to Doppelforge; its API may change in any release.

pub mod announcement;
pub mod hub;
pub mod invite;
pub mod joining;
pub mod participant;
pub mod replica;
pub mod wire;
