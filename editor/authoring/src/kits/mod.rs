//! Finding a map's kit and reading its files: for every command, and for the editor's open maps.

mod fault;
mod finder;
mod images;
mod imported;
mod library;
mod loaded;
mod moving;
mod outline;
pub mod writing;

pub use fault::KitFault;
pub use finder::KitFinder;
pub use imported::with_imported_art;
pub use library::Kits;
pub use loaded::LoadedKit;
pub use moving::{is_same_kit, path_after_move};
pub use outline::{is_kit_file, place_of_kit_field};
