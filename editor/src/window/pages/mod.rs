//! The pages of the side panel. Each is one file, and one line of [`all`].

mod art_layers;
mod balancing;
mod changes;
mod contest;
mod curve;
mod encounter_form;
mod findings;
mod history;
mod inspector;
mod merge;
mod notes;
mod people;
mod play_test;
mod problems;
mod room_difficulty;
mod session;

use super::panel::Panel;
use super::state::{PageId, State};

pub(super) struct Page {
    pub(super) id: PageId,
    pub(super) title: fn(&State) -> &'static str,
    pub(super) panel: Box<dyn Panel>,
}

impl Page {
    /// Whether it has a button. Art and merges stay out of the way until they are wanted.
    pub(super) fn is_offered(&self, state: &State) -> bool {
        match self.id {
            PageId::ART => state.offers_art(),
            PageId::MERGE => state.settling().is_some(),
            _ => true,
        }
    }
}

pub(super) fn all() -> Vec<Page> {
    vec![
        Page { id: PageId::MERGE, title: |_| "Merge", panel: Box::new(merge::show) },
        Page { id: PageId::PROBLEMS, title: |_| "Problems", panel: Box::<problems::ProblemList>::default() },
        Page { id: PageId::ROOMS, title: |_| "Rooms", panel: Box::<inspector::Inspector>::default() },
        Page { id: PageId::ART, title: |_| "Art", panel: Box::<art_layers::ArtPage>::default() },
        Page { id: PageId::HISTORY, title: history::title, panel: Box::<history::HistoryList>::default() },
        Page { id: PageId::PLAY, title: |_| "Play-test", panel: Box::new(play_test::show) },
    ]
}
