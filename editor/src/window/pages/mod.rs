//! The pages of the side panel. Each is one file, and one line of [`all`].

mod changes;
mod encounter_form;
mod findings;
mod history;
mod inspector;
mod play_test;
mod problems;
mod session;

use super::panel::Panel;
use super::state::{PageId, State};

pub(super) struct Page {
    pub(super) id: PageId,
    pub(super) title: fn(&State) -> &'static str,
    pub(super) panel: Box<dyn Panel>,
}

pub(super) fn all() -> Vec<Page> {
    vec![
        Page { id: PageId::PROBLEMS, title: |_| "Problems", panel: Box::<problems::ProblemList>::default() },
        Page { id: PageId::ROOMS, title: |_| "Rooms", panel: Box::<inspector::Inspector>::default() },
        Page { id: PageId::HISTORY, title: history::title, panel: Box::new(history::show) },
        Page { id: PageId::PLAY, title: |_| "Play-test", panel: Box::new(play_test::show) },
    ]
}
