//! Choosing what plays a room's part: one of the prefabs, or an outline of the right size.

use level::layout::{RoomKind, TILES_PER_ENEMY};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::mission::Part;
use super::outline::{RoomOutline, RoomShape};
use super::placement::Placement;
use super::plan::{BOSS_AREA, ENEMIES, START_AREA};
use super::prefab::Prefab;
use super::request::DungeonStyle;
use super::room::Form;

/// How many prefabs are tried for a room before it is dug instead.
const PREFABS_TRIED: usize = 3;

/// What is wanted of a room.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub(super) part: Part,
    pub(super) doors: usize,
    /// From 0 at the start to 1 at the boss.
    pub(super) progress: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Actor {
    Dug { shape: RoomShape, area: f32 },
    Prefab(usize),
}

pub(super) struct Casting<'a> {
    pub(super) prefabs: &'a [Prefab],
    pub(super) rooms: usize,
    pub(super) style: DungeonStyle,
    pub(super) starts_in_caves: bool,
    pub(super) squeeze: f32,
    /// The most floor that a dug room may have.
    pub(super) largest: f32,
}

impl Casting<'_> {
    /// The best first. The last is dug, and so suits any doors.
    pub(super) fn actors(&self, role: Role, placed: &Placement, rng: &mut ChaCha8Rng) -> Vec<Actor> {
        let share = match role.part {
            Part::DeadEnd => rng.random_range(0.1..0.6),
            Part::Detour => rng.random_range(0.5..0.9),
            Part::Start | Part::Trunk | Part::Boss => 1.0,
        };
        let enemies = ENEMIES.0 + (ENEMIES.1 - ENEMIES.0) * role.progress * share * self.squeeze;
        let (kind, area) = match role.part {
            Part::Start => (RoomKind::Start, START_AREA),
            Part::Boss => (RoomKind::Boss, BOSS_AREA * (0.1 + 0.9 * self.squeeze)),
            Part::Trunk | Part::Detour | Part::DeadEnd => {
                (RoomKind::Chamber, enemies * TILES_PER_ENEMY as f32)
            }
        };
        let is_cave = match self.style {
            DungeonStyle::Halls => false,
            DungeonStyle::Caves => true,
            DungeonStyle::Mix => (role.progress <= 0.5) == self.starts_in_caves,
        };
        let shape = if is_cave { RoomShape::Cave } else { RoomShape::any_hall(rng) };
        let prefabs = self.ranked_prefabs(role, kind, enemies, placed, rng);
        prefabs
            .into_iter()
            .take(PREFABS_TRIED)
            .map(Actor::Prefab)
            .chain([Actor::Dug { shape, area: area.min(self.largest) }])
            .collect()
    }

    /// Those that are used least, fight about as hard as is wanted and waste the fewest doors come first.
    fn ranked_prefabs(
        &self,
        role: Role,
        kind: RoomKind,
        enemies: f32,
        placed: &Placement,
        rng: &mut ChaCha8Rng,
    ) -> Vec<usize> {
        if self.prefabs.is_empty() {
            return Vec::new();
        }
        let mut uses = vec![0; self.prefabs.len()];
        for room in &placed.rooms {
            if let Form::Prefab(index, _) = room.form {
                uses[index] += 1;
            }
        }
        let of_kind = || self.prefabs.iter().enumerate().filter(|(_, prefab)| prefab.kind == kind);
        // A few prefabs must not make every room alike.
        let most_uses = (self.rooms * 2 / 3).div_ceil(of_kind().count().max(1));
        let fitting =
            of_kind().filter(|&(index, prefab)| prefab.sides >= role.doors && uses[index] < most_uses);
        let mut ranked: Vec<(f32, usize)> = fitting
            .map(|(index, prefab)| {
                let mismatch = (prefab.enemies as f32 - enemies).abs() + (prefab.sides - role.doors) as f32;
                // Enough chance that a quiet room, which fits no fight well, has its turn too.
                (uses[index] as f32 * 4.0 + mismatch * rng.random::<f32>(), index)
            })
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    /// One of the ways in which it could stand.
    pub(super) fn form(&self, actor: Actor, rng: &mut ChaCha8Rng) -> Form {
        match actor {
            Actor::Dug { shape, area } => Form::Dug(RoomOutline::sized(shape, area, rng)),
            Actor::Prefab(index) => {
                let stance =
                    self.prefabs[index].stances.choose(rng).expect("a prefab stands as it was drawn");
                Form::Prefab(index, stance.clone())
            }
        }
    }
}
