//! One game number as a panel shows it, and what can be wrong with a value for it.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub struct GameNumber {
    /// As in an override: `player.health`.
    pub name: String,
    pub help: &'static str,
    pub allowed: RangeInclusive<f64>,
    pub is_whole: bool,
    /// What it is with the kit alone.
    pub default: f64,
    /// What it is with the overrides that have been applied.
    pub value: f64,
}

/// Why an override was not taken.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    #[error("there is no rule {name:?}; did you mean `{nearest}`?")]
    Unknown { name: String, nearest: String },
    #[error("`{name}` is {value}, but must be from {low} to {high}")]
    OutOfRange { name: String, value: f64, low: f32, high: f32 },
    #[error("`{name}` is {value}, but must be a whole number")]
    NotWhole { name: String, value: f64 },
}

impl GameNumber {
    pub(super) fn new(
        name: String,
        help: &'static str,
        allowed: RangeInclusive<f32>,
        is_whole: bool,
        value: f32,
    ) -> GameNumber {
        let (allowed, value) = (widened(*allowed.start())..=widened(*allowed.end()), widened(value));
        GameNumber { name, help, allowed, is_whole, default: value, value }
    }
}

/// By its digits, so that 6.8 is not shown as 6.800000190734863.
fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

pub(super) fn check(
    name: &str,
    value: f64,
    allowed: RangeInclusive<f32>,
    is_whole: bool,
) -> Result<(), RuleError> {
    let name = name.to_owned();
    if !allowed.contains(&(value as f32)) {
        Err(RuleError::OutOfRange { name, value, low: *allowed.start(), high: *allowed.end() })
    } else if is_whole && value.fract() != 0.0 {
        Err(RuleError::NotWhole { name, value })
    } else {
        Ok(())
    }
}
