//! The art's colours, for what the game draws itself.

use egui::Color32;

pub(crate) const VOID: Color32 = Color32::from_rgb(0x0d, 0x0b, 0x14);
pub(crate) const INK: Color32 = Color32::from_rgb(0x16, 0x12, 0x1f);
pub(crate) const SLATE: Color32 = Color32::from_rgb(0x2e, 0x2a, 0x43);
pub(crate) const STONE: Color32 = Color32::from_rgb(0x58, 0x5a, 0x7b);
pub(crate) const DUST: Color32 = Color32::from_rgb(0x9c, 0xa4, 0xbd);
pub(crate) const BONE: Color32 = Color32::from_rgb(0xf6, 0xf4, 0xec);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xf0, 0xbb, 0x4f);
pub(crate) const FLAME: Color32 = Color32::from_rgb(0xf7, 0x8c, 0x3c);
pub(crate) const WOOD: Color32 = Color32::from_rgb(0xc5, 0x8a, 0x4d);
pub(crate) const BLOOD: Color32 = Color32::from_rgb(0xe5, 0x50, 0x3f);
pub(crate) const LEAF: Color32 = Color32::from_rgb(0xa2, 0xd6, 0x5e);
pub(crate) const ICE: Color32 = Color32::from_rgb(0x9b, 0xe8, 0xee);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(0xb5, 0x64, 0xd8);
