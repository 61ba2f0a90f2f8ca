//! A new corridor from one room to another, round whatever is between.

use formats::{Pos, Rect};

use super::digging;
use super::edit::{Attempt, Refusal, RoomEdit};
use super::link::{End, Link};
use super::space::{Plan, Space, nouns};
use super::vacating::clear_stale_art;
use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// Joins the rooms at two tiles, with doors as near to those as a simple corridor allows.
pub(in crate::editing) fn connect(plan: Plan, from: Pos, to: Pos, width: i32) -> Attempt {
    let rooms = Space::at(plan.map, from).zip(Space::at(plan.map, to));
    let Some((first, second)) = rooms.filter(|(first, second)| first != second) else {
        return Err(Refusal::new("Drag from one room to another", Area::from(Rect::new(to, 1, 1))));
    };
    let link = Link::new([End::near(from, width), End::near(to, width)], width);
    let Some(route) = digging::find(plan, &link, None, &[]) else {
        let why = format!("No corridor reaches {} without crossing something", second.phrase(plan.map));
        return Err(Refusal::new(why, second.floor));
    };
    let mut draft = Draft::of(plan.map);
    let dug = digging::dig(&mut draft, &route);
    let label = format!("Connect {}", nouns(plan.map, [&first, &second], "to"));
    clear_stale_art(plan.map, &mut draft.map, &dug, &Area::default());
    let porches: Area = route.sites.iter().flat_map(|site| &site.porch).copied().collect();
    Ok(RoomEdit::new(label, plan.map, draft).digging(dug.without(&porches), width))
}
