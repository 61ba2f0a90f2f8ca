//! A kit that has been read: its sections, on top of those of the built-in kit.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::enemies::{Bestiary, Common, Enemies};
use super::error::KitError;
use super::objects;
use super::source::{KitImages, KitSource};
use super::sprite::SpriteDef;
use super::syntax::Node;
use super::tile_art::TileArt;
use crate::things::kinds::Kinds;

const BUILT_IN: &str = include_str!("../../../../assets/kit.ron");
/// The text of a kit that adds nothing.
pub const EMPTY_KIT: &str = "(\n    version: 1,\n)\n";
const VERSION: u32 = 1;

const SECTIONS: &[&str] = &[
    "version", // Then a field for each section.
    "objects",
    "enemies",
    "boss",
    "tilesets",
    "themes",
    "default_theme",
];

/// Two kits are equal if their text and images are.
#[derive(Clone)]
pub struct Kit {
    source: KitSource,
    kinds: Kinds,
    enemies: Enemies,
    /// Its species with no game number overridden, built when first asked for.
    bestiary: OnceLock<Bestiary>,
    tile_art: TileArt,
}

impl Kit {
    pub fn built_in() -> Arc<Kit> {
        static KIT: LazyLock<Arc<Kit>> = LazyLock::new(|| {
            let mut kit = Kit {
                source: KitSource::of_text(EMPTY_KIT),
                kinds: Kinds::none(),
                enemies: Enemies::default(),
                bestiary: OnceLock::new(),
                tile_art: TileArt::default(),
            };
            kit.add(BUILT_IN).expect("every test reads the built-in kit");
            kit.enemies.take_as_given();
            Arc::new(kit)
        });
        KIT.clone()
    }

    /// The built-in kit with what `source` adds to it.
    pub fn read(source: KitSource) -> Result<Kit, KitError> {
        let mut kit = Kit::default();
        kit.add(&source.text)?;
        kit.source = source;
        Ok(kit)
    }

    fn add(&mut self, text: &str) -> Result<(), KitError> {
        let root = Node::root(text)?;
        check_version(root)?;
        let sections = root.fields(SECTIONS)?;
        sections.read("objects", |section| objects::read(section, &mut self.kinds))?;
        self.enemies.add(sections.get("enemies"), sections.get("boss"))?;
        self.kinds.offer_species(self.enemies.listed_names());
        self.bestiary.take();
        self.tile_art = TileArt::read(&sections)?;
        Ok(())
    }

    /// Its kinds of object.
    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// `defaults` are the same at every call. Others get this from [`Rules::of`](crate::Rules::of).
    pub(crate) fn bestiary(&self, defaults: Common) -> Bestiary {
        self.bestiary.get_or_init(|| Bestiary::of(self.enemies.clone(), defaults)).clone()
    }

    pub fn tile_art(&self) -> &TileArt {
        &self.tile_art
    }

    /// Reading this gives the same kit again.
    pub fn source(&self) -> &KitSource {
        &self.source
    }

    pub fn is_built_in(&self) -> bool {
        self.source.text == EMPTY_KIT
    }

    /// Those of its objects, its enemies and their shots.
    pub fn sprites(&self) -> impl Iterator<Item = &SpriteDef> {
        self.kinds.iter().filter_map(|kind| kind.icon.as_ref()).chain(self.enemies.sprites())
    }

    /// Every image that its text names.
    pub fn image_names(&self) -> BTreeSet<&str> {
        self.sprites().filter_map(SpriteDef::image).chain(self.tile_art.image_names()).collect()
    }

    /// The same kit with these images in place of those that it had.
    #[must_use]
    pub fn with_images(mut self, images: KitImages) -> Kit {
        self.source.images = images;
        self
    }
}

/// Before the other fields are judged, because a later version may have more of them.
fn check_version(root: Node<'_>) -> Result<(), KitError> {
    let fields = root.any_fields()?;
    let Some(version) = fields.iter().find(|field| field.name.eq_ignore_ascii_case("version")) else {
        root.fields(SECTIONS)?;
        return Err(root
            .error("the kit has no `version`")
            .with_help(format!("begin it with `version: {VERSION},`")));
    };
    match version.value.whole(1..=u32::MAX).map_err(|_| version.value.expected("the version, which is 1"))? {
        VERSION => Ok(()),
        later => Err(version
            .value
            .error(format!("this kit is of version {later}, and only version {VERSION} can be read"))
            .with_help("a newer Doppelforge may read it")),
    }
}

impl Default for Kit {
    fn default() -> Kit {
        Kit::clone(&Kit::built_in())
    }
}

impl PartialEq for Kit {
    fn eq(&self, other: &Kit) -> bool {
        self.source == other.source
    }
}

impl Eq for Kit {}

impl fmt::Debug for Kit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}
