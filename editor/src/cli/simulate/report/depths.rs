//! Endless mode depth by depth: the measured curve over its targets, and the figures.

use authoring::depths::Depth;
use authoring::study::Study;
use authoring::words::clock;
use maud::{Markup, html};

use super::plot::Plot;

pub(super) fn section(study: &Study) -> Markup {
    let lines: Vec<_> =
        study.cohorts.iter().map(|cohort| (cohort.name, study.depths(&cohort.tally))).collect();
    html! {
        @if study.depth > 1 {
            h3 { "Depth by depth" }
            p.aside { "The difficulty of the mean chamber. Upright bars are 95% intervals, and level ones targets." }
            (curve(study, &lines))
            @for (name, depths) in &lines { (table(name, depths)) }
        }
    }
}

fn curve(study: &Study, lines: &[(&str, Vec<Depth>)]) -> Markup {
    let all = || lines.iter().flat_map(|(_, depths)| depths);
    let heights =
        all().flat_map(|depth| depth.chambers.map(|chambers| chambers.mean).into_iter().chain(depth.target));
    let plot = Plot::new(study.depth as usize, heights);
    let x = |depth: &Depth| plot.x(depth.number as usize - 1);
    html! {
        (plot.framed("The difficulty of each depth", html! {
            @for depth in study.depths(&study.total) {
                (plot.number(depth.number as usize - 1, depth.number))
                @if let Some(target) = depth.target { (plot.target(depth.number as usize - 1, target)) }
            }
            @for (name, depths) in lines {
                @let measured: Vec<_> = depths.iter().filter_map(|depth| Some((x(depth), depth.chambers?))).collect();
                g class=(name) {
                    polyline points={ @for &(x, chambers) in &measured { (x) "," (plot.y(chambers.mean)) " " } } {}
                    @for &(x, chambers) in &measured {
                        @let [low, high] = chambers.interval();
                        line.interval x1=(x) x2=(x) y1=(plot.y(low)) y2=(plot.y(high)) {}
                        circle cx=(x) cy=(plot.y(chambers.mean)) r="3.5" { title { (name) ": " (chambers) } }
                    }
                }
            }
        }))
    }
}

fn table(name: &str, depths: &[Depth]) -> Markup {
    html! {
        .scrolls { table.narrow {
            thead {
                tr { th class={ "group " (name) } colspan="7" { (name) } }
                tr { @for title in ["depth", "cleared", "time", "deaths", "a chamber", "target", "the boss"] { th { (title) } } }
            }
            tbody {
                @for depth in depths {
                    tr {
                        th { (depth.number) }
                        td { (depth.cleared) "/" (depth.reached) }
                        td { (clock(depth.seconds)) }
                        td { (format!("{:.1}", depth.deaths)) }
                        td { @if let Some(chambers) = depth.chambers { (chambers) } }
                        td { @if let Some(target) = depth.target { (format!("{target:.2}")) } }
                        td { @if let Some(boss) = depth.boss { (boss) } }
                    }
                }
            }
        } }
    }
}
