//! Art in a piece of map that is copied, moved or stamped. A locked layer is copied, but never changed.

use formats::{ArtLayer, Map, Pos};

use crate::editing::area::Area;

pub(in crate::editing) fn clear(map: &mut Map, area: &Area) {
    for layer in map.layers_mut().iter_mut().filter(|layer| !layer.is_locked) {
        area.strips().iter().for_each(|&strip| layer.cells.clear(strip));
    }
}

/// Leaves a piece with no art in `outside`, and with no layer that is empty or locked.
pub(in crate::editing) fn trim(piece: &mut Map, outside: &Area) {
    piece.layers_mut().iter_mut().for_each(|layer| layer.is_locked = false);
    clear(piece, outside);
    piece.layers_mut().retain(|layer| !layer.cells.is_empty());
}

/// Lays each of the piece's layers on the map's of that name, which is added if need be. Where the map can have
/// no more, it goes on the highest that is not locked.
pub(in crate::editing) fn lay(map: &mut Map, piece: &Map, corner: Pos) {
    let (bounds, layers) = (map.bounds(), map.layers_mut());
    for laid in piece.layers() {
        let index = layers.iter().position(|layer| layer.name == laid.name).or_else(|| {
            if layers.len() < ArtLayer::most_on(bounds) {
                layers.push(ArtLayer::new(&laid.name));
                layers.last_mut()?.is_hidden = laid.is_hidden;
            }
            layers.iter().rposition(|layer| !layer.is_locked)
        });
        if let Some(layer) = index.map(|index| &mut layers[index]).filter(|layer| !layer.is_locked) {
            layer.cells.overlay(&laid.cells, bounds.shifted(-corner), corner);
        }
    }
}
