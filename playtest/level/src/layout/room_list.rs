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

/// A small rectangle that no spawn or boss touches.
struct Speck {
    left: u16,
    width: u16,
    span: Span,
}

impl Speck {
    fn packed(&self) -> Option<u32> {
        let (width, height) = (self.width, self.span.bottom - self.span.top);
        let place = u32::from(self.left) << PLACE_BITS | u32::from(self.span.top);
        let size = u32::from(width - 1) << SIZE_BITS | u32::from(height - 1);
        (width.max(height) <= MAX_SPECK_SIDE).then_some(size << (2 * PLACE_BITS) | place)
    }

    #[inline]
    fn unpacked(entry: u32) -> Speck {
        let field = |lowest: u32, bits: u32| (entry >> lowest & ((1 << bits) - 1)) as u16;
        let (top, left) = (field(0, PLACE_BITS), field(PLACE_BITS, PLACE_BITS));
        let height = field(2 * PLACE_BITS, SIZE_BITS) + 1;
        let width = field(2 * PLACE_BITS + SIZE_BITS, SIZE_BITS) + 1;
        Speck { left, width, span: Span { top, bottom: top + height } }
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
        for x in 0..width as u16 {
            for (span, region) in floor.column(x.into()) {
                list.add(region as usize, x, span);
            }
        }
        list
    }

    #[inline]
    fn add(&mut self, index: usize, x: u16, span: Span) {
        let Some(&entry) = self.entries.get(index) else {
            let strip = Speck { left: x, width: 1, span };
            let entry = strip.packed().unwrap_or_else(|| self.keep_in_full(strip.room()));
            return self.entries.push(entry);
        };
        let widened = (entry & IS_FULL == 0)
            .then(|| Speck::unpacked(entry))
            .filter(|speck| speck.span == span)
            .and_then(|speck| Speck { width: speck.width + 1, ..speck }.packed());
        match widened {
            Some(entry) => self.entries[index] = entry,
            None => self.get_mut(index).add(x, span),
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
            entry if entry & IS_FULL == 0 => Speck::unpacked(entry).room(),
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
