//! What is found about a map besides its study.

use std::collections::BTreeMap;

use authoring::contest::Contest;
use authoring::people::{Fit, HumanFigure};
use authoring::study::Study;
use authoring::words::capitalised;
use level::layout::RoomId;

pub(super) struct FurtherResults {
    /// For an arena or a duel.
    pub(super) contest: Option<Contest>,
    /// The rooms that were visited in recordings.
    pub(super) people: BTreeMap<RoomId, HumanFigure>,
    pub(super) fit: Option<Fit>,
}

impl FurtherResults {
    /// Whose skill the bots had, as a sentence with no full stop.
    pub(super) fn calibration(&self, study: &Study) -> String {
        match (self.fit, study.reflexes) {
            (Some(fit), _) => capitalised(&fit.to_string()),
            (None, Some(reflexes)) => format!("Bots played with {reflexes}"),
            (None, None) => {
                "Bots are not calibrated against people; `--fit-to` fits them to recordings".to_owned()
            }
        }
    }
}
