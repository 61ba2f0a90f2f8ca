//! What the workspace can be asked to do with files, and what it asks of the window in return.

use std::path::PathBuf;

use crate::export::{ExportKind, ExportTarget};
use crate::import_setup::ImportDraft;
use crate::notice::{Notice, Question};
use crate::open_map::{AbandonedWork, MapId};
use crate::reading::ReadChoices;

/// What a save is on the way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSaving {
    GoOn,
    Close,
    Quit,
}

/// A file to write, and what the user has agreed to so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub path: PathBuf,
    /// That a file whose contents the editor has not seen may be replaced.
    pub may_replace: bool,
    /// That details which the format cannot hold may be left out.
    pub may_lose: bool,
}

impl From<PathBuf> for Destination {
    fn from(path: PathBuf) -> Destination {
        Destination { path, may_replace: false, may_lose: false }
    }
}

#[derive(Clone, Debug)]
pub enum FileRequest {
    /// A map or a recording. `layer` is the one chosen from a Tiled map.
    Open {
        path: PathBuf,
        layer: Option<String>,
    },
    /// One of the maps in an LDtk project.
    OpenLevel {
        path: PathBuf,
        choices: ReadChoices,
    },
    /// Keeps the mapping, and opens its file or one level of that.
    UseMapping {
        draft: Box<ImportDraft>,
        level: Option<String>,
    },
    OpenRecordings(Vec<PathBuf>),
    /// Joins those that lie over the map in front, if it is of that map too.
    AddRecording(PathBuf),
    /// To its own file, or else asks where.
    Save {
        map: MapId,
        then: AfterSaving,
    },
    ChooseWhereToSave {
        map: MapId,
        then: AfterSaving,
    },
    SaveTo {
        map: MapId,
        to: Destination,
        then: AfterSaving,
    },
    /// Writes a copy, and leaves the map at its own file.
    Export {
        map: MapId,
        to: Destination,
        kind: ExportKind,
    },
    /// To every file that the map has been exported to.
    ExportAgain(MapId),
    /// Says which files those are.
    SetExports {
        map: MapId,
        targets: Vec<ExportTarget>,
    },
    /// As a page that plays it in a browser.
    Publish {
        map: MapId,
        to: Destination,
    },
    Reload(MapId),
    /// Some open map's file, project file or kit may have changed.
    NoticeChangesOnDisk,
    Close(MapId),
    Quit,
    /// Closes without saving.
    GiveUp {
        map: MapId,
        then: AfterSaving,
    },
    /// Offers all work that a crash left behind. `even_if_none` also says when there is none.
    OfferRecoveries {
        even_if_none: bool,
    },
    /// Only says that there is such work.
    MentionRecoveries,
    Recover(AbandonedWork),
    DiscardRecovery(AbandonedWork),
}

#[derive(Debug)]
pub enum Effect {
    Notice(Notice),
    /// With the map that it is about, which should be in front while it is asked.
    Ask(Option<MapId>, Question<FileRequest>),
    /// Answered by [`FileRequest::SaveTo`].
    AskWhereToSave {
        map: MapId,
        then: AfterSaving,
    },
    /// Answered by [`FileRequest::Open`]. The question lists the layers.
    AskWhichLayer {
        path: PathBuf,
        question: String,
    },
    /// Answered by [`FileRequest::OpenLevel`].
    AskWhichLevel {
        path: PathBuf,
        choices: ReadChoices,
        names: Vec<String>,
    },
    /// Answered by [`FileRequest::UseMapping`].
    AskForMapping(PathBuf),
    /// For the list of recent maps.
    UsedFile(PathBuf),
    /// Of the map in this file, to be remembered for when it is next opened.
    ExportsChanged(PathBuf, Vec<ExportTarget>),
    ComparisonBegan,
    /// Git has left this map in conflict.
    MergeFound(MapId),
    ReplayBegan,
    /// Nothing unsaved is left.
    Quit,
}
