//! All of a map's rooms. Noise or a checkerboard has millions, nearly all of them specks, so a speck is kept in
//! four bytes and only the others in full.

use formats::MAX_SIDE;

use super::room::Room;
use crate::grid::{Regions, Span};

const PLACE_BITS: u32 = 13;
const SIZE_BITS: u32 = 2;
const MAX_SPECK_SIDE: u16 = 1 << SIZE_BITS;
/// Set in an entry that is an index into the full rooms.
const IS_FULL: u32 = 1 << 31;

const _: () = assert!(MAX_SIDE <= 1 << PLACE_BITS);

/// A rectangle of floor. A small one that is a whole room, and that no spawn or boss touches, is a speck.
struct Block {
    left: u16,
    width: u16,
    span: Span,
}

impl Block {
    fn as_speck(&self) -> Option<u32> {
        let (width, height) = (self.width, self.span.bottom - self.span.top);
        let place = u32::from(self.left) << PLACE_BITS | u32::from(self.span.top);
        let size = u32::from(width - 1) << SIZE_BITS | u32::from(height - 1);
        (width.max(height) <= MAX_SPECK_SIDE).then_some(size << (2 * PLACE_BITS) | place)
    }

    #[inline]
    fn of_speck(entry: u32) -> Block {
        let field = |lowest: u32, bits: u32| (entry >> lowest & ((1 << bits) - 1)) as u16;
        let (top, left) = (field(0, PLACE_BITS), field(PLACE_BITS, PLACE_BITS));
        let height = field(2 * PLACE_BITS, SIZE_BITS) + 1;
        let width = field(2 * PLACE_BITS + SIZE_BITS, SIZE_BITS) + 1;
        Block { left, width, span: Span { top, bottom: top + height } }
    }

    #[inline]
    fn room(&self) -> Room {
        Room::rectangle(self.left, self.width, self.span)
    }
}

#[derive(Clone, Debug)]
pub(super) struct RoomList {
    entries: Vec<u32>,
    full: Vec<Room>,
}

impl RoomList {
    pub(super) fn measure(floor: &Regions, width: i32) -> RoomList {
        let mut list = RoomList { entries: Vec::with_capacity(floor.count() as usize), full: Vec::new() };
        let mut x = 0;
        while x < width {
            let alike = 1 + (x + 1..width).take_while(|&next| floor.repeats_previous(next)).count();
            for (span, region) in floor.column(x) {
                list.add(region as usize, Block { left: x as u16, width: alike as u16, span });
            }
            x += alike as i32;
        }
        list
    }

    #[inline]
    fn add(&mut self, index: usize, block: Block) {
        let Some(&entry) = self.entries.get(index) else {
            let entry = block.as_speck().unwrap_or_else(|| self.keep_in_full(block.room()));
            return self.entries.push(entry);
        };
        let widened = (entry & IS_FULL == 0)
            .then(|| Block::of_speck(entry))
            .filter(|speck| speck.span == block.span)
            .and_then(|speck| Block { width: speck.width + block.width, ..speck }.as_speck());
        match widened {
            Some(entry) => self.entries[index] = entry,
            None => self.get_mut(index).add(block.room()),
        }
    }

    fn keep_in_full(&mut self, room: Room) -> u32 {
        self.full.push(room);
        IS_FULL | (self.full.len() - 1) as u32
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Room {
        match self.entries[index] {
            entry if entry & IS_FULL == 0 => Block::of_speck(entry).room(),
            entry => self.full[(entry ^ IS_FULL) as usize],
        }
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> &mut Room {
        if self.entries[index] & IS_FULL == 0 {
            self.entries[index] = self.keep_in_full(self.get(index));
        }
        &mut self.full[(self.entries[index] ^ IS_FULL) as usize]
    }
}
