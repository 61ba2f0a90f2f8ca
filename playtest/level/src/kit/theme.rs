//! A theme: which tiles of a kit's tilesets draw walls, floors and the other classes of tile.

use formats::{ArtTile, Map, Pos, Tile};

use super::error::KitError;
use super::pieces::Pieces;
use super::syntax::Node;
use super::tileset::Tileset;

const MAX_VARIANTS: usize = 64;
const MAX_WEIGHT: u32 = 10_000;
/// By the tiles' ids.
const CLASSES: [&str; 8] =
    ["void", "wall", "spawn", "floor", "door", "boss_spawner", "reserved", "inner_wall"];

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    /// Whether walls cast the built-in shadows on its floor.
    pub has_shadows: bool,
    /// Of the classes that name none of their own.
    tileset: usize,
    /// By the tiles' ids.
    classes: [Option<ClassArt>; 8],
}

/// How a theme draws one class of tile.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassArt {
    own_tileset: Option<usize>,
    /// The first tile of each variant, with the sum of the weights so far. Never empty.
    variants: Vec<(u32, u32)>,
    pieces: Option<Pieces>,
    /// By the tiles' ids: the neighbours that its pieces join up with, besides its own class.
    joins: [bool; 8],
}

fn tile_number(node: Node<'_>) -> Result<u32, KitError> {
    node.whole(0..=ArtTile::MAX_NUMBER)
}

/// Which of `names` the node is.
pub(super) fn index_among<'a>(
    node: Node<'_>,
    noun: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, KitError> {
    let name = node.word()?;
    let found = names.clone().position(|known| known.eq_ignore_ascii_case(&name));
    found.ok_or_else(|| node.unknown(noun, &name, names))
}

fn tileset_named(node: Node<'_>, tilesets: &[Tileset]) -> Result<usize, KitError> {
    index_among(node, "tileset", tilesets.iter().map(|tileset| tileset.name.as_str()))
}

impl Theme {
    pub(super) fn read(
        name: &str,
        node: Node<'_>,
        tilesets: &[Tileset],
        earlier: &[Theme],
    ) -> Result<Theme, KitError> {
        let fields = node.fields(&[&["like", "tileset", "shadows"], &CLASSES[..]].concat())?;
        let names = earlier.iter().map(|theme| theme.name.as_str());
        let like = fields
            .read("like", |like| index_among(like, "earlier theme", names))?
            .map(|index| &earlier[index]);
        let tileset = match like.map(|like| like.tileset).or((tilesets.len() == 1).then_some(0)) {
            Some(implied) if fields.get("tileset").is_none() => implied,
            _ => tileset_named(fields.required("tileset")?, tilesets)?,
        };
        let mut classes = like.map(|like| like.classes.clone()).unwrap_or_default();
        for tile in Tile::ALL {
            if let Some(node) = fields.get(CLASSES[tile as usize]) {
                classes[tile as usize] = Some(ClassArt::read(node, tile, tilesets)?);
            }
        }
        let has_shadows =
            fields.read("shadows", Node::flag)?.unwrap_or(like.is_some_and(|like| like.has_shadows));
        Ok(Theme { name: name.to_owned(), has_shadows, tileset, classes })
    }

    /// How it draws a class, and from which of the kit's tilesets. Inner walls are like walls, unless it says.
    pub fn class(&self, tile: Tile) -> Option<(&ClassArt, usize)> {
        let walls = self.classes[Tile::Wall as usize].as_ref().filter(|_| tile == Tile::InnerWall);
        let art = self.classes[tile as usize].as_ref().or(walls)?;
        Some((art, art.own_tileset.unwrap_or(self.tileset)))
    }
}

impl ClassArt {
    /// Variants alone, or `(at: variants, pieces: 47, joins: ["door"], tileset: "cave")`.
    fn read(node: Node<'_>, class: Tile, tilesets: &[Tileset]) -> Result<ClassArt, KitError> {
        let is_wall = |tile| matches!(tile, Tile::Wall | Tile::InnerWall);
        let usual_joins = Tile::ALL.map(|tile| match class {
            Tile::Floor => !is_wall(tile) && tile != Tile::Void,
            _ => is_wall(class) && is_wall(tile),
        });
        if !node.is_struct() {
            return Ok(ClassArt {
                own_tileset: None,
                variants: read_variants(node)?,
                pieces: None,
                joins: usual_joins,
            });
        }
        let fields = node.fields(&["at", "pieces", "joins", "tileset"])?;
        let pieces = fields.read("pieces", |pieces| Pieces::read(pieces, tile_number))?;
        let variants = match fields.get("at") {
            None if pieces.is_some() => vec![(0, 1)],
            _ => read_variants(fields.required("at")?)?,
        };
        let read_joins = |list: Node<'_>| {
            if pieces.is_none() {
                return Err(list
                    .error("only a set of pieces joins up")
                    .with_help("add `pieces: 16` or `pieces: 47`"));
            }
            let mut joins = [false; 8];
            for name in list.list(CLASSES.len())? {
                joins[name.choice("class of tile", &CLASSES)?] = true;
            }
            Ok(joins)
        };
        Ok(ClassArt {
            own_tileset: fields.read("tileset", |name| tileset_named(name, tilesets))?,
            joins: fields.read("joins", read_joins)?.unwrap_or(usual_joins),
            variants,
            pieces,
        })
    }

    /// The tile that draws `pos`, in a tileset of so many columns. `roll` is a large random number.
    pub fn number_at(&self, map: &Map, pos: Pos, roll: u32, columns: u32) -> u32 {
        let total = self.variants[self.variants.len() - 1].1;
        let (first, _) = self.variants[self.variants.partition_point(|&(_, sum)| sum <= roll % total)];
        let is_joined = |step: Pos| {
            let neighbour = map.tile(pos + step);
            self.joins[neighbour as usize] || neighbour == map.tile(pos)
        };
        first + self.pieces.as_ref().map_or(0, |pieces| pieces.offset(columns, is_joined))
    }
}

/// `4`, `[4, 5, 6]`, or with weights `{4: 10, 5: 1}`.
fn read_variants(node: Node<'_>) -> Result<Vec<(u32, u32)>, KitError> {
    let weighted: Vec<(Node<'_>, Option<Node<'_>>)> = if node.is_map() {
        node.entries()?.into_iter().map(|entry| (entry.key, Some(entry.value))).collect()
    } else if node.is_list() {
        node.list(MAX_VARIANTS)?.into_iter().map(|number| (number, None)).collect()
    } else if node.is_text() || node.is_struct() {
        return Err(
            node.expected("a tile's number, a list such as `[4, 5]`, or weights such as `{4: 10, 5: 1}`")
        );
    } else {
        vec![(node, None)]
    };
    if !(1..=MAX_VARIANTS).contains(&weighted.len()) {
        return Err(node.expected(&format!("from 1 to {MAX_VARIANTS} tiles")));
    }
    let (mut variants, mut sum) = (Vec::new(), 0);
    for (number, weight) in weighted {
        sum += weight.map_or(Ok(1), |weight| weight.whole(1..=MAX_WEIGHT))?;
        variants.push((tile_number(number)?, sum));
    }
    Ok(variants)
}
