//! One battle: two secret orders, then five rounds.

use std::cmp::Ordering;

use level::rules::DuelRules;

use crate::creature::{Creature, ROUNDS};
use crate::entity::EntityId;
use crate::status::{BattlePhase, BattleStatus, BattleVerdict, Order};
use crate::time::{Tick, ticks};

pub(super) struct Contestant {
    pub(super) id: EntityId,
    pub(super) creature: Creature,
    pub(super) order: Option<Order>,
}

pub(super) struct Battle {
    pub(super) sides: [Contestant; 2],
    deadline: Tick,
    end: Option<BattleEnd>,
}

#[derive(Clone, Copy)]
struct BattleEnd {
    since: Tick,
    until: Tick,
    /// How the first side did against the second.
    first: Ordering,
    /// None after a forfeit.
    orders: Option<[Order; 2]>,
}

impl Battle {
    pub(super) fn new(sides: [Contestant; 2], tick: Tick, rules: &DuelRules) -> Battle {
        Battle { sides, deadline: tick + ticks(rules.choosing_seconds), end: None }
    }

    pub(super) fn side_of(&self, id: EntityId) -> Option<usize> {
        self.sides.iter().position(|side| side.id == id)
    }

    /// Takes a side's first order, if `picks` names each of its attacks once.
    pub(super) fn choose(&mut self, side: usize, picks: [u8; ROUNDS]) {
        let side = &mut self.sides[side];
        if self.end.is_none() && (0..ROUNDS as u8).all(|attack| picks.contains(&attack)) {
            side.order.get_or_insert(picks.map(|attack| side.creature.attacks()[usize::from(attack)]));
        }
    }

    /// A battle that is already decided stays so.
    pub(super) fn forfeit(&mut self, side: usize, tick: Tick, rules: &DuelRules) {
        self.decide(if side == 0 { Ordering::Less } else { Ordering::Greater }, None, tick, rules);
    }

    fn decide(&mut self, first: Ordering, orders: Option<[Order; 2]>, tick: Tick, rules: &DuelRules) {
        let rounds = orders.map_or(0, |_| ROUNDS as u32 * ticks(rules.round_seconds));
        self.end.get_or_insert(BattleEnd {
            since: tick,
            until: tick + rounds + ticks(rules.verdict_seconds),
            first,
            orders,
        });
    }

    /// Says whether the battle is over and its result has been shown.
    pub(super) fn advance(&mut self, tick: Tick, rules: &DuelRules) -> bool {
        match [self.sides[0].order, self.sides[1].order] {
            [Some(first), Some(second)] => {
                let wins = |mine: Order, theirs: Order| {
                    mine.into_iter().zip(theirs).filter(|&(a, b)| a.beats(b)).count()
                };
                self.decide(
                    wins(first, second).cmp(&wins(second, first)),
                    Some([first, second]),
                    tick,
                    rules,
                );
            }
            [first, second] if tick >= self.deadline => {
                self.decide(first.is_some().cmp(&second.is_some()), None, tick, rules)
            }
            _ => {}
        }
        self.end.is_some_and(|end| tick >= end.until)
    }

    pub(super) fn verdict(&self, side: usize) -> Option<BattleVerdict> {
        let first = self.end?.first;
        Some(match if side == 0 { first } else { first.reverse() } {
            Ordering::Greater => BattleVerdict::Won,
            Ordering::Less => BattleVerdict::Lost,
            Ordering::Equal => BattleVerdict::Draw,
        })
    }

    /// The rival's order is in it only once both have chosen.
    pub(super) fn status(&self, side: usize) -> BattleStatus {
        let (me, rival) = (&self.sides[side], &self.sides[1 - side]);
        let phase = match self.end.zip(self.verdict(side)) {
            None => BattlePhase::Ordering {
                deadline: self.deadline,
                mine: me.order,
                rival_is_ready: rival.order.is_some(),
            },
            Some((BattleEnd { since, until, orders: Some(orders), .. }, verdict)) => {
                BattlePhase::Revealing { since, until, mine: orders[side], theirs: orders[1 - side], verdict }
            }
            Some((BattleEnd { until, .. }, verdict)) => BattlePhase::Forfeited { until, verdict },
        };
        BattleStatus { rival: rival.id, rival_creature: rival.creature, phase }
    }
}
