//! The analysis of a map, drawn on its picture.

use art::{Sprite, rgb};
use formats::Rect;
use level::Level;
use level::grid::{Distances, middle_of};
use level::layout::{Layout, RoomKind};
use sim::combat::wave;

use super::{Picture, heat, room_tint};
use crate::validation::{Problem, Severity};
use crate::words::counted;

/// A checkerboard has millions of rooms, whose labels nobody could read.
const MAX_LABELS: usize = 2000;
const MAX_ENEMIES: usize = 20_000;
/// A label in a room narrower than this many pixels would cover its neighbours.
const MIN_LABELLED_WIDTH: u32 = 28;

impl Picture {
    /// Lines between the tiles.
    pub fn show_grid(&mut self) {
        let scale = self.scale();
        let on_line = |x: u32, y: u32| x.is_multiple_of(scale) || y.is_multiple_of(scale);
        self.shade(self.area(), rgb(0xffffff), |x, y| if on_line(x, y) { 0.14 } else { 0.0 });
    }

    /// Walking distance from the spawn, from dark to bright.
    pub fn show_distance(&mut self, layout: &Layout) {
        let distances = from_spawn(layout);
        for pos in layout.reachable().positions() {
            if let Some(steps) = distances.get(pos) {
                self.tint(Rect::new(pos, 1, 1), heat(steps as f32 / distances.farthest().max(1) as f32), 0.6);
            }
        }
    }

    /// Each room tinted by its kind, and labelled.
    pub fn show_rooms(&mut self, layout: &Layout) {
        for (strip, room) in layout.floor_strips(self.area()) {
            self.tint(strip, room_tint(layout.room(room).kind()), 0.3);
        }
        let scale = self.scale();
        let wide =
            layout.rooms().filter(|(_, room)| room.bounds().width() as u32 * scale >= MIN_LABELLED_WIDTH);
        for (id, room) in wide.take(MAX_LABELS) {
            let title = match (layout.name(id), room.kind()) {
                (Some(name), _) => format!("{id} {name:.40}"),
                (None, RoomKind::Passage) => id.to_string(),
                (None, kind) => format!("{id} {}", kind.name()),
            };
            let text = match layout.enemies(id) {
                0 => title,
                enemies => format!("{title}\n{}", counted(enemies as usize, "enemy")),
            };
            // The spawn and the boss tend to be in the very middle.
            let lift = if matches!(room.kind(), RoomKind::Start | RoomKind::Boss) { 2.0 } else { 0.0 };
            self.label(room.middle() - glam::Vec2::Y * lift, &text);
        }
    }

    /// The first wave of each room, where it will stand in a game with this seed.
    pub fn show_enemies(&mut self, level: &Level, seed: u64) {
        let placements = level.layout.rooms().flat_map(|(room, _)| wave(level, room, seed, 0));
        for placement in placements.take(MAX_ENEMIES) {
            self.sprite(middle_of(placement.tile), Sprite::of_enemy(placement.species));
        }
    }

    /// Stripes on the tiles of errors and warnings, with the rule's name above the first.
    pub fn show_problems(&mut self, problems: &[Problem]) {
        for problem in problems.iter().filter(|problem| problem.severity != Severity::Note) {
            let color = rgb(if problem.severity == Severity::Error { 0xff4fd8 } else { 0xffe860 });
            for &pos in &problem.tiles {
                self.hatch(Rect::new(pos, 1, 1), color);
            }
            if let Some(&first) = problem.tiles.first() {
                let lift = 0.5 + (8.0 / self.scale() as f32).max(0.8);
                self.label(middle_of(first) - glam::Vec2::Y * lift, problem.rule.name);
            }
        }
    }

    /// The shortest way from the spawn to the boss.
    pub fn show_path(&mut self, layout: &Layout) {
        let Some((_, boss)) = layout.boss() else { return };
        let (distances, scale) = (from_spawn(layout), self.scale());
        let in_dot = |pixel: u32| (scale / 4..scale - scale / 4).contains(&(pixel % scale));
        for pos in distances.walk_from(boss).skip(1).filter(|&pos| Some(pos) != layout.spawn()) {
            self.shade(
                Rect::new(pos, 1, 1),
                rgb(0xffffff),
                |x, y| if in_dot(x) && in_dot(y) { 0.9 } else { 0.0 },
            );
        }
    }
}

fn from_spawn(layout: &Layout) -> Distances {
    let reachable = layout.reachable();
    Distances::from(reachable.bounds(), layout.spawn(), |pos| reachable.contains(pos))
}
