//! Where each sprite is in the sheets.

use formats::EnemyKind;
use sim::combat::Species;

use crate::sheets::{Cell, Sheet};

/// Pixels from one letter of the font to the next; neighbours share their outline.
pub const GLYPH_ADVANCE: u32 = 7;

/// Something to draw. Whatever has a direction points right.
///
/// Actors have seven frames: two at rest, four on the move, and one sliding or attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    Player,
    /// Drawn over [`Sprite::Player`], tinted in the player's colour.
    Cloak,
    Skeleton,
    Slime,
    DarkSkeleton,
    Knight,
    Doppelganger,
    Boss,
    Bow,
    Sword,
    Boomerang,
    Arrow,
    EnemyArrow,
    SlimeShot,
    DarkShot,
    Blade,
    BossShot,
    /// Each frame is another kind of food.
    Food,
    Fire,
    Water,
    Earth,
    Heart,
    Skull,
    Boot,
    Crown,
    Pin,
    Cpu,
    Stairs,
    Crosshair,
    /// An arena player's body, to be tinted.
    Blob,
    /// Smiling, then eating.
    BlobFace,
    Bumper,
    /// A duel creature, by its number.
    Creature(u8),
    /// A letter of the pixel font, which has capitals, digits and punctuation.
    Glyph(char),
}

impl Sprite {
    /// A question mark for a kind that the game lacks.
    pub fn of_enemy_kind(kind: EnemyKind) -> Sprite {
        Species::of_kind(kind).map_or(Sprite::Glyph('?'), Sprite::of_enemy)
    }

    pub fn of_enemy(species: Species) -> Sprite {
        match species {
            Species::Skeleton => Sprite::Skeleton,
            Species::Slime => Sprite::Slime,
            Species::DarkSkeleton => Sprite::DarkSkeleton,
            Species::Knight => Sprite::Knight,
            Species::Boss => Sprite::Boss,
            Species::Doppelganger => Sprite::Doppelganger,
        }
    }

    /// Frames run from left to right, and start again after the last.
    pub fn frame(self, frame: u32) -> Cell {
        let actor = |row| (Sheet::Actors, 0, row, 7);
        let item = |column, row| (Sheet::Items, column, row, 1);
        let (sheet, column, row, frames) = match self {
            Sprite::Player => actor(0),
            Sprite::Cloak => actor(1),
            Sprite::Skeleton => actor(2),
            Sprite::Slime => actor(3),
            Sprite::DarkSkeleton => actor(4),
            Sprite::Knight => actor(5),
            Sprite::Doppelganger => actor(6),
            Sprite::Boss => (Sheet::Boss, 0, 0, 4),
            Sprite::Bow => item(0, 0),
            Sprite::Sword => item(1, 0),
            Sprite::Boomerang => item(2, 0),
            Sprite::Arrow => item(3, 0),
            Sprite::EnemyArrow => item(4, 0),
            Sprite::SlimeShot => item(5, 0),
            Sprite::DarkShot => item(6, 0),
            Sprite::Blade => item(7, 0),
            Sprite::BossShot => item(8, 0),
            Sprite::Food => (Sheet::Items, 0, 1, 6),
            Sprite::Fire => item(6, 1),
            Sprite::Water => item(7, 1),
            Sprite::Earth => item(8, 1),
            Sprite::Heart => item(0, 2),
            Sprite::Skull => item(1, 2),
            Sprite::Boot => item(2, 2),
            Sprite::Crown => item(3, 2),
            Sprite::Pin => item(4, 2),
            Sprite::Cpu => item(5, 2),
            Sprite::Stairs => item(6, 2),
            Sprite::Crosshair => item(7, 2),
            Sprite::Blob => (Sheet::Arena, 0, 0, 1),
            Sprite::BlobFace => (Sheet::Arena, 1, 0, 2),
            Sprite::Bumper => (Sheet::Arena, 3, 0, 1),
            Sprite::Creature(number) => (Sheet::Creatures, number % 6 * 2, 0, 2),
            Sprite::Glyph(letter) => {
                let letter = Some(letter.to_ascii_uppercase()).filter(|letter| (' '..='_').contains(letter));
                let index = letter.unwrap_or('?') as u8 - b' ';
                (Sheet::Font, index % 16, index / 16, 1)
            }
        };
        Cell { sheet, column: column + (frame % frames) as u8, row }
    }
}
