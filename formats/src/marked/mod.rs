//! Tiled maps and LDtk projects that carry a whole map, and are marked as ours so that they need no mapping.
//!
//! A map's details become [records], and those a [plan] of what the other editor shows: layers, classes
//! and typed properties, under names that it and its engines accept. What it cannot show exactly is kept in the
//! [mark]. Reading goes by what is shown, and turns to the mark only for what nobody has edited.

mod columns;
mod ldtk;
mod ldtk_definitions;
mod mark;
mod names;
mod plan;
mod read;
mod read_cells;
mod read_records;
mod records;
mod tiled_layout;
mod tmj;
mod tmx;
mod unread;

pub(crate) use ldtk::write as write_ldtk;
pub(crate) use read::{WholeFile, read};
pub(crate) use tmj::write as write_tmj;
pub(crate) use tmx::write as write_tmx;
