//! How the drawing tools are set while they paint art, and the painting itself.

use art::scatter;
use formats::{ArtGrid, ArtLayer, Map, Pos, Rect, Transform};

use super::layer_edit;
use super::pattern::Pattern;
use crate::editing::area::Area;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtBrush {
    /// Whether the drawing tools paint art rather than tiles.
    pub is_on: bool,
    /// The name of the layer that was last chosen, which this map may not have.
    pub layer: Option<String>,
    pub pattern: Option<Pattern>,
    /// Whether each cell gets any one of the pattern's tiles.
    pub is_random: bool,
    /// Rises with each stroke, so that painting a place again gives other variants.
    strokes: i32,
}

impl ArtBrush {
    /// The layer that it paints: the chosen one, or else the highest that can be painted.
    pub fn layer_in(&self, map: &Map) -> Option<usize> {
        let layers = map.layers();
        let chosen = layers.iter().position(|layer| Some(&layer.name) == self.layer.as_ref());
        let is_open = |layer: &ArtLayer| !layer.is_locked && !layer.is_hidden;
        chosen.or_else(|| layers.iter().rposition(is_open)).or(layers.len().checked_sub(1))
    }

    /// Why it cannot change this map, in words.
    pub fn hindrance(&self, map: &Map) -> Option<String> {
        let layer = &map.layers()[self.layer_in(map)?];
        let states = [(layer.is_locked, "locked"), (layer.is_hidden, "hidden")];
        states.iter().find(|state| state.0).map(|(_, state)| format!("{} is {state}", layer.name))
    }

    /// The size of the block that one dab lays, if that is more than one tile.
    pub fn block_size(&self) -> Option<Pos> {
        Some(self.pattern.as_ref()?.size()).filter(|&size| !self.is_random && size != Pos::new(1, 1))
    }

    pub(in crate::editing) fn end_stroke(&mut self) {
        self.strokes = self.strokes.wrapping_add(1);
    }

    /// Takes up the art in `area`: of its own layer, or else of the highest that shows any there.
    pub(in crate::editing) fn pick(&mut self, map: &Map, area: Rect) {
        let own_first = self.layer_in(map).map(|index| &map.layers()[index]).into_iter();
        let mut layers = own_first.chain(map.layers().iter().rev()).filter(|layer| !layer.is_hidden);
        if let Some(pattern) = layers.find_map(|layer| Pattern::cut_from(&layer.cells, area)) {
            self.pattern = Some(pattern);
        }
    }

    fn cells_in<'a>(&self, map: &'a mut Map) -> Option<&'a mut ArtGrid> {
        let index = self.layer_in(map).filter(|_| self.hindrance(map).is_none())?;
        Some(&mut map.layers_mut()[index].cells)
    }

    pub(in crate::editing) fn erase(&self, map: &mut Map, area: &Area) {
        if let Some(cells) = self.cells_in(map) {
            area.strips().iter().for_each(|&strip| cells.clear(strip));
        }
    }

    /// Paints `area` with the pattern repeated from `corner`, as seen through `mirror`. A map with no layers
    /// gets its first.
    pub(in crate::editing) fn paint(&self, map: &mut Map, area: &Area, corner: Pos, mirror: Transform) {
        let area = area.within(map.bounds());
        let Some(pattern) = self.pattern.as_ref().filter(|_| !area.is_empty()) else { return };
        if map.layers().is_empty() {
            map.layers_mut().push(layer_edit::new_layer(&[]));
        }
        let Some(cells) = self.cells_in(map) else { return };
        let variants: Vec<_> =
            pattern.cells().tiles().filter(|_| self.is_random).map(|(_, tile)| tile).collect();
        let salt = Pos::new(0, scatter(Pos::new(self.strokes, 1)) as i32);
        let tile_at = |pos: Pos| {
            let original = mirror.pos(pos);
            let tile = match variants.len() {
                0 => pattern.tile_at(original - corner)?,
                count => variants[scatter(original + salt) as usize % count],
            };
            Some(if mirror == Transform::IDENTITY {
                tile
            } else {
                tile.with_flips(tile.flips().then(mirror))
            })
        };
        area.strips().iter().for_each(|&strip| cells.paint(strip, tile_at));
    }
}
