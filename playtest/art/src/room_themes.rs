//! Which room's theme draws each tile.

use std::collections::BTreeMap;

use formats::{Map, Pos, Rect, Tile};
use level::grid::{Connectivity, Mask, Regions};
use level::kit::TileArt;
use level::layout::MARGIN;

/// How far from a room's floor the middle of a thick pillar or door may be, and still go with the room.
const REACH: i32 = 4;
/// South comes first, because that is where the face of a wall is seen from.
const WAYS_TO_LOOK: [(i32, i32); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// Themes are given by their places in the kit. It finds the rooms itself, and only if one has a theme, so that a
/// stroke is drawn truly before it has been analysed.
#[derive(Default)]
pub struct RoomThemes(Option<ThemedRooms>);

struct ThemedRooms {
    floor: Regions,
    /// By region of floor.
    themes: BTreeMap<u32, Option<usize>>,
}

impl RoomThemes {
    pub fn of(map: &Map, art: &TileArt) -> RoomThemes {
        let anchors = || {
            map.details()
                .rooms
                .iter()
                .map(|(&at, room)| (at, room.theme.as_ref().and_then(|name| art.theme_index(name))))
        };
        if anchors().all(|(_, theme)| theme.is_none()) {
            return RoomThemes(None);
        }
        let floor = Mask::of(map, |tile| tile == Tile::Floor).within(map.bounds().grown(-MARGIN));
        let floor = Regions::of(&floor, Connectivity::Sides);
        // In reverse, because the first entry of a room is the one that counts.
        let themes = anchors().rev().filter_map(|(at, theme)| Some((floor.at(at)?, theme))).collect();
        RoomThemes(Some(ThemedRooms { floor, themes }))
    }

    /// How far off a tile can be whose change makes another look different.
    pub fn reach(&self) -> i32 {
        if self.0.is_some() { REACH } else { 1 }
    }

    /// None where the default theme applies.
    #[inline]
    pub(crate) fn at(&self, map: &Map, pos: Pos) -> Option<usize> {
        let ThemedRooms { floor, themes } = self.0.as_ref()?;
        let nearest_within = |reach: i32| {
            let ring = |far: i32| WAYS_TO_LOOK.map(|(x, y)| pos + Pos::new(x * far, y * far));
            (1..=reach)
                .flat_map(ring)
                .filter(|&near| map.tile(near) == Tile::Floor)
                .find_map(|near| floor.at(near))
        };
        let room = match map.tile(pos) {
            Tile::Void => None,
            Tile::Floor => floor.at(pos),
            Tile::Wall => nearest_within(1),
            _ => nearest_within(REACH),
        };
        *themes.get(&room?)?
    }

    /// Whether the two give the same floor in and near `area` the same themes.
    pub fn agrees_with(&self, other: &RoomThemes, area: Rect) -> bool {
        self.strips(area.grown(REACH)).eq(other.strips(area.grown(REACH)))
    }

    fn strips(&self, area: Rect) -> impl Iterator<Item = (Rect, usize)> {
        self.0.iter().flat_map(move |rooms| {
            rooms.floor.strips(area).filter_map(|(strip, room)| Some((strip, (*rooms.themes.get(&room)?)?)))
        })
    }
}
