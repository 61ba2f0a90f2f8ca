//! A question with a few answers. Enter gives the first, and Esc the last, which does nothing.

use authoring::notice::Question;
use authoring::open_map::MapId;
use egui::Ui;

use super::dialog::{Dialog, Outcome, buttons, heading};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::dialog_queue::Answer;

pub(super) struct QuestionForm {
    /// The map that it is about, which is kept in front while it is asked.
    pub(super) map: Option<MapId>,
    pub(super) question: Question<Answer>,
}

impl Dialog for QuestionForm {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let maps = &cx.state.workspace.maps;
        if let Some(map) = self.map.filter(|&map| maps.front_id() != Some(map)) {
            if maps.get(map).is_none() {
                return Outcome::Close;
            }
            cx.send(Command::BringToFront(map));
        }
        let Question { title, text, answers, dismissal } = &self.question;
        heading(ui, title, 440.0);
        ui.label(text);
        let labels: Vec<_> = answers.iter().map(|&(label, _)| label).chain([*dismissal]).collect();
        let Some(index) = buttons(ui, &labels, true) else { return Outcome::Stay };
        if let Some((_, answer)) = answers.get(index) {
            cx.send(Command::Answer(answer.clone()));
        }
        Outcome::Close
    }

    fn keeps_map_in_view(&self) -> bool {
        self.map.is_some()
    }
}
