//! What is found about a map besides its study.

use std::collections::BTreeMap;

use authoring::contest::Contest;
use authoring::people::{Fit, HumanFigure};
use authoring::study::Study;
use authoring::words::capitalised;
use level::layout::RoomId;
use serde_json::{Value, json};
use sim::time::seconds;

use super::{contest, depths, people};

pub(super) struct FurtherResults {
    /// For an arena or a duel.
    pub(super) contest: Option<Contest>,
    /// The rooms that were visited in recordings.
    pub(super) people: BTreeMap<RoomId, HumanFigure>,
    pub(super) fit: Option<Fit>,
}

impl FurtherResults {
    pub(super) fn tables(&self, study: &Study) -> Vec<String> {
        let mut lines = depths::table(study);
        lines.extend(self.contest.iter().flat_map(contest::table));
        lines.extend(people::table(study, &self.people));
        lines
    }

    /// The fields that go beside those of the study.
    pub(super) fn fields(&self, study: &Study) -> Value {
        let reflexes = study.reflexes.map(
        |reflexes| json!({ "reaction": seconds(reflexes.reaction), "aim_error": reflexes.aim_error_degrees }),
    );
        json!({
            "depth": study.depth,
            "depths_off_target": study.depths_off_target().iter().map(|depth| depth.number).collect::<Vec<_>>(),
            "contest": self.contest.as_ref().map(contest::in_json),
            "people": self.people.iter().map(people::in_json).collect::<Vec<_>>(),
            "reflexes": reflexes,
            "fit": self.fit.map(people::fit_in_json),
        })
    }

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
