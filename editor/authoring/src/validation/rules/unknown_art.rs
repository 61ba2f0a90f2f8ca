//! Art or a room names a tileset or a theme that the kit lacks.

use level::kit::quoted;
use level::spelling::meant;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unknown-art",
    severity: Severity::Warning,
    applies: |_| true,
    summary: "Art or a room names a tileset or a theme that the kit lacks.",
    explanation: "\
A cell of an art layer names its tileset, and a room may name a theme. If the map's kit has no such tileset, the
cell is drawn as a placeholder; with no such theme, the room is drawn like any other. Play is the same either way,
and the names are kept when the map is saved. No image is read, so a missing one is not found here.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let art = subject.level.kit.tile_art();
    let help = |name: &str, known: Vec<&str>, section: &str| match meant(name, known) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("add it to the kit's `{section}`, or check which kit the map names"),
    };
    let layers = subject.map.layers().iter();
    let used =
        layers.flat_map(|layer| layer.cells.tilesets().into_iter().map(move |(name, at)| (layer, name, at)));
    let unknown = used.filter(|(_, name, _)| art.tileset_index(name).is_none());
    let mut findings = Finding::each(unknown, |(layer, name, at)| {
        let (layer, place) = (quoted(&layer.name), subject.place(at));
        let known = art.tilesets().iter().map(|tileset| tileset.name.as_str()).collect();
        Finding::new(format!(
            "the art layer {layer} uses the tileset {} at {place}, which the kit lacks",
            quoted(name)
        ))
        .at([at])
        .help(help(name, known, "tilesets"))
    });
    let themed =
        subject.map.details().rooms.iter().filter_map(|(&at, room)| Some((at, room.theme.as_ref()?)));
    let in_rooms = themed.filter_map(|(at, theme)| Some((subject.layout.room_at(at)?, theme)));
    findings.extend(Finding::each(
        in_rooms.filter(|(_, theme)| art.theme_index(theme).is_none()),
        |(room, theme)| {
            let known = art.themes().iter().map(|theme| theme.name.as_str()).collect();
            let predicate = format!("has the theme {}, which the kit lacks", quoted(theme));
            subject.about(room, &predicate).help(help(theme, known, "themes"))
        },
    ));
    findings
}
