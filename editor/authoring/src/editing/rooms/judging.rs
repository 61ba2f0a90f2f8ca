//! What an edit does that the designer may not have meant, found by comparing the map before and after it.

use formats::{Map, Object, Patch, Pos, Run, Tile};
use level::layout::TILES_PER_ENEMY;
use level::things::Kinds;

use super::comparison::Comparison;
use super::edit::{NewCorridor, RoomEdit};
use super::remark::{Concern, Offer, Remark};
use super::space::{Plan, Space};
use crate::editing::draft::Draft;
use crate::editing::objects::changes::Ids;
use crate::naming::noun;
use crate::words::counted;

/// The behaviours that decide where players can go, whose loss is always worth a word.
const VITAL: [&str; 8] = ["key", "lock", "gate", "one-way", "switch", "lever", "teleporter", "exit"];
const MAX_NAMED: usize = 3;

pub(in crate::editing) fn remarks_on(edit: &RoomEdit, kinds: &Kinds) -> Vec<Remark> {
    let (before, after) = (Plan { map: &edit.before, kinds }, Plan { map: &edit.draft.map, kinds });
    let comparison = Comparison::of(edit, before, after);
    let mut remarks: Vec<Remark> =
        edit.failures.iter().map(|failure| Remark::new(Concern::CutConnection, failure)).collect();
    remarks.extend(comparison.cut_off());
    remarks.extend(comparison.way_round(edit.new_corridor.as_ref()));
    remarks.extend(comparison.barrier_met());
    remarks.extend(losses(edit, before, after));
    remarks.extend(edit.new_corridor.as_ref().and_then(|corridor| new_enemies(after, corridor)));
    remarks.extend(doors_across(edit, before, after));
    remarks.extend(edit.asides.iter().map(|aside| Remark::new(Concern::Aside, aside)));
    remarks
}

/// On a problem's fix that has connected two parts of the map, and has not grown it.
pub(in crate::editing) fn remarks_on_connection(before: &Map, after: &Map, kinds: &Kinds) -> Vec<Remark> {
    remarks_on(&RoomEdit::new("", before, Draft::of(after)), kinds)
}

/// The markers and objects that go. Those of a deleted room are named only if they are vital.
fn losses(edit: &RoomEdit, before: Plan, after: Plan) -> Option<Remark> {
    let was_lifted = |tile| edit.lifted.positions().any(|at| before.map.tile(at) == tile);
    let is_deletion = edit.moved.is_none();
    let markers = [Tile::Spawn, Tile::Boss].into_iter().filter(|&it| is_deletion && was_lifted(it));
    let mut names: Vec<String> = markers.map(|tile| format!("the {}", tile.name())).collect();
    let (old, new) = (&before.map.details().objects, &after.map.details().objects);
    let lost: Ids = old.keys().filter(|id| !new.contains_key(*id)).cloned().collect();
    let with_walls = edit.lifted.grown(1);
    let is_worth_a_word = |object: &&Object| {
        before.behaves_as(object).is_some_and(|behaviour| VITAL.contains(&behaviour))
            || !(before.kinds.is_ground_cover(object) || is_deletion && with_walls.contains(object.at))
    };
    names
        .extend(lost.iter().map(|id| &old[id]).filter(is_worth_a_word).map(|it| format!("the {}", noun(it))));
    if names.len() > MAX_NAMED {
        let more = names.drain(MAX_NAMED - 1..).count();
        names.push(counted(more, "more object"));
    }
    let last = names.pop()?;
    let list = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
    Some(Remark::new(Concern::Loss, format!("This removes {list}")))
}

/// A corridor that has grown is parted by doors, which would otherwise seem to come from nowhere.
fn doors_across(edit: &RoomEdit, before: Plan, after: Plan) -> Option<Remark> {
    edit.moved.as_ref()?;
    let gain = |run: Run| {
        run.area().height() * (i32::from(run.after() == Tile::Door) - i32::from(run.before() == Tile::Door))
    };
    let has_more = Patch::between(before.map, after.map, Pos::ZERO).runs().map(gain).sum::<i32>() > 0;
    let text = "A corridor has grown, and has doors across it so that the game takes it for no chamber";
    has_more.then(|| Remark::new(Concern::Aside, text))
}

fn new_enemies(plan: Plan, corridor: &NewCorridor) -> Option<Remark> {
    let is_unasked = |space: &Space| {
        let has_placed_enemies =
            plan.objects_on(&space.floor).any(|(_, it)| plan.behaves_as(it) == Some("enemy"));
        space.floor.count() >= TILES_PER_ENEMY as usize
            && space.details(plan.map).is_none_or(|(_, details)| details.encounter.is_none())
            && space.is_narrow(plan.map, corridor.width)
            && !has_placed_enemies
    };
    let chamber = Space::all_in(plan.map, &corridor.tiles).into_iter().find(is_unasked)?;
    let enemies = counted(chamber.floor.count() / TILES_PER_ENEMY as usize, "enemy");
    let offer = Offer::KeepEmpty { corridor: chamber.any_tile(), width: corridor.width };
    let text = format!("A corridor this long is a chamber, and gets {enemies}");
    Some(Remark { offer: Some(offer), ..Remark::new(Concern::NewEnemies, text) })
}
