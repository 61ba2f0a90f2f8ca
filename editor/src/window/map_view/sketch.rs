//! The overlays for the part of the map in view, prepared on a thread of their own so that a frame costs
//! the same on any map.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use authoring::editing::Worker;
use authoring::render::{heat, room_tint};
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use formats::{EnemyKind, Pos, Rect};
use glam::Vec2;
use level::grid::middle_of;
use level::layout::RoomId;
use player::canvas::{Camera, color32};

use super::{CHANGED, CLOSED, OPENED};
use crate::window::actions::Overlay;
use crate::window::analysis::Analysis;
use crate::window::settings::Settings;

/// How many of the rooms in view get labels, enemies, links and wake circles.
const MAX_ROOMS: usize = 100;
/// Far out, a room narrower than this in the wash gets none of them.
const MIN_ROOM_PIXELS: i32 = 4;
const MAX_ENEMIES: usize = 600;
const MAX_LINES: usize = 500;
/// A pixel of the wash covers at least this many points of the screen.
const WASH_POINTS: f32 = 2.0;

#[derive(Clone)]
struct Brief {
    analysis: Arc<Analysis>,
    area: Rect,
    tiles_per_pixel: i32,
    overlays: BTreeSet<Overlay>,
    seed: u64,
}

pub(super) struct Sketch {
    pub(super) analysis: Arc<Analysis>,
    pub(super) area: Rect,
    /// Colours laid over the tiles of `area`.
    pub(super) wash: TextureHandle,
    /// The largest first, each with the tile for its label.
    pub(super) rooms: Vec<(RoomId, Pos)>,
    pub(super) enemies: Vec<(EnemyKind, Pos)>,
    /// From rooms to their doors.
    pub(super) links: Vec<[Vec2; 2]>,
    pub(super) way_to_boss: Vec<[Vec2; 2]>,
}

pub(in crate::window) struct Sketcher {
    ctx: egui::Context,
    worker: Worker<Sketch>,
    asked: Option<Brief>,
    latest: Option<Sketch>,
}

impl Sketcher {
    pub(in crate::window) fn new(ctx: &egui::Context) -> Sketcher {
        let worker = Worker::new(Duration::ZERO, crate::window::waker(ctx));
        Sketcher { ctx: ctx.clone(), worker, asked: None, latest: None }
    }

    pub(in crate::window) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(super) fn latest(&self) -> Option<&Sketch> {
        self.latest.as_ref()
    }

    pub(super) fn follow(
        &mut self,
        analysis: &Arc<Analysis>,
        camera: &Camera,
        settings: &Settings,
        seed: u64,
    ) {
        let bounds = analysis.level.map.bounds();
        let visible = camera.shifted(analysis.origin).visible();
        let tiles_per_pixel = ((WASH_POINTS / camera.zoom).ceil() as u32).next_power_of_two() as i32;
        // Some to spare, so that panning seldom shows an edge.
        let area = visible.grown(visible.height() / 4 + 4).intersection(bounds);
        let is_current = self.asked.as_ref().is_some_and(|asked| {
            Arc::ptr_eq(&asked.analysis, analysis)
                && (asked.tiles_per_pixel, &asked.overlays, asked.seed)
                    == (tiles_per_pixel, &settings.overlays, seed)
                && asked.area.union(visible.intersection(bounds)) == asked.area
                && asked.area.width() <= 2 * area.width()
        });
        if !is_current && !area.is_empty() {
            let brief = Brief {
                analysis: analysis.clone(),
                area,
                tiles_per_pixel,
                overlays: settings.overlays.clone(),
                seed,
            };
            let (ctx, old) = (self.ctx.clone(), self.asked.replace(brief.clone()));
            self.worker.request(move || {
                drop(old);
                brief.sketch(&ctx)
            });
        }
        if let Some(old) = self.worker.take().and_then(|sketch| self.latest.replace(sketch)) {
            rayon::spawn(move || drop(old.analysis));
        }
    }
}

impl Brief {
    fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    fn sketch(self, ctx: &egui::Context) -> Sketch {
        let level = &self.analysis.level;
        let rooms = self.prominent_rooms();
        let has_enemies =
            self.shows(Overlay::Enemies) && level.mode.needs().chambers && self.tiles_per_pixel == 1;
        let enemies =
            rooms.iter().filter(|_| has_enemies).flat_map(|&room| self.analysis.first_wave(room, self.seed));
        let wash = self.wash();
        let [width, height] = wash.resolution().map(|pixels| pixels as i32 * self.tiles_per_pixel);
        Sketch {
            area: Rect::new(self.area.min, width, height),
            wash: ctx.load_texture("overlays", wash, TextureOptions::NEAREST),
            enemies: enemies.filter(|&(_, tile)| self.area.contains(tile)).take(MAX_ENEMIES).collect(),
            rooms: rooms.iter().map(|&room| (room, level.layout.central_tile(room))).collect(),
            links: if self.shows(Overlay::Graph) { self.links(&rooms) } else { Vec::new() },
            way_to_boss: self.way_to_boss().unwrap_or_default(),
            analysis: self.analysis.clone(),
        }
    }

