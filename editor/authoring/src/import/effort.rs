//! A limit on the work that a file can ask for, as by covering a huge map with thousands of objects.

use formats::{Error, ErrorKind};

/// Cells visited: eight times the largest map.
const MAX_VISITS: u64 = 1 << 29;

#[derive(Default)]
pub(super) struct Effort(u64);

impl Effort {
    pub(super) fn spend(&mut self, visits: u64) -> Result<(), Error> {
        self.0 = self.0.saturating_add(visits);
        if self.0 <= MAX_VISITS {
            return Ok(());
        }
        let message = format!("the mapped layers and objects cover over {MAX_VISITS} cells in all");
        Err(Error::new(ErrorKind::TooLarge, message))
    }
}
