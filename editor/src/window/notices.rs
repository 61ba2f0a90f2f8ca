//! Short messages that appear over the map and leave by themselves, never interrupting.

use std::fmt::Display;

use authoring::notice::Notice;
use egui::{Align2, Area, Context, Frame, Id, Order, Stroke, vec2};

const MAX_SHOWN: usize = 4;

struct ShownNotice {
    notice: Notice,
    /// Set when it is first shown.
    until: Option<f64>,
}

#[derive(Default)]
pub(super) struct Notices(Vec<ShownNotice>);

impl Notices {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.add(Notice::plain(text));
    }

    pub(super) fn warn(&mut self, text: impl Display) {
        self.add(Notice::warning(text));
    }

    /// Warns of a failure, and says nothing of success.
    pub(super) fn report(&mut self, outcome: Result<(), impl Display>) {
        if let Err(error) = outcome {
            self.warn(error);
        }
    }

    pub(super) fn add(&mut self, notice: Notice) {
        self.0.retain(|shown| shown.notice != notice);
        self.0.push(ShownNotice { notice, until: None });
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub(super) fn show(&mut self, ctx: &Context, is_at_top: bool) {
        let now = ctx.time();
        self.0.retain(|shown| shown.until.is_none_or(|until| until > now));
        if self.0.is_empty() {
            return;
        }
        let (edge, inwards) =
            if is_at_top { (Align2::CENTER_TOP, 12.0) } else { (Align2::CENTER_BOTTOM, -44.0) };
        let area = Area::new(Id::unique("notices")).anchor(edge, vec2(0.0, inwards));
        area.order(Order::Tooltip).interactable(false).show(ctx, |ui| {
            ui.set_width(520.0);
            ui.vertical_centered(|ui| {
                for ShownNotice { notice, until } in &mut self.0 {
                    let until = *until.get_or_insert(now + if notice.is_warning { 9.0 } else { 3.0 });
                    ctx.request_repaint_after_secs((until - now) as f32);
                    let edge =
                        if notice.is_warning { ui.visuals().warn_fg_color } else { super::theme::ACCENT };
                    let frame =
                        Frame::popup(ui.style()).inner_margin(vec2(14.0, 8.0)).stroke(Stroke::new(1.0, edge));
                    frame.show(ui, |ui| ui.strong(&notice.text));
                }
            });
        });
    }
}
