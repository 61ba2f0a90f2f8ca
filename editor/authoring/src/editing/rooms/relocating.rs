//! Moving, turning and resizing a room.

use formats::{Map, Pos, Rect, Tile, Transform};
use level::things::Kinds;

use super::cutout::{Cutout, put_down};
use super::digging::{self, face_as_before};
use super::edit::{Attempt, Refusal, RoomEdit};
use super::fitting::{Obstructions, grown_for, is_off, no_space};
use super::geometry::middle;
use super::link::{End, Link, Reluctance};
use super::reshape::Reshape;
use super::space::{MAX_DOORS, MAX_ROOM_TILES, Plan, Space};
use super::vacating;
use crate::editing::area::Area;
use crate::editing::art::carrying;
use crate::editing::draft::Draft;
use crate::editing::objects::changes;

/// A room that is dropped on another settles this far off at most, and one that is turned, this far.
const MAX_SETTLING: i32 = 3;
const MAX_SETTLING_TURNED: i32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// To where it fits, near this offset.
    Move(Pos),
    /// By exactly this offset.
    Nudge(Pos),
    Turn(Transform),
    Resize {
        side: Pos,
        by: Pos,
    },
}

/// Changes the room at `tile`, and digs its links again.
pub(super) fn relocate(plan: Plan, tile: Pos, change: Change, may_grow: bool) -> Attempt {
    let gone = || Refusal::new("There is no room here", Area::default());
    let frame = Space::at(plan.map, tile).ok_or_else(gone)?.floor.bounds();
    let wanted = match change {
        Change::Move(by) | Change::Nudge(by) => frame.shifted(by),
        Change::Turn(turn) => turn.rect(frame).shifted(middle(frame) - middle(turn.rect(frame))),
        Change::Resize { side, by } => {
            let moving =
                |sign: i32| Pos::new(by.x * i32::from(side.x == sign), by.y * i32::from(side.y == sign));
            Rect { min: frame.min + moving(-1), max: frame.max + moving(1) }
        }
    };
    if matches!(change, Change::Resize { .. })
        && wanted.width() as usize * wanted.height() as usize > MAX_ROOM_TILES
    {
        return Err(Refusal::new("That is too large for a room", Area::default()));
    }
    let (map, shift) = grown_for(plan.map, wanted, may_grow);
    let plan = Plan { map: &map, ..plan };
    let room = Space::at(&map, tile + shift).ok_or_else(gone)?;
    let cutout = Cutout::of(plan, &room).ok_or_else(gone)?;
    if cutout.links.len() > MAX_DOORS {
        return Err(Refusal::new(format!("This room has more than {MAX_DOORS} ways out"), Area::default()));
    }
    let mut edit = put_elsewhere(plan, &room, cutout, change)
        .map_err(|refusal| Refusal { footprint: refusal.footprint.shifted(-shift), ..refusal })?;
    edit.draft = Draft::moved(edit.draft.map, shift);
    Ok(edit)
}

fn put_elsewhere(plan: Plan, room: &Space, cutout: Cutout, change: Change) -> Attempt {
    let (kinds, mut links) = (plan.kinds, cutout.links.clone());
    let mut draft = Draft::of(plan.map);
    let carried: Vec<_> = cutout.piece.details().placed().map(|(id, _)| id).collect();
    draft.map.details_mut().take_placed(|id, _| carried.contains(&id));
    let mut lifted = vacating::lift(&mut draft, &links, &cutout.inside);
    for link in &mut links {
        lifted = lifted.union(&vacating::shorten_branch(&mut draft, plan, &mut link.ends[1]));
    }
    let left_behind = cutout.inside.grown(1).filtered(|pos| draft.tile(pos) == Tile::Void);
    carrying::clear(&mut draft.map, &left_behind.union(&cutout.inside));

    let (reshape, displaced) = first_that_fits(Plan { map: &draft.map, kinds }, &cutout, &links, change)?;
    let inside = reshape.area(&cutout.inside);
    lifted = lifted.union(&vacating::lift(&mut draft, &displaced, &Area::default()));
    let (piece, corner) = reshape
        .piece(&cutout.piece, cutout.corner, kinds)
        .ok_or_else(|| Refusal::new("That is too large for a room", Area::default()))?;
    let lost_cover =
        cutout.piece.details().objects.keys().filter(|id| !piece.details().objects.contains_key(*id));
    let lost_cover = lost_cover.cloned().collect();
    put_down(&mut draft, &piece, corner, &inside)?;
    changes::delete(draft.map.details_mut(), &lost_cover, kinds);
    links.iter_mut().for_each(|link| carry_door(&mut link.ends[0], &reshape, kinds, &draft.map, &inside));
    links.extend(displaced);

    let mut laid = digging::lay_all(&draft, kinds, &links);
    vacating::clear_stale_art(plan.map, &mut laid.draft.map, &lifted.union(&laid.dug), &inside.grown(1));
    let failure = |link: &Link| {
        let [from, to] = link.ends.each_ref().map(|end| end.room(&laid.draft.map));
        let [from, to] =
            [from, to].map(|room| room.map_or("a room".to_owned(), |it| it.phrase(&laid.draft.map)));
        format!("No corridor fits between {from} and {to}")
    };
    let verb = match change {
        Change::Move(_) | Change::Nudge(_) => "Move",
        Change::Turn(turn) if turn.direction(Pos::new(1, 0)).x == 0 => "Rotate",
        Change::Turn(_) => "Flip",
        Change::Resize { .. } => "Resize",
    };
    let floor = reshape.area(&room.floor);
    Ok(RoomEdit {
        failures: laid.lost.iter().map(failure).collect(),
        footprint: inside.grown(1),
        selects: floor.nearest(middle(floor.bounds())),
        lifted,
        moved: Some((cutout.inside, reshape)),
        ..RoomEdit::new(format!("{verb} {}", room.noun(plan.map)), plan.map, laid.draft)
    })
}

