//! Which piece of a set draws a tile that joins up with its neighbours, as a wall does.
//!
//! A *mask* says which neighbours are joined: 1 for north, and doubling clockwise to 128 for north-west. A
//! corner counts only if both sides beside it do, which leaves 47 masks, or 16 with no corners.

use formats::Pos;

use super::error::KitError;
use super::syntax::Node;

/// In the order of a mask's bits.
const NEIGHBOURS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const SIDES: u8 = 0b0101_0101;
/// No tile has this mask, because it has a corner with no sides.
const UNUSED: u8 = 2;

/// The arrangement of Godot's "3 × 3 minimal" template, which most tools can write. Its first four columns are
/// the usual arrangement of 16 pieces.
#[rustfmt::skip]
const BLOCK: [[u8; 12]; 4] = [
    [16, 20, 84, 80, 213,  92, 116,  87, 28, 125,    124, 112],
    [17, 21, 85, 81,  29, 127, 253, 113, 31, 119, UNUSED, 245],
    [ 1,  5, 69, 65,  23, 223, 247, 209, 95, 255,    221, 241],
    [ 0,  4, 68, 64, 117,  71, 197,  93,  7, 199,    215, 193],
];

/// Where each piece lies in a tileset, counted from the first tile of its set.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pieces {
    has_corners: bool,
    /// By mask: tiles onwards, and rows down.
    places: Box<[(u32, u32); 256]>,
}

fn without_lone_corners(mask: u8) -> u8 {
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

impl Pieces {
    /// `16` or `47` for the usual block, or so many tiles' numbers in the order of their masks.
    pub(super) fn read(
        node: Node<'_>,
        read_number: fn(Node<'_>) -> Result<u32, KitError>,
    ) -> Result<Pieces, KitError> {
        let listed = node.is_list().then(|| node.list(256)).transpose()?;
        let count = listed.as_ref().map_or_else(|| node.whole(0..=256).unwrap_or(0) as usize, Vec::len);
        let has_corners = match count {
            16 | 47 => count == 47,
            _ if listed.is_some() => {
                return Err(node.error(format!("this lists {count} pieces, and not 16 or 47")));
            }
            _ => return Err(node.expected("16, 47, or a list of so many tiles")),
        };
        let mut pieces = Pieces { has_corners, places: Box::new([(0, 0); 256]) };
        if let Some(listed) = listed {
            let masks: Vec<u8> = (0..=u8::MAX).filter(|&mask| pieces.reduced(mask) == mask).collect();
            for (mask, number) in masks.into_iter().zip(listed) {
                pieces.places[usize::from(mask)] = (read_number(number)?, 0);
            }
        } else {
            for (row, masks) in (0..).zip(BLOCK) {
                (0..).zip(masks).for_each(|(column, mask)| pieces.places[usize::from(mask)] = (column, row));
            }
        }
        Ok(pieces)
    }

    fn reduced(&self, mask: u8) -> u8 {
        if self.has_corners { without_lone_corners(mask) } else { mask & SIDES }
    }

    /// What to add to the number of the set's first tile. `is_joined` is given the step to each neighbour.
    pub(super) fn offset(&self, columns: u32, is_joined: impl Fn(Pos) -> bool) -> u32 {
        let bit = |(index, (x, y))| u8::from(is_joined(Pos::new(x, y))) << index;
        let mask = self.reduced((0..8).zip(NEIGHBOURS).map(bit).sum());
        let (onwards, rows) = self.places[usize::from(mask)];
        onwards + rows * columns
    }
}
