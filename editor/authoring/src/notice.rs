//! What the editor tells the user, and what it asks.

use std::fmt::Display;

/// A short message that needs no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

impl Notice {
    pub fn plain(text: impl Into<String>) -> Notice {
        Notice { text: text.into(), is_warning: false }
    }

    pub fn warning(text: impl Display) -> Notice {
        Notice { text: format!("{text:#}"), is_warning: true }
    }
}

/// A question whose answers are values: the one that is chosen goes back to whoever asked.
#[derive(Clone, Debug)]
pub struct Question<Answer> {
    pub title: String,
    pub text: String,
    /// With their buttons' labels. Enter gives the first.
    pub answers: Vec<(&'static str, Answer)>,
    /// The label of the last button, which does nothing.
    pub dismissal: &'static str,
}

impl<Answer> Question<Answer> {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Question<Answer> {
        Question { title: title.into(), text: text.into(), answers: Vec::new(), dismissal: "Cancel" }
    }

    /// One that can only be acknowledged.
    pub fn failure(title: &str, error: impl Display) -> Question<Answer> {
        Question::new(title, format!("{error:#}")).dismissed_by("Close")
    }

    #[must_use]
    pub fn answer(mut self, label: &'static str, answer: Answer) -> Question<Answer> {
        self.answers.push((label, answer));
        self
    }

    #[must_use]
    pub fn dismissed_by(self, label: &'static str) -> Question<Answer> {
        Question { dismissal: label, ..self }
    }

    /// The same question, with its answers converted.
    pub fn map<Other>(self, convert: impl Fn(Answer) -> Other) -> Question<Other> {
        let answers = self.answers.into_iter().map(|(label, answer)| (label, convert(answer))).collect();
        Question { title: self.title, text: self.text, answers, dismissal: self.dismissal }
    }
}
