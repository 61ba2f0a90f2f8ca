//! What keeps a stranger's enemies from flooding a game. The range of each number is in `tables.rs`.

/// Besides the built-in ones. A species is sent as one byte.
pub const MAX_OWN_SPECIES: usize = 240;
/// As long as an encounter can hold.
pub(super) const MAX_NAME_BYTES: usize = 32;
/// Of an attack, a phase or a game number. With the species' name they must fit the name of an override.
pub(super) const MAX_PART_NAME_BYTES: usize = 20;
/// By name, in all of a species' phases together.
pub(super) const MAX_ATTACKS: usize = 12;
pub(super) const MAX_PHASES: usize = 8;
pub(super) const MAX_SHORT_NAMES: usize = 32;
/// Different pictures of shots in one kit.
pub(super) const MAX_SHOT_SPRITES: usize = 240;
/// By one enemy. A kit that asks for more is refused, and game numbers that do so get no more.
pub const MAX_SHOTS_A_SECOND: f32 = 200.0;
/// How many an enemy summons in its life: one that a room began with, one that it summoned, and one that that one
/// summoned. So every fight has an end.
pub const SUMMONS_BY_GENERATION: [u32; 3] = [64, 4, 0];
