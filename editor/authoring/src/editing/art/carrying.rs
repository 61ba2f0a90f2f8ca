//! Art in a piece of map that is copied, moved or stamped. A locked layer is copied, but never changed.

use formats::Map;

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