/// What a room could become, the best first.
fn shapes<'a>(
    cutout: &'a Cutout,
    change: Change,
    kinds: &'a Kinds,
) -> Box<dyn Iterator<Item = Reshape> + 'a> {
    let settling = |transform: Transform, reach: i32| {
        let mut offsets: Vec<Pos> = Rect::new(Pos::ZERO, 1, 1).grown(reach).positions().collect();
        offsets.sort_by_key(|by| by.x * by.x + by.y * by.y);
        Box::new(offsets.into_iter().map(move |by| Reshape::Rigid(transform.then(Transform::shift(by)))))
    };
    match change {
        Change::Move(by) => settling(Transform::shift(by), MAX_SETTLING),
        Change::Nudge(by) => settling(Transform::shift(by), 0),
        Change::Turn(turn) => {
            let frame = cutout.inside.bounds();
            let back = Transform::shift(middle(frame) - middle(turn.rect(frame)));
            settling(turn.then(back), MAX_SETTLING_TURNED)
        }
        Change::Resize { side, by } => {
            let doors = cutout.links.iter().fold(Area::default(), |all, link| all.union(&link.ends[0].door));
            // A side that meets something stops there.
            let steps = by.x.abs().max(by.y.abs()).max(1);
            Box::new((1..=steps).rev().map(move |step| {
                let by = Pos::new(by.x * step / steps, by.y * step / steps);
                Reshape::stretch(&cutout.piece, cutout.corner, &doors, kinds, side, by)
            }))
        }
    }
}

fn first_that_fits(
    plan: Plan,
    cutout: &Cutout,
    own_links: &[Link],
    change: Change,
) -> Result<(Reshape, Vec<Link>), Refusal> {
    let mut obstructions = Obstructions::on(plan, own_links);
    let mut first_refusal = None;
    for reshape in shapes(cutout, change, plan.kinds) {
        let inside = reshape.area(&cutout.inside);
        let obstruction = match is_off(plan.map, &inside) {
            true => None,
            false => match obstructions.under(&inside) {
                Ok(displaced) => return Ok((reshape, displaced)),
                Err(obstruction) => Some(obstruction),
            },
        };
        first_refusal.get_or_insert((obstruction, inside));
    }
    let (obstruction, inside) = first_refusal.unwrap_or_default();
    Err(no_space(plan.map, obstruction, &inside))
}

/// Takes the end of a link along with its room, which now has this inside.
fn carry_door(end: &mut End, reshape: &Reshape, kinds: &Kinds, map: &Map, inside: &Area) {
    let was_outward = end.outward;
    if let Reshape::Rigid(transform) = reshape {
        end.outward = transform.direction(end.outward);
    }
    (end.door, end.aim, end.reluctance) =
        (reshape.area(&end.door), reshape.pos(end.aim), Reluctance::CARRIED);
    end.threshold = reshape.area(&end.threshold);
    if end.threshold.is_empty() {
        let floor = inside.filtered(|pos| map.tile(pos) == Tile::Floor);
        end.threshold = floor.nearest(end.aim).into_iter().collect();
    }
    if end.door.is_empty() {
        end.door = [end.aim].into_iter().collect();
    }
    for (_, object) in &mut end.objects {
        object.at = reshape.pos(object.at);
        face_as_before(object, kinds, was_outward, end.outward);
    }
}
