//! Declaring a group of numbers once, with the range that each may take.

use std::ops::RangeInclusive;

/// A rule's storage: `f32`, or `u32` for a count.
pub(crate) trait Number {
    fn get(&self) -> f32;
    fn set(&mut self, value: f32);
    fn is_whole(&self) -> bool;
}

impl Number for f32 {
    fn get(&self) -> f32 {
        *self
    }

    fn set(&mut self, value: f32) {
        *self = value;
    }

    fn is_whole(&self) -> bool {
        false
    }
}

impl Number for u32 {
    fn get(&self) -> f32 {
        *self as f32
    }

    fn set(&mut self, value: f32) {
        *self = value as u32;
    }

    fn is_whole(&self) -> bool {
        true
    }
}

/// One rule, lent out for reading or setting.
pub(crate) struct RuleSlot<'a> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) allowed: RangeInclusive<f32>,
    pub(crate) number: &'a mut dyn Number,
}

/// Declares a struct of rules and its `slots`.
macro_rules! section {
    ($section:ident { $($name:ident: $type:ty = $low:literal..=$high:literal, $help:literal;)* }) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $section {
            $(pub $name: $type),*
        }

        impl $section {
            pub(crate) fn slots(&mut self) -> Vec<$crate::rules::section::RuleSlot<'_>> {
                vec![$($crate::rules::section::RuleSlot {
                    name: stringify!($name),
                    help: $help,
                    allowed: $low as f32..=$high as f32,
                    number: &mut self.$name,
                }),*]
            }
        }
    };
}
pub(crate) use section;
