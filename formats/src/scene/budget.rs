//! Limits on what a small file can make of itself, by packing its cells or by naming one thing many times.

use std::cell::Cell;

use crate::error::{Error, ErrorKind};
use crate::map::MAX_SIDE;

/// How much of something a scene may still take.
pub(super) struct Budget {
    left: Cell<u64>,
    limit: u64,
    of_what: &'static str,
}

impl Budget {
    fn new(limit: u64, of_what: &'static str) -> Budget {
        Budget { left: Cell::new(limit), limit, of_what }
    }

    pub(super) fn for_cells() -> Budget {
        Budget::new(MAX_SIDE as u64 * MAX_SIDE as u64, "cells in all its layers")
    }

    pub(super) fn for_named_files() -> Budget {
        Budget::new(1 << 30, "bytes in the files that it names")
    }

    /// Each object gets its own copy of what it has from a template or a tile.
    pub(super) fn for_objects() -> Budget {
        Budget::new(256 << 20, "bytes of objects and layers")
    }

    pub(super) fn spend(&self, amount: usize) -> Result<(), Error> {
        let left = self.left.get().checked_sub(amount as u64).ok_or_else(|| {
            let message = format!("the file is past the limit of {} {}", self.limit, self.of_what);
            Error::new(ErrorKind::TooLarge, message)
        })?;
        self.left.set(left);
        Ok(())
    }
}
