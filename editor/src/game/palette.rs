//! The art's colours, for what the game draws itself.

use egui::Color32;

pub(super) const VOID: Color32 = Color32::from_rgb(0x0d, 0x0b, 0x14);
pub(super) const INK: Color32 = Color32::from_rgb(0x16, 0x12, 0x1f);
pub(super) const SLATE: Color32 = Color32::from_rgb(0x2e, 0x2a, 0x43);
pub(super) const STONE: Color32 = Color32::from_rgb(0x58, 0x5a, 0x7b);
pub(super) const DUST: Color32 = Color32::from_rgb(0x9c, 0xa4, 0xbd);
pub(super) const BONE: Color32 = Color32::from_rgb(0xf6, 0xf4, 0xec);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xf0, 0xbb, 0x4f);
pub(super) const FLAME: Color32 = Color32::from_rgb(0xf7, 0x8c, 0x3c);
pub(super) const BLOOD: Color32 = Color32::from_rgb(0xe5, 0x50, 0x3f);
pub(super) const LEAF: Color32 = Color32::from_rgb(0xa2, 0xd6, 0x5e);
pub(super) const ICE: Color32 = Color32::from_rgb(0x9b, 0xe8, 0xee);
pub(super) const VIOLET: Color32 = Color32::from_rgb(0xb5, 0x64, 0xd8);
