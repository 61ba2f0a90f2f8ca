//! A piece of map in hand: copied, being moved, or a stamp. It is a small map whose void is see-through.

use formats::{Details, Format, LoadOptions, Map, Pos, Rect, SaveOptions, Tile, Transform};

use super::anchors;
use super::area::Area;
use super::art::carrying;
use super::draft::Draft;

/// The tiles of `area`, with the art and objects on them and the details of the rooms that lie wholly inside it.
pub(super) fn cut_out(map: &Map, area: &Area) -> Option<Map> {
    let bounds = area.bounds();
    let mut piece = Draft::moved(map.reframed(bounds).ok()?, -bounds.min);
    let outside = Area::from(bounds).without(area);
    piece.fill(&outside, Tile::Void);
    carrying::trim(&mut piece.map, &outside.shifted(-bounds.min));
    *piece.map.details_mut() = placed_in(map, area).transformed(Transform::shift(-bounds.min));
    piece.map.set_file_origin(None);
    Some(piece.map)
}

/// What stands in `area`, and the details of the rooms that lie wholly inside it.
pub(super) fn placed_in(map: &Map, area: &Area) -> Details {
    let mut inside = map.details().clone().take_placed(|_, at| area.contains(at));
    inside.rooms.retain(|&at, _| anchors::find_in_room(map, at, |pos| !area.contains(pos)).is_none());
    inside
}

/// Puts the piece down with its top left tile at `corner`.
pub(super) fn lay(draft: &mut Draft, piece: &Map, corner: Pos) {
    for x in 0..piece.width() {
        let mut top = corner + Pos::new(x, 0);
        for run in piece.column(x).chunk_by(|a, b| a == b) {
            if run[0] != Tile::Void {
                draft.fill_rect(Rect::new(top, 1, run.len() as i32), run[0]);
            }
            top.y += run.len() as i32;
        }
    }
    let (bounds, corner) = (draft.map.bounds(), corner + draft.shift);
    draft.map.lay_art(piece, corner);
    let mut moved = piece.details().clone().transformed(Transform::shift(corner));
    let laid = moved.take_placed(|_, at| bounds.contains(at));
    if laid.placed().next().is_some() {
        let details = draft.map.details_mut();
        details.take_placed(|_, at| piece.tile(at - corner) == Tile::Floor);
        details.add_placed(laid);
    }
}

/// The piece for the clipboard: a RON map, so it can be pasted into a file or a message too.
/// It fails only if pasting has taken a layer past the limit on its tilesets.
pub fn to_text(piece: &Map) -> Result<String, formats::Error> {
    let bytes = formats::encode(piece, Format::Ron, &SaveOptions::default())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Reads a RON map, or rows of tiles with or without the quotes that they have in one.
pub fn from_text(text: &str) -> Result<Map, formats::Error> {
    if text.contains('(') {
        return Ok(formats::decode(text.as_bytes(), Format::Ron, &LoadOptions::default())?.into_map());
    }
    Map::from_rows(
        text.trim_start_matches('\u{feff}').lines().map(|row| row.split('"').nth(1).unwrap_or(row)),
    )
}
