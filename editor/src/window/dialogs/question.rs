//! A question with a few answers. Enter gives the first, and Esc the last, which does nothing.

use std::fmt::Display;

use authoring::editing::Escape;
use authoring::words::counted;
use egui::Ui;

use super::{Dialog, Outcome, buttons, heading};
use crate::window::Editor;
use crate::window::tab::{Tab, TabId};

type Answer = (String, Box<dyn FnOnce(&mut Editor)>);

pub(in crate::window) struct Question {
    title: String,
    text: String,
    /// The map that it is about, which is kept in front while it is asked.
    tab: Option<TabId>,
    answers: Vec<Answer>,
}

impl Question {
    pub(in crate::window) fn new(title: impl Into<String>, text: impl Into<String>) -> Question {
        Question { title: title.into(), text: text.into(), tab: None, answers: Vec::new() }
    }

    pub(in crate::window) fn about(tab: &Tab, title: impl Into<String>, text: impl Into<String>) -> Question {
        Question { tab: Some(tab.id), ..Question::new(title, text) }
    }

    pub(in crate::window) fn failure(title: &str, error: impl Display) -> Question {
        Question::new(title, format!("{error:#}")).or("Close")
    }

    pub(in crate::window) fn answer(
        mut self,
        label: &str,
        act: impl FnOnce(&mut Editor) + 'static,
    ) -> Question {
        self.answers.push((label.to_owned(), Box::new(act)));
        self
    }

    /// Adds the last answer.
    pub(in crate::window) fn or(self, label: &str) -> Question {
        self.answer(label, |_| {})
    }
}

impl Dialog for Question {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        if self.tab.is_some_and(|id| !editor.tabs.activate(id)) {
            return Outcome::Close;
        }
        heading(ui, &self.title, 440.0);
        ui.label(&self.text);
        let labels: Vec<_> = self.answers.iter().map(|(label, _)| label.as_str()).collect();
        let Some(index) = buttons(ui, &labels, true) else { return Outcome::Stay };
        self.answers.swap_remove(index).1(editor);
        Outcome::Close
    }

    fn keeps_map_in_view(&self) -> bool {
        self.tab.is_some()
    }
}

impl Editor {
    /// Shows the gap through which a floor fill would escape, and asks what to do.
    pub(in crate::window) fn ask_about_escape(&mut self, escape: Option<Escape>) {
        let Some((escape, tab)) = escape.zip(self.tabs.active_mut()) else { return };
        let flood =
            format!("The fill would reach the map's margin and flood {}.", counted(escape.tiles, "tile"));
        let question = if let Some(gap) = escape.gaps.strips().first() {
            tab.gaps = escape.gaps.clone();
            tab.view.fly_to(escape.gaps.bounds(), tab.bench.document().origin());
            let text = format!("{flood} It gets out at {}, marked on the map.", gap.min);
            Question::about(tab, "There is a gap in the wall", text)
                .answer("Wall the gap and fill", fill(&escape, true))
        } else {
            Question::about(tab, "This place is not walled in", flood)
        };
        self.ask(question.answer("Fill anyway", fill(&escape, false)).or("Cancel"));
    }
}

fn fill(escape: &Escape, wall_gaps: bool) -> impl FnOnce(&mut Editor) + use<> {
    let escape = escape.clone();
    move |editor| {
        if let Some(tab) = editor.tabs.active_mut() {
            tab.bench.fill_escaping(&escape, wall_gaps);
        }
    }
}
