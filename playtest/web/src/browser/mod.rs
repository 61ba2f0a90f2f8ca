//! The part that only a browser can run: what `page/page.js` calls, and what it is asked for in return.

mod app;
mod connections;
mod devices;
mod exports;
mod page;

pub use devices::PageDevices;
pub use exports::{Figures, Player, run_hash};
pub use page::{Link, Page};
