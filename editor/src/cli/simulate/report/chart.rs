//! The map with things drawn over it, as SVG in tile coordinates. Its picture is stored once and reused.

use std::cmp::Reverse;

use art::{Art, Color, TileStyle, overview};
use authoring::render::{Picture, heat};
use formats::Pos;
use glam::Vec2;
use image::{ImageResult, RgbaImage};
use level::align::content_bounds;
use level::grid::{middle_of, tile_at};
use level::layout::{Layout, RoomId};
use maud::{Markup, html};
use sim::recording::Note;
use sim::trial::{PlayStats, Tally};

use super::layer::{Cells, data_url, see_through};
use crate::cli::simulate::study::{Cohort, Study};

const PICTURE_PIXELS: u32 = 2000;
const MAX_LABELS: usize = 80;
const MAX_MARKS: usize = 300;
const UNVISITED: Color = image::Rgba([0, 0, 0, 150]);

pub(super) struct Chart<'a> {
    study: &'a Study,
    cells: Cells,
    picture: String,
    picture_id: String,
    /// In tiles: the size of text and marks, which stay the same on screen whatever the map's size.
    unit: f32,
}

impl<'a> Chart<'a> {
    pub(super) fn new(study: &'a Study, index: usize, art: &Art) -> anyhow::Result<Chart<'a>> {
        let map = &study.level.map;
        let cells = Cells::covering(content_bounds(map).grown(2));
        let picture = match cells.tiles_per_pixel {
            1 => Picture::new(
                map,
                cells.area,
                art,
                TileStyle::Art,
                Picture::scale_to_fit(cells.area, PICTURE_PIXELS),
            )?
            .into_image(),
            step => overview(map, cells.area, step as u32, TileStyle::Art),
        };
        let unit = (cells.area.width() as f32 / 85.0).max(cells.area.height() as f32 / 62.0);
        Ok(Chart { study, cells, picture: data_url(&picture)?, picture_id: format!("picture-{index}"), unit })
    }

    /// Each room in the colour of its difficulty, with its name, and the notes by number. The other charts need this one on the page.
    pub(super) fn rooms(&self, notes: &[Note]) -> ImageResult<Markup> {
        let (study, layout) = (self.study, &self.study.level.layout);
        let tints = self.cells.paint(|tile| {
            match layout.room_at(tile).map(|room| study.difficulty(&study.total, room)) {
                Some(None) => UNVISITED,
                Some(Some(difficulty)) if difficulty > 0.0 => see_through(heat(difficulty), 0.55),
                _ => see_through(UNVISITED, 0.0),
            }
        });
        let marks = html! {
            defs { g id=(self.picture_id) { (self.image(&self.picture, "smooth")) } }
            @for room in study.notable_rooms(MAX_LABELS).0 {
                @let at = label_place(layout, room);
                text x=(at.x) y=(at.y) {
                    tspan x=(at.x) dy="-0.6em" { (room) " " (study.room_name(room)) }
                    tspan.value x=(at.x) dy="1.3em" {
                        @match study.difficulty(&study.total, room) {
                            None => "never visited",
                            Some(difficulty) if difficulty > 0.0 => (format!("{difficulty:.2}")),
                            Some(_) => {}
                        }
                    }
                }
            }
            @for stuck in study.total.stuck.iter().take(MAX_MARKS) {
                (self.badge(stuck.tile, "stuck", "!", &stuck.cause.to_string()))
            }
            @for (number, note) in (1..=MAX_MARKS).zip(notes) {
                (self.badge(tile_at(note.pos), "note", &number.to_string(), &note.text))
            }
        };
        Ok(html! {
            figure.wide {
                (self.over_the_map("The rooms and their difficulty", &tints, "crisp", marks)?)
                @if study.has_fights() { figcaption { (scale("0", "1 or more")) } }
            }
        })
    }

    pub(super) fn heatmaps(&self, cohorts: &[&Cohort]) -> ImageResult<Markup> {
        let tallies: Vec<_> = cohorts.iter().map(|cohort| &cohort.tally).collect();
        let mut kinds = vec![("time spent", self.cells.heatmaps(&tallies, PlayStats::seconds), false)];
        if self.study.has_fights() {
            kinds.push((
                "damage taken, and deaths ×",
                self.cells.heatmaps(&tallies, PlayStats::damage),
                true,
            ));
        } else if tallies.iter().any(|tally| tally.stats.deaths > 0) {
            kinds.push(("deaths", self.cells.heatmaps(&tallies, |stats| stats.deaths as f64), false));
        }
        Ok(html! {
            .heatmaps {
                @for (index, cohort) in cohorts.iter().enumerate() {
                    @for (title, images, marks_deaths) in &kinds {
                        figure {
                            figcaption { strong class=(cohort.name) { (cohort.name) } " " (title) }
                            @let marks = if *marks_deaths { self.deaths(&cohort.tally) } else { html! {} };
                            (self.over_the_map(title, &images[index], "smooth", marks)?)
                        }
                    }
                }
            }
            p.aside { (scale("little", "much")) " in a mean run. Maps of one kind share their scale." }
        })
    }

    /// A cross on each of the deadliest tiles.
    fn deaths(&self, tally: &Tally) -> Markup {
        let mut tiles: Vec<_> = tally.tiles.iter().filter(|(_, stats)| stats.deaths > 0).collect();
        tiles.sort_unstable_by_key(|&(&tile, stats)| (Reverse(stats.deaths), tile));
        let arm = self.unit * 0.45;
        let cross = |&(&tile, _): &(&Pos, &PlayStats)| {
            let (at, span) = (middle_of(tile) - arm, 2.0 * arm);
            format!("M{:.1} {:.1}l{span:.1} {span:.1}m0 -{span:.1}l-{span:.1} {span:.1}", at.x, at.y)
        };
        let crosses: String = tiles.iter().take(MAX_MARKS).map(cross).collect();
        html! { path.deaths.edge d=(crosses) {} path.deaths d=(crosses) {} }
    }

    fn badge(&self, tile: Pos, class: &str, sign: &str, tooltip: &str) -> Markup {
        let at = middle_of(tile);
        html! {
            g class={ "badge " (class) } {
                title { (tooltip) }
                circle cx=(at.x) cy=(at.y) r=(self.unit * 0.85) {}
                text x=(at.x) y=(at.y) { (sign) }
            }
        }
    }

    fn over_the_map(
        &self,
        title: &str,
        layer: &RgbaImage,
        class: &str,
        marks: Markup,
    ) -> ImageResult<Markup> {
        let area = self.cells.area;
        let view = format!("{} {} {} {}", area.min.x, area.min.y, area.width(), area.height());
        Ok(html! {
            svg.chart viewBox=(view) font-size=(self.unit) role="img" aria-label=(title) {
                use href={ "#" (self.picture_id) } {}
                (self.image(&data_url(layer)?, class))
                (marks)
            }
        })
    }

    fn image(&self, url: &str, class: &str) -> Markup {
        let area = self.cells.area;
        html! { image class=(class) x=(area.min.x) y=(area.min.y) width=(area.width()) height=(area.height()) href=(url) {} }
    }
}

/// The room's middle, even if a pillar stands there, unless the room bends right round it.
fn label_place(layout: &Layout, room: RoomId) -> Vec2 {
    let (middle, on_the_floor) = (layout.room(room).middle(), middle_of(layout.central_tile(room)));
    if middle.distance(on_the_floor) < 4.0 { middle } else { on_the_floor }
}

pub(super) fn css_heat(share: f32) -> String {
    let [red, green, blue, _] = heat(share).0;
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn scale(low: &str, high: &str) -> Markup {
    let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(css_heat).join(",");
    html! { (low) span.scale style={ "background:linear-gradient(90deg," (stops) ")" } {} (high) }
}
