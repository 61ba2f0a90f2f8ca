//! Where each sprite is in the sheets.

use crate::cell::Cell;
use crate::sheets::Sheet;

/// Pixels from one letter of the font to the next; neighbours share their outline.
pub const GLYPH_ADVANCE: u32 = 7;
pub(crate) const KEY_SYMBOLS: usize = 12;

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
    SmallKey,
    /// Grey, to be tinted, with room for a symbol.
    NamedKey,
    /// The planks under a padlock.
    LockedDoor,
    SmallPadlock,
    /// Grey, to be tinted, with room for a symbol.
    NamedPadlock,
    /// What is left round a door once its lock is open, to be tinted.
    OpenedLock,
    /// What marks a named key and its locks, by its number.
    KeySymbol(u8),
    /// Closed, half raised, open.
    Gate,
    /// Towards the east, south, west and north.
    OneWay,
    /// Up, then pressed.
    Switch,
    /// As it starts, then pulled.
    Lever,
    Teleporter,
    /// Open, then shut.
    Exit,
    /// Up, rising, down.
    Spikes,
    /// Towards the east, south, west and north.
    Turret,
    /// The frame is the sum of the sides that have another pit: 1 above, 2 right, 4 below, 8 left.
    Pit,
    /// Whole, then broken.
    Crate,
    Potion,
    /// Shut, then open.
    Chest,
    Sign,
    /// The top of a wall, from the tileset.
    Wall,
    /// An object of a kind that belongs to the user's game.
    UnknownObject,
}

impl Sprite {
    /// The icon of what a kind of object behaves as.
    pub fn of_object_kind(kind: &str) -> Sprite {
        match kind {
            "key" => Sprite::SmallKey,
            "lock" => Sprite::SmallPadlock,
            "gate" => Sprite::Gate,
            "one-way" => Sprite::OneWay,
            "switch" => Sprite::Switch,
            "lever" => Sprite::Lever,
            "teleporter" => Sprite::Teleporter,
            "exit" => Sprite::Exit,
            "enemy" => Sprite::Skeleton,
            "spikes" => Sprite::Spikes,
            "turret" => Sprite::Turret,
            "pit" => Sprite::Pit,
            "crate" => Sprite::Crate,
            "potion" => Sprite::Potion,
            "chest" => Sprite::Chest,
            "sign" => Sprite::Sign,
            _ => Sprite::UnknownObject,
        }
    }

    /// Frames run from left to right, and start again after the last.
    pub fn frame(self, frame: u32) -> Cell {
        let actor = |row| (Sheet::Actors, 0, row, 7);
        let item = |column, row| (Sheet::Items, column, row, 1);
        let object = |column, row, frames| (Sheet::Objects, column, row, frames);
        let (sheet, column, row, frames) = match self {
            Sprite::Player => actor(0),
            Sprite::Cloak => actor(1),
            Sprite::Skeleton => actor(2),
            Sprite::Slime => actor(3),
            Sprite::DarkSkeleton => actor(4),
            Sprite::Knight => actor(5),
            Sprite::Doppelganger => actor(6),
            Sprite::Boss => (Sheet::Boss, 0, 0, 4),
            Sprite::Wall => (Sheet::Tiles, 15, 5, 1),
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
            Sprite::SmallKey => object(0, 0, 1),
            Sprite::NamedKey => object(1, 0, 1),
            Sprite::LockedDoor => object(2, 0, 1),
            Sprite::SmallPadlock => object(3, 0, 1),
            Sprite::NamedPadlock => object(4, 0, 1),
            Sprite::OpenedLock => object(5, 0, 1),
            Sprite::Gate => object(6, 0, 3),
            Sprite::OneWay => object(9, 0, 4),
            Sprite::UnknownObject => object(13, 0, 1),
            Sprite::KeySymbol(number) => object(number % KEY_SYMBOLS as u8, 1, 1),
            Sprite::Switch => object(0, 3, 2),
            Sprite::Lever => object(2, 3, 2),
            Sprite::Teleporter => object(4, 3, 4),
            Sprite::Exit => object(8, 3, 2),
            Sprite::Spikes => object(0, 4, 3),
            Sprite::Turret => object(3, 4, 4),
            Sprite::Crate => object(7, 4, 2),
            Sprite::Potion => object(9, 4, 1),
            Sprite::Chest => object(10, 4, 2),
            Sprite::Sign => object(12, 4, 1),
            Sprite::Pit => object(0, 5, 16),
            Sprite::Glyph(letter) => {
                let letter = Some(letter.to_ascii_uppercase()).filter(|letter| (' '..='_').contains(letter));
                let index = letter.unwrap_or('?') as u8 - b' ';
                (Sheet::Font, index % 16, index / 16, 1)
            }
        };
        Cell::of_sheet(sheet, column + (frame % frames) as u8, row)
    }
}
