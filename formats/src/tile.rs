//! The eight tiles and what each one stops.

/// The top bits of an id that Tiled wrote, which say how its tile is mirrored or turned.
pub(crate) const TILED_FLIP_BITS: u32 = 0xf000_0000;

/// One cell of a map. The discriminant is the id stored in `.npy` files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing: the space outside the dungeon.
    #[default]
    Void = 0,
    /// The dungeon's outer wall.
    Wall = 1,
    /// Where players start.
    Spawn = 2,
    /// What rooms are made of.
    Floor = 3,
    /// A chamber division, which stops enemies and shots.
    Door = 4,
    /// Where the boss appears.
    Boss = 5,
    /// An obstacle that the original game's write-up calls unused but its code draws.
    Reserved = 6,
    /// An obstacle inside a room.
    InnerWall = 7,
}

impl Tile {
    /// Every tile, in the order of its id.
    pub const ALL: [Tile; 8] = [
        Tile::Void,
        Tile::Wall,
        Tile::Spawn,
        Tile::Floor,
        Tile::Door,
        Tile::Boss,
        Tile::Reserved,
        Tile::InnerWall,
    ];

    /// The tile with this id, if there is one.
    #[inline]
    pub const fn from_id(id: u8) -> Option<Tile> {
        if id < 8 { Some(Tile::from_low_bits(id)) } else { None }
    }

    /// A `match` rather than a table, so that it compiles to a mask and loops over it vectorise.
    #[inline]
    pub(crate) const fn from_low_bits(id: u8) -> Tile {
        match id & 7 {
            0 => Tile::Void,
            1 => Tile::Wall,
            2 => Tile::Spawn,
            3 => Tile::Floor,
            4 => Tile::Door,
            5 => Tile::Boss,
            6 => Tile::Reserved,
            _ => Tile::InnerWall,
        }
    }

    /// The number stored in `.npy` files, 0 to 7.
    #[inline]
    pub const fn id(self) -> u8 {
        self as u8
    }

    /// The tile's name, in lower case.
    pub const fn name(self) -> &'static str {
        ["void", "wall", "spawn", "floor", "door", "boss spawner", "reserved", "inner wall"][self as usize]
    }

    /// The character that stands for the tile in RON maps.
    pub const fn symbol(self) -> char {
        [' ', '#', 'S', '.', '+', 'B', 'o', '%'][self as usize]
    }

    /// The tile for a [`symbol`](Tile::symbol) in either letter case, or for the digit of its id.
    pub fn from_symbol(symbol: char) -> Option<Tile> {
        match symbol.to_digit(8) {
            Some(id) => Tile::from_id(id as u8),
            None => Tile::ALL.into_iter().find(|tile| tile.symbol().eq_ignore_ascii_case(&symbol)),
        }
    }

    /// Its red, green and blue in a PNG map, which are those of the original game's editor.
    pub const fn color(self) -> [u8; 3] {
        match self {
            Tile::Void => [0, 0, 0],
            Tile::Wall => [200, 200, 200],
            Tile::Spawn => [255, 0, 255],
            Tile::Floor => [100, 100, 100],
            Tile::Door => [100, 0, 0],
            Tile::Boss => [100, 200, 0],
            Tile::Reserved => [0, 100, 255],
            Tile::InnerWall => [200, 150, 200],
        }
    }

    /// Whether players can walk on it.
    #[inline]
    pub const fn is_walkable(self) -> bool {
        matches!(self, Tile::Spawn | Tile::Floor | Tile::Door | Tile::Boss)
    }

    /// Whether it stops enemies and shots.
    #[inline]
    pub const fn blocks_shots(self) -> bool {
        !matches!(self, Tile::Spawn | Tile::Floor | Tile::Boss)
    }
}

/// Compares equally long slices. Unlike `==`, it does not stop at the first difference, so it vectorises.
pub(crate) fn same_tiles(a: &[Tile], b: &[Tile]) -> bool {
    a.iter().zip(b).fold(0, |differences, (a, b)| differences | a.id() ^ b.id()) == 0
}
