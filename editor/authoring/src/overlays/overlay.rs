//! What an overlay is, and what it is given to draw from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use formats::Pos;
use level::grid::middle_of;
use level::layout::{Layout, RoomId};
use level::things::ThingFlags;

use super::extent::{Extent, Medium};
use crate::analysis::{Analysis, Extras};
use crate::balancing::Balance;
use crate::difficulty::{ContestRuns, Difficulties};
use crate::drawing::Drawing;
use crate::people::HumanFigures;

/// Far out in the window, a room narrower than this in the wash gets no label or other mark.
const MIN_ROOM_PIXELS: i32 = 4;

pub struct Overlay {
    /// In settings and on the command line. It never changes.
    pub name: &'static str,
    /// Its help for `render --overlay`, if it can be asked for there.
    pub in_pictures: Option<&'static str>,
    pub in_window: Option<WindowSwitch>,
    pub(super) needs: Extras,
    pub(super) draw: fn(&OverlayInput, &mut Drawing),
}

/// The action that shows and hides an overlay.
pub struct WindowSwitch {
    /// The action's name in the settings file.
    pub action: &'static str,
    pub label: &'static str,
    /// Its default shortcuts, with spaces between them.
    pub keys: &'static str,
    pub hint: &'static str,
    /// An SVG file's text.
    pub icon: &'static str,
    pub is_on_at_first: bool,
}

pub struct OverlayInput<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) extent: Extent,
    /// The rooms that are marked, largest first, each with the tile for its label.
    pub(super) rooms: Vec<(RoomId, Pos)>,
    pub difficulties: Option<&'a Difficulties>,
    /// What balancing would make of the rooms.
    pub proposal: Option<&'a Balance>,
    pub contest: Option<&'a ContestRuns>,
    pub people: Option<&'a HumanFigures>,
    pub chosen_problem: Option<usize>,
    pub inspected_room: Option<RoomId>,
    pub selected_objects: Option<&'a BTreeSet<String>>,
    /// Those of a session whose own entities are being shown, in place of those that a game would start with.
    pub flags: Option<ThingFlags>,
}

impl<'a> OverlayInput<'a> {
    pub fn new(analysis: &'a Analysis, extent: Extent) -> OverlayInput<'a> {
        OverlayInput {
            analysis,
            extent,
            rooms: prominent_rooms(&analysis.level.layout, extent),
            difficulties: None,
            proposal: None,
            contest: None,
            people: None,
            chosen_problem: None,
            inspected_room: None,
            selected_objects: None,
            flags: None,
        }
    }

    pub(super) fn layout(&self) -> &'a Layout {
        &self.analysis.level.layout
    }

    /// Whether chambers wake and hold enemies in the map's mode.
    pub(super) fn has_fights(&self) -> bool {
        self.analysis.level.mode.needs().chambers
    }
}

/// A checkerboard has millions of rooms, so only those that are large or near the middle are marked.
fn prominent_rooms(layout: &Layout, extent: Extent) -> Vec<(RoomId, Pos)> {
    let (area, most) = (extent.area, extent.limit(100, 2000));
    let is_far_out = extent.medium == Medium::Window && extent.tiles_per_pixel() > 2;
    let least_area = if is_far_out { (MIN_ROOM_PIXELS * extent.tiles_per_pixel()).pow(2) as u32 } else { 0 };
    let middle = (middle_of(area.min) + middle_of(area.max)) / 2.0;
    let in_view = layout
        .rooms()
        .filter(|(_, room)| room.area() >= least_area && !room.bounds().intersection(area).is_empty());
    let mut rooms: Vec<_> =
        in_view.map(|(id, room)| (room.middle().distance_squared(middle) / room.area() as f32, id)).collect();
    if rooms.len() > most {
        rooms.select_nth_unstable_by(most, |a, b| a.0.total_cmp(&b.0));
        rooms.truncate(most);
    }
    rooms.sort_by_key(|&(_, id)| (Reverse(layout.room(id).area()), id));
    rooms.into_iter().map(|(_, id)| (id, layout.central_tile(id))).collect()
}
