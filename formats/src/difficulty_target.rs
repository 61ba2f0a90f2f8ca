//! How hard a designer wants a room to be.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The health bars that a visit to a room should cost a player: at 1, a player can expect to die once.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct DifficultyTarget(f64);

// It is never NaN.
impl Eq for DifficultyTarget {}

impl DifficultyTarget {
    /// The most health bars that a target may be.
    pub const MAX: f64 = 10.0;

    /// Fails unless `health_bars` is from 0 to [`MAX`](DifficultyTarget::MAX).
    pub fn new(health_bars: f64) -> Result<DifficultyTarget, Error> {
        if (0.0..=DifficultyTarget::MAX).contains(&health_bars) {
            // Minus zero is in the range, and would be written with its sign.
            return Ok(DifficultyTarget(health_bars.abs()));
        }
        Err(Error::damaged(format!(
            "a target is from 0 to {} health bars, such as 0.35 for 35%, and cannot be {health_bars:?}",
            DifficultyTarget::MAX
        )))
    }

    /// The nearest that is a whole number of hundredths.
    pub fn rounded(health_bars: f64) -> DifficultyTarget {
        let hundredths = (health_bars * 100.0).round().clamp(0.0, DifficultyTarget::MAX * 100.0) as u16;
        DifficultyTarget(f64::from(hundredths) / 100.0)
    }

    /// From 0 to [`MAX`](DifficultyTarget::MAX).
    pub fn health_bars(self) -> f64 {
        self.0
    }
}

impl FromStr for DifficultyTarget {
    type Err = Error;

    fn from_str(text: &str) -> Result<DifficultyTarget, Error> {
        let not_a_number = |_| Error::damaged(format!("a target is a number such as 0.35, not {text:?}"));
        DifficultyTarget::new(text.trim().parse().map_err(not_a_number)?)
    }
}

impl fmt::Display for DifficultyTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
