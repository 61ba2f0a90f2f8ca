//! What letting go of the button comes to, for each tool.

use formats::{Map, Pos, Tile};

use super::area::Area;
use super::draft::Draft;
use super::keys::Keys;
use super::objects::Intent;
use super::outcome::Outcome;
use super::rooms::part::Part;
use super::rooms::remark::{Concern, Remark};
use super::rooms::space::Plan;
use super::selection::Selection;
use super::tools::{EscapingFill, Gesture, Tool, Toolbox, floor_fill_area};

const WAND_ADVICE: &str = "This moved tiles alone. With Edit rooms, a room's corridors follow it";

/// `toolbox` is as it is now. The picker changes it, and so does placing an object that another should follow.
pub(super) fn outcome_of(
    gesture: Gesture,
    selection: &Selection,
    plan: Plan<'_>,
    toolbox: &mut Toolbox,
) -> Outcome {
    let label = gesture.label();
    if let Some(drag) = gesture.on_objects {
        if let Some(id) = drag.selected.first().filter(|_| matches!(drag.intent, Intent::Place(_))) {
            toolbox.hand.move_on(id.clone(), plan.map.details());
        }
        return Outcome::EditObjects { label, draft: gesture.draft, selects: drag.selected };
    }
    if let Some(attempt) = gesture.attempt {
        return Outcome::EditRooms { attempt, takes_selection: gesture.on_rooms.is_some() };
    }
    if let Some(drag) = gesture.on_rooms {
        return Outcome::SelectPart(drag.part);
    }
    if gesture.toolbox.tool.selects() {
        return of_selecting(gesture, selection, plan);
    }
    if gesture.toolbox.tool == Tool::Picker {
        toolbox.pick(plan.map, gesture.start, gesture.end);
        return Outcome::Nothing;
    }
    if gesture.is_floor_fill() {
        return floor_fill(plan.map, &gesture.mirror.points(gesture.end));
    }
    toolbox.art.end_stroke();
    Outcome::Stroke { label, draft: gesture.draft, end: gesture.end }
}

fn of_selecting(gesture: Gesture, selection: &Selection, plan: Plan<'_>) -> Outcome {
    let (tool, is_click) = (gesture.toolbox.tool, gesture.start == gesture.end);
    let began_on_selection = gesture.carried.is_some();
    if let Some(lifted) = gesture.carried.filter(|_| !is_click) {
        let moves_a_door = selection.tiles.positions().any(|pos| plan.map.tile(pos) == Tile::Door);
        let advice = (moves_a_door && tool == Tool::Wand).then(|| Remark::new(Concern::Aside, WAND_ADVICE));
        return Outcome::PutDown { verb: "Move", lifted, may_grow: gesture.toolbox.grows_map, advice };
    }
    let is_select_click = tool == Tool::Select && is_click;
    if is_select_click && gesture.keys == Keys::default() && !selection.has_loose_tiles() {
        return Outcome::SelectPart(Part::at(plan, gesture.end));
    }
    let picked = gesture.footprint.within(plan.map.bounds());
    let tiles = match gesture.keys {
        Keys { control: true, .. } => selection.tiles.without(&picked),
        Keys { shift: true, .. } => selection.tiles.union(&picked),
        _ if is_select_click || began_on_selection => Area::default(),
        _ => picked,
    };
    Outcome::Select(Selection::of_tiles(&tiles, plan.map))
}

/// Turns the void at `starts` into floor, unless that would escape to the margin.
pub(super) fn floor_fill(map: &Map, starts: &[Pos]) -> Outcome {
    match EscapingFill::find(map, starts) {
        Some(escape) => Outcome::AskAbout(escape),
        None => floor_fill_behind(map, starts, &Area::default()),
    }
}

pub(super) fn floor_fill_behind(map: &Map, starts: &[Pos], walls: &Area) -> Outcome {
    let mut draft = Draft::of(map);
    draft.fill(walls, Tile::Wall);
    for &start in starts {
        draft.fill(&floor_fill_area(&draft.map, start), Tile::Floor);
    }
    Outcome::Edit { label: "Floor fill".to_owned(), draft }
}
