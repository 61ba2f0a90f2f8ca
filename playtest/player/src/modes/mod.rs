//! How each mode looks, behind one interface. This is the only file of the game window that lists them.

mod arena;
mod duel;
pub(crate) mod dungeon;
mod endless;
mod screen;

use level::ModeKind;

pub(crate) use screen::ModeScreen;

pub(crate) fn screen_of(mode: ModeKind) -> Box<dyn ModeScreen> {
    match mode {
        ModeKind::Dungeon => Box::<dungeon::DungeonScreen>::default(),
        ModeKind::Arena => Box::<arena::ArenaScreen>::default(),
        ModeKind::Duel => Box::<duel::DuelScreen>::default(),
        ModeKind::Endless => Box::<endless::EndlessScreen>::default(),
    }
}
