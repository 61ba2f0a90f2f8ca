//! The open maps, and what happens to their files: opening, saving, closing, reloading and recovery.
//!
//! It is a state machine with no window. A [`FileRequest`] goes in, and [`Effect`]s come out. Where the user
//! must decide, the effect is a question whose answers are further requests, so a flow such as "quit, save
//! first, as RON, over that file" keeps no state between its steps, and ends wherever a question is dismissed.

mod closing;
mod disk_changes;
mod exporting;
mod maps;
mod opening;
mod publishing;
mod recovery_offers;
mod replays;
mod request;
mod saving;

use std::path::PathBuf;

pub use maps::OpenMaps;
pub use request::{AfterSaving, Destination, Effect, FileRequest};

use crate::analysis::Extras;
use crate::notice::Question;
use crate::open_map::{MapNews, OpenMap};
use crate::reading::ReadChoices;
use crate::recordings::{NamedRecording, is_recording};
use crate::worker::Repaint;
use publishing::Publisher;
use replays::{Earlier, RecordingLoader};

pub struct Workspace {
    pub maps: OpenMaps,
    /// The folder of the sprite sheets that replace the built-in ones.
    pub assets: Option<PathBuf>,
    /// This program's file, beside which the web player is found.
    pub program: PathBuf,
    recordings: RecordingLoader,
    publisher: Publisher,
}

impl Workspace {
    /// Copies of unsaved work are kept in `recovery_folder`.
    pub fn new(recovery_folder: PathBuf, repaint: &Repaint) -> Workspace {
        Workspace {
            maps: OpenMaps::new(recovery_folder, repaint),
            assets: None,
            program: PathBuf::new(),
            recordings: RecordingLoader::new(repaint),
            publisher: Publisher::new(repaint),
        }
    }

    pub fn handle(&mut self, request: FileRequest) -> Vec<Effect> {
        let maps = &mut self.maps;
        maps.iter_mut().for_each(OpenMap::finish_edits);
        match request {
            FileRequest::Open { path, .. } if is_recording(&path) => {
                self.handle(FileRequest::AddRecording(path))
            }
            FileRequest::Open { path, layer } => {
                opening::open(maps, &path, ReadChoices { layer, ..ReadChoices::default() })
            }
            FileRequest::OpenLevel { path, choices } => opening::open(maps, &path, choices),
            FileRequest::UseMapping { draft, level } => opening::use_mapping(maps, &draft, level),
            FileRequest::OpenRecordings(paths) => {
                self.recordings.queue(Earlier::Replaced, move || NamedRecording::load_all(&paths));
                Vec::new()
            }
            FileRequest::AddRecording(path) => {
                self.recordings.queue(Earlier::Kept, move || NamedRecording::load_all(&[path]));
                Vec::new()
            }
            FileRequest::Save { map, then } => saving::save(maps, map, then),
            FileRequest::ChooseWhereToSave { map, then } => vec![Effect::AskWhereToSave { map, then }],
            FileRequest::SaveTo { map, to, then } => saving::save_to(maps, map, to, then),
            FileRequest::Export { map, to, kind } => {
                exporting::export(maps, map, to, kind, self.assets.as_deref())
            }
            FileRequest::ExportAgain(map) => exporting::export_again(maps, map, self.assets.as_deref()),
            FileRequest::SetExports { map, targets } => {
                maps.get_mut(map).map(|map| exporting::set_targets(map, targets)).unwrap_or_default()
            }
            FileRequest::Publish { map, to } => maps
                .get(map)
                .map(|map| self.publisher.publish(map, to, &self.program, self.assets.as_deref()))
                .unwrap_or_default(),
            FileRequest::Reload(map) => disk_changes::reload(maps, map),
            FileRequest::NoticeChangesOnDisk => disk_changes::notice(maps),
            FileRequest::Close(map) => closing::close(maps, map),
            FileRequest::Quit => closing::quit(maps),
            FileRequest::GiveUp { map, then } => closing::give_up(maps, map, then),
            FileRequest::OfferRecoveries { even_if_none } => recovery_offers::offer_all(maps, even_if_none),
            FileRequest::MentionRecoveries => recovery_offers::mention(maps),
            FileRequest::Recover(work) => opening::recover(maps, work),
            FileRequest::DiscardRecovery(work) => {
                work.discard();
                Vec::new()
            }
        }
    }

    /// Lays them over the map in front if they fit it, and else over the map that the first holds.
    pub fn show_recordings(&mut self, recordings: Vec<NamedRecording>) {
        self.recordings.queue(Earlier::Replaced, || Ok(recordings));
    }

    /// Takes in what workers have finished, and hands them what has changed. `shown` is what the overlays on
    /// the map in front need.
    pub fn keep_up(&mut self, shown: Extras) -> Vec<Effect> {
        let mut effects = self.recordings.follow(&mut self.maps);
        effects.extend(self.publisher.follow());
        let front = self.maps.front_id();
        for map in self.maps.iter_mut() {
            let news = map.keep_up((Some(map.id()) == front).then_some(shown));
            effects.extend(news.into_iter().map(|news| match news {
                MapNews::Notice(notice) => Effect::Notice(notice),
                MapNews::ComparisonBegan => Effect::ComparisonBegan,
                MapNews::MergeFound => Effect::MergeFound(map.id()),
                MapNews::NothingToCompare(why) => {
                    Effect::Ask(None, Question::failure("There is nothing to compare with", why))
                }
            }));
        }
        effects
    }

    /// Whether what is known of the map in front has yet to catch up with it.
    pub fn is_busy(&self) -> bool {
        self.recordings.is_busy()
            || self.publisher.is_busy()
            || self.maps.front().is_some_and(|map| map.is_busy())
    }
}
