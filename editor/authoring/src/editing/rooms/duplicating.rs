//! Copying a room.

use formats::{Pos, Tile};

use super::cutout::{Cutout, put_down};
use super::edit::{Attempt, Refusal, RoomEdit};
use super::fitting::{grown_for, is_off, no_space};
use super::geometry::times;
use super::space::{Plan, Space, has_walkable, is_marker};
use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// The space between a room and its copy: the least, which fits a corridor, and the most.
const GAPS_TO_A_COPY: std::ops::Range<i32> = 5..80;

/// Copies the room at `tile` to an offset, or with none to the nearest free place beside it. The copy has no doors.
pub(super) fn duplicate(plan: Plan, tile: Pos, offset: Option<Pos>, may_grow: bool) -> Attempt {
    let gone = || Refusal::new("There is no room here", Area::default());
    let room = Space::at(plan.map, tile).ok_or_else(gone)?;
    let Cutout { inside, mut piece, corner, .. } = Cutout::of(plan, &room).ok_or_else(gone)?;
    let size = inside.bounds().max - inside.bounds().min;
    let beside = GAPS_TO_A_COPY.flat_map(|gap| {
        let steps = [Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(0, -1)];
        steps.map(|step| times(step, gap + if step.y == 0 { size.x } else { size.y }))
    });
    let obstruction = |by: Pos, clearance: i32| {
        let whole = inside.shifted(by).grown(clearance);
        let strip = whole.strips().iter().find(|&&strip| has_walkable(plan.map, strip));
        let tile = strip.and_then(|strip| strip.positions().find(|&pos| plan.map.tile(pos).is_walkable()));
        tile.or_else(|| Some(plan.objects_on(&whole).next()?.1.at))
    };
    let is_free =
        |by: &Pos| (may_grow || !is_off(plan.map, &inside.shifted(*by))) && obstruction(*by, 3).is_none();
    let nowhere = || Refusal::new("There is no space near it for a copy", Area::default());
    let by = offset.or_else(|| beside.into_iter().find(is_free)).ok_or_else(nowhere)?;
    let (map, shift) = grown_for(plan.map, inside.bounds().shifted(by), may_grow);
    let placed = inside.shifted(by + shift);
    if obstruction(by, 1).is_some() || is_off(&map, &placed) {
        return Err(no_space(plan.map, obstruction(by, 1), &inside.shifted(by)));
    }

    for pos in piece.bounds().positions() {
        if is_marker(piece.tile(pos)) {
            piece.set(pos, Tile::Floor);
        }
    }
    piece.details_mut().notes.clear();
    for name in piece.details_mut().rooms.values_mut().filter_map(|room| room.name.as_mut()) {
        name.push_str(" copy");
    }
    let mut draft = Draft::of(&map);
    put_down(&mut draft, &piece, corner + by + shift, &placed)?;
    Ok(RoomEdit {
        footprint: placed.grown(1),
        selects: Some(room.central_tile() + by + shift),
        asides: vec!["The copy has no way in yet: Shift+drag from it to another room".to_owned()],
        ..RoomEdit::new(format!("Duplicate {}", room.noun(plan.map)), &map, Draft::moved(draft.map, shift))
    })
}
