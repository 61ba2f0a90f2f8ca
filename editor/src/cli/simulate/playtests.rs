//! The recordings that are shown beside the bots, and which map each one was played on.

use std::path::PathBuf;

use authoring::people::People;
use authoring::recordings;
use authoring::study::Cohort;
use level::Level;
use sim::recording::{Note, Stage};
use sim::trial::Tally;

use crate::cli::output;

struct Playtest {
    path: PathBuf,
    stages: Vec<Stage>,
    is_used: bool,
}

pub(super) struct Playtests {
    files: Vec<Playtest>,
    pub(super) people: People,
}

impl Playtests {
    pub(super) fn read(paths: &[PathBuf]) -> anyhow::Result<Playtests> {
        let (mut files, mut people) = (Vec::new(), People::default());
        for path in paths {
            let recording = recordings::load(path)?;
            people.add(&recording);
            files.push(Playtest { path: path.clone(), stages: recording.stages, is_used: false });
        }
        Ok(Playtests { files, people })
    }

    /// How people played this level, if any did, and the notes that they pinned.
    pub(super) fn on(&mut self, level: &Level) -> (Option<Cohort>, Vec<Note>) {
        let (mut tally, mut notes) = (Tally::default(), Vec::new());
        for Playtest { stages, is_used, .. } in &mut self.files {
            let of_this_mode = stages.iter().filter(|stage| stage.mode == level.mode);
            for stage in of_this_mode.filter_map(|stage| stage.laid_on(&level.map)) {
                *is_used = true;
                tally = tally.merged(Tally::of_recorded(&stage, &level.layout));
                notes.extend(stage.notes);
            }
        }
        (
            (tally.runs() > 0).then_some(Cohort {
                name: "people",
                summary: "as recorded in play-tests",
                tally,
            }),
            notes,
        )
    }

    pub(super) fn warn_of_unused(&self) {
        for Playtest { path, .. } in self.files.iter().filter(|playtest| !playtest.is_used) {
            output::warning(format_args!(
                "{}: left out, because it is of another map or mode",
                path.display()
            ));
        }
    }
}
