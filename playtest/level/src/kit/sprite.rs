//! What something of a kit's looks like: frames of one of its images, or a built-in sprite.

use strum::{VariantArray, VariantNames};

use super::error::KitError;
use super::syntax::{Fields, Node};
use super::text_edit::in_quotes;

const LARGEST_FRAME: u32 = 512;
const MAX_FRAMES: usize = 64;
const LAST_CELL: u32 = 4095;
const DEFAULT_RATE: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteDef {
    pub picture: Picture,
    /// Multiplies the picture's colours.
    pub tint: Option<[u8; 3]>,
    /// At 1, a frame of a sheet is one tile wide, and a built-in sprite has its usual size.
    pub scale: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    BuiltIn(BuiltInSprite),
    Sheet(SheetSprite),
}

/// The built-in sprites that a kit may use, by their names in `snake_case`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltInSprite {
    Skeleton,
    Slime,
    DarkSkeleton,
    Knight,
    Boss,
    Doppelganger,
    Player,
    Bow,
    Sword,
    Boomerang,
    Heart,
    Skull,
    Crown,
    Fire,
    Water,
    Earth,
    Key,
    Lock,
    Gate,
    OneWay,
    Switch,
    Lever,
    Teleporter,
    Exit,
    Spikes,
    Turret,
    Pit,
    Crate,
    Potion,
    Chest,
    Sign,
    Unknown,
}

/// Frames that face right, in a grid with no gaps.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetSprite {
    /// A key of [`KitSource::images`](super::KitSource::images).
    pub image: String,
    /// A frame's width and height in pixels. Without it, frames are squares as high as the image.
    pub size: Option<[u32; 2]>,
    /// The column and row of frame 0. Later frames run to the right, and on into the rows below.
    pub at: [u32; 2],
    /// By [`SpritePose`].
    pub animations: [Option<Animation>; SpritePose::ALL.len()],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Never empty.
    pub frames: Vec<u32>,
    /// Frames a second.
    pub rate: f32,
}

/// What a sprite can be shown doing. An icon is `Idle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpritePose {
    Idle,
    Walk,
    Attack,
    /// In the air, or charging.
    Leap,
}

impl SpritePose {
    pub const ALL: [SpritePose; 4] =
        [SpritePose::Idle, SpritePose::Walk, SpritePose::Attack, SpritePose::Leap];

    /// An object that has been opened, pulled or broken. Objects do not attack, so the two share a place.
    pub const USED: SpritePose = SpritePose::Attack;

    pub fn name(self) -> &'static str {
        ["idle", "walk", "attack", "leap"][self as usize]
    }
}

impl BuiltInSprite {
    pub const ALL: &[BuiltInSprite] = <BuiltInSprite as VariantArray>::VARIANTS;
    pub const NAMES: &[&str] = <BuiltInSprite as VariantNames>::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn read(node: Node<'_>) -> Result<BuiltInSprite, KitError> {
        Ok(BuiltInSprite::ALL[node.choice("built-in sprite", BuiltInSprite::NAMES)?])
    }
}

impl From<BuiltInSprite> for SpriteDef {
    fn from(sprite: BuiltInSprite) -> SpriteDef {
        SpriteDef { picture: Picture::BuiltIn(sprite), tint: None, scale: 1.0 }
    }
}

impl SpriteDef {
    /// `"slime"`, `"bat.png"`, `(built_in: "slime", tint: "#ff8080")`, or
    /// `(image: "bat.png", size: (32, 32), at: (0, 1), idle: [0, 1], walk: (frames: [2, 3], rate: 10))`.
    pub fn read(node: Node<'_>) -> Result<SpriteDef, KitError> {
        if !node.is_struct() {
            if !node.word()?.contains('.') {
                return BuiltInSprite::read(node).map(SpriteDef::from);
            }
            let sheet = SheetSprite {
                image: node.image_name()?,
                size: None,
                at: [0, 0],
                animations: Default::default(),
            };
            return Ok(SpriteDef { picture: Picture::Sheet(sheet), tint: None, scale: 1.0 });
        }
        let fields = node.fields(&[
            "image", "built_in", "tint", "scale", "size", "at", "idle", "walk", "attack", "leap", "used",
        ])?;
        let picture = match fields.get("built_in") {
            Some(name) => {
                node.fields(&["built_in", "tint", "scale"])?;
                Picture::BuiltIn(BuiltInSprite::read(name)?)
            }
            None => Picture::Sheet(SheetSprite::read(&fields)?),
        };
        Ok(SpriteDef {
            picture,
            tint: fields.read("tint", Node::color)?,
            scale: fields.read("scale", |scale| scale.number(0.1..=8.0))?.unwrap_or(1.0) as f32,
        })
    }

    /// As [`read`](SpriteDef::read) takes it, with nothing that goes without saying.
    pub fn to_ron(&self) -> String {
        let (field, name, mut fields) = match &self.picture {
            Picture::BuiltIn(sprite) => ("built_in", in_quotes(sprite.name()), Vec::new()),
            Picture::Sheet(sheet) => ("image", in_quotes(&sheet.image), sheet.fields_as_ron()),
        };
        fields
            .extend(self.tint.map(|[red, green, blue]| format!("tint: \"#{red:02x}{green:02x}{blue:02x}\"")));
        fields.extend((self.scale != 1.0).then(|| format!("scale: {}", self.scale)));
        let could_be_misread = self.image().is_some_and(|image| !image.contains('.'));
        if fields.is_empty() && !could_be_misread {
            return name;
        }
        format!("({})", [vec![format!("{field}: {name}")], fields].concat().join(", "))
    }

