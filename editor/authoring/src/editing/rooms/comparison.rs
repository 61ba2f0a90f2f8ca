//! Where players could go before an edit, beside where they can go after it.

use std::collections::BTreeMap;

use formats::{Pos, Rect, Tile};

use super::edit::{NewCorridor, RoomEdit};
use super::geometry::middle;
use super::remark::{Concern, Offer, Remark};
use super::space::{Plan, is_open, phrase_at};
use super::zones::{Crossing, Ways, Zone, Zones};
use crate::editing::doors::door_at;
use crate::naming::noun;
use crate::words::capitalised;

pub(super) struct Comparison<'a> {
    after: Plan<'a>,
    old: Zones<'a>,
    new: Zones<'a>,
    /// The old zone and the new of all the ground that is on both maps, with a tile of it on the new one.
    fates: BTreeMap<(Zone, Zone), Pos>,
}

impl<'a> Comparison<'a> {
    pub(super) fn of(edit: &RoomEdit, before: Plan<'a>, after: Plan<'a>) -> Comparison<'a> {
        let (old, new) = (Zones::of(before), Zones::of(after));
        let fate_of = |pos: Pos| match &edit.moved {
            Some((inside, reshape)) if inside.contains(pos) => reshape.keeps(pos).then(|| reshape.pos(pos)),
            _ => (!edit.lifted.contains(pos)).then_some(pos),
        };
        let changed = edit.lifted.bounds().union(edit.footprint.bounds()).grown(1);
        let mut fates = BTreeMap::new();
        for (strip, zone) in old.strips() {
            // A strip that the edit has not touched is still in one piece.
            let samples =
                if strip.intersection(changed).is_empty() { Rect::new(strip.min, 1, 1) } else { strip };
            for pos in samples.positions().filter_map(fate_of) {
                let Some(new_zone) = new.at(pos) else { continue };
                let known = fates.entry((zone, new_zone)).or_insert(pos);
                if !is_open(after.map.tile(*known)) {
                    *known = pos;
                }
            }
        }
        Comparison { after, old, new, fates }
    }

    /// Ground that players could get to or back from, or that was joined to other ground, and is no longer.
    pub(super) fn cut_off(&self) -> Option<Remark> {
        let lost = |old_start, new_start, is_usable: fn(&Crossing) -> bool| {
            let (old, new) = (self.old.search(old_start, is_usable), self.new.search(new_start, is_usable));
            let mut lost = self.fates.iter().filter(|&(&(was, is), _)| old.reach(was) && !new.reach(is));
            lost.next().map(|(_, &pos)| phrase_at(self.after.map, pos))
        };
        let from_the_start = || {
            let (old, new) = (self.old.start, Some(self.new.start?));
            let there =
                lost(old, new, |it| it.is_open).map(|place| format!("Players can no longer reach {place}"));
            there.or_else(|| {
                lost(old, new, |it| it.is_open_back)
                    .map(|place| format!("There is no longer a way back from {place}"))
            })
        };
        let from_anywhere = || {
            let mut seen: Vec<Ways> = Vec::new();
            self.fates.iter().find_map(|(&(was, is), &pos)| {
                if seen.iter().any(|ways| ways.reach(was)) {
                    return None;
                }
                let (old, new) = (self.old.search(Some(was), |_| true), self.new.search(Some(is), |_| true));
                let parted = old.zones().flat_map(|zone| self.fates.range((zone, 0)..=(zone, Zone::MAX)));
                let other = parted.filter(|&(&(_, is), _)| !new.reach(is)).map(|(_, &pos)| pos).min();
                if old.zones().nth(1).is_some() {
                    seen.push(old);
                }
                let [one, other] = [pos, other?].map(|pos| phrase_at(self.after.map, pos));
                Some(format!("{} is no longer joined to {other}", capitalised(&one)))
            })
        };
        from_the_start().or_else(from_anywhere).map(|text| Remark::new(Concern::CutConnection, text))
    }

    /// Two zones that a barrier parted have become one.
    pub(super) fn way_round(&self, corridor: Option<&NewCorridor>) -> Option<Remark> {
        let mut sources: BTreeMap<Zone, Vec<Zone>> = BTreeMap::new();
        self.fates.keys().for_each(|&(was, is)| sources.entry(is).or_default().push(was));
        let parting = |(zones, first): (&Vec<Zone>, usize)| {
            let on_foot = self.old.search(Some(zones[first]), |crossing| crossing.barrier.is_some());
            let anyhow = self.old.search(Some(zones[first]), |_| true);
            let barriers =
                |&other: &Zone| on_foot.barriers_before(other).chain(anyhow.barriers_before(other));
            zones[first + 1..].iter().flat_map(barriers).next()
        };
        let (id, barrier) = sources
            .values()
            .flat_map(|zones| (1..zones.len()).map(move |next| (zones, next - 1)))
            .find_map(parting)?;
        let text = match self.after.map.details().objects.get(id) {
            Some(now) => {
                format!("This opens a way round the {} at {}", noun(now), self.after.map.file_pos(now.at))
            }
            None => format!("This opens the way that the {} barred", noun(barrier)),
        };
        let offer = corridor.and_then(|corridor| self.one_way_back(corridor));
        Some(Remark { offer, ..Remark::new(Concern::WayRound, text) })
    }

    /// A barrier on ground that was cut off may now be met from behind, which only the designer can tell.
    pub(super) fn barrier_met(&self) -> Option<Remark> {
        let (map, could_reach) = (self.after.map, self.old.search(Some(self.old.start?), |_| true));
        let had_met: Vec<&String> = could_reach.zones().flat_map(|zone| self.old.barriers_of(zone)).collect();
        let ways = self.new.search(self.new.start, |crossing| crossing.is_open);
        let newly_met = ways.barriers_met().filter(|(_, id, _)| !had_met.contains(id));
        let (zone, _, barrier) =
            newly_met.min_by_key(|&(zone, id, _)| (ways.barriers_before(zone).count(), id))?;
        let front =
            door_at(map, barrier.at).sides().positions().find(|&pos| self.new.at(pos) == Some(zone))?;
        let (place, side) = (map.file_pos(barrier.at), phrase_at(map, front));
        Some(Remark::new(
            Concern::Aside,
            format!("Players now come to the {} at {place} from {side}", noun(barrier)),
        ))
    }

    /// A one-way door on the new corridor's door into the room that players come to first.
    fn one_way_back(&self, corridor: &NewCorridor) -> Option<Offer> {
        let (map, ways) = (self.after.map, self.old.search(self.old.start, |crossing| crossing.is_open));
        let doors = corridor.tiles.filtered(|pos| map.tile(pos) == Tile::Door).pieces(true);
        let entries = doors.iter().filter(|_| doors.len() <= 2).flat_map(|door| {
            let at = door.nearest(middle(door.bounds())).unwrap_or_default();
            Pos::ZERO.neighbours().into_iter().filter_map(move |step| {
                let beyond = std::iter::successors(Some(at), |&pos| Some(pos + step))
                    .find(|&pos| !door.contains(pos))?;
                Some((at, step, beyond))
            })
        });
        let depths = entries.filter_map(|(door, towards, beyond)| {
            let zone = self.old.at(beyond).filter(|&zone| ways.reach(zone))?;
            Some((ways.barriers_before(zone).count(), Offer::MakeOneWay { door, towards }))
        });
        depths.min_by_key(|&(depth, _)| depth).map(|(_, offer)| offer)
    }
}