    /// The rooms that are large or near the middle of the view, largest first.
    fn prominent_rooms(&self) -> Vec<RoomId> {
        let (layout, middle) =
            (&self.analysis.level.layout, (middle_of(self.area.min) + middle_of(self.area.max)) / 2.0);
        let least_area =
            if self.tiles_per_pixel > 2 { (MIN_ROOM_PIXELS * self.tiles_per_pixel).pow(2) as u32 } else { 0 };
        let in_view = layout.rooms().filter(|(_, room)| {
            room.area() >= least_area && !room.bounds().intersection(self.area).is_empty()
        });
        let mut rooms: Vec<_> = in_view
            .map(|(id, room)| (room.middle().distance_squared(middle) / room.area() as f32, id))
            .collect();
        if rooms.len() > MAX_ROOMS {
            rooms.select_nth_unstable_by(MAX_ROOMS, |a, b| a.0.total_cmp(&b.0));
        }
        let mut rooms: Vec<_> = rooms.into_iter().take(MAX_ROOMS).map(|(_, id)| id).collect();
        rooms.sort_by_key(|&id| (std::cmp::Reverse(layout.room(id).area()), id));
        rooms
    }

    fn wash(&self) -> ColorImage {
        let (layout, area, step) = (&self.analysis.level.layout, self.area, self.tiles_per_pixel);
        let pixels = |tiles: i32| (tiles as usize).div_ceil(step as usize);
        let mut image =
            ColorImage::filled([pixels(area.width()), pixels(area.height())], Color32::TRANSPARENT);
        let walks = self.analysis.walks.as_ref().filter(|_| self.shows(Overlay::Distance));
        for (column, x) in (area.min.x..area.max.x).step_by(step as usize).enumerate() {
            let line = Rect::new(Pos::new(x, area.min.y), 1, area.height());
            for (strip, room) in layout.floor_strips(line).filter(|_| self.shows(Overlay::Rooms)) {
                let tint = color32(room_tint(layout.room(room).kind()));
                let is_cut_off = !layout.is_reachable(room);
                for row in pixels(strip.min.y - area.min.y)..pixels(strip.max.y - area.min.y) {
                    // Stripes mark a room that cannot be reached.
                    let is_stripe = is_cut_off && (x / step + area.min.y / step + row as i32) % 4 < 2;
                    image[(column, row)] =
                        if is_stripe { Color32::from_black_alpha(110) } else { tint.gamma_multiply(0.2) };
                }
            }
            for (row, y) in (area.min.y..area.max.y).step_by(step as usize).enumerate() {
                if let Some((steps, farthest)) =
                    walks.and_then(|walks| Some((walks.get(Pos::new(x, y))?, walks.farthest())))
                {
                    let strength = if steps % 20 == 0 { 0.45 } else { 0.7 };
                    image[(column, row)] =
                        color32(heat(steps as f32 / farthest.max(1) as f32)).gamma_multiply(strength);
                }
            }
        }
        self.wash_changes(&mut image);
        image
    }

    /// Dims the map, and lights up what differs from the version it is compared with.
    fn wash_changes(&self, image: &mut ColorImage) {
        let Some(diff) = &self.analysis.diff else { return };
        let [width, height] = image.resolution();
        *image = ColorImage::filled([width, height], Color32::from_black_alpha(110));
        for run in diff.patch.runs() {
            let color = match (run.before().is_walkable(), run.after().is_walkable()) {
                (false, true) => OPENED.gamma_multiply(0.75),
                (true, false) => CLOSED.gamma_multiply(0.75),
                _ => CHANGED.gamma_multiply(0.3),
            };
            for tile in run.area().intersection(self.area).positions() {
                let [x, y] = [tile.x - self.area.min.x, tile.y - self.area.min.y]
                    .map(|tiles| (tiles / self.tiles_per_pixel) as usize);
                image[(x, y)] = color;
            }
        }
    }

    fn links(&self, rooms: &[RoomId]) -> Vec<[Vec2; 2]> {
        let layout = &self.analysis.level.layout;
        let shown: BTreeSet<_> = rooms.iter().collect();
        let doors = layout
            .doors()
            .filter(|door| door.rooms().len() > 1 && door.rooms().iter().any(|room| shown.contains(room)));
        let links = doors.flat_map(|door| {
            let middle = (middle_of(door.bounds().min) + middle_of(door.bounds().max) - 1.0) / 2.0;
            door.rooms().iter().map(move |&room| [middle_of(layout.central_tile(room)), middle])
        });
        links.take(MAX_LINES).collect()
    }

    fn way_to_boss(&self) -> Option<Vec<[Vec2; 2]>> {
        let walks = self.analysis.walks.as_ref().filter(|_| self.shows(Overlay::Graph))?;
        let tiles: Vec<Pos> = walks.walk_from(self.analysis.level.layout.boss()?.1).collect();
        let in_area = tiles.iter().filter(|&&tile| self.area.contains(tile)).count();
        let stride = 2 * in_area.div_ceil(2 * MAX_LINES).max(self.tiles_per_pixel as usize);
        let stretches =
            (0..tiles.len()).step_by(stride).map(|at| [tiles[at], tiles[(at + stride).min(tiles.len() - 1)]]);
        let mut lines: Vec<[Pos; 2]> = stretches.filter(|&[from, _]| self.area.contains(from)).collect();
        lines.dedup_by(|next, kept| {
            let (a, b) = (kept[1] - kept[0], next[1] - next[0]);
            let continues = kept[1] == next[0] && a.x * b.y == a.y * b.x;
            kept[1] = if continues { next[1] } else { kept[1] };
            continues
        });
        Some(lines.into_iter().take(MAX_LINES).map(|ends| ends.map(middle_of)).collect())
    }
}
