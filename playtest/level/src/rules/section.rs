//! Declaring a group of numbers once, with the range that each may take.

use std::ops::RangeInclusive;

/// A rule's storage: `f32`, or `u32` for a count.
pub(crate) trait Number {
    fn get(&self) -> f64;
    /// Says whether the type can hold the value.
    fn set(&mut self, value: f64) -> bool;
}

impl Number for f32 {
    fn get(&self) -> f64 {
        f64::from(*self)
    }

    fn set(&mut self, value: f64) -> bool {
        *self = value as f32;
        true
    }
}

impl Number for u32 {
    fn get(&self) -> f64 {
        f64::from(*self)
    }

    fn set(&mut self, value: f64) -> bool {
        let is_whole = value.fract() == 0.0;
        if is_whole {
            *self = value as u32;
        }
        is_whole
    }
}

/// One rule, lent out for reading or setting.
pub(crate) struct RuleSlot<'a> {
    pub(crate) name: &'static str,
    pub(crate) allowed: RangeInclusive<f32>,
    pub(crate) number: &'a mut dyn Number,
}

/// Declares a struct of rules and its `slots`.
macro_rules! section {
    ($section:ident { $($name:ident: $type:ty = $low:literal..=$high:literal),* $(,)? }) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $section {
            $(pub $name: $type),*
        }

        impl $section {
            pub(crate) fn slots(&mut self) -> Vec<$crate::rules::section::RuleSlot<'_>> {
                vec![$($crate::rules::section::RuleSlot {
                    name: stringify!($name),
                    allowed: $low as f32..=$high as f32,
                    number: &mut self.$name,
                }),*]
            }
        }
    };
}
pub(crate) use section;
