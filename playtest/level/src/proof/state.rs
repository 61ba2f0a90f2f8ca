//! How far play has come, as the search sees it, and the budget that the search spends.

use super::places::PlaceId;

/// A key, lock, gate, switch or lever, numbered so that states stay small on a map with thousands of other things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PieceId(pub(super) u32);

impl PieceId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) place: PlaceId,
    /// A bit for each piece: a key or a switch has fired, or a barrier is open. A named lock counts as open once
    /// its key is held, since opening it costs nothing.
    bits: Box<[u64]>,
    /// It follows from the bits.
    pub(super) small_keys: u32,
}

impl State {
    pub(super) fn new(place: PlaceId, pieces: usize) -> State {
        State { place, bits: vec![0; pieces.div_ceil(64)].into(), small_keys: 0 }
    }

    #[inline]
    pub(super) fn has(&self, piece: PieceId) -> bool {
        self.bits[piece.index() / 64] >> (piece.0 % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, piece: PieceId) {
        self.bits[piece.index() / 64] |= 1 << (piece.0 % 64);
    }

    pub(super) fn flip(&mut self, piece: PieceId) {
        self.bits[piece.index() / 64] ^= 1 << (piece.0 % 64);
    }

    /// What keeping it costs, in the budget's units.
    pub(super) fn weight(&self) -> usize {
        100 + 4 * self.bits.len()
    }
}

/// Work that may still be done, in steps along an edge. It is not time, so a verdict is the same on every machine.
pub(super) struct Budget(std::cell::Cell<i64>);

/// The search stopped before it knew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfBudget;

impl Budget {
    pub(super) fn of(work: i64) -> Budget {
        Budget(work.into())
    }

    pub(super) fn spend(&self, work: usize) {
        self.0.set(self.0.get() - work as i64);
    }

    pub(super) fn check(&self) -> Result<(), OutOfBudget> {
        if self.0.get() > 0 { Ok(()) } else { Err(OutOfBudget) }
    }
}
