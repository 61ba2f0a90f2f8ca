//! A room on its way to a place, whether it is dug to an outline or was drawn by someone.

use std::sync::Arc;

use formats::{Pos, Rect};

use super::link::RoomLink;
use super::outline::{RoomOutline, RoomShape};
use super::prefab::Stance;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Dug(RoomOutline),
    /// With its index in the request.
    Prefab(usize, Arc<Stance>),
}

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// As it is about the origin.
    pub(super) form: Form,
    pub(super) offset: Pos,
}

impl Room {
    pub(super) fn of(form: Form) -> Room {
        Room { form, offset: Pos::ZERO }
    }

    /// Of its floor.
    pub(super) fn bounds(&self) -> Rect {
        let bounds = match &self.form {
            Form::Dug(outline) => outline.bounds(),
            Form::Prefab(_, stance) => stance.piece.bounds().grown(-1),
        };
        bounds.shifted(self.offset)
    }

    pub(super) fn middle(&self) -> Pos {
        let Rect { min, max } = self.bounds();
        Pos::new((min.x + max.x - 1).div_euclid(2), (min.y + max.y - 1).div_euclid(2))
    }

    pub(super) fn is_cave(&self) -> bool {
        matches!(self.form, Form::Dug(outline) if outline.is_cave())
    }

    /// What a link that leaves in this direction may start from. To a link, a doorstep is a hall of one tile.
    pub(super) fn mouths(&self, facing: Pos) -> impl Iterator<Item = RoomOutline> {
        let (whole, doorways) = match &self.form {
            Form::Dug(outline) => (Some(*outline), &[][..]),
            Form::Prefab(_, stance) => (None, &stance.doorways[..]),
        };
        let doorways = doorways.iter().filter(move |doorway| doorway.facing == facing);
        let steps =
            doorways.map(|it| RoomOutline { shape: RoomShape::Box, center: it.step, reach: Pos::ZERO });
        whole.into_iter().chain(steps).map(|mouth| mouth.moved(self.offset))
    }

    /// The links that could lead from here, in this direction, to another room.
    pub(super) fn links_to(&self, other: &Room, heading: Pos) -> impl Iterator<Item = RoomLink> {
        let pairs =
            self.mouths(heading).flat_map(move |near| other.mouths(-heading).map(move |far| (near, far)));
        pairs.filter_map(move |(near, far)| {
            let link = RoomLink::between(near, far)?;
            let [wanted, actual] = [heading, far.center - near.center].map(|step| link.axis.turned(step).x);
            (wanted == actual.signum()).then_some(link)
        })
    }
}
