//! Two sticks that appear under the thumbs, the left to walk and the right to aim and attack, and a few buttons.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, TouchId, TouchPhase, vec2};
use glam::Vec2;

use super::bindings::Action;

/// In points.
pub(crate) const BUTTON_RADIUS: f32 = 34.0;
pub(crate) const STICK_RADIUS: f32 = 56.0;
const DEAD_ZONE: f32 = 10.0;

/// With their middles. Those for fights lie above the minimap, where a right thumb reaches.
pub(crate) fn touch_buttons(screen: Rect, has_fights: bool) -> Vec<(Action, Pos2)> {
    let mut buttons = vec![(Action::Menu, screen.left_bottom() + vec2(46.0, -46.0))];
    if has_fights {
        let row = [Action::Slide, Action::Use, Action::NextWeapon].into_iter().zip([-50.0, -130.0, -210.0]);
        buttons.extend(row.map(|(action, x)| (action, screen.right_bottom() + vec2(x, -230.0))));
    }
    buttons
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finger {
    /// None for the one that walks.
    pub(crate) action: Option<Action>,
    pub(crate) origin: Pos2,
    pub(crate) now: Pos2,
    /// It counts for one more frame, so that the briefest tap is seen.
    has_lifted: bool,
}

impl Finger {
    fn push(&self) -> Option<Vec2> {
        let push = self.now - self.origin;
        (push.length() > DEAD_ZONE).then_some(Vec2::new(push.x, push.y))
    }
}

#[derive(Default)]
pub(crate) struct Fingers(BTreeMap<TouchId, Finger>);

impl Fingers {
    pub(super) fn begin_frame(&mut self) {
        self.0.retain(|_, finger| !finger.has_lifted);
    }

    pub(super) fn press(&mut self, id: TouchId, pos: Pos2, screen: Rect, has_fights: bool) {
        let mut buttons = touch_buttons(screen, has_fights).into_iter();
        let button = buttons.find(|(_, middle)| middle.distance(pos) <= BUTTON_RADIUS + 6.0);
        let attacks = has_fights && pos.x > screen.center().x;
        let action = button.map(|(action, _)| action).or(attacks.then_some(Action::Attack));
        self.0.insert(id, Finger { action, origin: pos, now: pos, has_lifted: false });
    }

    pub(super) fn follow(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2) {
        let Some(finger) = self.0.get_mut(&id) else { return };
        finger.has_lifted = matches!(phase, TouchPhase::End | TouchPhase::Cancel);
        finger.now = pos;
        // The stick trails a thumb that has gone far, so turning round is never a long way back.
        let push = pos - finger.origin;
        finger.origin += push.normalized() * (push.length() - STICK_RADIUS).max(0.0);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Finger> {
        self.0.values()
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.iter().any(|finger| finger.action == Some(action))
    }

    pub(super) fn walk(&self) -> Option<Vec2> {
        self.push_of(None)
    }

    /// A slide is aimed by dragging from its button.
    pub(super) fn aim(&self) -> Option<Vec2> {
        self.push_of(Some(Action::Slide)).or_else(|| self.push_of(Some(Action::Attack)))
    }

    fn push_of(&self, action: Option<Action>) -> Option<Vec2> {
        self.iter().filter(|finger| finger.action == action).find_map(Finger::push)
    }
}
