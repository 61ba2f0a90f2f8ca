//! Which cell shows a kit's sprite at a moment. It needs no decoded image, so overlays can ask on any thread.

use level::Rules;
use level::kit::{BuiltInSprite, Kit, Picture, SheetSprite, SpriteDef, SpritePose};

use crate::cell::{Cell, CellImage};
use crate::colors::Color;
use crate::kit_images::{KitImageId, image_size};
use crate::sprite::Sprite;

/// The cell and its tint, `seconds` into a pose.
pub fn sprite_cell(kit: &Kit, sprite: &SpriteDef, pose: SpritePose, seconds: f32) -> (Cell, Color) {
    let cell = match &sprite.picture {
        Picture::BuiltIn(built_in) => Sprite::from(*built_in).frame(built_in_frame(*built_in, pose, seconds)),
        Picture::Sheet(sheet) => sheet_cell(kit, sheet, pose, seconds).unwrap_or(Cell::PLACEHOLDER),
    };
    let [red, green, blue] = sprite.tint.unwrap_or([u8::MAX; 3]);
    (cell.scaled(sprite.scale), [red, green, blue, u8::MAX].into())
}

/// The sprite at rest, as lists and maps show it.
pub fn icon_cell(kit: &Kit, sprite: &SpriteDef) -> (Cell, Color) {
    sprite_cell(kit, sprite, SpritePose::Idle, 0.0)
}

/// The icon of the species with this name, or a question mark if the kit lacks it.
pub fn species_cell(rules: &Rules, name: &str) -> (Cell, Color) {
    match rules.species.named(name) {
        Some(species) => icon_cell(rules.kit(), species.sprite()),
        None => icon_cell(rules.kit(), &BuiltInSprite::Unknown.into()),
    }
}

fn sheet_cell(kit: &Kit, sheet: &SheetSprite, pose: SpritePose, seconds: f32) -> Option<Cell> {
    let size = image_size(kit.source().images.get(&sheet.image)?).ok()?;
    Some(Cell::of_kit(CellImage::Kit(KitImageId::of(&sheet.image)), sheet.frame(pose, seconds, size)?))
}

fn built_in_frame(sprite: BuiltInSprite, pose: SpritePose, seconds: f32) -> u32 {
    use BuiltInSprite::*;
    let frames = |rate: f32| (seconds * rate) as u32;
    match (sprite, pose) {
        (Boss, _) => frames(5.0),
        (Teleporter, _) => frames(8.0),
        (Slime, SpritePose::Leap) => 3 + frames(4.0).min(1),
        (Slime, SpritePose::Attack) => 5,
        (Slime, _) => frames(3.0) % 2,
        (Skeleton | DarkSkeleton | Knight | Doppelganger | Player, pose) => match pose {
            SpritePose::Idle => frames(2.0) % 2,
            SpritePose::Walk => 2 + frames(8.0) % 4,
            SpritePose::Attack | SpritePose::Leap => 6,
        },
        _ => 0,
    }
}

impl From<BuiltInSprite> for Sprite {
    fn from(sprite: BuiltInSprite) -> Sprite {
        match sprite {
            BuiltInSprite::Skeleton => Sprite::Skeleton,
            BuiltInSprite::Slime => Sprite::Slime,
            BuiltInSprite::DarkSkeleton => Sprite::DarkSkeleton,
            BuiltInSprite::Knight => Sprite::Knight,
            BuiltInSprite::Boss => Sprite::Boss,
            BuiltInSprite::Doppelganger => Sprite::Doppelganger,
            BuiltInSprite::Player => Sprite::Player,
            BuiltInSprite::Bow => Sprite::Bow,
            BuiltInSprite::Sword => Sprite::Sword,
            BuiltInSprite::Boomerang => Sprite::Boomerang,
            BuiltInSprite::Heart => Sprite::Heart,
            BuiltInSprite::Skull => Sprite::Skull,
            BuiltInSprite::Crown => Sprite::Crown,
            BuiltInSprite::Fire => Sprite::Fire,
            BuiltInSprite::Water => Sprite::Water,
            BuiltInSprite::Earth => Sprite::Earth,
            BuiltInSprite::Key => Sprite::SmallKey,
            BuiltInSprite::Lock => Sprite::SmallPadlock,
            BuiltInSprite::Gate => Sprite::Gate,
            BuiltInSprite::OneWay => Sprite::OneWay,
            BuiltInSprite::Switch => Sprite::Switch,
            BuiltInSprite::Lever => Sprite::Lever,
            BuiltInSprite::Teleporter => Sprite::Teleporter,
            BuiltInSprite::Exit => Sprite::Exit,
            BuiltInSprite::Spikes => Sprite::Spikes,
            BuiltInSprite::Turret => Sprite::Turret,
            BuiltInSprite::Pit => Sprite::Pit,
            BuiltInSprite::Crate => Sprite::Crate,
            BuiltInSprite::Potion => Sprite::Potion,
            BuiltInSprite::Chest => Sprite::Chest,
            BuiltInSprite::Sign => Sprite::Sign,
            BuiltInSprite::Unknown => Sprite::UnknownObject,
        }
    }
}
