//! Finding a map's kit and reading its files: for every command, and for the editor's open maps.

mod fault;
mod finder;
mod images;
mod library;
mod loaded;
mod moving;
mod outline;
pub(crate) mod writing;

pub use fault::KitFault;
pub use finder::KitFinder;
pub use library::Kits;
pub use loaded::LoadedKit;
pub use moving::{is_same_kit, path_after_move};
pub use outline::{is_kit_file, place_of_kit_field};
