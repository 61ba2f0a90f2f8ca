//! The three kinds of player that bots imitate.

use std::fmt;
use std::ops::RangeInclusive;

use level::ModeKind;

use crate::time::{Tick, seconds};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = unknown_persona)]
pub enum Persona {
    Rusher,
    #[default]
    Explorer,
    Novice,
}

/// A reaction and an aim that take the place of a persona's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reflexes {
    /// From one look at the world to the next.
    pub reaction: Tick,
    /// The most that its aim is off.
    pub aim_error_degrees: u32,
}

impl Reflexes {
    pub const REACTIONS: RangeInclusive<Tick> = 3..=60;
    pub const AIM_ERRORS: RangeInclusive<u32> = 0..=60;
}

impl fmt::Display for Reflexes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "reaction {:.2} s, aim error {}°", seconds(self.reaction), self.aim_error_degrees)
    }
}

/// How well a persona plays.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// Ticks from one look at the world to the next. A shot is dodged from the second look that shows it.
    pub(super) reaction: Tick,
    /// The chance, at each look, that it sees a given shot.
    pub(super) attention: f64,
    /// The most that its aim is off, in radians.
    pub(super) aim_error: f32,
    /// The share of a target's movement that it allows for.
    pub(super) foresight: f32,
    /// Tiles that it likes to keep from its target.
    pub(super) distance: f32,
    /// How much more it cares about not being hit than about where it wants to be.
    pub(super) caution: f32,
    /// The chance, at each look, that it slides out of a hit that it cannot walk out of.
    pub(super) slide_chance: f64,
    /// The chance, at each look, that it takes the best weapon rather than keeping the one in hand.
    pub(super) swap_chance: f64,
}

impl Skill {
    pub(super) fn with(self, Reflexes { reaction, aim_error_degrees }: Reflexes) -> Skill {
        let reaction = reaction.clamp(*Reflexes::REACTIONS.start(), *Reflexes::REACTIONS.end());
        Skill { reaction, aim_error: (aim_error_degrees as f32).to_radians(), ..self }
    }
}

fn unknown_persona(_: &str) -> String {
    "the personas are rusher, explorer and novice".to_owned()
}

impl Persona {
    pub const ALL: [Persona; 3] = [Persona::Rusher, Persona::Explorer, Persona::Novice];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A few words on how it plays.
    pub fn summary(self, mode: ModeKind) -> &'static str {
        let summaries = match mode {
            ModeKind::Dungeon | ModeKind::Endless => [
                "heads for the boss and fights up close",
                "clears every room and keeps its distance",
                "wanders, reacts late and aims badly",
            ],
            ModeKind::Arena => {
                ["hunts smaller players", "eats, and keeps away from bigger players", "sees danger late"]
            }
            ModeKind::Duel => [
                "goes for the nearest rival",
                "seeks out rivals that it has not met",
                "strolls, and meets rivals by chance",
            ],
        };
        summaries[self as usize]
    }

    pub(super) fn skill(self) -> Skill {
        match self {
            Persona::Rusher => Skill {
                reaction: 12,
                attention: 0.75,
                aim_error: 0.08,
                foresight: 1.0,
                distance: 2.2,
                caution: 1.5,
                slide_chance: 0.5,
                swap_chance: 1.0,
            },
            Persona::Explorer => Skill {
                reaction: 12,
                attention: 0.75,
                aim_error: 0.08,
                foresight: 1.0,
                distance: 4.2,
                caution: 3.0,
                slide_chance: 0.5,
                swap_chance: 1.0,
            },
            Persona::Novice => Skill {
                reaction: 22,
                attention: 0.6,
                aim_error: 0.3,
                foresight: 0.0,
                distance: 5.5,
                caution: 2.0,
                slide_chance: 0.15,
                swap_chance: 0.25,
            },
        }
    }
}
