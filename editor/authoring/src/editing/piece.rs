//! A piece of map in hand: copied, being moved, or a stamp. It is a small map whose void is see-through.

use formats::{Format, LoadOptions, Map, Pos, Rect, SaveOptions, Tile};

use super::draft::Draft;
use super::{Area, anchors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipHorizontally,
    FlipVertically,
    Clockwise,
    Anticlockwise,
}

/// The piece flipped or rotated, with its rooms' details.
pub fn turned(piece: &Map, turn: Turn) -> Map {
    let (right, bottom) = (piece.width() - 1, piece.height() - 1);
    let flip = |pos: Pos| match turn {
        Turn::FlipHorizontally => Pos::new(right - pos.x, pos.y),
        _ => Pos::new(pos.x, bottom - pos.y),
    };
    match turn {
        Turn::Clockwise => turned(&piece.transposed(), Turn::FlipHorizontally),
        Turn::Anticlockwise => turned(&piece.transposed(), Turn::FlipVertically),
        Turn::FlipHorizontally | Turn::FlipVertically => {
            let mut flipped = piece.clone();
            piece.bounds().positions().for_each(|pos| flipped.set(flip(pos), piece.tile(pos)));
            flipped.details_mut().rooms =
                piece.details().rooms.iter().map(|(&anchor, room)| (flip(anchor), room.clone())).collect();
            flipped
        }
    }
}

/// The tiles of `area`, with the details of the rooms that lie wholly inside it.
pub(super) fn cut_out(map: &Map, area: &Area) -> Option<Map> {
    let bounds = area.bounds();
    let mut piece = Draft { map: map.reframed(bounds).ok()?, shift: -bounds.min };
    piece.fill(&Area::from(bounds).without(area), Tile::Void);
    let whole_rooms = map.details().rooms.iter().filter(|&(&anchor, _)| {
        area.contains(anchor) && anchors::find_in_room(map, anchor, |pos| !area.contains(pos)).is_none()
    });
    *piece.map.details_mut() = Default::default();
    piece.map.details_mut().rooms =
        whole_rooms.map(|(&anchor, room)| (anchor - bounds.min, room.clone())).collect();
    Some(piece.map)
}

/// Puts the piece down with its top left tile at `corner`.
pub(super) fn lay(draft: &mut Draft, piece: &Map, corner: Pos) {
    let corner = corner + draft.shift;
    for x in 0..piece.width() {
        let mut top = corner + Pos::new(x, 0);
        for run in piece.column(x).chunk_by(|a, b| a == b) {
            if run[0] != Tile::Void {
                draft.map.fill(Rect::new(top, 1, run.len() as i32), run[0]);
            }
            top.y += run.len() as i32;
        }
    }
    if !piece.details().rooms.is_empty() {
        let bounds = draft.map.bounds();
        let rooms = &mut draft.map.details_mut().rooms;
        rooms.retain(|&anchor, _| piece.tile(anchor - corner) != Tile::Floor);
        let laid = piece.details().rooms.iter().map(|(&anchor, room)| (anchor + corner, room.clone()));
        rooms.extend(laid.filter(|&(anchor, _)| bounds.contains(anchor)));
    }
}

/// The piece for the clipboard: a RON map, so it can be pasted into a file or a message too.
pub fn to_text(piece: &Map) -> String {
    let bytes = formats::encode(piece, Format::Ron, &SaveOptions::default()).expect("RON holds any map");
    String::from_utf8_lossy(&bytes).into_owned()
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
