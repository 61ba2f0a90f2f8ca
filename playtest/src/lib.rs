//! The play-test server, its client and the protocol between them. Internal to Doppelforge; its API may
//! change in any release.
