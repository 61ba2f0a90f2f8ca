//! The dialogs that are waiting to be shown, as plain values. `dialogs` turns each into a form.

use std::collections::VecDeque;
use std::path::PathBuf;

use authoring::coordinates::DocumentPos;
use authoring::editing::EscapingFill;
use authoring::export::ExportKind;
use authoring::generating::prefabs::CutRoom;
use authoring::notice::Question;
use authoring::open_map::MapId;
use authoring::reading::ReadChoices;
use authoring::workspace::{AfterSaving, FileRequest};

/// Why a file is being chosen.
#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save(MapId, AfterSaving),
    Export(MapId, ExportKind),
    Publish(MapId),
    Compare,
    Recordings,
    Kit,
    /// For the sprite at this path of the kit's text.
    Sprite(Vec<String>),
    Tileset,
}

/// Where the generator's result goes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    NewMap,
    Selection,
    /// In place of all of the map in front but its pinned rooms.
    WholeMap,
}

/// What answering a question does.
#[derive(Clone)]
pub(super) enum Answer {
    File(FileRequest),
    Fill { fill: EscapingFill, wall_gaps: bool },
    DeleteStamp(PathBuf),
    UseKit(PathBuf),
}

/// The note whose words are asked for.
#[derive(Clone)]
pub(super) enum NoteSubject {
    New(DocumentPos),
    /// By its id.
    Existing(String),
}

#[derive(Clone)]
pub(super) enum DialogRequest {
    /// With the map that it is about, which is kept in front while it is asked.
    Question(Option<MapId>, Question<Answer>),
    /// With the system's dialog, if the settings allow and there is one.
    ChooseFile(Purpose),
    TypePath(Purpose),
    ChooseLayer {
        path: PathBuf,
        question: String,
    },
    ExportTargets,
    ChooseLevel {
        path: PathBuf,
        choices: ReadChoices,
        names: Vec<String>,
    },
    /// For a Tiled or LDtk file, with how it was read if it is open.
    Mapping(PathBuf, ReadChoices),
    GameNumbers,
    Generator(Destination),
    /// With the enemy that it opens on.
    KitEditor(Option<String>),
    /// Of the art layer at this place.
    LayerName(usize),
    /// From the image in this file.
    NewTileset(PathBuf),
    Note(NoteSubject),
    Palette,
    PrefabName(Box<CutRoom>),
    Preferences,
    Resize,
    StampName,
}

#[derive(Default)]
pub(super) struct DialogQueue {
    waiting: VecDeque<DialogRequest>,
    ever_closed: u64,
}

impl DialogQueue {
    pub(super) fn push(&mut self, request: DialogRequest) {
        self.waiting.push_back(request);
    }

    /// Puts it before all that are waiting, to follow the one that is shown.
    pub(super) fn push_next(&mut self, request: DialogRequest) {
        self.waiting.insert(self.waiting.len().min(1), request);
    }

    /// The one to show, with a number that no other has.
    pub(super) fn current(&self) -> Option<(u64, &DialogRequest)> {
        Some((self.ever_closed, self.waiting.front()?))
    }

    pub(super) fn is_editing_kit(&self) -> bool {
        matches!(self.waiting.front(), Some(DialogRequest::KitEditor(_)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn close_current(&mut self) {
        self.waiting.pop_front();
        self.ever_closed += 1;
    }
}