    /// The kit's image that it needs.
    pub fn image(&self) -> Option<&str> {
        match &self.picture {
            Picture::BuiltIn(_) => None,
            Picture::Sheet(sheet) => Some(&sheet.image),
        }
    }
}

impl SheetSprite {
    fn read(fields: &Fields<'_>) -> Result<SheetSprite, KitError> {
        let at = |node: Node<'_>| {
            let [column, row] = node.pair()?;
            Ok([column.whole(0..=LAST_CELL)?, row.whole(0..=LAST_CELL)?])
        };
        let mut animations: [Option<Animation>; SpritePose::ALL.len()] = Default::default();
        for pose in SpritePose::ALL {
            animations[pose as usize] = fields.read(pose.name(), Animation::read)?;
        }
        if let Some(used) = fields.read("used", Animation::read)? {
            animations[SpritePose::USED as usize] = Some(used);
        }
        Ok(SheetSprite {
            image: fields.required("image")?.image_name()?,
            size: fields.read("size", |size| size.size(LARGEST_FRAME))?,
            at: fields.read("at", at)?.unwrap_or_default(),
            animations,
        })
    }

    fn fields_as_ron(&self) -> Vec<String> {
        let size = self.size.map(|[width, height]| format!("size: ({width}, {height})"));
        let at = (self.at != [0, 0]).then(|| format!("at: ({}, {})", self.at[0], self.at[1]));
        let animations = SpritePose::ALL.iter().zip(&self.animations).filter_map(|(pose, animation)| {
            Some(match animation.as_ref()? {
                Animation { frames, rate: DEFAULT_RATE } => format!("{}: {frames:?}", pose.name()),
                Animation { frames, rate } => format!("{}: (frames: {frames:?}, rate: {rate})", pose.name()),
            })
        });
        size.into_iter().chain(at).chain(animations).collect()
    }

    pub fn has_frames_for(&self, pose: SpritePose) -> bool {
        self.animations[pose as usize].is_some()
    }

    /// The pose's own frames, or the nearest that it has. With none at all, it has only frame 0, unless it is a
    /// strip with no `size`, which plays from end to end.
    pub fn animation(&self, pose: SpritePose) -> Option<&Animation> {
        let second_best = if pose == SpritePose::Leap { SpritePose::Walk } else { SpritePose::Idle };
        [pose, second_best, SpritePose::Idle, SpritePose::Walk]
            .into_iter()
            .find_map(|pose| self.animations[pose as usize].as_ref())
    }

    /// The left, top, width and height of what to show, so long into a pose. None if the image has no such
    /// frame.
    pub fn frame(&self, pose: SpritePose, seconds: f32, image_size: [u32; 2]) -> Option<[u32; 4]> {
        let frame = match self.animation(pose) {
            Some(Animation { frames, rate }) => frames[(seconds * rate) as usize % frames.len()],
            None if self.size.is_none() => (seconds * DEFAULT_RATE) as u32 % self.columns(image_size)?,
            None => 0,
        };
        self.place_of(frame, image_size)
    }

    /// The first of its frames that an image of this size does not have.
    pub fn missing_frame(&self, image_size: [u32; 2]) -> Option<u32> {
        let listed = self.animations.iter().flatten().flat_map(|animation| &animation.frames);
        let first = self.animation(SpritePose::Idle).is_none().then_some(0);
        first.into_iter().chain(listed.copied()).find(|&frame| self.place_of(frame, image_size).is_none())
    }

    pub fn frame_size(&self, [image_width, image_height]: [u32; 2]) -> [u32; 2] {
        self.size.unwrap_or([image_height.min(image_width), image_height])
    }

    fn columns(&self, image_size: [u32; 2]) -> Option<u32> {
        image_size[0].checked_div(self.frame_size(image_size)[0]).filter(|&columns| columns > 0)
    }

    fn place_of(&self, frame: u32, image_size: [u32; 2]) -> Option<[u32; 4]> {
        let ([width, height], columns) = (self.frame_size(image_size), self.columns(image_size)?);
        let (column, row) = ((self.at[0] + frame) % columns, self.at[1] + (self.at[0] + frame) / columns);
        let is_inside = row < image_size[1].checked_div(height)?;
        is_inside.then(|| [column * width, row * height, width, height])
    }
}

impl Animation {
    pub fn of(frames: Vec<u32>) -> Animation {
        Animation { frames, rate: DEFAULT_RATE }
    }

    fn read(node: Node<'_>) -> Result<Animation, KitError> {
        let (frames, rate) = if node.is_list() {
            (node, None)
        } else {
            let fields = node.fields(&["frames", "rate"])?;
            (fields.required("frames")?, fields.read("rate", |rate| rate.number(0.0..=60.0))?)
        };
        let numbers = frames.list(MAX_FRAMES)?.into_iter().map(|frame| frame.whole(0..=LAST_CELL));
        let numbers: Vec<u32> = numbers.collect::<Result<_, _>>()?;
        if numbers.is_empty() {
            return Err(frames.expected("at least one frame"));
        }
        Ok(Animation { frames: numbers, rate: rate.map_or(DEFAULT_RATE, |rate| rate as f32) })
    }
}
