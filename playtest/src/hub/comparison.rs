//! What a client knows against what it should know, and the most urgent differences that fit a snapshot.

use glam::Vec2;
use sim::time::Tick;
use sim::{EntityId, Role};

use crate::protocol::delta::{Change, ChangeWriter, Seen};

/// The most bytes of changes in one snapshot, which keeps it to one datagram.
pub(super) const BURST_BYTES: usize = 900;
/// A guess at the gap between two ids, which is not known until the changes are chosen.
const GAP_BYTES: usize = 2;

/// One entity that the client knows, should know, or both.
struct Item<'a> {
    known: Option<&'a Seen>,
    truth: Option<&'a Seen>,
    is_sent: bool,
}

/// What would put the client right about one item.
struct News {
    item: usize,
    change: Change,
    urgency: f32,
}

pub(super) struct Comparison<'a> {
    me: EntityId,
    viewer: Vec2,
    clock: Tick,
    items: Vec<Item<'a>>,
    news: Vec<News>,
    /// Entities that the client has yet to learn of, and since when, in the order of their ids.
    pub(super) waiting: Vec<(u32, Tick)>,
}

impl<'a> Comparison<'a> {
    pub(super) fn with_capacity(visible: usize, me: EntityId, viewer: Vec2, clock: Tick) -> Comparison<'a> {
        let capacity = visible + visible / 2;
        let (items, news) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        Comparison { me, viewer, clock, items, news, waiting: Vec::with_capacity(visible / 2) }
    }

    /// Merges three lists that are in the order of their ids.
    pub(super) fn compare(
        &mut self,
        known: &'a [Seen],
        visible: &[(&'a Seen, Vec2)],
        waiting: &[(u32, Tick)],
    ) {
        let (mut known, mut waiting) = (known.iter().peekable(), waiting.iter().peekable());
        for &(truth, pos) in visible {
            while let Some(gone) = known.next_if(|known| known.id < truth.id) {
                self.add(Some(gone), None, Change::gone(gone.id), f32::MAX);
            }
            let known = known.next_if(|known| known.id == truth.id);
            let start = match known {
                Some(known) if known.passes_for(truth) => {
                    self.items.push(Item { known: Some(known), truth: Some(truth), is_sent: false });
                    continue;
                }
                Some(known) => *known,
                None => Seen::blank(truth.id, self.viewer, self.clock),
            };
            let mut since = start.stamp;
            if known.is_none() {
                while waiting.next_if(|(id, _)| *id < truth.id).is_some() {}
                since = waiting.next_if(|(id, _)| *id == truth.id).map_or(since, |&(_, since)| since);
                self.waiting.push((truth.id, since));
            }
            self.add(known, Some(truth), start.change_to(truth), self.urgency(truth, pos, since));
        }
        known.for_each(|gone| self.add(Some(gone), None, Change::gone(gone.id), f32::MAX));
    }

    #[inline]
    fn add(&mut self, known: Option<&'a Seen>, truth: Option<&'a Seen>, change: Change, urgency: f32) {
        self.news.push(News { item: self.items.len(), change, urgency });
        self.items.push(Item { known, truth, is_sent: true });
    }

    /// It grows while the client has not acknowledged a change, so nothing waits for ever, and what was
    /// sent goes on being sent until it is known to have arrived.
    fn urgency(&self, truth: &Seen, pos: Vec2, since: Tick) -> f32 {
        if truth.id == self.me.0 {
            return f32::MAX;
        }
        let weight = match truth.role() {
            Role::Hazard | Role::Enemy | Role::Bumper => 8.0,
            Role::Player | Role::Opponent => 3.0,
            Role::Shot | Role::Pickup => 1.0,
        };
        weight * (4 + self.clock - since) as f32 / (4.0 + pos.distance(self.viewer))
    }

    /// The changes that fit in about `allowance` bytes, and their size.
    pub(super) fn write(&mut self, allowance: usize) -> (Vec<u32>, usize) {
        if self.news.iter().map(|news| GAP_BYTES + news.change.bytes()).sum::<usize>() > allowance {
            self.ration(allowance);
        }
        let mut writer = ChangeWriter::with_capacity(allowance);
        for news in &self.news {
            let item = &mut self.items[news.item];
            // Where gaps were dearer than guessed, the last ids make way.
            item.is_sent = item.is_sent && writer.push_within(&news.change, BURST_BYTES);
        }
        writer.finish()
    }

    fn ration(&mut self, allowance: usize) {
        // The bits of positive floats sort as the floats do, and whole keys sort faster than pairs.
        let key = |(index, news): (usize, &News)| u64::from(!news.urgency.to_bits()) << 32 | index as u64;
        let mut by_urgency: Vec<_> = self.news.iter().enumerate().map(key).collect();
        by_urgency.sort_unstable();
        let mut spent = 0;
        for key in by_urgency {
            let news = &self.news[key as u32 as usize];
            spent += GAP_BYTES + news.change.bytes();
            self.items[news.item].is_sent = spent <= allowance;
        }
    }

    /// What the client will know once it has decoded what was written.
    pub(super) fn known_afterwards(&self) -> Vec<Seen> {
        let mut entities = Vec::with_capacity(self.items.len());
        entities
            .extend(self.items.iter().filter_map(|item| if item.is_sent { item.truth } else { item.known }));
        entities
    }
}
