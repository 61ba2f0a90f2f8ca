//! The report's figures: the map with a drawing over it. Its picture is stored once and reused.

use art::{Art, TileStyle, overview};
use authoring::contest::Contest;
use authoring::drawing::Drawing;
use authoring::drawing::colors::heat;
use authoring::overlays::key_graph::KeyGraph;
use authoring::overlays::{self, Extent, Medium};
use authoring::render::{Picture, paint};
use authoring::study::{Cohort, Study};
use formats::{Pos, Rect};
use image::ImageResult;
use level::align::content_bounds;
use maud::{Markup, html};
use sim::recording::Note;
use sim::trial::PlayStats;

use super::svg::{self, SvgPainter, css};

const MAX_LABELS: usize = 80;
const PICTURE_PIXELS: u32 = 2000;
/// A larger map is shown with several tiles to a pixel.
const MAX_TILES_WITH_ART: u32 = 1024;
/// The most that the page gives a figure, in points.
const FIGURE_SIZE: [f32; 2] = [1105.0, 806.0];

pub(super) struct Chart<'a> {
    study: &'a Study,
    extent: Extent,
    painter: SvgPainter<'a>,
    picture: Markup,
    picture_id: String,
}

impl<'a> Chart<'a> {
    pub(super) fn new(study: &'a Study, index: usize, art: &'a Art) -> anyhow::Result<Chart<'a>> {
        let map = &study.level.map;
        let drawn = content_bounds(map).grown(2);
        let tiles_per_pixel = (drawn.width().max(drawn.height()) as u32).div_ceil(MAX_TILES_WITH_ART);
        let whole = |tiles: i32| (tiles as u32).next_multiple_of(tiles_per_pixel) as i32;
        let area = Rect::new(drawn.min, whole(drawn.width()), whole(drawn.height()));
        let picture = if tiles_per_pixel == 1 {
            let scale = Picture::scale_to_fit(area, PICTURE_PIXELS, art);
            let (mut picture, mut objects) =
                (Picture::new(map, area, art, TileStyle::Art, scale)?, Drawing::default());
            let extent = Extent { area, points_per_tile: scale as f32, medium: Medium::Picture };
            overlays::objects::draw(&study.level, None, extent, &mut objects);
            paint(&mut picture, &objects);
            picture.into_image()
        } else {
            overview(map, area, tiles_per_pixel, TileStyle::Art)
        };
        let points_per_tile =
            (FIGURE_SIZE[0] / area.width() as f32).min(FIGURE_SIZE[1] / area.height() as f32);
        Ok(Chart {
            study,
            extent: Extent { area, points_per_tile, medium: Medium::Picture },
            painter: SvgPainter { art, points_per_tile },
            picture: svg::image(&picture, area, true)?,
            picture_id: format!("picture-{index}"),
        })
    }

    /// The other figures need this one on the page, because it holds the picture.
    pub(super) fn rooms(&self, notes: &[Note], contest: Option<&Contest>) -> ImageResult<Markup> {
        let mut drawing = overlays::study::rooms(self.study, notes, self.extent.area);
        if let Some(contest) = contest {
            drawing.labels.clear();
            overlays::contest::draw(contest, Pos::ZERO, self.extent, &mut drawing);
        }
        let picture = html! { defs { g id=(self.picture_id) { (self.picture) } } };
        Ok(html! {
            figure.wide {
                (self.over_the_map("The rooms and their difficulty", picture, &drawing)?)
                @if self.study.has_fights() { figcaption { (scale("0", "1 or more")) } }
                @if contest.is_some() { figcaption { "Each label stands in a spawn area. Blue ground is hardly used." } }
            }
        })
    }

    /// When each room first opens, on the map and as a graph. None for a map that has no barriers.
    pub(super) fn progression(&self) -> ImageResult<Option<Markup>> {
        let level = &self.study.level;
        let found = level.layout.things().has_barriers().then(|| level.puzzle().progression(&level.layout));
        let Some(progression) = found.flatten() else { return Ok(None) };
        let (rooms, mut drawing) = (self.study.notable_rooms(MAX_LABELS).0, Drawing::default());
        overlays::progression::add(&progression, &level.layout, &rooms, self.extent, &mut drawing);
        let KeyGraph { drawing: graph, size, .. } = KeyGraph::of(level, &progression);
        let painter = SvgPainter { points_per_tile: 1.0, ..self.painter };
        Ok(Some(html! {
            figure.wide { (self.over_the_map("When each room first opens", html! {}, &drawing)?) }
            figure.wide {
                svg.chart viewBox={ "0 0 " (size.x) " " (size.y) } style={ "max-width:" (size.x) "px" }
                    role="img" aria-label="The graph of keys and locks" { (painter.paint(&graph)?) }
            }
        }))
    }

    pub(super) fn heatmaps(&self, cohorts: &[&Cohort]) -> ImageResult<Markup> {
        let tallies: Vec<_> = cohorts.iter().map(|cohort| &cohort.tally).collect();
        let of =
            |measure: fn(PlayStats) -> f64| overlays::study::heatmaps(&tallies, measure, self.extent.area);
        let mut kinds = vec![("time spent", of(PlayStats::seconds))];
        if self.study.has_fights() {
            let mut drawings = of(PlayStats::damage);
            for (tally, drawing) in tallies.iter().zip(&mut drawings) {
                overlays::study::deaths(tally, self.extent, drawing);
            }
            kinds.push(("damage taken, and deaths ×", drawings));
        } else if tallies.iter().any(|tally| tally.stats.deaths > 0) {
            kinds.push(("deaths", of(|stats| stats.deaths as f64)));
        }
        Ok(html! {
            .heatmaps {
                @for (index, cohort) in cohorts.iter().enumerate() {
                    @for (title, drawings) in &kinds {
                        figure {
                            figcaption { strong class=(cohort.name) { (cohort.name) } " " (title) }
                            (self.over_the_map(title, html! {}, &drawings[index])?)
                        }
                    }
                }
            }
            p.aside { (scale("little", "much")) " in a mean run. Maps of one kind share their scale." }
        })
    }

    fn over_the_map(&self, title: &str, definitions: Markup, drawing: &Drawing) -> ImageResult<Markup> {
        let area = self.extent.area;
        let view = format!("{} {} {} {}", area.min.x, area.min.y, area.width(), area.height());
        Ok(html! {
            svg.chart viewBox=(view) role="img" aria-label=(title) {
                (definitions)
                use href={ "#" (self.picture_id) } {}
                (self.painter.paint(drawing)?)
            }
        })
    }
}

pub(super) fn css_heat(share: f32) -> String {
    css(heat(share))
}

fn scale(low: &str, high: &str) -> Markup {
    let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(css_heat).join(",");
    html! { (low) span.scale style={ "background:linear-gradient(90deg," (stops) ")" } {} (high) }
}
